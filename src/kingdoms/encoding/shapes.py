"""How the values of a type become numbers. No two values of a shape have the same row."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import product, repeat
from math import prod
from typing import Any, NamedTuple

from kingdoms.core.support.words import quote
from kingdoms.encoding.kinds import remembering
from kingdoms.encoding.numbers import digits, one_hot


class Unfit(Exception):
    """A type or a value has no row. The words say what to write, and follow a field's name."""


class Shape(NamedTuple):
    """The rows of one type.

    Attributes:
        length: How many numbers a row has.
        pack: What gives a value's row, as a seat sees it.
        size: How many values there are, or 0 if they are not listed.
        rows: What lists their rows.
        is_mark: Whether a row is never all zeros, which can then stand for `None`.
    """

    length: int
    pack: Callable[[Any, int], bytes]
    size: int = 0
    rows: Callable[[], Iterable[bytes]] = tuple
    is_mark: bool = False


def choice(values: Sequence[Any]) -> Shape:
    """A mark for one of some values."""
    rows = {value: one_hot(place, len(values)) for place, value in enumerate(values)}

    def pack(value: Any, seat: int) -> bytes:
        if value not in rows:
            raise Unfit(f"holds {quote(value)}, which its type does not list: add it there")
        return rows[value]

    return Shape(len(values), pack, len(rows), rows.values, is_mark=True)


def a_seat(players: int) -> Shape:
    """A mark for a seat, counted from the viewer's."""
    rows = [one_hot(place, players) for place in range(players)]

    def pack(value: Any, seat: int) -> bytes:
        if value not in range(players):
            raise Unfit(
                f"holds {quote(value)}, which is no seat of {players}: write `Seat | None` and "
                "hold None for nobody, or `int` for another number"
            )
        return rows[int(value) - seat]

    return Shape(players, pack, players, rows.copy, is_mark=True)


def ranged(least: int, most: int) -> Shape:
    """A number less the least, in digits."""
    span = most - least

    def pack(value: Any, seat: int) -> bytes:
        return digits(_whole(value, least, most) - least, span)

    return Shape(
        len(digits(0, span)), pack, span + 1, lambda: map(digits, range(span + 1), repeat(span))
    )


def signed(length: int) -> Shape:
    """A flag for a number below 0, and then its size in so many digits."""
    most = 256**length - 1

    def pack(value: Any, seat: int) -> bytes:
        return bytes([_whole(value, -most, most) < 0]) + abs(int(value)).to_bytes(length)

    return Shape(1 + length, pack)


def _whole(value: Any, least: int, most: int) -> int:
    if not isinstance(value, int):
        raise _mistyped(value, "whole number")
    if not least <= value <= most:
        raise Unfit(
            f"holds {quote(value)}, which is not from {least:,} to {most:,}: give its range, as "
            "`Annotated[int, kingdoms.Between(least, most)]`"
        )
    return value


def optional(shape: Shape) -> Shape:
    """Zeros for `None`. Any other value has a flag first, unless it is a mark."""
    flag = b"" if shape.is_mark else b"\1"
    none = bytes(len(flag) + shape.length)
    return Shape(
        len(none),
        lambda value, seat: none if value is None else flag + shape.pack(value, seat),
        shape.size and shape.size + 1,
        lambda: [none, *(flag + row for row in shape.rows())],
    )


def either(choices: Sequence[tuple[Callable[[Any], bool], Shape]]) -> Shape:
    """A block for each type of a union, as if each were optional. The first that fits is filled."""
    blocks = record([optional(shape) for _, shape in choices])

    def pack(value: Any, seat: int) -> bytes:
        for place, (fits, _) in enumerate(choices):
            if fits(value):
                values = [value if n == place else None for n in range(len(choices))]
                return blocks.pack(tuple(values), seat)
        raise _mistyped(value, "value of its type")

    return Shape(blocks.length, pack, is_mark=True)


def record(shapes: Sequence[Shape], cls: type = tuple, names: Sequence[str] = ()) -> Shape:
    """The rows of a tuple's items, or of a value's fields with these names, end to end."""
    packs = [shape.pack for shape in shapes]

    def pack(value: Any, seat: int) -> bytes:
        if not (isinstance(value, tuple) if cls is tuple else type(value) is cls):
            raise _mistyped(value, cls.__name__)
        items = value if cls is tuple else [getattr(value, name) for name in names]
        if len(items) != len(packs):
            raise _too_long(value, f"{len(packs)}")
        return b"".join([each(item, seat) for each, item in zip(packs, items, strict=True)])

    return Shape(
        sum(shape.length for shape in shapes),
        remembering(pack),
        prod(shape.size for shape in shapes),
        lambda: map(b"".join, product(*(shape.rows() for shape in shapes))),
    )


def per_seat(item: Shape, players: int) -> Shape:
    """A row for each seat's item, the viewer's first."""
    whole = record([item] * players)

    def pack(value: Any, seat: int) -> bytes:
        if not isinstance(value, tuple) or len(value) != players:
            raise Unfit(
                f"holds {quote(value)}, which is no tuple with an item for each of {players} "
                "seats: write `tuple[…, ...]` in place of `PerSeat`"
            )
        return whole.pack(value[seat:] + value[:seat], seat)

    return whole._replace(pack=pack)


def padded(item: Shape, longest: int) -> Shape:
    """A block for each place of a tuple, as if it were optional, with zeros past the end."""
    flag = b"" if item.is_mark else b"\1"
    length = longest * (len(flag) + item.length)

    def pack(value: Any, seat: int) -> bytes:
        if not isinstance(value, tuple):
            raise _mistyped(value, "tuple")
        if len(value) > longest:
            raise _too_long(value, f"{longest} at most")
        return b"".join([flag + item.pack(each, seat) for each in value]).ljust(length, b"\0")

    return Shape(length, remembering(pack))


def flags(item: Shape) -> Shape:
    """A flag for each value that a set can hold."""
    places = {row: place for place, row in enumerate(item.rows())}

    def pack(value: Any, seat: int) -> bytes:
        row = bytearray(len(places))
        for member in _members(value):
            row[places[item.pack(member, seat)]] = 1
        return bytes(row)

    return Shape(len(places), remembering(pack))


def listed(item: Shape, longest: int) -> Shape:
    """A set as a tuple, in the order of its members' rows."""
    whole = padded(item, longest)

    def pack(value: Any, seat: int) -> bytes:
        return whole.pack(tuple(sorted(_members(value), key=lambda m: item.pack(m, seat))), seat)

    return Shape(whole.length, pack)


def _members(value: Any) -> frozenset[Any]:
    if not isinstance(value, frozenset):
        raise _mistyped(value, "frozenset")
    return value


def _mistyped(value: Any, expected: str) -> Unfit:
    return Unfit(f"holds {quote(value)}, which is no {expected}: add that to its type, with `|`")


def _too_long(value: tuple[Any, ...], room: str) -> Unfit:
    return Unfit(
        f"holds a tuple of {len(value)} items, where its row has {room}: give the most that it can "
        "have, as `Annotated[tuple[…, ...], kingdoms.Longest(n)]`"
    )
