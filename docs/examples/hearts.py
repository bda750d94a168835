from typing import NamedTuple

import attrs

import kingdoms
from kingdoms import Deck, Hands, Outcome, Pile, Public, Question, Seat, action, among, step


class Card(NamedTuple):
    suit: str
    rank: int

    def __str__(self) -> str:
        return "23456789TJQKA"[self.rank - 2] + self.suit


CARDS = [Card(suit, rank) for suit in "CDHS" for rank in range(2, 15)]
POINTS = {card: 13 if str(card) == "QS" else int(card.suit == "H") for card in CARDS}
GIVE = Question("hearts.give", "choose a card to pass", sealed=True)


@attrs.frozen
class State(kingdoms.State):
    passing: Public[int]  # how many seats on the gifts go
    turn: Public[Seat] = 0
    hearts_broken: Public[bool] = False


@kingdoms.base_game("hearts", match_total=100)
class Hearts(kingdoms.Ruleset[State, kingdoms.View]):
    """Follow suit, and avoid the hearts and the queen of spades, unless you can take them all."""

    players: int = 4
    DECK = Deck("deck", CARDS)
    HAND, GIFT = Hands("hand", DECK), Hands("gift", DECK)
    TRICK, WON = Pile("trick", DECK, face="up"), Pile("tricks", DECK, face="up", per_seat=True)

    def start(self, setup: kingdoms.Setup) -> State:
        state = self.DECK.deal(State(setup.number("passing", 4, default=1)), self.HAND)
        for _ in range(3 if state.passing else 0):
            state = GIVE.ask(state, 0, 1, 2, 3)
        return self.pass_gifts(state)

    @action("", among(card=HAND), answers=GIVE)
    def give(self, state: State, seat: int, card: Card) -> State:
        return self.HAND[seat].play(state, card, self.GIFT[seat])

    @step
    def pass_gifts(self, state: State) -> State:
        state = self.GIFT.pass_(state, state.passing)
        for seat in range(4):
            state = self.HAND[seat].take(state, self.GIFT[seat])
        first = next(seat for seat in range(4) if CARDS[0] in state.get(self.HAND[seat]))
        return self.HAND[first].show(state, CARDS[0]).replace(turn=first)

    def to_move(self, state: State) -> int:
        return state.turn

    def playable(self, state: State, seat: int) -> list[Card]:
        hand, trick = [*state.get(self.HAND[seat])], state.get(self.TRICK)
        if not trick:
            leads = [card for card in hand if state.hearts_broken or card.suit != "H"]
            return CARDS[:1] if len(hand) == 13 else leads or hand
        harmless = [card for card in hand if not POINTS[card]] if len(hand) == 13 else hand
        return [card for card in hand if card.suit == trick[0].suit] or harmless or hand

    @action("", among(card=HAND), among("may-play", "You may not play {card} now.", card=playable))
    def play(self, state: State, seat: int, card: Card) -> State:
        state, turn = self.HAND[seat].play(state, card, self.TRICK), (seat + 1) % 4
        trick = state.get(self.TRICK)
        if card.suit != (led := trick[0].suit):
            state = self.HAND[seat].lacks(state, suit=led)
        if len(trick) == 4:
            turn = (turn + trick.index(max(card for card in trick if card.suit == led))) % 4
            state = self.WON[turn].take(state, self.TRICK)
        return state.replace(turn=turn, hearts_broken=state.hearts_broken or POINTS[card] > 0)

    def scores(self, state: State) -> tuple[int, ...]:
        taken = [sum(POINTS[card] for card in state.get(self.WON[seat])) for seat in range(4)]
        return tuple(points - 26 if 26 in taken else -points for points in taken)

    def outcome(self, state: State) -> Outcome | None:
        is_over = not state.get(self.HAND[state.turn])
        return Outcome.ranked(self.scores(state), "last-trick") if is_over else None
