from typing import ClassVar, Literal, Optional

import pytest

from kingdoms import Key, Question, RulesetError, by_players, catalogue, option, ruleset, variant
from tests.core.toy import Race
from tests.games.support import error

Pace = Literal["slow", 1]


def define(annotations=None, bases=(Race,), **body):
    body |= {"__annotations__": annotations or {}, "__module__": __name__}
    return variant("test-mine")(type("Mine", bases, body))


def value(kind, default, given):
    return ruleset(define({"x": kind}, x=default), x=given).x


@pytest.mark.parametrize(
    ("kind", "default", "given"),
    [
        (int, 0, -(2**53)),
        (int, 0, 2**53),
        (int, option(1, between=(1, 3)), 3),
        (bool, False, True),
        (float, 0.0, 0.5),
        (float | None, 0.0, None),
        (str, "", "x" * 1000),
        (int | float, 0, 1),
        (int | None, 0, None),
        (Optional[str], None, "x"),  # noqa: UP045
        (Pace, "slow", 1),
        ("Pace | None", "slow", None),
        ("Literal['a', 'b']", "a", "b"),
        ("'int | None'", 0, None),
        (None, None, None),
    ],
)
def test_a_value_of_the_right_type_is_kept(kind, default, given):
    found = value(kind, default, given)
    assert (found, type(found)) == (given, type(given))


def test_a_whole_number_will_do_for_any_number():
    assert repr(value(float, 1, 2**53)) == repr(float(2**53))
    assert repr(ruleset("test-mine").x) == "1.0"


def test_equal_values_of_two_types_are_two_rulesets():
    mine = define({"x": int | bool}, x=0)
    assert [repr(ruleset(mine, x=x).x) for x in (1, True)] == ["1", "True"]


@pytest.mark.parametrize(
    ("kind", "default", "given", "words"),
    [
        (int, 0, True, "a whole number, not True"),
        (int, 0, 1.0, "a whole number, not 1.0"),
        (int, 0, "1", "a whole number, not '1'"),
        (int, 0, 2**53 + 1, "a whole number, not 9007199254740993"),
        (int, 0, -(2**53) - 1, "a whole number, not -9007199254740993"),
        (int, option(1, between=(1, 3)), 0, "a whole number from 1 to 3, not 0"),
        (int, option(1, between=(1, 3)), 4, "a whole number from 1 to 3, not 4"),
        (bool, False, 1, "true or false, not 1"),
        (float, 0.0, float("nan"), "a number, not nan"),
        (float, 0.0, 2**53 + 1, "a number, not 9007199254740993"),
        (
            float,
            option(0.0, between=(0, float("inf"))),
            float("inf"),
            "a number from 0 to inf, not inf",
        ),
        (str | None, None, [], "text or null, not []"),
        (Pace, "slow", True, "'slow' or 1, not True"),
        (Pace, "slow", "fast", "'slow' or 1, not 'fast'"),
    ],
)
def test_a_wrong_value_is_refused(kind, default, given, words):
    assert error(RulesetError, value, kind, default, given) == f"The option x must be {words}."


def test_text_has_a_limit():
    words = "The option x may be 1,000 characters at most."
    assert error(RulesetError, value, str, "", "x" * 1001) == words


NOT_A_SCALAR = (
    "Mine.x is an option, so it must be a bool, int, float, str or None. "
    "For a constant, annotate it as a ClassVar."
)
TAKEN = "cannot be an option: that name is taken. Choose another."


@pytest.mark.parametrize(
    ("annotations", "body", "words"),
    [
        (
            {},
            {"goal": 7},
            "Mine.goal is an option, so it needs an annotation: write `goal: int = 7`.",
        ),
        (
            {},
            {"x": option("a")},
            "Mine.x is an option, so it needs an annotation: write `x: str = 'a'`.",
        ),
        (
            {},
            {"offers": ()},
            "Mine.offers is a hook, so it must be a method: write `def offers(self…`.",
        ),
        ({"goal": ClassVar[int]}, {"goal": 7}, "Mine.goal is an option, so it is no ClassVar."),
        ({"x": int}, {}, "The option Mine.x needs a default."),
        ({"x": int}, {"x": "1"}, "The option x must be a whole number, not '1'."),
        (
            {"goal": int},
            {"goal": 0},
            "The option goal must be a whole number from 1 to 1000000, not 0.",
        ),
        ({"x": tuple}, {"x": ()}, NOT_A_SCALAR),
        ({"x": int | list[int]}, {"x": 1}, NOT_A_SCALAR),
        ({"x": "Unknown"}, {"x": 1}, NOT_A_SCALAR),
        ({"x": Literal[b""]}, {"x": b""}, NOT_A_SCALAR),
        *[
            ({name: int}, {name: 1}, f"Mine.{name} {TAKEN}")
            for name in ("seed", "setup", "rules", "offers", "name", "read")
        ],
    ],
)
def test_an_option_that_would_fail_silently_is_refused(annotations, body, words):
    assert error(RulesetError, define, annotations, **body) == words


def test_constants_and_private_names_are_no_options():
    annotations = {"A": ClassVar[tuple], "B": "typing.ClassVar[int]", "C": ClassVar, "_d": list}
    mine = define(annotations | {"x": int}, A=(), B=1, C=1, _d=[], E=(), _parts_of_mine=1, x=1)
    assert ruleset(mine).options == {"players": 2, "goal": 10, "x": 1}


def test_a_key_or_a_question_may_be_annotated():
    coins, toll = Key("test.coins", 0), Question("test.toll", "pay")
    mine = define({"COINS": Key[int], "TOLL": "Question"}, COINS=coins, TOLL=toll)
    assert ruleset(mine).options == {"players": 2, "goal": 10}
    assert coins in ruleset(mine).makeup.keys


def test_a_new_default_keeps_the_words_and_the_range_unless_it_has_its_own():
    def goal(default):
        define({"goal": int}, goal=default)
        (entry,) = [entry for entry in catalogue() if entry.name == "test-mine"]
        return [(o.default, o.about, o.between) for o in entry.options]

    assert goal(5) == [(5, "The winning place", (1, 1_000_000))]
    assert goal(option(5, "Mine", between=(2, 6))) == [(5, "Mine", (2, 6))]


def test_a_mix_in_may_bring_options():
    mix_in = type("MixIn", (), {"__annotations__": {"x": int}, "x": option(1, between=(0, 2))})
    mine = define({"x": int}, (mix_in, Race), x=2)
    assert ruleset(mine).x == 2
    assert error(RulesetError, ruleset, mine, x=3).endswith("from 0 to 2, not 3.")


def test_a_games_own_hook_is_guarded_like_the_cores():
    game = define(helper=lambda self: 1, _private=lambda self: 1)
    child = variant("test-child")
    assert "is a hook" in error(RulesetError, child, type("Mine", (game,), {"helper": 1}))
    body = {"helper": 1, "__annotations__": {"helper": int}}
    assert error(RulesetError, child, type("Mine", (game,), body)) == f"Mine.helper {TAKEN}"
    assert child(type("Mine", (game,), {"_private": 1}))._private == 1


def test_a_class_from_no_module_may_have_text_for_annotations():
    body = {"__annotations__": {"x": "int"}, "x": 1, "__module__": "nowhere"}
    assert ruleset(variant("test-mine")(type("Mine", (Race,), body))).x == 1


def test_an_option_shows_only_what_is_public():
    (entry,) = [entry for entry in catalogue() if entry.name == "test-race"]
    assert repr(entry.options[1]) == (
        "Option(name='goal', default=10, about='The winning place', between=(1, 1000000))"
    )


def test_a_default_may_depend_on_the_players():
    mine = define({"x": int}, x=by_players({2: 7}, otherwise=6), player_counts=lambda self: (2, 3))
    two = ruleset(mine)
    assert (two.x, two.replace(players=3).x, ruleset(mine, players=3).x) == (7, 6, 6)
    assert (ruleset(mine, x=6).x, two.replace(x=4).replace(players=3).x) == (6, 4)
