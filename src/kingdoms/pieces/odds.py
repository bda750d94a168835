"""Dealing cards at random where each may go only to some zones, with every deal equally likely.

Giving each card to any zone that has room would favour some deals, and dealing until one fits can
take millions of tries. So the deals are counted, card by card, by the room that is left in each
zone. Zones that the cards still to come cannot tell apart are counted as one.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from itertools import islice
from math import prod
from operator import or_
from random import Random
from typing import NamedTuple

from kingdoms.core.chance import shuffled
from kingdoms.pieces.box import as_set, members
from kingdoms.pieces.ranges import by_range
from kingdoms.pieces.stirring import Stirred

MOST_EFFORT = 100_000  # sums to spend on counting, which is about a tenth of a second


class _Step(NamedTuple):
    """One card to deal.

    The room in all zones is one number, with a digit for each group of zones that count as one.
    """

    card: int
    units: dict[int, int]  # for each zone that may have it, where the digit of its group is
    regrouping: list[tuple[int, int | None]]  # digits to add to others afterwards, or to find 0


class _TooMany(Exception):
    """Counting would take too long."""


class Odds:
    """The deals of some cards.

    Args:
        may: For each zone, the set of cards that it may get.
        room: How many each must get. There is such a deal.

    Attributes:
        is_exact: Whether the deals could be counted. If not, they are only nearly equally likely.
    """

    def __init__(self, may: Sequence[int], room: Sequence[int]) -> None:
        may = [able if count else 0 for able, count in zip(may, room, strict=True)]
        groups = by_range(may, reduce(or_, may))
        self._sure = [[*members(groups.pop(1 << zone, 0))] for zone in range(len(room))]
        left = [count - len(sure) for count, sure in zip(room, self._sure, strict=True)]
        groups = _within(groups, as_set(zone for zone, count in enumerate(left) if count))
        self._parts: list[_Counted | _Turned | Stirred] = []
        for part in _apart(groups):
            by_zone = _rooms([left[zone] for zone in members(reduce(or_, part))])
            by_card = _rooms([cards.bit_count() for cards in part.values()])
            try:
                self._parts.append((_Turned if by_card < by_zone else _Counted)(part, left))
            except _TooMany:
                self._parts.append(Stirred(part, left))
        self.is_exact = not any(isinstance(part, Stirred) for part in self._parts)

    def deal(self, rng: Random) -> list[list[int]]:
        """Each zone's cards, in no order that means anything."""
        dealt = [[*sure] for sure in self._sure]
        for part in self._parts:
            part.deal(dealt, rng)
        return dealt


def _within(groups: Mapping[int, int], zones: int) -> dict[int, int]:
    """The groups of cards, if only these zones have room."""
    found: dict[int, int] = {}
    for each, cards in groups.items():
        found[each & zones] = found.get(each & zones, 0) | cards
    return found


def _apart(groups: Mapping[int, int]) -> list[dict[int, int]]:
    """The groups of cards, in parts that share no zone."""
    spans: list[int] = []
    for zones in groups:
        joined = reduce(or_, [span for span in spans if span & zones], zones)
        spans = [*(span for span in spans if not span & zones), joined]
    return [{zones: groups[zones] for zones in groups if zones & span} for span in spans]


def _rooms(sizes: Sequence[int]) -> int:
    """About how many ways there are for things of these sizes to be partly full."""
    return prod(size + 1 for size in sorted(sizes)[:-1])


class _Turned:
    """Deals the zones' spots to the groups of cards, which is quicker if those are few."""

    def __init__(self, ranges: Mapping[int, int], room: Sequence[int]) -> None:
        self._groups = [[*members(cards)] for cards in ranges.values()]
        self._zones: list[int] = []  # of each spot
        spots: dict[int, int] = {}
        for zone in members(reduce(or_, ranges)):
            groups = as_set(group for group, zones in enumerate(ranges) if zones >> zone & 1)
            spots[groups] = spots.get(groups, 0) | (1 << room[zone]) - 1 << len(self._zones)
            self._zones += [zone] * room[zone]
        self._counted = _Counted(spots, [*map(len, self._groups)])

    def deal(self, dealt: list[list[int]], rng: Random) -> None:
        """Add its cards to each zone's."""
        spots: list[list[int]] = [[] for _ in self._groups]
        self._counted.deal(spots, rng)
        for cards, some in zip(self._groups, spots, strict=True):
            for card, spot in zip(shuffled(cards, rng), some, strict=True):
                dealt[self._zones[spot]].append(card)


class _Counted:
    """The deals of some cards, given as a set for each range, that fill the zones of those."""

    def __init__(self, ranges: Mapping[int, int], room: Sequence[int]) -> None:
        zones = [*members(reduce(or_, ranges))]
        may = [sum(ranges[z] for z in ranges if z >> zone & 1) for zone in range(len(room))]
        self._room = {zone: room[zone] for zone in zones}
        self._width = sum(room).bit_length()
        self._digit = (1 << self._width) - 1
        # The largest group comes last, since it takes whatever room is left, with no counting.
        largest = max(ranges, key=lambda each: (ranges[each].bit_count(), each.bit_count()))
        self._free = [*members(ranges[largest])]
        to_come = sum(ranges.values())
        groups = self._groups(may, zones, to_come)
        self._start = sum(room[zone] << groups[zone] for zone in zones)
        self._steps = []
        for each in sorted(ranges.keys() - {largest}, key=lambda z: (z.bit_count(), [*members(z)])):
            units = {zone: groups[zone] for zone in members(each)}
            *others, last = members(ranges[each])
            self._steps += [_Step(card, units, []) for card in others]
            to_come ^= ranges[each]
            later = self._groups(may, [*groups], to_come)
            regrouping = {groups[z]: later.get(z) for z in groups if later.get(z) != groups[z]}
            self._steps.append(_Step(last, units, [*regrouping.items()]))
            groups = later
        self._ways = self._count()

    def deal(self, dealt: list[list[int]], rng: Random) -> None:
        """Add its cards to each zone's."""
        room, left = {**self._room}, self._start
        for step, ways in zip(self._steps, self._ways, strict=True):
            options, total = [], 0.0
            for zone, unit in step.units.items():
                if room[zone] and (way := ways.get(after := self._after(left, unit, step))):
                    total += room[zone] * way
                    options.append((total, zone, after))
            point = rng.random() * total
            for total, zone, left in options:  # noqa: B007
                if total > point:
                    break
            room[zone] -= 1
            dealt[zone].append(step.card)
        free = iter(shuffled(self._free, rng))
        for zone, count in room.items():
            dealt[zone] += islice(free, count)

    def _groups(self, may: Sequence[int], zones: Sequence[int], to_come: int) -> dict[int, int]:
        """For each zone that may get any of these cards, where the digit of its group is."""
        first: dict[int, int] = {}
        return {
            zone: first.setdefault(may[zone] & to_come, zone * self._width)
            for zone in zones
            if may[zone] & to_come
        }

    def _after(self, left: int, unit: int, step: _Step) -> int:
        """The room once a group has taken the card, or -1 if some zone can then never be filled."""
        left -= 1 << unit
        for old, new in step.regrouping:
            if count := left >> old & self._digit:
                if new is None:
                    return -1
                left += (count << new) - (count << old)
        return left

    def _count(self) -> list[dict[int, float]]:
        """For each step and each room after it, in proportion, the ways to deal the rest."""
        digit, reached, effort = self._digit, [{self._start}], 0
        for step in self._steps:
            units = {*step.units.values()}
            effort += len(reached[-1]) * len(units)
            if effort > MOST_EFFORT:
                raise _TooMany
            rooms = {self._after(r, u, step) for r in reached[-1] for u in units if r >> u & digit}
            reached.append(rooms - {-1})
        ways = [dict.fromkeys(reached.pop(), 1.0)]
        for step in reversed(self._steps[1:]):
            units, later, now = {*step.units.values()}, ways[-1], {}
            for room in reached.pop():
                total = 0.0
                for unit in units:
                    if count := room >> unit & digit:
                        total += count * later.get(self._after(room, unit, step), 0.0)
                if total:
                    now[room] = total
            most = max(now.values())  # or a large deck would overflow
            ways.append({room: total / most for room, total in now.items()})
        return ways[::-1] if self._steps else []


@lru_cache(maxsize=16)  # a bot samples one view many times
def odds(may: tuple[int, ...], room: tuple[int, ...]) -> Odds:
    """The same, remembered."""
    return Odds(may, room)
