"""A file of a run's results, from which it can go on after being killed.

It is JSON Lines: a heading that says which run it is, and then one line for each game, in order.
"""

import codecs
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from kingdoms.core.errors import KingdomsError
from kingdoms.core.files import Path
from kingdoms.core.words import quote
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.identity import identity, plays_otherwise, source_mark
from kingdoms.simulation.plan import MAX_NAME, MAX_VALUE, Plan, Result, Results

FORMAT = 1
MAX_LINE = 8_000_000
CHECKED_GAMES = 8
MOVES = re.compile(r"(?:[0-9]{1,7}(?: [0-9]{1,7})*+)?")
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class Log:
    """Read it to the end with `earlier`, and then `append`. A file that is refused is untouched."""

    def __init__(self, path: Path, plan: Plan) -> None:
        if not isinstance(path, str | os.PathLike) or "\0" in str(path):
            raise KingdomsError(f"log must be a file's path, not {quote(path)}.")
        self._path, self._plan = os.fspath(path), plan
        self._name = repr(self._path)[:300]
        self._heading = {"kingdoms_log": FORMAT, **identity(plan), "source": source_mark(plan)}
        self._encoding = "utf-8"
        self._sound = 0  # how many bytes of the file are worth keeping
        self._preface = _line(self._heading)  # what must come before the next game
        self._file: BinaryIO | None = None

    def earlier(self) -> Iterator[Results]:
        """The games that the file holds already."""
        entries = self._entries()
        if (first := next(entries, None)) is None:
            return
        same_source = self._check_heading(first[1])
        games = self._games(entries)
        opening = [results for _, results in zip(range(CHECKED_GAMES), games, strict=False)]
        if not same_source and plays_otherwise(self._plan, opening):
            raise self._different("its rules, bots or measures have these names but other code")
        yield from opening
        yield from games

    def open(self) -> None:
        """Get ready to append, dropping a last line that was cut short."""
        with self._trying("write"):
            self._file = open(self._path, "ab")  # noqa: SIM115
            self._file.truncate(self._sound)
        self._write(self._preface)

    def append(self, number: int, results: Results) -> None:
        self._write(_line({"game": number, "results": [result._asdict() for result in results]}))

    def close(self) -> None:
        if self._file:
            with suppress(OSError), self._file:  # each write has reported its own failure
                os.fsync(self._file.fileno())

    def _write(self, text: str) -> None:
        assert self._file
        with self._trying("write"):
            self._file.write(text.encode(self._encoding))
            self._file.flush()

    def _entries(self) -> Iterator[tuple[int, Any]]:
        """Each line's number and JSON."""
        if not os.path.exists(self._path):
            return
        if not os.path.isfile(self._path):
            raise KingdomsError(f"The log {self._name} must be an ordinary file.")
        size, cut = 0, None
        for number, line in enumerate(self._lines(), 1):
            size += len(line.encode(self._encoding))
            if not (text := line.lstrip("\ufeff").strip()):
                continue
            if cut or len(line) > MAX_LINE:
                raise self._damaged(cut or number)
            try:
                entry = json.loads(text)
            except (ValueError, RecursionError):
                if not self._sound and not self._preface.startswith(text):
                    raise self._damaged(number) from None
                cut = number
                continue
            if "\ufffd" in text:
                raise self._damaged(number)  # its size in bytes is unknown
            self._sound, self._preface = size, "" if line.endswith(("\n", "\r")) else "\n"
            yield number, entry

    def _lines(self) -> Iterator[str]:
        with self._trying("read"):
            with open(self._path, "rb") as file:
                self._encoding = _encoding(file.read(4))
            with open(self._path, encoding=self._encoding, errors="replace", newline="") as text:
                while line := text.readline(MAX_LINE + 1):
                    yield line

    def _check_heading(self, heading: Any) -> bool:
        """Refuse another run's heading. Returns whether even the code is the same."""
        if not isinstance(heading, dict) or "kingdoms_log" not in heading:
            raise self._foreign()
        if heading["kingdoms_log"] != FORMAT:
            raise KingdomsError(f"The log {self._name} is from another version of kingdoms.")
        for key, ours in identity(self._plan).items():
            if (theirs := heading.get(key)) != ours:
                raise self._different(f"it has {key} {quote(theirs)}, not {quote(ours)}")
        return bool(heading.get("source") == self._heading["source"])

    def _games(self, entries: Iterator[tuple[int, Any]]) -> Iterator[Results]:
        expected = 0
        for line, entry in entries:
            try:
                number = entry["game"]
                results = tuple([Result(**fields) for fields in entry["results"]])
            except (KeyError, TypeError):
                raise self._damaged(line) from None
            if type(number) is not int or number > expected or not _fit(results, self._plan):
                raise self._damaged(line)
            if number == expected:  # a run that was started twice at once writes games twice
                expected += 1
                yield results

    @contextmanager
    def _trying(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SimulationError(
                f"Cannot {verb} the log {self._name}: {error.strerror}."
            ) from error

    def _foreign(self) -> KingdomsError:
        return KingdomsError(f"{self._name} is not the log of a run. Name a new file.")

    def _different(self, why: str) -> KingdomsError:
        return KingdomsError(f"The log {self._name} is of a different run: {why}. Name a new file.")

    def _damaged(self, line: int) -> KingdomsError:
        if not self._sound:
            return self._foreign()
        return KingdomsError(
            f"The log {self._name} is damaged at line {line}. "
            "Delete that line and all after it, and their games will be played again."
        )


def _line(entry: object) -> str:
    return json.dumps(entry, separators=(",", ":")) + "\n"


def _encoding(start: bytes) -> str:
    """What an editor saved the file as. Our own lines are ASCII, and are added in the same."""
    for mark, encoding in MARKS.items():
        if start.startswith(mark):
            return encoding
    return {b"{\0": "utf-16-le", b"\0{": "utf-16-be"}.get(start[:2], "utf-8")


def _fit(results: Results, plan: Plan) -> bool:
    seats = len(plan.bots)
    return len(results) == len(plan.sides) and all(
        _are_numbers(result.ranks, seats)
        and _are_numbers(result.scores, seats)
        and _are_numbers(result.measures, len(plan.measures))
        and isinstance(result.reason, str)
        and len(result.reason) <= MAX_NAME
        and isinstance(result.moves, str)
        and MOVES.fullmatch(result.moves)
        for result in results
    )


def _are_numbers(values: object, count: int) -> bool:
    return (
        isinstance(values, list)
        and len(values) == count
        and all(isinstance(value, int | float) and abs(value) <= MAX_VALUE for value in values)
    )
