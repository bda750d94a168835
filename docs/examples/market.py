from collections.abc import Iterator

from kingdoms import Badge, Counters, Deck, Pile, Question, Row, action, among, pays, variant
from kingdoms.games.kingdomino import Bonus, Kingdomino, State

POINTS = {"Well": 2, "Mill": 3, "Forge": 4, "Chapel": 6}


@variant("market")
class Market(Kingdomino):
    """Each turn brings a coin, and the chance to buy a building. The most buildings win a seal."""

    STOCK = Deck("market.stock", [*POINTS] * 3, noun="building")
    MARKET = Row("market.market", STOCK, 3)
    TOWN = Pile("market.town", STOCK, face="up", per_seat=True)
    COINS = Counters("market.coins", most=9)
    SEAL = Badge("market.seal")
    SHOP = Question("market.shop", "buy a building, or decline", optional=True)

    def end_turn(self, state: State, seat: int) -> State:
        return super().end_turn(self.SHOP.ask(self.COINS[seat].earn(state), seat), seat)

    @action(
        "Seat {seat} buys the {tile} for {price}.",
        among(tile=MARKET),
        pays(COINS, price=lambda self, state, tile: 3 + state.get(self.MARKET).index(tile)),
        answers=SHOP,
    )
    def buy(self, state: State, seat: int, tile: str) -> State:
        state = self.TOWN[seat].take(state, self.MARKET, tile)
        return self.SEAL.award(state, [len(state.get(self.TOWN[n])) for n in range(self.players)])

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        yield Bonus("buildings", sum(POINTS[tile] for tile in state.get(self.TOWN[seat])))
        yield Bonus("seal", 5 if state.get(self.SEAL) == seat else 0)
