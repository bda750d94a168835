"""What a view holds of a deck: one seat's knowledge, with nothing of the truth left in it."""

from __future__ import annotations

from functools import reduce
from operator import or_
from typing import NamedTuple

from kingdoms.pieces.box import Box, as_set, members
from kingdoms.pieces.knowledge import Knowledge, deduced
from kingdoms.pieces.ranges import by_name, by_range
from kingdoms.pieces.spread import Spread


class Sight(NamedTuple):
    """Copies of a card are numbered by what is known of them, so equal knowledge is equal.

    Attributes:
        box: The cards and the zones.
        piles: Each zone's cards, with `None` for one that is not known. A hand has those last.
        may: For each zone, the set of cards that a `None` there may be.
        public: What a spectator knows, and so every seat. It has no `public` of its own.
    """

    box: Box
    piles: tuple[tuple[int | None, ...], ...]
    may: tuple[int, ...]
    public: Sight | None = None

    def only_in(self, *zones: int) -> int:
        """The set of cards that are known to be somewhere in these zones, though not where."""
        here = elsewhere = 0
        for zone, able in enumerate(self.may):
            if zone in zones:
                here |= able
            else:
                elsewhere |= able
        return here & ~elsewhere

    def zones_for(self, card: int) -> int:
        """The set of zones in which a card may lie unseen."""
        return as_set(zone for zone, able in enumerate(self.may) if able >> card & 1)


def sight_of(spread: Spread, seat: int | None) -> Sight:
    """What a seat knows. `None` is a spectator."""
    public = _sight(spread, spread.knowledge[-1])
    return (public if seat is None else _sight(spread, spread.knowledge[seat]))._replace(
        public=public
    )


def own_sight(spread: Spread, seat: int) -> Sight:
    """The same without its `public`, for half the work."""
    return _sight(spread, spread.knowledge[seat])


def whole_sight(spread: Spread) -> Sight:
    """Every card face up."""
    whole = _renumbered(Sight(spread.box, spread.piles, (0,) * len(spread.piles)))
    return Sight(whole.box, whole.piles, whole.may, whole)


def _sight(spread: Spread, known: Knowledge) -> Sight:
    box = spread.box
    located, pinned, loose = deduced(known, box, spread.held)
    piles, may = [], []
    for zone, pile, held, able in zip(box.zones, spread.piles, spread.held, loose, strict=True):
        shown = held & (located if zone.is_hand else pinned)
        cards: tuple[int | None, ...] = pile
        if shown != held and (zone.is_hand or not shown):
            cards = (*members(shown), *[None] * (len(pile) - shown.bit_count()))
        elif shown != held:
            cards = tuple([card if shown >> card & 1 else None for card in pile])
        piles.append(cards)
        may.append(able | held & located & ~shown)
    return _renumbered(Sight(box, tuple(piles), tuple(may)))


def _renumbered(sight: Sight) -> Sight:
    """Which copy is which would give the truth away, so they are numbered as they come."""
    box = sight.box
    if not box.has_copies:
        return sight
    unused = {copies: (copies & -copies).bit_length() - 1 for copies in {*box.copies}}
    piles = []
    for pile in sight.piles:
        cards = [*pile]
        for position, card in enumerate(pile):
            if card is not None:
                cards[position] = unused[box.copies[card]]
                unused[box.copies[card]] += 1
        piles.append(tuple(cards))
    if not any(sight.may):
        return Sight(box, tuple(piles), sight.may)
    may = [0] * len(piles)
    for zones, alike in sorted(by_range(sight.may, reduce(or_, sight.may)).items()):
        numbers = 0
        for copies, some in by_name(box, alike):
            numbers |= (1 << some.bit_count()) - 1 << unused[copies]
            unused[copies] += some.bit_count()
        for zone in members(zones):
            may[zone] |= numbers
    return Sight(box, tuple(piles), tuple(may))
