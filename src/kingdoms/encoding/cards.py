"""What a seat knows of a deck, as rows of numbers. Trained models depend on their order."""

from __future__ import annotations

from typing import Any

from kingdoms.core.declaring.key import Key
from kingdoms.encoding.kinds import remembering
from kingdoms.encoding.numbers import digits
from kingdoms.pieces.box import EVERYONE, Box, Zone, as_set
from kingdoms.pieces.sight import Sight

Pile = tuple[int | None, ...]


class DeckRows:
    """The rows of all the places for one deck's cards.

    Attributes:
        store: The key under which a view has its `Sight`.
        names: The rows' names, in order.
    """

    def __init__(self, store: Key[Any], box: Box) -> None:
        self.store, self._box = store, box
        self._copies = [*dict.fromkeys(box.copies)]
        self._firsts = [box.numbers[card][0] for card in box.cards]
        self._most_copies = max(map(len, box.numbers.values()), default=0)
        places: dict[str, list[int]] = {}
        for number, zone in enumerate(box.zones[:-1]):
            places.setdefault(zone.family, []).append(number)
        self.names: list[str] = []
        # For each seat and each row, the zones and which of their blocks it is made of.
        self._plans: list[list[tuple[list[int], str]]] = [[] for _ in range(box.players)]
        for name, zones in places.items():
            for part in _parts(box.zones[zones[0]]):
                self.names.append(f"{name} {part}")
                for seat, plan in enumerate(self._plans):
                    plan.append((zones[seat:] + zones[:seat], part))
        self._blocks, self._counts = remembering(self._zone_blocks), remembering(self._counted)

    def rows(self, sight: Sight, seat: int) -> list[bytes]:
        """The rows, with that seat's places first."""
        blocks = [
            self._blocks(zone, pile, may, may and sight.only_in(zone))
            for zone, (pile, may) in enumerate(zip(sight.piles[:-1], sight.may, strict=False))
        ]
        return [b"".join([blocks[n][part] for n in zones]) for zones, part in self._plans[seat]]

    def _zone_blocks(self, zone: int, pile: Pile, may: int, sure: int) -> dict[str, bytes]:
        place, shown = self._box.zones[zone], as_set([card for card in pile if card is not None])
        ordered = () if place.is_hand or not shown else pile if place.size else pile[::-1]
        return {
            "size": digits(len(pile), len(self._firsts)),
            "known": self._counts(shown | sure),
            "order": self._order(ordered),
            "possible": self._counts(may),
        }

    def _counted(self, cards: int) -> bytes:
        return _row([(cards & copies).bit_count() for copies in self._copies], self._most_copies)

    def _order(self, pile: Pile) -> bytes:
        """Copies of a card take their places in the row as they come."""
        positions = [0] * len(self._firsts)
        for position, card in enumerate(pile, 1):
            if card is not None:
                positions[positions.index(0, self._firsts[card])] = position
        return _row(positions, len(positions))


def _parts(zone: Zone) -> list[str]:
    if zone.is_hand:
        return ["size", "known", "possible"]
    return ["size", "known", "order", *([] if zone.seers == EVERYONE else ["possible"])]


def _row(counts: list[int], most: int) -> bytes:
    return bytes(counts) if most < 256 else b"".join([digits(count, most) for count in counts])
