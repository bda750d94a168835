"""A user's game with declared pieces, some of which last for a match. Never edit it."""

import attrs

import kingdoms
from kingdoms import Badge, Counters, Deck, Hands, Key, Outcome, Pile, Public, Row, among, pays


@attrs.frozen
class State(kingdoms.State):
    moves: Public[int] = 0

    def moved(self):
        return self.replace(moves=self.moves + 1)


@kingdoms.base_game("kept-stall", match_total=60)
class Stall(kingdoms.Ruleset):
    """Buy, sell and steal for eight moves."""

    players: int = 3
    WARES = Deck("wares", [1, 2, 2, 3, 3, 3, 4, 4, 5, 6] * 2, lasts=True)
    STALL, HAND = Row("stall", WARES, 3), Hands("hand", WARES)
    SOLD = Pile("sold", WARES, face="top")
    OMENS = Deck("omens", "ABCDE")
    COINS, CUP = Counters("coins", 6, lasts=True), Badge("cup", lasts=True)
    TRIED = Key("tried", frozenset(), among=range(1, 7), public=True, lasts=True)

    def start(self, setup):
        state = self.WARES.deal(State(), self.HAND, 1)
        return self.CUP.give(state, setup.last.ranks.index(1)) if setup.last else state

    def to_move(self, state):
        return state.moves % self.players

    @kingdoms.action("", among(ware=STALL), pays(COINS, price=lambda ware: ware // 2))
    def buy(self, state, seat, ware):
        state = state.put(self.TRIED, state.get(self.TRIED) | {ware}).moved()
        return self.HAND[seat].take(state, self.STALL, ware)

    @kingdoms.action("", among(ware=HAND))
    def sell(self, state, seat, ware):
        return self.COINS[seat].earn(self.HAND[seat].play(state.moved(), ware, self.SOLD), ware)

    @kingdoms.action("")
    def steal(self, state, seat):
        state = self.WARES.shuffle(self.WARES.take(state.moved(), self.SOLD))
        return self.HAND[seat].draw(state, self.HAND[(seat + 1) % self.players])

    def scores(self, state):
        luck = "ABCDE".index(state.get(self.OMENS)[-1])
        return tuple(luck + sum(state.get(self.HAND[seat])) for seat in range(self.players))

    def outcome(self, state):
        return Outcome.ranked(self.scores(state), "closing-time") if state.moves == 8 else None
