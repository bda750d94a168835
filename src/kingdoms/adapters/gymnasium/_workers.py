"""The shards of a vector environment: the first in this process, and each other in its own."""

import multiprocessing
import pickle
import signal
import traceback
import weakref
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

import cloudpickle

from kingdoms.adapters.gymnasium._episodes import Table
from kingdoms.adapters.gymnasium._shard import Shard, allocate, as_arrays
from kingdoms.core.errors import KingdomsError


class Shards:
    """Calls a method of every shard at once. A copy has tables, memory and workers of its own."""

    def __init__(self, tables: Sequence[Table], workers: int, is_dealt: bool = False) -> None:
        make: Any = bytearray if workers == 1 else lambda size: multiprocessing.RawArray("B", size)
        buffers = allocate(tables[0].numbered, len(tables), make)
        self.observations, self.masks, self.movers, self.choices = as_arrays(buffers)
        edges = [len(tables) * n // workers for n in range(workers + 1)]
        own, *others = [range(*pair) for pair in pairwise(edges)]
        self.is_dealt = is_dealt
        self._own = Shard(tables[: own.stop], own, buffers)
        self._pipes: list[Any] = []
        processes: list[multiprocessing.Process] = []
        self.close = weakref.finalize(self, _stop, processes, self._pipes)
        for places in others:
            ours, theirs = multiprocessing.Pipe()
            sent = cloudpickle.dumps(tables[places.start : places.stop])
            arguments = (theirs, ours, sent, places, buffers)
            process = multiprocessing.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            theirs.close()
            self._pipes.append(ours)
            processes.append(process)
        if is_dealt:
            self.call("show")

    def move(self, method: str, *arguments: Any) -> list[Any]:
        """A call that changes the tables."""
        self.is_dealt = False  # an error may leave some tables moved and others not
        answers = self.call(method, *arguments)
        self.is_dealt = True
        return answers

    def call(self, method: str, *arguments: Any) -> list[Any]:
        """Each shard's answer, or the first error once all have answered."""
        if not self.close.alive:
            raise KingdomsError("The environment is closed: make a new one.")
        if not self._pipes:
            return [getattr(self._own, method)(*arguments)]
        message = (pickle if method == "step" else cloudpickle).dumps((method, arguments))
        try:
            for pipe in self._pipes:
                pipe.send_bytes(message)
            answers = [_answer(self._own, method, arguments)]
            answers += [pickle.loads(pipe.recv_bytes()) for pipe in self._pipes]
        except BaseException as error:
            self.close()  # an answer may be left in a pipe, to be taken for the next one
            if isinstance(error, EOFError | OSError):
                raise KingdomsError(
                    "A worker has stopped, so the environment is closed. A script that has "
                    'workers must start them under `if __name__ == "__main__":`.'
                ) from error
            raise
        for answer in answers:
            if isinstance(answer, Exception):
                raise answer
        return answers

    def __reduce__(self) -> tuple[Any, ...]:
        tables = [table for shard in self.call("tables") for table in shard]
        return Shards, (tables, 1 + len(self._pipes), self.is_dealt)


def _stop(processes: Sequence[multiprocessing.Process], pipes: Sequence[Any]) -> None:
    for process, pipe in zip(processes, pipes, strict=True):
        process.kill()  # it holds nothing that needs saving
        process.join()
        pipe.close()


def _answer(shard: Shard, method: str, arguments: Sequence[Any]) -> Any:
    try:
        return getattr(shard, method)(*arguments)
    except Exception as error:
        return error


def _serve(pipe: Any, parents: Any, tables: bytes, places: range, buffers: Sequence[Any]) -> None:
    parents.close()  # or the pipe would outlive the parent, and so would this process
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    shard = Shard(cloudpickle.loads(tables), places, buffers)
    with suppress(EOFError, OSError):
        while True:
            answer = _answer(shard, *pipe.recv())
            if isinstance(answer, Exception):
                answer.add_note("In a worker:\n" + "".join(traceback.format_exception(answer)))
            # A step's endings hold no class of a user's, and the others are waiting for them.
            pipe.send_bytes((pickle if type(answer) is dict else cloudpickle).dumps(answer))
