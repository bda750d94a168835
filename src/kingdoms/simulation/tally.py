"""Running sums of the games so far, which take the same room however many there are."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from kingdoms.core.value import put
from kingdoms.simulation import intervals
from kingdoms.simulation.figures import FIGURES, SHARES, Estimate, Figures, Standing
from kingdoms.simulation.intervals import Sums
from kingdoms.simulation.plan import Plan, Result, Results

MAX_ENDINGS = 50
OTHER_ENDINGS = "(others)"


class Stratum(NamedTuple):
    """The games with one seating. The columns are those of `_columns`."""

    games: int = 0
    totals: Sequence[float] = ()
    squares: Sequence[float] = ()

    def plus(self, values: Sequence[float]) -> "Stratum":
        """Welford's update. A column that is new was 0 in every earlier game."""
        games = self.games
        weight, earlier = games / (games + 1), games or 1
        totals, squares = [], []
        for value, total, square in zip_longest(values, self.totals, self.squares, fillvalue=0):
            gap = value - total / earlier
            totals.append(total + value)
            squares.append(square + weight * gap * gap)
        return Stratum(games + 1, totals, squares)

    def column(self, column: int) -> Sums:
        if column >= len(self.totals):
            return Sums(self.games, 0, 0)
        return Sums(self.games, self.totals[column], self.squares[column])


class Tally(NamedTuple):
    """The sums for each side and, after two sides, for their differences game by game.

    It is immutable, so that Ctrl-C cannot leave half a game counted.
    """

    games: int
    series: tuple[tuple[Stratum, ...], ...]
    endings: tuple[str, ...]
    yes_or_no: tuple[bool, ...]  # for each measure, whether it has given only truth values

    @classmethod
    def empty(cls, plan: Plan) -> "Tally":
        strata = (Stratum(),) * len(plan.bots)
        return cls(0, (strata,) * (2 * len(plan.sides) - 1), (), (True,) * len(plan.measures))

    def plus(self, results: Results) -> "Tally":
        """The tally with the next game. Games come in order, so rounding never varies."""
        endings, yes_or_no = self.endings, self.yes_or_no
        rows = []
        for result in results:
            reason = result.reason
            if reason not in endings and len(endings) >= MAX_ENDINGS:
                reason = OTHER_ENDINGS
            if reason not in endings:
                endings += (reason,)
            rows.append(_columns(result) + [reason == ending for ending in endings])
            if True in yes_or_no:
                pairs = zip(yes_or_no, result.measures, strict=True)
                yes_or_no = tuple([was and type(value) is bool for was, value in pairs])
        if len(rows) == 2:
            rows.append([b - a for a, b in zip_longest(*rows, fillvalue=0)])
        seating = self.games % len(self.series[0])
        series = [
            put(strata, seating, strata[seating].plus(row))
            for strata, row in zip(self.series, rows, strict=True)
        ]
        return Tally(self.games + 1, tuple(series), endings, yes_or_no)

    def figures(self, plan: Plan, series: int) -> Figures:
        """The estimates for side 0, side 1, or their difference, which is series 2."""
        strata, seats = self.series[series], len(plan.bots)

        def estimate(columns: Iterable[int], is_share: bool) -> Estimate:
            sums = [stratum.column(column) for stratum, column in zip(strata, columns, strict=True)]
            if is_share and series == 2:
                return intervals.change_in_share(sums, may_differ=plan.sides[0] != plan.sides[1])
            return intervals.share(sums) if is_share else intervals.mean(sums)

        def standing(name: str, sat_in: list[int]) -> Standing:
            estimates = [
                estimate([seat * len(FIGURES) + offset for seat in sat_in], figure in SHARES)
                for offset, figure in enumerate(FIGURES)
            ]
            return Standing(name, *estimates)

        def overall(offset: int, is_share: bool) -> Estimate:
            return estimate([seats * len(FIGURES) + offset] * seats, is_share)

        endings = sorted(enumerate(self.endings, 1 + len(plan.measures)), key=lambda pair: pair[1])
        return Figures(
            by_bot=tuple(
                standing(name, [(bot + seating) % seats for seating in range(seats)])
                for bot, name in enumerate(plan.names)
            ),
            by_seat=tuple(standing(f"seat {seat}", [seat] * seats) for seat in range(seats)),
            length=overall(0, False),
            endings={reason: overall(offset, True) for offset, reason in endings},
            measures={
                name: overall(1 + place, self.yes_or_no[place])
                for place, name in enumerate(plan.measures)
            },
        )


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
