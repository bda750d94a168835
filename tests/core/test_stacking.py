import pickle

import pytest

import kingdoms
from kingdoms import Ruleset, RulesetError, combination, new_game, option, ruleset, variant
from kingdoms.core.stacking import building
from kingdoms.core.stacking.building import changed_options, playable
from tests.core.toy import Race
from tests.games.support import error

CURE = " Rename one, or leave a default to `new_game`."


@variant("test-double", aliases=["test-twice"])
class Double(Race):
    """Scores are multiplied."""

    factor: int = option(2, "By how much", between=(1, 9))

    def scores(self, state):
        return tuple(self.factor * score for score in super().scores(state))


@variant("test-plus-one")
class PlusOne(Race):
    def scores(self, state):
        return tuple(score + 1 for score in super().scores(state))


def scores(*parts):
    return new_game(ruleset(*parts)).play("2").resign(0).outcome.scores


def test_later_parts_stack_over_earlier():
    assert scores(Double, PlusOne) == (5, 1)
    assert scores(PlusOne, Double) == (6, 2)
    assert ruleset(Double, PlusOne) != ruleset(PlusOne, Double)


@pytest.mark.parametrize(
    "parts",
    [
        ["test-race+test-double+test-plus-one"],
        ["test-twice", "test-dash", PlusOne],
        [Double, "test-plus-one+test-double", Race],
        [" Test_Double + TEST plus  one "],
    ],
)
def test_names_aliases_and_classes_mean_the_same(parts):
    rules = ruleset(*parts)
    assert rules == ruleset(Double, PlusOne)
    assert hash(rules) == hash(ruleset(Double, PlusOne))
    assert rules.name == str(rules) == "test-race+test-double+test-plus-one"


def test_a_ruleset_is_a_value():
    rules = ruleset(Double, goal=5)
    assert isinstance(rules, Double)
    assert (type(rules).__name__, type(rules).__module__) == ("Race", Race.__module__)
    assert repr(rules) == "ruleset('test-race+test-double', players=2, goal=5, factor=2)"
    assert rules.to_dict() == {
        "game": "test-race",
        "variants": ["test-double"],
        "options": {"players": 2, "goal": 5, "factor": 2},
    }
    assert rules.replace(factor=3) == ruleset(Double, goal=5, factor=3) != rules != "test-double"
    assert len({hash(rules), hash(rules.replace(goal=6)), hash(ruleset(Race, goal=5))}) == 3
    assert pickle.loads(pickle.dumps(rules)) is rules
    assert changed_options(rules.replace(players=3)) == {"goal": 5}
    assert error(RulesetError, Double) == "Build a ruleset with kingdoms.ruleset(Double, ...)."


def test_a_subclass_of_a_variant_brings_it():
    @variant("test-treble")
    class Treble(Double):
        factor: int = 3

    assert ruleset(Treble).name == "test-race+test-double+test-treble"
    assert scores(Treble, Double) == scores(Double, Treble) == (6, 0)


def test_a_combination_is_its_parts():
    combination("test-both", "test-twice+test-plus-one")
    combination("test-again", "test-both")
    assert ruleset("test-again") == ruleset(Double, PlusOne)
    combination("test-circle", "test-circle")
    assert error(RulesetError, ruleset, "test-circle") == (
        "The combination 'test-circle' includes itself."
    )


class Undeclared(Race):
    pass


@pytest.mark.parametrize(
    ("parts", "options", "words"),
    [
        ([], {}, "A ruleset needs a game or a variant, such as ruleset('my-game')."),
        (
            ["test-duble"],
            {},
            "No game or variant is called 'test-duble'. Did you mean 'test-double'? "
            "If it is your own, first import or --load its file.",
        ),
        ([Undeclared], {}, "Undeclared has no name: decorate it with @kingdoms.variant."),
        ([int], {}, "A part of a ruleset is a name or a class, not <class 'int'>."),
        ([None], {}, "A part of a ruleset is a name or a class, not None."),
        (
            [Race, "passing"],
            {},
            "game-of-kingdoms is another game than test-race, so the two do not stack.",
        ),
        (
            [Double],
            {"facter": 1},
            "test-race+test-double has no option 'facter'. Did you mean 'factor'?",
        ),
        ([Race], {"size": 1}, "test-race has no option 'size'. Choose from goal or players."),
        ([Race], {"players": 5}, "test-race is for 2, 3 or 4 players, not 5."),
        (["test-race".ljust(4001)], {}, "A ruleset is named in 4,000 characters at most."),
    ],
)
def test_what_does_not_stack(parts, options, words):
    assert error(RulesetError, ruleset, *parts, **options) == words


def test_the_most_parts_and_the_longest_name():
    parts = [variant(f"test-{n}")(type("Empty", (Race,), {})) for n in range(32)]
    assert ruleset(*parts[:31]).name.count("+") == 31
    assert error(RulesetError, ruleset, *parts) == "A ruleset has 32 parts at most."
    assert ruleset("test-race".ljust(4000)) == ruleset(Race)


def test_unrelated_parts_may_not_share_an_option_or_hide_a_method():
    @variant("test-rival")
    class Rival(Race):
        factor: int = 1

    @variant("test-method")
    class Method(Race):
        def factor(self):
            return 1

    assert error(RulesetError, ruleset, Double, Rival) == (
        "test-double and test-rival clash: both define factor." + CURE
    )
    for parts in (Double, Method), (Method, Double):
        assert error(RulesetError, ruleset, *parts) == (
            "test-method and test-double clash: both define factor." + CURE
        )


def test_two_parts_may_not_both_change_a_default():
    near = variant("test-near")(
        type("Near", (Race,), {"goal": 3, "__annotations__": {"goal": int}})
    )
    far = variant("test-far")(type("Far", (Race,), {"goal": 30, "__annotations__": {"goal": int}}))
    assert (
        error(RulesetError, ruleset, near, far)
        == "test-near and test-far clash: both define goal." + CURE
    )


def test_conflicting_orders_of_inheritance():
    one = variant("test-one")(type("One", (Double, PlusOne), {}))
    other = variant("test-other")(type("Other", (PlusOne, Double), {}))
    assert error(RulesetError, ruleset, one, other) == (
        "test-race, test-plus-one, test-double, test-one and test-other inherit in conflicting "
        "orders."
    )


def test_a_game_must_have_its_hooks():
    @kingdoms.base_game("test-empty")
    class Empty(Ruleset):
        pass

    assert error(RulesetError, ruleset, Empty) == (
        "test-empty must define apply, offers, outcome, start and to_move."
    )


def test_the_other_hooks_have_defaults():
    rules, game = ruleset(Race, players=3), new_game(Race)
    assert Ruleset.player_counts(rules) == (2,)
    assert Ruleset.scores(rules, game.state) == (0, 0, 0)
    assert Ruleset.rematch(rules, game.setup, None) == {}
    assert (rules.invariants(game.state), rules.bots()) == ({}, {})
    assert [*rules.encode(game.view(0))] == ["seat", "to_move", "ranks", "places", "turn"]
    assert (rules.all_actions(), rules.longest_game()) == ((), 10_000)


def test_a_variant_may_narrow_the_players_and_refuse_options():
    @variant("test-picky")
    class Picky(Race):
        def player_counts(self):
            return {10: [32, 1, 3], 11: []}.get(self.goal, [2])

        def validate(self):
            if self.goal == 12:
                raise RulesetError("Not twelve.")

    assert [rules.players for rules in playable(Picky, {})] == [1, 3, 32]
    assert playable(Picky, {"players": 3}) == playable(ruleset(Picky, players=3), {})
    assert (
        error(RulesetError, ruleset, Picky)
        == "test-race+test-picky is for 1, 3 or 32 players, not 2."
    )
    assert error(RulesetError, playable, Picky, {"goal": 11}) == (
        "test-race+test-picky is for no number of players, not 2."
    )
    assert error(RulesetError, playable, Picky, {"goal": 12}) == "Not twelve."


def test_a_ruleset_is_equal_to_itself_built_anew():
    before = ruleset(Double)
    building._stack.cache_clear()
    building._instance.cache_clear()
    assert before is not ruleset(Double)
    assert before == ruleset(Double)
    assert "Build a ruleset" in error(RulesetError, type(before), 2, 10, 2)
    assert [*building.options_of("test-double")] == [*before.options]


def test_player_counts_are_searched_up_to_32():
    crowd = variant("test-crowd")(type("Crowd", (Race,), {"player_counts": lambda self: [32, 33]}))
    assert [rules.players for rules in playable(crowd, {})] == [32]


def test_combinations_nest_32_deep():
    for depth in range(1, 34):
        combination(f"test-deep-{depth}", f"test-deep-{depth - 1}" if depth > 1 else "test-race")
    assert ruleset("test-deep-32") == ruleset(Race)
    assert "includes itself" in error(RulesetError, ruleset, "test-deep-33")
