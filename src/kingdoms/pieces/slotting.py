"""Slots as zones. Each is a zone of its own, so that what a seat knows of one is kept apart.

The place's own zone stays empty and stands for all its slots. Two zones follow it for each slot:
one for a card as it is laid there, which also stands for that slot, and one for a card turned up.
"""

from collections.abc import Sequence

from kingdoms.pieces.box import EVERYONE, Box, Zone
from kingdoms.pieces.spread import Spread


def zones(whole: Zone, size: int) -> list[Zone]:
    """All those of a place with so many slots."""
    found = [whole.replace(slots=size)]
    for slot in range(size):
        laid = whole.replace(name=f"{whole.name} {slot}", family=f"{whole.family} {slot}")
        up = laid.replace(name=f"{laid.name} up", family=f"{laid.family} up", seers=EVERYONE)
        found += laid.replace(slot=slot, slots=1), up.replace(slot=slot)
    return found


def within(box: Box, zone: int) -> range:
    """The zones in which a place's cards lie. Of slots, every other one is for a card turned up."""
    place = box.zones[zone]
    first = zone + 1 if place.slots and place.slot is None else zone
    return range(first, first + (2 * place.slots or 1))


def whole(box: Box, zone: int) -> Zone:
    """The declared place, for a zone that may stand for one of its slots."""
    slot = box.zones[zone].slot
    return box.zones[zone if slot is None else zone - 2 * slot - 1]


def cards(spread: Spread, zone: int) -> tuple[int, ...]:
    """A place's cards in order, with no gaps."""
    if not spread.box.zones[zone].slots:
        return spread.piles[zone]
    return tuple([card for each in within(spread.box, zone) for card in spread.piles[each]])


def by_slot(box: Box, piles: Sequence[tuple[int | None, ...]], zone: int) -> list[tuple[int, ...]]:
    """Each slot's one card, or none."""
    return [piles[each] + piles[each + 1] for each in within(box, zone)[::2]]  # type: ignore[misc]


def empty(spread: Spread, zone: int) -> list[int]:
    """The zones of the slots that have no card."""
    held = spread.held
    return [each for each in within(spread.box, zone)[::2] if not held[each] | held[each + 1]]


def holding(spread: Spread, zone: int, card: int) -> int:
    """The zone in which a card of this place lies."""
    return next(each for each in within(spread.box, zone) if spread.held[each] >> card & 1)


def as_laid(box: Box, zone: int) -> int:
    """Where a card goes that takes the place of one in this zone."""
    place = box.zones[zone]
    return zone - 1 if place.slot is not None and not place.slots else zone
