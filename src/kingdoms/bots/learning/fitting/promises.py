"""The result to expect at each choice, against which what followed is measured."""

import numpy as np

from kingdoms.bots.learning.fitting.boosting import Forest
from kingdoms.bots.learning.fitting.table import Array, Table

# How much of a surprise is put down to the seat's choice before, and so on back. A long view is
# fair but noisy. A short one is steady, but only as right as the values of positions are.
LONG_VIEW, SHORT_VIEW = 0.8, 0.3
SETTINGS = {
    "num_leaves": 12,
    "learning_rate": 0.25,
    "min_data_in_leaf": 100,
    "feature_fraction": 0.4,
}


def promises(table: Table) -> Array:
    """For each half of the games they are fitted to the other."""
    raw = np.hstack([table.positions, table.is_sparring[:, None]])
    positions = (raw - raw.mean(axis=0)) / (raw.std(axis=0) + 1e-6)
    positions = np.hstack([positions, positions * table.stages[:, None]])
    halves = [(~table.half, table.half), (table.half, ~table.half)]
    grams = [(positions[own].T @ positions[own]).astype(float) for own, _ in halves]
    returns, values = table.results, np.zeros(table.size)
    for penalty in 3000, 300, 300:
        for (own, other), gram in zip(halves, grams, strict=True):
            moments = positions[own].T @ returns[own].astype(np.float32)
            weights = np.linalg.solve(gram + penalty * np.eye(len(gram)), moments)
            values[other] = positions[other] @ weights.astype(np.float32)
        returns = table.returns(table.results, values, LONG_VIEW)
    linear = values.copy()
    for own, other in halves:
        values[other] += Forest(raw[own], (returns - linear)[own], 20, None, **SETTINGS)(raw[other])
    return values
