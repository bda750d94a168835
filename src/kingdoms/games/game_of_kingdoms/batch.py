"""The rows of `encoding` for many tables at once."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import itemgetter, or_
from typing import Any, get_args

import numpy as np

from kingdoms.encoding.batch import (
    Array,
    Kept,
    Movers,
    digits,
    fields,
    joined,
    large,
    one_hot,
    places_in,
    small,
    spread,
)
from kingdoms.games.game_of_kingdoms.pieces import PRINTED, Card, Cards, Colour, Pair
from kingdoms.games.game_of_kingdoms.state import State, Step

WIDTH = len(PRINTED)
_PLACES = {card: place for place, card in enumerate([*PRINTED, None])}
_TRUMPS = {colour: place for place, colour in enumerate(Colour)}
_STEPS = {step: place for place, step in enumerate(get_args(Step))}


class Batch:
    """It keeps what the last positions had in common with these, so give it the same tables."""

    def __init__(self, rules: Any) -> None:
        if rules.cards() - PRINTED:
            raise NotImplementedError("Only the printed cards have places here.")
        self._rules, self._stocks = rules, Kept(_stocks)

    def encode(self, states: Sequence[State], movers: Movers) -> dict[str, Array]:
        hands, known, stock, table, discards, asking, out = fields(
            states, "hands", "known", "stock", "table", "discards", "asking", "out"
        )
        trump, attacker, defender, limit, step, idle_rounds = fields(
            states, "trump", "attacker", "defender", "limit", "step", "idle_rounds"
        )
        all_bits = [cards.bits for cards in joined(hands)]
        held, shown = movers.clockwise(large(all_bits))[..., 0], _bits(known)
        face_down, turned = self._stocks(stock).T
        own = held[:, 0]
        return movers.common_rows() | {
            "hand": _flags(own),
            "hand_sizes": movers.clockwise(small(map(int.bit_count, all_bits))),
            "known": _flags(held & shown[:, None]),
            "stock_size": small(map(len, stock)),
            "trump": one_hot(small(map(_TRUMPS.__getitem__, trump)), len(_TRUMPS)),
            "turned": _flags(turned),
            **self._table(table, movers),
            "discards": _flags(_bits(discards)),
            "unseen": _flags(reduce(or_, held.T, face_down) & ~(own | shown)),
            "attacker": movers.marks(small(attacker)),
            "defender": movers.marks(small(defender)),
            "limit": small(limit),
            "step": one_hot(small(map(_STEPS.__getitem__, step)), len(_STEPS)),
            "asking": movers.places(asking),
            "out": movers.places(out) > 0,
            "idle_rounds": digits(large(idle_rounds), self._rules.stalemate_rounds),
        }

    def _table(self, pairs: Sequence[Sequence[Pair]], movers: Movers) -> dict[str, Array]:
        tables, flat = spread(pairs)
        attacks, defences = _places(map(itemgetter(0), flat)), _places(map(itemgetter(1), flat))
        rows = np.zeros((3, len(pairs), WIDTH + 1), np.uint8)  # the last place is for no card
        rows[0, tables, attacks] = defences == WIDTH
        rows[1, tables, attacks] = rows[2, tables, defences] = places_in(tables) + 1
        laid = np.zeros((len(pairs), self._rules.players, WIDTH), np.uint8)
        laid[tables, :, attacks] = movers.marks(small(map(itemgetter(2), flat)), tables)
        names = "unbeaten", "attacks", "defences"
        return dict(zip(names, rows[..., :WIDTH], strict=True), laid=laid)


def _places(cards: Iterable[Card | None]) -> Array:
    return small(map(_PLACES.__getitem__, cards))


def _bits(sets: Iterable[Cards]) -> Array:
    return large([cards.bits for cards in sets])


def _flags(bits: Array) -> Array:
    packed = np.ascontiguousarray(bits, "<u8")[..., None].view(np.uint8)
    return np.unpackbits(packed, bitorder="little").reshape(*bits.shape, -1)[..., :WIDTH]


def _stocks(stocks: Sequence[Sequence[Card]]) -> Array:
    """For each, the bits of the cards that lie face down, and the bit of the last."""
    bits: list[int] = []
    for stock in stocks:
        face_down = last = 0
        for card in stock:
            face_down |= last
            last = card.bit
        bits += face_down, last
    return large(bits).reshape(-1, 2)
