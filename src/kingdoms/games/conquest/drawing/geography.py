"""Where to draw each territory, whether or not its map says. A point is a complex number."""

from cmath import phase, rect
from functools import lru_cache
from itertools import combinations
from math import pi, sqrt
from statistics import median
from typing import NamedTuple

from kingdoms.games.conquest.maps import Map

GOLDEN_ANGLE = pi * (3 - sqrt(5))
CLEARANCE = 0.9
MAX_BENT_ROADS = 400  # more than this are a tangle however they run


class Chart(NamedTuple):
    """A map laid out.

    Attributes:
        points: Each territory's centre, about 1 from the nearest, with 0 as the top and the left.
        is_tiled: Whether they are hexagons that touch exactly where the map has a border.
    """

    points: dict[str, complex]
    is_tiled: bool


@lru_cache(maxsize=32)
def chart(map: Map) -> Chart:
    """The map's own positions, spread out if they crowd, or else some that suit its borders."""
    given = [complex(*map.positions[name]) for name in map.territories] if map.positions else []
    points = given or _arranged(map)
    nearest = [
        min(abs(p - q) for j, q in enumerate(points) if i != j) for i, p in enumerate(points)
    ]
    extent = max(abs(point - points[0]) for point in points)
    # One far-off territory must not make the picture endless.
    unit = max(median(nearest), extent / len(points), 1e-300)
    points = [(point - points[0]) / unit for point in points]
    is_tiled = _is_tiled(map, points)
    if not is_tiled:
        _spread(points)
    corner = complex(min(point.real for point in points), min(point.imag for point in points))
    return Chart(
        {name: p - corner for name, p in zip(map.territories, points, strict=True)}, is_tiled
    )


def _is_tiled(map: Map, points: list[complex]) -> bool:
    for (a, p), (b, q) in combinations(zip(map.territories, points, strict=True), 2):
        if b in map.neighbours[a]:
            # The sixth power of a unit step is 1 only along a hexagonal lattice.
            if abs(p - q) > 2 or abs((p - q) ** 6 - 1) > 0.2:
                return False
        elif abs(p - q) < 1.5:
            return False
    return True


def _arranged(map: Map) -> list[complex]:
    """Points whose distances are close to the number of borders between them."""
    steps = [_steps_from(map, name) for name in map.territories]
    count = len(steps)
    # Distances from far-apart territories make a first sketch that is already untangled.
    west = max(range(count), key=steps[0].__getitem__)
    east = max(range(count), key=steps[west].__getitem__)
    north = max(range(count), key=lambda n: min(steps[west][n], steps[east][n]))
    south = max(range(count), key=lambda n: min(steps[end][n] for end in (west, east, north)))
    points = [
        complex(steps[west][n] - steps[east][n], steps[north][n] - steps[south][n]) / 2
        + rect(0.2, n * GOLDEN_ANGLE)
        for n in range(count)
    ]
    for _ in range(60):  # stress majorisation
        for n, row in enumerate(steps):
            total, weights, here = 0j, 0.0, points[n]
            for there, step in zip(points, row, strict=True):
                if step:
                    total += (there + step * (here - there) / (abs(here - there) or 1)) / step**2
                    weights += 1 / step**2
            points[n] = total / weights
    centre = sum(points) / count
    level = rect(1, -phase(sum((point - centre) ** 2 for point in points)) / 2)
    return [point * level for point in points]


def _steps_from(map: Map, start: str) -> list[int]:
    steps, reached = {start: 0}, [start]
    for name in reached:
        for other in map.neighbours[name]:
            if other not in steps:
                steps[other] = steps[name] + 1
                reached.append(other)
    return [steps[name] for name in map.territories]


def _spread(points: list[complex]) -> None:
    """Push apart the points that are too close, until none are."""
    for _ in range(300):
        is_crowded = False
        for i, j in combinations(range(len(points)), 2):
            if (gap := abs(points[i] - points[j])) < CLEARANCE:
                away = (points[i] - points[j]) / gap if gap > 0.01 else rect(1, j * GOLDEN_ANGLE)
                points[i] += away * (1 - gap) / 2
                points[j] -= away * (1 - gap) / 2
                is_crowded = True
        if not is_crowded:
            return


def _bend(start: complex, end: complex, others: list[complex]) -> complex:
    """The control point of a road that keeps clear of other territories, straight if it can be."""
    near = [p for p in others if abs(p - start) + abs(p - end) < abs(end - start) + 2]
    aside = (end - start) / abs(end - start) * 1j

    def clearance(control: complex) -> float:
        along = (n / 16 for n in range(2, 15))
        road = [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in along]
        return min([0.45, *(abs(point - other) for point in road for other in near)])

    controls = ((start + end) / 2 + aside * far for far in (0, 0.6, -0.6, 1.2, -1.2))
    return max(controls, key=clearance)


@lru_cache(maxsize=32)
def roads(map: Map) -> tuple[tuple[complex, complex, complex], ...]:
    """The start, control point and end of a curve for each border that touching does not show."""
    points, is_tiled = chart(map)
    borders = [] if is_tiled else [(a, b) for a in points for b in map.neighbours[a] if a < b]
    obstacles = points if len(borders) <= MAX_BENT_ROADS else {}
    found = []
    for a, b in borders:
        others = [point for name, point in obstacles.items() if name not in (a, b)]
        found.append((points[a], _bend(points[a], points[b], others), points[b]))
    return tuple(found)
