"""A document as text for a terminal of 80 columns."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import assert_never

from kingdoms.core.support.words import printable
from kingdoms.drawing.text import pad, width
from kingdoms.simulation.reports.document import (
    Block,
    Bullets,
    Chart,
    Document,
    Either,
    Heading,
    Sentences,
    SmallPrint,
    Table,
    Verbatim,
)

COLUMNS = 80
# One screen spares a row for the prompt, and the last column, at which some terminals wrap.
SCREEN_COLUMNS, SCREEN_ROWS = 79, 23
SHORTEST_NAME = 12


def as_text(document: Document) -> str:
    """Its sections with a blank line between them, unless those would overfill its one screen."""
    columns = SCREEN_COLUMNS if document.is_one_screen else COLUMNS
    sections = [
        "\n".join(line for block in section for line in _lines(block, columns))
        for section in (*document.verdict, *document.sections)
    ]
    text = "\n\n".join(filter(None, sections))
    if document.is_one_screen and not fits_screen(text):
        return "\n".join(filter(None, sections))
    return text


def fits_screen(text: str) -> bool:
    """Whether the first line is still in sight after the last."""
    return len(text.splitlines()) <= SCREEN_ROWS


def _lines(block: Block, columns: int) -> list[str]:
    match block:
        case Heading(text) | SmallPrint(text):
            return _wrapped(text, columns, "")
        case Sentences(lines):
            return [line for text in lines for line in _wrapped(text, columns, "  ")]
        case Bullets(items):
            return [line for text in items for line in _wrapped(f"- {text}", columns, "  ")]
        case Verbatim(text):
            return [*map(printable, text.splitlines())]
        case Table():
            return [line.rstrip() for line in _table(block, columns)]
        case Chart():
            return []  # the sentences beside it quote its figures
        case Either():
            return _lines(block.terminal, columns)
        case _:
            assert_never(block)


def _wrapped(text: str, columns: int, indent: str) -> list[str]:
    return wrap(printable(text), columns, subsequent_indent=indent, break_on_hyphens=False)


def _table(table: Table, columns: int) -> Iterator[str]:
    """Names to the left and figures to the right. A name with no room gets a line of its own."""
    rows: list[Sequence[str]] = []
    for grid in table.grids:
        if rows:
            rows.append([""] * len(grid.titles))
        rows.append(grid.titles)
        for name, cells in grid.rows:
            rows += zip_longest([printable(name)], *cells, fillvalue="")
    longest_name, *widths = (max(map(width, column)) for column in zip(*rows, strict=True))
    gap = 1 if table.is_dense or sum(widths) + 2 * len(widths) > columns else 2
    lines = [
        "".join(text.rjust(gap + each) for text, each in zip(texts, widths, strict=True)).rstrip()
        for _, *texts in rows
    ]
    room = max(0, min(longest_name, columns - max(map(len, lines))))
    for (name, *_), line in zip(rows, lines, strict=True):
        if table.is_dense:
            name = _shortened(name, max(room, SHORTEST_NAME))
        figures = line.lstrip()
        start = room + len(line) - len(figures)
        if name and width(name) + gap > start:
            yield from _wrapped(name, columns, "  ")
            name = ""
        yield pad(name, start) + figures


def _shortened(name: str, room: int) -> str:
    """The end stays, since it has the options and the number that tell two bots apart."""
    return name if len(name) <= room else f"{name[: room // 2 - 1]}..{name[1 - room // 2 :]}"
