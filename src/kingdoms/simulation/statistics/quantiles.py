"""The two quantiles that the intervals need.

SciPy has both, and the tests hold these to it. They are here because the playground has no SciPy.
"""

from functools import lru_cache
from itertools import count
from math import exp, lgamma, log, log1p, sqrt

PRECISION = 1e-13
MOST_STEPS = 200


@lru_cache(maxsize=256)
def student_quantile(freedom: int, level: float) -> float:
    """The value below which Student's distribution has this share, which is over a half."""
    share = beta_quantile(0.5, freedom / 2, 2 * level - 1)
    return sqrt(freedom * share / (1 - share))


def beta_quantile(a: float, b: float, level: float) -> float:
    """The value below which the beta distribution has this share, by Newton's method."""
    log_beta = lgamma(a) + lgamma(b) - lgamma(a + b)
    low, x, high = 0.0, a / (a + b), 1.0
    for _ in range(MOST_STEPS):
        weight = exp(a * log(x) + b * log1p(-x) - log_beta)
        if x < (a + 1) / (a + b + 2):  # the fraction converges quickly on this side
            excess = weight * _fraction(a, b, x) / a - level
        else:
            excess = 1 - weight * _fraction(b, a, 1 - x) / b - level
        low, high = (low, x) if excess > 0 else (x, high)
        step = excess * x * (1 - x) / weight if weight else 1
        if min(abs(step), high - low) <= PRECISION * x:
            break
        x = x - step if low < x - step < high else (low + high) / 2
    return x


def _fraction(a: float, b: float, x: float) -> float:
    """The continued fraction of the incomplete beta function, by Lentz's method."""
    value, above, below = 1.0, 1.0, 0.0
    for place in count(1):
        m = place // 2
        top = -(a + m) * (a + b + m) if place % 2 else m * (b - m)
        term = x * top / ((a + place - 1) * (a + place))
        above, below = 1 + term / above or 1e-300, 1 / (1 + term * below or 1e-300)
        value *= above * below
        if place % 2 and not abs(above * below - 1) > PRECISION / 100:
            break
    return 1 / value
