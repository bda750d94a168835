"""The rows of `encoding` for many tables at once."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

import numpy as np

from kingdoms.encoding.batch import (
    Array,
    Kept,
    Movers,
    digits,
    fields,
    joined,
    large,
    lines,
    places_in,
    small,
    spread,
)
from kingdoms.encoding.seats import seen_from
from kingdoms.games.kingdomino.board.bitboard import bitboard
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.encoding import Layout
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.state import Slot, State

_number = itemgetter(0)  # of a domino


class Batch:
    """It keeps what the last positions had in common with these, so give it the same tables."""

    def __init__(self, rules: Any) -> None:
        self._layout, self._board = Layout(rules), bitboard(rules.size)
        if self._layout.has_other_terrains or self._layout.pieces.tokens:
            raise NotImplementedError("Only the printed pieces have rows here.")
        self._kingdoms = Kept(self._grids)
        self._deck, self._spare = Kept(self._flags), Kept(self._flags)
        self._current, self._upcoming = Kept(self._slots), Kept(self._slots)
        self._kings = {seat: place for place, seat in enumerate([None, *range(rules.players)])}
        # A domino is known at sight. The box is kept so that nothing else gets those ids.
        self._box = sorted(rules.dominoes())
        self._known = {id(domino): place for place, domino in enumerate(self._box, 1)}
        faces = [self._layout.no_domino, *map(self._layout.face, self._box)]
        marks = [seen_from(seat, rules.players).marks for seat in range(rules.players)]
        # What a slot shows, for each domino or none, each king or none, and each mover.
        self._shown = lines([f + m[king] for f in faces for king in self._kings for m in marks])
        self._squares = np.array([*self._board.index.values()])

    def encode(self, states: Sequence[State], movers: Movers) -> dict[str, Array]:
        names = "kingdoms", "discards", "current", "upcoming", "claiming", "deck", "spare"
        kingdoms, discards, current, upcoming, claiming, deck, spare = fields(states, *names)
        layout, count = self._layout, len(states)
        placing, current_numbers = self._column(self._current(current), movers)
        claimable, upcoming_numbers = self._column(self._upcoming(upcoming), movers)
        if max(map(len, claiming)) > layout.kings:
            raise NotImplementedError("The queue has outgrown its row.")
        tables, kings = spread(claiming)
        queue = np.zeros((count, layout.kings, layout.rules.players), np.uint8)
        queue[tables, places_in(tables)] = movers.marks(small(kings), tables)
        domino = placing[:, 0, : len(layout.no_domino)].copy()
        domino[tables] = 0
        return movers.common_rows() | {
            "kingdoms": movers.clockwise(self._kingdoms(joined(kingdoms))),
            "discards": movers.clockwise(lines(discards)),
            "domino": domino,
            "current": placing,
            "upcoming": claimable,
            "current_numbers": current_numbers,
            "upcoming_numbers": upcoming_numbers,
            "claiming": queue,
            "unseen": self._deck(deck) | self._spare(spare),
            "deck_size": digits(large(map(len, deck)), len(layout.box)),
        }

    def _grids(self, kingdoms: Sequence[Kingdom]) -> Array:
        board, count = self._board, len(self._board.shift)
        boards, tokens, lands, rooms = fields(
            kingdoms, "bitboard", "with_tokens", "land_bits", "free_bits"
        )
        if any(tokens) or {*boards} != {board}:
            raise NotImplementedError("A variant has brought in pieces that it does not list.")
        grids = self._planes(lands, count + 2)
        grids[:, :count, len(self._squares) // 2] = 0  # the castle
        grids[:, count] += 2 * grids[:, count + 1]
        grids[:, count + 1 :] = self._planes(rooms, 1)
        return grids

    def _planes(self, numbers: Sequence[int], count: int) -> Array:
        width = self._board.width
        length = (count * width + 7) // 8
        packed = b"".join([number.to_bytes(length, "little") for number in numbers])
        bits = np.unpackbits(
            small(packed).reshape(-1, length), axis=1, count=count * width, bitorder="little"
        )
        return bits.reshape(-1, count, width).take(self._squares, 2)

    def _slots(self, columns: Sequence[Sequence[Slot]]) -> Array:
        """For each slot, a number for its domino and its king together; 0 if it is empty."""
        known, kings, count, size = self._known, self._kings, len(self._kings), self._layout.slots
        if max(map(len, columns)) > size:
            raise NotImplementedError("A column has outgrown its row.")
        numbers = [0] * (size * len(columns))
        for first, column in zip(range(0, len(numbers), size), columns, strict=True):
            for place, slot in enumerate(column, first):
                domino = known.get(id(slot[0])) or self._twin(slot[0])
                numbers[place] = domino * count + kings[slot[1]]
        return large(numbers).astype(np.intp).reshape(-1, size)

    def _twin(self, domino: Domino) -> int:
        """The place of a domino that is only equal to one of the box, as in a copied game."""
        if domino not in self._box:
            raise NotImplementedError("A variant has changed a domino.")
        return self._box.index(domino) + 1

    def _column(self, slots: Array, movers: Movers) -> tuple[Array, Array]:
        (count, size), players = slots.shape, self._layout.rules.players
        places = np.zeros((count, 1 + len(self._box)), np.uint8)
        places[np.arange(count)[:, None], slots // len(self._kings)] = np.arange(1, size + 1)
        return self._shown.take(slots * players + movers.seats[:, None], 0), places[:, 1:]

    def _flags(self, piles: Sequence[Sequence[Domino]]) -> Array:
        tables, dominoes = spread(piles)
        flags = np.zeros((len(piles), len(self._layout.box)), np.uint8)
        flags[tables, self._places(dominoes)] = 1
        return flags

    def _places(self, dominoes: Sequence[Domino]) -> Array:
        return small(map(self._layout.box.__getitem__, map(_number, dominoes)))
