"""The bonus points that a seat has yet to gain.

A seat's own bonus is a far quieter signal than who wins. It holds none of the luck of the other
points, nor of the rivals', and it is in the teacher's own unit, so that it can simply be added.
"""

import numpy as np

from kingdoms.bots.learning.fitting.boosting import Forest
from kingdoms.bots.learning.fitting.table import Array, Table, short
from kingdoms.bots.learning.lesson import Outlook
from kingdoms.search.thinking import Bonuses

VIEW, TESTING_VIEW = 0.45, 0.85  # as in `promises`
PASSES = 3  # each of which carries what is known some choices further back
TREES = 40
NUMBERS = 28  # that the trees may look at
SETTINGS = {"num_leaves": 10, "learning_rate": 0.3, "min_data_in_leaf": 40, "lambda_l2": 20}
PRIOR_SCALE, PRIOR_DOUBT, LARGEST_SCALE = 0.7, 0.5, 1.4


def fit_outlook(table: Table, bonuses: Bonuses) -> Outlook | None:
    """Trees for what is to come after an action, unless bonuses tell nothing of the results."""
    if not _bonuses_pay(table):
        return None
    width = table.options.shape[1] - 1
    positions, favourites = table.positions[:, :-width], table.positions[:, -width:]
    options, _ = table.ends()
    was_played = table.surprises + table.chances > 0.5
    played = favourites.copy()
    played[table.choices[was_played]] = options[was_played]
    rows, counted = np.hstack([played, positions]), played[:, bonuses.counted]

    returns = table.bonuses
    places = _forest(rows, returns - counted).most_telling(NUMBERS)
    for _ in range(PASSES):
        to_come = returns - counted
        halves = [_forest(rows[own], to_come[own], places) for own in (table.half, ~table.half)]
        expected = counted + _held_out(halves, rows, table.half)
        returns = table.returns(table.bonuses, expected, VIEW)

    # Trees find what goes with a bonus. The experiments tell how much of that an action causes.
    usual = _held_out(halves, np.hstack([favourites, positions]), table.half)
    others = np.hstack([options, positions[table.choices]])
    foretold = table.total(
        _held_out(halves, others, table.half[table.choices]) - usual[table.choices]
    )
    gains = table.returns(table.bonuses, expected, TESTING_VIEW) - counted - usual
    is_set = positions[:, bonuses.step] > 0
    low, high = (_scale(foretold[step], gains[step]) for step in (~is_set, is_set))
    return Outlook(bonuses.step, (low, high), _forest(rows, returns - counted, places).trees())


def _bonuses_pay(table: Table) -> bool:
    last = table.following < 0
    earned = table.bonuses[last] - table.bonuses[last].mean()
    agreement = earned * (table.results[last] - table.results[last].mean())
    return bool(agreement.sum() > np.linalg.norm(agreement))


def _forest(rows: Array, targets: Array, places: Array | None = None) -> Forest:
    return Forest(rows, targets, TREES, places, extra_trees=True, max_depth=8, **SETTINGS)


def _held_out(halves: list[Forest], rows: Array, half: Array) -> Array:
    values = np.zeros(len(rows))
    values[~half], values[half] = halves[0](rows[~half]), halves[1](rows[half])
    return values


def _scale(foretold: Array, gains: Array) -> float:
    firmness = (gains @ gains / max(len(gains), 1) + 1e-9) / PRIOR_DOUBT**2
    slope = (foretold @ gains + firmness * PRIOR_SCALE) / (foretold @ foretold + firmness)
    return short(float(np.clip(slope, 0, LARGEST_SCALE)))
