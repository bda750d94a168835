"""95% intervals from running sums.

Games are independent, but the seating goes round in a fixed order. So each seating is a stratum,
and only the spread within strata is chance: a seat's advantage does not widen a bot's interval.
"""

from collections.abc import Sequence
from math import inf, sqrt
from typing import NamedTuple

from kingdoms.simulation.figures import Estimate

TAIL = 0.025


class Sums(NamedTuple):
    """Some values: how many, their total, and their squared distances from their mean."""

    games: int
    total: float
    squares: float


def mean(strata: Sequence[Sums]) -> Estimate:
    """Student's interval."""
    games, total, squares, freedom = _pool(strata)
    reach = _reach(games, squares, freedom)
    return Estimate(total / games, total / games - reach, total / games + reach)


def share(strata: Sequence[Sums]) -> Estimate:
    """Jeffreys's interval for values from 0 to 1, or Clopper and Pearson's at either end."""
    from scipy.special import betaincinv

    games, total, squares, freedom = _pool(strata)
    value = total / games
    if not 0 < value < 1:
        reach = 1 - float(betaincinv(games, 1, TAIL))
        return Estimate(value, max(0.0, value - reach), min(1.0, value + reach), True)
    # Split wins vary less than coin tosses, so the games are worth more tosses than their number.
    # Four imagined tosses keep a run that has hardly varied yet from looking certain.
    toss = value * (1 - value)
    tosses = games * toss * (freedom + 4) / (squares + 4 * toss)
    heads, tails = tosses * value + 0.5, tosses * (1 - value) + 0.5
    low, high = (float(betaincinv(heads, tails, level)) for level in (TAIL, 1 - TAIL))
    return Estimate(value, min(low, value), max(high, value), True)


def change_in_share(strata: Sequence[Sums], *, may_differ: bool) -> Estimate:
    """Student's interval for paired differences from -1 to 1.

    An imagined pair each way allows for a change too rare to have been seen yet.
    """
    games, total, squares, freedom = _pool(strata)
    value, reach = total / games, _reach(games, squares + 2 * may_differ, freedom)
    return Estimate(value, max(-1.0, value - reach), min(1.0, value + reach), True)


def _pool(strata: Sequence[Sums]) -> tuple[int, float, float, int]:
    """The games, total, squares and degrees of freedom of all strata together."""
    games, total = sum(each.games for each in strata), sum(each.total for each in strata)
    squares = max(0.0, sum(each.squares for each in strata))
    if games >= 2 * len(strata):
        return games, total, squares, games - len(strata)
    # Too few games to see the spread within every seating.
    between = sum(n * (part / n - total / games) ** 2 for n, part, _ in strata if n)
    return games, total, squares + between, games - 1


def _reach(games: int, squares: float, freedom: int) -> float:
    from scipy.special import stdtrit

    if not freedom:
        return inf
    return float(stdtrit(freedom, 1 - TAIL)) * sqrt(squares / freedom / games)
