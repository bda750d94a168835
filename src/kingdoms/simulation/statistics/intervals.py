"""95% intervals from running sums. `docs/reference/intervals.md` has the methods and their sources.

Games are independent, but the seating goes round in a fixed order. So each seating is a stratum,
and only the spread within strata is chance: a seat's advantage does not widen a bot's interval.
A short run may miss a rare kind of game, so each end also allows for an imagined extreme one.
"""

from collections.abc import Sequence
from math import fsum, hypot, inf, sqrt
from statistics import fmean
from typing import NamedTuple

import attrs

from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.quantiles import beta_quantile, student_quantile

TAIL = 0.025  # how often the truth may lie beyond each end
COCHRAN = 25  # Student's interval needs this many games for each unit of squared skewness


class Sums(NamedTuple):
    """Some values: how many, their total, their second and third central sums, and their ends."""

    games: int = 0
    total: float = 0
    squares: float = 0
    cubes: float = 0
    least: float = 0
    most: float = 0

    def plus(self, value: float) -> "Sums":
        """Welford's update, taken on to the cubes."""
        games, total, squares, cubes, least, most = self
        if not games:
            return Sums(1, value, 0, 0, value, value)
        gap = value - total / games
        step = gap / (games + 1)
        added = gap * step * games
        return Sums(
            games + 1,
            total + value,
            squares + added,
            cubes + step * (added * (games - 1) - 3 * squares),
            value if value < least else least,
            value if value > most else most,
        )

    @classmethod
    def of(cls, values: Sequence[float]) -> "Sums":
        """The sums of values that are all at hand."""
        if not values:
            return cls()
        total = fsum(values)
        gaps = [value - total / len(values) for value in values]
        squares, cubes = sum(gap * gap for gap in gaps), sum(gap * gap * gap for gap in gaps)
        return cls(len(values), total, squares, cubes, min(values), max(values))

    def with_zeros(self, games: int) -> "Sums":
        """These values, made up to that many with zeros."""
        zeros = games - self.games
        if not (zeros and self.games):
            return self._replace(games=games)
        gap = self.total / self.games
        between = gap * gap * self.games * zeros / games
        cubes = (
            self.cubes + gap * (between * (zeros - self.games) + 3 * zeros * self.squares) / games
        )
        least, most = min(self.least, 0), max(self.most, 0)
        return Sums(games, self.total, self.squares + between, cubes, least, most)


def unseen(games: int) -> float:
    """How common something may be that none of these games showed, by Clopper and Pearson."""
    return float(1 - TAIL ** (1 / games))


def spread(strata: Sequence[Sums]) -> float:
    """The distance from the least value to the greatest."""
    played = [each for each in strata if each.games]
    return max(each.most for each in played) - min(each.least for each in played)


def mean(strata: Sequence[Sums], tail: float = TAIL) -> Estimate:
    """Student's interval, allowing at each end for more games as extreme as any that were seen."""
    pool = _pool(strata)
    games, value = pool.games, pool.value
    if not pool.freedom:
        return Estimate(value, -inf, inf)
    if not spread(strata):
        return Estimate(value, value, value, is_constant=True)
    imagined = 2 if _is_lopsided(strata) else 1

    def reach(far: float) -> float:
        error = sqrt((pool.squares + imagined * far * far) / pool.freedom / games)
        shift = imagined * far / (games + imagined)
        return shift + student_quantile(pool.freedom, 1 - tail) * error

    return _evened(Estimate(value, value - reach(pool.down), value + reach(pool.up)), strata)


def share(strata: Sequence[Sums], tail: float = TAIL) -> Estimate:
    """The interval for values from 0 to 1. For wins and losses it is Clopper and Pearson's."""
    return _bounded(strata, 0.0, 1.0, tail)


def change(strata: Sequence[Sums], *, size: float) -> Estimate:
    """The interval for paired differences in a mean.

    Args:
        strata: The differences.
        size: How large a difference to allow for in a rare game; 0 if there can be none.
    """
    found = mean(strata)
    if found.is_constant and found.value:
        return found
    size = max(size, *(max(-each.least, each.most) for each in strata))
    # Small differences in many games are no sign that a rare game cannot go another way altogether.
    rare = _bounded(strata, -size, size)
    return attrs.evolve(found, low=min(found.low, rare.low), high=max(found.high, rare.high))


def change_in_share(strata: Sequence[Sums], *, may_differ: bool) -> Estimate:
    """The interval for paired differences from -1 to 1."""
    found = _bounded(strata, -1.0, 1.0)
    if found.value or spread(strata):
        return found
    reach = found.high if may_differ else 0.0
    return Estimate(0.0, 0 - reach, reach, is_share=True, is_constant=True)


def less(one: Estimate, other: Estimate) -> Estimate:
    """The difference of two figures, after Newcombe. Shared deals only make it cautious."""

    def reaches(each: Estimate) -> tuple[float, float]:
        # Near 0 or 1 a share's interval has a short side, and two short sides would be too sure.
        half = (each.high - each.low) / 2
        return max(half, each.value - each.low), max(half, each.high - each.value)

    value, end = one.value - other.value, 1.0 if one.is_share else inf
    down, up = map(hypot, reaches(one), reversed(reaches(other)))
    return Estimate(value, max(-end, value - down), min(end, value + up), one.is_share)


class _Pool(NamedTuple):
    """All strata together, with each game measured from the mean of its own."""

    games: int
    value: float
    squares: float
    freedom: int
    means: Sequence[float]
    down: float  # how far a game fell below its mean
    up: float


def _pool(strata: Sequence[Sums]) -> _Pool:
    played = [each for each in strata if each.games]
    games = sum(each.games for each in played)
    value = sum(each.total for each in played) / games
    squares = max(0.0, sum(each.squares for each in played))
    means, freedom = [each.total / each.games for each in played], games - len(played)
    if games < 2 * len(strata):  # too few games to see the spread within every seating
        squares += sum(each.games * (each.total / each.games - value) ** 2 for each in played)
        means, freedom = [value] * len(played), games - 1
    down = max(0.0, *(own - each.least for each, own in zip(played, means, strict=True)))
    up = max(0.0, *(each.most - own for each, own in zip(played, means, strict=True)))
    return _Pool(games, value, squares, freedom, means, down, up)


def _bounded(strata: Sequence[Sums], bottom: float, top: float, tail: float = TAIL) -> Estimate:
    """The interval for values that cannot pass these ends."""
    pool = _pool(strata)
    low = pool.value - _reach(pool, max(pool.means) - bottom, pool.up, tail)
    high = pool.value + _reach(pool, top - min(pool.means), pool.down, tail)
    found = _evened(Estimate(pool.value, low, high), strata)
    return Estimate(pool.value, max(bottom, found.low), min(top, found.high), True)


def _reach(pool: _Pool, ahead: float, behind: float, tail: float) -> float:
    """How far the mean may move if an imagined game lies that far ahead, and none further behind.

    The games get random weights, and a beta distribution is fitted to the mean that results.
    """
    if ahead <= 0:
        return 0.0
    games, span = pool.games, ahead + behind
    squares = pool.squares * (games - 1) / pool.freedom if pool.freedom else 0.0
    centre = (behind + ahead / (games + 1)) / span
    variance = (squares + ahead**2 * games / (games + 1)) / ((games + 1) * (games + 2) * span**2)
    weight = centre * (1 - centre) / variance - 1
    return span * beta_quantile(centre * weight, (1 - centre) * weight, 1 - tail) - behind


def _is_lopsided(strata: Sequence[Sums]) -> bool:
    """Whether the values are too skewed for their number, by Cochran's rule."""
    squares, cubes = sum(each.squares for each in strata), sum(each.cubes for each in strata)
    return squares > 0 and not abs(cubes) / squares / sqrt(squares) < 1 / sqrt(COCHRAN)


def _evened(found: Estimate, strata: Sequence[Sums]) -> Estimate:
    """Allow for a last round of seatings that is unfinished, and so favours some bots."""
    counts = {each.games for each in strata}
    if len(counts) == 1 or 0 in counts:
        return found
    bias = fmean(each.total / each.games for each in strata) - found.value
    return attrs.evolve(found, low=found.low + min(bias, 0), high=found.high + max(bias, 0))
