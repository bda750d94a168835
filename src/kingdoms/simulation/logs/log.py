"""A file of a run's results, from which it can go on after being killed.

It is JSON Lines: a heading that says which run it is, and then one line for each game, in order.
"""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.files import Path, decode
from kingdoms.simulation.logs.identity import Identity
from kingdoms.simulation.logs.logfile import MAX_LINE, LogFile, line_of
from kingdoms.simulation.matchup import MAX_NAME, MAX_VALUE, Matchup, Result, Results
from kingdoms.simulation.pairs import DIFFERENCES

FORMAT = 1
MOVES = re.compile(r"(?:[0-9]{1,7}(?: [0-9]{1,7})*+)?")


class Log:
    """Read it with `games`, and then `open` it and `append`. A file that is refused is untouched.

    Attributes:
        held: How many games it holds.
        has_repeats: Whether it holds a game twice.
    """

    def __init__(self, path: Path, matchup: Matchup, games: int) -> None:
        self._file, self._matchup = LogFile(path), matchup
        self.name = self._file.name
        self.identity = Identity(matchup)
        self._heading = {"kingdoms_log": FORMAT, **self.identity.heading}
        self.held, self.has_repeats = 0, False
        self._sound = 0  # how many bytes of the file are worth keeping
        self._preface = line_of(self._heading)  # what must come before the next game
        # One game more than is wanted shows that there is nothing to add.
        self.held = sum(1 for _ in islice(self.games(), games + 1))
        self._keep, self._first = self._sound, self._preface  # a later reading may stop sooner

    @property
    def is_current(self) -> bool:
        """Whether this very code is known to have played all of its games."""
        return self.identity.is_current and not self.has_repeats

    def games(self) -> Iterator[Results]:
        """The games that the file holds already."""
        entries, expected = self._entries(), 0
        for _, heading in islice(entries, 1):
            self._check_heading(heading)
        for line, entry in entries:
            if isinstance(entry, dict) and "kingdoms_log" in entry:
                raise self.different(f"a second run began to write to it at line {line}")
            try:
                number = entry["game"]
                results = tuple([Result(**fields) for fields in entry["results"]])
            except (KeyError, TypeError):
                raise self._damaged(line) from None
            if type(number) is not int or number > expected or not _fit(results, self._matchup):
                raise self._damaged(line)
            self.has_repeats |= number < expected
            if number == expected:
                expected += 1
                yield results

    def open(self) -> None:
        """Get ready to append. Its games must have been checked, since they become this code's."""
        if self.is_current and not self._file.was_saved_again:
            self._file.claim(keep=self._keep)
            self._file.append(self._first)
        else:
            games = [_game_line(number, results) for number, results in enumerate(self.games())]
            self._file.replace(b"".join([line_of(self._heading), *games]))

    def append(self, number: int, results: Results) -> None:
        self._file.append(_game_line(number, results))

    def close(self) -> None:
        self._file.close()

    def different(self, why: str) -> KingdomsError:
        """The error for a log that is not this run's."""
        return KingdomsError(f"The log {self.name} is of a different run: {why}. Name a new file.")

    def _entries(self) -> Iterator[tuple[int, Any]]:
        """Each line's number and JSON, less a last line that was cut short."""
        size, cut, self._sound = 0, None, 0
        for number, line in enumerate(self._file.lines(MAX_LINE + 1), 1):
            size += len(line)
            if not (data := line.strip()):
                continue
            if cut or len(line) > MAX_LINE:
                raise self._damaged(cut or number)
            try:
                entry = json.loads(decode(data))
            except (ValueError, RecursionError):
                # Only a line that we began may be dropped, and never a note of someone's.
                start = b"{" if self._sound else b'{"kingdoms_log":'
                if not start.startswith(data.rstrip(b"\0" if self._sound else b"")[: len(start)]):
                    raise self._damaged(number) from None
                cut = number
                continue
            self._sound, self._preface = size, b"" if line.endswith(b"\n") else b"\n"
            yield number, entry

    def _check_heading(self, heading: Any) -> None:
        if not isinstance(heading, dict) or "kingdoms_log" not in heading:
            raise self._foreign()
        if "skip" in heading:
            raise self.different("it is a play-test's")
        if heading["kingdoms_log"] != FORMAT:
            raise KingdomsError(f"The log {self.name} is from a later version of kingdoms.")
        if why := self.identity.compare(heading):
            raise self.different(why)

    def _foreign(self) -> KingdomsError:
        return KingdomsError(f"{self.name} is not the log of a run. Name a new file.")

    def _damaged(self, line: int) -> KingdomsError:
        return self._file.damaged(line) if self._sound else self._foreign()


def _game_line(number: int, results: Results) -> bytes:
    fields = [{k: v for k, v in result._asdict().items() if v is not None} for result in results]
    return line_of({"game": number, "results": fields})


def _fit(results: Results, matchup: Matchup) -> bool:
    seats = len(matchup.bots)
    return len(results) == len(matchup.sides) and all(
        _are_numbers(result.ranks, seats)
        and _are_numbers(result.scores, seats)
        and _are_numbers(result.measures, len(matchup.measures))
        and isinstance(result.reason, str)
        and len(result.reason) <= MAX_NAME
        and isinstance(result.moves, str)
        and MOVES.fullmatch(result.moves)
        and result.difference in (None, *DIFFERENCES)
        and (result.uses is None or _are_counts(result.uses))
        for result in results
    )


def _are_counts(uses: object) -> bool:
    return isinstance(uses, dict) and _are_numbers([*uses.values()], len(uses))


def _are_numbers(values: object, count: int) -> bool:
    return (
        isinstance(values, list)
        and len(values) == count
        and all(isinstance(value, int | float) and abs(value) <= MAX_VALUE for value in values)
    )
