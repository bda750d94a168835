"""Which cards a rule means, by name, by position or at random. Each mistake names its place."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from functools import lru_cache
from typing import Any

from kingdoms.core.errors import RulesetError
from kingdoms.core.messages.phrases import spelt
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.words import listing, plural, quote
from kingdoms.pieces import slotting
from kingdoms.pieces.box import EVERYONE, Box, as_set
from kingdoms.pieces.spread import Spread

Positions = int | Iterable[int]


def fault(place: str, what: str) -> RulesetError:
    """The error for a rule's mistake with a place."""
    return RulesetError(f"The place {quote(place)} {what}.")


def named(spread: Spread, zone: int, cards: Any) -> list[int]:
    """The numbers of these cards of a zone. Of several copies in a pile, it is the topmost."""
    box, left, found = spread.box, spread.held[zone], []
    if box.zones[zone].slots:
        return _face_up(spread, zone, cards)
    if cards.__hash__ and len(only := box.numbers.get(cards, ())) == 1 and left >> only[0] & 1:
        return [*only]
    for card in _listed(box, zone, cards):
        copies = box.copies[box.numbers[card][0]]
        if not left & copies:
            none = "no other" if spread.held[zone] & copies else "no"
            raise fault(box.zones[zone].name, f"has {none} {spelt(card)}")
        copies &= left
        number = copies.bit_length() - 1
        if copies != 1 << number:
            number = next(n for n in reversed(spread.piles[zone]) if copies >> n & 1)
        found.append(number)
        left ^= 1 << number
    return found


def _face_up(spread: Spread, zone: int, cards: Any) -> list[int]:
    """Cards of slots by name. Picking out one that is hidden would tell where it lay."""
    box, found = spread.box, list[int]()
    zones = [each for each in slotting.within(box, zone) if box.zones[each].seers == EVERYONE]
    left = [number for each in zones for number in spread.piles[each]]
    for card in _listed(box, zone, cards):
        if not (copies := [number for number in left if box.cards[number] == card]):
            raise fault(box.zones[zone].name, f"has no {spelt(card)} face up: `draw` by position")
        found.append(copies[0])
        left.remove(copies[0])
    return found


def in_slots(spread: Spread, zone: int, at: Positions) -> list[int]:
    """The cards in these slots."""
    box, found = spread.box, list[int]()
    slots = slotting.by_slot(box, spread.piles, zone)
    for position in at if isinstance(at, Iterable) else [at]:
        if not is_whole(position, -len(slots), len(slots) - 1):
            raise fault(box.zones[zone].name, f"has no slot {quote(position)}")
        if not slots[position]:
            raise fault(box.zones[zone].name, f"has no {box.noun} at {position}")
        found += slots[position]
    return [*dict.fromkeys(found)]


def room(spread: Spread, zone: int, wanted: int, is_under: bool) -> list[int]:
    """The zones of the first so many empty slots."""
    name, empty = spread.box.zones[zone].name, slotting.empty(spread, zone)
    if is_under:
        raise fault(name, "is no pile, so nothing goes under it")
    if len(empty) < wanted:
        raise fault(name, f"has room for {plural(len(empty), spread.box.noun)}, not for {wanted}")
    return empty[:wanted]


def unnamed(
    spread: Spread, zone: int, wanted: int, at: Positions | None
) -> tuple[Sequence[int], Spread]:
    """Cards by their positions, or else so many off the top, or from a hand at random."""
    name, cards = spread.box.zones[zone].name, spread.piles[zone]
    if spread.box.zones[zone].slots:
        if at is not None:
            return in_slots(spread, zone, at), spread
        cards = slotting.cards(spread, zone)
    if at is None and spread.box.zones[zone].is_hand:
        return spread.drawn_blind(zone, min(count(name, wanted), len(cards)))
    if at is None:
        return cards[: -count(name, wanted) - 1 : -1], spread
    cards = pile(spread, zone, "given a position")
    positions = [*at] if isinstance(at, Iterable) else [at]
    for position in positions:
        if not is_whole(position, -len(cards), len(cards) - 1):
            size = plural(len(cards), spread.box.noun)
            raise fault(name, f"has {size}, and none at {quote(position)}")
    return [*dict.fromkeys(cards[position] for position in positions)], spread


def one(spread: Spread, zone: int, which: Any) -> tuple[int, Spread]:
    """A hand's card by name or at random, or a pile's by position."""
    cards: Sequence[int]
    if spread.box.zones[zone].is_hand and which is not None:
        cards = named(spread, zone, which)
    else:
        cards, spread = unnamed(spread, zone, 1, which)
    if len(cards) != 1:
        raise fault(spread.box.zones[zone].name, f"swaps one {spread.box.noun}, not {len(cards)}")
    return cards[0], spread


def alike(spread: Spread, zone: int, cards: Any, traits: Mapping[str, object]) -> int:
    """The set of every copy of these cards, and of all that have those attributes."""
    box = spread.box
    found = 0
    for card in _listed(box, zone, cards):
        found |= box.copies[box.numbers[card][0]]
    if several := [name for name, value in traits.items() if not isinstance(value, Hashable)]:
        raise fault(box.zones[zone].name, f"lacks one {several[0]} at a time: call it for each")
    try:
        return found | _having(box, tuple(traits.items())) if traits else found
    except AttributeError:
        lacking = f"has a {box.noun} with no {listing(traits, 'or')}"
        raise fault(box.zones[zone].name, lacking) from None


def pile(spread: Spread, zone: int, done: str) -> tuple[int, ...]:
    """A zone's cards, for something that is done only to a pile."""
    if spread.box.zones[zone].is_hand:
        raise fault(spread.box.zones[zone].name, f"is a hand, in no order, so it is not {done}")
    return slotting.cards(spread, zone)


def count(place: str, number: int) -> int:
    """A number of cards, checked."""
    if not is_whole(number, 0):
        raise fault(place, f"needs a number of cards, not {quote(number)}")
    return number


def seat(spread: Spread, zone: int, number: int) -> int:
    """A seat that is to look at a zone, checked."""
    if not is_whole(number, 0, spread.box.players - 1):
        raise fault(spread.box.zones[zone].name, f"is seen by a seat, not by {quote(number)}")
    return int(number)


def _listed(box: Box, zone: int, cards: Any) -> list[Any]:
    """One card or several, as several."""
    if cards.__hash__ and cards in box.numbers:
        return [cards]
    listed = [cards] if isinstance(cards, str) or not hasattr(cards, "__iter__") else [*cards]
    for card in listed:
        if not (card.__hash__ and card in box.numbers):
            stray = f"is given {quote(card)}, which is no {box.noun} of its deck"
            raise fault(box.zones[zone].name, stray)
    if isinstance(cards, Set):  # whose order differs from run to run, as a replay's must not
        listed.sort(key=box.numbers.__getitem__)
    return listed


@lru_cache(maxsize=1024)
def _having(box: Box, traits: tuple[tuple[str, object], ...]) -> int:
    return as_set(
        number
        for number, card in enumerate(box.cards)
        if all(getattr(card, name) == value for name, value in traits)
    )
