"""The events of the game's own actions."""

import attrs

from kingdoms.core.action import Action
from kingdoms.core.event import Event
from kingdoms.games.kingdomino.actions import Claim, Discard, Place
from kingdoms.games.kingdomino.pieces import Domino, Position
from kingdoms.games.kingdomino.state import State


@attrs.frozen
class Placed(Event):
    """A `seat` added a `domino` to its kingdom, with its halves at `a` and `b`."""

    seat: int
    domino: Domino
    a: Position
    b: Position

    def __str__(self) -> str:
        where = f"{self.a[0]},{self.a[1]} {self.b[0]},{self.b[1]}"
        return f"Seat {self.seat} places {self.domino} at {where}."


@attrs.frozen
class Discarded(Event):
    """A `seat` gave up a `domino`."""

    seat: int
    domino: Domino

    def __str__(self) -> str:
        return f"Seat {self.seat} discards {self.domino}."


@attrs.frozen
class Claimed(Event):
    """A `seat` put its king on a `domino`."""

    seat: int
    domino: Domino

    def __str__(self) -> str:
        return f"Seat {self.seat} claims {self.domino}."


def of_action(state: State, seat: int, action: Action) -> Event | None:
    """What the table is told of one of the game's own actions."""
    if isinstance(action, Place):
        return Placed(seat, state.current[0].domino, action.a, action.b)
    if isinstance(action, Discard):
        return Discarded(seat, state.current[0].domino)
    if isinstance(action, Claim):
        return Claimed(seat, next(d for d, _ in state.upcoming if d.number == action.number))
    return None
