from collections import Counter
from itertools import product
from math import inf
from statistics import fmean

import pytest
from scipy import stats

from kingdoms.simulation import compare, intervals
from kingdoms.simulation.intervals import Sums
from tests.simulation.toy import Toy, keeper, roller, run, toy


def tosses(heads, games):
    return [Sums(games, heads, heads * (1 - heads / games))]


def truth(head_start):
    """The exact figures for a roller against a keeper, by counting the twelve cases."""
    cases = []
    for die, seat in product(range(1, 7), (0, 1)):
        scores = [die + head_start, 3] if seat == 0 else [3 + head_start, die]
        margin, lead = scores[seat] - scores[1 - seat], scores[0] - scores[1]
        cases.append(
            {
                ("bot", 0, "win_share"): (margin > 0) + (margin == 0) / 2,
                ("bot", 0, "wins"): margin > 0,
                ("bot", 0, "last"): margin < 0,
                ("bot", 0, "score"): scores[seat],
                ("bot", 0, "margin"): margin,
                ("seat", 0, "win_share"): (lead > 0) + (lead == 0) / 2,
                ("seat", 0, "margin"): lead,
            }
        )
    return {key: fmean(case[key] for case in cases) for key in cases[0]}


def covered(summary, exact):
    found = {(row.group, row.place, row.figure): row.estimate for row in summary._rows()}
    return [key for key, value in exact.items() if found[key].low <= value <= found[key].high]


@pytest.mark.slow
def test_intervals_cover_the_truth_about_95_times_in_100():
    """The head start is a large seat effect, and the two sides of a comparison share each deal."""
    runs, a, b = 600, truth(0), truth(2)
    change = {key: b[key] - a[key] for key in a}
    del change["seat", 0, "margin"], change["bot", 0, "score"], change["bot", 0, "margin"]  # exact
    hits = {"a": Counter(), "b": Counter(), "change": Counter()}
    for seed in range(runs):
        found = compare(Toy, toy(head_start=2), [roller, keeper], games=80, seed=seed, workers=1)
        hits["a"].update(covered(found.a, a))
        hits["b"].update(covered(found.b, b))
        hits["change"].update(covered(found, change))
    exact = {"a": a, "b": b, "change": change}
    rates = {(side, key): hits[side][key] / runs for side in exact for key in exact[side]}
    assert all(0.92 <= rate <= 0.985 for rate in rates.values()), rates
    assert 0.94 <= fmean(rates.values()) <= 0.965


@pytest.mark.parametrize("games", [20, 100, 400])
def test_a_share_is_covered_at_any_odds(games):
    found = [intervals.share(tosses(heads, games)) for heads in range(games + 1)]
    rates = []
    for odds in (n / 200 for n in range(1, 200)):
        hits = [heads for heads, each in enumerate(found) if each.low <= odds <= each.high]
        rates.append(stats.binom.pmf(hits, games, odds).sum())
    assert min(rates) > 0.89
    assert 0.945 < fmean(rates) < 0.97


def test_a_share_never_seen_is_not_certain():
    exact = stats.binomtest(0, 50).proportion_ci()
    never, always = intervals.share(tosses(0, 50)), intervals.share(tosses(50, 50))
    assert (never.low, never.high) == pytest.approx(exact)
    assert (always.low, always.high) == pytest.approx((1 - exact.high, 1))
    draws = run(bots=[keeper] * 2).by_bot[0].win_share
    assert 0.4 < draws.low < draws.value == 0.5


def test_a_mean_has_students_interval_however_far_from_zero():
    far = {"far": lambda game: 1e9 + game.outcome.scores[0]}
    report = run(bots=[roller], measures=far)
    scores = [report.game(n).outcome.scores[0] for n in range(report.games)]
    expected = stats.ttest_1samp(scores, 0).confidence_interval()
    score, far = report.by_seat[0].score, report.measures["far"]
    assert (score.low, score.high) == pytest.approx(expected)
    assert (far.low - 1e9, far.high - 1e9) == pytest.approx(expected, abs=1e-5)


def test_a_difference_has_the_paired_interval():
    squared = {"square": lambda game: game.outcome.scores[0] ** 2}
    rules = toy(players=1), toy(players=1, head_start=1)
    found = compare(*rules, [roller], games=30, seed=1, workers=1, measures=squared)
    a, b = ([squared["square"](side.game(n)) for n in range(30)] for side in (found.a, found.b))
    change = found.measures["square"]
    assert (change.low, change.high) == pytest.approx(stats.ttest_rel(b, a).confidence_interval())


@pytest.mark.parametrize("games", range(1, 8))
def test_a_few_games_give_wide_intervals(games):
    report = run(bots=[roller] * 3, games=games)
    assert all(r.estimate.low <= r.estimate.value <= r.estimate.high for r in report._rows())
    wins = report.by_bot[0].wins
    assert wins.high - wins.low > 0.4
    assert (report.length.high == inf) == (games == 1)
