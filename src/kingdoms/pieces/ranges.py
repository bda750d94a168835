"""A card's range is the set of zones in which it may lie. Cards with one range go together."""

from collections.abc import Iterator, Mapping, Sequence

from kingdoms.pieces.box import Box, members


def by_range(may: Sequence[int], cards: int) -> dict[int, int]:
    """These cards, as a set for each range. `may` has the cards that each zone may hold."""
    groups = {0: cards} if cards else {}
    for zone, able in enumerate(may):
        if able & cards:
            for zones, alike in [*groups.items()]:
                if inside := alike & able:
                    groups[zones | 1 << zone] = inside
                    if inside == alike:
                        del groups[zones]
                    else:
                        groups[zones] = alike ^ inside
    return groups


def by_name(box: Box, cards: int) -> Iterator[tuple[int, int]]:
    """For each card of a set, all its copies, and those of them that are in the set."""
    while cards:
        copies = box.copies[cards.bit_length() - 1]
        yield copies, cards & copies
        cards &= ~copies


def fitted(counts: Mapping[int, int], room: Sequence[int]) -> dict[tuple[int, int], int]:
    """One way to put as many cards as can be into zones, given how many have each range.

    It gives how many of each range go to each zone.
    """
    left, placed = [*room], dict[tuple[int, int], int]()

    def place(zones: int, count: int, tried: set[int]) -> int:
        """Place up to so many, moving others on where that makes room, and say how many."""
        for zone in members(zones):
            if done := min(count, left[zone]):
                left[zone] -= done
                placed[zones, zone] = placed.get((zones, zone), 0) + done
                return done
        fresh = {*members(zones)} - tried
        tried |= fresh
        for (other, zone), there in [*placed.items()]:
            if there and zone in fresh and (done := place(other, min(count, there), tried)):
                placed[other, zone] -= done
                placed[zones, zone] = placed.get((zones, zone), 0) + done
                return done
        return 0

    for zones in sorted(counts, key=int.bit_count):
        count = counts[zones]
        while count and (done := place(zones, count, set())):
            count -= done
    return placed
