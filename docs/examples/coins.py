from collections.abc import Iterator

import attrs

import kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino, State


@attrs.frozen
class Paid(kingdoms.Event):
    seat: int
    left: int

    def __str__(self) -> str:
        return f"Seat {self.seat} pays a coin, and has {self.left} left."


@kingdoms.variant("coins")
class Coins(Kingdomino):
    """Each player has three coins, worth two points each. A column's last domino costs one."""

    COINS = kingdoms.Key("coins.left", 3, public=True, per_seat=True, between=(0, 3), label="Coins")

    def claim(self, state: State, number: int) -> State:
        seat = self.to_move(state)
        if number == state.upcoming[-1].domino.number and (coins := state.get(self.COINS[seat])):
            self.tell(Paid(seat, coins - 1))
            state = state.put(self.COINS[seat], coins - 1)
        return super().claim(state, number)

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        yield Bonus("coins", 2 * state.get(self.COINS[seat]))
