from typing import NamedTuple

import attrs

import kingdoms
from kingdoms import Deck, Hands, Outcome, Pile, Public, Question, action, among, step


class Card(NamedTuple):
    suit: str
    rank: int

    def __str__(self):
        return "23456789TJQKA"[self.rank - 2] + self.suit


CARDS = [Card(suit, rank) for suit in "CDHS" for rank in range(2, 15)]
POINTS = {card: 13 if str(card) == "QS" else int(card.suit == "H") for card in CARDS}
GIVE = Question("hearts.give", "choose a card to pass", sealed=True)


@attrs.frozen
class State(kingdoms.State):
    passing: Public[int]  # how many seats on the three cards go
    turn: Public[int] = 0
    is_broken: Public[bool] = False


@kingdoms.base_game("hearts")
class Hearts(kingdoms.Ruleset):
    """Follow suit, and avoid the hearts and the queen of spades, unless you can take them all."""

    players: int = 4
    DECK = Deck("deck", CARDS)
    HAND = Hands("hand", DECK)
    GIFT = Hands("gift", DECK)
    TRICK = Pile("trick", DECK, face="up")
    WON = Pile("won", DECK, face="up", per_seat=True, label="tricks")

    def player_counts(self):
        return [4]

    def start(self, setup):
        state = self.DECK.deal(State(setup.number("passing", 4, default=1)), self.HAND)
        for _ in range(3 if state.passing else 0):
            state = GIVE.ask(state, 0, 1, 2, 3)
        return self.pass_gifts(state)

    @action(
        "Seat {seat} chooses.",
        among("own", "No.", card=lambda self, state, seat: state.get(self.HAND[seat])),
        card=CARDS,
        answers=GIVE,
    )
    def give(self, state, seat, card):
        return self.HAND[seat].play(state, card, self.GIFT[seat])

    @step
    def pass_gifts(self, state):
        state = self.GIFT.pass_(state, state.passing)
        for seat in range(4):
            state = self.HAND[seat].take(state, self.GIFT[seat])
        first = next(seat for seat in range(4) if CARDS[0] in state.get(self.HAND[seat]))
        return self.HAND[first].show(state, CARDS[0]).replace(turn=first)

    def to_move(self, state):
        return state.turn

    def playable(self, state, seat):
        hand, trick = state.get(self.HAND[seat]), state.get(self.TRICK)
        if not trick and len(hand) == 13:
            return CARDS[:1]
        if not trick:
            return [card for card in hand if state.is_broken or card.suit != "H"] or hand
        harmless = [card for card in hand if not POINTS[card]] if len(hand) == 13 else []
        return [card for card in hand if card.suit == trick[0].suit] or harmless or hand

    @action(
        "Seat {seat} plays.",
        among("may-play", "You may not play {card} now.", card=playable),
        card=CARDS,
    )
    def play(self, state, seat, card):
        state = self.HAND[seat].play(state, card, self.TRICK)
        trick = state.get(self.TRICK)
        if card.suit != trick[0].suit:
            state = self.HAND[seat].lacks(state, suit=trick[0].suit)
        turn = (seat + 1) % 4
        if len(trick) == 4:
            turn = (turn + trick.index(max(c for c in trick if c.suit == trick[0].suit))) % 4
            state = self.WON[turn].take(state, self.TRICK)
        return state.replace(turn=turn, is_broken=state.is_broken or POINTS[card] > 0)

    def scores(self, state):
        taken = [sum(POINTS[card] for card in state.get(self.WON[seat])) for seat in range(4)]
        return tuple(points - 26 if 26 in taken else -points for points in taken)

    def outcome(self, state):
        is_over = not state.get(self.HAND[state.turn])
        return Outcome.ranked(self.scores(state), "last-trick") if is_over else None
