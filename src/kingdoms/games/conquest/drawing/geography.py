"""Where to draw each territory, whether or not its map says. A point is a complex number."""

from cmath import phase, rect
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice
from math import floor, pi, sqrt
from statistics import median
from typing import Generic, NamedTuple, TypeVar

from kingdoms.games.conquest.maps import Map
from kingdoms.games.conquest.maps.borders import Around
from kingdoms.games.conquest.maps.homes import outposts

T = TypeVar("T")

GOLDEN_ANGLE = pi * (3 - sqrt(5))
CLEARANCE = 0.9
AREA = 2.0  # for each territory, with its share of the sea
LANDMARKS = 24  # the far territories, and as many near ones, that each is placed by


class Grid(Generic[T]):
    """Things at points, of which those near any point are found without looking at the rest."""

    def __init__(self, reach: float) -> None:
        self._reach = reach
        self._cells: dict[tuple[int, int], list[tuple[complex, T]]] = {}

    def _cell(self, point: complex) -> tuple[int, int]:
        return floor(point.real / self._reach), floor(point.imag / self._reach)

    def add(self, point: complex, thing: T) -> None:
        """Put a thing at a point."""
        self._cells.setdefault(self._cell(point), []).append((point, thing))

    def near(self, point: complex, within: float | None = None) -> list[T]:
        """The things that are closer than the grid's reach, or than a shorter distance."""
        (x, y), cells, within = self._cell(point), self._cells, within or self._reach
        return [
            thing
            for across in (x - 1, x, x + 1)
            for down in (y - 1, y, y + 1)
            for there, thing in cells.get((across, down), ())
            if abs(there - point) < within
        ]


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
    points = [complex(*position) for position in map.positions.values()]
    if 2 * len({*points}) <= len(map.territories):  # some editors put everything at 0, 0
        points = _arranged(map.around)
    borders = [[abs(p - points[n]) for n in row] for p, row in zip(points, map.around, strict=True)]
    shortest = [min(filter(None, lengths)) for lengths in borders if any(lengths)]
    extent = max(abs(point - points[0]) for point in points)
    # A far-off territory must not make the picture endless, nor long borders make it a heap.
    unit = max(min(median(shortest), extent / sqrt(len(points)) * 2), extent / len(points), 1e-300)
    tiles = [(p - points[0]) / median(shortest) for p in points]
    if not map.one_way and _is_tiled(map.around, tiles):  # touching shows no direction
        points, is_tiled = tiles, True
    else:
        points, is_tiled = (
            _spread(map.around, [(point - points[0]) / unit for point in points]),
            False,
        )
    corner = complex(min(point.real for point in points), min(point.imag for point in points))
    return Chart(
        {name: p - corner for name, p in zip(map.territories, points, strict=True)}, is_tiled
    )


def _is_tiled(around: Around, points: list[complex]) -> bool:
    # The sixth power of a unit step is 1 only along a hexagonal lattice.
    steps = (points[other] - points[n] for n, row in enumerate(around) for other in row)
    if not all(abs(step) < 2 and abs(step**6 - 1) <= 0.2 for step in steps):
        return False
    grid = Grid[int](1.5)
    for n, point in enumerate(points):
        grid.add(point, n)
    return all(len(grid.near(p)) == len(row) + 1 for p, row in zip(points, around, strict=True))


def _arranged(around: Around) -> list[complex]:
    """Points whose distances are close to the number of borders between them."""
    far, size = outposts(around, range(len(around)), LANDMARKS), len(around)
    # Distances from far-apart territories make a first sketch that is already untangled.
    west, east, north, south = ([*far.values()] * 2)[:4]
    points = [
        complex(west[n] - east[n], north[n] - south[n]) / 2 + rect(0.2, n * GOLDEN_ANGLE)
        for n in range(size)
    ]
    springs = []
    for n in range(size):
        # A landmark pulls for all the territories that it stands for.
        pulls = {site: (steps[n], size / len(far)) for site, steps in far.items() if site != n}
        pulls |= {other: (step, 1.0) for other, step in islice(_outwards(around, n), LANDMARKS)}
        springs.append([(other, step, pull / step**2) for other, (step, pull) in pulls.items()])
    for _ in range(50):  # sparse stress majorisation
        for n, row in enumerate(springs):
            total, weights, here = 0j, 0.0, points[n]
            for other, step, weight in row:
                away = here - points[other]
                total += weight * (points[other] + step * away / (abs(away) or 1))
                weights += weight
            points[n] = total / weights
    centre = sum(points) / size
    level = rect(1, -phase(sum((point - centre) ** 2 for point in points)) / 2)
    return [point * level for point in points]


def _outwards(around: Around, start: int) -> Iterator[tuple[int, int]]:
    """The other territories with their distances, nearest first."""
    steps, reached = {start: 0}, [start]
    for here in reached:
        for other in around[here]:
            if other not in steps:
                steps[other] = steps[here] + 1
                reached.append(other)
                yield other, steps[other]


def _spread(around: Around, points: list[complex]) -> list[complex]:
    """The points drawn together until little sea is wasted, but with room for land and roads."""
    xs, ys = [p.real for p in points], [p.imag for p in points]
    area = (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)
    shrink = min(max(sqrt(AREA * len(points) / area), 0.5), 1) ** (1 / 25)
    borders = [(a, b) for a, row in enumerate(around) for b in row[:8] if a < b]
    for round in range(60):
        if round < 25:  # little by little, so that neighbours keep their order
            points = [point * shrink for point in points]
        is_blocked = round < 50 and _clear_roads(borders, points)
        if not (_push_apart(points) or is_blocked) and (round >= 25 or shrink == 1):
            break
    grid = Grid[int](CLEARANCE + 1e-6)
    for i, point in enumerate(points):
        spiral = (point + rect(0.25 * sqrt(n), n * GOLDEN_ANGLE) for n in count())
        points[i] = next(place for place in spiral if not grid.near(place))
        grid.add(points[i], i)
    return points


def _push_apart(points: list[complex]) -> bool:
    """Move the points that crowd a little, and say whether any did."""
    grid, is_crowded = Grid[int](1), False
    for i in range(len(points)):
        for j in grid.near(points[i], 0.97)[:8]:
            if (gap := abs(points[i] - points[j])) < 0.97:
                away = (points[i] - points[j]) / gap if gap > 0.01 else rect(1, i * GOLDEN_ANGLE)
                points[i] += away * (1 - gap) * 0.6
                points[j] -= away * (1 - gap) * 0.6
                is_crowded = True
        grid.add(points[i], i)
    return is_crowded


def _clear_roads(borders: list[tuple[int, int]], points: list[complex]) -> bool:
    """Move the points that stand in the way of a short road a little, and say whether any did."""
    grid, is_blocked = Grid[int](1.2), False
    for i, point in enumerate(points):
        grid.add(point, i)
    for a, b in borders:
        way = points[b] - points[a]
        for i in grid.near(points[a] + way / 2)[:8] if 1 < abs(way) < 3.2 else ():
            place = (points[i] - points[a]) / way
            if i not in (a, b) and 0.1 < place.real < 0.9 and 0 < abs(place.imag * way) < 0.53:
                aside = way * 1j * place.imag
                aside *= (0.56 / abs(aside) - 1) * 0.25
                points[i] += aside
                points[a] -= aside / 2
                points[b] -= aside / 2
                is_blocked = True
    return is_blocked
