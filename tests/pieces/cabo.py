"""A short Cabo, with no taking of discards and no pairs."""

import attrs

import kingdoms
from kingdoms import Deck, Outcome, Pile, Public, Question, Seat, Slots, action, need

USE = Question("cabo.use", "keep the card that you drew, or discard it")
PEEK = Question("cabo.peek", "peek at one of your cards")
SPY = Question("cabo.spy", "spy on a rival's card")
SWAP = Question("cabo.swap", "swap a card with a rival's", optional=True)
POWERS = {7: PEEK, 8: PEEK, 9: SPY, 10: SPY, 11: SWAP, 12: SWAP}
RIVAL = need("rival", "Name another seat.", lambda seat, rival: rival != seat)
ONCE = need("once", "Cabo has been called.", lambda state: state.caller is None)
FOUR = range(4)


@attrs.frozen
class State(kingdoms.State):
    turn: Public[Seat] = 0
    caller: Public[Seat | None] = None


@kingdoms.base_game("test-cabo")
class Cabo(kingdoms.Ruleset):
    """Peek, spy and swap for the lowest four face-down cards, then call Cabo."""

    DECK = Deck("deck", [0, 13] * 2 + [*range(1, 13)] * 4)
    DISCARDS = Pile("discards", DECK, face="top")
    ROW = Slots("row", DECK, 4, per_seat=True)

    def player_counts(self):
        return range(2, 5)

    def start(self, setup):
        state = self.DECK.deal(State(), self.ROW)
        for seat in range(self.players):
            state = self.ROW[seat].peek(state, seat, at=[0, 1])
        return state

    def to_move(self, state):
        return state.turn

    @action("")
    def draw(self, state, seat):
        return self.next_turn(USE.ask(self.DECK.peek(state, seat, 1), seat))

    @action("", slot=FOUR, answers=USE)
    def keep(self, state, seat, slot):
        state = self.DISCARDS.draw(state, self.ROW[seat], at=slot)
        return self.ROW[seat].slot(slot).draw(state, self.DECK)

    @action("", answers=USE)
    def discard(self, state, seat):
        power = POWERS.get(state.get(self.DECK)[-1])
        state = self.DISCARDS.draw(state, self.DECK)
        return power.ask(state, seat) if power else state

    @action("", slot=FOUR, answers=PEEK)
    def peek(self, state, seat, slot):
        return self.ROW[seat].peek(state, seat, at=slot)

    @action("", RIVAL, rival=lambda self: range(self.players), slot=FOUR, answers=SPY)
    def spy(self, state, seat, rival, slot):
        return self.ROW[rival].peek(state, seat, at=slot)

    @action(
        "", RIVAL, slot=FOUR, rival=lambda self: range(self.players), for_slot=FOUR, answers=SWAP
    )
    def swap(self, state, seat, slot, rival, for_slot):
        return self.ROW[seat].swap(state, slot, self.ROW[rival], for_slot)

    @action("Seat {seat} calls Cabo!", ONCE)
    def cabo(self, state, seat):
        return self.next_turn(state.replace(caller=seat))

    @kingdoms.step
    def next_turn(self, state):
        return state.replace(turn=(state.turn + 1) % self.players)

    def outcome(self, state):
        if state.turn == state.caller or not state.get(self.DECK):
            rows = [state.get(self.ROW[seat]) for seat in range(self.players)]
            return Outcome.ranked([-sum(row) for row in rows], "cabo")
        return None
