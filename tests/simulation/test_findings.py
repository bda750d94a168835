"""Comparisons of rules whose truth is known."""

import json

import attrs
import pytest
from scipy import stats

import kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino
from kingdoms.simulation import compare
from tests.simulation.toy import KEEP, ROLL, Toy, keeper, roller, toy


@attrs.frozen
class DoubleUp(kingdoms.Action):
    pass


@kingdoms.variant("test-doubling")
class Doubling(Toy):
    """The new action comes first, which shifts the places of the others."""

    doubling_after: int = 0  # what the seat before must have scored

    def offers(self, state):
        may = (0, *state.scores)[-1] >= self.doubling_after
        return (*[DoubleUp()] * may, *super().offers(state))

    def apply(self, state, action):
        if isinstance(action, DoubleUp):
            return state.replace(scores=(*state.scores, 4))
        return super().apply(state, action)

    def all_actions(self):
        return KEEP, ROLL, DoubleUp()


@kingdoms.variant("test-jackpot")
class Jackpot(Toy):
    jackpot_total: int = 12

    def outcome(self, state):
        outcome = super().outcome(state)
        is_won = outcome and sum(state.scores) == self.jackpot_total
        return outcome.replace(scores=(50, 0)) if is_won else outcome


@kingdoms.variant("test-reversed")
class Reversed(Toy):
    def offers(self, state):
        return ROLL, KEEP


@kingdoms.variant("test-out-of-reach")
class OutOfReach(Kingdomino):
    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        if len(state.kingdoms[seat].squares) > 99:
            yield Bonus("huge", 5)


TIP = kingdoms.Question("test-tipping.tip", "tip", optional=True)


@kingdoms.variant("test-tipping")
class Tipping(Toy):
    def start(self, setup):
        return TIP.ask(super().start(setup), 0, 1)

    @kingdoms.action("Seat {seat} tips {coins}.", coins=[1, 2], answers=TIP)
    def tip(self, state, seat, coins):
        return state


def answering(answer):
    return lambda view, rng: answer if answer in map(str, view.legal_actions) else KEEP


def doubler(view, rng):
    return view.legal_actions[0]


def against(rules, bots, games=60, **options):
    changed = kingdoms.ruleset(rules, **options)
    return compare(Toy, changed, bots, games=games, seed=1, workers=1)


def test_a_rule_that_the_bots_use_has_no_warning():
    found = against(Doubling, [doubler, roller])
    assert (found.warnings, found.changed.value) == ([], 1)
    assert {name: each.value for name, each in found.uses.items()} == {
        "double-up offered": 2,
        "double-up played": 1,
    }
    assert "Times a game in B: double-up offered 2, played 1." in str(found)


def test_an_action_that_is_offered_and_never_played():
    found = against(Doubling, [keeper, roller])
    bound = stats.binomtest(0, 60).proportion_ci().high
    assert (found.changed.value, found.changed.high) == (0, pytest.approx(bound))
    assert found.warnings == [
        "No game differed, though up to 6% might.",
        "The action 'double-up' was offered and never played.",
    ]
    assert str(found).startswith("Warning: No game differed")
    assert "was offered and never played" in found._repr_html_()
    saved = json.loads(found.to_json())
    assert (saved["warnings"], saved["changed"]["high"]) == (found.warnings, found.changed.high)


@pytest.mark.parametrize(
    ("rules", "options", "bots", "words"),
    [
        (Doubling, {}, ["random", keeper], "played by no bot but random: only random play reached"),
        (Doubling, {"doubling_after": 9}, [doubler] * 2, "never fired, as it was never offered."),
        (Doubling, {"doubling_after": 5}, [keeper] * 2, "never offered: only random play reached"),
        (Jackpot, {"jackpot_total": 99}, [roller] * 2, "might. The rule never fired."),
        (Jackpot, {"jackpot_total": 7}, [keeper] * 2, "these bots: only random play reached it."),
        (Jackpot, {"jackpot_total": 6}, [keeper] * 2, "changed results, but never a move"),
        (Reversed, {}, [keeper] * 2, "changed what was offered, but never what the bots played"),
        (Toy, {}, [roller] * 2, "A and B are the same rules."),
    ],
)
def test_each_reason_for_doubt(rules, options, bots, words):
    assert words in against(rules, bots, **options).warnings[-1]


@pytest.mark.parametrize(
    ("answers", "declined", "warnings"),
    [
        (["tip 2", "decline"], 1, []),
        (["tip 2", "tip 1"], 0, []),
        (["decline"] * 2, 2, ["The action 'tip' was offered and never played."]),
        (["tip 1"] * 2, 0, ["The action 'tip' was only ever played in the first way offered."]),
    ],
)
def test_a_question_and_its_answers_are_counted(answers, declined, warnings):
    found = against(Tipping, [*map(answering, answers)], games=10)
    assert found.warnings == warnings
    assert {name: each.value for name, each in found.uses.items()} == {
        "test-tipping.tip asked": 2,
        "test-tipping.tip declined": declined,
        "tip offered": 2,
        "tip played": 2 - declined,
    }


def test_changed_is_the_share_of_pairs_that_differ():
    found = against(Doubling, [doubler, roller], doubling_after=5)
    pairs = [(found.a.game(n), found.b.game(n)) for n in range(60)]
    differing = sum(a.history != b.history for a, b in pairs)
    assert 0 < differing < 60
    assert found.changed.value == differing / 60 == found.uses["double-up played"].value


def test_what_only_the_first_rules_have_is_counted_too():
    found = compare(Doubling, toy(), [keeper] * 2, games=5, seed=1, workers=1)
    assert "The action 'double-up' in A was offered and never played." in found.warnings


def test_each_bonus_is_counted_and_one_that_cannot_fire_is_named():
    specs = "kingdomino", "no-discard+test-out-of-reach"
    a, b = (kingdoms.ruleset(spec, size=3) for spec in specs)
    found = compare(a, b, ["greedy"] * 2, games=20, seed=1, workers=1)
    earned = sum(found.b.game(n).state.discards.count(0) for n in range(20))
    assert {name: each.value for name, each in found.uses.items()} == {
        "no-discard earned": earned / 20
    }
    assert "The bonus of 'test-out-of-reach' never fired." in found.warnings
    assert not any("no-discard" in warning for warning in found.warnings)


def test_a_users_method_called_bonuses_may_mean_anything():
    @kingdoms.base_game("test-own-bonuses")
    class Own(kingdoms.Ruleset):
        locals().update({k: v for k, v in vars(Toy).items() if callable(v) and k[0] != "_"})
        head_start: int = 0

        def bonuses(self):
            return 3

    sides = [kingdoms.ruleset(Own, head_start=n) for n in (0, 1)]
    assert compare(*sides, [keeper] * 2, games=4, seed=1, workers=1).uses == {}
