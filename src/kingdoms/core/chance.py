"""Randomness that is the same on every platform and Python version.

Of the `random` module only `Random.random` promises that, so nothing here uses any other method.
"""

from collections.abc import Iterable
from random import Random
from typing import Self, TypeVar

import attrs

from kingdoms.core.errors import KingdomsError
from kingdoms.core.value import Value

T = TypeVar("T")

SEEDS = 2**53  # what one `random()` holds, and what JavaScript reads from JSON without loss


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    """The items in a uniformly random order."""
    random = rng.random
    return sorted(items, key=lambda _: random())


def below(count: int, rng: Random) -> int:
    """A whole number from 0 up to, but not including, `count`."""
    return int(rng.random() * count)


def generator(seed: int, name: str) -> Random:
    """A generator for one named use of a seed, independent of its other uses."""
    return Random(f"{seed:x} {name}")


@attrs.frozen(repr=False)
class Chance(Value):
    """An immutable stream of chance during play, to keep in the state and out of every view.

    Get one from `Setup.chance` in `start`, and from `Chance.fresh` in `redeal`. Each use returns
    its result and the rest of the stream.
    """

    _seed: int
    _used: int = 0

    @classmethod
    def fresh(cls, rng: Random) -> Self:
        """A new stream, for a sample."""
        return cls(below(SEEDS, rng))

    def roll(self, sides: int = 6) -> tuple[int, "Chance"]:
        """A number from 1 to `sides`, and the rest of the stream."""
        rng, rest = self._next()
        return 1 + below(sides, rng), rest

    def shuffle(self, items: Iterable[T]) -> tuple[tuple[T, ...], "Chance"]:
        """The items in a random order, and the rest of the stream."""
        rng, rest = self._next()
        return tuple(shuffled(items, rng)), rest

    def _next(self) -> tuple[Random, "Chance"]:
        return generator(self._seed, str(self._used)), Chance(self._seed, self._used + 1)

    def to_json(self) -> None:
        raise KingdomsError("A Chance foretells the game, so it must stay out of views and events.")

    def __repr__(self) -> str:
        return f"<Chance, used {self._used} times>"
