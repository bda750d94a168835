"""Sending batches of games to workers, which may never have seen their variants and bots."""

import io
import os
import pickle
import sys
from contextlib import suppress
from functools import lru_cache
from time import perf_counter, time
from typing import Any, NamedTuple, Protocol

from kingdoms.core.errors import KingdomsError
from kingdoms.running.checks import describe, where_raised
from kingdoms.running.library import library_mark

_imported: dict[str, float] = {}  # when each of this worker's modules had last been edited


class Work(Protocol):
    """Numbered games, or other work, whose results are plain data."""

    def play(self, number: int) -> Any: ...


class Batch(NamedTuple):
    """Some games, up to the first fault if there was one."""

    results: list[Any]
    seconds: float
    fault: Exception | None = None


class NotLoaded(NamedTuple):
    """The answer of a worker that could not unpack its work."""

    why: str
    missing: str | None  # the module that it could not import


class Sender(NamedTuple):
    """What a worker needs, to tell that it has the code of the process that sent it work."""

    library: str
    process: int
    began: float  # the time at which the run did


class Packer:
    """Packs a run's work. What a script or notebook defines goes whole, and modules go by name."""

    def __init__(self) -> None:
        self._began = time()
        self._whole: set[str] = set()

    def send_whole(self, module: str) -> bool:
        """Pack a module's classes and functions too. Returns whether that is anything new."""
        if module in self._whole or sys.modules.get(module) is None:
            return False
        self._whole.add(module)
        return True

    def pack(self, work: object) -> bytes:
        """What `play_batch` takes."""
        import cloudpickle

        sender = Sender(library_mark(), os.getpid(), self._began)
        names = self._whole - cloudpickle.list_registry_pickle_by_value()
        for name in names:
            cloudpickle.register_pickle_by_value(sys.modules[name])
        try:
            # The random tail, which pickle ignores, keeps a worker from reusing an earlier run's.
            return pickle.dumps(sender) + bytes(cloudpickle.dumps(work)) + os.urandom(8)
        except Exception as error:
            raise KingdomsError(
                f"The rules, bots and measures cannot be sent to workers ({describe(error)}). "
                "Use one worker."
            ) from error
        finally:
            for name in names:
                cloudpickle.unregister_pickle_by_value(sys.modules[name])


def can_be_sent(code: object) -> bool:
    """Whether it can be packed, as what holds a lock or an open file cannot."""
    try:
        Packer().pack(code)
    except KingdomsError:
        return False
    return True


def play_batch(packed: bytes, start: int, stop: int) -> Batch | NotLoaded:
    """What a worker runs."""
    try:
        work = _unpack(packed)
    except Exception as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        return NotLoaded(describe(error), missing)
    batch = play_numbers(work, start, stop)
    if batch.fault and not isinstance(batch.fault, KingdomsError):
        batch.fault.add_note(where_raised(batch.fault))
    return batch


def play_numbers(work: Work, start: int, stop: int) -> Batch:
    """Those games, up to the first fault."""
    results, began = [], perf_counter()
    try:
        for number in range(start, stop):
            results.append(work.play(number))
    except Exception as error:
        return Batch(results, 0, error)
    return Batch(results, perf_counter() - began)


@lru_cache(maxsize=32)
def _unpack(packed: bytes) -> Work:
    stream = io.BytesIO(packed)
    sender: Sender = pickle.load(stream)
    if sender.library != library_mark():
        raise KingdomsError("it has another version of kingdoms")
    work: Work = pickle.load(stream)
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
