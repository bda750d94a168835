"""How a kingdom's squares map to the bits of an integer.

A plane has one bit for every square within reach of the castle, row by row from the highest bit
down. A spare bit ends each row, so that a shift by one never wraps into the next. A kingdom packs
its planes into one integer: one for each printed terrain, one for each other terrain that it holds,
and then the ones, the twos and the fours of its crowns.
"""

from copy import copy
from functools import cache, lru_cache
from typing import Any

from kingdoms.games.kingdomino.actions import Place
from kingdoms.games.kingdomino.pieces import MAX_CROWNS, Position, Square, Terrain


class Bitboard:
    """The tables for kingdoms of one size."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.stride = stride = 2 * size
        self.width = width = stride * (stride - 1)
        reach = range(1 - size, size)
        self.index: dict[Position, int] = {
            (row, column): width - 1 - (row + size - 1) * stride - (column + size - 1)
            for row in reach
            for column in reach
        }
        self.position = {index: position for position, index in self.index.items()}
        self.bit = [1 << index for index in range(width)]
        self.sides = {1, -1, stride, -stride}
        self.castle = self.bit[self.index[0, 0]]
        self.plane = sum(self.bit[index] for index in self.position)

        self._lay_planes(())

        # What can share a kingdom with a square, less the square itself.
        row_bits = [sum(self.bit[self.index[row, column]] for column in reach) for row in reach]
        column_bits = [sum(self.bit[self.index[row, column]] for row in reach) for column in reach]
        rows = {n: sum(row_bits[max(0, n) : n + stride - 1]) for n in reach}
        columns = {n: sum(column_bits[max(0, n) : n + stride - 1]) for n in reach}
        self.leaves = {
            index: rows[row] & columns[column] ^ self.bit[index]
            for (row, column), index in self.index.items()
        }
        # Multiplying a plane by `copies` repeats it once for each way that a domino can lie, and
        # by `steps` also moves each copy, so that half b's square falls on half a's.
        gap = width + 2 * stride
        self.places: list[Any] = [None] * (4 * gap + 1)  # by `bit_length`, as is `top_bit`
        self.top_bit = [0, *(1 << index for index in range(4 * gap))]
        copies, steps = [], []
        for way, (down, right) in enumerate([(0, 1), (1, 0), (0, -1), (-1, 0)]):
            offset = (3 - way) * gap + stride
            copies.append(1 << offset)
            steps.append(1 << offset + down * stride + right)
            for (row, column), index in self.index.items():
                if (b := (row + down, column + right)) in self.index:
                    self.places[offset + index + 1] = Place((row, column), b)
        self.all_ways = sum(copies), sum(steps)
        self.two_ways = sum(copies[:2]), sum(steps[:2])

    def _lay_planes(self, others: tuple[Terrain, ...]) -> None:
        width, terrains = self.width, [*Terrain, *others]
        self.others = others
        self.shift = {terrain: order * width for order, terrain in enumerate(terrains)}
        self.ones, self.twos, self.fours = [(len(terrains) + n) * width for n in range(3)]
        squares = [Square(t, crowns) for t in terrains for crowns in range(MAX_CROWNS + 1)]
        self.stamp = {square: self.bits(square) for square in squares}
        self.square = {bits: square for square, bits in self.stamp.items()}
        # The castle counts as every terrain, since any half may touch it.
        self.bare = sum(self.castle << shift for shift in self.shift.values())
        self.every_plane = sum(1 << order * width for order in range(len(terrains) + 3))
        # Multiplying a terrain's plane by this puts it in its place, and on those of the crowns.
        crowns = 1 << self.ones | 1 << self.twos | 1 << self.fours
        self.with_crowns = [(shift, 1 << shift | crowns) for shift in self.shift.values()]
        row = ((1 << self.stride) - 1) * self.every_plane
        self.rows = [row << start for start in range(width - self.stride, -1, -self.stride)]

    def bits(self, square: Square) -> int:
        """A square's terrain and crowns, at the lowest bit of their planes."""
        terrain, crowns = square
        return (
            1 << self.shift[terrain]
            | (crowns & 1) << self.ones
            | (crowns >> 1 & 1) << self.twos
            | (crowns >> 2) << self.fours
        )

    def positions(self, plane: int) -> list[Position]:
        """The squares of a plane, in reading order."""
        found = []
        while plane:
            index = plane.bit_length() - 1
            found.append(self.position[index])
            plane ^= self.bit[index]
        return found


@cache
def bitboard(size: int) -> Bitboard:
    """The shared tables for a size that has been checked."""
    return Bitboard(size)


@lru_cache(maxsize=256)
def bitboard_with(size: int, others: tuple[Terrain, ...]) -> Bitboard:
    """The tables for a kingdom that holds terrains besides the printed six."""
    if not others:
        return bitboard(size)
    board = copy(bitboard(size))
    board._lay_planes(others)
    return board
