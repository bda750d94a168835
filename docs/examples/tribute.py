from collections.abc import Iterator

from kingdoms import Key, Question, action, need, variant
from kingdoms.games.kingdomino import Bonus, Kingdomino, State

DEMAND = Question("tribute.demand", "demand tribute from a rival", optional=True)
PAY = Question("tribute.pay", "pay seat {lord} one or two gold", lord=range(4))


@variant("tribute")
class Tribute(Kingdomino):
    """Whoever claims the top domino of a column may demand gold, which is worth a point."""

    GOLD = Key("tribute.gold", 3, public=True, per_seat=True, between=(0, 12), label="Gold")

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
        need("own-gold", "You have only {purse}.", lambda gold, purse: gold <= purse),
        gold=[1, 2],
        purse=lambda self, state, seat: state.get(self.GOLD[seat]),
        answers=PAY,
    )
    def pay(self, state: State, seat: int, lord: int, gold: int) -> State:
        state = state.put(self.GOLD[seat], state.get(self.GOLD[seat]) - gold)
        return state.put(self.GOLD[lord], state.get(self.GOLD[lord]) + gold)

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        yield Bonus("gold", state.get(self.GOLD[seat]))
