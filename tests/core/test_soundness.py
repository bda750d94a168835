"""A stack is right, or it is refused with the cause and the cure."""

from functools import wraps
from itertools import permutations

import pytest

import kingdoms
from docs.examples.bidding import Bidding
from docs.examples.five_players import FivePlayers
from docs.examples.seat_order import SeatOrder
from docs.examples.swap import SwapOnce
from kingdoms import Key, Question, RulesetError
from kingdoms.core.stacking.building import playable
from kingdoms.games.conquest import Conquest
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino
from tests.games.support import error, play
from tests.shipped import GAMES, every_variant

pytestmark = pytest.mark.filterwarnings("error")


def declared(name, *bases, **body):
    return kingdoms.variant(name)(type("Rule", bases or (Kingdomino,), body))


def refusal(*parts, **options):
    return error(RulesetError, kingdoms.ruleset, *parts, **options)


# One name, one owner


def scoring(name, points):
    @kingdoms.variant(name)
    class Rule(Kingdomino):
        def __points(self):
            return points

        def bonuses(self, state, seat):
            yield Bonus(name, self.__points())

    return Rule


def test_two_classes_of_one_name_cannot_share_a_private_helper():
    assert refusal(scoring("test-a", 1), scoring("test-b", 100)) == (
        "test-a and test-b both define `__points`, and a name has one owner in a stack. "
        "Rename one, or move it out of the class."
    )


@pytest.mark.parametrize(
    "other",
    [
        {"price": 4},
        {"price": lambda self: 3},
        {"price": property(lambda self: 3)},
        {"price": 4, "__annotations__": {"price": int}},
        {"price": Key("test-b.price", 3)},
    ],
)
def test_any_two_things_of_one_name(other):
    for order in permutations([declared("test-a", price=3), declared("test-b", **other)]):
        assert "both define `price`" in refusal(*order)


def test_one_constant_in_two_variants_is_no_clash():
    assert kingdoms.ruleset(declared("test-a", LIMIT=3), declared("test-b", LIMIT=3)).LIMIT == 3


def test_replacing_a_variant_does_not_take_over_its_helpers():
    lower = declared("test-a", _points=lambda self: 1)
    upper = type("Rule", (Kingdomino,), {"_points": lambda self: 2}, replaces="test-a")
    assert "both define `_points`" in refusal(lower, kingdoms.variant("test-b")(upper))


@pytest.mark.parametrize("make", [lambda: Key("coins", 0), lambda: Question("coins", "pay")])
def test_two_keys_or_questions_of_one_name(make):
    words = refusal(declared("test-a", MINE=make()), declared("test-b", YOURS=make()))
    assert words.startswith("test-a and test-b each have a ")
    assert "called 'coins'" in words


class Shared:
    POINTS = 1

    def bonuses(self, state, seat):
        yield Bonus("shared", self.POINTS)


@pytest.mark.parametrize("change", [{"POINTS": 5}, {"bonuses": lambda self, state, seat: ()}])
def test_a_shared_mix_in_may_not_be_changed_for_both(change):
    plain = declared("test-a", Shared, Kingdomino)
    for order in permutations([plain, declared("test-b", Shared, Kingdomino, **change)]):
        assert f"share Shared, whose `{next(iter(change))}` test-b overrides" in refusal(*order)


def test_a_shared_mix_in_counts_once_and_may_be_added_to():
    @kingdoms.variant("test-b")
    class More(Shared, Kingdomino):
        def bonuses(self, state, seat):
            yield from super().bonuses(state, seat)
            yield Bonus("more", 10)

    for order in permutations([declared("test-a", Shared, Kingdomino), More]):
        assert kingdoms.new_game(kingdoms.ruleset(*order)).view(0).scores[0].total == 11


# Hooks that do not add up


def test_an_override_that_never_calls_super():
    assert "opening-draft hides seat-order's `opening`" in refusal(SeatOrder, "opening-draft")
    game = kingdoms.new_game(kingdoms.ruleset("opening-draft", SeatOrder), seed=3)
    assert game.state.claiming == (0, 0, 1, 1)


def logged(method):
    return lambda *arguments: method(*arguments)


class Elsewhere(Kingdomino):
    def areas(self, state, seat):
        return []

    def bonuses(self, state, seat):
        yield Bonus("areas", len([*super().areas(state, seat)]))


class OtherSuper(Kingdomino):
    def areas(self, state, seat):
        return super().tie_breaks(state.kingdoms[seat].areas and state, seat) and []


class Decorated(Kingdomino):
    @logged
    def areas(self, state, seat):
        return super().areas(state, seat)


class Wrapped(Kingdomino):
    @wraps(Kingdomino.areas)
    def areas(self, state, seat):
        return [each for each in super(Wrapped, self).areas(state, seat)]  # noqa: C416, UP008


@pytest.mark.parametrize("upper", [Elsewhere, OtherSuper, Decorated, Wrapped])
def test_only_the_overrides_own_call_of_super_counts(upper):
    parts = declared("test-a", areas=lambda self, state, seat: []), declared("test-b", upper)
    if upper in (Decorated, Wrapped):
        assert kingdoms.ruleset(*parts).name == "kingdomino+test-a+test-b"
    else:
        assert "test-b hides test-a's `areas`" in refusal(*parts)


def test_the_call_may_be_in_a_method_that_the_override_uses():
    game = kingdoms.new_game(kingdoms.ruleset("opening-draft", Bidding), seed=1)
    assert play(game, "bid 0", "bid 3").state.claiming == (1, 1, 0, 0)


def test_offers_written_by_hand_may_not_hide_a_declared_action():
    upper = declared("test-b", offers=lambda self, state: Kingdomino.offers(self, state))
    assert "test-b hides swap's `offers`" in refusal(SwapOnce, upper)


def five(**keywords):
    @kingdoms.variant("test-five")
    class Five(Kingdomino, **keywords):
        def column_size(self):
            return 5

    return Five


def test_a_setting_that_depends_on_the_order():
    assert (
        "`column_size` gives 6 for test-five+second-edition, but 5 for second-edition+test-five"
    ) in refusal(FivePlayers, five(), "second-edition", players=3)
    hiding = refusal(FivePlayers, "second-edition", five(), players=3)
    assert "test-five hides second-edition's `column_size`" in hiding
    assert kingdoms.ruleset(FivePlayers, five(), "second-edition", players=4).rounds() == 12


@pytest.mark.parametrize(
    "keywords",
    [{"after": "second-edition", "replaces": "column_size"}, {"replaces": ["second-edition"]}],
)
def test_a_variant_says_what_it_means(keywords):
    for order in permutations([five(**keywords), "second-edition"]):
        rules = kingdoms.ruleset(FivePlayers, *order, players=3)
        assert (rules.name, rules.rounds()) == (
            "kingdomino+five-players+second-edition+test-five",
            12,
        )
    assert kingdoms.ruleset(five(**keywords)).name == "kingdomino+test-five"


def test_an_order_that_cannot_be_kept():
    kingdoms.variant("test-six")(type("Six", (Kingdomino,), {}, after="test-five"))
    with pytest.raises(RulesetError, match="No order of test-five and test-six"):
        kingdoms.ruleset(five(after="test-six"), "test-six")


@pytest.mark.parametrize("game", GAMES)
def test_shipped_variants_never_spoil_each_other(game):
    causes = []
    for pair in permutations(every_variant(game), 2):
        try:
            playable("+".join(pair), {})
        except RulesetError as refused:
            causes.append(str(refused))
    assert [c for c in causes if "hides" in c or "one owner" in c or "Choose one" in c] == []


# Overrides that could never work


@pytest.mark.parametrize(
    "method",
    [lambda self, state: (), lambda self, seat, state: (), lambda self, state, seat, more: ()],
)
def test_an_override_with_the_wrong_parameters(method):
    assert error(RulesetError, type, "Rule", (Kingdomino,), {"bonuses": method}) == (
        "Rule.bonuses overrides a hook, so it must be `bonuses(self, state, seat)`. "
        "If it is a helper of your own, call it _bonuses."
    )


@pytest.mark.parametrize(
    "method",
    [lambda self, _, who: (), lambda self, *rest: (), lambda self, state, seat, more=0: ()],
)
def test_an_override_may_name_its_parameters_otherwise(method):
    assert kingdoms.new_game(declared("test-a", bonuses=method)).view(0).scores[0].total == 0


def test_a_misspelt_hook_is_refused_but_a_helper_that_is_called_is_not():
    misspelt = {"bonusses": lambda self, state, seat: [Bonus("lost", 5)]}
    assert error(RulesetError, declared, "test-a", **misspelt) == (
        "Rule.bonusses is no hook. Did you mean 'bonuses'? If it is a helper, call it _bonusses."
    )
    helper = declared("test-a", **misspelt, scores=lambda self, s: (len(self.bonusses(s, 0)), 0))
    assert kingdoms.new_game(helper).resign(1).outcome.scores == (1, 0)


def test_other_methods_that_nothing_would_call():
    bonuses = {"bonuses": lambda self, state, seat: [Bonus("lost", 5)]}
    assert error(RulesetError, declared, "test-a", GameOfKingdoms, **bonuses).startswith(
        "Rule.bonuses is no hook. kingdomino has one of that name, but this game has not."
    )
    assert "Put Shared first" in error(RulesetError, declared, "test-a", Kingdomino, Shared)
    misspelt = type("Rule", (Kingdomino,), bonuses, replaces="bonusses")
    assert "Did you mean 'bonuses'?" in error(RulesetError, kingdoms.variant("test-a"), misspelt)


# Resigning, with seats that are out


def test_a_seat_that_was_knocked_out_stays_last():
    @kingdoms.variant("test-fallen")
    class Fallen(Conquest):
        def lay_out(self, setup):
            return self.knock_out(super().lay_out(setup), 2)

    game = kingdoms.new_game(Fallen, players=4, seed=1)
    assert (game.resign(1).outcome.ranks, game.resign(1).outcome.winners) == ((1, 3, 4, 1), (0, 3))
    assert game.resign(2).outcome.ranks == (1, 1, 4, 1)


def test_a_seat_that_went_out_stays_safe():
    setup = {"hands": ["R5", "R6 B6", "G7"], "stock": [], "trump": "Y", "attacker": 0}
    game = play(kingdoms.new_game(GameOfKingdoms, players=3, setup=setup), "attack R5", "take")
    assert game.state.out == (0,)
    assert game.resign(1).outcome.ranks == (1, 3, 1)
    assert game.resign(0).outcome.ranks == (1, 1, 1)
