"""How a kingdom's squares map to the bits of an integer.

A plane has one bit for every square within reach of the castle, row by row from the highest bit
down. A spare bit ends each row, so that a shift by one never wraps into the next. A kingdom packs
eight planes into one integer: one for each terrain, then the ones and the twos of its crowns.
"""

from functools import cache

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
        rows, columns = ({n: self._band(axis, n) for n in reach} for axis in (0, 1))
        self.leaves = {
            index: rows[row] & columns[column] ^ self.bit[index]
            for (row, column), index in self.index.items()
        }
        # With half b to the right, below, to the left and above; by the `bit_length` of half a.
        self.places = [
            {
                index + 1: Place((row, column), (row + down, column + right))
                for (row, column), index in self.index.items()
                if (row + down, column + right) in self.index
            }
            for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))
        ]

    def _band(self, axis: int, line: int) -> int:
        near = (i for position, i in self.index.items() if abs(position[axis] - line) < self.size)
        return sum(self.bit[index] for index in near)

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
