"""A view's plain fields as their types say: a board, something for each seat, or a seat."""

from collections.abc import Iterator
from enum import Enum
from math import isqrt
from typing import Any, NamedTuple, get_args

from kingdoms.core.declaring.annotations import meaning
from kingdoms.core.declaring.mark import Mark
from kingdoms.drawing.captions import describe, item_types
from kingdoms.drawing.colours import NAMED
from kingdoms.drawing.faces import INKS
from kingdoms.drawing.looks import spellings, told_apart
from kingdoms.drawing.svg import seat_colour

MOST_SQUARES = 2_500


class Board(NamedTuple):
    """A field that is a grid. A square has one mark at most, whose emblem is its sign in text."""

    name: str
    squares: dict[tuple[int, int], list[Mark]]


def counters(name: str, value: Any, kind: Any, players: int) -> Iterator[Mark]:
    """A counter for each seat, if the field has an item for each."""
    if meaning(kind).is_per_seat and isinstance(value, tuple) and len(value) == players:
        for seat, (item, own) in enumerate(zip(value, item_types(kind), strict=False)):
            yield Mark(name, describe(item, kind=own), seat=seat)


def board(name: str, value: Any, kind: Any) -> Board | None:
    """A grid: rows of numbers, seats or enums, or a square number of optional ones."""
    if type(value) is not tuple or not value or meaning(kind).is_per_seat:
        return None
    row = next(item_types(kind))
    side = isqrt(len(value))
    if side > 2 and side * side == len(value) and meaning(row).is_optional:
        rows, cell = [value[n : n + side] for n in range(0, len(value), side)], row
    elif get_args(meaning(row).bare)[1:] == (...,) and all(type(r) is tuple for r in value):
        rows, cell = [*value], next(item_types(row))
    else:
        return None
    items = {(r, c): item for r, each in enumerate(rows) for c, item in enumerate(each)}
    is_plain = all(
        item is None or isinstance(item, Enum) or (isinstance(item, int) and -99 <= item <= 999)
        for item in items.values()
    )
    if not (is_plain and 0 < len(items) <= MOST_SQUARES):
        return None
    marks = {item: _token(item, cell) for item in items.values()}
    return Board(name, {at: marks[item] for at, item in items.items()})


def _token(item: int | Enum | None, kind: Any) -> list[Mark]:
    if isinstance(item, Enum):
        names = [each.name.lower().replace("_", " ") for each in type(item)]
        name = item.name.lower().replace("_", " ")
        sign = told_apart([*names, name], lambda name: spellings(name, 1))[name]
        ink = name if name in NAMED else INKS[[*names, name].index(name) % len(INKS)]
        return [] if name in ("empty", "none") else [Mark(name, emblem=sign, colour=ink)]
    if item is None or item is False:
        return []
    if item is True:
        return [Mark("yes", emblem="#", colour="black")]
    if meaning(kind).is_seat:
        return [Mark(f"Seat {item}", emblem=str(item), colour=seat_colour(item), seat=item)]
    return [
        Mark(str(item), emblem=str(item), colour=INKS[(item - 1) % len(INKS)] if item else "white")
    ]
