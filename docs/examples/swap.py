from kingdoms import Key, action, need, variant
from kingdoms.games.kingdomino import Kingdomino, State


@variant("swap")
class SwapOnce(Kingdomino):
    """Once a game, a player may swap their domino for a discard."""

    USED = Key("swap.used", False, public=True, per_seat=True, label="Swapped")

    @action(
        "Seat {seat} swaps their domino for a discard.",
        need("swap-instead", "You may swap only in place of placing.", lambda state: state.domino),
        need("swap-once", "You have swapped.", lambda used: not used),
        used=lambda self, state, seat: state.get(self.USED[seat]),
    )
    def swap(self, state: State, seat: int) -> State:
        return self.discard(state.put(self.USED[seat], True))
