from collections.abc import Iterator

from kingdoms import Counters, Question, action, need, pays, variant
from kingdoms.games.kingdomino import Bonus, Kingdomino, State

DEMAND = Question("tribute.demand", "demand tribute from a rival", optional=True)
PAY = Question("tribute.pay", "pay seat {lord} one or two gold", lord=range(4))


@variant("tribute")
class Tribute(Kingdomino):
    """Whoever claims the top domino of a column may demand gold, which is worth a point."""

    GOLD = Counters("tribute.gold", 3, most=12)

    def claim(self, state: State, number: int) -> State:
        if number == state.upcoming[0].domino.number:
            state = DEMAND.ask(state, self.to_move(state))
        return super().claim(state, number)

    @action(
        "Seat {seat} demands tribute from seat {rival}.",
        need("a-rival", "You cannot pay yourself.", lambda seat, rival: rival != seat),
        rival=lambda self: range(self.players),
        answers=DEMAND,
    )
    def demand(self, state: State, seat: int, rival: int) -> State:
        return PAY.ask(state, rival, lord=seat)

    @action(
        "Seat {seat} pays {gold} gold to seat {lord}.",
        pays(GOLD, price=lambda gold: gold, to=lambda self, lord: self.GOLD[lord]),
        gold=[1, 2],
        answers=PAY,
    )
    def pay(self, state: State, gold: int) -> State:
        return state  # the gold has changed hands already

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        yield Bonus("gold", state.get(self.GOLD[seat]))
