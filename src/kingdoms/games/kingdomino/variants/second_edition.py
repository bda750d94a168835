"""What the second printed edition changed."""

import kingdoms
from kingdoms.games.kingdomino import Dropped, Kingdomino, State

__all__ = ["Dropped", "SecondEdition"]


@kingdoms.symmetric()
@kingdoms.variant("second-edition")
class SecondEdition(Kingdomino):
    """Three players choose from columns of four, and crowns break no ties."""

    def column_size(self) -> int:
        return super().column_size() + (self.players == 3)

    def tie_breaks(self, state: State, seat: int) -> dict[str, int]:
        tie_breaks = super().tie_breaks(state, seat)
        return {name: value for name, value in tie_breaks.items() if name != "crowns"}
