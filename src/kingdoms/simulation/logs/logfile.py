"""A file of JSON lines that one run at a time may add to."""

import io
import json
import os
import pathlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.files import Path, decode, write_atomically
from kingdoms.core.support.words import quote
from kingdoms.running.outputs import is_read_only
from kingdoms.simulation.errors import SimulationError

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

Entry = dict[str, Any]
Lines = Iterator[tuple[int, Any]]  # each line's number, and its JSON or else `None`

HEAD = 65_536
MAX_LINE = 8_000_000
COMPACT = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class LogFile:
    """Read its `values`, and then `claim` or `replace` it, and `append`.

    Attributes:
        was_saved_again: Whether an editor has changed its encoding or its line ends.
    """

    def __init__(self, path: Path) -> None:
        if not isinstance(path, str | os.PathLike) or "\0" in str(path):
            raise KingdomsError(f"log must be a file's path, not {quote(path)}.")
        self.path = os.fspath(path)
        self.name = repr(self.path)[:300]
        if os.path.exists(self.path) and not os.path.isfile(self.path):
            raise KingdomsError(f"The log {self.name} must be an ordinary file.")
        self.was_saved_again = False
        self._file: BinaryIO | None = None
        self._sound, self._lacks_line_end = 0, False  # how many bytes are worth keeping
        self._stamp = self._look()  # which no other writer leaves as it is

    def values(self) -> Lines:
        """Its lines, less the blank ones and a last one that a killed run has cut short."""
        size, sound, last, cut = 0, 0, b"\n", None
        for number, line in enumerate(self._lines(), 1):
            size += len(line)
            if not (data := line.strip()):
                continue
            if cut or len(line) > MAX_LINE:
                yield cut or number, None
                return
            try:
                value = json.loads(data)
            except (ValueError, RecursionError):
                if _may_be_cut(line, is_first=not sound):
                    cut = number
                    continue
                value = None
            sound, last = size, line
            yield number, value
        self._sound, self._lacks_line_end = sound, not last.endswith(b"\n")

    def claim(self) -> None:
        """Become its only writer, and go on from the last of its `values`, once all are read."""
        self._lock()
        assert self._file
        with self._trying("write"):
            self._file.truncate(self._sound)
            self._stamp = self._look()
        if self._lacks_line_end:
            self.append(b"\n")

    def replace(self, data: bytes) -> None:
        """Become its only writer, and give it these contents, whole or not at all."""
        self._lock()
        if sys.platform == "win32":
            self.close()  # an open file cannot be replaced there
        with self._trying("write"):
            write_atomically(self.path, data)
        self._stamp = self._look()
        self.close()
        self._lock()

    def append(self, data: bytes) -> None:
        assert self._file
        # The lock binds no editor, and a network folder may have no locks.
        if self._look() != self._stamp:
            raise SimulationError(f"Something else changed the log {self.name} during this run.")
        with self._trying("write"):
            self._file.write(data)
            self._file.flush()
        self._stamp = self._stamp[0], self._stamp[1] + len(data)

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with suppress(OSError), file:  # each write has reported its own failure
                os.fsync(file.fileno())
                if sys.platform != "win32":
                    fcntl.flock(file, fcntl.LOCK_UN)  # or a forked worker would keep it

    def damaged(self, line: int) -> KingdomsError:
        """The error for a line that is not as it was written, or not in its place."""
        return KingdomsError(
            f"The log {self.name} is damaged at line {line}. "
            "Delete that line and all after it, and their games will be played again."
        )

    def _lines(self) -> Iterator[bytes]:
        """Its lines in UTF-8, and of one that is too long, enough to show that."""
        if not os.path.exists(self.path):
            return
        with self._trying("read"), open(self.path, "rb") as file:
            head, source = file.read(HEAD), file
            file.seek(0)
            is_as_written = head.startswith(b'{"') and b"\r" not in head
            if not is_as_written and b"kingdoms_log" in head.replace(b"\0", b""):
                self.was_saved_again = True
                source = io.BufferedReader(io.BytesIO(_as_written(file.read())))
            yield from iter(lambda: source.readline(MAX_LINE + 1), b"")

    def _lock(self) -> None:
        if is_read_only(pathlib.Path(self.path)):
            raise SimulationError(f"Cannot write the log {self.name}: it is read-only.")
        with self._trying("write"):
            self._file = open(self.path, "ab")  # noqa: SIM115
        is_ours = _take(self._file)
        stamp = self._look()
        if not is_ours or (stamp != self._stamp and (stamp[1] or self._stamp[1])):
            raise KingdomsError(
                f"Another run is writing to the log {self.name}. Wait for it, or name a new file."
            )

    def _look(self) -> tuple[int, int]:
        try:
            found = os.stat(self.path)
        except OSError:
            return 0, 0
        return found.st_ino, found.st_size

    @contextmanager
    def _trying(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SimulationError(
                f"Cannot {verb} the log {self.name}: {error.strerror}."
            ) from error


def line_of(entry: object) -> bytes:
    """An entry as a log has it."""
    return COMPACT.encode(entry).encode() + b"\n"


def _may_be_cut(line: bytes, *, is_first: bool) -> bool:
    """Only a line that we began may be dropped, and never a note of someone's."""
    data = line.strip()
    if line.endswith(b"\n") and data.rstrip(b",").endswith(b"}"):
        return False  # it was written to its end, so it has been edited
    if is_first:
        start = b'{"kingdoms_log":'
        return data.startswith(start) or start.startswith(data)
    return data.startswith(b"{") or not data.strip(b"\0")  # a power cut may leave zeros


def _take(file: BinaryIO) -> bool:
    """Lock a file until it is closed or we die. Returns false if another has it."""
    try:
        if sys.platform == "win32":
            file.seek(2**40)  # past any data, since a lock there keeps readers out too
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError | PermissionError)
    return True


def _as_written(data: bytes) -> bytes:
    try:
        text = decode(data)
    except UnicodeDecodeError as error:
        # A run that was killed may have left half a character at the very end.
        text = decode(data[: error.start]) if error.end == len(data) else ""
    return text.replace("\r\n", "\n").replace("\r", "\n").encode() or data
