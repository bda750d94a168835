"""What a seat remembers, as a careful player would, and what blurs it."""

from random import Random

import pytest

import kingdoms
from kingdoms.core.chance import Chance
from kingdoms.pieces import guessing
from kingdoms.pieces.sight import sight_of
from kingdoms.pieces.spread import Spread
from tests.pieces.worlds import DECK, DOWN, HAND, OWN, TOP, UP, Table, holding


def table(cards="abcdefghijkl", players=3, each=2):
    """The deck has these from the top down, and some are dealt."""
    box = DECK.box(kingdoms.ruleset(Table, cards=cards, players=players))
    unused = {card: iter(numbers) for card, numbers in box.numbers.items()}
    order = [next(unused[card]) for card in cards][::-1]
    return DECK.deal(holding(Spread.unopened(box, order, Chance.fresh(Random(0)))), HAND, each)


def view(state, seat):
    return holding(sight_of(state.get(DECK.store), seat))


def sees(state, seat, place):
    return "".join(card or "?" for card in view(state, seat).get(place))


def knows(state, seat, place):
    return "".join(sorted(place.known(view(state, seat))))


def allows(state, seat, place):
    return "".join(place.possible(view(state, seat)))


def test_a_peek_is_remembered_by_that_seat_alone_and_follows_the_card_into_a_hand():
    state = DECK.peek(table(), 0, 2)
    assert (sees(state, 0, DECK), sees(state, 1, DECK)) == ("????hg", "??????")
    state = HAND[1].draw(state, DECK)
    assert (sees(state, 0, HAND[1]), sees(state, 2, HAND[1])) == ("g??", "???")


def test_a_card_that_is_peeked_at_and_buried_is_known_until_a_shuffle():
    state = DECK.draw(DECK.peek(table(), 0, 2), DECK, at=-2, under=True)
    assert sees(state, 0, DECK) == "h????g"
    state = DECK.shuffle(state)
    assert (sees(state, 0, DECK), knows(state, 0, DECK)) == ("??????", "gh")
    assert "g" not in allows(state, 0, HAND[1])
    assert "g" in allows(HAND[1].draw(state, DECK), 0, HAND[1])


def test_burying_one_of_two_out_of_sight_blurs_only_those_two():
    state = HAND[1].draw(DECK.peek(table(), 0, 3), DECK, 2)
    state = HAND[1].play(HAND[1].play(state, "g", DECK, under=True), "h", DECK)
    assert sees(state, 1, DECK) == "g????h"
    assert sees(state, 0, DECK) == "????i?"


def test_a_swap_of_face_down_cards_is_followed_by_whoever_knew_either():
    state = DECK.deal(table(each=0), OWN, 2)
    state = OWN[1].peek(OWN[0].peek(state, 0, at=0), 1, at=1)
    state = OWN[0].swap(state, 0, OWN[1], 1)
    assert [sees(state, 0, OWN[seat]) for seat in (0, 1)] == ["??", "?a"]
    assert [sees(state, 1, OWN[seat]) for seat in (0, 1)] == ["e?", "??"]


def test_a_swap_between_hands_is_known_to_both_and_to_no_other():
    state = HAND[0].swap(table(), "a", HAND[1], "b")
    assert (sees(state, 0, HAND[1]), sees(state, 1, HAND[0])) == ("a?", "b?")
    assert sees(state, 2, HAND[0]) == "??"


def test_a_hand_that_is_passed_on_is_remembered_as_it_goes_round():
    state = HAND.pass_(table())
    assert [sees(state, 0, HAND[seat]) for seat in range(3)] == ["cf", "ad", "??"]
    assert [sees(HAND.pass_(state), 0, HAND[seat]) for seat in range(3)] == ["be", "cf", "ad"]


def test_in_an_open_draft_a_seat_knows_what_is_left_of_the_hand_that_it_passed():
    state = HAND.pass_(HAND[0].play(table(each=4), "a", UP))
    assert sees(HAND[1].play(state, "g", UP), 0, HAND[1]) == "dj"


def test_in_a_hidden_draft_the_pick_is_one_of_the_hand_and_is_known_when_that_comes_back():
    state = HAND.pass_(table(players=2, each=3))
    state = HAND[1].play(state, "c", OWN[1])
    assert allows(state, 0, OWN[1]) == allows(state, 0, HAND[1]) == "ace"
    assert sees(HAND.pass_(state), 0, OWN[1]) == "c"


def test_the_giver_remembers_cards_that_are_passed_face_down():
    state = HAND[0].play(table(), "a", HAND[1])
    assert (sees(state, 0, HAND[1]), sees(state, 2, HAND[1])) == ("a??", "???")


def test_a_card_stolen_at_random_is_known_to_two_seats_and_blurs_what_a_third_knew():
    state = HAND[1].draw(HAND[0].peek(table(), 2), HAND[0])
    (stolen,) = {*"ad"} & {*state.get(HAND[1])}
    assert sees(state, 0, HAND[1]) == stolen + "??"
    assert sees(state, 1, HAND[0]) == "?"
    assert (sees(state, 2, HAND[0]), allows(state, 2, HAND[0])) == ("?", "ad")
    assert sees(HAND[0].show(state), 2, HAND[1]) == stolen + "??"


def test_reshuffled_discards_are_known_to_be_the_deck_and_the_only_cards_drawn_from_it():
    state = DECK.shuffle(DECK.take(TOP.draw(table(), DECK, 6), TOP))
    assert knows(state, 0, DECK) == "l"  # only the top one showed
    state = DECK.shuffle(DECK.take(UP.draw(table(), DECK, 6), UP))
    assert (sees(state, 0, DECK), knows(state, 0, DECK)) == ("??????", "ghijkl")
    assert allows(HAND[1].draw(state, DECK), 0, DECK) == "ghijkl"
    assert allows(HAND[1].draw(state, DECK), 0, HAND[2]) == "bcef"


def test_covered_discards_are_remembered_in_order():
    state = HAND[1].play(HAND[0].play(table(), "a", TOP), "b", TOP)
    assert sees(state, None, TOP) == "ab"


def test_no_sevens_holds_through_open_moves_and_a_pass_until_a_hidden_draw():
    state = HAND[1].lacks(table("789789789789"), "7")
    assert "7" not in allows(state, 0, HAND[1])
    state = HAND[1].take(state, HAND[2], "9", show=True)
    assert "7" not in allows(state, 0, HAND[1])
    assert "7" not in allows(HAND.pass_(state), None, HAND[2])
    assert "7" in allows(HAND[1].draw(state, DECK), 0, HAND[1])


def test_the_last_place_for_a_card_is_worked_out():
    state = HAND[1].lacks(table("abcdef"), "c")
    assert sees(state, 0, HAND[2]) == "c?"


def test_seeing_one_copy_of_two_that_were_known_leaves_one_known():
    state = HAND[1].show(table("bacdaefghaaa"), ["a", "a"])
    assert sees(HAND[1].play(state, "a", UP), 0, HAND[1]) == "a"


def test_a_copy_that_is_shown_twice_counts_once():
    state = HAND[1].show(HAND[1].show(table("bacdaefghaaa"), "a"), "a")
    assert sees(state, 0, HAND[1]) == "a?"


def deck_building(rng):
    """Blind draws between decks of the same few cards, which tangle what each seat knows."""
    state = DECK.shuffle(table("a" * 14 + "b" * 10 + "c" * 8 + "d" * 8, each=0))
    for seat in range(3):
        state = OWN[seat].shuffle(OWN[seat].take(UP.draw(state, DECK, 8), UP))
    for turn in range(12):
        hand, own = HAND[turn % 3], OWN[turn % 3]
        state = hand.draw(hand.draw(state, own, 2), rng.choice([DECK, HAND[(turn + 1) % 3]]))
        state = hand.play(state, rng.choice(state.get(hand)), rng.choice([own, DOWN, UP]))
        yield state


@pytest.mark.parametrize("seed", [17, 36])
def test_a_sample_keeps_what_a_spectator_knows_even_if_its_seat_has_forgotten(seed, monkeypatch):
    rng, mends, mended = Random(seed), [], guessing.mended
    monkeypatch.setattr(guessing, "mended", lambda *given: mends.append(1) or mended(*given))
    monkeypatch.setattr(guessing, "TRIES", 1)
    for state in [*deck_building(rng)][5::3]:
        for seat in [0, 1, 2] * 25:
            sight = sight_of(state.get(DECK.store), seat)
            sample = guessing.guessed(sight, seat, rng)
            assert sight_of(sample, seat) == sight
            assert all(DECK.facts(holding(sample)).values())
    assert mends
