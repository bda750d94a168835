"""Running sums of the games so far, which take the same room however many there are."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import zip_longest
from typing import NamedTuple

import attrs

from kingdoms.core.support.value import put
from kingdoms.simulation.matchup import Matchup, Result, Results
from kingdoms.simulation.pairs import DIFFERENCES
from kingdoms.simulation.statistics import intervals
from kingdoms.simulation.statistics.figures import FIGURES, SHARES, Estimate, Figures, Standing
from kingdoms.simulation.statistics.intervals import Sums

MAX_ENDINGS = 50
MAX_USES = 1000
OTHER_ENDINGS = "(others)"


class Kind(IntEnum):
    """What a figure's values are. Each kind takes in those before it."""

    TRUTH = 0  # or any other share
    ZERO_OR_ONE = 1
    NUMBER = 2


class Stratum(NamedTuple):
    """The games with one seating. The columns are those of `_columns`."""

    games: int = 0
    columns: Sequence[Sums] = ()

    def plus(self, values: Sequence[float]) -> "Stratum":
        """A column that is new was 0 in every earlier game."""
        columns = [*self.columns, *[Sums(self.games)] * (len(values) - len(self.columns))]
        return Stratum(self.games + 1, [*map(Sums.plus, columns, values)])

    def column(self, column: int) -> Sums:
        return self.columns[column] if column < len(self.columns) else Sums(self.games)


class Tally(NamedTuple):
    """The sums for each side and, after two sides, for their differences game by game.

    It is immutable, so that Ctrl-C cannot leave half a game counted.
    """

    games: int
    series: tuple[tuple[Stratum, ...], ...]
    endings: tuple[str, ...]
    kinds: tuple[Kind, ...]  # of each measure
    uses: tuple[dict[str, Sums], ...] = ({}, {})  # on each side, over the games that had any
    differences: tuple[int, ...] = (0,) * len(DIFFERENCES)  # how many pairs had each

    @classmethod
    def empty(cls, matchup: Matchup) -> "Tally":
        strata = (Stratum(),) * len(matchup.bots)
        return cls(
            0, (strata,) * (2 * len(matchup.sides) - 1), (), (Kind.TRUTH,) * len(matchup.measures)
        )

    def plus(self, results: Results) -> "Tally":
        """The tally with the next game. Games come in order, so rounding never varies."""
        endings, kinds = self.endings, self.kinds
        rows = []
        for result in results:
            reason = result.reason
            if reason not in endings and len(endings) >= MAX_ENDINGS:
                reason = OTHER_ENDINGS
            if reason not in endings:
                endings += (reason,)
            rows.append(_columns(result) + [reason == ending for ending in endings])
            kinds = tuple(map(max, kinds, map(_kind, result.measures)))
        if len(rows) == 2:
            rows.append([b - a for a, b in zip_longest(*rows, fillvalue=0)])
        seating = self.games % len(self.series[0])
        series = [
            put(strata, seating, strata[seating].plus(row))
            for strata, row in zip(self.series, rows, strict=True)
        ]
        uses, differences = self.uses, self.differences
        if found := results[0].difference:
            uses = tuple(map(_with_uses, uses, results))
            place = DIFFERENCES.index(found)
            differences = put(differences, place, differences[place] + 1)
        return Tally(self.games + 1, tuple(series), endings, kinds, uses, differences)

    def use(self, side: int, name: str) -> Estimate:
        """How many times a game a side had this use."""
        sums = self.uses[side].get(name, Sums()).with_zeros(self.games)
        if sums.most > 1:
            return intervals.mean([sums])
        return attrs.evolve(intervals.share([sums]), is_share=False)

    def figures(self, matchup: Matchup, series: int) -> Figures:
        """The estimates for side 0, side 1, or their difference, which is series 2."""
        seats, may_differ = len(matchup.bots), matchup.sides[0] != matchup.sides[-1]

        def estimate(columns: Sequence[int], kind: Kind) -> Estimate:
            every = [[*map(Stratum.column, strata, columns)] for strata in self.series]
            sums = every[series]
            if kind is Kind.NUMBER and series == 2:
                size = intervals.spread(every[0]) or 1
                return intervals.change(sums, size=size if may_differ else 0)
            if kind is Kind.NUMBER:
                return intervals.mean(sums)
            if series == 2:
                found = intervals.change_in_share(sums, may_differ=may_differ)
            else:
                found = intervals.share(sums)
            return attrs.evolve(found, is_share=kind is Kind.TRUTH)

        def standing(name: str, sat_in: list[int]) -> Standing:
            estimates = [
                estimate(
                    [seat * len(FIGURES) + offset for seat in sat_in],
                    Kind.TRUTH if figure in SHARES else Kind.NUMBER,
                )
                for offset, figure in enumerate(FIGURES)
            ]
            return Standing(name, *estimates)

        def overall(offset: int, kind: Kind) -> Estimate:
            return estimate([seats * len(FIGURES) + offset] * seats, kind)

        endings = sorted(
            enumerate(self.endings, 1 + len(matchup.measures)), key=lambda pair: pair[1]
        )
        return Figures(
            by_bot=tuple(
                standing(name, [(bot + seating) % seats for seating in range(seats)])
                for bot, name in enumerate(matchup.names)
            ),
            by_seat=tuple(standing(f"seat {seat}", [seat] * seats) for seat in range(seats)),
            length=overall(0, Kind.NUMBER),
            endings={reason: overall(offset, Kind.TRUTH) for offset, reason in endings},
            measures={
                name: overall(1 + place, self.kinds[place])
                for place, name in enumerate(matchup.measures)
            },
        )


def _with_uses(uses: dict[str, Sums], result: Result) -> dict[str, Sums]:
    if not result.uses:
        return uses
    uses = dict(uses)
    for name, count in result.uses.items():
        if name in uses or len(uses) < MAX_USES:
            uses[name] = uses.get(name, Sums()).plus(count)
    return uses


def _kind(value: float) -> Kind:
    if isinstance(value, bool):
        return Kind.TRUTH
    return Kind.ZERO_OR_ONE if value in (0, 1) else Kind.NUMBER


def _columns(result: Result) -> list[float]:
    """Each seat's `FIGURES`, then the length and the measures. The endings follow these."""
    ranks, scores = result.ranks, result.scores
    best, worst = min(ranks), max(ranks)
    firsts = ranks.count(best)
    top, runner_up, *_ = *sorted(scores, reverse=True), scores[0]
    columns: list[float] = []
    for rank, score in zip(ranks, scores, strict=True):
        columns += (
            (rank == best) / firsts,
            rank == best and firsts == 1,
            best < rank == worst,
            score,
            score - (runner_up if score == top else top),
        )
    return [*columns, result.length, *result.measures]
