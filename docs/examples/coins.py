from collections.abc import Iterator

import kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino, State


@kingdoms.variant("coins")
class Coins(Kingdomino):
    """Each player has three coins, worth two points each. A column's last domino costs one."""

    COINS = kingdoms.Counters("coins.left", 3, most=3, label="Coins")

    def claim(self, state: State, number: int) -> State:
        purse = self.COINS[self.to_move(state)]
        if number == state.upcoming[-1].domino.number and state.get(purse):
            state = purse.pay(state)
        return super().claim(state, number)

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        yield Bonus("coins", 2 * state.get(self.COINS[seat]))
