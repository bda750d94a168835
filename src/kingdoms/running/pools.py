"""The workers that play batches: our own processes, a Dask cluster, or any other executor."""

import os
import signal
import threading
import time
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from math import inf
from typing import Any

from kingdoms.running.batches import play_batch

RECOUNT_SECONDS = 2
IDLE_SECONDS = 60


def cores() -> int:
    """How many cores this process may use."""
    from loky import cpu_count

    return int(cpu_count())


class Pool:
    """A `concurrent.futures` executor of the caller's."""

    def __init__(self, executor: Any, workers: int | None) -> None:
        self._executor, self._workers = executor, workers

    def width(self) -> int:
        """How many batches can be played at once."""
        self._workers = self._workers or cores()
        return self._workers

    def submit(self, packed: bytes, start: int, stop: int) -> Any:
        """The future of a batch."""
        return self._executor.submit(play_batch, packed, start, stop)

    def recovers_from(self, error: BaseException) -> bool:
        """Whether it can go on after this, once its batches are dropped."""
        return False

    def drop(self, futures: list[Any]) -> None:
        """Give up all the batches that are under way."""
        for future in reversed(futures):
            with suppress(Exception):  # it may be the executor's loss that brought us here
                future.cancel()


class DaskPool(Pool):
    """A Dask client. Its scheduler gives a dead worker's batches to the others."""

    _threads, _counted_at = 1, -inf

    def width(self) -> int:
        if not self._workers and time.monotonic() > self._counted_at + RECOUNT_SECONDS:
            with suppress(Exception):  # if the cluster is lost, its futures will say so
                self._threads = sum(self._executor.nthreads().values()) or 1
            self._counted_at = time.monotonic()
        return self._workers or self._threads

    def submit(self, packed: bytes, start: int, stop: int) -> Any:
        return self._executor.submit(play_batch, packed, start, stop, pure=False)


class OwnPool(Pool):
    """Our own processes. They last for one run at most, so they never hold stale code."""

    def submit(self, packed: bytes, start: int, stop: int) -> Any:
        if self._executor is None:
            from loky import ProcessPoolExecutor

            self._executor = ProcessPoolExecutor(
                self.width(),
                timeout=None if os.name == "posix" else IDLE_SECONDS,  # see `_become_worker`
                initializer=_become_worker,
                initargs=(os.getpid(),),
            )
        return super().submit(packed, start, stop)

    def recovers_from(self, error: BaseException) -> bool:
        return isinstance(error, BrokenExecutor)

    def drop(self, futures: list[Any]) -> None:
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)
            self._executor = None


def _become_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    # Elsewhere a dead parent's id stays, so there a worker leaves when it has been idle for long.
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
