"""Figures for programs, as JSON-ready data or CSV, and the saving of any output."""

import csv
import io
import os
import pathlib
from collections.abc import Mapping
from math import isfinite
from typing import Any

import attrs

from kingdoms.core.errors import KingdomsError
from kingdoms.core.protocol import Ruleset
from kingdoms.core.support.files import Path
from kingdoms.core.support.words import printable, quote
from kingdoms.running.outputs import save
from kingdoms.simulation.choices.counts import Choice
from kingdoms.simulation.statistics.figures import Estimate, Figures, Standing

TABLE, PLOT, JSON = "table", "plot", "JSON report"
CSV_COLUMNS = "group", "index", "name", "figure", "value", "low", "high"


def as_data(value: object) -> Any:
    """A document's data, or a part of it, as JSON can hold it. An infinite bound is `None`."""
    match value:
        case Ruleset():
            return value.to_dict()
        case Estimate():
            numbers = {"value": value.value, "low": value.low, "high": value.high}
            return {name: each if isfinite(each) else None for name, each in numbers.items()}
        case Standing() | Choice():
            return as_data(attrs.asdict(value, recurse=False))
        case dict():
            return {name: as_data(each) for name, each in value.items()}
        case list() | tuple():
            return [*map(as_data, value)]
        case _:
            return value


def as_csv(figures: Figures, *sides: Figures, choices: Mapping[str, Choice]) -> str:
    """A row for each figure. A comparison has the two sides' values in two more columns."""
    out = io.StringIO()
    rows = csv.writer(out, lineterminator="\n")
    rows.writerow([*CSV_COLUMNS, "a", "b"] if sides else CSV_COLUMNS)
    for row, *others in zip(figures.rows(), *(side.rows() for side in sides), strict=True):
        found = row.estimate
        numbers = [found.value, found.low, found.high, *(other.estimate.value for other in others)]
        cells = [number if isfinite(number) else "" for number in numbers]
        rows.writerow([row.group, row.place, _inert(row.name), row.figure, *cells])
    for name, choice in choices.items():
        counts = {"offered": choice.offered, "taken": choice.taken, "when": choice.when}
        for figure, value in (counts | {f"paid {u}": n for u, n in choice.paid.items()}).items():
            rows.writerow(["choice", None, _inert(name), _inert(figure), value, None, None])
    return out.getvalue()


def _inert(name: str) -> str:
    """Text that no spreadsheet runs, even one that splits cells at semicolons."""
    return ";".join(
        f"'{piece}" if piece.lstrip(' "').startswith(("=", "+", "-", "@")) else piece
        for piece in printable(name).split(";")
    )


def checked_path(path: object) -> str:
    """A caller's path, as text."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise KingdomsError(f"{quote(path)} is not a file's path.")
    return os.fsdecode(path)


def saved(text: str, path: Path | None, what: str, overwrite: bool) -> str:
    """The text, which is also written to the path if there is one."""
    if path is not None:
        write(path, text.encode(errors="replace"), what, overwrite)
    return text


def write(path: Path, data: bytes, what: str, overwrite: bool) -> None:
    """Write a whole file, or leave it as it was."""
    save(pathlib.Path(checked_path(path)), data, what, overwrite=overwrite, how="overwrite=True")
