"""Sentences, refusals, questions, prices and records of actions that name declared cards."""

from itertools import combinations
from typing import NamedTuple

import attrs
import pytest

import kingdoms
from kingdoms import Counters, Deck, Hands, Pile, Question, Row, action, among, need, pays

SHOP = Question("test-stalls.shop", "shop", optional=True, sealed=True)


class Card(NamedTuple):
    suit: str
    rank: int

    @property
    def name(self):
        return f"the {self.suit} {self.rank}"

    def __str__(self):
        return f"{self.suit}{self.rank}"


CARDS = [Card(suit, rank) for suit in ("red", "blue") for rank in range(1, 5)]
PAIRS = [*map(frozenset, combinations(CARDS, 2))]


@kingdoms.base_game("test-stalls")
class Stalls(kingdoms.Ruleset):
    """Seat 0 does as it likes, for ever."""

    DECK = Deck("deck", CARDS * 2)
    HAND, HEAP, STALL = Hands("hand", DECK), Pile("heap", DECK), Row("stall", DECK, 2)
    COINS, ENERGY = Counters("coins", 1, most=9, secret=True), Counters("energy", 3)

    def start(self, setup):
        return self.DECK.deal(kingdoms.State(), self.HAND, 2)

    def to_move(self, state):
        return 0

    def outcome(self, state):
        return None

    @action("Seat {seat} lays a {card.suit} card of {card[0]} face down.", among(card=HAND))
    def lay(self, state, seat, card):
        return self.HAND[seat].play(state, card, self.HEAP)

    @action("Seat {seat} builds {card.name}.", among(card=HAND), pays(ENERGY, price=1))
    def build(self, state, card):
        return state

    @action("", among(card=STALL), pays(COINS, price=lambda card: card.rank))
    def buy(self, state, card):
        return state

    @action(
        "",
        need("blue-back", "The top card's back is {top.suit}.", lambda top: top.suit == "blue"),
        top=lambda self, state: state.get(self.DECK)[-1],
    )
    def cut(self, state):
        return state

    @action("Seat {seat} names {cards}.", cards=PAIRS)
    def name_(self, state, cards):
        return state

    @action("", piece=["K", "k"])
    def pick(self, state, piece):
        return state

    @action("", coins=[0, 3])
    def open_(self, state, coins):
        return SHOP.ask(self.COINS[0].earn(self.COINS[1].earn(state, coins), 3), 0, 1)

    @action("", among(card=STALL), pays(COINS, price=2), answers=SHOP)
    def grab(self, state, seat, card):
        return self.HAND[seat].take(state, self.STALL, card)


def dealt():
    """The stall has red1 and red2, seat 0 red2 and red3, and the top card is red4."""
    first = ["red1", "red2", "red2", "red1", "red3", "red3", "red4", "red4"]
    deck = first + [str(card) for card in CARDS if card.suit == "blue"] * 2
    return kingdoms.new_game(Stalls, seed=1, setup={"deck": deck})


def last_event(game):
    return game.events(1, since=game.number)[0].to_dict()


def test_a_sentence_that_tells_part_of_a_card_keeps_the_rest_secret():
    assert last_event(dealt().play("lay red3")) == {
        "type": "lay",
        "text": "Seat 0 lays a red card of red face down.",
        "number": 1,
        "seat": 0,
        "card_suit": "red",
        "card_0": "red",
    }


def test_a_sentence_that_names_a_card_tells_it():
    assert last_event(dealt().play("build red3"))["card"]["rank"] == 3


def test_a_refusal_that_tells_part_of_a_card_keeps_the_rest_secret():
    assert dealt().why_not("cut").facts == {"top_suit": "red"}


def test_each_place_shows_the_price_of_the_action_that_chooses_from_it():
    lines = str(dealt().view(0)).lower().splitlines()
    stall, hand = (next(each for each in lines if word in each) for word in ("stall (", "), hand"))
    assert ("1 coin" in stall, "2 coins" in stall, "energy" in stall) == (True, True, False)
    assert (hand.count("1 energy"), "coin" in hand) == (2, False)


def test_a_set_is_written_in_one_order_and_read_as_it_was_once_recorded():
    game = dealt().play("name blue2,red1")
    assert last_event(game)["text"] == "Seat 0 names blue2,red1."
    for one, other in (CARDS[0], CARDS[5]), (CARDS[5], CARDS[0]):
        assert dealt().play(f"name frozenset({{{one!r}, {other!r}}})") == game


def test_a_set_in_a_hand_written_action_is_written_in_one_order():
    meld = attrs.make_class("Meld", ["cards"], bases=(kingdoms.Action,), frozen=True)
    assert [str(meld(frozenset(cards))) for cards in ("dbca", "")] == [
        "meld a,b,c,d",
        "meld nothing",
    ]


@pytest.mark.parametrize("move", ["pick K", "pick k"])
def test_actions_that_differ_only_by_case_are_replayed_as_they_were(move):
    game = dealt().play(next(each for each in dealt().legal_actions if str(each) == move))
    assert str(kingdoms.loads(kingdoms.dumps(game)).last_action) == move


def test_a_seat_with_an_empty_secret_purse_is_asked_like_any_other():
    poor, rich = dealt().play("open 0"), dealt().play("open 3")
    assert poor.view(0) == rich.view(0)
    assert [*map(str, poor.view(1).legal_actions)] == ["decline"]


def test_two_sealed_answers_that_take_one_card_are_told_what_to_do():
    with pytest.raises(kingdoms.RulesetError, match="settle them all in a @step"):
        dealt().play("open 3").play("grab red1").play("grab red1")


def test_a_card_that_is_too_long_to_record_is_refused():
    @kingdoms.variant("test-wordy-cards")
    class Wordy(Stalls):
        MORE = Deck("more", ["word " * 40])

    with pytest.raises(kingdoms.RulesetError, match="a short __str__"):
        kingdoms.new_game(Wordy)
