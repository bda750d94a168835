"""Sharing workers and time between several jobs, and stopping when the time is up."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from math import inf
from typing import Any, NamedTuple

import attrs

from kingdoms.core.errors import KingdomsError
from kingdoms.simulation import engines
from kingdoms.simulation.batches import Batch, PickledWork, Playable, play_numbers
from kingdoms.simulation.errors import SimulationError, describe
from kingdoms.simulation.playtesting.evidence import FEWEST
from kingdoms.simulation.playtesting.store import ResultStore

BATCH_SECONDS = 0.25
POLL_SECONDS = 0.01


class Job(NamedTuple):
    """Some work, how many results are wanted of it, and its claim on the time.

    Attributes:
        delay: The seconds that other jobs may have first, since one result of it takes long.
    """

    name: str
    work: Playable
    most: int
    weight: float = 1
    delay: float = 0


@attrs.define
class JobProgress:
    """How far a job has come in one stage."""

    job: Job
    given: int
    pickled: PickledWork | None = None
    seconds: float = 0
    played: int = 0
    sent: list[Any] = attrs.Factory(list)  # its futures, in order

    def load(self) -> float:
        """The time that it has had or been promised, for its weight."""
        each = max(BATCH_SECONDS, self.seconds / (self.played or 1))
        return self.job.delay + (self.seconds + each * len(self.sent)) / self.job.weight


class JobRunner:
    """Plays jobs into a store. Only a process of its own can be stopped, so a clock needs one.

    Attributes:
        width: How many batches it plays at once.
        is_local: Whether the workers are on this machine, and may start others.
        show: Is called often, to show progress.
    """

    def __init__(
        self, store: ResultStore, workers: int | None, executor: Any, *, must_stop: object = None
    ) -> None:
        """`must_stop` is the user's code if there is a clock, since it may not travel."""
        self.store, self.is_local = store, executor is None
        self.show: Callable[[], None] = lambda: None
        self._deaths, self._began = 0, time.time()
        self._engine: engines.Engine | None = None
        if not self.is_local:
            self._engine = engines.engine_for(executor, workers)
        elif (workers := workers or engines.cores()) > 1 or _travels(must_stop):
            self._engine = engines.Pool(None, workers)

    @property
    def width(self) -> int:
        return self._engine.width() if self._engine else 1

    def play(self, jobs: Sequence[Job], until: float = inf, limit: float = inf) -> None:
        """Go on until each job has its results, or the store's clock reaches `until`.

        After that only a job's first few games are begun, and at `limit` all work is dropped.
        A job's results are taken in order, so that quick games are not favoured.
        """
        store = self.store
        unique = {job.name: job for job in jobs}.values()
        under_way = [JobProgress(job, len(store.results.get(job.name, ()))) for job in unique]
        try:
            while store.clock() < limit:
                self.show()
                self._collect(under_way)
                enough = inf if store.clock() < until else FEWEST
                wanting = [each for each in under_way if each.given < min(each.job.most, enough)]
                wanting = [each for each in wanting if each.job.name not in store.faults]
                store.wanting |= store.closed & {each.job.name for each in wanting}
                wanting = [each for each in wanting if each.job.name not in store.closed]
                busy = sum(not future.done() for each in under_way for future in each.sent)
                if wanting and busy < self.width:
                    self._start(min(wanting, key=JobProgress.load), under_way)
                elif not any(each.sent for each in under_way):
                    return
                else:
                    time.sleep(POLL_SECONDS)
            self._collect(under_way)
        finally:
            if any(each.sent for each in under_way):
                self.close()

    def close(self) -> None:
        """Stop whatever is being played. Workers of our own start afresh if they are needed."""
        if self._engine:
            self._engine.close()

    def _start(self, progress: JobProgress, under_way: list[JobProgress]) -> None:
        fits = int(BATCH_SECONDS * progress.played / max(progress.seconds, 1e-6))
        start = progress.given
        progress.given = min(start + max(1, min(fits, 4 * progress.played)), progress.job.most)
        if self._engine is None:
            self._take(progress, play_numbers(progress.job.work, start, progress.given))
            return
        progress.pickled = progress.pickled or PickledWork(progress.job.work, self._began)
        try:
            self._engine.submit(progress.pickled.data, start, progress.given)
        except Exception as error:
            self._recover(error, under_way)
        else:
            progress.sent.append(self._engine.pending[-1])

    def _collect(self, under_way: list[JobProgress]) -> None:
        for progress in [each for each in under_way if each.sent and each.sent[0].done()]:
            assert self._engine
            assert progress.pickled
            future = progress.sent.pop(0)
            self._engine.pending.remove(future)
            try:
                batch = future.result()
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                self._recover(error, under_way)
                break
            if batch.missing and progress.pickled.include(batch.missing):
                self._rewind(progress)
            else:
                self._take(progress, batch)

    def _take(self, progress: JobProgress, batch: Batch) -> None:
        name = progress.job.name
        if batch.fault and not batch.fault.bot:
            raise batch.fault
        if batch.fault:
            self.store.give_up(name, str(batch.fault))
        elif name not in self.store.faults:
            self.store.add(name, batch.results)
        progress.seconds += batch.seconds
        progress.played += len(batch.results)

    def _rewind(self, progress: JobProgress) -> None:
        progress.sent.clear()
        progress.given = len(self.store.results.get(progress.job.name, ()))

    def _recover(self, error: BaseException, under_way: list[JobProgress]) -> None:
        self._deaths += 1
        if not (self.is_local and isinstance(error, BrokenExecutor)):
            raise SimulationError(f"The workers failed: {describe(error)}.") from error
        if self._deaths > engines.ATTEMPTS:
            raise SimulationError(
                "The workers keep dying. The rules may be crashing them, or using up the memory."
            ) from error
        self.close()
        for progress in under_way:
            self._rewind(progress)


def _travels(code: Any) -> bool:
    try:
        return code is not None and bool(PickledWork(code, 0))
    except KingdomsError:
        return False
