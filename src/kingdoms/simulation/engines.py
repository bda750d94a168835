"""Where games are played: here, in a pool of processes, or on the caller's executor."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Generator
from concurrent.futures import BrokenExecutor, wait
from contextlib import closing, suppress
from typing import Any

from kingdoms.simulation.batches import Batch, PickledWork, play_batch
from kingdoms.simulation.errors import SimulationError, describe
from kingdoms.simulation.matchup import Matchup, Results

BATCH_SECONDS = 0.2
MAX_BATCH = 200
QUEUED = 4  # batches for each worker, so that none idles while a slow one is awaited
ATTEMPTS = 3


def play(
    matchup: Matchup, numbers: range, workers: int | None, executor: Any
) -> Generator[Results, None, None]:
    """The results of these games, in order, however they are shared out.

    In order, because a run that is cut short would otherwise hold too many of the quick games.
    """
    if executor is None:
        workers = min(workers or cores(), len(numbers))
    if not numbers or (executor is None and workers == 1):
        yield from map(matchup.play, numbers)
        return
    pickled = PickledWork(matchup, time.time())
    with closing(engine_for(executor, workers)) as engine:
        yield from _share_out(pickled, numbers, engine)


def engine_for(executor: Any, workers: int | None) -> "Engine":
    """The caller's executor, or else a pool of our own."""
    kind = Pool if executor is None else Cluster if hasattr(executor, "nthreads") else Engine
    return kind(executor, workers)


def cores() -> int:
    """How many cores this process may use."""
    from loky import cpu_count

    return int(cpu_count())


class Engine:
    """A `concurrent.futures` executor of the caller's, and the batches that it has been given."""

    def __init__(self, executor: Any, workers: int | None) -> None:
        self.executor = executor
        self.workers = workers
        self.pending: deque[Any] = deque()

    def width(self) -> int:
        """How many batches can be played at once."""
        return self.workers or cores()

    def submit(self, data: bytes, start: int, stop: int) -> None:
        self.pending.append(self.executor.submit(play_batch, data, start, stop))

    def oldest(self) -> Batch:
        # A wait with no timeout sees neither a cancelled future nor, on Windows, Ctrl-C.
        while not self.pending[0].done():
            wait([self.pending[0]], timeout=0.5)
        batch: Batch = self.pending.popleft().result()
        return batch

    def recovers_from(self, error: BaseException) -> bool:
        """Whether it can go on after this, once closed."""
        return False

    def close(self) -> None:
        """Drop what is pending. The executor is the caller's, so it stays open."""
        while self.pending:
            with suppress(Exception):  # it may be the executor's loss that brought us here
                self.pending.pop().cancel()


class Cluster(Engine):
    """A Dask client. Its scheduler gives a dead worker's batches to the others."""

    _counted = -float("inf"), 1

    def width(self) -> int:
        if not self.workers and time.monotonic() > self._counted[0] + 2:  # clusters grow
            self._counted = time.monotonic(), sum(self.executor.nthreads().values()) or 1
        return self.workers or self._counted[1]

    def submit(self, data: bytes, start: int, stop: int) -> None:
        self.pending.append(self.executor.submit(play_batch, data, start, stop, pure=False))

    def oldest(self) -> Batch:
        batch: Batch = self.pending[0].result()
        self.pending.popleft()
        return batch


class Pool(Engine):
    """Our own processes. They last for one run, so they never hold stale code."""

    def submit(self, data: bytes, start: int, stop: int) -> None:
        if self.executor is None:
            from loky import ProcessPoolExecutor

            self.executor = ProcessPoolExecutor(
                self.workers, initializer=_become_worker, initargs=(os.getpid(),)
            )
        super().submit(data, start, stop)

    def recovers_from(self, error: BaseException) -> bool:
        return isinstance(error, BrokenExecutor)

    def close(self) -> None:
        self.pending.clear()
        if self.executor is not None:
            self.executor.shutdown(kill_workers=True)
            self.executor = None


def _become_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    if os.name == "posix":  # elsewhere a dead parent's id stays, and a live one's may differ
        threading.Thread(target=watch, daemon=True).start()


def _share_out(
    pickled: PickledWork, numbers: range, engine: Engine
) -> Generator[Results, None, None]:
    done = given = numbers.start
    size, window, deaths = 1, len(numbers), 0
    while done < numbers.stop:
        try:
            width = engine.width()
            window = min(window, QUEUED * width)
            while given < numbers.stop and len(engine.pending) < window:
                count = max(1, min(size, (numbers.stop - given) // (2 * width)))
                engine.submit(pickled.data, given, given + count)
                given += count
            batch = engine.oldest()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if not engine.recovers_from(error):
                raise SimulationError(
                    f"The workers failed after {done:,} games: {describe(error)}."
                ) from error
            deaths += 1
            if deaths > ATTEMPTS:
                raise SimulationError(
                    f"A worker died each of the {ATTEMPTS} times that game {done} was played "
                    "alone. A bot or the rules may be crashing it, or using up the memory."
                ) from error
            # Start again with one game at a time, to find out whether one of them is the cause.
            engine.close()
            given, size, window = done, 1, 1
            continue
        if batch.missing and pickled.include(batch.missing):
            engine.close()
            given = done
            continue
        yield from batch.results
        if batch.fault:
            raise batch.fault
        done += len(batch.results)
        fits = int(BATCH_SECONDS * len(batch.results) / max(batch.seconds, 1e-6))
        size, window, deaths = max(1, min(2 * size, fits, MAX_BATCH)), 2 * window, 0
