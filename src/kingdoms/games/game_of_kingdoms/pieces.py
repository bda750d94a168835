"""Cards, and sets of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from typing import final

from kingdoms.core.errors import KingdomsError
from kingdoms.core.words import quote

RANKS = range(2, 15)
COURT = {11: ("N", "Knight"), 12: ("Q", "Queen"), 13: ("K", "King"), 14: ("H", "Hero")}


class Colour(StrEnum):
    """A card's colour. Its value is the letter that notation uses."""

    RED = "R"
    BLUE = "B"
    GREEN = "G"
    YELLOW = "Y"


@final
class Card:
    """One card. `str` gives its notation, and cards sort by rank and then as R B G Y.

    Args:
        colour: Its colour.
        rank: 2 to 10 for a Squire, 11 Knight, 12 Queen, 13 King, 14 Hero.

    Attributes:
        colour: Its colour.
        rank: Its rank.
        name: As a player says it, such as `Red Queen`.
    """

    # There is one object for each card, so equality and hashing cost next to nothing.
    __slots__ = ("_bit", "_notation", "colour", "name", "rank")

    colour: Colour
    rank: int
    name: str
    _bit: int
    _notation: str

    def __new__(cls, colour: Colour, rank: int) -> Card:
        if colour not in tuple(Colour) or type(rank) is not int or rank not in RANKS:
            raise KingdomsError(f"No card has colour {quote(colour)} and rank {quote(rank)}.")
        return _CARDS[4 * (rank - 2) + tuple(Colour).index(colour)]

    @classmethod
    def parse(cls, text: str) -> Card:
        """The card that `R7`, `g10` or `BQ` stands for.

        Raises:
            KingdomsError: It stands for none.
        """
        if not isinstance(text, str) or (card := _BY_NOTATION.get(text.strip().upper())) is None:
            raise KingdomsError(
                f"{quote(text)} is no card: write R, B, G or Y and then a number or N, Q, K or H."
            )
        return card

    def to_json(self) -> str:
        return self._notation

    def __lt__(self, other: Card) -> bool:
        return self._bit < other._bit if isinstance(other, Card) else NotImplemented

    def __le__(self, other: Card) -> bool:
        return self._bit <= other._bit if isinstance(other, Card) else NotImplemented

    def __str__(self) -> str:
        return self._notation

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (self.colour, self.rank)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A card cannot be changed.")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("A card cannot be changed.")


def _print(index: int) -> Card:
    colour, rank = tuple(Colour)[index % 4], RANKS[index // 4]
    letter, word = COURT.get(rank, (rank, rank))
    card = object.__new__(Card)
    values = 1 << index, f"{colour}{letter}", colour, f"{colour.name.title()} {word}", rank
    for slot, value in zip(Card.__slots__, values, strict=True):
        object.__setattr__(card, slot, value)
    return card


_CARDS = [_print(index) for index in range(4 * len(RANKS))]
_BY_NOTATION = {str(card): card for card in _CARDS}
_REDS = sum(card._bit for card in _CARDS[::4])
_COLOURS = {colour: _REDS << order for order, colour in enumerate(Colour)}
_BEATERS = {
    trump: {
        card: _COLOURS[card.colour] & -(card._bit << 1)
        | (0 if card.colour is trump else _COLOURS[trump])
        for card in _CARDS
    }
    for trump in Colour
}
_new = object.__new__


@final
class Cards:
    """An immutable set of cards, with `|`, `&`, `-`, `<=`, `in` and `len`. It iterates in order.

    Args:
        cards: Its members.
    """

    # One bit a card: four to a rank, rising.
    __slots__ = ("_bits",)

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        bits = 0
        try:
            for card in cards:
                bits |= card._bit
        except AttributeError:
            raise KingdomsError(
                f"{quote(cards)} are no cards: read text with Cards.parse."
            ) from None
        self._bits = bits

    @classmethod
    def parse(cls, text: str) -> Cards:
        """The cards of `R7 G7 BQ`.

        Raises:
            KingdomsError: A word is no card.
        """
        words = text.replace(",", " ").split() if isinstance(text, str) else [text]
        return cls(map(Card.parse, words))

    @classmethod
    def of_ranks(cls, *ranks: int) -> Cards:
        """All four cards of each of these ranks."""
        return cls(Card(colour, rank) for rank in ranks for colour in Colour)

    def of_colour(self, colour: Colour) -> Cards:
        """Those of its cards that have this colour."""
        if colour not in _COLOURS:
            raise KingdomsError(f"A colour is R, B, G or Y, not {quote(colour)}.")
        return _cards(self._bits & _COLOURS[colour])

    # The methods that every move calls spell out `_cards`, which saves a third of their time.

    def matching(self, others: Cards) -> Cards:
        """Those of its cards that share a rank with any of the others."""
        bits, cards = others._bits, _new(Cards)
        bits |= bits >> 2
        cards._bits = self._bits & ((bits | bits >> 1) & _REDS) * 15
        return cards

    def beating(self, card: Card, trump: Colour) -> Cards:
        """Those of its cards that are higher in the card's colour, or trumps if it is none."""
        cards = _new(Cards)
        cards._bits = self._bits & _BEATERS[trump][card]
        return cards

    def without(self, card: Card) -> Cards:
        """All but this card."""
        if not self._bits & card._bit:
            return self
        cards = _new(Cards)
        cards._bits = self._bits ^ card._bit
        return cards

    def __or__(self, other: Cards) -> Cards:
        cards = _new(Cards)
        cards._bits = self._bits | other._bits
        return cards

    def __sub__(self, other: Cards) -> Cards:
        if not (common := self._bits & other._bits):
            return self
        cards = _new(Cards)
        cards._bits = self._bits ^ common
        return cards

    def __and__(self, other: Cards) -> Cards:
        return _cards(self._bits & other._bits)

    def __le__(self, other: Cards) -> bool:
        return not self._bits & ~other._bits

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card) and bool(self._bits & card._bit)

    def __iter__(self) -> Iterator[Card]:
        return iter(_members(self._bits))

    def __bool__(self) -> bool:
        return self._bits != 0

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __eq__(self, other: object) -> bool:
        return self._bits == other._bits if isinstance(other, Cards) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._bits)

    def __reduce__(self) -> tuple[object, ...]:
        return _cards, (self._bits,)

    def to_json(self) -> list[str]:
        return [str(card) for card in self]

    def __str__(self) -> str:
        return " ".join(self.to_json())

    def __repr__(self) -> str:
        return f"Cards.parse('{self}')"


def _cards(bits: int) -> Cards:
    cards = _new(Cards)
    cards._bits = bits
    return cards


@lru_cache(maxsize=2048)
def _members(bits: int) -> tuple[Card, ...]:
    cards = []
    while bits:
        card = _CARDS[bits.bit_length() - 1]
        cards.append(card)
        bits ^= card._bit
    cards.reverse()
    return tuple(cards)


NONE = Cards()
DECK = Cards.of_ranks(*range(5, 15))
