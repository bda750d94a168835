from collections import Counter
from functools import partial, reduce
from itertools import combinations_with_replacement, compress, product
from math import exp, inf
from random import Random
from statistics import fmean

import numpy as np
import pytest
from scipy import special, stats

import kingdoms
from kingdoms.simulation import compare
from kingdoms.simulation.statistics import intervals
from kingdoms.simulation.statistics.intervals import Sums
from kingdoms.simulation.statistics.quantiles import beta_quantile, student_quantile
from tests.simulation.toy import Toy, keeper, roller, run, toy

RARE = [0, 0.01, 0.03, 0.05, 0.08, 0.12, 0.16, 0.2, 0.3, 0.4, 0.5]
ODDS = sorted({*RARE, *(1 - each for each in RARE)})
LONG = pytest.param(50, marks=pytest.mark.slow)


def tosses(heads, games):
    return [Sums(games, heads, heads * (1 - heads / games), 0, heads == games, heads > 0)]


def summed(values):
    return [reduce(Sums.plus, values, Sums())]


def coverages(found, cases):
    """For each truth, with the chance of each interval, how often the interval holds it."""
    low, high = np.array([(each.low, each.high) for each in found]).T
    return [np.ravel(odds)[(low <= at + 1e-12) & (at - 1e-12 <= high)].sum() for at, odds in cases]


def every_run(values, games):
    """The sums of each run of these three values, and the cases that `coverages` takes."""
    runs = [*combinations_with_replacement(values, games)]
    counts = np.array([[*map(each.count, values)] for each in runs])
    orders = special.factorial(games) / special.factorial(counts).prod(1)
    mixes = [np.roll([p, q, 1 - p - q], n) for p, q in product(RARE, repeat=2) for n in range(3)]
    return [*map(summed, runs)], [(mix @ values, orders * (mix**counts).prod(1)) for mix in mixes]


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
    found = {(row.group, row.place, row.figure): row.estimate for row in summary.rows()}
    return [key for key, value in exact.items() if found[key].low <= value <= found[key].high]


@pytest.mark.slow
@pytest.mark.exhaustive
def test_intervals_cover_the_truth_in_whole_comparisons():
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
    assert min(rates.values()) >= 0.95, rates
    assert fmean(rates.values()) <= 0.985


@pytest.mark.parametrize("games", [1, 2, 5, 20, 100, 400])
def test_plain_wins_have_the_exact_interval_which_keeps_its_level(games):
    counts = np.arange(games + 1)
    found = [intervals.share(tosses(heads, games)) for heads in range(games + 1)]
    lows = stats.beta.ppf(0.025, counts[1:], games - counts[1:] + 1)
    assert [each.low for each in found] == pytest.approx([0, *lows])
    assert [each.high for each in found] == pytest.approx([*(1 - lows[::-1]), 1])
    odds = np.linspace(0, 1, 201)
    chances = stats.binom.pmf(counts, games, odds[:, None])
    assert min(coverages(found, zip(odds, chances, strict=True))) >= 0.95


@pytest.mark.parametrize(
    "games",
    [
        (2, 1),
        (2, 2),
        (3, 2),
        (10, 10),
        (11, 10),
        pytest.param((40, 40), marks=pytest.mark.slow),
        (5, 5, 4),
    ],
)
def test_a_share_is_covered_however_much_the_seating_decides(games):
    runs = product(*([tosses(heads, n)[0] for heads in range(n + 1)] for n in games))
    odds = ODDS if len(games) == 2 else ODDS[::2]
    chances = {(n, p): stats.binom.pmf(range(n + 1), n, p) for n in games for p in odds}
    cases = [
        (fmean(mix), reduce(np.outer, [chances[pair] for pair in zip(games, mix, strict=True)]))
        for mix in product(odds, repeat=len(games))
    ]
    assert min(coverages(map(intervals.share, runs), cases)) >= 0.95


def test_wins_that_the_seating_decides_are_surer_than_tosses():
    by_seat = intervals.share(tosses(10, 10) + tosses(0, 10))
    assert by_seat.high - 0.5 == pytest.approx(stats.binomtest(0, 20).proportion_ci().high)


@pytest.mark.parametrize("games", [3, 20, LONG])
@pytest.mark.parametrize("tie", [1 / 2, 1 / 3, 1 / 6])
def test_a_share_with_ties_is_covered(tie, games):
    runs, cases = every_run((0, tie, 1), games)
    assert min(coverages(map(intervals.share, runs), cases)) >= 0.95


@pytest.mark.parametrize("games", [1, 3, 20, LONG])
def test_a_paired_change_in_a_share_is_covered(games):
    runs, cases = every_run((-1, 0, 1), games)
    found = [intervals.change_in_share(each, may_differ=True) for each in runs]
    assert min(coverages(found, cases)) >= 0.95


@pytest.mark.parametrize("games", [(10, 10), (20, 50)])
def test_the_difference_of_two_shares_is_covered(games):
    shares = [[intervals.share(tosses(heads, n)) for heads in range(n + 1)] for n in games]
    a, b = ({p: stats.binom.pmf(range(n + 1), n, p) for p in ODDS} for n in games)
    cases = [(p - q, np.outer(a[p], b[q])) for p, q in product(ODDS, repeat=2)]
    assert min(coverages([intervals.less(*pair) for pair in product(*shares)], cases)) >= 0.95


@pytest.mark.parametrize("kind", [int, float])
def test_a_measure_of_0_or_1_has_the_interval_of_a_truth_value(kind):
    def six(game):
        return game.outcome.scores[0] == 6

    measures = {"truth": six, "number": lambda game: kind(six(game))}
    found = compare(
        Toy, toy(head_start=4), [roller] * 2, games=30, seed=1, measures=measures, workers=1
    )
    for summary in found, found.a, found.b:
        assert summary.measures["number"] == summary.measures["truth"]


@pytest.mark.parametrize("games", [10, 20, 50, 200])
def test_a_mean_of_two_values_is_covered_once_both_are_seen(games):
    counts = range(1, games)
    found = [intervals.mean(summed([7] * n + [0] * (games - n))) for n in counts]
    odds = np.linspace(0, 1, 201)[1:-1]
    chances = stats.binom.pmf(counts, games, odds[:, None])
    cases = zip(7 * odds, chances / chances.sum(1, keepdims=True), strict=True)
    assert min(coverages(found, cases)) >= 0.95


@pytest.mark.parametrize("games", [5, 20, LONG])
@pytest.mark.parametrize("values", [(-7, 0, 7), (-3, 0, 7), (0, 1, 7)])
def test_a_change_in_a_mean_is_covered_however_rare(values, games):
    runs, cases = every_run(values, games)
    # A change that was alike in every game is reported as that, with no interval.
    kept = [bool(each.squares or not each.total) for (each,) in runs]
    found = [intervals.change(each, size=7) for each in compress(runs, kept)]
    cases = [(at, odds[kept] / odds[kept].sum()) for at, odds in cases if odds[kept].sum() > 0.5]
    assert min(coverages(found, cases)) >= 0.95


SHAPES = {
    "normal": (lambda rng: rng.gauss(0, 1), 0),
    "die": (lambda rng: rng.randint(1, 6), 3.5),
    "exponential": (lambda rng: rng.expovariate(1), 1),
    "log-normal": (lambda rng: rng.lognormvariate(0, 1), exp(0.5)),
    "jackpot": (lambda rng: rng.gauss(0, 1) + 5 * (rng.random() < 0.1), 0.5),
}


def rate_of(interval, draw, truth, games, runs):
    rng = Random(1)
    found = [interval(summed([draw(rng) for _ in range(games)])) for _ in range(runs)]
    return fmean(each.low <= truth <= each.high for each in found)


@pytest.mark.slow
@pytest.mark.parametrize("games", [20, 100])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_mean_is_covered_though_it_is_skewed(shape, games):
    assert rate_of(intervals.mean, *SHAPES[shape], games, 50_000 // games) >= 0.95


@pytest.mark.slow
@pytest.mark.parametrize("games", [20, 100])
@pytest.mark.parametrize("odds", [0.01, 0.03, 0.1, 0.3])
def test_a_rare_change_of_any_size_and_sign_is_covered(odds, games):
    def draw(rng):
        return rng.gauss(5, 8) if rng.random() < odds else 0

    assert rate_of(partial(intervals.change, size=20), draw, 5 * odds, games, 1000) >= 0.95


def test_a_change_that_no_game_showed_is_not_ruled_out():
    @kingdoms.variant("test-idle")
    class Idle(Toy):
        pass

    found = compare(Toy, Idle, [roller] * 2, games=100, seed=1, workers=1)
    assert all(
        row.estimate.low < row.estimate.value == 0 < row.estimate.high for row in found.rows()
    )
    bound = stats.binomtest(0, 100).proportion_ci().high
    assert found.by_seat[0].wins.high == pytest.approx(bound)
    assert found.by_seat[0].score.high == pytest.approx(bound * (6 - 1))


def test_an_unfinished_round_of_seatings_favours_nobody():
    margin = run(toy(head_start=100), [keeper] * 2, games=21).by_bot[0].margin
    assert margin.low <= 0 < margin.value


def test_the_running_sums_are_the_central_moments():
    values = [3, 1, 4, 1, 5, 9, 2, 6]
    moments = [8 * stats.moment(values, order) for order in (2, 3)]
    assert summed(values)[0] == pytest.approx((8, 31, *moments, 1, 9))
    assert summed(values)[0].with_zeros(20) == pytest.approx(summed(values + [0] * 12)[0])


def test_a_share_never_seen_is_not_certain():
    exact = stats.binomtest(0, 50).proportion_ci()
    never, always = intervals.share(tosses(0, 50)), intervals.share(tosses(50, 50))
    assert (never.low, never.high) == pytest.approx(exact)
    assert (always.low, always.high) == pytest.approx((1 - exact.high, 1))
    draws = run(bots=[keeper] * 2).by_bot[0].win_share
    assert 0.4 < draws.low < draws.value == 0.5


def is_a_little_wider(found, student):
    slack = (student.high - student.low) / 6
    return 0 < student.low - found.low < slack and 0 < found.high - student.high < slack


def test_a_mean_has_a_little_more_than_students_interval_however_far_from_zero():
    far = {"far": lambda game: 1e9 + game.outcome.scores[0]}
    report = run(bots=[roller], measures=far)
    scores = [report.game(n).outcome.scores[0] for n in range(report.games)]
    score, far = report.by_seat[0].score, report.measures["far"]
    assert is_a_little_wider(score, stats.ttest_1samp(scores, 0).confidence_interval())
    assert (far.low - 1e9, far.high - 1e9) == pytest.approx((score.low, score.high), abs=1e-5)


def test_a_difference_has_a_little_more_than_the_paired_interval():
    squared = {"square": lambda game: game.outcome.scores[0] ** 2}
    rules = toy(players=1), toy(players=1, head_start=1)
    found = compare(*rules, [roller], games=1000, seed=1, workers=1, measures=squared)
    a, b = ([squared["square"](side.game(n)) for n in range(1000)] for side in (found.a, found.b))
    assert is_a_little_wider(found.measures["square"], stats.ttest_rel(b, a).confidence_interval())


@pytest.mark.parametrize("games", range(1, 8))
def test_a_few_games_give_wide_intervals(games):
    report = run(bots=[roller] * 3, games=games)
    assert all(r.estimate.low <= r.estimate.value <= r.estimate.high for r in report.rows())
    wins = report.by_bot[0].wins
    assert wins.high - wins.low > 0.4
    assert (report.length.high == inf) == (games == 1)


SIZES = [0.5, 0.501, 1, 1.5, 2, 7.3, 40.5, 1000.5, 123_456.7, 5e7]


@pytest.mark.parametrize("a", SIZES)
def test_the_quantiles_are_those_of_scipy(a):
    for b in SIZES:
        for level in 0.025, 0.975:
            close = 1e-9 if a + b < 10_000 else 1e-5
            expected = pytest.approx(stats.beta.ppf(level, a, b), rel=close, abs=0)
            assert beta_quantile(a, b, level) == expected
    freedom = round(2 * a)
    assert student_quantile(freedom, 0.975) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-5)
