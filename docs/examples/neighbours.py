from collections.abc import Sequence

import kingdoms
from kingdoms.games.game_of_kingdoms import State
from kingdoms.games.game_of_kingdoms.variants.joining import Joining


@kingdoms.variant("neighbours")
class Neighbours(Joining):
    """Only the defender's two neighbours may add cards."""

    def adders(self, state: State) -> Sequence[int]:
        circle = state.clockwise(state.defender)
        return [seat for seat in super().adders(state) if seat in (circle[1], circle[-1])]
