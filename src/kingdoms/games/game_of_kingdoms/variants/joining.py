"""Everyone may join in the attack."""

from collections.abc import Sequence

import kingdoms
from kingdoms.games.game_of_kingdoms import Cards, GameOfKingdoms, State


@kingdoms.variant("joining")
class Joining(GameOfKingdoms):
    """Every player but the defender may add cards."""

    def adders(self, state: State) -> Sequence[int]:
        seats = [*super().adders(state)]
        for seat in state.clockwise(state.attacker):
            if seat != state.defender and seat not in seats:
                seats.append(seat)
        return seats

    def succeed(self, state: State) -> State:
        return super().succeed(self._hand_back_surplus(state))

    def take(self, state: State) -> State:
        return super().take(self._hand_back_surplus(state))

    def _hand_back_surplus(self, state: State) -> State:
        """The latest unbeaten cards beyond the limit go back to their owners."""
        excess = len(state.table) - state.limit
        if excess <= 0:
            return state
        surplus = [pair for pair in state.table if pair.defence is None][-excess:]
        for seat in dict.fromkeys(pair.seat for pair in surplus):
            cards = Cards(pair.attack for pair in surplus if pair.seat == seat)
            state = self.pick_up(state, seat, cards)
        return state
