"""Cards and sets of cards as values."""

import copy
import operator
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kingdoms import KingdomsError
from kingdoms.games.game_of_kingdoms import Card, Cards, Colour
from tests.games.game_of_kingdoms.table import cards
from tests.games.support import error

EVERY = [Card(colour, rank) for rank in range(2, 15) for colour in "RBGY"]


@pytest.mark.rule("cards", "notation")
@pytest.mark.parametrize(
    ("text", "colour", "rank", "name"),
    [
        ("R2", Colour.RED, 2, "Red 2"),
        ("B10", Colour.BLUE, 10, "Blue 10"),
        ("GN", Colour.GREEN, 11, "Green Knight"),
        ("YQ", Colour.YELLOW, 12, "Yellow Queen"),
        ("RK", Colour.RED, 13, "Red King"),
        ("YH", Colour.YELLOW, 14, "Yellow Hero"),
    ],
)
def test_a_card_from_text_and_back(text, colour, rank, name):
    card = Card.parse(f" {text.lower()} ")
    assert (card.colour, card.rank, card.name) == (colour, rank, name)
    assert (str(card), repr(card)) == (text, f"Card.parse('{text}')")
    assert {Card(colour, rank), pickle.loads(pickle.dumps(card)), copy.deepcopy(card)} == {card}


@pytest.mark.rule("cards")
def test_cards_sort_by_rank_and_then_colour():
    assert sorted(EVERY[1::2] + EVERY[::2]) == EVERY
    assert not EVERY[0] < EVERY[0]


@pytest.mark.parametrize("text", ["", "R", "7", "R1", "R11", "RJ", "X7", "7R", "R7 G7", 7, None])
def test_text_that_is_no_card(text):
    assert error(KingdomsError, Card.parse, text) == (
        f"{text!r} is no card: write R, B, G or Y and then a number or N, Q, K or H."
    )


@pytest.mark.parametrize(("colour", "rank"), [("X", 7), ("R", 1), ("R", 15), ("R", 7.0), (None, 7)])
def test_a_card_that_does_not_exist(colour, rank):
    words = f"No card has colour {colour!r} and rank {rank!r}."
    assert error(KingdomsError, Card, colour, rank) == words


def test_a_card_cannot_be_changed():
    assert error(AttributeError, setattr, EVERY[0], "rank", 9) == "A card cannot be changed."
    assert error(AttributeError, delattr, EVERY[0], "rank") == "A card cannot be changed."


def test_a_set_of_cards_from_text_and_back():
    held = Cards.parse("yh,G7  r7")
    assert (str(held), repr(held)) == ("R7 G7 YH", "Cards.parse('R7 G7 YH')")
    assert {held, cards("R7 G7 YH"), pickle.loads(pickle.dumps(held))} == {held}
    assert all(held != other for other in (cards("R7"), "R7 G7 YH", {*held}))
    assert "R7" not in held
    assert Cards.of_ranks(14, 2) == cards("R2 B2 G2 Y2 RH BH GH YH")
    assert not Cards()


@pytest.mark.rule("must-beat")
@pytest.mark.parametrize("trump", [*Colour, *"RBGY"], ids=repr)
def test_every_card_against_every_other(trump):
    for card in EVERY:
        assert [*Cards(EVERY).beating(card, trump)] == [
            other
            for other in EVERY
            if (other.rank > card.rank if other.colour == card.colour else other.colour == trump)
        ]


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.sets(st.sampled_from(EVERY)), st.sets(st.sampled_from(EVERY)), st.sampled_from(EVERY))
def test_cards_behave_as_a_set(a, b, card):
    ours, others = Cards(a), Cards(b)
    assert ([*ours], len(ours), card in ours) == (sorted(a), len(a), card in a)
    assert [{*ours | others}, {*ours & others}, {*ours - others}] == [a | b, a & b, a - b]
    assert (ours <= others, ours & others <= others, ours == others) == (a <= b, True, a == b)
    assert {*ours.without(card)} == a - {card}
    assert {*ours.of_colour(card.colour)} == {c for c in a if c.colour == card.colour}
    assert {*ours.matching(others)} == {c for c in a if c.rank in {o.rank for o in b}}


@pytest.mark.parametrize(
    ("call", "argument", "words"),
    [
        (Cards, "R7 G7", "'R7 G7' are no cards: read text with Cards.parse."),
        (Cards, ["R7"], "['R7'] are no cards: read text with Cards.parse."),
        (Cards.parse, 5, "5 is no card: write R, B, G or Y and then a number or N, Q, K or H."),
        (Cards().of_colour, "red", "A colour is R, B, G or Y, not 'red'."),
    ],
)
def test_likely_slips_are_named(call, argument, words):
    assert error(KingdomsError, call, argument) == words


def test_cards_compare_with_cards_alone():
    low, high = EVERY[:2]
    assert (low <= low, low <= high, high <= low, high > low) == (True, True, False, True)
    assert "not supported" in error(TypeError, sorted, [low, 3])


@pytest.mark.parametrize("compare", [operator.lt, operator.le])
def test_a_card_is_ordered_only_among_cards(compare):
    with pytest.raises(TypeError):
        compare(Card.parse("R5"), 6)
