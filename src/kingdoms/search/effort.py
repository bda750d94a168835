"""How long a searching bot thinks."""

from collections.abc import Iterator
from itertools import count
from numbers import Integral, Real

import attrs

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import quote
from kingdoms.search.clock import Clock

MAX_ITERATIONS = 10_000_000
MAX_SECONDS = 3600


@attrs.frozen(kw_only=True)
class Effort:
    """The base of a searching bot, which gives it its two options.

    Attributes:
        iterations: How many steps to search for each move. The same `rng` gives the same move.
        seconds: How long to search for each move instead. The move then depends on the machine.
    """

    iterations: int | None = None
    seconds: float | None = None

    def __attrs_post_init__(self) -> None:
        iterations: object = self.iterations
        seconds: object = self.seconds
        if iterations is not None and seconds is not None:
            raise KingdomsError("Give a bot iterations or seconds, not both.")
        if iterations is not None and not _within(iterations, Integral, MAX_ITERATIONS):
            raise KingdomsError(
                f"iterations must be a whole number from 1 to {MAX_ITERATIONS:,}, "
                f"not {quote(iterations)}."
            )
        if seconds is not None and not _within(seconds, Real, MAX_SECONDS):
            raise KingdomsError(
                f"seconds must be a number above 0 and up to {MAX_SECONDS:,}, not {quote(seconds)}."
            )

    def steps(self, default: int) -> Iterator[int]:
        """0, 1, 2… until the effort is spent, and always at least one. The clock starts now.

        Args:
            default: The bot's iterations when neither option is given.
        """
        if self.seconds is None:
            return iter(range(self.iterations or default))
        return iter(Clock(self.seconds).within(count()))


def _within(value: object, kind: type, most: int) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool) and 0 < value <= most  # type: ignore[operator]
