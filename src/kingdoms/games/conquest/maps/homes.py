"""Choosing homes that are far apart and fair, in time that grows only as the map does."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import combinations, permutations
from math import prod
from operator import lt
from typing import Any

from kingdoms.core.errors import RulesetError
from kingdoms.games.conquest.maps.borders import Around, backwards, landmasses, steps_from
from kingdoms.games.conquest.maps.tables import MOST_PLAYERS

SITES = 48  # how many territories are tried first, however large the map
STARTS = 8
NEAR = 2  # the borders that a first few turns cross

Homes = frozenset[int]
Merit = Callable[[Homes], Any]


def outposts(around: Around, among: Sequence[int], count: int) -> dict[int, list[int]]:
    """Territories that are each as far as can be from those before, with their `steps_from`."""
    found: dict[int, list[int]] = {}
    nearest = steps_from(around, among[0])
    while len(found) < min(count, len(among)):
        site = max(among, key=nearest.__getitem__)
        steps = found[site] = steps_from(around, site)
        nearest = [*map(min, nearest, steps)] if len(found) > 1 else steps
    return found


def fair_homes(ahead: Around) -> dict[int, list[int]]:
    """The homes for each number of players that the map has room for."""
    mainland = landmasses(ahead)[0]
    if len(mainland) < 2:
        raise RulesetError(
            "The map has no room for homes: every border is one-way, and none has a way back."
        )
    survey = _Survey(ahead, mainland)
    return {n: survey.best(n) for n in range(2, min(MOST_PLAYERS, len(mainland)) + 1)}


class _Survey:
    """A search among some far-flung sites, and then among the neighbours of the best."""

    def __init__(self, ahead: Around, mainland: list[int]) -> None:
        self._ahead, self._mainland = ahead, {*mainland}
        # The first are on the rim, and later ones inland.
        self._sites = [*outposts(ahead, mainland, SITES)]
        steps = self._steps = cache(partial(steps_from, ahead))
        back = partial(steps_from, backwards(ahead))
        self._apart = cache(lambda site: [*map(min, steps(site), back(site))])  # the shorter way
        self._room = cache(lambda site: sum(step <= NEAR for step in steps(site)))
        # The territories that are nearer to one site than to another, as a set of bytes.
        self._nearer = cache(lambda a, b: int.from_bytes(bytes(map(lt, steps(a), steps(b)))))

    def best(self, players: int) -> list[int]:
        sites = self._sites
        starts = [self._spread(site, players) for site in sites[:STARTS]]
        starts += [_climb(starts[0], self._leaps, by) for by in (self._gaps, self._openness)]
        widest = max(self._gaps(homes)[0] for homes in starts)
        starts += [frozenset(sites[n : n + players]) for n in range(0, len(sites) - players, 8)]
        merit: Merit = cache(partial(self._merit, least=widest - 3 * widest // 10))
        found = sorted({_climb(start, self._leaps, merit): 0 for start in starts}, key=merit)
        polished = [_climb(homes, self._shifts, merit) for homes in found[-3:]]
        return sorted(max(polished, key=lambda homes: merit(homes)))

    def _spread(self, first: int, players: int) -> Homes:
        homes = [first]
        while len(homes) < players:
            homes.append(max(self._sites, key=lambda s: min(self._apart(h)[s] for h in homes)))
        return frozenset(homes)

    def _leaps(self, home: int) -> Sequence[int]:
        return self._sites

    def _shifts(self, home: int) -> Sequence[int]:
        return [site for site in self._ahead[home][:8] if site in self._mainland]

    def _gaps(self, homes: Homes) -> list[int]:
        return sorted([self._apart(home)[rival] for home, rival in combinations(homes, 2)])

    def _openness(self, homes: Homes) -> int:
        return prod(self._gaps(homes))

    def _merit(self, homes: Homes, least: int) -> float:
        """How far apart homes are, and how alike. Nothing makes up for a gap below the least."""
        if (gap := self._gaps(homes)[0]) < least:
            return gap - least
        size = len(self._ahead)
        own, lost, gaps = (dict.fromkeys(homes, first) for first in (-1, 0, size))
        for home, rival in permutations(homes, 2):
            own[home] &= self._nearer(home, rival)
            lost[home] |= self._nearer(rival, home)
            gaps[home] = min(gaps[home], self._apart(home)[rival])
        # Land that is as near to a rival counts for half.
        share = _evenness([own[h].bit_count() + size - lost[h].bit_count() for h in homes])
        others = _evenness([*gaps.values()]) * _evenness([*map(self._room, homes)])
        # Products, unlike powers, come out the same on every machine.
        return prod([gap] * 4 + [share] * 5) * others


def _climb(homes: Homes, places: Callable[[int], Sequence[int]], merit: Merit) -> Homes:
    """Move one home at a time, for as long as that helps."""
    for _ in range(5 * len(homes)):
        moves = (homes - {h} | {p} for h in sorted(homes) for p in places(h) if p not in homes)
        if (best := max([homes, *moves], key=merit)) == homes:
            break
        homes = best
    return homes


def _evenness(amounts: list[int]) -> float:
    return min(amounts) / max(amounts)
