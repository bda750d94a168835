"""Everything that a play-test or a tuning has found so far."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from math import inf
from time import monotonic
from typing import Any, TypeVar

from kingdoms.running.runner import Runner
from kingdoms.running.schedule import Job
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.logs.log import Log
from kingdoms.simulation.logs.logfile import Entry

T = TypeVar("T")


class ResultStore:
    """Each job's results, in order.

    Attributes:
        results: Plain data, by the job's name.
        seconds: The time that workers have spent on each job, if there is a record of it.
        faults: Why a job was given up, by its name.
        closed: The jobs that may be given no more results.
        wanting: Those of them of which more were wanted.
    """

    def __init__(self) -> None:
        self.results: dict[str, list[Any]] = {}
        self.seconds = defaultdict[str, float](float)
        self.faults: dict[str, str] = {}
        self.closed: set[str] = set()
        self.wanting: set[str] = set()
        self._began, self._last_clock = monotonic(), 0.0
        self._timed = Counter[str]()
        self._log: Log | None = None
        self._held_before: dict[str, dict[str, int]] = {}

    def clock(self) -> float:
        """The seconds spent, with those of the runs that wrote the log."""
        return monotonic() - self._began

    def count(self, name: str) -> int:
        """How many results a job has."""
        return len(self.results.get(name, ()))

    def cost(self, name: str) -> float | None:
        """The seconds that one of a job's results takes, if any was timed."""
        return self.seconds[name] / self._timed[name] if self._timed[name] else None

    def fill(
        self,
        runner: Runner,
        jobs: Sequence[Job],
        until: float = inf,
        limit: float = inf,
        fewest: int = 0,
    ) -> None:
        """Play until each job has its results, or the clock reaches `until`.

        After that only a job's `fewest` first games are begun, and at `limit` all work is dropped.
        A player's fault ends its job, and any other is raised.
        """

        def may_begin(number: int) -> bool:
            return self.clock() < (limit if number < fewest else until)

        due = []
        for name, job in {job.name: job for job in jobs}.items():
            held = self.count(name)
            if held >= job.most or name in self.faults or not may_begin(held):
                continue
            if name in self.closed:
                self.wanting.add(name)
            else:
                due.append(job._replace(first=held))
        with closing(runner.batches(due, may_begin, self._began + limit)) as batches:
            for job, batch in batches:
                if batch.fault is None:
                    self._note(
                        {
                            "job": job.name,
                            "results": batch.results,
                            "seconds": round(batch.seconds, 6),
                        }
                    )
                elif isinstance(batch.fault, SimulationError) and batch.fault.bot:
                    self.give_up(job.name, str(batch.fault))
                else:
                    raise batch.fault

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

    def held_before(self, decision: str, name: str) -> int:
        """How many results a job had when a decision was taken, which a resumed run is past."""
        return self._held_before[decision].get(name, 0)

    def take(self, entry: Entry) -> None:
        """Count in an entry of a log."""
        self._last_clock = entry["clock"]
        if "fault" in entry:
            self.faults[entry["job"]] = entry["fault"]
            self.results.pop(entry["job"], None)
            return
        if entry["job"] not in self.results:
            self._held_before[entry["job"]] = {job: len(held) for job, held in self.results.items()}
        self.results.setdefault(entry["job"], []).extend(entry["results"])
        if "seconds" in entry:
            self.seconds[entry["job"]] += entry["seconds"]
            self._timed[entry["job"]] += len(entry["results"])

    def go_on_in(self, log: Log) -> None:
        """Add to a log from now on, and set the clock to where that stopped."""
        self._log, self.closed = log, log.closed
        if self._last_clock:
            self._began = monotonic() - self._last_clock

    def _note(self, entry: Entry) -> None:
        entry["clock"] = round(self.clock(), 2)
        if self._log:
            self._log.append(entry)
        self.take(entry)
