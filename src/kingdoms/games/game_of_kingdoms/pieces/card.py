"""One card: the 52 that are printed, and those that variants add."""

from __future__ import annotations

from enum import StrEnum
from threading import Lock
from typing import Any, NamedTuple, final

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import listing, quote

RANKS = range(2, 15)
COURT = {11: ("N", "Knight"), 12: ("Q", "Queen"), 13: ("K", "King"), 14: ("H", "Hero")}


class Colour(StrEnum):
    """A card's colour. Its value is the letter that notation uses."""

    RED = "R"
    BLUE = "B"
    GREEN = "G"
    YELLOW = "Y"

    @property
    def word(self) -> str:
        """Its name in a sentence, such as `Red`."""
        return self.name.title()


class Face(NamedTuple):
    """What an added card shows, besides its name."""

    emblem: str
    ink: str
    text: str


@final
class Card:
    """One card. `str` gives its notation, and cards sort by rank and then as R B G Y.

    Args:
        colour: Its colour.
        rank: 2 to 10 for a Squire, 11 Knight, 12 Queen, 13 King, 14 Hero.

    Attributes:
        colour: Its colour. Only a card from `Card.new` may have `None`.
        rank: Its rank.
        name: As a player says it, such as `Red Queen`.
    """

    # There is one object for each card, so equality and hashing cost next to nothing.
    __slots__ = ("bit", "colour", "face", "name", "notation", "rank", "sort_key")

    colour: Colour | None
    rank: int
    name: str
    # The rest are for the library's own modules.
    bit: int  # its place in `Cards.bits`
    face: Face | None  # only an added card has one
    notation: str
    sort_key: tuple[Any, ...]

    def __new__(cls, colour: Colour, rank: int) -> Card:
        if colour not in tuple(Colour) or type(rank) is not int or rank not in RANKS:
            raise KingdomsError(f"No card has colour {quote(colour)} and rank {quote(rank)}.")
        return BY_BIT[4 * (rank - 2) + tuple(Colour).index(colour)]

    @classmethod
    def new(
        cls,
        notation: str,
        name: str,
        *,
        rank: int,
        colour: Colour | None = None,
        emblem: str = "",
        ink: str = "",
        text: str = "",
    ) -> Card:
        """A card of your own. It is in a game only if that game's `cards` hook gives it.

        Args:
            notation: Up to eight letters and digits, such as `JR`.
            name: As a player says it.
            rank: Any whole number. Cards of one rank attack together.
            colour: With one it beats as a printed card would, and may be a trump.
            emblem: Its picture, as for a `Mark`.
            ink: The colour that it is drawn in, as `#rrggbb` or a plain name.
            text: A short sentence that tells the players what it does.

        Raises:
            KingdomsError: An argument is not as described, or a printed card has the notation.
        """
        if not (isinstance(notation, str) and notation.isalnum() and len(notation) <= 8):
            raise KingdomsError(
                f"A card's notation is up to 8 letters and digits, not {quote(notation)}."
            )
        if printed := BY_NOTATION.get(notation.lower()):
            raise KingdomsError(f"{notation} is the {printed.name}: choose another notation.")
        if type(rank) is not int:
            raise KingdomsError(f"The rank of {notation} is a whole number, not {quote(rank)}.")
        if colour not in (*Colour, None):
            raise KingdomsError(
                f"The colour of {notation} is R, B, G, Y or None, not {quote(colour)}. "
                "For the colour that it is drawn in, give `ink`."
            )
        if not all(isinstance(words, str) for words in (name, emblem, ink, text)) or not name:
            raise KingdomsError(f"{notation} needs a name, and its emblem, ink and text are text.")
        return _one_of(notation, name, rank, colour and Colour(colour), Face(emblem, ink, text))

    @classmethod
    def parse(cls, text: str) -> Card:
        """The printed card that `R7`, `g10` or `BQ` stands for.

        Raises:
            KingdomsError: It stands for none.
        """
        if not isinstance(text, str) or (card := BY_NOTATION.get(text.strip().lower())) is None:
            raise no_card(text, [])
        return card

    def to_json(self) -> str:
        return self.notation

    def __lt__(self, other: Card) -> bool:
        return self.sort_key < other.sort_key if isinstance(other, Card) else NotImplemented

    def __le__(self, other: Card) -> bool:
        return self.sort_key <= other.sort_key if isinstance(other, Card) else NotImplemented

    def __str__(self) -> str:
        return self.notation

    def __repr__(self) -> str:
        return f"<Card {self}: {self.name}>" if self.face else f"Card.parse('{self}')"

    def __reduce__(self) -> tuple[object, ...]:
        if self.face:
            return _one_of, (self.notation, self.name, self.rank, self.colour, self.face)
        return Card, (self.colour, self.rank)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A card cannot be changed.")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("A card cannot be changed.")


def no_card(word: object, added: list[Card]) -> KingdomsError:
    """The error for a word that is neither a printed card nor one of these."""
    advice = "write R, B, G or Y and then a number or N, Q, K or H"
    if added:
        named = [*added[:8], "the like"] if len(added) > 8 else added
        advice += f", or else {listing(named, 'or')}"
    return KingdomsError(f"{quote(word)} is no card: {advice}.")


# An added card's bit depends on what this process met first. So a bit is never stored, sorted by or
# encoded, and notation is never looked up here: a game knows only the cards of its own deck.
BY_BIT: list[Card] = []
_BY_ORDER: dict[tuple[Any, ...], Card] = {}
_making = Lock()


def _one_of(notation: str, name: str, rank: int, colour: Colour | None, face: Face | None) -> Card:
    """The one object for the card that is so described."""
    order = rank, [*Colour, None].index(colour), face is not None, notation, name, face
    with _making:
        if order not in _BY_ORDER:
            card = object.__new__(Card)
            values = 1 << len(BY_BIT), colour, face, name, notation, rank, order
            for slot, value in zip(Card.__slots__, values, strict=True):
                object.__setattr__(card, slot, value)
            BY_BIT.append(card)
            _BY_ORDER[order] = card
    return _BY_ORDER[order]


def _printed(colour: Colour, rank: int) -> Card:
    letter, word = COURT.get(rank, (rank, rank))
    return _one_of(f"{colour}{letter}", f"{colour.word} {word}", rank, colour, None)


BY_NOTATION = {
    str(card).lower(): card for card in (_printed(c, rank) for rank in RANKS for c in Colour)
}
