"""What has been learned: how much better than the teacher's choice each other action is."""

from collections.abc import Sequence
from math import isfinite
from operator import mul, sub
from statistics import median
from typing import Any

import attrs

from kingdoms.search.thinking import LearningInputs

Tree = Any
"""A number, or else a place in a row, a threshold, and the trees for up to it and for above it."""

FLOOR = 12.0  # the furthest that a teacher's rating counts as behind, in its usual gaps
MAX_DEPTH = 12


@attrs.frozen
class Lesson:
    """A correction to a teacher's ratings, in standard deviations of a game's result.

    Attributes:
        gap: How far the teacher's second choice usually is behind its first, in its own unit.
        spread: How far the second choice usually is behind the first, once corrected.
        faith: What one such gap is worth, taken alone. It is below 0 if the teacher plays to lose.
        trust: What it is worth beside the corrections.
        weights: The worth of each of an action's numbers.
        steps: Trees of one branch over those numbers, for what counts only past a threshold.
        trees: More of the correction. Their row is an action's numbers less those of the teacher's
            choice, its rating, the position, and the numbers of the teacher's choice.
    """

    gap: float
    spread: float = 1.0
    faith: float = 1.0
    trust: float = 1.0
    weights: tuple[float, ...] = ()
    steps: tuple[Tree, ...] = attrs.field(default=(), hash=False)
    trees: tuple[Tree, ...] = attrs.field(default=(), hash=False)

    def behind(self, ratings: Sequence[float]) -> list[float]:
        """The teacher's ratings in its usual gaps, from its best down to the floor."""
        best = max(ratings)
        return [max((rating - best) / self.gap, -FLOOR) for rating in ratings]

    def values(self, summary: LearningInputs) -> list[float]:
        """The worth of each action, where the teacher's choice has 0."""
        position, ratings, rows = summary
        behind = self.behind(ratings)
        favourite = behind.index(0)
        worths = [sum(map(mul, self.weights, row)) + _total(self.steps, row) for row in rows]
        first, values = rows[favourite], []
        for option, (rating, row) in enumerate(zip(behind, rows, strict=True)):
            value = self.trust * rating + worths[option] - worths[favourite]
            if self.trees and option != favourite:
                value += _total(self.trees, [*map(sub, row, first), rating, *position, *first])
            values.append(value)
        return values


def usual_gap(values: Sequence[Sequence[float]]) -> float:
    """How far the best of each list usually is ahead of the next that differs."""
    tops = [sorted({round(value, 9) for value in each})[-2:] for each in values]
    return median([top[1] - top[0] for top in tops if len(top) == 2] or [1.0])


def _total(trees: Sequence[Tree], row: Sequence[float]) -> float:
    leaves: list[float] = []
    for node in trees:
        while type(node) is list:
            node = node[2] if row[node[0]] <= node[1] else node[3]
        leaves.append(node)
    return sum(leaves)


def check_tree(tree: Tree, width: int, depth: int = MAX_DEPTH) -> None:
    """Raise `ValueError` unless it is a tree for rows of this width."""
    if type(tree) is not list:
        number(tree)
        return
    place, threshold, low, high = tree
    if type(place) is not int or not 0 <= place < width or not depth:
        raise ValueError("a tree is malformed")
    number(threshold)
    check_tree(low, width, depth - 1)
    check_tree(high, width, depth - 1)


def number(value: Any) -> float:
    """The value, which must be a finite number."""
    if type(value) not in (int, float) or not (abs(value) < 1e100 and isfinite(value)):
        raise ValueError("a number is malformed")
    return float(value)
