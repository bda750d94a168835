"""What has been learned: how much better than the teacher's choice each other action is."""

from collections.abc import Sequence
from math import copysign, isfinite
from operator import add, mul, sub
from statistics import median
from typing import Any, NamedTuple

import attrs

from kingdoms.search.thinking import Bonuses, LearningInputs

Tree = Any
"""A number, or else a place in a row, a threshold, and the trees for up to it and for above it."""

FLOOR = 12.0  # the furthest that a teacher's rating counts as behind, in its usual gaps
INSIGHT = 1.5  # a search is surer than a quick rating, so its ratings count for more
MAX_DEPTH = 12


class Phase(NamedTuple):
    """A late part of the game, which has begun once a position's number, with a sign, is so high.

    Attributes:
        weights: What each of an action's numbers is then worth besides.
    """

    place: int
    sign: float
    start: float
    weights: tuple[float, ...] = ()

    def holds_in(self, position: Any) -> Any:
        return self.sign * position[self.place] > self.start


class Outlook(NamedTuple):
    """The bonus points that are still to come after an action, which its teacher does not count.

    Attributes:
        step: The place in a position of a yes or no that tells two kinds of choice apart.
        scales: How far the trees count at each.
        trees: Their row is an action's numbers, and the position.
    """

    step: int
    scales: tuple[float, float]
    trees: tuple[Tree, ...]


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
        phases: More weights, for late in a game.
        outlook: What is added to the teacher's ratings before any of that.
    """

    gap: float
    spread: float = 1.0
    faith: float = 1.0
    trust: float = 1.0
    weights: tuple[float, ...] = ()
    steps: tuple[Tree, ...] = attrs.field(default=(), hash=False)
    trees: tuple[Tree, ...] = attrs.field(default=(), hash=False)
    phases: tuple[Phase, ...] = ()
    outlook: Outlook | None = attrs.field(default=None, hash=False)

    def to_dict(self) -> dict[str, Any]:
        """As a file holds it. Earlier formats had no phases or outlook, and keep their text."""
        fields = attrs.asdict(self, recurse=False).items()
        return {name: value for name, value in fields if value or name not in ("phases", "outlook")}

    @classmethod
    def from_dict(cls, saved: dict[str, Any], position: int, row: int) -> "Lesson":
        """For these widths. Damage raises `ValueError`, `LookupError` or `TypeError`."""
        gap, spread, faith, trust = (number(saved[k]) for k in ("gap", "spread", "faith", "trust"))
        if min(gap, spread) <= 1e-12:
            raise ValueError("a gap is malformed")
        phases = tuple(
            Phase(_place(place, position), number(sign), number(start), tuple(map(number, weights)))
            for place, sign, start, weights in saved.get("phases", ())
        )
        outlook = None
        if "outlook" in saved:
            step, (low, high), trees = saved["outlook"]
            scales = number(low), number(high)
            outlook = Outlook(_place(step, position), scales, _trees(trees, row + position))
        steps, trees = _trees(saved["steps"], row), _trees(saved["trees"], 2 * row + 1 + position)
        weights = tuple(map(number, saved["weights"]))
        return cls(gap, spread, faith, trust, weights, steps, trees, phases, outlook)

    def informed(self, summary: LearningInputs) -> LearningInputs:
        """The summary, with the outlook added to its ratings."""
        if self.outlook is None:
            return summary
        (step, scales, trees), (position, ratings, rows) = self.outlook, summary
        to_come = [scales[position[step] > 0] * _total(trees, row + position) for row in rows]
        return summary._replace(ratings=[*map(add, ratings, to_come)])

    def behind(self, ratings: Sequence[float]) -> list[float]:
        """The teacher's ratings in its usual gaps, from its best down to the floor."""
        best = max(ratings)
        return [max((rating - best) / self.gap, -FLOOR) for rating in ratings]

    def values(self, summary: LearningInputs) -> list[float]:
        """The worth of each action of an informed summary, where the teacher's choice has 0."""
        position, ratings, rows = summary
        behind = self.behind(ratings)
        favourite = behind.index(0)
        weights = self.weights
        for phase in self.phases:
            if phase.holds_in(position):
                weights = tuple(map(add, weights, phase.weights))
        worths = [sum(map(mul, weights, row)) + _total(self.steps, row) for row in rows]
        first, values = rows[favourite], []
        for option, (rating, row) in enumerate(zip(behind, rows, strict=True)):
            value = self.trust * rating + worths[option] - worths[favourite]
            if self.trees and option != favourite:
                value += _total(self.trees, [*map(sub, row, first), rating, *position, *first])
            values.append(value)
        return values

    def searched_values(
        self, summary: LearningInputs, searched: Sequence[float], bonuses: Bonuses | None
    ) -> list[float]:
        """The worth of each action, with the teacher's search in the place of its quick ratings."""
        informed = self.informed(summary)
        if self.outlook and bonuses:
            # Where one action earns a bonus now and another later, the search has seen it for both.
            best = informed.ratings.index(max(informed.ratings))
            to_come = [*map(sub, informed.ratings, summary.ratings)]
            counted = [row[bonuses.counted] for row in summary.rows]
            searched = [
                rating + _unmatched(later - to_come[best], now - counted[best])
                for rating, later, now in zip(searched, to_come, counted, strict=True)
            ]
        ratings = self.values(informed), self.behind(searched), self.behind(informed.ratings)
        return [
            value + self.faith * (INSIGHT * close - rough)
            for value, close, rough in zip(*ratings, strict=True)
        ]


def _unmatched(later: float, now: float) -> float:
    """What is left of a difference to come, once an opposite one now is set against it."""
    return later if later * now >= 0 else copysign(max(abs(later) - abs(now), 0), later)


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


def _trees(trees: Sequence[Tree], width: int, depth: int = MAX_DEPTH) -> tuple[Tree, ...]:
    """The trees, which must be for rows of this width."""
    for tree in trees:
        if type(tree) is not list:
            number(tree)
        elif depth:
            place, threshold, low, high = tree
            _place(place, width)
            number(threshold)
            _trees([low, high], width, depth - 1)
        else:
            raise ValueError("a tree is too deep")
    return tuple(trees)


def _place(place: Any, width: int) -> int:
    if type(place) is not int or not 0 <= place < width:
        raise ValueError("a place is malformed")
    return place


def number(value: Any) -> float:
    """The value, which must be a finite number."""
    if type(value) not in (int, float) or not (abs(value) < 1e100 and isfinite(value)):
        raise ValueError("a number is malformed")
    return float(value)
