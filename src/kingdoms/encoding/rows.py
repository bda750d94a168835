"""A game's encoding, stated once as a list of named rows. `batch` reads the same list."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import attrs

from kingdoms.core.support.generated import function
from kingdoms.core.view import View
from kingdoms.encoding.kinds import Count, Kind, Mark, Places
from kingdoms.encoding.seated import EachSeat, seat_mark

T = TypeVar("T")

FIRST_ROWS = "seat", "to_move", "ranks"


class Source:
    """Where a state holds what the seat to move sees in a row."""


@attrs.frozen
class Field(Source):
    """A field of the state."""

    path: str


@attrs.frozen
class Part(Source):
    """What a function picks from a field."""

    path: str
    pick: Callable[[Any], Any]


@attrs.frozen
class Size(Source):
    """How many pieces a pile has, or each seat's pile."""

    path: str


@attrs.frozen
class Own(Source):
    """The mover's share of a field that has one for each seat."""

    path: str


@attrs.frozen
class Others(Source):
    """All the other seats' shares of such a field, together."""

    path: str


@attrs.frozen
class Among(Source):
    """Of each seat's set of pieces, those that are also in another field's."""

    path: str
    other: str


class Together(Source):
    """The pieces of several sources as one pile, `less` those of another."""

    def __init__(self, *sources: Source, less: Source | None = None) -> None:
        self.sources, self.less = sources, less


class Mover(Source):
    """The seat to move."""


class Nothing(Source):
    """No value while the game goes on."""


@attrs.frozen
class Row:
    """One row of an encoding.

    Attributes:
        name: Its name.
        kind: How its value becomes numbers.
        path: Where a view has that value, if not under the row's name. A path such as
            `battle.source` gives `None` if there is no battle.
        source: Where a state has it, if not at the same path.
    """

    name: str
    kind: Kind
    path: str = attrs.Factory(lambda row: row.name, takes_self=True)
    source: Source = attrs.Factory(lambda row: Field(row.path), takes_self=True)


class Layout:
    """A ruleset's rows, after the three that every game has.

    Attributes:
        players: How many seats there are.
        rows: All the rows, in order.
        fixed: The fields of a state that these rows take for granted, by path.
    """

    def __init__(
        self, players: int, rows: Iterable[Row], fixed: Mapping[str, object] | None = None
    ) -> None:
        self.players, self.fixed = players, fixed or {}
        self.rows = [
            Row("seat", Mark(Places(range(players))), source=Mover()),
            Row("to_move", seat_mark(players), source=Mover()),
            Row("ranks", EachSeat(players, Count()), "outcome.ranks", Nothing()),
            *rows,
        ]
        self._encoders: dict[int, Callable[[View], dict[str, Sequence[int]]]] = {}

    def encode(self, view: View) -> dict[str, Sequence[int]]:
        """The view's rows by name. A spectator looks over seat 0's shoulder."""
        seat = view.seat or 0
        if seat not in self._encoders:
            self._encoders[seat] = self._encoder(seat)
        return self._encoders[seat](view)

    def _encoder(self, seat: int) -> Callable[[View], dict[str, Sequence[int]]]:
        # A loop over the rows would take half as long again.
        packs = {f"pack_{n}": row.kind.seen_from(seat) for n, row in enumerate(self.rows)}
        lines = [
            f"    {row.name!r}: {pack}({_reading(row.path)}),"
            for row, pack in zip(self.rows, packs, strict=True)
        ]
        return function("encode", ["view"], ["return {", *lines, "}"], **packs)


def _reading(path: str) -> str:
    whole, _, _ = path.rpartition(".")
    return f"None if view.{whole} is None else view.{path}" if whole else f"view.{path}"


def remembered(make: Callable[..., T]) -> Callable[..., T]:
    """Caches a layout by its ruleset, and by its board if it takes one.

    It knows the last ones at sight, since hashing a ruleset costs half a move.
    """
    cached = lru_cache(maxsize=64)(make)
    last: tuple[Hashable, Hashable, Any] = None, None, None

    def get(rules: Hashable, board: Hashable = None) -> T:
        nonlocal last
        found = last
        if found[0] is not rules or found[1] is not board:
            last = found = rules, board, cached(rules) if board is None else cached(rules, board)
        layout: T = found[2]
        return layout

    return get
