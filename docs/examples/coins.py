from collections.abc import Iterator, Sequence

import attrs

import kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino, State, View

COINS = kingdoms.Key[tuple[int, ...]]("coins.left", (), public=True)


@attrs.frozen
class Paid(kingdoms.Event):
    seat: int
    left: int

    def __str__(self) -> str:
        return f"Seat {self.seat} pays a coin, and has {self.left} left."


@kingdoms.variant("coins")
class Coins(Kingdomino):
    """Each player has three coins, worth two points each. A column's last domino costs one."""

    def lay_out(self, setup: kingdoms.Setup) -> State:
        return super().lay_out(setup).put(COINS, (3,) * self.players)

    def claim(self, state: State, number: int) -> State:
        seat, coins = self.to_move(state), list(state.get(COINS))
        if number == state.upcoming[-1].domino.number and coins[seat]:
            coins[seat] -= 1
            self.tell(Paid(seat, coins[seat]))
        return super().claim(state.put(COINS, tuple(coins)), number)

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        yield from super().bonuses(state, seat)
        yield Bonus("coins", 2 * state.get(COINS)[seat])

    def encode(self, view: View) -> dict[str, Sequence[int]]:
        return super().encode(view) | {COINS.name: view.get(COINS)}
