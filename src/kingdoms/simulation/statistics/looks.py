"""Intervals that stay true although a trial stops as soon as they settle its question.

A question may be wrong so often, its risk. Part of that is shared between a few early looks, at
sizes that are fixed beforehand. The rest is kept for the last look, which comes when the interval
is narrow enough or the time is up: neither depends on where the interval lies.
"""

from math import ceil

from kingdoms.simulation.statistics.figures import Estimate

FIRST_LOOK = 16  # deals, and twice as many at each later one
EARLY_LOOKS = 10
KEPT = 0.8  # of the risk, for the last look
PRECISE = 0.03  # a chance that is known to within this is an answer


def early_tail(risk: float) -> float:
    """How often the truth may lie beyond each end of an interval, at one early look."""
    return risk * (1 - KEPT) / EARLY_LOOKS / 2


def last_tail(risk: float) -> float:
    """The same at the last look."""
    return risk * KEPT / 2


def is_precise(found: Estimate) -> bool:
    """Whether a chance is known well enough to be an answer."""
    return max(found.high - found.value, found.value - found.low) <= PRECISE


def enough(deals: int, found: Estimate) -> int:
    """About how many deals would make precise what so many have given."""
    reach = max(found.high - found.value, found.value - found.low)
    return ceil(1.04 * deals * (reach / PRECISE) ** 2)


def next_look(deals: int, wanted: int | None = None) -> int:
    """The size at which to look again: the next that is planned, or sooner if that is enough."""
    look = FIRST_LOOK
    while look <= deals:
        look *= 2
    return look if wanted is None else min(look, max(wanted, ceil(1.05 * deals)))


def is_planned(deals: int) -> bool:
    """Whether an early look is planned at this size."""
    return deals in [FIRST_LOOK << look for look in range(EARLY_LOOKS)]
