"""The time that a bot may take over a move, or a study over a stage."""

from collections.abc import Iterable, Iterator
from math import inf
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")


class Clock:
    """Some seconds from now, in any process of this machine. With none it never runs out."""

    def __init__(self, seconds: float | None = None) -> None:
        self._began = perf_counter()
        self._end = inf if seconds is None else self._began + seconds
        self.is_timed = self._end < inf

    def elapsed(self) -> float:
        """The seconds since it was started."""
        return perf_counter() - self._began

    def left(self) -> float:
        """The seconds until it runs out."""
        return self._end - perf_counter()

    def is_up(self) -> bool:
        """Whether the time is spent."""
        return self.is_timed and perf_counter() >= self._end

    def part(self, share: float) -> "Clock":
        """A clock for this share of the time that is left."""
        return Clock(share * self.left()) if self.is_timed else self

    def within(self, items: Iterable[T]) -> Iterable[T]:
        """The first item, and then as many more as there is time for."""
        return self._while_running(items) if self.is_timed else items

    def _while_running(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            yield item
            if self.is_up():
                return


ENDLESS = Clock()
