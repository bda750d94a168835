"""Laying out text for a terminal of 80 columns, in colour only where that is asked for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import zip_longest
from textwrap import wrap
from unicodedata import category, east_asian_width

from kingdoms.core.support.words import printable as printable
from kingdoms.drawing.names import named

WIDTH = 79
BOLD, FAINT = "1", "2"
SEAT_STYLES = tuple(f"1;38;5;231;48;5;{shade}" for shade in (160, 26, 28, 91, 130, 30))

_in_colour = ContextVar("in_colour", default=False)


@contextmanager
def in_colour(wanted: bool = True) -> Iterator[None]:
    """Let `paint` take effect, so that `str(view)` comes with ANSI colours."""
    token = _in_colour.set(wanted)
    try:
        yield
    finally:
        _in_colour.reset(token)


def paint(text: str, style: str) -> str:
    """The text in an ANSI style, if colour is on. Colour never says what the text does not."""
    return f"\x1b[{style}m{text}\x1b[0m" if _in_colour.get() else text


def paint_seat(text: str, seat: int) -> str:
    """The text in a seat's colour."""
    return paint(named(text), SEAT_STYLES[seat % len(SEAT_STYLES)])


def width(text: str) -> int:
    """How many columns a line takes up."""
    bare = re.sub(r"\x1b\[[\d;]*m", "", text)
    if bare.isascii():
        return len(bare)
    # What follows a joiner is part of the emoji before it.
    spaced = (c for c in re.sub("\u200d.", "", bare) if category(c) not in ("Cf", "Mn", "Me"))
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in spaced)


def pad(text: str, columns: int) -> str:
    """The text with spaces after it, up to a width."""
    return text + " " * (columns - width(text))


def paragraph(text: str, columns: int = WIDTH, indent: str = "  ") -> list[str]:
    """A user's text broken into lines, all but the first indented."""
    return wrap(named(printable(text)), columns, subsequent_indent=indent, break_on_hyphens=False)


def flow(items: Iterable[str], lead: str = "", gap: str = "  ", columns: int = WIDTH) -> list[str]:
    """Items on as few lines as hold them, none split, and lined up after the lead."""
    lines: list[str] = []
    for item in items:
        if lines and width(lines[-1] + gap + item.rstrip()) <= columns:
            lines[-1] += gap + item
        else:
            lines.append((" " * width(lead) if lines else lead) + item)
    return [line.rstrip() for line in lines]


def legend(signs: Mapping[str, str]) -> list[str]:
    """What the signs in a grid stand for, given the sign of each name."""
    items = (f"{sign} {name}" for name, sign in signs.items())
    return flow((line for item in items for line in paragraph(item, WIDTH - 5)), "Key: ")


def side_by_side(blocks: Iterable[Sequence[str]], gap: int = 2) -> list[str]:
    """Blocks of lines next to each other, and below each other once the width is used up."""
    shelves: list[list[tuple[Sequence[str], int]]] = []
    for block in blocks:
        columns = max(map(width, block), default=0)
        if not shelves or sum(taken + gap for _, taken in shelves[-1]) + columns > WIDTH:
            shelves.append([])
        shelves[-1].append((block, columns))
    lines = []
    for shelf in shelves:
        for row in zip_longest(*(block for block, _ in shelf), fillvalue=""):
            cells = (pad(cell, taken + gap) for cell, (_, taken) in zip(row, shelf, strict=True))
            lines.append("".join(cells).rstrip())
        lines.append("")
    return lines[:-1]
