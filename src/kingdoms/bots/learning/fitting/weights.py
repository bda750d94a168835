"""What each of an action's numbers is worth, by ridge regression."""

from itertools import product

import numpy as np
from scipy.sparse import csr_array

from kingdoms.bots.learning.fitting.table import Array, Table, short
from kingdoms.bots.learning.lesson import Lesson, Phase

PRIOR_TRUST = 0.02
PROOF = 1.5  # standard errors, by which each half's weights must foretell the other half
PLAIN = 4.5  # standard errors, at which a weight is not held back at all
MOST_PLAIN = 8
PENALTIES = (1e12, 2e5, 4e4, 1e4, 2e3, 4e2)
QUANTILES = (0.03, 0.25, 0.5, 0.75, 0.97)
SHARPENINGS = 3
RARE = 30  # a number that differs in fewer choices than this is held back the more
LATE = (0.55, 0.8)  # the shares of all choices after which an action may be worth more or less
LATE_NUMBERS = 32  # of an action, those that differ most often


def fit_weights(table: Table, gains: Array, hunches: Array, gap: float) -> tuple[Lesson, Array]:
    """A lesson without trees, and its value for each option. Without proof it corrects nothing."""
    faith, cuts, phases = short(_faith(table, gains)), _cuts(table), _late_phases(table)
    changes, positions = table.options[:, :-1], table.positions[table.choices].T
    busiest = np.argsort(-np.count_nonzero(changes, axis=0), kind="stable")[:LATE_NUMBERS]
    late = [changes[:, busiest] * phase.holds_in(positions)[:, None] for phase in phases]
    blocks = [_steps(table, cuts), *late, table.options]
    columns = np.hstack(blocks)
    if (fitted := _linear(table, columns, gains, hunches)) is None:
        return Lesson(gap, faith=faith, trust=faith), faith * table.options[:, -1]
    ends = np.cumsum([block.shape[1] for block in blocks[:-1]])
    stepped, *later, always = np.split(np.array([*map(short, fitted)]), ends)
    besides = np.zeros((len(phases), changes.shape[1]))
    besides[:, busiest] = later
    *weights, trust = always.tolist()
    lesson = Lesson(
        gap,
        faith=faith,
        trust=trust,
        weights=tuple(weights),
        steps=tuple([*cut, 0, w] for cut, w in zip(cuts, stepped.tolist(), strict=True) if w),
        phases=tuple(
            p._replace(weights=(*w,)) for p, w in zip(phases, besides.tolist(), strict=True)
        ),
    )
    return lesson, columns @ fitted.astype(np.float32)


def _late_phases(table: Table) -> list[Phase]:
    """The late parts of a game, by the number of a position that best tells how far it has come."""
    positions = table.positions[:, : table.positions.shape[1] - table.options.shape[1] + 1]
    telling = (table.stages - table.stages.mean()) @ positions / (positions.std(axis=0) + 1e-3)
    place = int(np.abs(telling).argmax())
    sign = 1.0 if telling[place] > 0 else -1.0
    starts = np.unique(np.quantile(sign * positions[:, place], LATE, method="lower"))
    return [Phase(place, sign, round(float(start) - 1e-4, 5)) for start in starts]


def _cuts(table: Table) -> list[tuple[int, float]]:
    """Some thresholds for each whole number of an action that takes more than two values."""
    cuts = []
    for place, (own, other) in enumerate(zip(*(each.T for each in table.ends()), strict=True)):
        lower = np.minimum(own, other)[own != other]
        if len(lower) > 50 and lower.min() < lower.max() and (lower == lower.round()).all():
            thresholds = np.unique(np.quantile(lower, QUANTILES, method="lower"))
            cuts += [(place, float(threshold) + 0.5) for threshold in thresholds]
    return cuts


def _steps(table: Table, cuts: list[tuple[int, float]]) -> Array:
    """For each option and threshold, 1 if only it is above, and -1 if only the favourite is."""
    places, thresholds = [place for place, _ in cuts], np.array([at for _, at in cuts], np.float32)
    own, other = ((each[:, places] > thresholds).astype(np.int8) for each in table.ends())
    return np.asarray(own - other)


def _faith(table: Table, gains: Array) -> float:
    """The weight of the teacher's rating, taken alone."""
    changes, firmness = table.total(table.options[:, -1]), (gains.var() + 1e-9) / PRIOR_TRUST**2
    expected = PRIOR_TRUST * table.agreement  # the teacher plays for points
    return float((changes @ gains + firmness * expected) / (changes @ changes + firmness))


def _linear(table: Table, columns: Array, gains: Array, hunches: Array) -> Array | None:
    """The weights of the columns. The last is the teacher's.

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
    prior[-1] = PRIOR_TRUST * table.agreement * scales[-1]
    firmness = (gains.var() + 1e-9) / (PRIOR_TRUST * scales[-1]) ** 2
    parts = zip([*grams, grams[0] + grams[1]], [*hunched, hunched[0] + hunched[1]], strict=True)
    plain = [_plainest(gram, moment, prior, hunches.var()) for gram, moment in parts]
    *hunch, whole = _ridge(grams, hunched, plain, firmness)
    agreement = sum(w @ moment for w, moment in zip(hunch[::-1], moments, strict=True))
    size = sum(w @ gram @ w for w, gram in zip(hunch[::-1], grams, strict=True))
    scale = np.clip(agreement / (size + 1e-12), 0, 3)
    centres = [scale * w + max(1 - scale, 0) * prior for w in (*hunch, whole)]
    *fits, weights = _ridge(grams, moments, centres, firmness)
    foretold = np.where(table.half, *[changes[:, :-1] @ w[:-1] for w in fits[::-1]])
    left = gains - _faith(table, gains) * scales[-1] * changes[:, -1]
    if foretold @ left <= PROOF * np.linalg.norm(foretold * left):
        return None
    weights[:-1][np.abs(weights[:-1]) < 1e-5] = 0
    return np.asarray(weights / scales)


def _plainest(gram: Array, moment: Array, prior: Array, noise: float) -> Array:
    """The prior, but for a few weights that are beyond doubt, found one by one.

    A rule often changes the worth of just one thing, which a ridge would smear over all the rest.
    """
    chosen, left = [len(prior) - 1], moment - gram @ prior
    while True:
        slack = RARE * np.eye(len(chosen))
        moves = np.linalg.solve(gram[np.ix_(chosen, chosen)] + slack, left[chosen])
        evidence = (left - gram[:, chosen] @ moves) ** 2 / (gram.diagonal() + RARE)
        evidence[chosen] = 0
        if len(chosen) > MOST_PLAIN or evidence.max() <= PLAIN**2 * noise:
            break
        chosen.append(int(evidence.argmax()))
    weights = prior.copy()
    weights[chosen] += moves
    return weights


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
