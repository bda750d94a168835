"""A whole position."""

from typing import NamedTuple, Self

import attrs

from kingdoms.core import state
from kingdoms.core.declaring.public import Public
from kingdoms.core.support.value import put, quick
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.pieces import Domino


class Slot(NamedTuple):
    """A domino in a column.

    Attributes:
        domino: The domino.
        king: The seat whose king stands on it; `None` while it is free.
    """

    domino: Domino
    king: int | None = None


@quick
@attrs.frozen
class State(state.State):
    """A position of Kingdomino. Only the `deck` and the `spare` dominoes are secret.

    Attributes:
        kingdoms: Each seat's kingdom.
        discards: How many dominoes each seat has discarded.
        current: The dominoes still to be placed this round, from the top down.
        upcoming: The column to claim from; empty in the last round.
        claiming: The seats whose kings are off the columns and must claim, the next first.
        deck: The dominoes still to be dealt, the next first.
        spare: The dominoes that this game will never deal, in number order.
    """

    kingdoms: Public[tuple[Kingdom, ...]]
    discards: Public[tuple[int, ...]]
    current: tuple[Slot, ...]
    upcoming: tuple[Slot, ...]
    claiming: Public[tuple[int, ...]]
    deck: tuple[Domino, ...]
    spare: tuple[Domino, ...]

    @property
    def domino(self) -> Domino | None:
        """The domino to place now; `None` while a king claims, and at the end."""
        return self.current[0].domino if self.current and not self.claiming else None

    def with_kingdom(self, seat: int, kingdom: Kingdom) -> Self:
        """The position with that seat's kingdom replaced."""
        return self.replace(kingdoms=put(self.kingdoms, seat, kingdom))
