"""Which job's batch is to be played next, and how large it is."""

from collections import deque
from collections.abc import Callable, Sequence
from math import inf
from typing import Any, NamedTuple

import attrs

from kingdoms.running.batches import Batch, Work

BATCH_SECONDS = 0.25
MAX_BATCH = 200
AHEAD = 8  # batches for each worker, that a job may be given while a slow one is awaited


class Job(NamedTuple):
    """Some work, the numbers that are wanted of it, and its claim on the time.

    Attributes:
        most: How many results it is to have in all.
        delay: The seconds that other jobs may have first, since one result of it takes long.
        first: The number to begin with.
    """

    name: str
    work: Work
    most: int
    weight: float = 1
    delay: float = 0
    first: int = 0


@attrs.define
class JobProgress:
    """How far a job has come.

    Attributes:
        done: The number of the first game whose result has not come back.
        given: That of the first which no worker has been given.
        futures: The batches between the two, in order.
        packed: The work, as it is sent.
        seconds: The time that its results have taken.
        size: How many games its next batch may have.
        deaths: How many workers have died with it under way, since its last result.
    """

    job: Job
    done: int
    given: int
    futures: deque[Any] = attrs.Factory(deque)
    packed: bytes = b""
    seconds: float = 0
    size: int = 1
    deaths: int = 0
    has_failed: bool = False

    def seconds_a_game(self) -> float:
        return self.seconds / max(1, self.done - self.job.first)

    def time_had(self) -> float:
        """The time that it has had or been promised, for its weight."""
        promised = max(BATCH_SECONDS, self.seconds_a_game()) * len(self.futures)
        return self.job.delay + (self.seconds + promised) / self.job.weight

    def next_batch(self, width: int) -> tuple[int, int]:
        """Give out the next games. The last batches are small, so that all workers end together."""
        start = self.given
        self.given += max(1, min(self.size, (self.job.most - start) // (2 * width)))
        return start, self.given


class Schedule:
    """The progress of some jobs that share the workers."""

    def __init__(self, jobs: Sequence[Job], may_begin: Callable[[int], bool]) -> None:
        self.jobs = [JobProgress(job, job.first, job.first) for job in jobs]
        self._may_begin = may_begin
        self._most_under_way: float = inf  # fewer for a while after a worker has died

    def room(self, most_busy: int) -> int:
        """How many more batches may be sent now."""
        futures = [future for each in self.jobs for future in each.futures]
        busy = sum(not future.done() for future in futures)
        return int(min(most_busy - busy, self._most_under_way - len(futures)))

    def next_due(self, width: int) -> JobProgress | None:
        """A job that may have killed a worker, or else the one that has had the least time."""
        wanting = [
            each for each in self.jobs if len(each.futures) < AHEAD * width and self._wants(each)
        ]
        if len(wanting) == 1:
            return wanting[0]
        return min(wanting, key=lambda each: (-each.deaths, each.time_had()), default=None)

    def next_ready(self) -> JobProgress | None:
        """A job whose oldest batch has come back."""
        return next((each for each in self.jobs if each.futures and each.futures[0].done()), None)

    def is_finished(self) -> bool:
        return not any(each.futures or self._wants(each) for each in self.jobs)

    def count_in(self, progress: JobProgress, batch: Batch) -> None:
        """Note a job's next batch."""
        progress.done += len(batch.results)
        progress.seconds += batch.seconds
        progress.deaths, progress.has_failed = 0, batch.fault is not None
        fits = int(BATCH_SECONDS / max(progress.seconds_a_game(), 1e-6))
        progress.size = max(1, min(2 * progress.size, fits, MAX_BATCH))
        if not any(each.deaths for each in self.jobs):
            self._most_under_way += 1

    def note_death(self) -> list[JobProgress]:
        """The jobs that were under way. Each plays its next game alone, to show if that kills."""
        suspects = [each for each in self.jobs if each.given > each.done and not each.has_failed]
        for each in suspects:
            each.deaths += 1
            each.size = 1
        self._most_under_way = 1
        return suspects

    def take_back(self) -> list[Any]:
        """The futures of all batches under way, whose games are then due again."""
        futures = [future for each in self.jobs for future in each.futures]
        for each in self.jobs:
            each.futures.clear()
            each.given, each.packed = each.done, b""
        return futures

    def _wants(self, progress: JobProgress) -> bool:
        is_open = progress.given < progress.job.most and not progress.has_failed
        return is_open and self._may_begin(progress.given)
