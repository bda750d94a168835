"""Sets of cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import final

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import quote
from kingdoms.games.game_of_kingdoms.pieces.card import BY_BIT, BY_NOTATION, Card, Colour

# The masks cover the printed cards. Added cards lie above them, and are looked at one by one.
_CARDS = [*BY_NOTATION.values()]
PRINTED_BITS = sum(card.bit for card in _CARDS)
_REDS = sum(card.bit for card in _CARDS[::4])
_COLOURS: dict[Colour | None, int] = {colour: _REDS << n for n, colour in enumerate(Colour)}
_BEATERS = {
    trump: {
        card: _COLOURS[card.colour] & -(card.bit << 1) | (0 if card.colour is trump else trumps)
        for card in _CARDS
    }
    for trump, trumps in _COLOURS.items()
}
_new = object.__new__


@final
class Cards:
    """An immutable set of cards, with `|`, `&`, `-`, `<=`, `in` and `len`. It iterates in order.

    Args:
        cards: Its members.
    """

    # One bit a card: four to a rank, rising, and then the added cards. Only the library reads it.
    __slots__ = ("bits",)

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        bits = 0
        try:
            for card in cards:
                bits |= card.bit
        except AttributeError:
            raise KingdomsError(
                f"{quote(cards)} are no cards: read text with Cards.parse."
            ) from None
        self.bits = bits

    @classmethod
    def parse(cls, text: str) -> Cards:
        """The printed cards of `R7 G7 BQ`.

        Raises:
            KingdomsError: A word is no card.
        """
        words = text.replace(",", " ").split() if isinstance(text, str) else [text]
        return cls(map(Card.parse, words))

    @classmethod
    def of_ranks(cls, *ranks: int) -> Cards:
        """The four printed cards of each of these ranks."""
        return cls(Card(colour, rank) for rank in ranks for colour in Colour)

    def of_colour(self, colour: Colour) -> Cards:
        """Those of its cards that have this colour."""
        if colour not in _COLOURS:
            raise KingdomsError(f"A colour is R, B, G or Y, not {quote(colour)}.")
        if self.bits > PRINTED_BITS:
            return Cards([card for card in self if card.colour == colour])
        return from_bits(self.bits & _COLOURS[colour])

    # The methods that every move calls spell out `from_bits`, which saves a third of their time.

    def matching(self, others: Cards) -> Cards:
        """Those of its cards that share a rank with any of the others."""
        bits = others.bits
        if bits > PRINTED_BITS or self.bits > PRINTED_BITS:
            ranks = {card.rank for card in others}
            return Cards([card for card in self if card.rank in ranks])
        bits |= bits >> 2
        if not (bits := self.bits & ((bits | bits >> 1) & _REDS) * 15):
            return NONE
        cards = _new(Cards)
        cards.bits = bits
        return cards

    def beating(self, card: Card, trump: Colour) -> Cards:
        """Those of its cards that are higher in the card's colour, or trumps if it is none."""
        if self.bits > PRINTED_BITS or card.face:
            return Cards([other for other in self if _beats(other, card, trump)])
        cards = _new(Cards)
        cards.bits = self.bits & _BEATERS[trump][card]
        return cards

    def without(self, card: Card) -> Cards:
        """All but this card."""
        if not self.bits & card.bit:
            return self
        cards = _new(Cards)
        cards.bits = self.bits ^ card.bit
        return cards

    def __or__(self, other: Cards) -> Cards:
        cards = _new(Cards)
        cards.bits = self.bits | other.bits
        return cards

    def __sub__(self, other: Cards) -> Cards:
        if not (common := self.bits & other.bits):
            return self
        cards = _new(Cards)
        cards.bits = self.bits ^ common
        return cards

    def __and__(self, other: Cards) -> Cards:
        return from_bits(self.bits & other.bits)

    def __le__(self, other: Cards) -> bool:
        return not self.bits & ~other.bits

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card) and bool(self.bits & card.bit)

    def __iter__(self) -> Iterator[Card]:
        return iter(_members(self.bits) if self.bits else ())

    def __bool__(self) -> bool:
        return self.bits != 0

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __eq__(self, other: object) -> bool:
        return self.bits == other.bits if isinstance(other, Cards) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.bits)

    def __reduce__(self) -> tuple[object, ...]:
        return (Cards, (tuple(self),)) if self.bits > PRINTED_BITS else (from_bits, (self.bits,))

    def to_json(self) -> list[str]:
        return [str(card) for card in self]

    def __str__(self) -> str:
        return " ".join(self.to_json())

    def __repr__(self) -> str:
        return f"<Cards {self}>" if self.bits > PRINTED_BITS else f"Cards.parse('{self}')"


def from_bits(bits: int) -> Cards:
    """The set that has these `bits`."""
    cards = _new(Cards)
    cards.bits = bits
    return cards


def _beats(card: Card, other: Card, trump: Colour) -> bool:
    if card.colour is other.colour:
        return card.colour is not None and card.rank > other.rank
    return card.colour == trump


@lru_cache(maxsize=2048)
def _members(bits: int) -> tuple[Card, ...]:
    cards, has_added = [], bits > PRINTED_BITS
    while bits:
        card = BY_BIT[bits.bit_length() - 1]
        cards.append(card)
        bits ^= card.bit
    cards.reverse()
    if has_added:
        cards.sort(key=lambda card: card.sort_key)
    return tuple(cards)


NONE = Cards()
PRINTED = Cards(_CARDS)
DECK = Cards(card for card in _CARDS if card.rank >= 5)
