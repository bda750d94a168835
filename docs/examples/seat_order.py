import kingdoms
from kingdoms.games.kingdomino import Kingdomino, State


@kingdoms.variant("seat-order")
class SeatOrder(Kingdomino):
    """The kings start in seat order, so seat 0 moves first."""

    def opening(self, state: State, kings: tuple[int, ...]) -> State:
        return super().opening(state, tuple(sorted(kings)))
