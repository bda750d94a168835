"""The cards on the table."""

from functools import lru_cache
from typing import NamedTuple

from kingdoms.games.game_of_kingdoms.pieces.card import Card
from kingdoms.games.game_of_kingdoms.pieces.cards import Cards, from_bits

_new = object.__new__


class Pair(NamedTuple):
    """An attacking card on the table, and what beat it.

    Attributes:
        attack: The attacking card.
        defence: The card on top of it; `None` while it is unbeaten.
        seat: Who attacked with it.
    """

    attack: Card
    defence: Card | None
    seat: int


paired = lru_cache(maxsize=8192)(Pair)  # finding one is quicker than making one


def laid(cards: Cards, seat: int) -> tuple[Pair, ...]:
    """These cards as that seat's unbeaten attacks."""
    return _laid(cards.bits, seat)


@lru_cache(maxsize=2048)
def _laid(bits: int, seat: int) -> tuple[Pair, ...]:
    return tuple([paired(card, None, seat) for card in from_bits(bits)])


def cards_on(table: tuple[Pair, ...]) -> Cards:
    """Every card of these pairs."""
    bits, cards = 0, _new(Cards)
    for pair in table:
        bits |= pair.attack.bit
        if pair.defence is not None:
            bits |= pair.defence.bit
    cards.bits = bits
    return cards


def table_less(table: tuple[Pair, ...], cards: Cards) -> tuple[Pair, ...]:
    """The table without these attacks."""
    left: tuple[Pair, ...] = ()
    for pair in table:
        if not pair.attack.bit & cards.bits:
            left += (pair,)
    return left
