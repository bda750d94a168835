"""What a seat sees, as rows of numbers. Trained models depend on every place in them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING

from kingdoms.encoding.kinds import AtSight, Count, Kind, LongFlags, Places, Planes, Queue
from kingdoms.encoding.numbers import one_hot
from kingdoms.encoding.rows import Field, Layout, Row, Size, Together, remembered
from kingdoms.encoding.seated import EachSeat, SeatQueue, Slots
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.box import Pieces, unlisted
from kingdoms.games.kingdomino.pieces import Domino, Square, Terrain
from kingdoms.games.kingdomino.state import Slot

if TYPE_CHECKING:
    from kingdoms.games.kingdomino.rules import Kingdomino

_number = itemgetter(0)  # of a domino


@remembered
def layout(rules: Kingdomino) -> Layout:
    """The rows that docs/reference/encodings.md describes."""
    players, column, side = rules.players, rules.column_size(), 2 * rules.size - 1
    faces = Faces(rules)
    terrains, tokens = len(faces.terrains), len(faces.tokens)
    numbers = [domino.number for domino in sorted(rules.dominoes())]
    box = Places(numbers, "Domino {} is in play, but dominoes() lacks it.")

    crowns, room = range(terrains, terrains + 3), [terrains + 3]
    kingdom = Planes(side, [*([plane] for plane in range(terrains)), crowns, room], faces.planes)
    domino = AtSight(2 * (terrains + 1), faces.domino)
    slots, places = Slots(players, column, domino), Queue(box, lambda slot: slot.domino.number)
    current, upcoming = ("columns[0]", Field("current")), ("columns[1]", Field("upcoming"))
    undealt = Together(Field("deck"), Field("spare"))
    rows = [
        Row("kingdoms", EachSeat(players, kingdom)),
        Row("discards", EachSeat(players, Count())),
        Row("domino", domino),
        Row("current", slots, *current),
        Row("upcoming", slots, *upcoming),
        Row("current_numbers", places, *current),
        Row("upcoming_numbers", places, *upcoming),
        Row("claiming", SeatQueue(players, players * rules.kings_each())),
        Row("unseen", LongFlags(box, _number), source=undealt),
        Row("deck_size", Count(len(numbers)), source=Size("deck")),
    ]
    if tokens:
        in_kingdom = Kind(tokens * side**2, faces.kingdom_tokens)
        in_column = Kind(2 * column * tokens, faces.column_tokens)
        rows += [
            Row("kingdom_tokens", EachSeat(players, in_kingdom), "kingdoms"),
            Row("current_tokens", in_column, *current),
            Row("upcoming_tokens", in_column, *upcoming),
        ]
    return Layout(players, rows)


class Faces:
    """What a ruleset's squares show, as numbers. A piece that it does not list is refused."""

    def __init__(self, rules: Kingdomino) -> None:
        pieces = Pieces.of(rules)
        self.terrains, self.tokens = pieces.terrains, pieces.tokens
        self._rules, self._column = rules, rules.column_size()
        self._has_printed_terrains = self.terrains == (*Terrain,)
        self._rearranged = lru_cache(maxsize=2048)(self._rearrange)

    def domino(self, domino: Domino) -> bytes:
        """Both its halves."""
        return self._half(domino.a) + self._half(domino.b)

    def planes(self, kingdom: Kingdom) -> tuple[int, int]:
        """A plane for each terrain, three for the crowns and one for the room, and their side."""
        board = kingdom.bitboard
        if kingdom.with_tokens or board.others or not self._has_printed_terrains:
            return self._rearranged(kingdom), board.stride - 1
        room = kingdom.free_bits << board.fours + board.width
        return kingdom.land_bits ^ board.bare | room, board.stride - 1

    def kingdom_tokens(self, kingdom: Kingdom) -> bytes:
        """A grid of counts for each token."""
        side = 2 * kingdom.size - 1
        grids = bytearray(len(self.tokens) * side**2)
        for (row, column), square in kingdom.with_tokens.items():
            grids[(row + side // 2) * side + column + side // 2 :: side**2] = self._tokens(square)
        return bytes(grids)

    def column_tokens(self, column: Iterable[Slot]) -> bytes:
        """The counts of the tokens on each half of each domino."""
        counts = b"".join([self._tokens(a) + self._tokens(b) for (_, a, b), _ in column])
        return counts.ljust(2 * self._column * len(self.tokens), b"\0")

    def _rearrange(self, kingdom: Kingdom) -> int:
        """A kingdom has planes for the terrains that it holds, and a row for the ruleset's."""
        for square in kingdom.squares.values():
            self._half(square)
        board = kingdom.bitboard
        land = kingdom.land_bits ^ board.bare
        planes = kingdom.free_bits << 3 * board.width | land >> board.ones
        for terrain in reversed(self.terrains):
            planes <<= board.width
            if terrain in board.shift:
                planes |= land >> board.shift[terrain] & board.plane
        return planes

    def _half(self, square: Square) -> bytes:
        """A mark for its terrain, and its crowns."""
        if square.terrain not in self.terrains:
            raise unlisted(self._rules, square.terrain)
        self._tokens(square)
        mark = one_hot(self.terrains.index(square.terrain), len(self.terrains))
        return mark + bytes([square.crowns])

    def _tokens(self, square: Square) -> bytes:
        """How many of each token lie on it."""
        for token in square.tokens:
            if token not in self.tokens:
                raise unlisted(self._rules, token)
        return bytes([square.tokens.count(token) for token in self.tokens])
