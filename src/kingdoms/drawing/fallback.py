"""The plain picture of a view whose game draws none of its own."""

from typing import Any

from kingdoms.core.view import View
from kingdoms.drawing import card_table, svg, tokens
from kingdoms.drawing.captions import describe, item_types, pickable, pickable_seats, status
from kingdoms.drawing.fields import Board, board
from kingdoms.drawing.grid import board_text, grid_svg, grid_text
from kingdoms.drawing.marks import Marks
from kingdoms.drawing.text import BOLD, WIDTH, pad, paint, paragraph, printable, width
from kingdoms.pieces.place import Place

WIDE, WITH_CARDS, NAME_COLUMN = 520, 720, 150

Facts = list[tuple[str, list[str]]]


def _sorted_out(marks: Marks) -> tuple[Facts, list[Board]]:
    """The game's own fields and the extras: by name with their lines, or else as boards."""
    facts, boards = [], []
    for name, value, kind in marks.facts:
        if found := board(printable(name), value, kind):
            boards.append(found)
        else:
            facts.append((printable(name), _lines(value, kind)))
    return facts, boards


def _lines(value: object, kind: Any) -> list[str]:
    if type(value) is tuple and value and all(isinstance(row, tuple) for row in value):
        return [describe(row, kind=own) for row, own in zip(value, item_types(kind), strict=False)]
    return describe(value, kind=kind).splitlines()


def view_text(view: View) -> str:
    """The state of play, a table of the view's fields, and the marks."""
    marks = Marks(view, View)
    facts, boards = _sorted_out(marks)
    column = min(max((width(name) for name, _ in facts), default=0) + 2, WIDTH // 2)
    lines = [paint(line, BOLD) for line in paragraph(f"{view.rules}: {status(view)}")]
    for name, rows in facts:
        wrapped = [line for row in rows for line in paragraph(row, WIDTH - column)] or [""]
        lines.append(pad(f"{name}: ", column) + wrapped[0])
        lines += [" " * column + line for line in wrapped[1:]]
    for name, squares in boards:
        lines += [f"{name}:", *board_text(squares)]
    return "\n".join([*lines, *grid_text(view, marks.squares()), *marks.rest_as_text()])


def view_svg(view: View) -> str:
    """The same as a picture, which follows the text if the game has written its own."""
    marks, words = Marks(view, View), pickable(view)
    has_cards = any(isinstance(piece, Place) for piece in view.rules.makeup.pieces)
    wide, (facts, boards) = WITH_CARDS if has_cards else WIDE, _sorted_out(marks)
    parts, high = _fields(facts, wide) if type(view).__str__ is View.__str__ else _own_text(view)
    body = [svg.part(0, 0, *parts)] if parts else []
    high = high if parts else -tokens.GAP
    for name, squares in [*boards, ("", marks.squares())]:
        if squares:
            grid, needed = grid_svg(view, squares, wide, name)
            body.append(svg.part(0, high + tokens.GAP, *grid))
            high += tokens.GAP + needed
    has_seats = (
        has_cards
        or pickable_seats(view)
        or any(m[0].seat is not None and not m[0].row for m in marks.rest().values())
    )
    if has_seats:
        seats, high = card_table.panels(view, marks, wide, high, is_whole=True)
        body += seats
    rows, high = tokens.shelves(marks, wide, high, words)
    return svg.framed(view.rules.name, status(view), wide, max(high, 0), [*body, *rows])


def _fields(facts: Facts, room: float) -> tuple[list[str], float]:
    """Short facts side by side, each of which a page may move, or else all in a table."""
    if not facts:
        return [], 0
    parts: list[str] = []
    if all(len(rows) == 1 and width(name + rows[0]) < 36 for name, rows in facts):
        x, y = 14.0, 0
        for name, (words,) in facts:
            named, said = svg.text_width(name, 13) + 8, svg.text_width(words, 14)
            if x + named + said > room - 14:
                x, y = 14, y + 24
            drawn = (
                svg.label(0, 24, name, fill=svg.MUTED),
                svg.label(named, 24, words, 14, bold=True),
            )
            parts.append(svg.part(x, y, *drawn))
            x += named + said + 28
        return [svg.panel(room, y + 38), *parts], y + 38
    y = 6
    for name, rows in facts:
        if parts:
            parts.append(svg.path(f"M14 {y}H{WIDE - 14}", stroke=svg.RULE))
        parts.append(svg.label(14, y + 21, name, fill=svg.MUTED, room=NAME_COLUMN - 24))
        lines = [line for row in rows for line in svg.lines_of(row, 14, WIDE - NAME_COLUMN - 14)]
        parts += [svg.label(NAME_COLUMN, y + 21 + 20 * n, line, 14) for n, line in enumerate(lines)]
        y += 12 + 20 * max(len(lines), 1)
    return [svg.panel(WIDE, y + 6), *parts], y + 6


def _own_text(view: View) -> tuple[list[str], float]:
    lines = str(view).expandtabs().splitlines()
    size = min(14, (WIDE - 28) / 0.61 / max([1, *map(width, lines)]))
    fixed = {"font_family": "monospace", "xml:space": "preserve"}
    parts = [svg.label(14, 26 + 20 * n, line, size, **fixed) for n, line in enumerate(lines)]  # type: ignore[arg-type]
    high = 20 * len(lines) + 22
    return [svg.panel(WIDE, high), *parts], high
