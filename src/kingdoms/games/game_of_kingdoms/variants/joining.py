"""Everyone may join in the attack."""

from collections.abc import Sequence

import kingdoms
from kingdoms.games.game_of_kingdoms import GameOfKingdoms, State


# Of cards that were laid together, the later colours are handed back. Two players hand none back.
@kingdoms.symmetric(when=lambda self: self.players == 2)
@kingdoms.variant("joining")
class Joining(GameOfKingdoms):
    """Every player but the defender may add cards."""

    def adders(self, state: State) -> Sequence[int]:
        seats = [*super().adders(state)]
        for seat in state.clockwise(state.attacker):
            if seat != state.defender and seat not in seats:
                seats.append(seat)
        return seats

    # The game would hand a surplus back too, but only after the variants beneath had seen it.

    def succeed(self, state: State) -> State:
        return super().succeed(self.hand_back(state) if len(state.table) > state.limit else state)

    def take(self, state: State) -> State:
        return super().take(self.hand_back(state) if len(state.table) > state.limit else state)
