"""Cards with a name of their own."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NoReturn, Self

from kingdoms.core.declaring.mark import Mark
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import printable, quote

MAX_NAME = 30
ROW = "Special cards"


class Card(int):
    """A card with a name and a face, for a variant's `cards`. `card_effect` says what it does.

    It adds up as its strength does, but equals no plain card, and sorts just above one of the same
    strength. Its notation is its name in lower case, with hyphens: `commit 2 siege-tower`.

    Args:
        name: What players call it: words, of which the first begins with a letter.
        strength: What it adds to an attack or a defence, from 0.
        text: What its face says that it does.
        emblem: Its [emblem](../../guides/showing.md#emblems), as for a `Mark`.
        colour: The emblem's colour, as for a `Mark`.

    Attributes:
        name: What players call it.
        strength: Its strength, as a plain number.
        text: What its face says.
        emblem: Its emblem.
        colour: The emblem's colour.

    Raises:
        RulesetError: The name or the strength is unusable.
    """

    name: str
    strength: int
    text: str
    emblem: str
    colour: str

    def __new__(
        cls, name: str, strength: int, text: str = "", emblem: str = "", colour: str = ""
    ) -> Self:
        is_text = isinstance(name, str) and printable(name) == name and "," not in name
        if not (is_text and name[:1].isalpha() and len(name) <= MAX_NAME):
            raise RulesetError(
                f"A card's name begins with a letter, and has {MAX_NAME} characters at most and no "
                f"comma, unlike {quote(name)}."
            )
        if type(strength) is not int or strength < 0:
            raise RulesetError(
                f"{name}'s strength is a whole number from 0, not {quote(strength)}."
            )
        card = super().__new__(cls, strength)
        vars(card).update(name=name, strength=strength, text=text, emblem=emblem, colour=colour)
        return card

    def __getnewargs__(self) -> Any:
        return self.name, self.strength, self.text, self.emblem, self.colour

    def to_json(self) -> str:
        return str(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and vars(self) == vars(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.name, self.strength))

    # A sorted hand must not show the order in which cards of one strength were dealt.

    def __lt__(self, other: int) -> bool:
        return _order(self) < _order(other)

    def __gt__(self, other: int) -> bool:
        return _order(self) > _order(other)

    def __bool__(self) -> bool:
        return True  # 0 stands for no card

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Card cannot be changed.")

    def __str__(self) -> str:
        return "-".join(self.name.lower().split())

    def __repr__(self) -> str:
        return f"Card({self.name!r}, {self.strength})"


def _order(card: int) -> tuple[int, str]:
    return (card.strength, card.name) if isinstance(card, Card) else (card, "")


def face_of(card: Card) -> Mark:
    """What pictures and text show of a card."""
    emblem, colour = card.emblem, card.colour
    return Mark(card.name, card.strength, row=ROW, text=card.text, emblem=emblem, colour=colour)


def named(cards: Iterable[int]) -> dict[str, Card]:
    """Those of the cards that have names, each once, by notation."""
    return {str(card): card for card in sorted(cards) if isinstance(card, Card)}


def a_card(card: int) -> str:
    """`a 3`, `an Ambush`."""
    name = card.name if isinstance(card, Card) else str(card)
    return f"{'an' if name[0].lower() in 'aeiou8' else 'a'} {name}"
