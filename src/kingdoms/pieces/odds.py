"""Dealing cards at random where each may go only to some zones, with every deal equally likely.

Giving each card to any zone that has room would favour some deals, and dealing until one fits can
take millions of tries. So the deals are counted, card by card, by the room that is left in each
zone. Zones that the cards still to come cannot tell apart are counted as one.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from kingdoms.core.chance import shuffled
from kingdoms.pieces.box import members


class _Step(NamedTuple):
    """One card that some zone cannot have.

    The room in all zones is one number, with a digit for each group of zones that count as one.
    """

    card: int
    units: dict[int, int]  # for each zone that may have it, where the digit of its group is
    regrouping: list[tuple[int, int | None]]  # digits to add to others afterwards, or to find 0


class Odds:
    """The deals of some cards.

    Args:
        may: For each zone, the set of cards that it may get.
        room: How many each must get. There is such a deal.
    """

    def __init__(self, may: Sequence[int], room: Sequence[int]) -> None:
        self._room, self._width = room, sum(room).bit_length()
        self._digit = (1 << self._width) - 1
        zones = [zone for zone, count in enumerate(room) if count]
        ranges: dict[int, tuple[int, ...]] = {}
        for zone in zones:
            for card in members(may[zone]):
                ranges[card] = (*ranges.get(card, ()), zone)
        self._free = [card for card in sorted(ranges) if len(ranges[card]) == len(zones)]
        bound = sorted(ranges.keys() - {*self._free}, key=lambda c: (len(ranges[c]), ranges[c], c))
        to_come = sum(1 << card for card in ranges)
        groups = self._groups(may, zones, to_come)
        self._start = sum(room[zone] << groups[zone] for zone in zones)
        self._steps = []
        for card in bound:
            to_come &= ~(1 << card)
            later = self._groups(may, [*groups], to_come)
            regrouping = {groups[z]: later.get(z) for z in groups if later.get(z) != groups[z]}
            units = {zone: groups[zone] for zone in ranges[card]}
            self._steps.append(_Step(card, units, [*regrouping.items()]))
            groups = later
        self._ways = self._count()

    def deal(self, rng: Random) -> list[list[int]]:
        """Each zone's cards, in a random order."""
        room, left = [*self._room], self._start
        dealt: list[list[int]] = [[] for _ in room]
        for step, ways in zip(self._steps, self._ways, strict=True):
            options, total = [], 0.0
            for zone, unit in step.units.items():
                if room[zone] and (way := ways.get(after := self._after(left, unit, step))):
                    total += room[zone] * way
                    options.append((total, zone, after))
            point = rng.random() * total
            _, zone, left = next((each for each in options if each[0] > point), options[-1])
            room[zone] -= 1
            dealt[zone].append(step.card)
        free = shuffled(self._free, rng)
        for zone, count in enumerate(room):
            filling, free = free[:count], free[count:]
            dealt[zone] = shuffled(dealt[zone] + filling, rng) if dealt[zone] else filling
        return dealt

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
        digit, reached = self._digit, [{self._start}]
        for step in self._steps:
            units = {*step.units.values()}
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
