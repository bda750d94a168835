"""Following a map's borders, with each territory known by its number."""

from collections.abc import Sequence

NO_WAY = 1000  # further than any map allows

Around = Sequence[Sequence[int]]
"""For each territory, those that are one step on from it."""


def steps_from(around: Around, start: int) -> list[int]:
    """How many borders lie between one territory and each, or else `NO_WAY`."""
    steps, reached = [NO_WAY] * len(around), [start]
    steps[start] = 0
    for here in reached:
        for other in around[here]:
            if steps[other] == NO_WAY:
                steps[other] = steps[here] + 1
                reached.append(other)
    return steps


def backwards(ahead: Around) -> tuple[tuple[int, ...], ...]:
    """For each territory, those from which it is one step."""
    behind: list[list[int]] = [[] for _ in ahead]
    for here, row in enumerate(ahead):
        for other in row:
            behind[other].append(here)
    return tuple(map(tuple, behind))


def landmasses(ahead: Around) -> list[list[int]]:
    """The groups within which there is a way from anywhere to anywhere, the largest first."""
    behind, seen, found = backwards(ahead), set[int](), []
    for start in range(len(ahead)):
        if start not in seen:
            ways = zip(steps_from(ahead, start), steps_from(behind, start), strict=True)
            found.append([at for at, both in enumerate(ways) if NO_WAY not in both])
            seen.update(found[-1])
    return sorted(found, key=len, reverse=True)
