import attrs

import kingdoms
from kingdoms import Key, Outcome, PerSeat, Public, Question, Setup, action, need, put, step

LOTS = (3, 1, 4, 2, 5)
OFFER = Question("auction.offer", "bid for a lot worth {worth}", sealed=True, worth=LOTS)


@attrs.frozen
class State(kingdoms.State):
    coins: Public[PerSeat[int]]
    points: Public[PerSeat[int]]
    sold: Public[int]


@kingdoms.base_game("auction")
class Auction(kingdoms.Ruleset[State, kingdoms.View]):
    """Make sealed bids for five lots. Every bid is paid, and a tie wins nothing."""

    BID = Key("auction.bid", 0, public=True, per_seat=True, between=(0, 10), label="Last bid")

    def player_counts(self) -> range:
        return range(2, 5)

    def start(self, setup: Setup) -> State:
        return self.offer(State((10,) * self.players, (0,) * self.players, 0))

    def offer(self, state: State) -> State:
        return self.sell(OFFER.ask(state, *range(self.players), worth=LOTS[state.sold]))

    @action(
        "Seat {seat} bids {coins}.",
        need("own-coins", "Too dear.", lambda state, seat, coins: coins <= state.coins[seat]),
        coins=range(11),
        answers=OFFER,
    )
    def bid(self, state: State, seat: int, coins: int) -> State:
        left = put(state.coins, seat, state.coins[seat] - coins)
        return state.replace(coins=left).put(self.BID[seat], coins)

    @step
    def sell(self, state: State) -> State:
        bids, points = [state.get(self.BID[seat]) for seat in range(self.players)], state.points
        if bids.count(max(bids)) == 1:
            buyer = bids.index(max(bids))
            points = put(points, buyer, points[buyer] + LOTS[state.sold])
        state = state.replace(points=points, sold=state.sold + 1)
        return self.offer(state) if state.sold < len(LOTS) else state

    def scores(self, state: State) -> tuple[int, ...]:
        return state.points

    def outcome(self, state: State) -> Outcome | None:
        return Outcome.ranked(state.points, "last-lot") if state.sold == len(LOTS) else None
