from collections.abc import Iterator

from kingdoms import Key, Question, action, step, variant
from kingdoms.games.kingdomino import Bonus, Kingdomino, State

ORDER = Question("bidding.order", "bid points for an early first turn", sealed=True)


@variant("bidding")
class Bidding(Kingdomino):
    """Sealed bids of victory points decide the order in which the kings start."""

    BID = Key("bidding.bid", 0, public=True, per_seat=True, between=(0, 5), label="Bid")

    def opening(self, state: State, kings: tuple[int, ...]) -> State:
        return self.__seat_by_bid(ORDER.ask(state, *kings), kings)

    @action("Seat {seat} bids {points}.", points=range(6), answers=ORDER)
    def bid(self, state: State, seat: int, points: int) -> State:
        return state.put(self.BID[seat], points)

    @step
    def __seat_by_bid(self, state: State, kings: tuple[int, ...]) -> State:
        order = sorted(kings, key=lambda seat: -state.get(self.BID[seat]))
        return super().opening(state, tuple(order))

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        yield Bonus("bid", -state.get(self.BID[seat]))
