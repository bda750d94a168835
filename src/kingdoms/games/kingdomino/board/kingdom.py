"""One player's kingdom: where a domino fits, and what the land scores."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypedDict, final

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import quote
from kingdoms.games.kingdomino.actions import Place
from kingdoms.games.kingdomino.board.bitboard import Bitboard, bitboard, bitboard_with
from kingdoms.games.kingdomino.board.score import Area
from kingdoms.games.kingdomino.pieces import DOMINOES, Domino
from kingdoms.games.kingdomino.pieces.squares import (
    Position,
    Square,
    SquareJson,
    Token,
    checked_size,
    is_square,
)

_AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


class PlacedSquare(SquareJson):
    row: int
    column: int


class KingdomJson(TypedDict):
    """A castle, at row and column 0, and the squares around it."""

    size: int
    squares: list[PlacedSquare]


@final
class Kingdom:
    """A castle and the squares around it, as an immutable value. `str` gives its grid.

    Args:
        squares: The squares by row and column; the castle is at 0,0. By default there are none.
        size: The side of the grid that it must fit in, from 3 to 9.

    Raises:
        KingdomsError: The squares do not fit.
    """

    __slots__ = ("bitboard", "free_bits", "land_bits", "with_tokens")

    # These are for the library's own bots and encoders, which only read them.
    bitboard: Bitboard
    land_bits: int  # every plane, as the bitboard lays them out
    free_bits: int  # the empty squares that would keep the kingdom within its size
    with_tokens: dict[Position, Square]  # the squares with tokens; shared, so never changed

    def __init__(self, squares: Mapping[Position, Square] | None = None, size: int = 5) -> None:
        if squares is not None and not isinstance(squares, Mapping):
            raise KingdomsError(f"{quote(squares)} is no mapping: read text with Kingdom.parse.")
        squares, board = squares or {}, bitboard(checked_size(size))
        free = board.leaves[board.index[0, 0]]
        for position, square in squares.items():
            index = board.index.get(position)
            if index is None or not free & board.bit[index] or not is_square(square):
                raise KingdomsError(
                    f"A {size}×{size} kingdom cannot hold {quote(square)} at {quote(position)}."
                )
            free &= board.leaves[index]
        # The planes depend on the squares alone, so that equal kingdoms are equal integers.
        if squares and (others := {each.terrain for each in squares.values()} - {*board.shift}):
            board = bitboard_with(size, tuple(sorted(others)))
        land = board.bare
        for position, square in squares.items():
            land |= board.bits(square) << board.index[position]
        self.bitboard, self.land_bits, self.free_bits = board, land, free
        self.with_tokens = {
            position: square for position, square in squares.items() if square.tokens
        }

    @classmethod
    def parse(cls, text: str | bytes, size: int | None = 5) -> Kingdom:
        """Read a grid, a row to a line: `C` is the castle, `W2` is wheat with two crowns.

        Args:
            text: The grid, as people type it or a spreadsheet saves it.
            size: The side of the grid that it must fit in. `None` takes 5, or 7 if it needs that.

        Raises:
            KingdomsError: The text is wrong or ambiguous at the row and column that it names.
        """
        from kingdoms.games.kingdomino.pieces.spelling import PRINTED  # play reads no text
        from kingdoms.games.kingdomino.reading.grids import read_grid

        grid = read_grid(text, size, PRINTED)
        return Kingdom(grid.squares, grid.size)

    @property
    def size(self) -> int:
        """The side of the grid that it must fit in."""
        return self.bitboard.size

    @property
    def squares(self) -> dict[Position, Square]:
        """The squares by row and column, in reading order, without the castle."""
        board, land = self.bitboard, self.land_bits ^ self.bitboard.bare
        found: dict[Position, Square] = {}
        for row in board.rows:
            if some := land & row:
                found |= _squares(board, some)
        return found | self.with_tokens if self.with_tokens else found

    @property
    def tokens(self) -> dict[Position, tuple[Token, ...]]:
        """The tokens of each square that has any, in reading order."""
        return {
            position: self.with_tokens[position].tokens for position in sorted(self.with_tokens)
        }

    def neighbours(self, position: Position, *, diagonals: bool = False) -> dict[Position, Square]:
        """The squares that share an edge with a position, or a corner too. The castle is none."""
        (row, column), found = position, {}
        board, land, with_tokens = self.bitboard, self.land_bits, self.with_tokens
        every_plane = board.every_plane
        for near, index in _near(board, row, column, diagonals):
            if square := with_tokens.get(near) or board.square.get(land >> index & every_plane):
                found[near] = square
        return found

    def _at(self, position: Position) -> Square | None:
        board, index = self.bitboard, self.bitboard.index.get(position)
        if index is None or position == (0, 0) or position in self.with_tokens:
            return self.with_tokens.get(position)
        return board.square.get(self.land_bits >> index & board.every_plane)

    @property
    def reach(self) -> tuple[Position, ...]:
        """Every position that a kingdom of this size can have, 0,0 included, in reading order."""
        return tuple(self.bitboard.index)

    @property
    def corners(self) -> tuple[Position, ...]:
        """The grid's four corners in reading order; none until the kingdom spans it both ways."""
        top, left, bottom, right = self.bounds
        if not bottom - top == right - left == self.size - 1:
            return ()
        return (top, left), (top, right), (bottom, left), (bottom, right)

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """The top row, left column, bottom row and right column in use, the castle's included."""
        board = self.bitboard
        land = 0
        for shift in board.shift.values():
            land |= self.land_bits >> shift
        # With the free squares it makes a rectangle, with sides `size - 1` from the far bounds.
        room, span = land & board.plane | self.free_bits, board.size - 1
        first_row, first_column = board.position[room.bit_length() - 1]
        last_row, last_column = board.position[(room & -room).bit_length() - 1]
        return last_row - span, last_column - span, first_row + span, first_column + span

    @property
    def crowns(self) -> int:
        """How many crowns it holds."""
        board, land = self.bitboard, self.land_bits
        # Each shift leaves the higher planes in, so a two is counted twice and a four four times.
        counts = [(land >> shift).bit_count() for shift in (board.ones, board.twos, board.fours)]
        return counts[0] + counts[1] + 2 * counts[2]

    @property
    def areas(self) -> tuple[Area, ...]:
        """Every area, by terrain and then from the top."""
        board = self.bitboard
        land, plane = self.land_bits ^ board.bare, board.plane
        found: tuple[Area, ...] = ()
        for shift, with_crowns in board.with_crowns:
            if same := land >> shift & plane:
                found += _areas_of_one(board, land & same * with_crowns)
        return found

    @property
    def crowned_areas(self) -> tuple[Area, ...]:
        """The areas that hold a crown, and so score."""
        board, land = self.bitboard, self.land_bits
        return _areas(
            board, land ^ board.bare, land >> board.ones | land >> board.twos | land >> board.fours
        )

    @property
    def located_areas(self) -> tuple[tuple[Area, tuple[Position, ...]], ...]:
        """Every area as in `areas`, each with the positions of its squares."""
        planes: list[int] = []
        areas = _areas(
            self.bitboard, self.land_bits ^ self.bitboard.bare, self.bitboard.plane, planes
        )
        return tuple(zip(areas, [tuple(self.bitboard.positions(p)) for p in planes], strict=True))

    @property
    def score(self) -> int:
        """Its points without bonuses: squares times crowns, for each area."""
        return sum([area.points for area in self.crowned_areas])

    def placements(self, domino: Domino | int) -> tuple[Place, ...]:
        """The legal places for a domino, or a printed domino's number. Empty means a discard."""
        _, a, b = domino if type(domino) is Domino else _printed(domino)
        board, land, free = self.bitboard, self.land_bits, self.free_bits
        plane, stride = board.plane, board.stride
        try:
            shift_a, shift_b = board.shift[a.terrain], board.shift[b.terrain]
        except KeyError:
            # A terrain that is new here gets a spare plane, which holds the castle alone.
            spare = board.fours + board.width
            land |= board.castle << spare
            shift_a, shift_b = board.shift.get(a.terrain, spare), board.shift.get(b.terrain, spare)
        same = land >> shift_a & plane
        for_a = (same << 1 | same >> 1 | same << stride | same >> stride) & free
        same = land >> shift_b & plane
        for_b = (same << 1 | same >> 1 | same << stride | same >> stride) & free
        return self._pairs(for_a, for_b, a != b)

    def spaces(self, domino: Domino | int) -> tuple[Place, ...]:
        """The places where a domino has room, whether or not it would connect."""
        _, a, b = domino if type(domino) is Domino else _printed(domino)
        return self._pairs(self.free_bits, 0, a != b)

    def _pairs(self, for_a: int, for_b: int, turn_round: bool) -> tuple[Place, ...]:
        """Two free squares side by side, with half a on `for_a` or half b on `for_b`."""
        board, free = self.bitboard, self.free_bits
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
        board, free = self.bitboard, self.free_bits
        try:
            i, j = board.index.get(placement.a, 0), board.index.get(placement.b, 0)
            land = self.land_bits | board.stamp[a] << i | board.stamp[b] << j
        except KeyError:
            land = 0  # a half has tokens, or a terrain that is new here
        except (AttributeError, TypeError):
            raise KingdomsError(
                f"Give a domino and a Place, not {quote(domino)} and {quote(placement)}."
            ) from None
        if not (free & board.bit[i] and free & board.bit[j] and i - j in board.sides):
            raise KingdomsError(f"The kingdom has no room to {placement}.")
        if not land:
            return self._with({placement.a: a, placement.b: b})
        grown = object.__new__(Kingdom)
        grown.bitboard = board
        grown.land_bits = land
        grown.free_bits = free & board.leaves[i] & board.leaves[j]
        grown.with_tokens = self.with_tokens
        return grown

    def put(self, position: Position, token: Token) -> Kingdom:
        """The kingdom with a token on a square. Its areas count the crowns added or covered.

        Raises:
            KingdomsError: There is no square there, or it cannot take the token.
        """
        return self._with({position: self._square(position).put(token)})

    def take(self, position: Position, token: Token) -> Kingdom:
        """The kingdom with a token taken off a square.

        Raises:
            KingdomsError: There is no such token there.
        """
        return self._with({position: self._square(position).take(token)})

    def _square(self, position: Position) -> Square:
        if square := isinstance(position, tuple) and self._at(position):
            return square
        raise KingdomsError(f"The kingdom has no square at {quote(position)}.")

    def _with(self, squares: dict[Position, Square]) -> Kingdom:
        """The kingdom with squares added where they fit, or with other tokens on its own."""
        board, land, free = self.bitboard, self.land_bits, self.free_bits
        if not all(
            is_square(square) and square.terrain in board.shift for square in squares.values()
        ):
            return Kingdom(self.squares | squares, self.size)
        for position, square in squares.items():
            index = board.index[position]
            land = land & ~(board.every_plane << index) | board.bits(square) << index
            free &= board.leaves[index]
        changed = object.__new__(Kingdom)
        changed.bitboard, changed.land_bits, changed.free_bits = board, land, free
        changed.with_tokens = {
            at: it for at, it in (self.with_tokens | squares).items() if it.tokens
        }
        return changed

    def svg(self) -> str:
        """The kingdom as a picture."""
        from kingdoms.games.kingdomino.drawing import kingdom_svg

        return kingdom_svg(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def to_dict(self) -> KingdomJson:
        """Its `size`, and its `squares` with `row`, `column`, `terrain`, `crowns`, any `tokens`."""
        squares: list[PlacedSquare] = [
            {"row": row, "column": column, **square.to_json()}
            for (row, column), square in self.squares.items()
        ]
        return {"size": self.size, "squares": squares}

    def __str__(self) -> str:
        top, left, bottom, right = self.bounds
        cells = {(0, 0): "C"} | {position: str(square) for position, square in self.squares.items()}
        widths = dict.fromkeys(range(left, right + 1), 2)
        for (_, column), cell in cells.items():
            widths[column] = max(widths[column], len(cell))
        return "\n".join(
            " ".join(
                cells.get((row, column), ".").ljust(widths[column]) for column in widths
            ).rstrip()
            for row in range(top, bottom + 1)
        )

    def __repr__(self) -> str:
        if self.with_tokens or self.bitboard.others:
            return f"<Kingdom {str(self)!r}, size={self.size}>"
        return f"Kingdom.parse({str(self)!r}, size={self.size})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Kingdom):
            return NotImplemented
        mine = self.land_bits, self.size, self.bitboard.others, self.with_tokens
        return mine == (other.land_bits, other.size, other.bitboard.others, other.with_tokens)

    def __hash__(self) -> int:
        if self.with_tokens:
            return hash((self.land_bits, frozenset(self.with_tokens)))
        return hash(self.land_bits)

    def __reduce__(self) -> tuple[object, ...]:
        return Kingdom, (self.squares, self.size)


def _areas(
    board: Bitboard, land: int, starts: int, planes: list[int] | None = None
) -> tuple[Area, ...]:
    """The areas that include any of these squares. It adds their planes to any list given."""
    plane, stride, bit = board.plane, board.stride, board.bit
    ones, twos, fours = land >> board.ones & plane, land >> board.twos, land >> board.fours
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
            if fours:
                crowns += 4 * (area & fours).bit_count()
            found.append(Area(terrain, squares, crowns, squares * crowns))
            if planes is not None:
                planes.append(area)
            left &= ~area
    return tuple(found)


# Bots have a rule score many kingdoms that differ in a domino, and so share most of these parts.


@lru_cache(maxsize=2048)
def _areas_of_one(board: Bitboard, terrain: int) -> tuple[Area, ...]:
    return _areas(board, terrain, board.plane)


@lru_cache(maxsize=2048)
def _squares(board: Bitboard, row: int) -> dict[Position, Any]:
    built = 0
    for shift in board.shift.values():
        built |= row >> shift
    # Only tokens give a square more crowns than the table has, and such a square is kept whole.
    return {
        position: board.square.get(row >> board.index[position] & board.every_plane)
        for position in board.positions(built & board.plane)
    }


@lru_cache(maxsize=2048)
def _near(board: Bitboard, row: int, column: int, diagonals: bool) -> list[tuple[Position, int]]:
    steps = [step for step in _AROUND if diagonals or 0 in step]
    near = [(row + down, column + right) for down, right in steps]
    return [(at, board.index[at]) for at in near if at in board.index and at != (0, 0)]


def _printed(number: object) -> Domino:
    if isinstance(number, Domino):
        return number
    if type(number) is not int or not 1 <= number <= len(DOMINOES):
        raise KingdomsError(f"There is no domino {quote(number)}: they run from 1 to 48.")
    return DOMINOES[number - 1]
