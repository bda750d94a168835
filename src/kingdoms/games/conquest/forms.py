"""What the pieces are in JSON, for the schema."""

from typing import Any, NotRequired, TypedDict

from kingdoms.games.conquest import actions, events
from kingdoms.games.conquest.maps import Map
from kingdoms.games.conquest.pieces import Board
from kingdoms.games.conquest.state import Battle
from kingdoms.games.conquest.view import View

Card = int | str  # its strength, or a named card's notation


class Territory(TypedDict):
    owner: int | None
    armies: int | None
    wall: bool | None


class Region(TypedDict):
    territories: list[str]
    value: int


class MapForm(TypedDict):
    territories: list[str]
    neighbours: dict[str, list[str]]
    one_way: NotRequired[dict[str, list[str]]]
    homes: dict[str, list[str]]
    positions: dict[str, tuple[float, float]]
    regions: NotRequired[dict[str, Region]]


WITH_CARDS = (Battle, actions.Commit, events.Dealt, events.Drew, events.Committed, events.WentOut)

FORMS: dict[Any, Any] = {
    Board: dict[str, Territory],
    Map: MapForm,
    **{(cls, "cards"): list[Card] for cls in WITH_CARDS},
    **{(cls, "card"): Card for cls in (actions.Defend, events.Defended)},
    **{(View, pile): list[Card] for pile in ("hand", "discards", "unseen")},
    # A variant may hide land, and with it these.
    (View, "resources"): list[int | None],
    **{(Battle, place): str | None for place in ("source", "target")},
    **{(Battle, count): int | None for count in ("armies", "resources")},
    **{(events.Conquered, side): int | None for side in ("strength", "defence")},
    **{(events.Repelled, side): int | None for side in ("strength", "defence")},
    (events.Defended, "spoils"): int | None,
}
