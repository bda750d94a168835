"""Cutting a list of dominoes, as a spreadsheet or a program saves it, into headings and rows."""

import csv
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from kingdoms.core.errors import RulesetError
from kingdoms.games.kingdomino.pieces.spelling import PRINTED
from kingdoms.games.kingdomino.reading.grid_rows import MAX_ROWS, text_of
from kingdoms.games.kingdomino.reading.headings import EXAMPLE, is_number, read_heading
from kingdoms.games.kingdomino.reading.titles import ENOUGH, is_nearly_known, is_series

MAX_COLUMNS = 100

DECORATION = re.compile(r"[-=:|+\s\[\](){},;]*|```.*|\"?sep=.*|//.*")
BRACKETED = re.compile(r"\s*+[\[({]++([^\[\]{}]*)[\])}]\]?,?\s*")
NUMBERED = re.compile(r"^\s*(\d+)(?::(?!\d)|[.)] )\s*")
WIDE = re.compile(r"\s{2,}")
COMMENT = re.compile(r"\s*\"?#+ +(?=[^\s,;|])")


class Row(NamedTuple):
    """A row's cells, and what messages call it."""

    where: str
    cells: list[str]


def read_table(source: str | bytes) -> tuple[Row | None, list[Row]]:
    """The headings, if there are any, and a row for each domino."""
    text = text_of(source, "box")
    bare = re.sub(r"(?m)^(```|//).*", "", text)
    is_json = re.match(r'\s*(\[\s*)?\{\s*"', bare)
    header, rows = _from_json(bare) if is_json else _from_lines(text)
    if not rows:
        raise RulesetError(f"The box has no dominoes. Give one a line, under: {EXAMPLE}.")
    for where, cells in [header, *rows] if header else rows:
        if len(cells) > MAX_COLUMNS:
            raise RulesetError(f"{where} has more than {MAX_COLUMNS} cells.")
        if header and len(cells) > len(header.cells):
            raise RulesetError(f"{where} has more cells than there are headings.")
    return header, rows


def _from_lines(text: str) -> tuple[Row | None, list[Row]]:
    rows, comments = _split(text)
    start = next((n for n, row in enumerate(rows[:ENOUGH]) if _is_header(row, rows[n + 1 :])), None)
    if start is None:
        while len(rows) > 1 and _is_title(rows[0], rows[1 : 1 + ENOUGH]):
            del rows[0]
        width = max((len(row.cells) for row in rows), default=0)
        fitting = (row for row in comments[:ENOUGH] if len(row.cells) == width)
        return next((row for row in fitting if _is_header(row, rows)), None), rows
    while len(rows) > start + 1 and _names_halves(rows[start + 1]):  # headings on two lines
        start += 1
    header = rows[start]
    for where, cells in rows[:start]:
        is_shaped = len(cells) == len(header.cells) and sum(map(is_number, cells)) > 1
        if (is_shaped and not is_series(cells)) or _squares_in(cells) > 1:
            raise RulesetError(f"{where} looks like a domino, but is above the headings.")
    return header, [row for row in rows[start + 1 :] if row.cells != header.cells]


def _split(text: str) -> tuple[list[Row], list[Row]]:
    """The lines that hold anything, and the comments, less the empty columns on either side."""
    lines = ["" if DECORATION.fullmatch(line) else line for line in text.splitlines()]
    lines = [found[1] if (found := BRACKETED.fullmatch(line)) else line for line in lines]
    written = [line for line in lines if line and not COMMENT.match(line)]
    separator = max(",;\t|", key=lambda mark: sum(mark in line for line in written))
    if 2 * sum(separator in line for line in written) < len(written):
        # Where wide spaces part every line alike, a single one is within a cell.
        widths = {len(WIDE.split(line.strip())) for line in written}
        is_aligned = len(widths) == 1 and min(widths) > 2
        spaces, separator = (WIDE, "\t") if is_aligned else (re.compile(r"\s+"), " ")
        lines = [spaces.sub(separator, line.strip()) for line in lines]
    quote = max("\"'", key=lambda mark: len(re.findall(rf"(?m)(^|[,;\t| ]){mark}\w", text)))
    lines = [NUMBERED.sub(rf"\1{separator}", line) + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
    rows, comments, end = list[Row](), list[Row](), 0
    try:
        for cells in reader:
            line, where, end = lines[end], f"Line {end + 1}", reader.line_num
            if any(_squares_in(cell.partition("\n")[2].split(separator)) > 1 for cell in cells):
                raise RulesetError(f"{where}: a quote is not closed, and hides the next dominoes.")
            cells = [cell.strip().strip("\"'`") for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            is_remark = re.match(r"\s*#(?!\d)", line) and (separator == " " or len(cells) == 1)
            if is_remark or COMMENT.match(line):
                first = cells[0].lstrip("# ")
                comments.append(Row(where, [first, *cells[1:]] if first else cells[1:]))
            elif cells:
                rows.append(Row(where, cells))
    except csv.Error as error:
        raise RulesetError(f"Line {end + 1} is no line of a table: {error}.") from None
    indents = [next(n for n, cell in enumerate(row.cells) if cell) for row in rows]
    margin = min((n for n, row in zip(indents, rows, strict=True) if row.cells[n + 1 :]), default=0)
    rows = [
        Row(row.where, row.cells[min(margin, n) :]) for n, row in zip(indents, rows, strict=True)
    ]
    return rows, comments


def _squares_in(cells: list[str]) -> int:
    return sum(2 if PRINTED.cut(cell) else bool(PRINTED.land(cell)) for cell in cells[:ENOUGH])


def _names_halves(row: Row) -> bool:
    roles = [read_heading(cell).role for cell in row.cells[:ENOUGH] if not PRINTED.land(cell)]
    is_named = roles.count("terrain") + roles.count("crowns") > 1 or "halves" in roles
    return is_named and not (len(row.cells) > 2 and is_series([c.lower() for c in row.cells]))


def _is_header(row: Row, below: list[Row]) -> bool:
    """Whether it names the halves, or has words of its own: a heading, or two above numbers."""
    if _names_halves(row):
        return True
    below = below[:MAX_ROWS]
    if not below or len(row.cells) < max(len(r.cells) for r in below) or _squares_in(row.cells):
        return False
    pairs = [
        (cell, [r.cells[n] for r in below if any(r.cells[n : n + 1])])
        for n, cell in enumerate(row.cells[:MAX_COLUMNS])
    ]
    if sum(bool(cell and not column) for cell, column in pairs) > 1:
        return False  # a title of many words
    if any(cell in column or is_number(cell) for cell, column in pairs if cell):
        return False
    numbered = [cell for cell, column in pairs if cell and all(map(is_number, column))]
    return len(numbered) > 1 or any(cell[1:] and read_heading(cell).role for cell in row.cells)


def _is_title(row: Row, below: list[Row]) -> bool:
    """Whether a line has nothing of a domino, so that not even one with a slip is passed over."""
    if len(row.cells) > 2 and is_series([cell.lower() for cell in row.cells]):
        return True
    widths = {len(other.cells) for other in below}
    pairs = zip(row.cells, below[0].cells, strict=False)
    if len(row.cells) in widths or any(is_number(own) and is_number(under) for own, under in pairs):
        return False
    used = {cell.lower() for other in below for cell in other.cells}
    words = re.findall(r"[^\W\d][\w'’]*", " ".join(row.cells).lower())[:ENOUGH]
    lands = sum(word in used or is_nearly_known(word, PRINTED) for word in words)
    is_sentence = len(row.cells) == 1 and len(words) > 2 and min(widths) > 2
    return lands <= is_sentence


def _from_json(text: str) -> tuple[Row, list[Row]]:
    """A row for each object of a list, with a column for each value in it, however deep."""
    try:
        found = json.loads(text, object_pairs_hook=_without_repeats)
        if isinstance(found, dict):
            lists = [value for value in found.values() if isinstance(value, list)]
            is_wrapped = len(lists) == 1 and isinstance(next(iter(lists[0]), None), dict)
            found = lists[0] if is_wrapped else [{"id": k, "": v} for k, v in found.items()]
        entries = [dict(_leaves(entry, "")) for entry in found]
    except (ValueError, RecursionError) as error:
        raise RulesetError(f"The box cannot be read as JSON: {error}.") from None
    keys = [*dict.fromkeys(key for entry in entries for key in entry)][: MAX_COLUMNS + 1]
    rows = [Row(f"Entry {n}", [e.get(key, "") for key in keys]) for n, e in enumerate(entries, 1)]
    return Row("The JSON", keys), rows


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key[:60]!r} comes twice")
        found[key] = value
    return found


def _leaves(value: object, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, f"{path} {key}".strip())
    else:
        yield path, "" if value is None else str(value)
