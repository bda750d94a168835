"""A layout's rows for many states at once, each as its seat to move sees it. It needs NumPy.

It makes no views, since they cost more than the moves do.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from operator import call
from typing import Any

import numpy as np

from kingdoms.core.protocol import AnyRuleset
from kingdoms.encoding.columns import (
    Array,
    Column,
    DoesNotFit,
    PackColumn,
    joined,
    lines,
    only_changes,
    packer,
    reader,
)
from kingdoms.encoding.kept import Kept
from kingdoms.encoding.kinds import Count, Kind, Pack, Tally
from kingdoms.encoding.rows import (
    Among,
    Field,
    Layout,
    Mover,
    Nothing,
    Others,
    Own,
    Part,
    Size,
    Source,
    Together,
)
from kingdoms.encoding.seated import Clockwise, EachSeat, Owners, Seated, Slots

Rows = Callable[[], Array]  # one row of the layout, with a line for each state
EACH_SEAT = "*"  # in a path, it stands for every seat's share of the field before it


class Batch:
    """The rows of `count` tables. From step to step it packs only what has changed.

    Raises:
        DoesNotFit: Only views can fill these rows. `write` may raise it too.
    """

    def __init__(self, layout: Layout, rules: AnyRuleset, count: int) -> None:
        self._players, self._count = layout.players, count
        seats = np.arange(layout.players)
        self._orders = (seats[:, None] + seats) % layout.players
        self._firsts = np.arange(count)[:, None] * layout.players
        self._movers = self._blocks = np.empty(0, np.intp)
        self._states = Column()
        self._readers: dict[str, tuple[Column, Column, Callable[[Any], list[Any]]]] = {}
        self._shares: dict[tuple[Kind, str], Rows] = {}
        self._shares_now: dict[Rows, Array] = {}
        self._fixed = [(self._column(path), value) for path, value in layout.fixed.items()]
        self._rows = [self._plan(row.kind, row.source) for row in layout.rows]
        self._kept = Kept(rules, {row.name for row in layout.rows}, count)
        self._extras = self._column("extras")

    def write(self, states: Sequence[Any], movers: Array, observations: Array) -> None:
        """Fill a line of the observations for each state."""
        self._movers, self._blocks = movers, self._orders.take(movers, 0) + self._firsts
        self._states.values, is_whole = states, False
        try:
            for column, whole, read in self._readers.values():
                column.values = read(whole.values)
            for column, value in self._fixed:
                if column.values.count(value) < self._count:
                    raise DoesNotFit
            rows = [each().reshape(self._count, -1) for each in self._rows]
            rows += self._kept.rows(self._extras, movers)
            is_whole = True
        finally:
            # States that outlive their step are slow to free.
            self._states.values = ()
            self._shares_now.clear()
            for column, _, _ in self._readers.values():
                column.end_step(is_whole=is_whole)
        np.concatenate(rows, 1, observations)

    def _plan(self, kind: Kind, source: Source) -> Rows:
        match source, kind:
            case Nothing(), _:
                zeros = np.zeros((self._count, kind.length), np.uint8)
                return lambda: zeros
            case Mover(), _:
                rows = lines([kind.seen_from(n)(n) for n in range(self._players)], kind.length)
                return lambda: rows.take(self._movers, 0)
            case Field(path), Seated() as seated:
                return self._seated(seated, path)
            case Field(path), _:
                return partial(packer(kind), self._column(path))
            case Part(path, pick), _:
                pack = packer(kind)
                parts = only_changes(lambda wholes: pack(Column([*map(pick, wholes.values)])))
                return partial(parts, self._column(path))
            case Size(path), EachSeat(kind=count):
                sizes = self._plan(count, Size(f"{path}.{EACH_SEAT}"))
                return lambda: self._clockwise(sizes())
            case Size(path), Count():
                pack, piles = packer(kind), self._column(path)
                return lambda: pack(Column([*map(len, piles.values)]))
            case Own(path), _:
                shares = self._each_seat(kind, path)
                return lambda: shares()[:, 0]
            case Others(path), _:
                shares, add = self._each_seat(kind, path), _adder(kind)
                return lambda: reduce(add, shares().transpose(1, 0, 2)[1:])
            case Among(path, other), EachSeat(kind=pieces):
                shares, shown = self._each_seat(pieces, path), self._plan(pieces, Field(other))
                return lambda: shares() & shown()[:, None]
            case Together(sources=sources, less=None), _:
                addends, add = [self._plan(kind, each) for each in sources], _adder(kind)
                return lambda: reduce(add, [each() for each in addends])
            case Together(sources=sources, less=Source() as less), _:
                whole, left_out = self._plan(kind, Together(*sources)), self._plan(kind, less)
                return lambda: whole() & ~left_out()
        raise TypeError(f"{type(kind).__name__} cannot be filled from {source}.")

    def _seated(self, kind: Seated, path: str) -> Rows:
        """Rows that depend on the mover. Those that can be are packed for seat 0, and turned."""
        column = self._column(path)
        match kind:
            case Clockwise():
                rows = partial(packer(kind.kind), column)
            case EachSeat() if not kind.is_hashed:
                return self._each_seat(kind.kind, path)
            case EachSeat() | Owners():
                rows = partial(packer(kind), column)
            case Slots():
                return partial(self._slots, packer(kind), column)
            case _:
                packs = [kind.seen_from(seat) for seat in range(self._players)]
                return partial(self._by_mover, packs, column, kind.length)
        return lambda: self._clockwise(rows())

    def _slots(self, pack: PackColumn, column: Column) -> Array:
        rows = pack(column).copy()
        marks = rows[..., -self._players :].transpose(0, 2, 1)
        marks[:] = self._clockwise(marks)
        return rows

    def _by_mover(self, packs: Sequence[Pack], column: Column, length: int) -> Array:
        of_movers = map(packs.__getitem__, self._movers.tolist())
        return lines([*map(call, of_movers, column.values)], length)

    def _each_seat(self, kind: Kind, path: str) -> Rows:
        """The rows of every seat's share of a field, from the mover's. Several rows may ask."""
        pack, column = packer(kind), self._column(f"{path}.{EACH_SEAT}")

        def shares() -> Array:
            if shares not in self._shares_now:
                self._shares_now[shares] = self._clockwise(pack(column))
            return self._shares_now[shares]

        return self._shares.setdefault((kind, path), shares)

    def _column(self, path: str) -> Column:
        """The column that `write` fills with what each state has at that path."""
        if not path:
            return self._states
        if path not in self._readers:
            whole, _, name = path.rpartition(".")
            read = joined if name == EACH_SEAT else reader(name)
            self._readers[path] = Column(), self._column(whole), read
        return self._readers[path][0]

    def _clockwise(self, blocks: Array) -> Array:
        """A block for each seat of each state in turn, put in order from that state's mover."""
        return blocks.reshape(self._blocks.size, -1).take(self._blocks, 0)


def _adder(kind: Kind) -> Callable[[Array, Array], Array]:
    """What makes one pile's rows of two piles' rows."""
    if not isinstance(kind, Tally):
        return np.bitwise_or
    if sum(kind.copies.values()) > 255:
        raise DoesNotFit  # a sum would have to carry
    return np.add
