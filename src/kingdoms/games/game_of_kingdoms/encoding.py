"""What a seat sees, as rows of numbers. Trained models depend on every place in them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from operator import itemgetter
from typing import TYPE_CHECKING, get_args

from kingdoms.encoding.kinds import Bits, Count, Flags, Mark, Places, Queue
from kingdoms.encoding.rows import (
    Among,
    Field,
    Layout,
    Others,
    Own,
    Part,
    Row,
    Size,
    Together,
    remembered,
)
from kingdoms.encoding.seated import Clockwise, EachSeat, seat_mark
from kingdoms.games.game_of_kingdoms.pieces import PRINTED, Card, Cards, Colour, Pair
from kingdoms.games.game_of_kingdoms.state import Step

if TYPE_CHECKING:
    from kingdoms.games.game_of_kingdoms.rules import GameOfKingdoms

_attack, _defence, _seat_and_attack = itemgetter(0), itemgetter(1), itemgetter(2, 0)  # of a pair


@remembered
def layout(rules: GameOfKingdoms) -> Layout:
    """The rows that docs/reference/encodings.md describes."""
    # Every printed card has a place, in the deck or not, which no variant moves.
    deck, players = [*PRINTED, *(rules.cards() - PRINTED)], rules.players
    places, seats = Places(deck, "{} is in play, but cards() lacks it."), Places(range(players))
    cards, count = Bits([card.bit for card in deck]), Count(len(deck))
    laid = Flags(Places(product(range(players), deck)), _seat_and_attack)
    unseen = Together(Others("hands"), Part("stock", _face_down), less=Field("known"))
    rows = [
        Row("hand", cards, source=Own("hands")),
        Row("hand_sizes", EachSeat(players, count), source=Size("hands")),
        Row("known", EachSeat(players, cards), source=Among("hands", "known")),
        Row("stock_size", count, source=Size("stock")),
        Row("trump", Mark(Places(Colour))),
        Row("turned", Mark(places), source=Part("stock", _turned)),
        Row("unbeaten", Flags(places, _unbeaten), "table"),
        Row("attacks", Queue(places, _attack), "table"),
        Row("defences", Queue(places, _defence), "table"),
        Row("laid", Clockwise(players, laid), "table"),
        Row("discards", cards),
        Row("unseen", cards, source=unseen),
        Row("attacker", seat_mark(players)),
        Row("defender", seat_mark(players)),
        Row("limit", count),
        Row("step", Mark(Places(get_args(Step)))),
        Row("asking", Clockwise(players, Queue(seats))),
        Row("out", Clockwise(players, Flags(seats))),
        Row("idle_rounds", Count(rules.stalemate_rounds)),
    ]
    return Layout(players, rows)


def _face_down(stock: Sequence[Card]) -> Cards:
    return Cards(stock[:-1])


def _turned(stock: Sequence[Card]) -> Card | None:
    return stock[-1] if stock else None


def _unbeaten(pair: Pair) -> Card | None:
    return pair.attack if pair.defence is None else None
