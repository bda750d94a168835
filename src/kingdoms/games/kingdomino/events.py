"""What the table sees. All of it is public."""

import attrs

from kingdoms.core.event import Event
from kingdoms.core.support.value import quick
from kingdoms.core.support.words import listing
from kingdoms.games.kingdomino.pieces import Domino


@quick
@attrs.frozen
class Dealt(Event):
    """A new column was laid out: its `dominoes`, from the top."""

    dominoes: tuple[Domino, ...]

    def __str__(self) -> str:
        return f"Dealt: {listing(self.dominoes)}."


@attrs.frozen
class KingsPlaced(Event):
    """The kings were drawn at random: their `seats`, in the order that they will act."""

    seats: tuple[int, ...]

    def __str__(self) -> str:
        return f"The kings start in the order of seats {listing(self.seats)}."


@attrs.frozen
class Dropped(Event):
    """A `domino` that nobody claimed left the game."""

    domino: Domino

    def __str__(self) -> str:
        return f"Nobody claimed {self.domino}, so it is dropped."
