"""From practice to a lesson.

Each choice in practice was left partly to chance, so it is a small experiment: comparing what
followed with what was to be expected measures the effect of the action itself. A correction is
kept only as far as the games bear it out, so with no evidence the teacher's play stands.
"""

import sys
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from kingdoms.bots.learning.lesson import Lesson, Tree, usual_gap
from kingdoms.bots.learning.practice import Practice
from kingdoms.core.outcome import Outcome
from kingdoms.search.thinking import lead

if sys.flags.optimize > 1:  # LightGBM's Dask classes read docstrings, which -OO removes
    sys.modules.setdefault("lightgbm.dask", None)  # type: ignore[arg-type]
import lightgbm

Array = np.ndarray[Any, Any]

# How much of a surprise is put down to the seat's choice before, and so on back. A long view is
# fair but noisy. A short one is steady, but only as right as the values of positions are.
LONG_VIEW, SHORT_VIEW = 0.8, 0.3
MARGIN = 0.85  # its largest share in a result
LONG_GAME = 30  # choices
PRIOR_TRUST = 0.02
TELLING = 0.1  # the least spread of what variants add to the results, for that to be studied alone
EVIDENCE = 4.5  # how much of the noise a branch must explain
TREES = 20
PENALTIES = (1e12, 3e5, 1e5, 3e4, 1e4, 3e3, 1e3, 3e2)
QUANTILES = (0.03, 0.25, 0.5, 0.75, 0.97)
SHARPENINGS = 3
RARE = 30  # a number that differs in fewer choices than this is held back the more
# More threads gain little, and on a busy machine they wait for each other many times as long.
COMMON = {"num_threads": 1, "max_bin": 31, "force_col_wise": True, "verbosity": -1}


class Table:
    """Games of practice as arrays. A seat's choices in one game stand in order."""

    def __init__(self, games: Sequence[Practice]) -> None:
        counts = [len(game.seats) for game in games]
        starts = np.cumsum([0, *counts])
        self.size = int(starts[-1])
        self.positions = np.concatenate([game.positions for game in games]).reshape(self.size, -1)
        self.choices = np.concatenate(
            [np.array(game.choices, int) + at for game, at in zip(games, starts, strict=False)]
        )
        options = np.concatenate([game.options for game in games])
        self.options = options.reshape(len(self.choices), -1)
        self.surprises = np.concatenate([game.surprises for game in games])
        self.chances = np.concatenate([game.chances for game in games])
        game = np.repeat(np.arange(len(games)), counts)
        seat = np.concatenate([np.array(game.seats, int) for game in games])
        spars = np.array([each.is_sparring for each in games])
        usual = np.bincount(spars, counts) / np.maximum(np.bincount(spars), 1)
        self.is_sparring = spars[game]
        stages = (np.arange(self.size) - starts[game]) / usual[self.is_sparring.astype(int)]
        self.stages = (2 * stages.clip(0, 1) - 1).astype(np.float32)
        self.half = game % 2 == 1
        self.results = _results(games, [each.outcome for each in games])[game, seat]
        printed = [each.printed or each.outcome for each in games]
        self.printed = _results(games, printed)[game, seat]
        order = np.lexsort((seat, game))
        goes_on = (np.diff(game[order]) == 0) & (np.diff(seat[order]) == 0)
        self.following = np.full(self.size, -1)
        self.following[order[:-1][goes_on]] = order[1:][goes_on]

    def total(self, values: Array) -> Array:
        """For each choice, how far the option played was above the average, by these values."""
        return np.bincount(self.choices, self.surprises * values, self.size)

    def returns(self, results: Array, values: Array, view: float) -> Array:
        """What came of each choice: the later values of its seat, fading into the result."""
        returns, ahead = results.tolist(), values.tolist()
        for choice, then in reversed([*enumerate(self.following.tolist())]):
            if then >= 0:
                returns[choice] = view * returns[then] + (1 - view) * ahead[then]
        return np.array(returns)


def fit(games: Sequence[Practice], gap: float) -> Lesson:
    """The lesson of these games, for a teacher with this usual gap."""
    table = Table(games)
    results, expected, known = _to_study(table)
    promises = _promises(table, results)
    gains, hunches = (
        table.returns(results, promises, v) - promises for v in (LONG_VIEW, SHORT_VIEW)
    )
    cuts = _cuts(table)
    columns = np.hstack([_steps(table, cuts), table.options])
    faith = known + _faith(table, gains, expected)
    fitted = _linear(table, columns, gains, hunches, expected)
    values = columns @ fitted.astype(np.float32)
    trees, more = _trees(table, gains - table.total(values))
    values += known * table.options[:, -1]
    fitted[-1] += known
    *weights, trust = map(_short, fitted[len(cuts) :])
    steps = [[*cut, 0, _short(weight)] for cut, weight in zip(cuts, fitted, strict=False) if weight]
    by_choice = np.split(values + more, np.flatnonzero(np.diff(table.choices)) + 1)[-2000:]
    spread = usual_gap([[0.0, *each.tolist()] for each in by_choice])
    return Lesson(gap, _short(spread), _short(faith), trust, tuple(weights), tuple(steps), trees)


def _to_study(table: Table) -> tuple[Array, float, float]:
    """The results to fit, the teacher's weight to expect in them, and its weight in the rest.

    Where variants add enough to the printed game's results, its share is left to the teacher.
    """
    results, printed = table.results, table.printed
    share = max(float(results @ printed / (printed @ printed + 1e-9)), 0)
    if (added := results - share * printed).std() <= TELLING:
        return results, PRIOR_TRUST, 0.0
    promises = _promises(table, printed)
    gains = table.returns(printed, promises, LONG_VIEW) - promises
    return added, 0.0, share * _faith(table, gains, PRIOR_TRUST)


def _results(games: Sequence[Practice], outcomes: Sequence[Outcome]) -> Array:
    """How well each seat did: its place, refined by the scores as far as they decide the places.

    A margin tells more than a place about one choice among many, but it is not what a seat plays
    for. So the shorter the game, the less it counts.
    """
    seats = range(len(outcomes[0].ranks))
    margins = np.array([[lead(each.scores, seat) for seat in seats] for each in outcomes])
    places = np.array([[-lead(each.ranks, seat) for seat in seats] for each in outcomes])
    if len(seats) == 1:
        return _standard(margins)
    # A rout is worth no more than a clear win, so margins are measured against the close games.
    close = np.quantile(np.abs(margins[margins != 0]), 0.25) if margins.any() else 1
    margins = np.tanh(margins / (4 * close))
    agreement = (np.sign(margins) * np.sign(places)).sum() / max(np.count_nonzero(places), 1)
    length = np.mean([len(game.seats) * (len(seats) if game.is_sparring else 1) for game in games])
    share = MARGIN * agreement**3 * min(length / LONG_GAME, 1) ** 2
    return np.asarray(share * _standard(margins) + (1 - abs(share)) * _standard(places))


def _standard(values: Array) -> Array:
    return np.asarray((values - values.mean()) / (values.std() or 1))


def _promises(table: Table, results: Array) -> Array:
    """The result to expect at each choice. For each half of the games it is fitted to the other."""
    raw = np.hstack([table.positions, table.is_sparring[:, None]])
    positions = (raw - raw.mean(axis=0)) / (raw.std(axis=0) + 1e-6)
    positions = np.hstack([positions, positions * table.stages[:, None]])
    halves = [(~table.half, table.half), (table.half, ~table.half)]
    grams = [(positions[own].T @ positions[own]).astype(float) for own, _ in halves]
    settings = {
        "num_leaves": 12,
        "learning_rate": 0.25,
        "min_data_in_leaf": 100,
        "feature_fraction": 0.4,
    }
    returns, values = results, np.zeros(table.size)
    for penalty in 3000, 300, 300:
        for (own, other), gram in zip(halves, grams, strict=True):
            moments = positions[own].T @ returns[own].astype(np.float32)
            weights = np.linalg.solve(gram + penalty * np.eye(len(gram)), moments)
            values[other] = positions[other] @ weights.astype(np.float32)
        returns = table.returns(results, values, LONG_VIEW)
    linear = values.copy()
    for own, other in halves:
        if own.any() and other.any():
            data = lightgbm.Dataset(raw[own], (returns - linear)[own], params=COMMON)
            booster = lightgbm.train(COMMON | settings, data, 20)
            values[other] += booster.predict(raw[other], num_threads=1)
    return values


def _ends(table: Table) -> tuple[Array, Array]:
    """The numbers of each option, and those of the favourite beside it."""
    changes = table.options[:, :-1]
    favourites = table.positions[table.choices, -changes.shape[1] :]
    return favourites + changes, favourites


def _cuts(table: Table) -> list[tuple[int, float]]:
    """Some thresholds for each whole number of an action that takes more than two values."""
    cuts = []
    for place, (own, other) in enumerate(zip(*(each.T for each in _ends(table)), strict=True)):
        lower = np.minimum(own, other)[own != other]
        if len(lower) > 50 and lower.min() < lower.max() and (lower == lower.round()).all():
            thresholds = np.unique(np.quantile(lower, QUANTILES, method="lower"))
            cuts += [(place, float(threshold) + 0.5) for threshold in thresholds]
    return cuts


def _steps(table: Table, cuts: list[tuple[int, float]]) -> Array:
    """For each option and threshold, 1 if only it is above, and -1 if only the favourite is."""
    places, thresholds = [place for place, _ in cuts], np.array([at for _, at in cuts], np.float32)
    own, other = ((each[:, places] > thresholds).astype(np.int8) for each in _ends(table))
    return np.asarray(own - other)


def _faith(table: Table, gains: Array, expected: float) -> float:
    """The weight of the teacher's rating, taken alone."""
    changes, firmness = table.total(table.options[:, -1]), (gains.var() + 1e-9) / PRIOR_TRUST**2
    return float((changes @ gains + firmness * expected) / (changes @ changes + firmness))


def _linear(table: Table, columns: Array, gains: Array, hunches: Array, expected: float) -> Array:
    """The weights of the columns. The last is the teacher's, whose weight is expected to be so.

    The short view's hunches give a first guess, which the gains of the long view scale and correct.
    """
    sums = csr_array((table.surprises.astype(np.float32), (table.choices, np.arange(len(columns)))))
    changes = sums @ columns
    rarity = 1 + RARE / np.maximum(np.count_nonzero(changes, axis=0), 1)
    scales = np.sqrt((changes**2).mean(axis=0) * rarity) + 1e-9
    changes /= scales
    halves = [(changes[half], half) for half in (table.half, ~table.half)]
    grams = [(rows.T @ rows).astype(float) for rows, _ in halves]
    moments, hunched = (
        [(rows.T @ found[half].astype(np.float32)).astype(float) for rows, half in halves]
        for found in (gains, hunches)
    )
    prior = np.zeros(len(scales))
    prior[-1] = expected * scales[-1]
    firmness = (gains.var() + 1e-9) / (PRIOR_TRUST * scales[-1]) ** 2
    *hunch, whole = _ridge(grams, hunched, [prior] * 3, firmness)
    agreement = sum(w @ moment for w, moment in zip(hunch[::-1], moments, strict=True))
    size = sum(w @ gram @ w for w, gram in zip(hunch[::-1], grams, strict=True))
    scale = np.clip(agreement / (size + 1e-12), 0, 3)
    centres = [scale * w + max(1 - scale, 0) * prior for w in (*hunch, whole)]
    weights = _ridge(grams, moments, centres, firmness)[-1]
    weights[:-1][np.abs(weights[:-1]) < 1e-5] = 0
    return np.asarray(weights / scales)


def _ridge(
    grams: list[Array], moments: list[Array], centres: list[Array], firmness: float
) -> list[Array]:
    """Weights for each half of the games and for the whole, each held towards its centre.

    They are held, the weak ones more than the strong, as far as helps one half to foretell the
    other. The last is held with this firmness.
    """

    def solved(gram: Array, moment: Array, centre: Array, penalty: float, passes: int) -> Array:
        penalties, left = np.full(len(centre), penalty), moment - gram @ centre
        for _ in range(passes + 1):
            penalties[-1] = firmness
            moves = np.linalg.solve(gram + np.diag(penalties), left)
            sizes = np.abs(moves[:-1]) + 1e-15
            penalties[:-1] = penalty * sizes.mean() / (sizes + 0.02 * sizes.mean())
        return np.asarray(centre + moves)

    def error(setting: tuple[float, int]) -> float:
        fits = [solved(*half, *setting) for half in zip(grams, moments, centres, strict=False)]
        pairs = zip(fits[::-1], grams, moments, strict=True)
        return float(sum(w @ gram @ w - 2 * w @ moment for w, gram, moment in pairs))

    setting = min(product(PENALTIES, (0, SHARPENINGS)), key=error)
    parts = [*grams, grams[0] + grams[1]], [*moments, moments[0] + moments[1]], centres
    return [solved(*part, *setting) for part in zip(*parts, strict=True)]


def _trees(table: Table, gains: Array) -> tuple[tuple[Tree, ...], Array]:
    """Boosted trees for what the weights leave, and their values for the options.

    Each half of the games grows its own, which count as far as the other half bears them out.
    """
    rows = np.hstack([table.options, table.positions[table.choices]])
    halves = table.half[table.choices], ~table.half[table.choices]
    forests = [forest for half in halves if (forest := _forest(table, rows, gains, half))]
    if len(forests) < 2:
        return (), np.zeros(len(rows))
    values = [np.asarray(forest.predict(rows, num_threads=1)) for forest in forests]
    foretold = np.where(table.half, table.total(values[1]), table.total(values[0]))
    agreement = foretold @ gains - np.linalg.norm(foretold * gains)  # less its standard error
    if agreement <= 0:
        return (), np.zeros(len(rows))
    slope = min(agreement / (foretold @ foretold), 1)
    weight = slope / (1 + slope)  # of each half: their mean has half the noise of either
    grown = [tree for forest in forests for tree in forest.dump_model()["tree_info"]]
    trees = [_tree(tree["tree_structure"], weight) for tree in grown]
    return tuple(tree for tree in trees if tree), weight * (values[0] + values[1])


def _forest(table: Table, rows: Array, gains: Array, own: Array) -> lightgbm.Booster | None:
    """The trees for some of the options."""
    choices, surprises, chances = table.choices[own], table.surprises[own], table.chances[own]
    curvature = chances * (1 - chances)

    def objective(values: Array, _: object) -> tuple[Array, Array]:
        totals = np.bincount(choices, surprises * values, table.size)
        return surprises * (totals - gains)[choices], curvature

    settings = {
        "objective": objective,
        "num_leaves": 8,
        "max_depth": 4,
        "learning_rate": 0.3,
        "feature_fraction": 0.5,
        "min_gain_to_split": EVIDENCE * (gains.var() + 1e-9),
        "min_sum_hessian_in_leaf": 4,
        "lambda_l2": 10,
    }
    if not own.any():
        return None
    data = lightgbm.Dataset(rows[own], params=COMMON).construct()
    if not any(data.feature_num_bin(place) for place in range(rows.shape[1])):
        return None  # every choice is the same one, which LightGBM refuses
    return lightgbm.train(COMMON | settings, data, TREES)


def _tree(node: dict[str, Any], weight: float) -> Tree:
    if "leaf_value" in node:
        return _short(weight * node["leaf_value"])
    low, high = _tree(node["left_child"], weight), _tree(node["right_child"], weight)
    return [node["split_feature"], float(f"{node['threshold']:.7g}"), low, high]


def _short(value: float) -> float:
    return float(f"{value:.4g}")
