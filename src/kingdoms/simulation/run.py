"""Running a simulation or a comparison."""

from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import attrs

from kingdoms.core.errors import KingdomsError
from kingdoms.core.protocol import Bot
from kingdoms.core.stacking.building import Rules
from kingdoms.core.support.files import Path
from kingdoms.running.checks import count
from kingdoms.running.extras import require
from kingdoms.running.pools import cores
from kingdoms.running.progress import progress
from kingdoms.running.runner import Runner, checked_workers
from kingdoms.simulation.archive import Archive
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.logs.identity import SIMULATION, Identity, heading_of
from kingdoms.simulation.logs.log import Log
from kingdoms.simulation.logs.old_stacks import refused_stack
from kingdoms.simulation.logs.resume import Player, entry_of, games_in, outdated
from kingdoms.simulation.matchup import Matchup, Measure, Results, make_matchup
from kingdoms.simulation.reports.report import Comparison, Report
from kingdoms.simulation.reports.rule_use import rule_use
from kingdoms.simulation.statistics.tally import Tally

require("simulation", "loky")

R = TypeVar("R", Report, Comparison)

MAX_GAMES = 100_000_000


def simulate(
    rules: Rules,
    bots: Iterable[Bot | str],
    *,
    games: int,
    seed: int,
    workers: int | None = None,
    executor: Any = None,
    measures: Mapping[str, Measure] | None = None,
    log: Path | None = None,
) -> Report:
    """Play many games between bots, and report how each bot and each seat did.

    Each game has its own deal, and the bots move one seat on: in game `n`, bot `i` has seat
    `(i + n) % players`. Ctrl-C ends the run early, with the report of the games so far.

    Args:
        rules: A `Ruleset`, or a name or class, which is played with one seat for each bot.
        bots: A bot, or the name of one, for each seat.
        games: How many games to play.
        seed: Fixes the whole report, whatever plays the games, unless a bot uses a clock. A bot
            that can guess it can work out the deals, so give a stranger's `secrets.randbits(53)`.
        workers: How many processes to use; by default, one a core. With 1, games are played in
            this process. With an executor, it is how many of its workers to keep busy.
        executor: A Dask `Client` or a `concurrent.futures` executor to play on. It is left open.
        measures: Functions of a finished `Game`, by name, that give a number or a truth value.
        log: A file that keeps each result. The same call with the same file goes on from there.

    Raises:
        KingdomsError: An argument is wrong, or the log is of a different run or in use.
        SimulationError: A bot raised or played illegally, or something else stopped the run.
    """
    sides = [refused_stack(rules, log, 0) or rules]
    run = Run(make_matchup(sides, bots, seed, measures), games)
    return run.finish(run.report, workers, executor, log)


def compare(
    rules_a: Rules,
    rules_b: Rules,
    bots: Iterable[Bot | str],
    *,
    games: int,
    seed: int,
    workers: int | None = None,
    executor: Any = None,
    measures: Mapping[str, Measure] | None = None,
    log: Path | None = None,
) -> Comparison:
    """Play the same seeds under two rulesets, and report each figure under B less that under A.

    Each side has `games` games. The other arguments and the errors are those of `simulate`.

    Args:
        rules_a: The rules to start from.
        rules_b: The changed rules, for as many players.
    """
    sides = [refused_stack(rules_a, log, 0) or rules_a, refused_stack(rules_b, log, -1) or rules_b]
    run = Run(make_matchup(sides, bots, seed, measures), games)
    return run.finish(run.comparison, workers, executor, log)


class Run:
    """A matchup, and what its games have given so far."""

    def __init__(self, matchup: Matchup, games: int) -> None:
        self.matchup = matchup
        self.games = count("games", games, MAX_GAMES)
        self.tally = Tally.empty(matchup)
        self.archives = [Archive() for _ in matchup.sides]
        self.was_interrupted = False

    def finish(
        self, summed_up: Callable[[], R], workers: int | None, executor: Any, log: Path | None
    ) -> R:
        """Play the games. However that ends, those that were played are summed up."""
        workers = checked_workers(workers, executor)
        if logged := heading_of(log):  # a run goes on with the luck that it began with
            self.matchup = attrs.evolve(self.matchup, hides_seed="hides_seed" in logged)
        try:
            self._play(workers, executor, log)
        except KeyboardInterrupt:
            if not self.tally.games:
                raise
            self.was_interrupted = True
        except SimulationError as error:
            error.report = summed_up() if self.tally.games else None
            raise
        return summed_up()

    def _play(self, workers: int | None, executor: Any, path: Path | None) -> None:
        play = partial(_results, self.matchup, workers=workers, executor=executor)
        log = None if path is None else Log(path, Identity(SIMULATION, self.matchup))
        with ExitStack() as stack:
            if log:
                stack.callback(log.close)
                if not self._resume(log, play):
                    return
            numbers = range(self.tally.games, self.games)
            show = stack.enter_context(progress(self.games, numbers.start))
            for results in stack.enter_context(closing(play(numbers))):
                if log:
                    log.append(entry_of(results))
                self._count_in(results)
                show(self.tally.games, f"{self.tally.games:,} of {self.games:,} games")

    def _resume(self, log: Log, play: Player) -> bool:
        """Count in a log's games. Returns whether there are more to play."""
        # One game more than is wanted shows that a check of these is not one of the whole log.
        held = sum(1 for _ in islice(log.entries(), self.games + 1))
        wanted = min(held, self.games)
        earlier = outdated(log, self.matchup, wanted, play)
        self.matchup = earlier or self.matchup
        for number, results in enumerate(games_in(log, wanted)):
            self._count_in(self.matchup.completed(number, results))
        if earlier or held > self.games:
            return False
        if held == self.games:
            log.note_checked()
            return False
        log.open()
        return True

    def _count_in(self, results: Results) -> None:
        try:
            for archive, result in zip(self.archives, results, strict=True):
                archive.append(result.moves)
        except KingdomsError as error:
            raise SimulationError(str(error)) from error
        self.tally = self.tally.plus(results)

    def report(self, side: int = 0) -> Report:
        return Report(
            **self._fields(side), rules=self.matchup.sides[side], moves=self.archives[side]
        )

    def comparison(self) -> Comparison:
        found = rule_use(self.matchup, self.tally)._asdict()
        return Comparison(**self._fields(2), **found, a=self.report(0), b=self.report(1))

    def _fields(self, series: int) -> dict[str, Any]:
        figures = attrs.asdict(self.tally.figures(self.matchup, series), recurse=False)
        played = self.tally.games
        return figures | {
            "games": played,
            "seed": self.matchup.seed,
            "is_complete": played == self.games,
            "was_interrupted": self.was_interrupted,
        }


def _results(
    matchup: Matchup, numbers: range, workers: int | None, executor: Any
) -> Generator[Results, None, None]:
    if executor is None:
        workers = max(1, min(workers or cores(), len(numbers)))
    with closing(Runner(workers, executor, failure=SimulationError)) as runner:
        yield from runner.results(matchup, numbers)
