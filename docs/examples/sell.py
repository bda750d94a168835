from collections.abc import Iterator

from kingdoms import Counters, Game, action, need, option, variant
from kingdoms.games.kingdomino import Bonus, Kingdomino, State, View


@variant("sell")
class Sell(Kingdomino):
    """A player may sell their domino for points, in place of placing it."""

    SOLD = Counters("sell.sold", most=48)

    price: int = option(8, "The points for each domino sold", between=(0, 12))

    @action(
        "Seat {seat} sells their domino.",
        need("sell-instead", "You may sell only in place of placing.", lambda state: state.domino),
    )
    def sell(self, state: State, seat: int) -> State:
        return self.discard(self.SOLD[seat].earn(state))

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        yield Bonus("sales", self.price * state.get(self.SOLD[seat]))


def sales(game: Game[State, View]) -> int:
    return sum(str(move) == "sell" for _, move in game.history)
