"""A whole spread that fits what a seat knows."""

from random import Random

from kingdoms.core.chance import Chance, shuffled
from kingdoms.pieces.box import as_set, members
from kingdoms.pieces.knowledge import Knowledge, seeing
from kingdoms.pieces.mending import mended, ranges
from kingdoms.pieces.odds import odds
from kingdoms.pieces.ranges import fitted
from kingdoms.pieces.sight import Sight
from kingdoms.pieces.spread import Piles, Spread

TRIES = 8  # fresh deals, which keep the odds exact, before one is mended


def guessed(sight: Sight, seat: int | None, rng: Random) -> Spread:
    """One in which this seat knows just the same, and the others what they see or all have seen."""
    piles, own, public = _fitting(sight, rng)
    box, held = sight.box, tuple(map(as_set, piles))
    knowledge = [public] * (box.players + 1)
    for place, zone in enumerate(box.zones):
        for seer in members(zone.seers) if zone.seers > 0 else ():
            if seer != seat:
                knowledge[seer] = seeing(knowledge[seer], box, held, place, piles[place])
    if seat is not None:
        knowledge[seat] = own
    return Spread(box, piles, held, tuple(knowledge), Chance.fresh(rng))


def _fitting(sight: Sight, rng: Random) -> tuple[Piles, Knowledge, Knowledge]:
    """Some piles, with what the seat and a spectator know of them."""
    assert sight.public
    if not sight.box.has_copies:  # then a seat knows all that a spectator does
        return _dealt(sight, rng), _knowledge(sight), _knowledge(sight.public)
    for _ in range(TRIES):
        if public := _matched(sight.public, piles := _dealt(sight, rng)):
            return piles, _knowledge(sight), public
    piles = mended(sight, piles, rng)
    own, public = _matched(sight, piles), _matched(sight.public, piles)
    assert own
    assert public
    return piles, own, public


def _dealt(sight: Sight, rng: Random) -> Piles:
    room = tuple([pile.count(None) for pile in sight.piles])
    piles = []
    for zone, pile, dealt in zip(
        sight.box.zones, sight.piles, odds(sight.may, room).deal(rng), strict=True
    ):
        dealt = dealt if zone.is_hand or not dealt else shuffled(dealt, rng)
        cards = [dealt.pop() if card is None else card for card in pile]
        piles.append(tuple(sorted(cards) if zone.is_hand else cards))
    return tuple(piles)


def _knowledge(sight: Sight) -> Knowledge:
    """What a sight says, of its own numbers."""
    located = pinned = 0
    for zone, pile in zip(sight.box.zones, sight.piles, strict=True):
        if pile:
            shown = as_set([card for card in pile if card is not None])
            located |= shown
            pinned |= 0 if zone.is_hand else shown
    return Knowledge(located, pinned, sight.may)


def _matched(sight: Sight, piles: Piles) -> Knowledge | None:
    """What a sight says, of the copies in these piles, or `None` if it is true of none."""
    box, held, located, pinned = sight.box, [*map(as_set, piles)], 0, 0
    for zone, shown, pile, there in zip(box.zones, sight.piles, piles, held, strict=True):
        for card, lying in zip(shown, pile, strict=True):
            if card is not None:
                copies = box.copies[card] & (there & ~located if zone.is_hand else 1 << lying)
                if not copies:
                    return None
                located |= copies & -copies
                pinned |= 0 if zone.is_hand else copies
    left, may = [cards & ~located for cards in held], [0] * len(held)
    for copies, counts in ranges(sight, shown=False).items():
        placed = fitted(counts, [(cards & copies).bit_count() for cards in left])
        if sum(placed.values()) < sum(counts.values()):
            return None
        for (zones, place), count in placed.items():
            found = left[place] & copies
            for _ in range(found.bit_count() - count):
                found &= found - 1
            left[place] ^= found
            for each in members(zones):
                may[each] |= found
    return Knowledge(located, pinned, tuple(may))
