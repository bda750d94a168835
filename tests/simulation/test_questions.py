"""A play-test's three questions: paired deals, stopping early, and the words for open ones."""

import re
from random import Random
from statistics import fmean, variance

import attrs
import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.running.duels import choice, duel, play_on
from kingdoms.running.runner import Runner
from kingdoms.simulation import Choice, SimulationError
from kingdoms.simulation.deals import deal
from kingdoms.simulation.effects import PLAY, SHOWN
from kingdoms.simulation.playtesting import casting, questions
from kingdoms.simulation.playtesting.answers import ways_to_play
from kingdoms.simulation.playtesting.answers.sheet import AnswerSheet
from kingdoms.simulation.playtesting.evidence import (
    GOOD,
    HABITS,
    IGNORANT,
    SEARCHER,
    Evidence,
    Lineup,
    ahead,
    share,
)
from kingdoms.simulation.playtesting.lineups import Lineups
from kingdoms.simulation.playtesting.players import Careless, Hasty, Ignorant
from kingdoms.simulation.playtesting.report import read
from kingdoms.simulation.playtesting.settling import Settling
from kingdoms.simulation.playtesting.short import short_playtest
from kingdoms.simulation.playtesting.store import ResultStore
from kingdoms.simulation.playtesting.timetable import Timetable
from kingdoms.simulation.playtesting.trial import Duels, PlayedGame
from kingdoms.simulation.statistics import looks
from tests.simulation.claims import judged
from tests.simulation.planted import Lots, Planted
from tests.simulation.truths import Jackpot, Market

GREEDY, RANDOM = bot("greedy"), bot("random")
IGNORING = Lineup("greedy", IGNORANT).name


def evidence_of(rules=Planted, old=Lots, **more):
    store = ResultStore()
    store.add(GOOD, ["greedy"])
    store.add(HABITS, [[]])
    return Evidence(store, kingdoms.ruleset(rules), kingdoms.ruleset(old), 0, **more)


def table(wins, games):
    """Games of which seat 0 wins so many."""
    ranks = [[1, 2]] * wins + [[2, 1]] * (games - wins)
    return [PlayedGame(each, [0, 0], "shown", 2, "0 0", effects=[PLAY]) for each in ranks]


@pytest.mark.parametrize(
    "rules", [kingdoms.ruleset("teams"), *(kingdoms.ruleset(Market, players=n) for n in (1, 2, 3))]
)
def test_players_who_are_alike_tie_every_deal(rules):
    for number in range(5):
        assert duel(deal(rules, 0, number), RANDOM, RANDOM, str(number), 1000) == (0.5, 0, 0)


def test_a_shared_opening_gives_what_whole_games_would():
    rules, odd = kingdoms.ruleset("short-deck", players=3), Careless(GREEDY)
    for number in range(6):
        start, results = deal(rules, 0, number), []
        for seat in range(3):
            players = [odd if each == seat else GREEDY for each in range(3)]
            ranks = play_on(start, players, "luck", 1000).outcome.ranks
            results += [ahead(ranks[seat], ranks[rival]) for rival in {0, 1, 2} - {seat}]
        assert duel(start, GREEDY, odd, "luck", 1000).ahead == pytest.approx(fmean(results))


def test_paired_deals_give_the_exact_chance_with_less_spread():
    """Taking the offer blindly gives 0 to 7, and the better of it and 3 gives 3 to 7."""
    truth = fmean(ahead(max(other, 3), own) for own in range(8) for other in range(8))
    rules = kingdoms.ruleset(Market)

    def wise(view, rng):
        return "take" if view.offer > 3 else "settle"

    found = [duel(deal(rules, 0, n), wise, lambda *_: "take", "", 9).ahead for n in range(2000)]
    assert share(found).low < truth < share(found).high < 0.5
    assert 2 * variance(found) < truth * (1 - truth) / 3


def test_one_who_ignores_a_rule_breaks_ties_as_one_who_knows_it():
    rules = kingdoms.ruleset("no-discard", no_discard_points=0)
    game, odd = deal(rules, 0, 0), Ignorant(RANDOM, kingdoms.ruleset("kingdomino"))
    while not game.is_over:
        action = choice(game, RANDOM, "luck")
        assert choice(game, odd, "luck") == action
        game = game.play(action)


@pytest.mark.parametrize(("move", "blamed"), [("fly", "A player"), ("rob", None)])
def test_a_fault_in_a_duel_has_its_game_and_says_whose_it_is(move, blamed, monkeypatch):
    rules, paid = kingdoms.ruleset(Jackpot, prize=19), Market.paid
    monkeypatch.setattr(Market, "paid", lambda own, state, n: paid(own, state, n // (n != 19)))
    with pytest.raises(SimulationError) as caught:
        Duels(rules, 0, 9, lambda *_: "take", lambda *_: move).play(0)
    assert caught.value.bot == blamed
    assert kingdoms.loads(caught.value.record) == deal(rules, 0, 0)


def test_a_hasty_player_heeds_the_rule_only_where_it_offers_a_new_action():
    def told(view, rng):
        seen.add((view.rules.name, "buy" in str(view.legal_actions[0])))
        return RANDOM(view, rng)

    seen, hasty = set(), Hasty(told, Ignorant(told, kingdoms.ruleset("kingdomino")))
    assert play_on(deal(kingdoms.ruleset("the-court"), 0, 0), [hasty] * 2, "", 1000).is_over
    assert ("kingdomino", False) in seen
    assert ("kingdomino+the-court", True) in seen
    assert ("kingdomino", True) not in seen


@pytest.mark.slow
@pytest.mark.parametrize("odds", [(1, 2, 1), (1, 48, 1), (3, 47, 0), (7, 10, 3)])
def test_an_interval_holds_the_truth_although_its_trial_stops_on_it(odds, monkeypatch):
    """A deal is lost, tied or won. The risk is raised, so that 400 runs can show it."""
    monkeypatch.setattr(questions, "IGNORING_RISK", 0.2)
    truth, rng, misses = (odds[1] / 2 + odds[2]) / sum(odds), Random(0), 0
    evidence = evidence_of()
    for _ in range(400):
        held = evidence.store.results[IGNORING] = []
        while not (ruling := questions.ignoring(evidence, "greedy")).is_final:
            more = looks.next_look(ruling.deals, ruling.enough) - len(held)
            held += [(value, 0, 1) for value in rng.choices([0, 0.5, 1], odds, k=more)]
        misses += not ruling.figures[0].low <= truth <= ruling.figures[0].high
    assert misses <= 0.1 * 400


@pytest.mark.parametrize(
    ("wins", "games", "reply", "words"),
    [
        (1000, 2000, "yes", "are fair to within five"),
        (1090, 2000, "size", "are not quite even, by at most 8"),
        (1200, 2000, "no", "Take something from seat 0"),
        (800, 2000, "no", "Take something from seat 1"),
        (150, 300, "open", "at most 8 percentage points either way"),
        (27, 30, "no", "very unfair"),
    ],
)
def test_the_reply_on_seats(wins, games, reply, words):
    evidence = evidence_of()
    evidence.store.add("all greedy", table(wins, games))
    found = read(evidence, is_complete=True)
    assert found.replies["fair_seats"] == reply
    assert words in " ".join(found.verdict)


@pytest.mark.parametrize("wins", [1090, 1200])
def test_uneven_seats_are_held_against_the_old_rules(wins):
    evidence = evidence_of()
    evidence.store.add("all greedy", table(wins, 2000))
    evidence.store.add("all greedy, old rules", table(1140, 2000))
    found = read(evidence, is_complete=True)
    assert "against 57% (55 to 59) under the old rules" in " ".join(found.verdict)


def test_a_rule_that_did_nothing_is_not_held_against_some_of_its_own_games():
    evidence = evidence_of()
    evidence.store.add("all greedy", [game._replace(effects=[]) for game in table(1090, 2000)])
    evidence.store.add("all greedy, old rules", table(160, 256))
    assert "under the old rules" not in " ".join(read(evidence, is_complete=True).verdict)


@pytest.mark.parametrize(("wins", "old_games"), [(1000, 0), (1090, 2000)])
def test_the_old_rules_get_as_many_games_only_if_the_seats_are_uneven(wins, old_games):
    evidence = evidence_of()
    evidence.store.add("all greedy", table(wins, 2000))
    time = Timetable(evidence, Lineups(evidence, 10), Runner(1, None), 3600, None)
    Settling(evidence, time).settle([])
    assert evidence.store.count("all greedy, old rules") == old_games


def test_a_match_has_nothing_to_ignore():
    rules, old = kingdoms.ruleset(Lots, "match"), kingdoms.ruleset(Lots)
    found = short_playtest(rules, old, seconds=None, games=20)
    assert found.replies["ignoring_loses"] == "does not apply"
    assert "the match only adds up games" in " ".join(found.verdict)


@pytest.mark.parametrize(("effect", "is_advised"), [(PLAY, True), (SHOWN, False)])
def test_bots_are_no_judges_of_a_rule_that_only_shows_or_hides(effect, is_advised):
    evidence = evidence_of()
    evidence.store.add(SEARCHER, [["strong", False]])
    games = [game._replace(effects=[effect], offered=["gamble"]) for game in table(100, 200)]
    evidence.store.add("all greedy", games)
    for player in "greedy", "strong":
        evidence.store.add(Lineup(player, IGNORANT).name, [(0.5, 0, 2)] * 500)
    verdict = " ".join(read(evidence, is_complete=True).verdict)
    assert ("Make the rule count for more" in verdict) == is_advised
    assert ("try it on them" in verdict) != is_advised


@pytest.mark.parametrize(
    ("group", "advice"),
    [("buy: tile", "Mend 'buy mill' first"), ("sell: tile", "Make 'buy' cost more")],
)
def test_an_action_that_always_pays_is_not_blamed_for_one_of_its_values(group, advice):
    evidence, sheet = evidence_of(), AnswerSheet()
    evidence.store.results[HABITS] = [["'buy'"]]
    for way, result in ("always", 0.5), ("never", 0):
        evidence.store.add(Lineup("greedy", f"{way} 'buy'").name, [(result, 0, 2)] * 512)
    sheet.choices = {"buy mill": Choice(group, finding="too strong")}
    ways_to_play.advise_on_strategies(evidence, sheet)
    assert [sentence[: len(advice)] for sentence in sheet.changes] == [advice]


def test_an_open_question_says_how_many_minutes_it_needs():
    evidence = evidence_of(workers=2)
    evidence.store.take(
        {"job": "all greedy", "results": table(150, 300), "seconds": 150, "clock": 0}
    )
    last = read(evidence, is_complete=True).verdict[-1]
    # Some 1,800 more games at half a second, on two workers, and the trials beside them.
    assert 8 <= int(re.search(r"About (\d+) more minutes would settle", last)[1]) <= 12


@pytest.mark.parametrize(("deals", "words"), [(10, "seems to lose heavily"), (20, "loses heavily")])
def test_a_large_loss_is_called_large_on_few_deals(deals, words):
    evidence = evidence_of()
    evidence.store.add("all greedy", table(10, 20))
    evidence.store.add(IGNORING, [(0.5 * (number % 5 == 0), 0, 2) for number in range(deals)])
    assert f"Ignoring it {words}" in " ".join(read(evidence, is_complete=True).verdict)


def test_a_team_is_judged_by_its_whole_share():
    evidence = attrs.evolve(evidence_of(), rules=kingdoms.ruleset("teams"), old=None)
    games = [game._replace(ranks=[*game.ranks] * 2) for game in table(1160, 2000)]
    evidence.store.add("all greedy", games)
    (place,), ruling = questions.seats(evidence, "greedy")
    assert (str(place), ruling.found, ruling.figures[0].value) == ("seat 0's team", False, 0.58)


def test_where_the_first_player_is_drawn_it_asks_about_the_order_of_play():
    rules, old = kingdoms.ruleset(Planted, edge=15), kingdoms.ruleset(Lots)
    found = short_playtest(rules, old, seconds=None, games=500)
    assert found.findings["fair_seats"] is False
    assert "Take something from the first to move. The order of play" in " ".join(found.verdict)
    assert (
        found.figures["seat 0 wins, greedy"].low < 0.5 < found.figures["seat 0 wins, greedy"].high
    )


def test_a_game_for_one_is_held_against_good_play_on_the_same_deal():
    rules, old = (kingdoms.ruleset(each, players=1) for each in (Jackpot, Market))
    found = short_playtest(rules, old, seconds=None, games=120)
    assert [*found.replies.values()] == ["yes", "yes", "does not apply"]


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["nothing", "edge-0", "edge-3", "edge-10"])
def test_a_run_that_stops_when_it_is_settled_answers_truly(rule, monkeypatch):
    """It has time to spare, so the seed decides. `docs/benchmarks/false_claims.py` has forty."""
    monkeypatch.setattr(casting, "MOST_STEPS", 4)
    false, is_answered, is_found = judged(rule, 0, minutes=600)
    assert (false, is_answered, is_found is False) == ([], True, False)
