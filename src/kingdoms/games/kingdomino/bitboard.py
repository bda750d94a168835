"""How a kingdom's squares map to the bits of an integer.

A plane has one bit for every square within reach of the castle, row by row from the highest bit
down. A spare bit ends each row, so that a shift by one never wraps into the next. A kingdom packs
eight planes into one integer: one for each terrain, then the ones and the twos of its crowns.
"""

from functools import cache
from typing import Any

from kingdoms.games.kingdomino.actions import Place
from kingdoms.games.kingdomino.pieces import SQUARES, Position, Terrain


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

        self.shift = {terrain: order * width for order, terrain in enumerate(Terrain)}
        self.ones, self.twos = 6 * width, 7 * width
        self.stamp = {
            square: 1 << self.shift[square.terrain]
            | (square.crowns & 1) << self.ones
            | (square.crowns >> 1) << self.twos
            for square in SQUARES.values()
        }
        # The castle counts as every terrain, since any half may touch it.
        self.bare = sum(self.castle << shift for shift in self.shift.values())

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
