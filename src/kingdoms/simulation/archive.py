"""Every game's moves, kept out of memory.

Playing a game again from its seed would not do: a bot with a clock plays differently each time.
"""

import os
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import Any, BinaryIO

from kingdoms.simulation.errors import SimulationError

BUFFER = 16_384
STRIDE = 256


class Archive:
    """A list of lines that spills into a temporary file, which goes when the list does.

    The file is open only while in use, so that thousands of reports can be kept.
    """

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._count = 0
        self._offsets: list[int] = []  # of every STRIDE-th line
        self._path: str | None = None
        self._tail = 0, bytearray()  # one value, so that Ctrl-C cannot part the two
        for line in lines:
            self.append(line)

    def append(self, line: str) -> None:
        written, buffer = self._tail
        if self._count % STRIDE == 0:
            self._offsets.append(written + len(buffer))
        buffer += f"{line}\n".encode()
        self._count += 1
        if len(buffer) > BUFFER:
            self._spilled().close()

    def __getitem__(self, number: int) -> str:
        return next(islice(self._lines(self._offsets[number // STRIDE]), number % STRIDE, None))

    def _lines(self, offset: int) -> Iterator[str]:
        with self._spilled() if self._path else BytesIO(self._tail[1]) as file:
            file.seek(offset)
            yield from (line.decode().rstrip("\n") for line in file)

    def _spilled(self) -> BinaryIO:
        """The file, open, with everything in it."""
        written, buffer = self._tail
        try:
            if self._path is None:
                handle, self._path = tempfile.mkstemp(prefix="kingdoms-", suffix=".moves")
                os.close(handle)
                weakref.finalize(self, _remove, self._path)
            with open(self._path, "r+b") as file:
                file.seek(written)
                file.write(buffer)
            self._tail = written + len(buffer), bytearray()
            return open(self._path, "rb")
        except OSError as error:
            raise SimulationError(
                f"Cannot use the temporary file of the games' moves: {error.strerror}."
            ) from error

    def __reduce__(self) -> tuple[Any, ...]:
        return Archive, (list(self._lines(0)),)


def _remove(path: str) -> None:
    with suppress(OSError):
        os.remove(path)
