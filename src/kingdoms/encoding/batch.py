"""What a game's `batch` module needs to encode many tables at once. Only adapters load it.

Such a module gives the rows of `encode(view)` for the seat to move, without making the views,
which cost more than the moves do. At a position that it was not written for, such as a variant's
count below zero, it raises `NotImplementedError`, and the adapter asks `encode` itself.
"""

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from itertools import compress
from operator import iadd, is_not
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kingdoms.core.support.generated import function

Array = NDArray[Any]


def fields(values: Sequence[Any], *names: str) -> list[list[Any]]:
    """Each named field of all these values."""
    return _reader(names)(values)


@cache
def _reader(names: tuple[str, ...]) -> Callable[[Sequence[Any]], list[list[Any]]]:
    # With `getattr` or `attrgetter`, a whole step of 256 tables takes 3 to 6% longer.
    lists = ", ".join(f"[value.{name} for value in values]" for name in names)
    return function("fields", ["values"], [f"return [{lists}]"])


def small(numbers: Iterable[int]) -> Array:
    """Numbers from 0 to 255. Unlike NumPy, it refuses all others, and any that a table lacks."""
    try:
        return np.frombuffer(bytes(numbers), np.uint8)
    except (KeyError, TypeError, ValueError) as error:
        raise NotImplementedError("A piece or a count has no place in its row.") from error


def lines(rows: Sequence[Iterable[int]]) -> Array:
    """Equally long rows of such numbers."""
    return small(joined(rows)).reshape(len(rows), -1)


def large(numbers: Iterable[int]) -> Array:
    """Whole numbers from 0 up. It refuses all others too."""
    listed = (*numbers,)
    try:
        return np.frombuffer(struct.pack(f"<{len(listed)}Q", *listed), "<u8")
    except struct.error as error:
        raise NotImplementedError("A count has no place in its row.") from error


def digits(numbers: Array, most: int) -> Array:
    """What `rows.digits` gives, along a new last axis."""
    length = (most.bit_length() + 7) // 8 or 1
    whole: Array = np.minimum(numbers, 256**length - 1)[..., None]
    return whole if length == 1 else whole.astype(">u8").view(np.uint8)[..., -length:]


def one_hot(places: Array, length: int) -> Array:
    """What `rows.one_hot` gives, along a new last axis. The place `length` stands for none."""
    return _marks(length).take(places, 0)


@cache
def _marks(length: int) -> Array:
    return np.eye(length + 1, length, dtype=np.uint8)


def joined(groups: Iterable[Iterable[Any]]) -> list[Any]:
    """All the items of some groups."""
    return reduce(iadd, groups, [])


def spread(groups: Sequence[Sequence[Any]]) -> tuple[Array, list[Any]]:
    """All the items of some groups, each with the number of its group."""
    return np.arange(len(groups)).repeat(np.fromiter(map(len, groups), np.intp)), joined(groups)


def places_in(groups: Array) -> Array:
    """For those numbers, each item's place in its group."""
    places: Array = np.arange(len(groups)) - groups.searchsorted(groups)
    return places


class Kept:
    """A line of numbers for each value, made again only where the value is another than before."""

    def __init__(self, make: Callable[[Sequence[Any]], Array]) -> None:
        self._make = make
        self._values: Sequence[Any] = ()
        self._lines = np.empty(0)

    def __call__(self, values: Sequence[Any]) -> Array:
        if len(values) != len(self._values):
            self._lines = self._make(values).copy()
        elif 1 in (changed := bytes(map(is_not, values, self._values))):
            self._lines[np.frombuffer(changed, bool)] = self._make([*compress(values, changed)])
        self._values = values
        return self._lines


class Movers:
    """Many tables, each from its seat to move, as `Seats` is one table from one seat.

    Attributes:
        seats: Each table's seat to move.
    """

    def __init__(self, seats: Array, players: int) -> None:
        self.seats, self._players = seats, players
        order, self._marks = _seatings(players)
        self._lines = order.take(seats, 0) + np.arange(0, len(seats) * players, players)[:, None]

    def common_rows(self) -> dict[str, Array]:
        """The rows for the fields that every view has."""
        own = one_hot(self.seats, self._players)
        return {"seat": own, "to_move": self.marks(self.seats), "ranks": np.zeros_like(own)}

    def clockwise(self, by_seat: Array) -> Array:
        """A line for each seat of each table in turn, put in order from that table's mover."""
        return by_seat.reshape(self._lines.size, -1).take(self._lines, 0)

    def marks(self, seats: Array, tables: Array | slice = slice(None)) -> Array:
        """A seat at each of these tables, as `one_hot` from the mover. `players` is nobody."""
        return self._marks.take(seats.astype(np.intp) * self._players + self.seats[tables], 0)

    def places(self, queues: Sequence[Sequence[int]]) -> Array:
        """Each seat's first place in its table's queue, from 1, or else 0."""
        first = np.full(self._lines.shape, 256)
        if any(queues):
            tables, seats = spread(queues)
            np.minimum.at(first, (tables, small(seats)), places_in(tables) + 1)
        return self.clockwise(first.astype(np.uint8))


@cache
def _seatings(players: int) -> tuple[Array, Array]:
    """The order of the seats from each, and the mark of each seat, and of nobody, from each."""
    order = (np.arange(players)[:, None] + np.arange(players)) % players
    return order, np.concatenate([order == seat for seat in range(players + 1)]).view(np.uint8)
