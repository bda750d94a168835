"""The outline of a kingdom, as planes of its bitboard."""

from functools import cache

from kingdoms.games.kingdomino.bitboard import bitboard
from kingdoms.games.kingdomino.kingdom import Kingdom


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
    board, land = kingdom._board, 0
    for shift in board.shift.values():
        land |= kingdom._land >> shift
    return land & board.plane


def around(squares: int, stride: int) -> int:
    """The squares that share an edge with any of these. Some may lie off the plane."""
    return squares << 1 | squares >> 1 | squares << stride | squares >> stride


def is_centred(kingdom: Kingdom) -> bool:
    """Whether it lies within the grid centred on its castle."""
    return not built(kingdom) & ~centred_grid(kingdom.size)


def has_no_hole(kingdom: Kingdom) -> bool:
    """Whether every empty square of the centred grid has an empty neighbour there."""
    empty = centred_grid(kingdom.size) & ~built(kingdom)
    return not empty & ~around(empty, kingdom._board.stride)
