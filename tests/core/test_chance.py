from collections import Counter
from itertools import permutations
from random import Random

import pytest

from kingdoms import Chance, KingdomsError, RulesetError, Setup
from kingdoms.core.messages.plain import plain
from kingdoms.core.setup import copy_setup, recorded, seeded
from tests.core.toy import race
from tests.games.support import error


def setup(seed=1, **given):
    return Setup(given, seeded(seed))


def rolls(chance, count, *sides):
    faces = []
    for _ in range(count):
        face, chance = chance.roll(*sides)
        faces.append(face)
    return faces


def test_a_seed_gives_these_results_for_ever():
    drawn = setup(seed=7)
    assert drawn.shuffled("deck", "abcde") == ["b", "d", "a", "c", "e"]
    assert drawn.number("seat", 100) == 87
    chance = drawn.chance()
    assert rolls(chance, 8) == [4, 3, 2, 3, 2, 5, 4, 6]
    assert chance.shuffle("abcde")[0] == ("b", "c", "a", "e", "d")
    assert drawn.finish()["chance"] == 3107088417199779


def test_each_key_is_drawn_apart_from_the_others_and_only_once():
    alone, after_others = setup(), setup(a=3)
    after_others.number("a", 1000), after_others.number("c", 1000)
    assert alone.number("b", 1000) == after_others.number("b", 1000) != alone.number("c", 1000)
    assert alone.draw("b", lambda rng: 1 / 0) == alone.number("b", 1000)
    assert len({setup(seed).number("b", 10**9) for seed in (0, 1, -1, 2**200, None, None)}) == 6


def test_rolls_and_shuffles_are_uniform():
    faces = Counter(rolls(Chance.fresh(Random(0)), 3000, 3))
    orders = Counter(Chance.fresh(Random(n)).shuffle("abc")[0] for n in range(3000))
    assert sorted(faces) == [1, 2, 3]
    assert sorted(orders) == [*permutations("abc")]
    assert max(faces.values()) < 1080
    assert max(orders.values()) < 570


def test_a_stream_is_a_value_that_keeps_its_secret():
    chance = setup().chance()
    assert chance.roll() == chance.roll()
    assert chance.roll()[1] != chance
    assert repr(chance.shuffle([])[1].roll()[1]) == "<Chance, used 2 times>"
    assert error(KingdomsError, plain, chance) == (
        "A Chance foretells the game, so it must stay out of views and events."
    )


def test_a_set_up_may_list_the_first_results():
    drawn = setup(luck=[[2, 0, 1], 1, 6])
    order, rest = drawn.chance("luck").shuffle("abc")
    assert order == ("c", "a", "b")
    assert rolls(rest, 6) == [1, 6, *rolls(setup(chance=0).chance(), 7)[3:]]
    assert drawn.finish() == {"luck": [[2, 0, 1], 1, 6]}


@pytest.mark.parametrize("result", [0, 7, [0]])
def test_a_listed_roll_must_fit(result):
    shown = tuple(result) if isinstance(result, list) else result
    words = f"The set-up lists {shown} where chance needs a roll from 1 to 6."
    assert error(RulesetError, setup(chance=[result]).chance().roll) == words


@pytest.mark.parametrize(("result", "shown"), [(1, "1"), ([0, 0], "(0, 0)"), ([0], "(0,)")])
def test_a_listed_shuffle_must_fit(result, shown):
    assert error(RulesetError, setup(chance=[result]).chance().shuffle, "ab") == (
        f"The set-up lists {shown} where chance needs a shuffle, "
        "as the places 0 to 1 in some order."
    )


def test_what_is_given_or_defaulted_is_recorded():
    drawn = setup(a="given", order=[2, 1], seat=2)
    assert ("a" in drawn, "b" in drawn) == (True, False)
    assert (drawn.get("a", 1), drawn.get("b", 2), drawn.get("b", 3)) == ("given", 2, 2)
    assert drawn.shuffled("order", [1, 2]) == [2, 1]
    assert (drawn.number("seat", 3, 1), drawn.number("other", 3, 1)) == (2, 1)
    assert drawn.finish() == {"a": "given", "b": 2, "order": [2, 1], "seat": 2, "other": 1}


@pytest.mark.parametrize("order", [[1], [1, 1], [True, 2], "12", None])
def test_a_given_order_must_hold_the_same_items(order):
    words = f"setup['x'] must be [1, 2] in some order, not {order!r}."
    assert error(RulesetError, setup(x=order).shuffled, "x", [1, 2]) == words


def test_a_misspelt_key_is_matched_with_those_that_were_asked_about():
    drawn = setup(hnads=1)
    assert "hands" not in drawn
    assert error(RulesetError, drawn.finish) == (
        "This start has no use for setup['hnads']. Did you mean 'hands'?"
    )


NOT_JSON = "A set-up holds only strings, numbers, lists and mappings by name, not "
TOO_LARGE = "A set-up may hold 100,000 values at most, nested 16 deep."


def nested(depth):
    return {"a": nested(depth - 1)} if depth % 2 else [nested(depth - 1)] if depth else 0


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"frist": 1}, "This start has no use for setup['frist']. Did you mean 'first'?"),
        ({"first": 2}, "setup['first'] must be a whole number from 0 to 1, not 2."),
        ({"first": -1}, "setup['first'] must be a whole number from 0 to 1, not -1."),
        ({"first": True}, "setup['first'] must be a whole number from 0 to 1, not True."),
        ({"chance": ["6"]}, "setup['chance'] lists '6': no roll or shuffle."),
        ({"chance": [[0, 0.5]]}, "setup['chance'] lists (0, 0.5): no roll or shuffle."),
        ([], "A set-up must be a mapping, not []."),
        ({1: 1}, NOT_JSON + "{1: 1}."),
        ({"first": {1}}, NOT_JSON + "{1}."),
        ({"first": float("inf")}, NOT_JSON + "inf."),
        ({"first": range(99_999)}, TOO_LARGE),
        (nested(17), TOO_LARGE),
    ],
)
def test_a_bad_set_up_is_refused(given, words):
    assert error(RulesetError, race, setup=given) == words


def test_a_set_up_is_copied_up_to_its_limits():
    assert copy_setup({"a": (None, 0.5, range(2))}) == {"a": [None, 0.5, [0, 1]]}
    assert copy_setup({"b": nested(15)}) == {"b": nested(15)}
    assert len(copy_setup({"a": range(99_998)})["a"]) == 99_998


@pytest.mark.parametrize("seed", [True, 1.5, "7"])
def test_a_seed_is_a_whole_number(seed):
    assert error(RulesetError, race, seed=seed) == f"A seed must be a whole number, not {seed!r}."


def test_a_record_draws_nothing_anew():
    assert error(RulesetError, Setup({}, recorded).chance) == "setup['chance'] is missing."
