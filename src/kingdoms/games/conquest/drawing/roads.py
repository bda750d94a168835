"""How each border is shown: as a road that touches no other land, or else as a pair of signs."""

from cmath import phase, rect
from collections import Counter
from functools import lru_cache
from math import pi
from typing import NamedTuple

from kingdoms.games.conquest.drawing.geography import Grid, chart
from kingdoms.games.conquest.maps import Map

# In the chart's units
LAND = 0.385  # a territory's reach, with its shore
VERGE = 0.46  # how near to another territory's centre a road may come
SIGN = 0.075  # a sign's radius
STEP = 0.08  # between the points at which a road is checked
LONGEST = 7
BENDS = (0, 0.35, -0.35, 0.7, -0.7, 1.1, -1.1, 1.6, -1.6)
MOST_CROSSINGS, MOST_ROADS, MOST_SIGNS = 3, 12, 10

Border = tuple[str, str]
"""Its two territories. A one-way border runs from the first to the second."""


class Road(NamedTuple):
    """A quadratic curve between two territories' centres."""

    start: complex
    control: complex
    end: complex

    def at(self, share: float) -> complex:
        """The point that is so far along it."""
        rest = 1 - share
        return rest * rest * self.start + 2 * share * rest * self.control + share * share * self.end

    def at_sea(self) -> list[complex]:
        """Close points along the part of it that neither of its territories covers."""
        points = map(self.at, [step / 200 for step in range(200)])
        return [p for p in points if min(abs(p - self.start), abs(p - self.end)) > LAND]


class Routes(NamedTuple):
    """Every border that touching does not show.

    Attributes:
        roads: Those that can be drawn.
        signs: Where a sign stands at each end of another.
        unsigned: Those with no room even for that.
    """

    roads: dict[Border, Road]
    signs: dict[Border, tuple[complex, complex]]
    unsigned: list[Border]


@lru_cache(maxsize=32)
def routes(map: Map) -> Routes:
    """The way to show each border. Short ones get the first choice of ground."""
    (points, is_tiled), found = chart(map), Routes({}, {}, [])
    if is_tiled:
        return found
    numbers, ground = map.numbers, _Ground(points)
    borders = [
        (a, b)
        for a in points
        for b in map.neighbours[a]
        if numbers[a] < numbers[b] or b in map.one_way.get(a, ())
    ]
    for border in sorted(borders, key=lambda ends: abs(points[ends[0]] - points[ends[1]])):
        if road := ground.lay_road(border):
            found.roads[border] = road
    for border in borders:
        if border in found.roads:
            continue
        if signs := ground.put_signs(border):
            found.signs[border] = signs
        else:
            found.unsigned.append(border)
    return found


class _Ground:
    """What has been put on the picture so far."""

    def __init__(self, points: dict[str, complex]) -> None:
        self._points, self._wide = points, max(point.real for point in points.values())
        self._land, self._signs = Grid[str](LAND + 2.5 * SIGN), Grid[str](2.2 * SIGN)
        self._roads = Grid[Border](SIGN + 0.05)
        self._tries, self._sign_tries = Counter[str](), Counter[str]()
        for name, point in points.items():
            self._land.add(point, name)

    def lay_road(self, border: Border) -> Road | None:
        start, end = self._points[border[0]], self._points[border[1]]
        length = abs(end - start)
        if length > LONGEST or max(self._tries[name] for name in border) >= MOST_ROADS:
            return None
        self._tries.update(border)
        for bend in BENDS:
            road = Road(start, (start + end) / 2 + (end - start) / length * 1j * bend, end)
            if course := self._course(road, border, int((length + abs(bend)) / STEP)):
                for point in course:
                    self._roads.add(point, border)
                return road
        return None

    def _course(self, road: Road, border: Border, steps: int) -> list[complex]:
        """The road's points at sea, or none if it would touch other land or merge with a road."""
        course, met = [], Counter[Border]()
        for step in range(1, steps):
            point = road.at(step / steps)
            if min(abs(point - road.start), abs(point - road.end)) < LAND - STEP / 2:
                continue
            if any(name not in border for name in self._land.near(point, VERGE)):
                return []
            for other in {*self._roads.near(point, 0.065)}:
                met[other] += 1
                # Roads from one territory must not meet at all, or they would look like a fork.
                if met[other] > (0 if {*other} & {*border} else 3) or len(met) > MOST_CROSSINGS:
                    return []
            course.append(point)
        return course

    def put_signs(self, border: Border) -> tuple[complex, complex] | None:
        if max(self._sign_tries[name] for name in border) >= MOST_SIGNS:
            return None
        self._sign_tries.update(border)
        here, there = self._free(*border), self._free(*border[::-1])
        if here is None or there is None:
            return None
        self._signs.add(here, border[0])
        self._signs.add(there, border[1])
        return here, there

    def _free(self, name: str, other: str) -> complex | None:
        """A place for a sign on a territory's shore, facing the way that the border goes."""
        centre = self._points[name]
        way = self._points[other] - centre
        if abs(way.real) > max(0.7 * self._wide, LONGEST):
            way = -way.conjugate()  # round the back of the world
        for turn in sorted(range(-17, 19), key=abs):
            place = centre + rect(LAND, phase(way) + turn * pi / 18)
            is_clear = not (self._roads.near(place) or self._signs.near(place))
            if is_clear and self._land.near(place) == [name]:
                return place
        return None
