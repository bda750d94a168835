"""What the second printed edition changed."""

import attrs

import kingdoms
from kingdoms.games.kingdomino import Domino, Kingdomino, State


@attrs.frozen
class Dropped(kingdoms.Event):
    """A `domino` that nobody claimed left the game."""

    domino: Domino

    def __str__(self) -> str:
        return f"Nobody claimed {self.domino}, so it is dropped."


@kingdoms.variant("second-edition")
class SecondEdition(Kingdomino):
    """Three players choose from columns of four, and crowns break no ties."""

    def column_size(self) -> int:
        return super().column_size() + (self.players == 3)

    def next_round(self, state: State) -> State:
        for slot in state.upcoming:
            if slot.king is None:
                self.tell(Dropped(slot.domino))
        claimed = tuple(slot for slot in state.upcoming if slot.king is not None)
        return super().next_round(state.replace(upcoming=claimed))

    def tie_breaks(self, state: State, seat: int) -> dict[str, int]:
        tie_breaks = super().tie_breaks(state, seat)
        return {name: value for name, value in tie_breaks.items() if name != "crowns"}
