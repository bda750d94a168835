"""Cards going from zone to zone: who sees them, what is told, and what the zones then do."""

from collections.abc import Sequence
from itertools import groupby

from kingdoms.core.event import listener
from kingdoms.pieces import choosing, slotting
from kingdoms.pieces.box import EVERYONE
from kingdoms.pieces.spread import Spread


def move(
    spread: Spread,
    verb: str,
    source: int,
    to: int,
    cards: Sequence[int],
    seers: int = 0,
    *,
    under: bool = False,
    goes_on: bool = False,
) -> Spread:
    """After these cards have moved, seen by those seats besides any that see either zone.

    While a deal `goes_on`, the source turns no new top card.
    """
    if not cards:
        return spread
    zones = spread.box.zones
    start, end = zones[source], zones[to]
    seers |= start.seers | end.seers
    if start.shows_top or end.shows_top:
        is_off_top = start.shows_top and [*cards] == [spread.piles[source][-1]]
        is_off_top = is_off_top and _is_turned(spread, cards[0])
        is_on_top = end.shows_top and len(cards) == 1 and not (under and spread.piles[to])
        seers = EVERYONE if is_off_top or is_on_top else seers
    if start.slots or end.slots:
        spread = _one_by_one(spread, verb, source, to, cards, seers, under)
    else:
        if listen := listener():
            from kingdoms.pieces import narration

            listen(narration.moved(spread, verb, source, to, cards, seers, under))
        spread = spread.moved(source, to, cards, seers, 0 if under else None)
    if start.shows_top or end.shows_top or start.size:
        return _settle(spread if goes_on else _settle(spread, source), to)
    return spread


def _one_by_one(
    spread: Spread, verb: str, source: int, to: int, cards: Sequence[int], seers: int, under: bool
) -> Spread:
    """From or to slots. Cards that the same seats see are told of together."""
    zones = spread.box.zones
    starts = [slotting.holding(spread, source, card) for card in cards]
    ends = choosing.room(spread, to, len(cards), under) if zones[to].slots else [to] * len(cards)
    for sees, alike in groupby(range(len(cards)), lambda n: seers | zones[starts[n]].seers):
        some = [*alike]
        if listen := listener():
            from kingdoms.pieces import narration

            told = [cards[n] for n in some]
            into = [slot for n in some if (slot := zones[ends[n]].slot) is not None]
            listen(narration.moved(spread, verb, source, to, told, sees, under, into))
        for n in some:
            spread = spread.moved(starts[n], ends[n], [cards[n]], sees, n if under else None)
    return spread


def swap(spread: Spread, one: int, mine: int, other: int, theirs: int) -> Spread:
    """After two cards have changed places at once, each keeping the other's position."""
    box, aside = spread.box, len(spread.piles) - 1
    if mine == theirs:
        return spread
    start, end = slotting.holding(spread, one, mine), slotting.holding(spread, other, theirs)
    seers = box.zones[one].seers | box.zones[other].seers
    for zone, card in (one, mine), (other, theirs):
        if box.zones[zone].shows_top and spread.piles[zone][-1] == card:
            seers = EVERYONE
    see_mine, see_theirs = seers | box.zones[start].seers, seers | box.zones[end].seers
    if listen := listener():
        from kingdoms.pieces import narration

        listen(narration.swapped(spread, one, mine, other, theirs, see_mine))
        listen(narration.swapped(spread, other, theirs, one, mine, see_theirs))
    here, there = spread.piles[start].index(mine), spread.piles[end].index(theirs)
    here -= start == end and there < here  # `theirs` leaves from beneath that position
    spread = spread.moved(start, aside, [mine], see_mine)
    spread = spread.moved(end, slotting.as_laid(box, start), [theirs], see_theirs, here)
    return spread.moved(aside, slotting.as_laid(box, end), [mine], see_mine, there)


def show(spread: Spread, zone: int, cards: Sequence[int], to: int | None) -> Spread:
    """After one seat, or everyone, has seen these cards where they lie."""
    if not cards:
        return spread
    seers = EVERYONE if to is None else 1 << to | spread.box.zones[zone].seers
    if listen := listener():
        from kingdoms.pieces import narration

        listen(narration.shown(spread, zone, cards, to, seers))
    if not spread.box.zones[zone].slots:
        return spread.seen(zone, cards, seers)
    for card in cards:
        spread = spread.seen(slotting.holding(spread, zone, card), [card], seers)
    return spread


def turn(spread: Spread, zone: int, cards: Sequence[int], up: bool) -> Spread:
    """After those of these cards of slots that lay the other way have been turned."""
    box = spread.box
    starts = {card: slotting.holding(spread, zone, card) for card in cards}
    cards = [card for card in cards if (box.zones[starts[card]].seers == EVERYONE) != up]
    if cards and (listen := listener()):
        from kingdoms.pieces import narration

        done = "Turned up" if up else "Turned back"
        listen(narration.shown(spread, zone, cards, None, EVERYONE, done))
    for card in cards:
        spread = spread.moved(starts[card], starts[card] + (1 if up else -1), [card], EVERYONE)
    return spread


def shuffle(spread: Spread, zone: int) -> Spread:
    """After a shuffle. The cards of slots are gathered, and dealt back to the same ones."""
    box, aside = spread.box, len(spread.piles) - 1
    if listen := listener():
        from kingdoms.pieces import narration

        listen(narration.shuffled(spread, zone))
    seers = box.zones[zone].seers
    if not box.zones[zone].slots:
        spread = spread.shuffled(zone)
        return settled(spread.seen(zone, spread.piles[zone], seers) if seers else spread)
    filled = [each for each in slotting.within(box, zone) if spread.piles[each]]
    for each in filled:
        spread = spread.moved(each, aside, spread.piles[each], box.zones[each].seers)
    spread = spread.shuffled(aside)
    for each in filled:
        spread = spread.moved(aside, slotting.as_laid(box, each), spread.piles[aside][-1:], seers)
    return settled(spread)


def settled(spread: Spread) -> Spread:
    """After every row has been filled up, and every top card that shows has been turned."""
    for place in spread.box.restless:
        spread = _settle(spread, place)
    return spread


def _is_turned(spread: Spread, card: int) -> bool:
    return bool(spread.knowledge[-1].pinned >> card & 1)


def _settle(spread: Spread, place: int) -> Spread:
    zone, pile = spread.box.zones[place], spread.piles[place]
    if zone.shows_top and pile and not _is_turned(spread, pile[-1]):
        return show(spread, place, pile[-1:], None)
    if len(pile) < zone.size:
        return move(spread, "deal", 0, place, spread.piles[0][::-1][: zone.size - len(pile)])
    return spread
