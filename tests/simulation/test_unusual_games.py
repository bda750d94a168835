"""Play-tests and bots beyond a duel for most points: teams, one team, low scores, added cards."""

from random import Random

import attrs
import pytest

import kingdoms
from kingdoms import Outcome, action, put
from kingdoms.bots import bot, learn
from kingdoms.games.kingdomino import Bonus
from kingdoms.running.runner import Runner
from kingdoms.simulation import simulate
from kingdoms.simulation.playtesting.evidence import CHECK, LEARNER, Evidence
from kingdoms.simulation.playtesting.report import read
from kingdoms.simulation.playtesting.short import short_playtest
from kingdoms.simulation.playtesting.stages import Stages
from kingdoms.simulation.playtesting.store import ResultStore


@attrs.frozen
class State(kingdoms.State):
    luck: kingdoms.Chance
    points: kingdoms.Public[tuple[int, ...]]
    turn: kingdoms.Public[int] = 0


class OneTurnEach:
    """Each move gains a roll of a die, and perhaps more."""

    def player_counts(self):
        return range(1, 5)

    def start(self, setup):
        return State(setup.chance("dice"), (0,) * self.players)

    def to_move(self, state):
        return state.turn % self.players

    def gain(self, state, more):
        (roll, luck), seat = state.luck.roll(6), self.to_move(state)
        points = put(state.points, seat, state.points[seat] + more + roll)
        return state.replace(luck=luck, turn=state.turn + 1, points=points)

    def scores(self, state):
        return state.points

    def outcome(self, state):
        return Outcome.ranked(self.scores(state), "end") if state.turn == self.players else None


def last_on_offer(view, rng):
    return view.legal_actions[-1]


@kingdoms.base_game("test-chores")
class Chores(OneTurnEach, kingdoms.Ruleset):
    @action("Seat {seat} idles.")
    def idle(self, state):
        return self.gain(state, 0)

    @action("Seat {seat} works.")
    def work(self, state):
        return self.gain(state, 10)

    def bots(self):
        return {"greedy": lambda: last_on_offer, "strong": lambda: last_on_offer}


@kingdoms.variant("test-one-household")
class OneHousehold(Chores):
    def partners(self, seat):
        return [other for other in range(self.players) if other != seat]

    def scores(self, state):
        return (sum(state.points),) * self.players

    def bots(self):
        return {}


@kingdoms.variant("test-two-households")
class TwoHouseholds(Chores):
    players: int = 4

    def partners(self, seat):
        return [(seat + 2) % 4]

    def scores(self, state):
        return tuple(100 * (seat % 2) + sum(state.points[seat % 2 :: 2]) for seat in range(4))


@kingdoms.variant("test-laziest-wins")
class LaziestWins(Chores):
    def outcome(self, state):
        ended = super().outcome(state)
        return ended and Outcome.ranked(ended.scores, "end", by=[-n for n in ended.scores])


@kingdoms.variant("test-day-off")
class DayOff(LaziestWins):
    @action("Seat {seat} works late.")
    def overtime(self, state):
        return self.gain(state, 12)

    def bonuses(self, state, seat):
        yield Bonus("day off", -50 * (sum(state.points) % 2 == seat))

    def scores(self, state):
        usual = enumerate(state.points)
        return tuple(n + sum(b.points for b in self.bonuses(state, seat)) for seat, n in usual)


def spell(name, points=0):
    def cast(self, state):
        return self.gain(state, points)

    cast.__name__ = name
    return action("")(cast)


@kingdoms.variant("test-spells")
class Spells(Chores):
    bless, curse, freeze, heal = map(spell, ("bless", "curse", "freeze", "heal"))
    zap = spell("zap", 30)


@attrs.frozen
class Pick(kingdoms.Action):
    cards: frozenset[str]


@kingdoms.base_game("test-beasts")
class Menagerie(OneTurnEach, kingdoms.Ruleset):
    def worths(self):
        return {"ant": 1, "bee": 1, "cat": 1}

    def all_actions(self):
        return [Pick(frozenset()), *(Pick(frozenset([card])) for card in self.worths())]

    def offers(self, state):
        return self.all_actions()

    def apply(self, state, action):
        return self.gain(state, sum([self.worths()[card] for card in action.cards] or [1]))

    def bots(self):
        return {"greedy": lambda: bot("random")}


@kingdoms.variant("test-new-beasts")
class NewBeasts(Menagerie):
    dragon: int = 9
    elk: int | None = None

    def worths(self):
        return super().worths() | {"dragon": self.dragon} | ({"elk": self.elk} if self.elk else {})


def short(rules, old=None, games=40, **options):
    rules = kingdoms.ruleset(rules, **options)
    old = old and kingdoms.ruleset(old, players=rules.players)
    return short_playtest(rules, old, seconds=None, games=games)


def said(found):
    return " ".join(line for lines in found.answers.values() for line in lines)


@pytest.mark.parametrize(
    ("options", "findings"),
    [
        ({}, {"pick dragon": "too strong"}),
        ({"elk": 1}, {"pick dragon": "too strong"}),
        ({"elk": 9}, {"pick dragon": "too strong", "pick elk": "too strong"}),
        ({"dragon": -7, "elk": 1}, {"pick dragon": "too weak"}),
        ({"dragon": 1}, {}),
    ],
)
def test_a_new_card_is_held_against_the_old_ones(options, findings):
    found = short(NewBeasts, Menagerie, 400, **options)
    assert {name: each.finding for name, each in found.choices.items() if each.finding} == findings
    assert found.verdict[0].startswith("Make 'pick ") == bool(findings)


def test_no_cards_at_all_are_a_choice_of_their_own():
    choices = simulate(Menagerie, ["random"] * 2, games=20, seed=1, workers=1).choices
    assert choices.pop("pick").taken == sum(each.taken for each in choices.values()) == 40
    assert choices["pick nothing"].taken


def test_every_new_action_is_tried_as_a_strategy_or_else_is_named(monkeypatch):
    assert "Choosing 'zap' at every chance" in said(short(Spells, Chores))
    monkeypatch.setattr("kingdoms.simulation.playtesting.stages.worth_trying", lambda _: [])
    assert "It did not try 'zap', 'bless'" in " ".join(short(Spells, Chores, 100).verdict)


def test_one_team_plays_for_its_score():
    view, mcts = kingdoms.new_game(OneHousehold, seed=1).view(0), bot("mcts", iterations=30)
    assert {str(mcts(view, Random(n))) for n in range(10)} == {"work"}
    found = short(OneHousehold)
    assert found.figures["score"].low > 20
    assert "A draw" not in found.examples


def test_one_team_learns_to_score():
    pupil = learn(OneHousehold, games=300, seed=1, workers=1)
    assert str(pupil(kingdoms.new_game(OneHousehold, seed=1).view(0), Random(0))) == "work"
    assert pupil.is_pupil


def test_a_team_leads_although_its_partners_tie():
    figures = short(TwoHouseholds).figures
    assert figures["leader at 50% wins"].value == 1
    assert figures["margin"].low < 100 < figures["margin"].high


def test_a_bonus_has_no_worth_where_the_top_score_does_not_win():
    choice = short(DayOff, games=80).choices["day off bonus"]
    assert (choice.worth, choice.points.value) == (None, -50)


def test_a_bot_learns_a_rule_that_makes_greedy_worse_than_random():
    evidence = Evidence(ResultStore(), kingdoms.ruleset(LaziestWins), kingdoms.ruleset(Chores), 0)
    evidence.store.add(CHECK, [""])
    Stages(evidence, Runner(1, None), None, 64, ()).run()
    assert evidence.good == LEARNER
    assert read(evidence, is_complete=True).replies["ignoring_loses"] == "yes"
