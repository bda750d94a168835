"""Bonuses, prohibitions, invariants, marks and validation count, with `super()` or without."""

from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from threading import Barrier

import pytest

import kingdoms
from docs.examples.catapults import Catapults
from kingdoms import IllegalAction, Mark, RulesetError
from kingdoms.games.conquest import Conquest
from kingdoms.games.kingdomino import Bonus, Kingdomino
from tests.core.toy import Race, Roll, StepOn
from tests.games.support import error, legal

pytestmark = pytest.mark.filterwarnings("error")


def giving(name, parent=Kingdomino, *, calls_super=False, **keywords):
    @kingdoms.variant(name)
    class Rule(parent, **keywords):
        def bonuses(self, state, seat):
            if calls_super:
                yield from super().bonuses(state, seat)
            yield Bonus(name, 1)

    return Rule


def given(*parts, seat=0):
    game = kingdoms.new_game(kingdoms.ruleset(*parts), seed=1)
    return [bonus.name for bonus in game.rules.score(game.state, seat).bonuses]


@pytest.mark.parametrize("callers", ["", "a", "b", "c", "ab", "ac", "bc", "abc"])
def test_each_bonus_counts_once_and_the_lowest_comes_first(callers):
    assert given(*(giving(name, calls_super=name in callers) for name in "abc")) == [*"abc"]


def test_what_a_variant_makes_of_super_stands():
    @kingdoms.variant("doubling")
    class Doubling(Kingdomino):
        def bonuses(self, state, seat):
            kept = [bonus for bonus in super().bonuses(state, seat) if bonus.name != "a"]
            return kept * 2

    assert given(giving("a"), giving("b"), Doubling, giving("c")) == [*"bbc"]


def test_each_call_is_judged_by_itself():
    @kingdoms.variant("copying")
    class Copying(Kingdomino):
        def bonuses(self, state, seat):
            if seat == 0:
                yield from super().bonuses(state, seat)
            else:
                yield Bonus("copies", len([*self.bonuses(state, 0)]))

    assert [given(giving("a"), Copying, seat=seat) for seat in (0, 1)] == [["a"], ["a", "copies"]]


def test_threads_do_not_see_each_others_calls():
    both = Barrier(2, timeout=10)

    @kingdoms.variant("waiting")
    class Waiting(Kingdomino):
        def bonuses(self, state, seat):
            both.wait()
            found = [*super().bonuses(state, seat)] if seat else []
            both.wait()
            return found

    game = kingdoms.new_game(kingdoms.ruleset(giving("a"), Waiting))
    with ThreadPoolExecutor(2) as pool:
        scores = pool.map(game.rules.score, [game.state] * 2, [0, 1])
    assert [score.total for score in scores] == [1, 1]


@pytest.mark.parametrize("calls_super", [False, True])
def test_a_subclass_overrides_its_parent_wherever_a_stranger_lies(calls_super):
    parent, stranger = giving("parent"), giving("stranger", calls_super=calls_super)
    for order in permutations([parent, stranger, giving("child", parent)]):
        assert sorted(given(*order)) == ["child", "stranger"]


def test_a_parent_that_is_called_by_its_name():
    parent = giving("parent", calls_super=True)

    @kingdoms.variant("child")
    class Child(parent):
        def bonuses(self, state, seat):
            yield from parent.bonuses(self, state, seat)

    assert sorted(given(giving("a"), parent, giving("b"), Child)) == ["a", "b", "parent"]


def test_replaces_leaves_out_a_hook_or_a_variant():
    a, b = giving("a"), giving("b", calls_super=True)
    assert given(a, b, giving("c", replaces="bonuses"), giving("d")) == [*"cd"]
    assert given(a, b, giving("c", replaces="a")) == [*"bc"]
    assert given(a, giving("child", giving("c", replaces="bonuses"))) == ["child"]


def banning(name, banned, parent=Race):
    @kingdoms.variant(name)
    class Rule(parent):
        def forbids(self, state, action):
            return IllegalAction(name, "No.") if action == banned else None

    return Rule


def test_every_prohibition_holds():
    game = kingdoms.new_game(kingdoms.ruleset(banning("a", Roll()), banning("b", StepOn(1))))
    assert legal(game) == ["step-on 2"]
    assert [game.why_not(each).rule for each in ("roll", "step-on 1")] == ["a", "b"]


def test_every_invariant_counts_and_the_games_own_too():
    def holding(name, **facts):
        body = {"invariants": lambda self, state: facts}
        return kingdoms.variant(name)(type("Rule", (Kingdomino,), body))

    game = kingdoms.new_game(kingdoms.ruleset(holding("a", x=False, y=True), holding("b", x=True)))
    own = kingdoms.ruleset("kingdomino").invariants(game.state)
    assert game.rules.invariants(game.state) == own | {"x": False, "y": True}


def test_every_validation_counts_and_the_games_own_too():
    content = kingdoms.variant("a")(type("Rule", (Kingdomino,), {"validate": lambda self: None}))
    assert "odd size" in error(RulesetError, kingdoms.ruleset, "centre-castle", content, size=6)

    @kingdoms.variant("b")
    class Narrow(content):
        def column_size(self):
            return 1

    assert "no domino for every king" in error(RulesetError, kingdoms.ruleset, Narrow)


def test_every_mark_is_drawn_and_the_games_own_too():
    def marking(name):
        body = {"marks_to_draw": lambda self, view: [Mark(name)]}
        return kingdoms.variant(name)(type("Rule", (Conquest,), body))

    view = kingdoms.new_game(kingdoms.ruleset(Catapults, marking("a"), marking("b"))).view(0)
    assert [mark.name for mark in view.rules.marks_to_draw(view)] == ["Catapult", "a", "b"]


def test_a_users_game_may_have_a_hook_that_adds_up():
    @kingdoms.base_game("test-windy")
    class Windy(kingdoms.Ruleset):
        start, to_move, offers = Race.start, Race.to_move, Race.offers
        apply, outcome = Race.apply, lambda self, state: None

        @kingdoms.adds_up(int)
        def winds(self):
            yield from ()

    def wind(name, force):
        return kingdoms.variant(name)(type("Rule", (Windy,), {"winds": lambda self: [force]}))

    assert [*kingdoms.ruleset(wind("a", 1), wind("b", 10)).winds()] == [1, 10]


class Returns(Kingdomino):
    def bonuses(self, state, seat):
        return Bonus("x", 5)


class ReturnsLate(Kingdomino):
    def bonuses(self, state, seat):
        yield Bonus("kept", 1)
        return Bonus("x", 5)


class Silent(Kingdomino):
    def bonuses(self, state, seat):
        pass


class Bare(Kingdomino):
    def bonuses(self, state, seat):
        yield 5


class Swapped(Kingdomino):
    def bonuses(self, state, seat):
        yield Bonus(5, "x")


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (Returns, "Returns.bonuses must yield each Bonus, not return Bonus(name='x', points=5)."),
        (ReturnsLate, "ReturnsLate.bonuses must yield Bonus(name='x', points=5), not return it."),
        (Silent, "Silent.bonuses must yield each Bonus, not return None."),
        (Bare, "Bare.bonuses must yield a Bonus, not 5."),
        (Swapped, "A Bonus takes a name and then points, not 5 and 'x'."),
    ],
)
def test_a_bonus_that_would_be_lost_is_an_error(mistake, words):
    assert error(RulesetError, given, kingdoms.variant("a")(type("Rule", (mistake,), {}))) == words
