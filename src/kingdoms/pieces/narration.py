"""The events for what happens to cards, with their sentences."""

from collections.abc import Sequence
from itertools import groupby

from kingdoms.core.support.words import listing
from kingdoms.pieces import slotting
from kingdoms.pieces.box import Box
from kingdoms.pieces.declaring import spoken
from kingdoms.pieces.events import CardsMoved, CardsPassed, CardsShown, CardsShuffled
from kingdoms.pieces.spread import Spread


def moved(
    spread: Spread,
    verb: str,
    source: int,
    to: int,
    cards: Sequence[int],
    seers: int,
    is_under: bool,
    into: Sequence[int] = (),
) -> CardsMoved:
    """Some cards are about to move, `into` these positions if they are given any.

    The verb is `play`, `deal`, `draw`, `take` or `swap`.
    """
    box = spread.box
    start, end = slotting.whole(box, source), slotting.whole(box, to)
    is_search = verb in ("play", "take") and not (start.seers or start.slots)
    at = () if is_search else _positions(spread, source, cards)
    actor = start.seat if verb == "play" else end.seat
    origin, target = _spot(spread, source, at, actor), _spot(spread, to, into, actor)
    kept = "" if end.is_hand and end.label == "hand" else f" for {target}"
    if verb == "deal" and actor is not None and not start.slots:
        words = f"Seat {actor} is dealt", kept
    elif verb == "play" and actor is not None and end.is_hand and end.seat != actor:
        words = f"Seat {actor} gives", f"{_out_of(box, source)} to seat {end.seat}"
    elif verb == "play" and actor is not None:
        does = "plays" if end.seers < 0 or end.shows_top else "puts"
        word = "under" if is_under else "to" if does == "plays" else "in"
        words = f"Seat {actor} {does}", f"{_out_of(box, source)} {word} {target}"
    elif verb in ("draw", "take") and actor is not None and not is_under:
        words = f"Seat {actor} {verb}s", f" from {origin}{kept}"
    else:
        origin, target = _spot(spread, source, at, None), _spot(spread, to, into, None)
        words = f"From {origin} {'to under' if is_under else 'to'} {target}:", ""
    places = start.family, start.seat, end.family, end.seat
    if verb == "deal" and end.is_hand and not start.slots:
        cards, at = sorted(cards), ()
    named = box.named(cards)
    return CardsMoved(named, *places, at, (*into,), words=words, noun=box.noun, seers=seers)


def swapped(spread: Spread, source: int, card: int, to: int, other: int, seers: int) -> CardsMoved:
    """A card is about to take the position of another."""
    return moved(spread, "swap", source, to, [card], seers, False, _positions(spread, to, [other]))


def shown(
    spread: Spread, place: int, cards: Sequence[int], to: int | None, seers: int, done: str = ""
) -> CardsShown:
    """Some cards are seen where they lie, by one seat or by all."""
    box, at = spread.box, _positions(spread, place, cards)
    zone = slotting.whole(box, place)
    if zone.is_hand:
        whom = "" if to is None else f" to seat {to}"
        words = f"Seat {zone.seat} shows", _out_of(box, place) + whom
    elif to is None:
        done = done or ("Shown" if zone.slots else "Turned up")
        words = f"{done} in {_spot(spread, place, at, None)}:", ""
    else:
        words = f"Seat {to} looks at", f" in {_spot(spread, place, at, to)}"
    named = box.named(cards)
    return CardsShown(
        named, zone.family, zone.seat, to, at, words=words, noun=box.noun, seers=seers
    )


def shuffled(spread: Spread, place: int) -> CardsShuffled:
    """A pile is shuffled."""
    zone, called = slotting.whole(spread.box, place), _called(spread.box, place, None)
    return CardsShuffled(zone.family, zone.seat, words=f"A shuffle of {called}.")


def passed(spread: Spread, source: int, to: int) -> CardsPassed:
    """One seat's cards are about to go round."""
    box = spread.box
    start, end = box.zones[source], box.zones[to]
    assert start.seat is not None
    assert end.seat is not None
    return CardsPassed(
        box.named(slotting.cards(spread, source)),
        start.family,
        start.seat,
        end.seat,
        words=(f"Seat {start.seat} passes", f" to seat {end.seat}"),
        noun=box.noun,
        seers=start.seers | end.seers,
    )


def positions_in_words(at: Sequence[int]) -> str:
    """`0 to 38 and 40`."""
    items: list[object] = []
    step = -1 if at and at[0] > at[-1] else 1
    for _, run in groupby(enumerate(at), lambda each: each[1] - step * each[0]):
        some = [position for _, position in run]
        items += [f"{some[0]} to {some[-1]}"] if len(some) > 2 else some
    return listing(items)


def _positions(spread: Spread, zone: int, cards: Sequence[int]) -> tuple[int, ...]:
    zones = spread.box.zones
    if zones[zone].slots:
        return tuple(zones[slotting.holding(spread, zone, card)].slot or 0 for card in cards)
    return () if zones[zone].is_hand else tuple(map(spread.piles[zone].index, cards))


def _called(box: Box, place: int, actor: int | None) -> str:
    zone = box.zones[place]
    whose = "the" if zone.seat is None else "their" if zone.seat == actor else f"seat {zone.seat}'s"
    return f"{whose} {spoken(zone.label, box.noun)}"


def _out_of(box: Box, hand: int) -> str:
    """A hand that is called one goes without saying."""
    zone = box.zones[hand]
    return "" if zone.label == "hand" else f" from {_called(box, hand, zone.seat)}"


def _spot(spread: Spread, place: int, at: Sequence[int], actor: int | None) -> str:
    """The place, and where in it, unless that is a pile's top or the cards speak for themselves."""
    zone, size = spread.box.zones[place], len(spread.piles[place])
    called = _called(spread.box, place, actor)
    if not zone.slots and (zone.seers or min(at, default=size) >= size - len(at)):
        return called
    return f"{called} (at {positions_in_words(at)})"
