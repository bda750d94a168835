"""Play-tests of rules whose truth is known."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache, partial

import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.games.kingdomino import Bonus, Kingdomino
from kingdoms.running.runner import Runner
from kingdoms.running.schedule import Job
from kingdoms.simulation import playtest
from kingdoms.simulation.playtesting import casting, evidence
from kingdoms.simulation.playtesting.against import without_last
from kingdoms.simulation.playtesting.players import Ignorant, Stubborn
from kingdoms.simulation.playtesting.preparation import Check, Study
from kingdoms.simulation.playtesting.short import short_playtest
from kingdoms.simulation.playtesting.store import ResultStore
from kingdoms.simulation.playtesting.timetable import Timetable
from kingdoms.simulation.playtesting.trial import UNFINISHED, Duels, Trial
from tests.simulation.truths import (
    CannotFire,
    FirstWins,
    Jackpot,
    Market,
    Nothing,
    PureLuck,
)


@pytest.fixture(autouse=True)
def small_searches(monkeypatch):
    """The tree search and the practice would otherwise take most of the time."""
    monkeypatch.setattr(casting, "MOST_STEPS", 4)
    monkeypatch.setattr(casting, "FEWEST_STEPS", 4)
    monkeypatch.setattr(casting, "PRACTICE", 2)
    monkeypatch.setattr(evidence, "FEW_LESSONS", 100)


studied_once = cache(Study.play)


@pytest.fixture
def shared_studies(monkeypatch):
    """These play-tests have the same old rules and seed, so their learners of those are alike."""
    monkeypatch.setattr(Study, "play", studied_once)


@cache
def tried(rules, games=100):
    return playtest(rules, games=games, seed=0, workers=1)


def verdict(found):
    return " ".join(found.verdict)


@pytest.mark.slow
@pytest.mark.usefixtures("shared_studies")
def test_a_rule_that_does_nothing():
    found = tried(Nothing)
    assert found.verdict[0].startswith("Check the rule's code")
    assert "The rule did nothing." in found.verdict[0]
    assert found.findings["rule_matters"] is False
    assert found.findings["ignoring_loses"] is found.findings["dominant_strategy"] is None
    assert found.figures["changed games"].high == pytest.approx(0.036, abs=0.001)
    assert found.findings["skill_counts"]
    assert found.findings["fair_seats"] is None  # they are, but a hundred games cannot show it
    assert [*found.replies.values()] == ["does not apply", "does not apply", "open"]
    assert re.search(r"at most \d+ percentage points", verdict(found))
    assert re.match(
        r"It is still open whether the seats .* About 1,\d00 deals a", found.verdict[-1]
    )


@pytest.mark.slow
@pytest.mark.usefixtures("shared_studies")
def test_a_rule_that_cannot_fire():
    found = tried(CannotFire)
    assert found.verdict[0].startswith("Loosen what the rule asks for")
    assert "or in a match." in found.verdict[0]
    assert "The rule never fired: 'haggle' was never on offer." in found.verdict[0]
    assert found.findings["rule_matters"] is False


@pytest.mark.slow
@pytest.mark.usefixtures("shared_studies")
def test_a_rule_that_hands_the_game_to_seat_0():
    found = tried(FirstWins)
    assert found.verdict[0].startswith("Take something from seat 0, such as 100 of its score.")
    assert "The seats are very unfair: between good players seat 0 wins 100%" in found.verdict[0]
    assert found.replies["ignoring_loses"] == "does not apply"
    assert found.findings["fair_seats"] is False
    assert found.figures["seat 0 wins, old rules"].low < 0.5
    assert not found.findings["skill_counts"]
    assert "Luck decides" not in verdict(found)
    assert found.figures["lead changes"].value == 0


@pytest.mark.slow
@pytest.mark.usefixtures("shared_studies")
def test_a_rule_that_makes_it_pure_luck(monkeypatch):
    """To show that skill is absent takes a thousand games, so only that trial gets them."""
    monkeypatch.setattr(casting, "Study", lambda *given: Study(*given[:-1], 200))
    keep = Timetable.job

    def few(self, lineup, *given, **more):
        job = keep(self, lineup, *given, **more)
        return job if lineup.odd == "random" and not lineup.old else job._replace(most=60)

    monkeypatch.setattr(Timetable, "job", few)
    found = playtest(PureLuck, games=1000, seed=0, workers=1)
    assert found.findings["skill_counts"] is False
    assert "Luck decides" in verdict(found)
    assert found.figures["same places"].value == 1
    assert "No running score" in str(found)
    assert found.findings["fair_seats"] is not False


@pytest.mark.slow
@pytest.mark.usefixtures("shared_studies")
def test_a_rule_with_a_dominant_strategy():
    found = tried(Jackpot)
    assert found.verdict[0].startswith("Make 'rob' cost more or give less")
    assert found.findings["dominant_strategy"]
    assert found.findings["ignoring_loses"]
    assert found.findings["unwanted_actions"]
    assert found.figures["never 'rob'"].value < 0.05


@pytest.mark.slow
@pytest.mark.usefixtures("shared_studies")
def test_an_action_that_is_never_worth_it(tmp_path, monkeypatch):
    call = partial(playtest, kingdoms.ruleset(Jackpot, prize=-5), games=100, log=tmp_path / "log")
    found = call(seed=0, workers=1)
    assert found.verdict[0].startswith("Make the rule cheaper or stronger. Good players pass by")
    assert found.figures["always 'rob'"].value < 0.05
    assert not found.findings["dominant_strategy"]
    assert not found.findings["ignoring_loses"]
    # The same games prove nothing if the players had too little practice.
    monkeypatch.setattr(evidence, "FEW_LESSONS", 300)
    unsure = call(seed=0, workers=1)
    assert unsure.findings["rule_matters"] is unsure.findings["unwanted_actions"] is None
    assert "practised for only 200 games" in unsure.warnings[0]


@pytest.mark.slow
def test_the_page_and_the_json_hold_it_all(tmp_path):
    found = tried(Jackpot)
    page = found.to_html(tmp_path / "page.html")
    assert page.index("Verdict") < page.index("<img") < page.index("<iframe")
    assert page.count("<iframe") == len(found.examples) == 3
    assert 'src="http' not in page
    assert all(game.is_over for game in found.examples.values())
    data = json.loads(found.to_json())
    assert (data["verdict"], data["findings"]) == (found.verdict, found.findings)
    assert all(each["low"] <= each["value"] <= each["high"] for each in data["figures"].values())


@pytest.mark.parametrize("players", [1, 3])
def test_a_few_games_of_a_whole_game_claim_nothing(players):
    found = playtest(kingdoms.ruleset(Market, players=players), games=3, seed=0, workers=1)
    assert found.against is None
    (verdict,) = found.verdict
    assert verdict.startswith("Too few games to tell anything.")
    assert {*found.findings.values()} == {True, None}
    assert not found.figures


@pytest.mark.slow
@pytest.mark.parametrize("spec", ["age-of-giants", "origins", "passing", "jokers", "fog"])
def test_the_handicapped_players_can_play_an_expansion(spec):
    rules = kingdoms.ruleset(spec, **{"size": 3} if spec in ("age-of-giants", "origins") else {})
    old, player = without_last(rules, spec), bot("greedy")
    seen = Trial(rules, 0, 1000, bot("random"), old=old).play(0)
    assert seen.effects
    habit = max(seen.habits, key=seen.habits.get)
    for odd in Ignorant(player, old), Stubborn(player, habit, False):
        assert Duels(rules, 0, 1000, bot("random"), odd).play(0).differed


def test_a_game_that_goes_round_is_given_up_as_a_draw():
    @kingdoms.variant("market-dawdling")
    class Dawdling(Market):
        @kingdoms.action("Seat {seat} waits.")
        def wait(self, state):
            return state

    seen = Trial(kingdoms.ruleset(Dawdling), 0, 30, lambda view, rng: "wait").play(0)
    assert (seen.reason, seen.ranks, seen.length) == (UNFINISHED, [1, 1], 30)


@pytest.mark.parametrize(
    ("spec", "old"),
    [
        ("ruthless", "game-of-kingdoms"),
        ("short-deck+ruthless", "game-of-kingdoms+short-deck"),
        ("harmony", "kingdomino"),
        ("match+losers-trump", "game-of-kingdoms+match"),
        ("match+ruthless", "game-of-kingdoms+match"),
        ("passing+match", "game-of-kingdoms+passing"),
        ("dynasty+harmony", "kingdomino+match"),
        ("dynasty", "kingdomino"),
        ("conquest", "None"),
    ],
)
def test_the_old_rules_lack_what_was_named_last(spec, old):
    assert str(without_last(kingdoms.ruleset(spec), spec)) == old


def test_a_short_play_test_sees_what_is_there_and_claims_no_absence():
    def short(rules, **options):
        tested, old = kingdoms.ruleset(rules, **options), kingdoms.ruleset(Market)
        return short_playtest(tested, old, seconds=None, games=100)

    assert short(FirstWins).findings["fair_seats"] is False
    assert "The rule never fired" in short(CannotFire).verdict[0]
    shunned = short(Jackpot, prize=-20)
    assert shunned.figures["action 'rob', random"].low > 0.2
    assert shunned.findings["keeps_laws"] is shunned.findings["ignoring_loses"] is None
    assert short(Jackpot).findings["ignoring_loses"]
    assert not shunned.findings["unwanted_actions"]  # which only a bot that has learned could show
    assert "The full play-test would settle that" in shunned.verdict[-1]
    assert "no bot learns the rule" in shunned.warnings[0]


def test_a_bonus_is_told_with_its_points():
    @kingdoms.variant("test-seat-0-stipend")
    class Stipend(Kingdomino):
        def bonuses(self, state, seat):
            yield from super().bonuses(state, seat)
            yield from [Bonus("stipend", 3), Bonus("stipend", 4)] * (seat == 0)

    old = kingdoms.ruleset("kingdomino", size=3)
    found = short_playtest(kingdoms.ruleset(Stipend, size=3), old, seconds=None, games=10)
    assert found.figures["bonus 'stipend', greedy"].value == 0.5
    assert "of games, for exactly 7 points." in verdict(found)


def test_every_bonus_is_told_whether_or_not_it_is_earned():
    class Grants(Kingdomino):
        def bonuses(self, state, seat):
            yield from [Bonus(f"grant {n}", n) for n in range(9)]

    rules = kingdoms.ruleset(kingdoms.variant("test-grants")(type("All", (Grants,), {})), size=3)
    found = short_playtest(rules, kingdoms.ruleset("kingdomino", size=3), seconds=None, games=10)
    told = " ".join(found.answers["Is the rule used, and what is it worth?"])
    assert all(f"earns the bonus 'grant {n}'" in told for n in range(1, 9))
    assert "Nobody ever earned the bonus 'grant 0'" in told


def test_a_broken_law_is_all_that_is_reported():
    @kingdoms.variant("market-peeking")
    class Peeking(Market):
        def invariants(self, state):
            return {"<b>nobody scores": not any(state.points)}

    found = playtest(Peeking, games=10, seed=0, workers=1)
    assert found.findings["keeps_laws"] is False
    assert not found.figures
    assert "<b>nobody scores" in str(found)
    assert "&lt;b&gt;nobody scores" in found.to_html()


@pytest.mark.slow
def test_dask_gives_the_same_play_test():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.Client(processes=False, threads_per_worker=1, n_workers=1, **local) as client:
        far = playtest(Jackpot, games=12, seed=0, executor=client)
    assert far.to_dict() == tried(Jackpot, 12).to_dict()


@pytest.mark.slow
def test_a_rule_that_hangs_cannot_outlast_the_clock():
    @kingdoms.variant("market-hanging")
    class Hanging(Market):
        def paid(self, state, points):
            time.sleep(10_000)

    found = playtest(Hanging, minutes=0.05, workers=1)
    assert found.verdict == ["Too few games to tell anything. Give it more time."]
    assert found.findings["keeps_laws"] is None
    assert "did not finish in its time" in found.warnings[0]


@pytest.mark.slow
def test_a_worker_can_check_a_variant_that_it_cannot_import():
    @kingdoms.variant("market-unheard-of")
    class UnheardOf(Market):
        pass

    store = ResultStore()
    with closing(Runner(2, None)) as runner:
        store.fill(runner, [Job("check", Check(kingdoms.ruleset(UnheardOf), ()), 1)])
    assert store.results == {"check": [""]}


def test_ctrl_c_gives_what_is_known(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(casting.Casting, "learn", interrupt)
    found = playtest(Jackpot, games=20, seed=0, workers=1)
    assert not found.is_complete
    assert "seat 0 wins, random" in found.figures
    assert found.findings["dominant_strategy"] is None


def test_results_are_taken_in_order_however_long_they_take():
    class Uneven:
        def play(self, number):
            time.sleep(0.05 * (number == 0))
            return number

    store = ResultStore()
    with ThreadPoolExecutor(3) as threads:
        store.fill(Runner(3, threads), [Job("a", Uneven(), 9), Job("b", Uneven(), 4)])
    assert store.results == {"a": [*range(9)], "b": [*range(4)]}


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"minutes": 0}, "minutes must be"),
        ({"minutes": float("nan")}, "minutes must be"),
        ({"minutes": 1, "games": 1}, "not both"),
        ({"games": 0}, "games must be"),
        ({"seed": "x"}, "seed must be"),
        ({"skip": "nonsense"}, "No law"),
        ({"against": Jackpot}, "very same"),
        ({"against": "kingdomino"}, "same game"),
    ],
)
def test_a_wrong_argument_is_refused_before_play(arguments, why):
    with pytest.raises(kingdoms.KingdomsError, match=why):
        playtest(Jackpot, **arguments)
