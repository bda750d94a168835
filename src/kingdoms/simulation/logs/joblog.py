"""A log of several jobs, from which a play-test can go on.

It is JSON Lines: a heading, and then entries that each add to one job. An entry's checksum runs on
from the one before, so a line that is edited, dropped, moved or doubled is noticed.
"""

import json
import zlib
from typing import Any

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.files import Path
from kingdoms.simulation.logs.identity import Identity
from kingdoms.simulation.logs.logfile import MAX_LINE, LogFile, line_of

Entry = dict[str, Any]

FORMAT = {"kingdoms_log": 2, "of": "playtest"}
UNCHAINED = "playtest-1"  # the format in which each checksum stands alone


class JobLog:
    """A file is read whole, and stays untouched until it is opened or added to.

    Attributes:
        entries: What it holds.
        closed: The jobs to which nothing may be added, since their games no longer repeat.
    """

    def __init__(self, path: Path, identity: Identity) -> None:
        self._file, self.identity = LogFile(path), identity
        self.name = self._file.name
        self.entries: list[Entry] = []
        self.closed: set[str] = set()
        self._is_open, self._sum = False, 0
        self._read()

    def open(self) -> None:
        """Become its only writer. Its games must have been checked: they become this code's."""
        heading = FORMAT | self.identity.heading | {"closed": sorted(self.closed)}
        self._sum = 0
        self._file.replace(b"".join([line_of(heading), *map(self._next_line, self.entries)]))
        self._is_open = True

    def append(self, entry: Entry) -> None:
        if not self._is_open:
            self.open()
        self._file.append(self._next_line(entry))

    def close(self) -> None:
        self._file.close()

    def different(self, why: str) -> KingdomsError:
        """The error for a log that is not this play-test's."""
        return KingdomsError(
            f"The log {self.name} is of a different play-test: {why}. Name a new file."
        )

    def _next_line(self, entry: Entry) -> bytes:
        self._sum = zlib.crc32(line_of(entry), self._sum)
        return line_of(entry | {"sum": self._sum})

    def _read(self) -> None:
        lines = [pair for pair in enumerate(self._file.lines(MAX_LINE), 1) if pair[1].strip()]
        if not lines:
            return
        heading = _parsed(lines[0][1])
        is_chained = self._check_heading(heading)
        before, seen = 0, {line_of(heading)}
        for number, line in lines[1:]:
            entry = _parsed(line)
            if entry is None and number == lines[-1][0] and line.startswith((b"{", b"\0")):
                return  # a run that was killed has cut it short
            written = line_of(entry)
            if isinstance(entry, dict) and entry.pop("sum", None) == (
                expected := zlib.crc32(line_of(entry), before)
            ):
                self.entries.append(entry)
                seen.add(written)
                before = expected if is_chained else 0
            elif written not in seen:  # a line that is there twice counts once
                raise self._file.damaged(number)

    def _check_heading(self, heading: Any) -> bool:
        """Refuse another run's. Returns whether its checksums run on."""
        form = heading.get("kingdoms_log") if isinstance(heading, dict) else None
        if form in (None, 1):
            raise KingdomsError(f"{self.name} is not the log of a play-test. Name a new file.")
        if form != UNCHAINED and any(heading.get(key) != FORMAT[key] for key in FORMAT):
            raise KingdomsError(f"The log {self.name} is from a later version of kingdoms.")
        if why := self.identity.compare(heading):
            raise self.different(why)
        closed = heading.get("closed")
        self.closed = {*map(str, closed)} if isinstance(closed, list) else set()
        return bool(form != UNCHAINED)


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
