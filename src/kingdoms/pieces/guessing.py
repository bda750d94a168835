"""A whole spread that fits what a seat knows."""

from random import Random

from kingdoms.core.chance import Chance
from kingdoms.pieces.box import as_set
from kingdoms.pieces.knowledge import Knowledge, seeing
from kingdoms.pieces.odds import odds
from kingdoms.pieces.sight import Sight
from kingdoms.pieces.spread import Piles, Spread


def guessed(sight: Sight, seat: int | None, rng: Random) -> Spread:
    """One in which this seat knows just the same, and the others what they see or all have seen."""
    box = sight.box
    assert sight.public
    numbers = None
    while numbers is None:  # the true deal fits, and nearly every other does
        piles = _dealt(sight, rng)
        numbers = _matched(sight.public, piles)
    held = tuple(map(as_set, piles))
    public = _knowledge(sight.public, numbers)
    knowledge = [public] * (box.players + 1)
    for place, zone in enumerate(box.zones):
        if zone.is_hand and zone.seat is not None and zone.seat != seat:
            knowledge[zone.seat] = seeing(knowledge[zone.seat], box, held, place, piles[place])
    if seat is not None:
        knowledge[seat] = _knowledge(sight, {})
    return Spread(box, piles, held, tuple(knowledge), Chance.fresh(rng))


def _dealt(sight: Sight, rng: Random) -> Piles:
    room = tuple([pile.count(None) for pile in sight.piles])
    piles = []
    for zone, pile, dealt in zip(
        sight.box.zones, sight.piles, odds(sight.may, room).deal(rng), strict=True
    ):
        cards = [dealt.pop() if card is None else card for card in pile]
        piles.append(tuple(sorted(cards) if zone.is_hand else cards))
    return tuple(piles)


def _knowledge(sight: Sight, numbers: dict[int, int]) -> Knowledge:
    """What a sight says, with its cards given those numbers."""
    located = pinned = 0
    for zone, pile in zip(sight.box.zones, sight.piles, strict=True):
        if pile:
            shown = as_set([numbers.get(card, card) for card in pile if card is not None])
            located |= shown
            pinned |= 0 if zone.is_hand else shown
    may = sight.may
    if numbers:
        may = tuple(as_set(new for old, new in numbers.items() if able >> old & 1) for able in may)
    return Knowledge(located, pinned, may)


def _matched(sight: Sight, piles: Piles) -> dict[int, int] | None:
    """For each card of a sight, a copy in these piles of which all that it says is true."""
    box = sight.box
    if not box.has_copies:
        return {}
    lying = {card: zone for zone, pile in enumerate(piles) for card in pile}
    fitting: dict[int, list[int]] = {}
    for place, (zone, pile) in enumerate(zip(box.zones, sight.piles, strict=True)):
        for position, card in enumerate(pile):
            if card is not None:
                there = piles[place] if zone.is_hand else [piles[place][position]]
                fitting[card] = [copy for copy in there if box.copies[card] >> copy & 1]
    for card, name in enumerate(box.cards):
        if card not in fitting:
            fitting[card] = [c for c in box.numbers[name] if sight.may[lying[c]] >> card & 1]
    stands_for: dict[int, int] = {}

    def match(card: int, tried: set[int]) -> bool:
        for copy in sorted(fitting[card], key=stands_for.__contains__):
            if copy not in tried:
                tried.add(copy)
                if copy not in stands_for or match(stands_for[copy], tried):
                    stands_for[copy] = card
                    return True
        return False

    if not all(match(card, set()) for card in fitting):
        return None
    return {card: copy for copy, card in stands_for.items()}
