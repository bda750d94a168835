"""Figures as text, HTML and CSV. Where there are two sides, the figures are their differences."""

import csv
import io
from collections.abc import Callable, Sequence
from html import escape
from itertools import groupby, zip_longest
from math import floor, isfinite, log10

from kingdoms.drawing.text import printable, width
from kingdoms.simulation.statistics.figures import FIGURES, Estimate, Figures, Row, Standing

Cell = list[str]  # its lines
Table = list[list[Cell]]  # its rows, the first of which is the head

SAME = "same"
CSV_HEAD = "group,index,name,figure,value,low,high"


def label(row: Row) -> str:
    """What a figure is about."""
    fixed = {"game": "length in actions", "ending": f"ending: {row.name}"}
    return printable(fixed.get(row.group, row.name))


def labels(standings: Sequence[Standing]) -> list[str]:
    """Their names, numbered where two are alike."""
    names = [printable(standing.name) for standing in standings]
    return [
        f"{name} #{names[:place].count(name) + 1}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]


def as_text(figures: Figures, heading: Sequence[str]) -> str:
    bots, seats, overall = _tables(figures, ())
    blocks = [[*map(printable, heading)], aligned([*bots, [[""]], *seats]), aligned(overall)]
    return "\n\n".join("\n".join(block) for block in blocks)


def as_html(
    figures: Figures,
    heading: Sequence[str],
    sides: Sequence[Figures] = (),
    notes: Sequence[str] = (),
) -> str:
    def lines(texts: Sequence[str]) -> str:
        return "<br>".join(escape(printable(text)) for text in texts)

    # The classes keep a notebook from reading a name with dollar signs as mathematics.
    parts = ['<div class="tex2jax_ignore mathjax_ignore">', f"<p><b>{lines(heading)}</b></p>"]
    for head, *rows in _tables(figures, sides):
        titles = "".join(f'<th scope="col">{lines(cell)}</th>' for cell in head)
        parts.append(f"<table><thead><tr>{titles}</tr></thead><tbody>")
        for name, *cells in rows:
            data = "".join(f"<td>{lines(cell)}</td>" for cell in cells)
            parts.append(f'<tr><th scope="row">{lines(name)}</th>{data}</tr>')
        parts.append("</tbody></table>")
    return "\n".join([*parts, *([f"<p>{lines(notes)}</p>"] if notes else []), "</div>"])


def as_csv(figures: Figures, sides: Sequence[Figures]) -> str:
    out = io.StringIO()
    rows = csv.writer(out, lineterminator="\n")
    rows.writerow([*CSV_HEAD.split(","), *"ab"[: len(sides)]])
    for row, *others in _side_by_side(figures, sides):
        found = row.estimate
        numbers = [found.value, found.low, found.high, *(other.estimate.value for other in others)]
        cells = [number if isfinite(number) else "" for number in numbers]
        rows.writerow([row.group, row.place, _inert(row.name), row.figure, *cells])
    return out.getvalue()


def _inert(name: str) -> str:
    """Text that no spreadsheet runs, even one that splits cells at semicolons."""
    pieces = printable(name).split(";")
    risky = ("=", "+", "-", "@")
    return ";".join("'" * piece.lstrip(' "').startswith(risky) + piece for piece in pieces)


def _side_by_side(figures: Figures, sides: Sequence[Figures]) -> list[tuple[Row, ...]]:
    return list(zip(figures.rows(), *(side.rows() for side in sides), strict=True))


def _tables(figures: Figures, sides: Sequence[Figures]) -> list[Table]:
    titles = [[figure.replace("_", " ")] for figure in FIGURES]
    columns = ["A -> B", "change", "interval"] if sides else ["mean", "interval"]
    tables: dict[str, Table] = {
        "bot": [[["Bot"], *titles]],
        "seat": [[["Seat"], *titles]],
        "game": [[["Game"], *([column] for column in columns)]],
    }
    for _, found in groupby(_side_by_side(figures, sides), key=lambda rows: rows[0][:3]):
        about = list(found)
        first, cells = about[0][0], [cell(*(row.estimate for row in rows)) for rows in about]
        if first.place is None:
            tables["game"].append([[label(first)], *([line] for line in cells[0])])
        else:
            name = labels(figures.by_bot)[first.place] if first.group == "bot" else first.name
            tables[first.group].append([[name], *cells])
    return list(tables.values())


def writer(estimate: Estimate) -> Callable[[float, str], str]:
    """What writes a number on the scale of this estimate, with a sign if one is given."""
    scale = 100 if estimate.is_share else 1
    # Enough places to show the interval's width, and no more than chance has left meaning in.
    span = 0 if estimate.is_constant else scale * (estimate.high - estimate.low)
    precision = span if 1e-12 < span < float("inf") else abs(scale * estimate.value) or 1
    places = max(1, -floor(log10(precision)) + (not estimate.is_share))
    style = f".{places}f" if places <= 6 and abs(estimate.value) < 1e9 else ".4g"
    return lambda value, sign: format(scale * value, f"{sign}z{style}")


def cell(estimate: Estimate, *sides: Estimate) -> Cell:
    """A mean and its interval, or else the two sides, the change and its interval."""
    number, sign = writer(estimate), "+" if sides else ""
    unit = "%" if estimate.is_share else ""
    interval = f"{number(estimate.low, sign)} to {number(estimate.high, sign)}"
    if not isfinite(estimate.low):
        interval = "unknown"
    elif estimate.is_constant:
        interval = "every game"
    elif estimate.low == estimate.high:
        interval = "set by seat"
    if not sides:
        return [number(estimate.value, "") + unit, interval]
    if estimate.is_constant and not estimate.value:
        return [writer(sides[0])(sides[0].value, "") + unit, SAME, ""]
    star = "" if estimate.low <= 0 <= estimate.high else "* "
    change = " -> ".join(number(side.value, "") for side in sides) + unit
    return [change, star + number(estimate.value, sign), interval]


def aligned(table: Table, gap: str = "  ") -> list[str]:
    lines = [line for row in table for line in zip_longest(*row, fillvalue="")]
    widths = [max(map(width, column)) for column in zip_longest(*lines, fillvalue="")]
    found = []
    for name, *texts in lines:
        cells = [text.rjust(room) for text, room in zip(texts, widths[1:], strict=False)]
        found.append(gap.join([name + " " * (widths[0] - width(name)), *cells]).rstrip())
    return found
