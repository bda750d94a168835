"""Playing numbered games: here, in a pool of processes, or on the caller's executor.

A job's results come in order, however they are shared out. A run that is cut short would otherwise
hold too many of the quick games.
"""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from math import inf
from threading import Event
from time import monotonic
from typing import Any

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import quote
from kingdoms.running.batches import Batch, NotLoaded, Packer, Work, can_be_sent, play_numbers
from kingdoms.running.checks import count, describe
from kingdoms.running.pools import DaskPool, OwnPool, Pool, cores
from kingdoms.running.schedule import Job, JobProgress, Schedule

MAX_WORKERS = 1024
WAIT_SECONDS = 0.1  # at most, to show progress, and on Windows to see Ctrl-C
ATTEMPTS = 3  # at a game that may be what kills its worker

Batches = Generator[tuple[Job, Batch], None, None]


def _always(number: int) -> bool:
    return True


class Runner:
    """Plays jobs until it is closed.

    Attributes:
        is_local: Whether the workers are on this machine, and may start others.
        show: Is called often, to show progress.
    """

    def __init__(
        self,
        workers: int | None,
        executor: Any,
        *,
        failure: type[KingdomsError] = KingdomsError,
        must_stop: object = None,
    ) -> None:
        """Nothing is started until there is work.

        Args:
            workers: How many to keep busy; by default, one a core. One is this process.
            executor: A Dask `Client` or a `concurrent.futures` executor, if not our own processes.
            failure: What to raise if the workers fail.
            must_stop: The user's code, if there is a deadline. Only another process can be stopped
                when it hangs, so even one worker is then another, if the code can be sent there.
        """
        workers = checked_workers(workers, executor)
        self.is_local = executor is None
        self.show: Callable[[], None] = lambda: None
        self._failure, self._packer = failure, Packer()
        self._has_news = Event()  # set when a batch comes back
        self._pool: Pool | None = None
        if hasattr(executor, "nthreads"):
            self._pool = DaskPool(executor, workers)
        elif executor is not None:
            self._pool = Pool(executor, workers)
        elif (workers or cores()) > 1 or (must_stop and can_be_sent(must_stop)):
            self._pool = OwnPool(None, workers)

    @property
    def width(self) -> int:
        """How many batches it plays at once."""
        return self._pool.width() if self._pool else 1

    def results(
        self,
        work: Work,
        numbers: range,
        may_begin: Callable[[int], bool] = _always,
        deadline: float = inf,
    ) -> Generator[Any, None, None]:
        """The results of one job, up to its first fault, which is raised."""
        job = Job("", work, numbers.stop, first=numbers.start)
        with closing(self.batches([job], may_begin, deadline)) as batches:
            for _, batch in batches:
                yield from batch.results
                if batch.fault:
                    raise batch.fault

    def batches(
        self, jobs: Sequence[Job], may_begin: Callable[[int], bool] = _always, deadline: float = inf
    ) -> Batches:
        """The batches of several jobs, which share the time. A fault ends its own job alone.

        Args:
            jobs: The jobs.
            may_begin: Whether a game of this number is still wanted, asked when it is due.
            deadline: The `monotonic` time at which whatever is being played is dropped.
        """
        schedule = Schedule(jobs, may_begin)
        if self._pool is None:
            yield from self._play_here(schedule, deadline)
            return
        try:
            yield from self._share_out(schedule, self._pool, deadline)
        finally:
            if unfinished := schedule.take_back():
                self._pool.drop(unfinished)

    def close(self) -> None:
        """Stop our own workers. The caller's executor stays open."""
        if self._pool:
            self._pool.drop([])

    def _play_here(self, schedule: Schedule, deadline: float) -> Batches:
        """One game at a time, so that Ctrl-C loses none that is over."""
        while monotonic() < deadline and (due := schedule.next_due(width=1)):
            self.show()
            due.given += 1
            batch = play_numbers(due.job.work, due.done, due.given)
            schedule.count_in(due, batch)
            yield due.job, batch

    def _share_out(self, schedule: Schedule, pool: Pool, deadline: float) -> Batches:
        while True:
            self.show()
            self._has_news.clear()
            is_late = monotonic() >= deadline
            if not is_late:
                self._send_batches(schedule, pool, is_timed=deadline < inf)
            if ready := schedule.next_ready():
                if batch := self._receive(ready, schedule, pool):
                    yield ready.job, batch
            elif is_late or schedule.is_finished():
                return
            else:
                self._has_news.wait(min(WAIT_SECONDS, deadline - monotonic()))

    def _send_batches(self, schedule: Schedule, pool: Pool, *, is_timed: bool) -> None:
        width = pool.width()
        # A second batch keeps a worker from idling, but would begin later than a clock allowed.
        for _ in range(schedule.room(width if is_timed else 2 * width)):
            if not (due := schedule.next_due(width)):
                return
            due.packed = due.packed or self._packer.pack(due.job.work)
            start, stop = due.next_batch(width)
            try:
                future = pool.submit(due.packed, start, stop)
            except Exception as error:
                self._recover(error, schedule, pool)
                return
            due.futures.append(future)
            future.add_done_callback(lambda _: self._has_news.set())

    def _receive(self, ready: JobProgress, schedule: Schedule, pool: Pool) -> Batch | None:
        """A job's next batch, unless that must be played again or is no longer wanted."""
        try:
            answer: Batch | NotLoaded = ready.futures.popleft().result()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self._recover(error, schedule, pool)
            return None
        if isinstance(answer, NotLoaded):
            if not (answer.missing and self._packer.send_whole(answer.missing)):
                raise self._failure(f"A worker cannot load the rules and bots: {answer.why}.")
            pool.drop(schedule.take_back())
            return None
        if ready.has_failed:
            return None
        schedule.count_in(ready, answer)
        return answer

    def _recover(self, error: BaseException, schedule: Schedule, pool: Pool) -> None:
        """Go on with new workers if one of our own has died."""
        if not pool.recovers_from(error):
            played = sum(each.done for each in schedule.jobs)
            raise self._failure(
                f"The workers failed after {played:,} games: {describe(error)}."
            ) from error
        suspects = schedule.note_death()
        pool.drop(schedule.take_back())
        for each in suspects:
            if each.deaths > ATTEMPTS:
                whose = f" of {quote(each.job.name)}" if each.job.name else ""
                raise self._failure(
                    f"A worker died each of the {ATTEMPTS} times that game {each.done}{whose} was "
                    "played alone. A bot or the rules may be crashing it, or using up the memory."
                ) from error


def checked_workers(workers: int | None, executor: Any) -> int | None:
    """The number of workers, once it and the executor are seen to be such."""
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise KingdomsError(
            f"executor must be a Dask Client or an Executor, not {quote(executor)}."
        )
    return None if workers is None else count("workers", workers, MAX_WORKERS)
