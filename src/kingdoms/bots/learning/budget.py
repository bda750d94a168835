"""The time or the games that a study may take."""

from collections.abc import Iterable, Iterator
from math import inf
from time import monotonic
from typing import TypeVar

import attrs

T = TypeVar("T")


@attrs.frozen
class Deadline:
    """A moment on this machine's clock, which all its processes share. By default, never."""

    at: float = inf

    @classmethod
    def after(cls, seconds: float) -> "Deadline":
        return cls(monotonic() + seconds)

    def left(self) -> float:
        """The seconds until then."""
        return self.at - monotonic()

    def has_passed(self) -> bool:
        return self.left() <= 0

    def part(self, share: float) -> "Deadline":
        """The moment when this share of what is left has gone."""
        return Deadline.after(share * self.left())

    def within(self, items: Iterable[T]) -> Iterator[T]:
        """The first item, and as many more as there is time for."""
        for item in items:
            yield item
            if self.has_passed():
                return


NEVER = Deadline()


@attrs.frozen
class Budget:
    """A study's seconds, or else its games of practice, when nothing may depend on the clock."""

    seconds: float
    games: int | None
    began: float = attrs.Factory(lambda: monotonic())

    def until(self, share: float) -> Deadline:
        """The moment when this share of the time is spent."""
        return NEVER if self.games else Deadline(self.began + share * self.seconds)

    def elapsed(self) -> float:
        return monotonic() - self.began
