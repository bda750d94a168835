"""The fitted weights of `Prospects`, which `tests/benchmarks/fit_kingdomino.py` makes.

Each line of `weights.txt` has a class of grid, a feature, and its weight at several stages. A stage
is a number of dominoes left, as on the grid's `left` line.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from operator import mul

Weights = Sequence[Sequence[float]]
"""A row for each number of dominoes left, from 0. The last row serves for any more."""

FEATURES = """
    one crowns-unseen seeds-unseen
    slack more-slack could-sprawl short short-squared dead-ends breadth
    castle-edges misfit misfit-squared tight-pockets tight-misfit wide-misfit
    stake-lost stake stake-misfit stake-tight-pockets stake-pocket-misfit
    stake-dead-ends stake-slack
    promise-short promise-misfit promise-breadth
    first-promise first-squares first-crowns second-promise contested reach merge near-merge
    open-squares open-crowns lesser-growth lesser-crowning
    growth-1 growth-2 growth-3 growth-4 crowning-1 crowning-2 crowning-3 crowning-4
    seeds-1 seeds-2 seeds-3 seeds-4
    late-pick
""".split()  # noqa: SIM905


@cache
def weights_for(size: int) -> Weights:
    """The weights for a size of grid, with the rows between the stages filled in."""
    grid = "small" if size <= 5 else "large"
    text = files(__package__).joinpath("weights.txt").read_text(encoding="utf-8")
    table = {name: row for kind, name, *row in map(str.split, text.splitlines()) if kind == grid}
    stages = [int(stage) for stage in table["left"]]
    return [
        [sum(map(mul, shares, map(float, table[name]))) for name in FEATURES]
        for shares in blends(stages)
    ]


def blends(stages: Sequence[int]) -> list[list[float]]:
    """For each number of dominoes left, each stage's share in its weights."""
    shares = [[0.0] * len(stages) for _ in range(stages[-1] + 1)]
    for stage, (low, high) in enumerate(pairwise(stages)):
        for left in range(low, high + 1):
            later = (left - low) / (high - low)
            shares[left][stage : stage + 2] = 1 - later, later
    return shares
