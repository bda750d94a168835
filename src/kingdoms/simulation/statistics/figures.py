"""The figures that a run reports."""

from collections.abc import Iterator
from typing import NamedTuple

import attrs

SHARES = ("win_share", "wins", "last")
FIGURES = (*SHARES, "score", "margin")


@attrs.frozen
class Estimate:
    """A mean over the games, with its 95% confidence interval.

    Attributes:
        value: The mean. A share is from 0 to 1.
        low: The bottom of the interval; infinite if one game is too few to tell.
        high: The top of the interval.
    """

    value: float
    low: float
    high: float
    is_share: bool = attrs.field(default=False, repr=False, eq=False)
    is_constant: bool = attrs.field(default=False, repr=False, eq=False)  # alike in every game

    def __str__(self) -> str:
        return f"{self.value:.4g} ({self.low:.4g} to {self.high:.4g})"


@attrs.frozen
class Standing:
    """How one bot, or one seat, did.

    Attributes:
        name: The bot's name, or `seat 0`.
        win_share: Its share of first places. One that is shared, as in a draw, is split.
        wins: How often it was first alone.
        last: How often it was last, alone or not. In a draw nobody is.
        score: Its score.
        margin: Its score less that of its best opponent.
    """

    name: str
    win_share: Estimate
    wins: Estimate
    last: Estimate
    score: Estimate
    margin: Estimate


class Row(NamedTuple):
    """One figure, and what it is about."""

    group: str
    place: int | None
    name: str
    figure: str
    estimate: Estimate


@attrs.frozen
class Figures:
    """What a report and a comparison have in common."""

    by_bot: tuple[Standing, ...]
    by_seat: tuple[Standing, ...]
    length: Estimate
    endings: dict[str, Estimate]
    measures: dict[str, Estimate]

    def rows(self) -> Iterator[Row]:
        for group, standings in (("bot", self.by_bot), ("seat", self.by_seat)):
            for place, standing in enumerate(standings):
                for figure in FIGURES:
                    yield Row(group, place, standing.name, figure, getattr(standing, figure))
        yield Row("game", None, "", "length", self.length)
        for group, named in (("ending", self.endings), ("measure", self.measures)):
            for name, estimate in named.items():
                yield Row(group, None, name, group, estimate)
