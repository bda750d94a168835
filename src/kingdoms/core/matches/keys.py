"""What a match keeps in its games' states, and the same things as one game has them."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from kingdoms.core.chance import Chance
from kingdoms.core.declaring.key import H, Key
from kingdoms.core.declaring.piece import Piece
from kingdoms.core.makeup import one_game
from kingdoms.core.messages.plain import plain
from kingdoms.core.standings import Standings

if TYPE_CHECKING:
    from kingdoms.core.game import Game
    from kingdoms.core.view import View

V = TypeVar("V", bound="View")


class Deals(NamedTuple):
    """A match's secrets. A set-up is held as JSON text, which is immutable."""

    chance: Chance  # for the games to come
    setups: tuple[str | None, ...]  # of each game so far; a sample knows none
    given: tuple[str, ...] = ()  # what the caller has settled of the games to come


class _StandingsKey(Piece[Standings | None]):
    __slots__ = ()

    def in_sample(self, view: View, state: H, rng: Random) -> H:
        return state.put(DEALS, Deals(Chance.fresh(rng), (None,)))

    def as_json(self, view: View) -> dict[str, Any]:
        return {"match": plain(view.get(self))}


STANDINGS = _StandingsKey("_match", None, public=True)
DEALS = Key[Deals | None]("_match.deals", None)


def standings(of: Game[Any, Any] | View, /) -> Standings | None:
    """How the match stands in a game or a view, or `None` if that is a single game."""
    holder: Any = of if hasattr(of, "extras") else of.state
    found: Standings | None = holder.get(STANDINGS)
    return found


def in_one_game(view: V) -> V:
    """A view of a match as that of the game under way. Any other view is as it was."""
    single = one_game(view.rules)
    return view if single is view.rules else view.replace(rules=single).put(STANDINGS, None)


def without_match(state: H) -> H:
    """A match's state as that of the game under way."""
    return state.put(STANDINGS, None).put(DEALS, None)
