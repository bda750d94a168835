"""Running a play-test."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib import import_module
from numbers import Real
from typing import Any

from kingdoms.core.errors import KingdomsError
from kingdoms.core.stacking.building import Rules, as_ruleset
from kingdoms.core.support.files import Path
from kingdoms.core.support.words import quote
from kingdoms.running.checks import count
from kingdoms.running.extras import require
from kingdoms.running.progress import progress
from kingdoms.running.runner import Runner
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.logs.identity import PLAYTEST, Identity
from kingdoms.simulation.logs.log import Log
from kingdoms.simulation.logs.old_stacks import refused_stack
from kingdoms.simulation.matchup import Matchup
from kingdoms.simulation.playtesting.against import old_rules
from kingdoms.simulation.playtesting.evidence import HABITS, Evidence
from kingdoms.simulation.playtesting.report import Playtest, read
from kingdoms.simulation.playtesting.resume import resume
from kingdoms.simulation.playtesting.stages import Stages
from kingdoms.simulation.playtesting.store import ResultStore
from kingdoms.simulation.seeds import seed_for

MINUTES = 4.75
MOST_MINUTES = 24 * 60
MOST_GAMES = 100_000
WRITING = 0.08  # the share of the time that is kept for the report
MOST_WRITING = 8  # seconds


def playtest(
    rules: Rules,
    *,
    against: Rules | None = None,
    minutes: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    skip: Iterable[str] = (),
    workers: int | None = None,
    executor: Any = None,
    log: Path | None = None,
) -> Playtest:
    """Check some rules, have bots play them, and say what to change. It needs the `playtest` extra.

    Ctrl-C ends it early, with whatever the games so far can tell.

    Args:
        rules: A `Ruleset`, or a name or class as for `ruleset`.
        against: The rules to hold them against; by default, the same without the last variant.
            A game with no variant is tested as a whole.
        minutes: The most time to take; by default, just under five. It ends sooner if its
            questions are settled.
        games: How many deals to give each question instead, with no clock. The same seed then
            gives the same play-test, with any number of workers.
        seed: Decides the deals and the players' luck. By default it is the log's, or a fresh one.
        skip: The names of laws that these rules break on purpose.
        workers: How many processes to use; by default, one a core.
        executor: A Dask `Client` or a `concurrent.futures` executor to play on. It is left open.
        log: A file that keeps each result. The same call with the same file goes on from there,
            and more `minutes` or `games` add to a finished one.

    Raises:
        KingdomsError: An argument is wrong, or the log is of a different run or in use.
        SimulationError: The rules raised in a game that `check` did not meet, or a worker failed.
    """
    store = ResultStore()
    require("playtest", "hypothesis", "lightgbm", "matplotlib")
    tested = refused_stack(rules, log, -1) or as_ruleset(rules, {})
    if against is not None:
        against = refused_stack(against, log, 0) or against
    old = old_rules(tested, rules, against)
    seconds = seconds_for(minutes, games, MINUTES)
    games = None if games is None else count("games", games, MOST_GAMES)
    skipped = (skip,) if isinstance(skip, str) else tuple(skip)
    if skipped:
        import_module("kingdoms.testing.checking").laws_without(skipped)
    seed = seed_for(seed, log)
    sides = (old, tested) if old else (tested,)
    runner = Runner(
        workers, executor, failure=SimulationError, must_stop=sides if seconds else None
    )
    evidence = Evidence(store, tested, old, seed, workers=runner.width if seconds else None)
    stages = Stages(evidence, runner, seconds, games, skipped)
    with ExitStack() as stack:
        stack.callback(runner.close)
        if log is not None:
            run = Identity(PLAYTEST, Matchup(sides, (), (), evidence.seed, {}), skip=[*skipped])
            kept = stack.enter_context(closing(Log(log, run)))
            if not resume(kept, stages, workers, executor):
                return read(evidence, is_complete=HABITS in store.results, is_outdated=True)
        try:
            with progress_of(store, seconds, lambda: stages.time.stage) as runner.show:
                stages.run()
        except KeyboardInterrupt:
            if not store.results:
                raise
            return read(evidence, is_complete=False)
    return read(evidence, is_complete=True)


def seconds_for(minutes: object, games: object, default: float) -> float | None:
    """The time for playing, or `None` if a run goes by its number of games."""
    if minutes is not None and games is not None:
        raise KingdomsError("Give minutes or games, not both.")
    if games is not None:
        return None
    given: Any = default if minutes is None else minutes
    if isinstance(given, bool) or not (
        isinstance(given, Real) and 0 < float(given) <= MOST_MINUTES
    ):
        raise KingdomsError(
            f"minutes must be a number above 0 and up to {MOST_MINUTES:,}, not {quote(minutes)}."
        )
    return 60 * float(given) - min(WRITING * 60 * float(given), MOST_WRITING)


@contextmanager
def progress_of(
    store: ResultStore, seconds: float | None, stage: Callable[[], str]
) -> Iterator[Callable[[], None]]:
    """Yields what to call as the work goes on. Only a terminal shows the bar."""
    with progress(seconds, store.clock()) as show:
        yield lambda: show(
            store.clock(), f"{stage()}: {sum(map(len, store.results.values())):,} results"
        )
