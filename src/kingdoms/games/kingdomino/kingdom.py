"""One player's kingdom: where a domino fits, and what the land scores."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, final

from kingdoms.core.errors import KingdomsError
from kingdoms.core.words import quote
from kingdoms.games.kingdomino.actions import Place
from kingdoms.games.kingdomino.bitboard import Bitboard, bitboard
from kingdoms.games.kingdomino.pieces import DOMINOES, Domino, Position, Square, is_square
from kingdoms.games.kingdomino.score import Area

SIZES = (3, 9)


@final
class Kingdom:
    """A castle and the squares around it, as an immutable value. `str` gives its grid.

    Args:
        squares: The squares by row and column; the castle is at 0,0. By default there are none.
        size: The side of the grid that it must fit in, from 3 to 9.

    Raises:
        KingdomsError: The squares do not fit.
    """

    __slots__ = ("_board", "_free", "_land")

    _board: Bitboard
    _land: int
    _free: int  # the empty squares that would keep the kingdom within its size

    def __init__(self, squares: Mapping[Position, Square] | None = None, size: int = 5) -> None:
        if type(size) is not int or not SIZES[0] <= size <= SIZES[1]:
            raise KingdomsError(f"A kingdom's size is {SIZES[0]} to {SIZES[1]}, not {quote(size)}.")
        if squares is not None and not isinstance(squares, Mapping):
            raise KingdomsError(f"{quote(squares)} is no mapping: read text with Kingdom.parse.")
        board = bitboard(size)
        land, free = board.bare, board.leaves[board.index[0, 0]]
        for position, square in squares.items() if squares else ():
            index = board.index.get(position)
            if index is None or not free & board.bit[index] or not is_square(square):
                raise KingdomsError(
                    f"A {size}×{size} kingdom cannot hold {quote(square)} at {quote(position)}."
                )
            land |= board.stamp[square] << index
            free &= board.leaves[index]
        self._board, self._land, self._free = board, land, free

    @classmethod
    def parse(cls, text: str | bytes, size: int | None = 5) -> Kingdom:
        """Read a grid, a row to a line: `C` is the castle, `W2` is wheat with two crowns.

        Args:
            text: The grid, as people type it or a spreadsheet saves it.
            size: The side of the grid that it must fit in. `None` takes 5, or 7 if it needs that.

        Raises:
            KingdomsError: The text is wrong or ambiguous at the row and column that it names.
        """
        from kingdoms.games.kingdomino.grids import read_grid

        return read_grid(text, size)

    @property
    def size(self) -> int:
        """The side of the grid that it must fit in."""
        return self._board.size

    @property
    def squares(self) -> dict[Position, Square]:
        """The squares by row and column, in reading order, without the castle."""
        board, land = self._board, self._land ^ self._board.bare
        found = {}
        for terrain, shift in board.shift.items():
            for position in board.positions(land >> shift & board.plane):
                index = board.index[position]
                crowns = (land >> board.ones + index & 1) + 2 * (land >> board.twos + index & 1)
                found[position] = Square(terrain, crowns)
        return dict(sorted(found.items()))

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """The top row, left column, bottom row and right column in use, the castle's included."""
        board = self._board
        land = 0
        for shift in board.shift.values():
            land |= self._land >> shift
        land &= board.plane
        top, _ = board.position[land.bit_length() - 1]
        bottom, _ = board.position[(land & -land).bit_length() - 1]
        row, full = 0, (1 << board.stride) - 1
        while land:
            row |= land & full
            land >>= board.stride
        _, left = board.position[row.bit_length() - 1]
        _, right = board.position[(row & -row).bit_length() - 1]
        return top, left, bottom, right

    @property
    def crowns(self) -> int:
        """How many crowns it holds."""
        board = self._board
        return (self._land >> board.ones).bit_count() + (self._land >> board.twos).bit_count()

    @property
    def areas(self) -> tuple[Area, ...]:
        """Every area, by terrain and then from the top."""
        return self._areas(self._board.plane)

    @property
    def crowned_areas(self) -> tuple[Area, ...]:
        """The areas that hold a crown, and so score."""
        return self._areas(self._land >> self._board.ones | self._land >> self._board.twos)

    @property
    def score(self) -> int:
        """Its points without bonuses: squares times crowns, for each area."""
        return sum([area.points for area in self.crowned_areas])

    def _areas(self, starts: int) -> tuple[Area, ...]:
        """The areas that include any of these squares."""
        board, land = self._board, self._land ^ self._board.bare
        plane, stride, bit = board.plane, board.stride, board.bit
        ones, twos = land >> board.ones & plane, land >> board.twos
        found = []
        for terrain, shift in board.shift.items():
            same = land >> shift & plane
            left = same & starts
            while left:
                area, grown = 0, bit[left.bit_length() - 1]
                while grown != area:
                    area = grown
                    grown = (area | area << 1 | area >> 1 | area << stride | area >> stride) & same
                squares = area.bit_count()
                crowns = (area & ones).bit_count() + 2 * (area & twos).bit_count()
                found.append(Area(terrain, squares, crowns, squares * crowns))
                left &= ~area
        return tuple(found)

    def placements(self, domino: Domino | int) -> tuple[Place, ...]:
        """The legal places for a domino, or a printed domino's number. Empty means a discard."""
        _, a, b = domino if type(domino) is Domino else _printed(domino)
        board, land, free = self._board, self._land, self._free
        plane, stride = board.plane, board.stride
        same = land >> board.shift[a.terrain] & plane
        for_a = (same << 1 | same >> 1 | same << stride | same >> stride) & free
        same = land >> board.shift[b.terrain] & plane
        for_b = (same << 1 | same >> 1 | same << stride | same >> stride) & free
        return self._pairs(for_a, for_b, a != b)

    def spaces(self, domino: Domino | int) -> tuple[Place, ...]:
        """The places where a domino has room, whether or not it would connect."""
        _, a, b = domino if type(domino) is Domino else _printed(domino)
        return self._pairs(self._free, 0, a != b)

    def _pairs(self, for_a: int, for_b: int, turn_round: bool) -> tuple[Place, ...]:
        """Two free squares side by side, with half a on `for_a` or half b on `for_b`."""
        board, free = self._board, self._free
        copies, steps = board.all_ways if turn_round else board.two_ways
        ways = for_a * copies & free * steps | free * copies & for_b * steps
        places, top_bit, found = board.places, board.top_bit, []
        while ways:
            top = ways.bit_length()
            found.append(places[top])
            ways ^= top_bit[top]
        return tuple(found)

    def place(self, domino: Domino | int, placement: Place) -> Kingdom:
        """The kingdom with a domino added. Whether it connects is for the rules to say.

        Raises:
            KingdomsError: The domino has no room there.
        """
        _, a, b = domino if type(domino) is Domino else _printed(domino)
        board, free = self._board, self._free
        try:
            i, j = board.index.get(placement.a, 0), board.index.get(placement.b, 0)
            land = self._land | board.stamp[a] << i | board.stamp[b] << j
        except (AttributeError, KeyError, TypeError):
            raise KingdomsError(
                f"Give a domino and a Place, not {quote(domino)} and {quote(placement)}."
            ) from None
        if not (free & board.bit[i] and free & board.bit[j] and i - j in board.sides):
            raise KingdomsError(f"The kingdom has no room to {placement}.")
        grown = object.__new__(Kingdom)
        grown._board = board
        grown._land = land
        grown._free = free & board.leaves[i] & board.leaves[j]
        return grown

    def svg(self) -> str:
        """The kingdom as a picture."""
        from kingdoms.games.kingdomino.drawing import kingdom_svg

        return kingdom_svg(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def to_dict(self) -> dict[str, Any]:
        """Its `size`, and its `squares` with `row`, `column`, `terrain` and `crowns`."""
        squares = [
            {"row": row, "column": column, "terrain": terrain.value, "crowns": crowns}
            for (row, column), (terrain, crowns) in self.squares.items()
        ]
        return {"size": self.size, "squares": squares}

    def __str__(self) -> str:
        top, left, bottom, right = self.bounds
        cells = {(0, 0): "C"} | {position: str(square) for position, square in self.squares.items()}
        return "\n".join(
            " ".join(
                cells.get((row, column), ".").ljust(2) for column in range(left, right + 1)
            ).rstrip()
            for row in range(top, bottom + 1)
        )

    def __repr__(self) -> str:
        return f"Kingdom.parse({str(self)!r}, size={self.size})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Kingdom):
            return NotImplemented
        return self._land == other._land and self.size == other.size

    def __hash__(self) -> int:
        return hash(self._land)

    def __reduce__(self) -> tuple[object, ...]:
        return Kingdom, (self.squares, self.size)


def _printed(number: object) -> Domino:
    if isinstance(number, Domino):
        return number
    if type(number) is not int or not 1 <= number <= len(DOMINOES):
        raise KingdomsError(f"There is no domino {quote(number)}: they run from 1 to 48.")
    return DOMINOES[number - 1]
