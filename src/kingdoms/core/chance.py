"""Randomness that is the same on every platform and Python version.

Of the `random` module only `Random.random` promises that, so nothing here uses any other method.
"""

import warnings
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from functools import partial
from random import Random
from typing import Any, Self, TypeVar

import attrs

from kingdoms.core.errors import KingdomsError, RulesetError
from kingdoms.core.support.value import Value
from kingdoms.core.support.words import quote

T = TypeVar("T")

SEEDS = 2**53  # what one `random()` holds, and what JavaScript reads from JSON without loss


class Steered(Random):
    """A generator whose results are decided elsewhere: by a set-up, or by chance nodes."""

    def order(self, items: Sequence[Any]) -> Sequence[int]:
        """The result of a shuffle: for each new place, the old one."""
        raise NotImplementedError

    def below(self, count: int) -> int:
        """A whole number from 0 up to, but not including, `count`."""
        raise NotImplementedError

    def stream(self) -> int:
        """The seed of a set-up's stream."""
        return self.below(SEEDS)

    def for_key(self, key: str) -> Random:
        """The generator for one key, where this one is to draw a whole set-up."""
        return self


# While it is set, it gives the generator for each use of any stream, by its seed and count of uses.
STEERING = ContextVar[Callable[[int, int], Random] | None]("steering", default=None)


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    """The items in a uniformly random order, the same on every platform. It suits `redeal`."""
    if isinstance(rng, Steered):
        listed = list(items)
        return [listed[place] for place in rng.order(listed)]
    random = rng.random
    return sorted(items, key=lambda _: random())


def below(count: int, rng: Random) -> int:
    """A whole number from 0 up to, but not including, `count`."""
    return rng.below(count) if isinstance(rng, Steered) else int(rng.random() * count)


def stream_seed(rng: Random) -> int:
    """A seed for a set-up's stream."""
    return rng.stream() if isinstance(rng, Steered) else below(SEEDS, rng)


def generator(seed: int, name: str) -> Random:
    """A generator for one named use of a seed, independent of its other uses."""
    return Random(f"{seed:x} {name}")


@attrs.frozen
class Chance(Value):
    """An immutable stream of chance during play, to keep in the state and out of every view.

    Get one from `Setup.chance` in `start`, and from `Chance.fresh` in `redeal`. Each use returns
    its result and the rest of the stream.
    """

    _seed: int
    _used: int = 0
    _given: tuple[int | tuple[int, ...], ...] = ()  # the first results, if the set-up lists them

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

    def source(self) -> tuple[Callable[[str], Random], "Chance"]:
        # The chance for a whole set-up, by its keys, and the rest of the stream.
        rng, rest = self._next()
        if isinstance(rng, Steered):
            return rng.for_key, rest
        return partial(generator, below(SEEDS, rng)), rest

    def _next(self) -> tuple[Random, "Chance"]:
        seed, used, given = self._seed, self._used, self._given
        rest = Chance(seed, used + 1, given)
        if used < len(given):
            instead = generator(seed, str(used)) if isinstance(given, Recorded) else None
            return _Given(given[used], instead), rest
        steering = STEERING.get()
        return steering(seed, used) if steering else generator(seed, str(used)), rest

    def to_json(self) -> None:
        raise KingdomsError("A Chance foretells the game, so it must stay out of views and events.")

    def __repr__(self) -> str:
        return f"<Chance, used {self._used} times>"


class Recorded(tuple[int | tuple[int, ...], ...]):
    """Results that a record lists. Play may leave the line that they were listed for."""


class _Given(Steered):
    """One result that a set-up lists. Only its use shows whether it fits."""

    def __init__(self, result: int | tuple[int, ...], instead: Random | None) -> None:
        self._result, self._instead = result, instead

    def order(self, items: Sequence[Any]) -> Sequence[int]:
        places = range(len(items))
        if isinstance(self._result, int) or sorted(self._result) != [*places]:
            needed = f"a shuffle, as the places 0 to {len(items) - 1} in some order"
            return shuffled(places, self._misfit(needed))
        return self._result

    def below(self, count: int) -> int:
        if not isinstance(self._result, int) or not 1 <= self._result <= count:
            return below(count, self._misfit(f"a roll from 1 to {count}"))
        return self._result - 1

    def _misfit(self, needed: str) -> Random:
        """A program can mend its set-up, but a player who has opened a record must play on."""
        words = f"The set-up lists {quote(self._result)} where chance needs {needed}."
        if self._instead is None:
            raise RulesetError(words)
        warnings.warn(f"{words} Seed 0 decides instead.", RuntimeWarning, stacklevel=2)
        return self._instead
