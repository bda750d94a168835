"""The best score with one more domino, under the library's own rules that give bonuses.

A bonus may depend on anything, so in general the rules are asked about every place. But many ask
nothing of a kingdom except its bounds, which a domino can change in few ways. To find that out, the
rules are first shown kingdoms that have bounds alone.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import inf
from typing import NamedTuple, NoReturn

from kingdoms.core.support.value import put
from kingdoms.games.kingdomino.board.bitboard import bitboard
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.bots.foresight import total
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.sketch import with_discard
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import State

Bounds = tuple[int, int, int, int]


class Searched(Exception):
    """A rule asked an outline for more than its bounds."""


class Outline(Kingdom):  # type: ignore[misc]
    """A kingdom of which only the size and the bounds are known."""

    def __init__(self, like: Kingdom, bounds: Bounds) -> None:
        self.bitboard, self._bounds = like.bitboard, bounds

    @property
    def bounds(self) -> Bounds:
        return self._bounds

    def __getattr__(self, name: str) -> NoReturn:
        raise Searched


class Forecast(NamedTuple):
    """The bonuses after one more domino.

    Attributes:
        most: The most that they can be once it is placed.
        plane: Squares on which it is sure to earn that.
        elsewhere: The most that it can earn otherwise; `-inf` if it can go nowhere else.
    """

    most: float
    plane: int
    elsewhere: float


class Bonuses:
    """One seat's bonuses in a turn. Positions that differ in its kingdom alone share the work."""

    def __init__(self, rules: Kingdomino, seat: int) -> None:
        self._rules, self._seat = rules, seat
        self._rest: State | None = None
        self._points: dict[Bounds, int] = {}
        self._forecasts: dict[Bounds, Forecast] = {}
        self._go_by_bounds = True

    def best_scores(
        self, state: State, land: Land, dominoes: Iterable[Domino], least: float
    ) -> list[float]:
        """The most that the seat would score with each. A score below `least` may be too low."""
        if (forecast := self._forecast(state)) is None:
            return [self._by_trying(state, land, domino) for domino in dominoes]
        most, plane, elsewhere = forecast
        kingdom, inside = state.kingdoms[self._seat], land._replace(free=land.free & plane)
        scores: list[float] = []
        for domino in dominoes:
            top = land.best_score(domino)
            if top + most < least and (top > land.score or kingdom.placements(domino)):
                scores.append(-inf)
                continue
            within = top if elsewhere == -inf else inside.best_score(domino)
            # Only a gain shows that the domino fits there at all.
            is_sure = within > land.score and within + most >= top + elsewhere
            scores.append(within + most if is_sure else self._by_trying(state, land, domino, most))
        return scores

    def _by_trying(self, state: State, land: Land, domino: Domino, most: float = inf) -> int:
        seat, bonuses, kingdoms = self._seat, self._rules.bonuses, state.kingdoms
        before, kingdom, after = kingdoms[:seat], kingdoms[seat], kingdoms[seat + 1 :]
        places = kingdom.placements(domino)
        totals: list[int] = []
        rated = sorted(zip(land.scores(domino, places), range(len(places)), strict=True))
        for score, number in reversed(rated):
            if most < inf and totals and score + most <= max(totals):
                break
            grown = state.replace(kingdoms=(*before, kingdom.place(domino, places[number]), *after))
            for bonus in bonuses(grown, seat):
                score += bonus.points
            totals.append(score)
        return max(totals) if totals else total(self._rules, with_discard(state, seat), seat, land)

    def _forecast(self, state: State) -> Forecast | None:
        if not self._go_by_bounds:
            return None
        kingdom, others = state.kingdoms[self._seat], put(state.kingdoms, self._seat, None)
        if (rest := state.replace(kingdoms=others)) != self._rest:
            self._rest, self._points, self._forecasts = rest, {}, {}
        if (bounds := kingdom.bounds) not in self._forecasts:
            grown, points = _grown(bounds, kingdom.size), self._points
            if not all(each in points or self._ask(state, each) for each in grown):
                self._go_by_bounds = False
                return None
            most = max(map(points.__getitem__, grown))
            best = [each for each in grown if points[each] == most]
            plane = _within(_around(best), kingdom.size)
            worse = [each for each in grown if points[each] < most]
            if any(not _within(each, kingdom.size) & ~plane for each in worse):
                plane = 0
            elsewhere = max([points[each] for each in worse], default=-inf) if plane else most
            self._forecasts[bounds] = Forecast(most, plane, elsewhere)
        return self._forecasts[bounds]

    def _ask(self, state: State, bounds: Bounds) -> bool:
        """Note the points for these bounds, and say whether the bounds alone settled them."""
        outline = Outline(state.kingdoms[self._seat], bounds)
        try:
            bonuses = self._rules.bonuses(state.with_kingdom(self._seat, outline), self._seat)
            self._points[bounds] = sum([bonus.points for bonus in bonuses])
        except Searched:
            return False
        return True


@lru_cache(maxsize=4096)
def _grown(bounds: Bounds, size: int) -> list[Bounds]:
    """The bounds that one more domino can lead to."""
    top, left, bottom, right = bounds
    return [
        (top + min(down, 0), left + min(across, 0), bottom + max(down, 0), right + max(across, 0))
        for down, across in product(range(-2, 3), repeat=2)
        if abs(down) + abs(across) <= 2
        and bottom - top + abs(down) < size
        and right - left + abs(across) < size
    ]


def _around(several: list[Bounds]) -> Bounds:
    tops, lefts, bottoms, rights = zip(*several, strict=True)
    return min(tops), min(lefts), max(bottoms), max(rights)


@lru_cache(maxsize=4096)
def _within(bounds: Bounds, size: int) -> int:
    """The plane of the squares within these bounds."""
    (top, left, bottom, right), board = bounds, bitboard(size)
    squares = product(range(top, bottom + 1), range(left, right + 1))
    return sum(board.bit[board.index[square]] for square in squares)
