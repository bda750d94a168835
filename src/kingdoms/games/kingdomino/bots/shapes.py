"""The outline of a kingdom, as planes of its bitboard."""

from functools import cache, lru_cache
from typing import NamedTuple

from kingdoms.games.kingdomino.board.bitboard import bitboard
from kingdoms.games.kingdomino.board.kingdom import Kingdom


@cache
def centred_grid(size: int) -> int:
    """The squares of the grid that has the castle at its centre."""
    board = bitboard(size)
    return sum(
        board.bit[index]
        for (row, column), index in board.index.items()
        if max(abs(row), abs(column)) <= size // 2
    )


def built(kingdom: Kingdom) -> int:
    """The squares in use, the castle's included."""
    board, land = kingdom.bitboard, 0
    for shift in board.shift.values():
        land |= kingdom.land_bits >> shift
    return land & board.plane


def around(squares: int, stride: int) -> int:
    """The squares that share an edge with any of these. Some may lie off the plane."""
    return squares << 1 | squares >> 1 | squares << stride | squares >> stride


def parts(squares: int, stride: int) -> list[int]:
    """The edge-connected parts of a plane."""
    found = []
    while squares:
        part, grown = 0, squares & -squares
        while grown != part:
            part = grown
            grown = (part | part << 1 | part >> 1 | part << stride | part >> stride) & squares
        squares ^= part
        found.append(part)
    return found


def is_centred(kingdom: Kingdom) -> bool:
    """Whether it lies within the grid centred on its castle."""
    return not built(kingdom) & ~centred_grid(kingdom.size)


def has_no_hole(empty: int, stride: int) -> bool:
    """Whether each of these empty squares has another for a neighbour."""
    return not empty & ~around(empty, stride)


class Room(NamedTuple):
    """The empty part of a kingdom.

    Attributes:
        usable: The squares that a domino could cover.
        pockets: Each connected part of those, with about how many dominoes it holds.
        capacity: About how many dominoes they hold in all.
        dead_ends: How many of the squares have just one empty neighbour.
        breadth: The square root of the number of empty blocks of two by two.
    """

    usable: int
    pockets: tuple[tuple[int, int], ...]
    capacity: int
    dead_ends: int
    breadth: float


@lru_cache(maxsize=8192)
def room(empty: int, stride: int) -> Room:
    """What can be built on these squares."""
    usable = empty & around(empty, stride)
    pockets = [(pocket, _capacity(pocket, stride)) for pocket in parts(usable, stride)]
    pairs = usable & usable >> 1
    return Room(
        usable,
        tuple(pockets),
        sum([capacity for _, capacity in pockets]),
        _dead_ends(usable, stride).bit_count(),
        (pairs & pairs >> stride).bit_count() ** 0.5,
    )


def _dead_ends(empty: int, stride: int) -> int:
    left, right, up, down = empty << 1, empty >> 1, empty << stride, empty >> stride
    return empty & (left ^ right ^ up ^ down) & ~(left & right | up & down)


def _capacity(empty: int, stride: int) -> int:
    """A dead end is covered in only one way; any other domino takes a light and a dark square."""
    forced = 0
    while ends := _dead_ends(empty, stride):
        end = ends & -ends
        empty &= ~(end | around(end, stride))
        forced += 1
    empty &= around(empty, stride)
    dark = (empty & _dark_squares(stride)).bit_count()
    return forced + min(dark, empty.bit_count() - dark)


@cache
def _dark_squares(stride: int) -> int:
    return sum(1 << index for index in range(stride**2) if sum(divmod(index, stride)) % 2)
