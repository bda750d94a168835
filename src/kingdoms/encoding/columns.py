"""The rows of one kind for a column of values, one from each table. It needs NumPy.

Every kind works here by its own `pack`. Those for which NumPy is quicker have a function each.
"""

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce, singledispatch
from itertools import compress
from operator import iadd, is_not, itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kingdoms.core.support.generated import function
from kingdoms.encoding.kinds import Bits, Count, Items, Kind, Mark, Places, Planes, Queue
from kingdoms.encoding.seated import Slots

Array = NDArray[Any]


class DoesNotFit(Exception):
    """A value is beyond these rows. One view's `encode` copes with it, or says what is wrong."""


@cache
def reader(name: str) -> Callable[[Iterable[Any]], list[Any]]:
    """What lists one attribute of many values, and `None` for each that is `None`."""
    # With `getattr` or `attrgetter`, a whole step of 256 tables takes 3 to 6% longer.
    body = [f"return [None if value is None else value.{name} for value in values]"]
    return function("read", ["values"], body)


def joined(groups: Iterable[Iterable[Any]]) -> list[Any]:
    """All the items of some groups."""
    return reduce(iadd, groups, [])


def spread(groups: Sequence[Sequence[Any]]) -> tuple[Array, list[Any]]:
    """All the items of some groups, each with the number of its group."""
    return np.arange(len(groups)).repeat(integers([*map(len, groups)])), joined(groups)


def integers(numbers: Sequence[int]) -> Array:
    """Whole numbers as an array, in half the time that `np.array` takes."""
    return np.frombuffer(struct.Struct(f"{len(numbers)}q").pack(*numbers), np.int64)


def lines(rows: Sequence[bytes], length: int) -> Array:
    """Rows that must all have that length, as an array."""
    if {*map(len, rows)} != {length}:
        raise DoesNotFit
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), length)


class Column:
    """One value from each table. What several rows need of it is worked out once a step.

    Attributes:
        values: The values.
    """

    def __init__(self, values: Sequence[Any] = ()) -> None:
        self.values = values
        self._before: Sequence[Any] = ()
        self._changes: tuple[Array, Column] | None = None
        self._spread: tuple[Array, Array, list[Any]] | None = None

    def end_step(self, *, is_whole: bool) -> None:
        """Keep the values only if rows compare them, and every such row has seen them."""
        self._before = self.values if is_whole and self._changes else ()
        self.values, self._changes, self._spread = (), None, None

    def changes(self) -> "tuple[Array, Column]":
        """The tables that have another object than at the step before, and those objects."""
        if self._changes is None:
            changed = bytes(map(is_not, self.values, self._before)).ljust(len(self.values), b"\1")
            self._changes = NO_CHANGES
            if 1 in changed:
                (tables,) = np.frombuffer(changed, bool).nonzero()
                self._changes = tables, Column([*compress(self.values, changed)])
        return self._changes

    def spread(self) -> tuple[Array, Array, list[Any]]:
        """For all the items of the values: each one's table, its place there, and the item."""
        if self._spread is None:
            tables, items = spread(self.values)
            self._spread = tables, np.arange(len(items)) - tables.searchsorted(tables), items
        return self._spread


NO_CHANGES = np.empty(0, np.intp), Column()
PackColumn = Callable[[Column], Array]


def only_changes(pack: PackColumn) -> PackColumn:
    """What keeps the rows of one column from step to step, and packs only its new values."""
    rows: Array = np.empty(0)

    def updated(column: Column) -> Array:
        nonlocal rows
        tables, new = column.changes()
        if len(tables) == len(column.values):
            rows = pack(new).copy()
        elif len(tables):
            rows[tables] = pack(new)
        return rows

    return updated


@singledispatch
def packer(kind: Kind) -> PackColumn:
    """What gives a line for each value, as seat 0 sees it. Give it its column at every step."""
    return _one_by_one(kind)


def _one_by_one(kind: Kind) -> PackColumn:
    return only_changes(lambda column: lines([*map(kind.pack, column.values)], kind.length))


@packer.register
def _counts(kind: Count) -> PackColumn:
    def pack(column: Column) -> Array:
        try:
            rows = bytes(column.values) if kind.length == 1 else None
        except (TypeError, ValueError):  # None, or no digit
            rows = None
        return np.frombuffer(rows or b"".join(map(kind.pack, column.values)), np.uint8)

    return pack


@packer.register
def _marks(kind: Mark) -> PackColumn:
    marks = np.eye(kind.length + 1, kind.length, dtype=np.uint8)
    return lambda column: marks.take(_places(kind.places, column.values), 0)


@packer.register
def _items(kind: Items) -> PackColumn:
    is_queue, key = isinstance(kind, Queue), kind.key
    if key is None or (is_queue and kind.length > 255):
        return _one_by_one(kind)

    def pack(column: Column) -> Array:
        tables, order, items = column.spread()
        cells = tables * (kind.length + 1) + _places(kind.places, map(key, items))
        rows = np.zeros((len(column.values), kind.length + 1), np.uint8)
        if is_queue:
            rows.put(cells[::-1], order[::-1] + 1)  # backwards, so that the first place stays
        else:
            rows.put(cells, 1)
        return rows[:, :-1]

    return only_changes(pack)


@packer.register
def _slots(kind: Slots) -> PackColumn:
    known, meet, width = kind.piece.known.get, kind.piece.meet, kind.piece.length
    seats = Places(range(kind.players))
    marks = np.eye(kind.players + 1, kind.players, dtype=np.uint8)

    def pack(column: Column) -> Array:
        tables, order, pairs = column.spread()
        if order.max(initial=0) >= kind.count:
            raise DoesNotFit
        faces = b"".join([(known(id(pair[0])) or meet(pair[0]))[1] for pair in pairs])
        rows = np.zeros((len(column.values), kind.count, width + kind.players), np.uint8)
        rows[tables, order, :width] = np.frombuffer(faces, np.uint8).reshape(-1, width)
        rows[tables, order, width:] = marks.take(_places(seats, map(itemgetter(1), pairs)), 0)
        return rows

    return only_changes(pack)


@packer.register
def _bits(kind: Bits) -> PackColumn:
    if not kind.length == kind.run < 64:
        return _one_by_one(kind)

    def pack(column: Column) -> Array:
        try:
            packed = struct.Struct(f"<{len(column.values)}Q").pack(
                *[each.bits for each in column.values]
            )
        except struct.error:
            raise DoesNotFit from None
        return _unpacked(packed, len(column.values))[:, : kind.length]

    return pack


@packer.register
def _planes(kind: Planes) -> PackColumn:
    side, area = kind.side, kind.side**2
    width = side * (side + 1)
    size = (kind.planes * width + 7) // 8
    squares = width - 1 - np.arange(width).reshape(side, side + 1)[:, :side].ravel()
    ones = np.concatenate([grid[0] * width + squares for grid in kind.grids])
    higher_digits = [
        (slice(n * area, (n + 1) * area), 2**digit, grid[digit] * width + squares)
        for n, grid in enumerate(kind.grids)
        for digit in range(1, len(grid))
    ]

    def pack(column: Column) -> Array:
        read = map(kind.read, column.values)
        packed = [number.to_bytes(size, "little") for number, own_side in read if own_side == side]
        if len(packed) < len(column.values):
            raise DoesNotFit
        bits = _unpacked(b"".join(packed), len(packed))
        rows = bits.take(ones, 1)
        for grid, worth, plane in higher_digits:
            rows[:, grid] += worth * bits.take(plane, 1)
        return rows

    return only_changes(pack)


def _unpacked(packed: bytes, count: int) -> Array:
    """The bits of that many equally long numbers, the lowest first."""
    return np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").reshape(count, -1)


def _places(places: Places, values: Iterable[Any]) -> Array:
    found = map(places.of.__getitem__, values)
    try:
        return np.frombuffer(bytes(found), np.uint8) if places.length < 256 else integers([*found])
    except KeyError as error:
        raise places.refusal(error) from None
