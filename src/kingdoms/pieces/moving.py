"""Cards going from zone to zone: who sees them, what is told, and what the zones then do."""

from collections.abc import Sequence

from kingdoms.core.event import listener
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
) -> Spread:
    """After these cards have moved, seen by those seats besides any that see either zone."""
    if not cards:
        return spread
    zones = spread.box.zones
    start, end = zones[source], zones[to]
    seers |= start.seers | end.seers
    if start.shows_top or end.shows_top:
        is_off_top = start.shows_top and [*cards] == [spread.piles[source][-1]]
        is_on_top = end.shows_top and len(cards) == 1 and not (under and spread.piles[to])
        seers = EVERYONE if is_off_top or is_on_top else seers
    if listen := listener():
        from kingdoms.pieces import narration

        listen(narration.moved(spread, verb, source, to, cards, seers, under))
    spread = spread.moved(source, to, cards, seers, 0 if under else None)
    if start.shows_top or end.shows_top or start.size:
        return _settle(_settle(spread, source), to)
    return spread


def swap(spread: Spread, one: int, mine: int, other: int, theirs: int) -> Spread:
    """After two cards have changed places at once, each keeping the other's position."""
    box, aside = spread.box, len(spread.piles) - 1
    if mine == theirs:
        return spread
    seers = box.zones[one].seers | box.zones[other].seers
    if listen := listener():
        from kingdoms.pieces import narration

        listen(narration.moved(spread, "swap", one, other, [mine], seers, False, [theirs]))
        listen(narration.moved(spread, "swap", other, one, [theirs], seers, False, [mine]))
    here, there = spread.piles[one].index(mine), spread.piles[other].index(theirs)
    is_shifted = one == other and there < here  # `theirs` leaves from beneath that position
    spread = spread.moved(one, aside, [mine], seers)
    spread = spread.moved(other, one, [theirs], seers, here - 1 if is_shifted else here)
    return _settle(_settle(spread.moved(aside, other, [mine], seers, there), one), other)


def show(spread: Spread, zone: int, cards: Sequence[int], to: int | None) -> Spread:
    """After one seat, or everyone, has seen these cards where they lie."""
    if not cards:
        return spread
    seers = EVERYONE if to is None else 1 << to | spread.box.zones[zone].seers
    if listen := listener():
        from kingdoms.pieces import narration

        listen(narration.shown(spread, zone, cards, to, seers))
    return spread.seen(zone, cards, seers)


def settled(spread: Spread) -> Spread:
    """After every row has been filled up, and every top card that shows has been turned."""
    for place in spread.box.restless:
        spread = _settle(spread, place)
    return spread


def _settle(spread: Spread, place: int) -> Spread:
    zone, pile = spread.box.zones[place], spread.piles[place]
    if zone.shows_top and pile and not spread.knowledge[-1].pinned >> pile[-1] & 1:
        return show(spread, place, pile[-1:], None)
    if len(pile) < zone.size:
        return move(spread, "deal", 0, place, spread.piles[0][::-1][: zone.size - len(pile)])
    return spread
