"""Sending batches of games to workers, which may never have seen their variants and bots."""

import io
import os
import pickle
import sys
from contextlib import suppress
from functools import lru_cache
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from kingdoms.core.errors import KingdomsError
from kingdoms.simulation.errors import SimulationError, describe
from kingdoms.simulation.logs.fingerprint import library_mark

_imported: dict[str, float] = {}  # when each of this worker's modules had last been edited


class Playable(Protocol):
    """Numbered games, or other work, whose results are plain data."""

    def play(self, number: int) -> Any: ...


class Batch(NamedTuple):
    """A worker's answer: its games up to the first fault, if there was one."""

    results: list[Any]
    seconds: float
    fault: SimulationError | None = None
    missing: str | None = None  # the module that the worker could not import


class Sender(NamedTuple):
    """What a worker needs, to tell that it has the code of the process that sent it work."""

    library: str
    process: int
    began: float  # the time at which the run did


class PickledWork:
    """Work for a worker. What a script or notebook defines goes whole, and modules go by name."""

    def __init__(self, work: Playable, began: float) -> None:
        self._work, self._sender = work, Sender(library_mark(), os.getpid(), began)
        self._included: list[str] = []
        self.data = self._pack()

    def include(self, module: str) -> bool:
        """Send a module's classes and functions whole too. Returns whether that is anything new."""
        if module in self._included or sys.modules.get(module) is None:
            return False
        self._included.append(module)
        self.data = self._pack()
        return True

    def _pack(self) -> bytes:
        import cloudpickle

        names = set(self._included) - cloudpickle.list_registry_pickle_by_value()
        for name in names:
            cloudpickle.register_pickle_by_value(sys.modules[name])
        try:
            # The random tail, which pickle ignores, keeps a worker from reusing an earlier run's.
            return pickle.dumps(self._sender) + bytes(cloudpickle.dumps(self._work)) + os.urandom(8)
        except Exception as error:
            raise KingdomsError(
                f"The rules, bots and measures cannot be sent to workers ({describe(error)}). "
                "Use one worker."
            ) from error
        finally:
            for name in names:
                cloudpickle.unregister_pickle_by_value(sys.modules[name])


def play_batch(data: bytes, start: int, stop: int) -> Batch:
    """What a worker runs."""
    try:
        work = _unpack(data)
    except Exception as error:
        fault = SimulationError(f"A worker cannot load the rules and bots: {describe(error)}.")
        return Batch([], 0, fault, error.name if isinstance(error, ModuleNotFoundError) else None)
    return play_numbers(work, start, stop)


def play_numbers(work: Playable, start: int, stop: int) -> Batch:
    """Those games, up to the first fault."""
    results, began = [], perf_counter()
    try:
        for number in range(start, stop):
            results.append(work.play(number))
    except SimulationError as error:
        return Batch(results, 0, error)
    return Batch(results, perf_counter() - began)


@lru_cache(maxsize=32)
def _unpack(data: bytes) -> Playable:
    stream = io.BytesIO(data)
    sender: Sender = pickle.load(stream)
    if sender.library != library_mark():
        raise KingdomsError("it has another version of kingdoms")
    work: Playable = pickle.load(stream)
    if sender.process != os.getpid():
        _refuse_stale_code(sender.began)
    return work


def _refuse_stale_code(began: float) -> None:
    """A cluster's workers outlive a run, and keep a module as it was when they imported it."""
    for name, module in [*sys.modules.items()]:
        if name in ("__main__", "__mp_main__"):
            continue  # what a script defines is sent whole
        with suppress(KeyError, OSError, TypeError):  # it has no file
            edited = os.path.getmtime(vars(module)["__file__"])
            if _imported.setdefault(name, edited) != edited and edited < began:
                raise KingdomsError(
                    f"{name} was edited after it imported that. Restart the workers"
                )
