"""Everything that a play-test or a tuning has found so far."""

from collections.abc import Callable
from time import monotonic
from typing import Any, TypeVar

from kingdoms.simulation.logs.joblog import Entry, JobLog

T = TypeVar("T")


class ResultStore:
    """Each job's results, in order.

    Attributes:
        results: Plain data, by the job's name.
        faults: Why a job was given up, by its name.
        closed: The jobs that may be given no more results.
        wanting: Those of them of which more were wanted.
    """

    def __init__(self) -> None:
        self.results: dict[str, list[Any]] = {}
        self.faults: dict[str, str] = {}
        self.closed: set[str] = set()
        self.wanting: set[str] = set()
        self._began = monotonic()
        self._log: JobLog | None = None

    def clock(self) -> float:
        """The seconds spent, with those of the runs that wrote the log."""
        return monotonic() - self._began

    def add(self, name: str, results: list[Any]) -> None:
        """Note a job's next results."""
        self._note({"job": name, "results": results})

    def give_up(self, name: str, why: str) -> None:
        """Drop a job. Its earlier games go too, as they lack whatever made it fail."""
        self._note({"job": name, "fault": why})

    def once(self, name: str, decide: Callable[[], T]) -> T:
        """A decision, which a resumed run takes as it was."""
        if name not in self.results:
            self.add(name, [decide()])
        decided: T = self.results[name][0]
        return decided

    def take(self, entry: Entry) -> None:
        """Count in an entry of a log."""
        if "fault" in entry:
            self.faults[entry["job"]] = entry["fault"]
            self.results.pop(entry["job"], None)
        else:
            self.results.setdefault(entry["job"], []).extend(entry["results"])

    def go_on_in(self, log: JobLog) -> None:
        """Add to a log from now on, and set the clock to where that stopped."""
        self._log, self.closed = log, log.closed
        if log.entries:
            self._began = monotonic() - log.entries[-1]["clock"]

    def _note(self, entry: Entry) -> None:
        entry["clock"] = round(self.clock(), 2)
        if self._log:
            self._log.append(entry)
        self.take(entry)
