"""A file of a run's results, from which it can go on after being killed.

It is JSON Lines: a heading that says which run it is, and then numbered entries that each add to
one job. An entry's checksum runs on from the one before, so a line that is edited, dropped or moved
is noticed.
"""

import json
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from time import monotonic
from typing import Any

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.files import Path
from kingdoms.simulation.logs.identity import PLAYTEST, SIMULATION, Identity
from kingdoms.simulation.logs.logfile import Entry, Lines, LogFile, line_of
from kingdoms.simulation.logs.old_formats import old_format

FORMATS = {SIMULATION: 2, PLAYTEST: 3}
NUMBERED = 2  # the first format with such entries. A later one adds kinds of job.
SLOW_CHECK = 5  # seconds
SORTED = json.JSONEncoder(sort_keys=True, check_circular=False)
CALLED = {SIMULATION: "run", PLAYTEST: "play-test"}
WHOSE = {SIMULATION: "a simulation's", PLAYTEST: "a play-test's"}


class Log:
    """Read its `entries`, check them, and then `append`. Until then the file is untouched.

    Attributes:
        closed: The jobs to which nothing may be added, since their games no longer repeat.
    """

    def __init__(self, path: Path, identity: Identity) -> None:
        self._file, self.identity = LogFile(path), identity
        self.name = self._file.name
        self.closed: set[str] = set()
        self._heading: dict[str, Any] = {}  # as the file has it
        # The next entry's number and the last checksum, once all the entries have been read.
        self._end: tuple[int, int] | None = self._start()
        self._is_open, self._began = False, monotonic()
        for number, heading in islice(self._file.values(), 1):
            self._take_heading(number, heading)

    def entries(self) -> Iterator[Entry]:
        """What the file holds, read as it is asked for."""
        if not self._heading:
            return iter(())
        if old := old_format(self._heading):
            return old.read(self._heading, self._lines(), self._file.damaged)
        return self._checked(self._lines())

    def open(self) -> None:
        """Become its only writer. Its games must have been checked: they become this code's."""
        number = FORMATS[self.identity.kind]
        heading = {"kingdoms_log": number, **self.identity.heading, "closed": sorted(self.closed)}
        is_old = self._heading.get("kingdoms_log", number) != number
        is_as_written = not (self._file.was_saved_again or is_old)
        if self.identity.is_current and is_as_written:
            if self._end is None:
                deque(self.entries(), maxlen=0)
            self._file.claim()
            if not self._heading:
                self._file.append(line_of(heading))
        else:
            entries = [*self.entries()]
            self._end = self._start()
            self._file.replace(b"".join([line_of(heading), *map(self._next_line, entries)]))
        self._heading, self._is_open = heading, True

    def note_checked(self) -> None:
        """Say that all its games have passed. If that took long, the next run is spared it."""
        if not self.identity.is_current and monotonic() > self._began + SLOW_CHECK:
            with suppress(KingdomsError):  # the report does not depend on it
                self.open()

    def append(self, entry: Entry) -> None:
        if not self._is_open:
            self.open()
        self._file.append(self._next_line(entry))

    def close(self) -> None:
        self._file.close()

    def different(self, why: str) -> KingdomsError:
        """The error for a log that is not this run's."""
        return KingdomsError(
            f"The log {self.name} is of a different {CALLED[self.identity.kind]}: {why}. "
            "Name a new file."
        )

    def _take_heading(self, number: int, heading: Any) -> None:
        if not _is_heading(heading):
            raise KingdomsError(
                f"{self.name} is not the log of a {CALLED[self.identity.kind]}. Name a new file."
            )
        old = old_format(heading)
        kind = old.kind if old else str(heading.get("of"))
        written, latest = heading["kingdoms_log"], FORMATS.get(kind, NUMBERED)
        if type(written) is int and written > latest:
            raise KingdomsError(f"The log {self.name} is from a later version of kingdoms.")
        if not (old or written in range(NUMBERED, latest + 1)) or kind not in WHOSE:
            raise self._file.damaged(number)
        if kind != self.identity.kind:
            raise self.different(f"it is {WHOSE[kind]}")
        if why := self.identity.compare(heading):
            raise self.different(why)
        self._heading, self._end = heading, None
        if isinstance(closed := heading.get("closed"), list):
            self.closed = {*map(str, closed)}

    def _lines(self) -> Lines:
        """All but the heading, which like any other line may be there twice."""
        for number, value in self._file.values():
            if not _is_heading(value):
                yield number, value
            elif value != self._heading:
                raise self.different(f"a second run began to write to it at line {number}")

    def _checked(self, lines: Lines) -> Iterator[Entry]:
        expected, before = self._start()
        for number, entry in lines:
            if not (isinstance(entry, dict) and type(entry.get("entry")) is int):
                raise self._file.damaged(number)
            if entry["entry"] < expected:
                continue
            written = entry.pop("sum", None)
            before = _checksum(entry, before)
            if written != before:
                raise self._file.damaged(number)
            expected = entry.pop("entry") + 1
            yield entry
        self._end = expected, before

    def _start(self) -> tuple[int, int]:
        """The checksums begin with the run's, so that they fit beneath no other heading."""
        run = self.identity.heading
        return 0, _checksum([run[key] for key in ("rules", "bots", "seed", "measures")], 0)

    def _next_line(self, entry: Entry) -> bytes:
        assert self._end
        number, before = self._end
        numbered = {"entry": number, **entry}
        checksum = _checksum(numbered, before)
        self._end = number + 1, checksum
        return line_of(numbered | {"sum": checksum})


def _is_heading(value: object) -> bool:
    return isinstance(value, dict) and "kingdoms_log" in value


def _checksum(value: object, before: int) -> int:
    """Of the data and not of its spelling, since a tool may have saved the file again."""
    return zlib.crc32(SORTED.encode(value).encode(), before)
