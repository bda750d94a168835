"""What a seat knows of a deck, as rows of numbers. Trained models depend on their order."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from operator import itemgetter
from typing import Any

from kingdoms.core.declaring.key import Key
from kingdoms.encoding.kinds import remembering
from kingdoms.encoding.numbers import digits
from kingdoms.pieces.box import EVERYONE, Box, Zone, as_set
from kingdoms.pieces.knowledge import deduced
from kingdoms.pieces.sight import Sight
from kingdoms.pieces.spread import Spread

Pile = tuple[int | None, ...]

PARTS = "size", "known", "order", "possible"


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
        # For each seat and each row, where its blocks are among those of all the zones.
        self._plans: list[list[list[int]]] = [[] for _ in range(box.players)]
        for name, zones in places.items():
            for part in _parts(box.zones[zones[0]]):
                self.names.append(f"{name} {part}")
                blocks = [zone * len(PARTS) + PARTS.index(part) for zone in zones]
                for seat, plan in enumerate(self._plans):
                    plan.append(blocks[seat:] + blocks[:seat])
        self._in_order = [itemgetter(*chain(*plan)) for plan in self._plans]
        self._sizes = [digits(size, len(box.cards)) for size in range(len(box.cards) + 1)]
        self._counts, self._orders = remembering(self._counted), remembering(self._order)
        self._no_order = self._order(())

    def rows(self, sight: Sight, seat: int) -> list[bytes]:
        """The rows, with that seat's places first."""
        blocks: list[bytes] = []
        for zone, (pile, may) in enumerate(zip(sight.piles[:-1], sight.may, strict=False)):
            shown = as_set([card for card in pile if card is not None])
            known = shown | (may and sight.only_in(zone))
            order = self._zone_order(zone, pile, shown)
            blocks += self._sizes[len(pile)], self._counts(known), order, self._counts(may)
        return [b"".join([blocks[n] for n in row]) for row in self._plans[seat]]

    def line(self, spread: Spread, seat: int) -> bytes:
        """The same end to end, from a state. Rows show no copy's number, so it needs no `Sight`."""
        box, piles, held, knowledge, _ = spread
        located, pinned, may = deduced(knowledge[seat], box, held)
        counts, sizes = self._counts, self._sizes
        blocks: list[bytes] = []
        for zone in range(len(piles) - 1):
            known, possible, order = held[zone] & located, may[zone], self._no_order
            if known and not box.zones[zone].is_hand:
                possible |= known & ~pinned
                order = self._zone_order(zone, piles[zone], known & pinned)
            blocks += sizes[len(piles[zone])], counts(known), order, counts(possible)
        return b"".join(self._in_order[seat](blocks))

    def _zone_order(self, zone: int, pile: Pile, shown: int) -> bytes:
        place = self._box.zones[zone]
        if place.is_hand or place.slot is not None or not shown:
            return self._no_order
        if shown.bit_count() < len(pile):
            pile = tuple([n if n is not None and shown >> n & 1 else None for n in pile])
        return self._orders(pile if place.size else pile[::-1])

    def _counted(self, cards: int) -> bytes:
        return _row(map(int.bit_count, map(cards.__and__, self._copies)), self._most_copies)

    def _order(self, pile: Pile) -> bytes:
        """Copies of a card take their places in the row as they come."""
        firsts = self._firsts
        positions = [0] * len(firsts)
        for position, card in enumerate(pile, 1):
            if card is not None:
                positions[positions.index(0, firsts[card])] = position
        return _row(positions, len(positions))


def _parts(zone: Zone) -> list[str]:
    if zone.slot is None and zone.slots:
        return []  # each of its slots has rows of its own
    if zone.slot is not None:
        return ["known"] if zone.seers == EVERYONE else ["size", "known", "possible"]
    if zone.is_hand:
        return ["size", "known", "possible"]
    return ["size", "known", "order", *([] if zone.seers == EVERYONE else ["possible"])]


def _row(counts: Iterable[int], most: int) -> bytes:
    return bytes(counts) if most < 256 else b"".join([digits(count, most) for count in counts])
