"""LightGBM's trees, and those that correct what the weights leave."""

import sys
from typing import Any

import numpy as np

from kingdoms.bots.learning.fitting.table import Array, Table, short
from kingdoms.bots.learning.lesson import Tree

if sys.flags.optimize > 1:  # LightGBM's Dask classes read docstrings, which -OO removes
    sys.modules.setdefault("lightgbm.dask", None)  # type: ignore[arg-type]
import lightgbm

EVIDENCE = 4.5  # how much of the noise a branch must explain
TREES = 20
# More threads gain little, and on a busy machine they wait for each other many times as long.
COMMON = {"num_threads": 1, "max_bin": 31, "force_col_wise": True, "verbosity": -1}


class Forest:
    """Boosted trees for some rows, with LightGBM's settings. There are none if no number varies."""

    def __init__(
        self,
        rows: Array,
        targets: Array | None,
        size: int,
        places: Array | None = None,
        **settings: Any,
    ) -> None:
        """With `places`, they look at only those numbers of a row."""
        self._places = np.arange(rows.shape[1]) if places is None else places
        self._booster, settings = None, COMMON | settings
        if len(rows):
            known = {name: value for name, value in settings.items() if name != "objective"}
            data = lightgbm.Dataset(rows[:, self._places], targets, params=known).construct()
            if any(map(data.feature_num_bin, range(len(self._places)))):
                self._booster = lightgbm.train(settings, data, size)

    def __call__(self, rows: Array) -> Array:
        if self._booster is None or not len(rows):
            return np.zeros(len(rows))
        return np.asarray(self._booster.predict(rows[:, self._places], num_threads=1))

    def most_telling(self, count: int) -> Array:
        """The places of the numbers that its branches gain most by."""
        if self._booster is None:
            return self._places
        gains = self._booster.feature_importance("gain")
        return self._places[np.argsort(-gains, kind="stable")[:count]]

    def trees(self, weight: float = 1) -> tuple[Tree, ...]:
        """As a lesson holds them."""
        grown = self._booster.dump_model()["tree_info"] if self._booster else []
        return tuple(filter(None, [self._tree(tree["tree_structure"], weight) for tree in grown]))

    def _tree(self, node: dict[str, Any], weight: float) -> Tree:
        if "leaf_value" in node:
            return short(weight * node["leaf_value"])
        place, threshold = int(self._places[node["split_feature"]]), node["threshold"]
        low, high = self._tree(node["left_child"], weight), self._tree(node["right_child"], weight)
        return [place, float(f"{threshold:.7g}"), low, high]


def correcting_trees(table: Table, gains: Array) -> tuple[tuple[Tree, ...], Array]:
    """Trees for these gains, and their values for the options.

    Each half of the games grows its own, which count as far as the other half bears them out.
    """
    rows = np.hstack([table.options, table.positions[table.choices]])
    halves = table.half[table.choices], ~table.half[table.choices]
    one, other = (_for_options(table, rows, gains, half) for half in halves)
    values = one(rows), other(rows)
    foretold = np.where(table.half, table.total(values[1]), table.total(values[0]))
    agreement = foretold @ gains - np.linalg.norm(foretold * gains)  # less its standard error
    if agreement <= 0:
        return (), np.zeros(len(rows))
    slope = min(agreement / (foretold @ foretold), 1)
    weight = slope / (1 + slope)  # of each half: their mean has half the noise of either
    return one.trees(weight) + other.trees(weight), weight * (values[0] + values[1])


def _for_options(table: Table, rows: Array, gains: Array, own: Array) -> Forest:
    choices, surprises, chances = table.choices[own], table.surprises[own], table.chances[own]
    curvature = chances * (1 - chances)

    def objective(values: Array, _: object) -> tuple[Array, Array]:
        totals = np.bincount(choices, surprises * values, table.size)
        return surprises * (totals - gains)[choices], curvature

    return Forest(
        rows[own],
        None,
        TREES,
        objective=objective,
        num_leaves=8,
        max_depth=4,
        learning_rate=0.3,
        feature_fraction=0.5,
        min_gain_to_split=EVIDENCE * (gains.var() + 1e-9),
        min_sum_hessian_in_leaf=4,
        lambda_l2=10,
    )
