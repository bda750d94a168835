"""How a play-test shares out its time, and how many games a trial gets."""

from collections.abc import Sequence
from math import ceil, inf

import attrs

from kingdoms.running.runner import Runner
from kingdoms.running.schedule import Job
from kingdoms.simulation.playtesting.evidence import (
    FEWEST,
    Evidence,
    Lineup,
)
from kingdoms.simulation.playtesting.lineups import Lineups

# The most that each stage may have, as a share of the time. The questions have all the rest.
CHECKING, CHOOSING, WATCHING, LOOKING_ROUND, STUDYING = 0.2, 0.04, 0.04, 0.05, 0.25
PLANNING = 0.2  # for a slower player's trial of what the rule is worth
SEATING = 0.4  # for the question of the seats, beyond which a hasty player is tried
VALUING = 0.3  # for the worth of each card, tile or other choice
COMPARING = 0.08  # for the seats under the old rules
SHARPENING = 0.02  # for more games of a question that is settled, to give its size
GLANCE = 0.01  # for timing a player
ROUND = 0.08  # after which the time is shared out again
OVERRUN = 0.12  # after which a stage's work is dropped
LAST = 0.98  # by which the last game is begun

NEEDED = 8000  # games of the good player, to settle every question
FOR_SEATS = 2048  # of those
WATCHED = 256  # games


@attrs.define
class Timetable:
    """With `seconds` a play-test goes by the clock, and else by `games`.

    Attributes:
        stage: What it is doing now, in words.
    """

    evidence: Evidence
    lineups: Lineups
    runner: Runner
    seconds: float | None
    games: int | None
    stage: str = "Checking"

    def play(self, jobs: Sequence[Job], share: float, fewest: int = FEWEST) -> None:
        """Play for a share of the time, and past that only each job's `fewest` first games."""
        store, seconds = self.evidence.store, self.seconds or inf
        until = min(store.clock() + share * seconds, LAST * seconds)
        store.fill(self.runner, jobs, until, min(until + OVERRUN * seconds, seconds), fewest)

    def work(self, share: float) -> float:
        """The workers' seconds in a share of the time."""
        return share * (self.seconds or inf) * self.runner.width

    def left(self) -> float:
        """The share of the time that is left."""
        return LAST - self.evidence.store.clock() / (self.seconds or inf)

    def cost(self, player: str) -> float:
        """The seconds that one of its games takes. With no clock, nothing may depend on that."""
        return (self.evidence.store.cost(Lineup(player).name) or inf) if self.seconds else 0

    def is_affordable(self, player: str) -> bool:
        """Whether there is time for it to settle every question."""
        return NEEDED * self.cost(player) <= self.work(self.left())

    def job(self, lineup: Lineup, games: int, part: float = 1, weight: float = 1) -> Job:
        """A trial of so many games or, with no clock, of a part of those that were asked for."""
        if self.games:
            games = max(round(part * self.games), min(self.games, 4 * FEWEST))
        deals = ceil(games / self.evidence.rules.players) if lineup.odd else games
        return self.lineups.job(lineup, deals, weight)

    def tables(self, player: str, games: int, part: float = 1) -> list[Job]:
        """A player among its own kind, under each ruleset."""
        lineups = [Lineup(player, old=old) for old in self.lineups.sides]
        return [self.job(each, games, part, 0.5 if each.old else 1) for each in lineups]
