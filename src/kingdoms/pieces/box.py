"""What never changes about a deck under some rules: its cards, and the places for them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

from kingdoms.core.messages.phrases import spelt
from kingdoms.core.support.value import Value

EVERYONE = -1
"""A set of seats has a bit for each, and one more, after theirs, for a spectator."""


@attrs.frozen
class Zone(Value):
    """One place for cards, such as one seat's hand."""

    name: str
    family: str  # the name without any seat
    label: str
    seat: int | None = None
    seers: int = 0  # the seats that see all its cards
    is_hand: bool = False  # its order is no part of the game
    shows_top: bool = False
    size: int = 0  # how many cards the deck fills it up to
    slots: int = 0  # how many slots it stands for, as `slotting` lays them out
    slot: int | None = None  # which one it is


ASIDE = Zone("_aside", "_aside", "")
"""Holds one card of a swap while the other is moved, or the cards of slots during a shuffle."""


class Box:
    """A deck's cards go by their numbers, and a set of them has a bit for each.

    Attributes:
        cards: By number. Copies of one card are neighbours.
        zones: The deck itself is the first, and `ASIDE` the last.
        players: How many seats there are. It is also a spectator's number.
        noun: What players call one card.
        numbers: The numbers of each card's copies.
        copies: For each number, the set of those with the same card.
        index: Each zone's place in `zones`, by name.
        face_up: The zones whose cards everyone sees.
        face_down: The zones that are piles or slots, and not face up.
        restless: The zones that fill up, or turn their top card.
        notations: How each card is written, by number.
    """

    def __init__(
        self, cards: Sequence[Any], zones: Sequence[Zone], players: int, noun: str
    ) -> None:
        self.cards, self.zones, self.players, self.noun = (*cards,), (*zones,), players, noun
        self.numbers: dict[Any, tuple[int, ...]] = {}
        for number, card in enumerate(cards):
            self.numbers[card] = (*self.numbers.get(card, ()), number)
        self.copies = tuple(as_set(self.numbers[card]) for card in cards)
        self.has_copies = len(self.numbers) < len(cards)
        self.index = {zone.name: place for place, zone in enumerate(zones)}
        self.face_up = [n for n, zone in enumerate(zones) if zone.seers == EVERYONE]
        self.face_down = [n for n, z in enumerate(zones) if not (z.is_hand or z.seers == EVERYONE)]
        self.restless = [n for n, zone in enumerate(zones) if zone.size or zone.shows_top]
        self.notations = [spelt(card) for card in cards]
        self._firsts = {self.notations[first]: first for first, *_ in self.numbers.values()}
        self._recipe = self.cards, self.zones, players, noun
        self._hash = hash(self._recipe)

    def named(self, numbers: Iterable[int | None]) -> tuple[Any, ...]:
        """The cards with these numbers. `None`, for one that is not known, stays."""
        cards = self.cards
        return tuple([None if number is None else cards[number] for number in numbers])

    def numbered(self, notations: Iterable[str]) -> list[int]:
        """The numbers of all the cards, given in some order. Copies are numbered as they come."""
        unused, numbers = self._firsts.copy(), []
        for each in notations:
            numbers.append(unused[each])
            unused[each] += 1
        return numbers

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Box) and self._recipe == other._recipe)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Box, self._recipe

    def __repr__(self) -> str:
        return f"<Box of {len(self.cards)} for {self.zones[0].name}>"


def as_set(numbers: Iterable[int]) -> int:
    """The set with these members."""
    found = 0
    for number in numbers:
        found |= 1 << number
    return found


def members(of: int) -> Iterator[int]:
    """The members of a set, the least first."""
    while of:
        lowest = of & -of
        yield lowest.bit_length() - 1
        of ^= lowest
