"""Making a seat's guess at a deck with copies agree with what a spectator knows too.

A seat that takes one copy for another forgets a little, which a spectator may remember. Each such
thing spoils some guesses, and a long game has too many for dealing again until none is spoilt.
"""

from functools import lru_cache, reduce
from operator import or_
from random import Random

from kingdoms.core.chance import below
from kingdoms.core.errors import RulesetError
from kingdoms.pieces.box import as_set, members
from kingdoms.pieces.ranges import by_name, by_range, fitted
from kingdoms.pieces.sight import Sight
from kingdoms.pieces.spread import Piles

SETBACK = 0.02  # the chance of keeping a swap that misplaces one more card, to leave a dead end
MOST_SWAPS = 50_000


def mended(sight: Sight, piles: Piles, rng: Random) -> Piles:
    """The piles, with unknown cards swapped until both a sight and its `public` are true."""
    assert sight.public
    box, lying = sight.box, [[*pile] for pile in piles]
    spots = _with_public_positions(sight, lying)
    held, open_zones = [*map(as_set, lying)], [zone for zone, some in enumerate(spots) if some]
    counts = ranges(sight, shown=True), ranges(sight.public, shown=True)

    def misplaced(copies: int) -> list[int]:
        """The range of each of these for which there is no copy in it."""
        room, found = [(cards & copies).bit_count() for cards in held], []
        for each in counts:
            left = {**each[copies]}
            for (zones, _), count in fitted(left, room).items():
                left[zones] -= count
            found += [zones for zones, count in left.items() for _ in range(count)]
        return found

    def swap(here: int, one: int, there: int, other: int) -> None:
        both = 1 << lying[here][one] | 1 << lying[there][other]
        lying[here][one], lying[there][other] = lying[there][other], lying[here][one]
        held[here] ^= both
        held[there] ^= both

    def any_of(items: list[int]) -> int:
        return items[below(len(items), rng)]

    faults = {copies: misplaced(copies) for copies in counts[0]}
    for _ in range(MOST_SWAPS):
        if not (wrong := [copies for copies in faults if faults[copies]]):
            zones = zip(box.zones, lying, strict=True)
            return tuple(tuple(sorted(pile) if zone.is_hand else pile) for zone, pile in zones)
        copies = any_of(wrong)
        wanted = [zone for zone in members(any_of(faults[copies])) if spots[zone]]
        here = any_of([zone for zone in open_zones if held[zone] & copies] or open_zones)
        there = any_of(wanted if wanted and rng.random() < 0.8 else open_zones)
        one = any_of([n for n in spots[here] if copies >> lying[here][n] & 1] or spots[here])
        other = any_of(spots[there])
        if here != there:
            swap(here, one, there, other)
            moved = box.copies[lying[here][one]], box.copies[lying[there][other]]
            now = {each: misplaced(each) for each in moved}
            worse = sum(len(now[each]) - len(faults[each]) for each in now)
            if worse <= 0 or rng.random() < SETBACK**worse:
                faults |= now
            else:
                swap(here, one, there, other)
    raise RulesetError(f"No deal of {box.zones[0].name} fits the view after {MOST_SWAPS:,} swaps.")


def _with_public_positions(sight: Sight, lying: list[list[int]]) -> list[list[int]]:
    """Put cards where a spectator knows them to lie, and give each zone's positions still open."""
    assert sight.public
    box, known = sight.box, {card for pile in sight.piles for card in pile}
    spots = [[n for n, card in enumerate(pile) if card not in known] for pile in lying]
    for zone in box.face_down:
        for position, card in enumerate(sight.public.piles[zone]):
            if card is not None and position in spots[zone]:
                there, other = next(
                    (there, n)
                    for there, some in [(zone, [position]), *enumerate(spots)]
                    for n in some
                    if box.copies[card] >> lying[there][n] & 1
                )
                one, two = lying[zone], lying[there]
                one[position], two[other] = two[other], one[position]
                spots[zone].remove(position)
    return spots


@lru_cache(maxsize=16)  # a bot samples one view many times
def ranges(sight: Sight, *, shown: bool) -> dict[int, dict[int, int]]:
    """For the copies of each card, how many have each range. It may leave out those `shown`."""
    may = [*sight.may]
    groups = [*by_range(may, reduce(or_, may)).items()]
    for zone, pile in enumerate(sight.piles if shown else ()):
        groups.append((1 << zone, as_set(card for card in pile if card is not None)))
    found: dict[int, dict[int, int]] = {}
    for zones, alike in groups:
        for copies, some in by_name(sight.box, alike):
            counts = found.setdefault(copies, {})
            counts[zones] = counts.get(zones, 0) + some.bit_count()
    return found
