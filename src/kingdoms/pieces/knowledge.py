"""What one seat knows of where a deck's cards lie, and how each thing that it sees changes that.

Two things always hold. The knowledge is true of the cards' real numbers. And but for which copy of
a card has which number, it follows from what the seat has seen, and from nothing else.

`held` is the set of cards in each zone. Of the cards that the seat has not located, it is used only
to count them, which anyone at the table can.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kingdoms.core.support.value import put
from kingdoms.pieces.box import Box, as_set, members

Held = Sequence[int]


class Knowledge(NamedTuple):
    """One seat's. Each field is a set of cards.

    Attributes:
        located: Those whose zone it knows.
        pinned: Those of them that lie in a pile at a position that it knows.
        may: For each zone, what its other cards may be. A located card here means nothing.
    """

    located: int
    pinned: int
    may: tuple[int, ...]


def deduced(known: Knowledge, box: Box, held: Held) -> Knowledge:
    """With what follows by elimination, and with no located card in `may`."""
    located, pinned, may = known
    found = -1
    while found:
        loose, once, twice, found = ~located, 0, 0, 0
        narrowed = [*may]
        for zone, able in enumerate(may):
            if able:
                unknown = held[zone] & loose
                able = narrowed[zone] = able & loose if unknown else 0
                twice |= once & able
                once |= able
                if able == unknown:  # it needs every card that it may have
                    found |= able
        found |= once & ~twice  # they have only one zone to be in
        located, may = located | found, tuple(narrowed)
    for zone in box.face_down:
        if (rest := held[zone] & ~pinned) and _is_obvious(rest, located, box):
            pinned |= rest
    return Knowledge(located, pinned, may)


def _is_obvious(cards: int, located: int, box: Box) -> bool:
    """Whether the seat knows these, and they are all alike, so that it knows any one of them."""
    return not cards & ~(located & box.copies[cards.bit_length() - 1])


def seeing(known: Knowledge, box: Box, held: Held, zone: int, cards: Sequence[int]) -> Knowledge:
    """After seeing these cards where they lie."""
    if box.has_copies:
        known = _recognising(known, box, held, zone, cards)
    seen = as_set(cards)
    pinned = known.pinned if box.zones[zone].is_hand else known.pinned | seen
    return Knowledge(known.located | seen, pinned, known.may)


def following(
    known: Knowledge, box: Box, held: Held, source: int, to: int, cards: int
) -> Knowledge:
    """After these cards have moved face down. The seat saw their positions, if they had any."""
    located, pinned, may = deduced(known, box, held)
    hidden, rest = cards & ~pinned, held[source] & ~pinned
    if hidden and _is_obvious(rest, located, box):
        pinned |= hidden
    elif hidden == rest and source != to:
        may = put(put(may, to, may[to] | may[source]), source, 0)
    elif hidden:
        either = may[source] | rest & located
        located, may = located & ~rest, put(put(may, source, either), to, may[to] | either)
    return Knowledge(located, pinned & ~cards if box.zones[to].is_hand else pinned, may)


def mixing(known: Knowledge, cards: int) -> Knowledge:
    """After losing track of the order of these cards."""
    return known._replace(pinned=known.pinned & ~cards)


def can_find(known: Knowledge, box: Box, pile: Sequence[int], zone: int, card: int) -> bool:
    """Whether the seat, told which card it is, knows where a pile's topmost such card lies."""
    if not known.pinned >> card & 1:
        return False
    is_covered = as_set(pile[pile.index(card) :]) & ~known.pinned
    others = box.copies[card] & ~known.pinned & (known.may[zone] | known.located & as_set(pile))
    return not (is_covered and others)


def lacking(known: Knowledge, zone: int, cards: int) -> Knowledge:
    """After learning that a zone has none of these."""
    located, pinned, may = known
    return Knowledge(located, pinned, put(may, zone, may[zone] & ~cards))


def zones_for(known: Knowledge, held: Held, card: int) -> int:
    """The set of zones in which the seat thinks that a card may be."""
    among: Iterable[int] = held if known.located >> card & 1 else known.may
    return as_set(zone for zone, cards in enumerate(among) if cards >> card & 1)


def _recognising(
    known: Knowledge, box: Box, held: Held, zone: int, cards: Sequence[int]
) -> Knowledge:
    """Ready to locate these cards, though the seat cannot tell them from their copies.

    It takes each for the copy that was surest to be there. It may be wrong in that, so each other
    copy that could have been there may now be wherever that one could.
    """
    settled = known.pinned
    for card in cards:
        if not settled >> card & 1 and box.copies[card] & ~settled != 1 << card:
            known = deduced(known, box, held)
            ranges = {c: zones_for(known, held, c) for c in members(box.copies[card] & ~settled)}
            ranges = {copy: zones for copy, zones in ranges.items() if zones >> zone & 1}
            surest = min(ranges, key=lambda copy: (ranges[copy].bit_count(), ranges[copy]))
            ranges[card], ranges[surest] = ranges[surest], ranges[card]
            for copy, zones in ranges.items():
                known = _ranging(known, copy, zones | ranges[card])
        settled |= 1 << card
        known = known._replace(located=known.located | 1 << card)
    return known


def _ranging(known: Knowledge, card: int, zones: int) -> Knowledge:
    """Knowing of this card only that it is in one of these zones."""
    bit = 1 << card
    may = [able | bit if zones >> zone & 1 else able & ~bit for zone, able in enumerate(known.may)]
    return Knowledge(known.located & ~bit, known.pinned & ~bit, tuple(may))
