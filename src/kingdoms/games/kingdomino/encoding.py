"""A view as rows of numbers. Trained models depend on every place in them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING

from kingdoms.core.errors import RulesetError
from kingdoms.encoding.declared import digits, one_hot
from kingdoms.encoding.seats import per_ruleset, seen_from
from kingdoms.games.kingdomino.board.bitboard import Bitboard
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.box import Pieces, unlisted
from kingdoms.games.kingdomino.pieces import Domino, Square
from kingdoms.games.kingdomino.state import Slot
from kingdoms.games.kingdomino.view import View

if TYPE_CHECKING:
    from kingdoms.games.kingdomino.rules import Kingdomino

_number = itemgetter(0)  # of a domino
_BITS = bytes.maketrans(b"01", b"\0\1")


class Layout:
    """What is fixed for a ruleset."""

    def __init__(self, rules: Kingdomino) -> None:
        self.rules, self.pieces = rules, Pieces.of(rules)
        self.box = {domino.number: place for place, domino in enumerate(sorted(rules.dominoes()))}
        self.slots, self.kings = rules.column_size(), rules.players * rules.kings_each()
        self.no_domino = bytes(2 * (len(self.pieces.terrains) + 1))
        self.has_other_terrains = self.pieces.terrains != (*Kingdom().bitboard.shift,)
        self.faces: dict[int, tuple[Domino, bytes]] = {}
        self.flags = lru_cache(maxsize=4096)(self._flags)

    def _flags(self, numbers: Iterable[int]) -> bytes:
        """A 1 for each of these dominoes."""
        row = bytearray(len(self.box))
        for number in numbers:
            row[self.box[number]] = 1
        return bytes(row)

    def face(self, domino: Domino) -> bytes:
        """Both its halves. A variant may have changed them since its number was last met."""
        known = self.faces.get(number := domino[0])
        if known is None or known[0] is not domino:
            known = self.faces[number] = domino, self.half(domino.a) + self.half(domino.b)
        return known[1]

    def column(
        self, slots: Sequence[Slot], marks: Mapping[int | None, bytes]
    ) -> tuple[bytes, bytes]:
        """Its dominoes with their kings, and the place in it of each domino in the box."""
        box, faces = self.box, self.faces
        row, places, place = b"", bytearray(len(box)), 0
        for domino, king in slots:
            places[box[number := domino[0]]] = place = place + 1
            known = faces.get(number)
            row += (known[1] if known and known[0] is domino else self.face(domino)) + marks[king]
        width = self.slots * (len(self.no_domino) + len(marks[None]))
        return row.ljust(width, b"\0"), bytes(places)

    def half(self, square: Square) -> bytes:
        """A mark for its terrain, and its crowns. A piece that has no row is refused."""
        terrains = self.pieces.terrains
        if square.terrain not in terrains:
            raise unlisted(self.rules, square.terrain)
        self.tokens(square)
        mark = one_hot(terrains.index(square.terrain), len(terrains))
        return mark + bytes([square.crowns])

    def tokens(self, square: Square) -> bytes:
        """How many of each token lie on a square."""
        for token in square.tokens:
            if token not in self.pieces.tokens:
                raise unlisted(self.rules, token)
        return bytes([square.tokens.count(token) for token in self.pieces.tokens])


_layout = per_ruleset(Layout)


def encode(view: View) -> dict[str, Sequence[int]]:
    """The rows that docs/reference/encodings.md describes."""
    layout, seats = _layout(view.rules), seen_from(view.seat, view.rules.players)
    (current, upcoming), domino, marks = view.columns, view.domino, seats.marks
    try:
        unseen = layout.flags((*map(_number, view.unseen),))
        placing, current_numbers = layout.column(current, marks)
        claimable, upcoming_numbers = layout.column(upcoming, marks)
    except KeyError as error:
        raise RulesetError(f"Domino {error.args[0]} is in play, but dominoes() lacks it.") from None
    claiming = b"".join(map(marks.__getitem__, view.claiming)) if view.claiming else b""
    rows: dict[str, Sequence[int]] = {
        **seats.common_rows(view),
        "kingdoms": b"".join([_grids(view.kingdoms[seat], layout) for seat in seats.order]),
        "discards": seats.counts(view.discards, 255),
        "domino": layout.face(domino) if domino else layout.no_domino,
        "current": placing,
        "upcoming": claimable,
        "current_numbers": current_numbers,
        "upcoming_numbers": upcoming_numbers,
        "claiming": claiming.ljust(layout.kings * len(seats.order), b"\0"),
        "unseen": unseen,
        "deck_size": digits(view.deck_size, len(unseen)),
    }
    if layout.pieces.tokens:
        kingdoms = [view.kingdoms[seat] for seat in seats.order]
        rows["kingdom_tokens"] = b"".join([_token_grids(layout, kingdom) for kingdom in kingdoms])
        rows["current_tokens"] = _column_tokens(layout, current)
        rows["upcoming_tokens"] = _column_tokens(layout, upcoming)
    return rows


def _grids(kingdom: Kingdom, layout: Layout) -> bytes:
    """A grid for each terrain, one for the crowns, and one for the squares that have room."""
    board = kingdom.bitboard
    if kingdom.with_tokens or board.others or layout.has_other_terrains:
        return _any_grids(kingdom, layout)
    return _plain_grids(kingdom.land_bits, kingdom.free_bits, board)


@lru_cache(maxsize=2048)  # a move changes one kingdom at most, at each of many tables
def _plain_grids(land: int, free: int, board: Bitboard) -> bytes:
    flags, area = _planes(land, free, board), len(board.index)
    twos, ones = flags[2 * area : 3 * area], flags[3 * area : 4 * area]
    crowns = int.from_bytes(ones) + 2 * int.from_bytes(twos)
    grids = [flags[at : at + area] for at in range(len(flags) - area, 3 * area, -area)]
    return b"".join([*grids, crowns.to_bytes(area), flags[:area]])


@lru_cache(maxsize=2048)
def _any_grids(kingdom: Kingdom, layout: Layout) -> bytes:
    for square in kingdom.squares.values():
        layout.half(square)
    board, area = kingdom.bitboard, len(kingdom.bitboard.index)
    flags = _planes(kingdom.land_bits, kingdom.free_bits, board)
    room, fours, twos, ones, *held = [flags[at : at + area] for at in range(0, len(flags), area)]
    crowns = int.from_bytes(ones) + 2 * int.from_bytes(twos) + 4 * int.from_bytes(fours)
    by_terrain = dict(zip(board.shift, held[::-1], strict=True))
    grids = [by_terrain.get(terrain, bytes(area)) for terrain in layout.pieces.terrains]
    return b"".join([*grids, crowns.to_bytes(area), room])


def _planes(land: int, free: int, board: Bitboard) -> bytes:
    """Grids of flags: the room, the fours, twos and ones of crowns, and the terrains last first."""
    top = 1 << (len(board.shift) + 4) * board.width
    cells = bytearray(bin(land ^ board.bare | free << board.fours + board.width | top), "ascii")
    del cells[:3], cells[board.stride - 1 :: board.stride]  # "0b1", and each row's spare bit
    return bytes(cells).translate(_BITS)


def _token_grids(layout: Layout, kingdom: Kingdom) -> bytes:
    """A grid of counts for each token."""
    side = 2 * kingdom.size - 1
    grids = bytearray(len(layout.pieces.tokens) * side**2)
    for (row, column), square in kingdom.with_tokens.items():
        grids[(row + side // 2) * side + column + side // 2 :: side**2] = layout.tokens(square)
    return bytes(grids)


def _column_tokens(layout: Layout, column: Iterable[Slot]) -> bytes:
    counts = b"".join([layout.tokens(a) + layout.tokens(b) for (_, a, b), _ in column])
    return counts.ljust(2 * layout.slots * len(layout.pieces.tokens), b"\0")
