"""The best score with one more domino, under rules that give points of their own.

A bonus may depend on anything, so in general the rules are asked about every place. But most go by
no kingdom at all, by its bounds or by its areas, which a domino can change in few ways. To find
that out, the rules are first shown outlines.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import product
from math import inf
from typing import NamedTuple

from kingdoms.core.support.value import put
from kingdoms.games.kingdomino.board.bitboard import bitboard
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.bots.foresight import scores_as_printed, total
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.outlines import (
    RIVAL,
    Bounds,
    Glimpse,
    LookedAround,
    Outline,
    Searched,
    Survey,
)
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import State

Setting = Callable[[tuple[Kingdom, ...], tuple[int, ...]], State]
"""What makes a position of some kingdoms and discards."""


class Detail(IntEnum):
    """How much of a kingdom the rules are shown."""

    NOTHING, BOUNDS, AREAS, SQUARES = range(4)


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
    """One seat's points in positions that differ only in its kingdom, and by a discard.

    Args:
        rules: The ruleset in play.
        seat: Whose points.
        state: One such position.
        is_glimpsed: Whether the rules see only its keys and discards, or else `LookedAround`.
    """

    def __init__(self, rules: Kingdomino, seat: int, state: State, *, is_glimpsed: bool) -> None:
        self._rules, self._seat, self._discards = rules, seat, state.discards
        others = (RIVAL,) * rules.players if is_glimpsed else state.kingdoms
        self._before, self._after = others[:seat], others[seat + 1 :]
        self._setting: Setting = (
            (lambda kingdoms, discards: Glimpse(kingdoms, discards, state.extras))
            if is_glimpsed
            else (lambda kingdoms, discards: state.replace(kingdoms=kingdoms, discards=discards))
        )
        self._is_printed = scores_as_printed(type(rules))
        self._detail = Detail.NOTHING if self._is_printed else Detail.AREAS
        self._points: dict[Bounds | None, int] = {}
        self._forecasts: dict[Bounds, Forecast] = {}
        self._totals: dict[object, dict[object, int]] = {}

    def best_scores(
        self,
        kingdom: Kingdom,
        land: Land,
        dominoes: Sequence[Domino],
        least: float = -inf,
        finest: Detail = Detail.SQUARES,
    ) -> list[float]:
        """The most that the seat would score with each. A score below `least` may be too low.

        Raises:
            Searched: The rules go by more than the `finest` detail.
        """
        while self._detail <= finest:
            try:
                if self._detail is Detail.NOTHING:
                    return self._by_nothing(kingdom, land, dominoes)
                if self._detail is Detail.BOUNDS:
                    return self._by_bounds(kingdom, land, dominoes, least)
                if self._detail is Detail.AREAS:
                    return self._by_areas(kingdom, land, dominoes)
                return [self._by_trying(kingdom, land, domino) for domino in dominoes]
            except LookedAround:
                raise
            except Searched:
                self._detail = Detail(self._detail + 1)
        raise Searched

    def total(self, kingdom: Kingdom, score: int, discards: tuple[int, ...] = ()) -> int:
        """The seat's score with this kingdom, whose areas score so much as printed."""
        state = self._setting((*self._before, kingdom, *self._after), discards or self._discards)
        if not self._is_printed:
            return total(self._rules, state, self._seat)
        for bonus in self._rules.bonuses(state, self._seat):
            score += bonus.points
        return score

    def _discarding(self, kingdom: Kingdom, land: Land) -> int:
        discards = put(self._discards, self._seat, self._discards[self._seat] + 1)
        return self.total(kingdom, land.score, discards)

    def _by_nothing(self, kingdom: Kingdom, land: Land, dominoes: Sequence[Domino]) -> list[float]:
        points = self._points_for(kingdom, None)
        return [
            top + points
            if (top := land.best_score(domino)) > land.score or kingdom.placements(domino)
            else self._discarding(kingdom, land)
            for domino in dominoes
        ]

    def _by_bounds(
        self, kingdom: Kingdom, land: Land, dominoes: Sequence[Domino], least: float
    ) -> list[float]:
        most, plane, elsewhere = self._forecast(kingdom)
        inside = land._replace(free=land.free & plane)
        scores: list[float] = []
        for domino in dominoes:
            top = land.best_score(domino)
            if top + most < least and (top > land.score or kingdom.placements(domino)):
                scores.append(-inf)
                continue
            within = top if elsewhere == -inf else inside.best_score(domino)
            # Only a gain shows that the domino fits there at all.
            is_sure = within > land.score and within + most >= top + elsewhere
            scores.append(
                within + most if is_sure else self._by_trying(kingdom, land, domino, most)
            )
        return scores

    def _by_areas(self, kingdom: Kingdom, land: Land, dominoes: Sequence[Domino]) -> list[float]:
        growing = sorted(
            [(terrain, squares, crowns) for terrain, _, squares, crowns in land.patches]
        )
        totals = self._totals.setdefault((land.score, *growing), {})
        scores: list[float] = []
        for domino in dominoes:
            best = -inf
            for joined, gain, for_a, for_b in land.joinings(domino):
                if (found := totals.get(joined)) is None:
                    grown = kingdom.place(domino, land.place_on(for_a, for_b))
                    found = totals[joined] = self.total(Survey(grown), land.score + gain)
                if found > best:
                    best = found
            scores.append(self._discarding(kingdom, land) if best == -inf else best)
        return scores

    def _by_trying(self, kingdom: Kingdom, land: Land, domino: Domino, most: float = inf) -> float:
        places, best = kingdom.placements(domino), -inf
        rated = sorted(zip(land.scores(domino, places), range(len(places)), strict=True))
        for score, number in reversed(rated):
            if score + most <= best:
                break
            best = max(best, self.total(kingdom.place(domino, places[number]), score))
        return best if places else self._discarding(kingdom, land)

    def _forecast(self, kingdom: Kingdom) -> Forecast:
        if (bounds := kingdom.bounds) not in self._forecasts:
            grown = _grown(bounds, kingdom.size)
            points = {each: self._points_for(kingdom, each) for each in grown}
            most = max(points.values())
            best = [each for each in grown if points[each] == most]
            plane = _within(_around(best), kingdom.size)
            worse = [each for each in grown if points[each] < most]
            if any(not _within(each, kingdom.size) & ~plane for each in worse):
                plane = 0
            elsewhere = max([points[each] for each in worse], default=-inf) if plane else most
            self._forecasts[bounds] = Forecast(most, plane, elsewhere)
        return self._forecasts[bounds]

    def _points_for(self, like: Kingdom, bounds: Bounds | None) -> int:
        if bounds not in self._points:
            self._points[bounds] = self.total(Outline(like, bounds), 0)
        return self._points[bounds]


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
