"""The events for what happens to cards, with their sentences."""

from collections.abc import Sequence

from kingdoms.core.support.words import listing
from kingdoms.pieces.box import Zone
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
    """Some cards are about to move. The verb is `play`, `deal`, `draw`, `take` or `swap`.

    In a swap, `into` has the card whose position they take.
    """
    box = spread.box
    start, end = box.zones[source], box.zones[to]
    at = () if verb in ("play", "take") and not start.seers else _positions(spread, source, cards)
    actor = start.seat if verb == "play" else end.seat
    origin = f" from {_spot(spread, source, at, actor)}"
    target = f" {'under' if is_under else 'to'} {_called(end, actor)}"
    if verb == "deal" and actor is not None:
        words = f"Seat {actor} is dealt", _besides(end, " for")
    elif verb == "play" and actor is not None and end.is_hand and end.seat != actor:
        words = f"Seat {actor} gives", f"{_besides(start, ' from')} to seat {end.seat}"
    elif verb == "play" and actor is not None:
        does = "plays" if end.seers < 0 or end.shows_top else "puts"
        target = target if does == "plays" or is_under else f" in {_called(end, actor)}"
        words = f"Seat {actor} {does}", _besides(start, " from") + target
    elif verb in ("draw", "take") and actor is not None and not is_under:
        words = f"Seat {actor} {verb}s", origin + _besides(end, " for")
    else:
        origin, target = (
            _spot(spread, source, at, None),
            _spot(spread, to, _positions(spread, to, into), None),
        )
        words = f"From {origin} {'to under' if is_under else 'to'} {target}:", ""
    places = start.family, start.seat, end.family, end.seat
    if verb == "deal" and end.is_hand:
        cards, at = sorted(cards), ()
    return CardsMoved(box.named(cards), *places, at, words=words, noun=box.noun, seers=seers)


def shown(
    spread: Spread, place: int, cards: Sequence[int], to: int | None, seers: int
) -> CardsShown:
    """Some cards are seen where they lie, by one seat or by all."""
    box, at = spread.box, _positions(spread, place, cards)
    zone = box.zones[place]
    if zone.is_hand:
        whom = "" if to is None else f" to seat {to}"
        words = f"Seat {zone.seat} shows", _besides(zone, " from") + whom
    elif to is None:
        words = f"Turned up in {_spot(spread, place, at, None)}:", ""
    else:
        words = f"Seat {to} looks at", f" in {_spot(spread, place, at, to)}"
    named = box.named(cards)
    return CardsShown(
        named, zone.family, zone.seat, to, at, words=words, noun=box.noun, seers=seers
    )


def shuffled(spread: Spread, place: int) -> CardsShuffled:
    """A pile is shuffled."""
    zone = spread.box.zones[place]
    return CardsShuffled(zone.family, zone.seat, words=f"A shuffle of {_called(zone, None)}.")


def passed(spread: Spread, source: int, to: int) -> CardsPassed:
    """One seat's cards are about to go round."""
    box = spread.box
    start, end = box.zones[source], box.zones[to]
    assert start.seat is not None
    assert end.seat is not None
    return CardsPassed(
        box.named(spread.piles[source]),
        start.family,
        start.seat,
        end.seat,
        words=(f"Seat {start.seat} passes", f" to seat {end.seat}"),
        noun=box.noun,
        seers=start.seers | end.seers,
    )


def _positions(spread: Spread, zone: int, cards: Sequence[int]) -> tuple[int, ...]:
    return () if spread.box.zones[zone].is_hand else tuple(map(spread.piles[zone].index, cards))


def _called(zone: Zone, actor: int | None) -> str:
    if zone.seat is None:
        return f"the {zone.label}"
    return f"their {zone.label}" if zone.seat == actor else f"seat {zone.seat}'s {zone.label}"


def _besides(zone: Zone, word: str) -> str:
    """A seat's hand goes without saying."""
    return "" if zone.label == "hand" else f"{word} their {zone.label}"


def _spot(spread: Spread, place: int, at: Sequence[int], actor: int | None) -> str:
    """The place, and where in it, unless that is the top or the cards speak for themselves."""
    zone, size = spread.box.zones[place], len(spread.piles[place])
    if zone.seers or min(at, default=size) >= size - len(at):
        return _called(zone, actor)
    return f"{_called(zone, actor)} (at {listing(at)})"
