"""Readers of the formats that earlier releases wrote. Each gives entries in today's form."""

import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from kingdoms.simulation.logs.identity import PLAYTEST, SIMULATION
from kingdoms.simulation.logs.logfile import Entry, Lines, line_of
from kingdoms.simulation.matchup import MAX_NAME, MAX_VALUE, Result
from kingdoms.simulation.pairs import DIFFERENCES

Heading = Mapping[str, Any]
Damaged = Callable[[int], Exception]  # the error for a line, by its number

MOVES = re.compile(r"(?:[0-9]{1,7}(?: [0-9]{1,7})*+)?")


class OldFormat(NamedTuple):
    """The kind of run that wrote a format, and its reader."""

    kind: str
    read: Callable[[Heading, Lines, Damaged], Iterator[Entry]]


def old_format(heading: Heading) -> OldFormat | None:
    """The format of a log, unless it is today's or unknown."""
    match heading.get("kingdoms_log"):
        case 1:
            return OldFormat(SIMULATION, _simulation_1)
        case "playtest-1":
            return OldFormat(PLAYTEST, _playtest_1)
    return None


def _playtest_1(heading: Heading, lines: Lines, damaged: Damaged) -> Iterator[Entry]:
    """Its entries have no numbers, and each checksum stands alone."""
    seen = set()
    for number, entry in lines:
        if not isinstance(entry, dict) or entry.pop("sum", None) != zlib.crc32(line_of(entry)):
            raise damaged(number)
        if (line := line_of(entry)) not in seen:
            seen.add(line)
            yield entry


def _simulation_1(heading: Heading, lines: Lines, damaged: Damaged) -> Iterator[Entry]:
    """It has a line for each game, with no checksum, so each value is looked at."""
    expected = 0
    for number, entry in lines:
        try:
            game, results = entry["game"], [Result(**fields) for fields in entry["results"]]
        except (KeyError, TypeError):
            raise damaged(number) from None
        if type(game) is not int or game > expected or not _fit(results, heading):
            raise damaged(number)
        if game == expected:
            expected += 1
            yield {"job": "games", "results": [entry["results"]]}


def _fit(results: list[Result], heading: Heading) -> bool:
    seats = len(heading["bots"])
    return len(results) == len(heading["rules"]) and all(
        _are_numbers(result.ranks, seats)
        and _are_numbers(result.scores, seats)
        and _are_numbers(result.measures, len(heading["measures"]))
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
