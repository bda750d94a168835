"""What one seat knows of where a deck's cards lie, and how each thing that it sees changes that.

Two things always hold. The knowledge is true of the cards' real numbers. And but for which copy of
a card has which number, it follows from what the seat has seen, and from nothing else.

`held` is the set of cards in each zone. Of the cards that the seat has not located, it is used only
to count them, which anyone at the table can.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kingdoms.core.support.value import put
from kingdoms.pieces.box import Box, as_set, members
from kingdoms.pieces.ranges import by_range

Held = Sequence[int]

new = tuple.__new__  # a named tuple's own constructor takes twice as long


class Knowledge(NamedTuple):
    """One seat's. Each field is a set of cards.

    Attributes:
        located: Those whose zone it knows. Of those that lie face up, it need not list any.
        pinned: Those of them that lie in a pile at a position that it knows.
        may: For each zone, what its other cards may be. A located card here means nothing.
    """

    located: int
    pinned: int
    may: tuple[int, ...]


def deduced(known: Knowledge, box: Box, held: Held) -> Knowledge:
    """With what follows by elimination, and with no located card in `may`."""
    located, pinned, may = known
    face_up = 0
    for zone in box.face_up:
        face_up |= held[zone]
    located, pinned, found = located | face_up, pinned | face_up, -1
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
    return new(Knowledge, (located, pinned, may))


def _is_obvious(cards: int, located: int, box: Box) -> bool:
    """Whether the seat knows these, and they are all alike, so that it knows any one of them."""
    return not cards & ~(located & box.copies[cards.bit_length() - 1])


def seeing(known: Knowledge, box: Box, held: Held, zone: int, cards: Sequence[int]) -> Knowledge:
    """After seeing these cards where they lie."""
    if box.has_copies and not _is_any_copy(known, box, held[zone], cards):
        known = _recognising(known, box, held, zone, cards)
    seen = as_set(cards)
    pinned = known.pinned if box.zones[zone].is_hand else known.pinned | seen
    return new(Knowledge, (known.located | seen, pinned, known.may))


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
    return new(Knowledge, (located, pinned & ~cards if box.zones[to].is_hand else pinned, may))


def are_alike(known: Knowledge, held: Held, source: int, to: int) -> bool:
    """Whether the seat knows no card of the source, and any could be in the other zone already.

    Then it learns and forgets nothing when some of them move there face down.
    """
    loose, may = ~known.located, known.may
    is_mixed = not (held[source] & known.located or (may[source] ^ may[to]) & loose)
    return is_mixed and source != to and held[to] & loose != 0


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
    return new(Knowledge, (located, pinned, put(may, zone, may[zone] & ~cards)))


def _is_any_copy(known: Knowledge, box: Box, here: int, cards: Sequence[int]) -> bool:
    """Whether the seat knows the same of every copy that these could be: the usual draw."""
    for card in cards:
        copies = box.copies[card]
        if copies & known.located & here:
            return False
        copies &= ~known.located
        for able in known.may:
            if 0 != able & copies != copies:
                return False
    return True


def _recognising(
    known: Knowledge, box: Box, held: Held, zone: int, cards: Sequence[int]
) -> Knowledge:
    """Ready to locate these cards, though the seat cannot tell them from their copies."""
    settled = known.pinned
    if as_set(cards) & ~known.located:
        known = deduced(known, box, held)
    for card in cards:
        bit, copies = 1 << card, box.copies[card] & ~settled
        if not known.located & bit and copies != bit:
            known = _mistaking(known, held, zone, bit, copies)
        settled |= bit
        known = Knowledge(known.located | bit, known.pinned, known.may)
    return known


def _mistaking(known: Knowledge, held: Held, zone: int, seen: int, copies: int) -> Knowledge:
    """The seat takes the card that it has seen for the copy that was surest to be there.

    It may be wrong in that. So of each other range that takes in the zone, one copy may now also be
    wherever the surest could.
    """
    located, pinned, may = known
    groups = by_range(may, copies & may[zone])
    if here := copies & located & held[zone]:
        groups[1 << zone] = here
    surest = min(groups, key=lambda zones: (zones.bit_count(), zones))
    wider = [*may]
    for zones, alike in groups.items():
        if zones != surest:
            # If that is what happened, it is the surest copy that must stand in for the one seen.
            others = groups[surest] if alike & seen else alike
            copy = others & -others
            located, pinned = located & ~copy, pinned & ~copy
            for each in members(zones | surest):
                wider[each] |= copy
    return Knowledge(located, pinned, tuple(wider))
