"""The plain picture of a view whose game draws none of its own."""

from kingdoms.core.view import View
from kingdoms.drawing import svg, tokens
from kingdoms.drawing.captions import describe, pickable, status
from kingdoms.drawing.grid import grid_svg, grid_text
from kingdoms.drawing.marks import Marks
from kingdoms.drawing.text import BOLD, WIDTH, pad, paint, paragraph, printable, width

WIDE, NAME_COLUMN = 520, 150


def _facts(marks: Marks) -> list[tuple[str, list[str]]]:
    """Each of the game's own fields and each extra, by name, with its lines."""
    return [(printable(name), _lines(value)) for name, value in marks.facts]


def _lines(value: object) -> list[str]:
    if type(value) is tuple and value and all(isinstance(row, tuple) for row in value):
        return [describe(row) for row in value]
    return describe(value).splitlines()


def view_text(view: View) -> str:
    """The state of play, a table of the view's fields, and the marks."""
    marks = Marks(view, View)
    facts = _facts(marks)
    column = min(max((width(name) for name, _ in facts), default=0) + 2, WIDTH // 2)
    lines = [paint(line, BOLD) for line in paragraph(f"{view.rules}: {status(view)}")]
    for name, rows in facts:
        wrapped = [line for row in rows for line in paragraph(row, WIDTH - column)] or [""]
        lines.append(pad(f"{name}: ", column) + wrapped[0])
        lines += [" " * column + line for line in wrapped[1:]]
    return "\n".join([*lines, *grid_text(view, marks.squares()), *marks.rest_as_text()])


def view_svg(view: View) -> str:
    """The same as a picture, which follows the text if the game has written its own."""
    marks, words = Marks(view, View), pickable(view)
    parts, high = _fields(marks) if type(view).__str__ is View.__str__ else _own_text(view)
    body = [svg.part(0, 0, svg.panel(WIDE, high), *parts)] if parts else []
    high = high if parts else -tokens.GAP
    if squares := marks.squares():
        grid, needed = grid_svg(view, squares, WIDE)
        body.append(svg.part(0, high + tokens.GAP, *grid))
        high += tokens.GAP + needed
    rows, high = tokens.shelves(marks, WIDE, high, words)
    return svg.framed(view.rules.name, status(view), WIDE, max(high, 0), [*body, *rows])


def _fields(marks: Marks) -> tuple[list[str], float]:
    parts: list[str] = []
    y = 6
    for name, rows in _facts(marks):
        if parts:
            parts.append(svg.path(f"M14 {y}H{WIDE - 14}", stroke=svg.RULE))
        parts.append(svg.label(14, y + 21, name, fill=svg.MUTED, room=NAME_COLUMN - 24))
        lines = [line for row in rows for line in svg.lines_of(row, 14, WIDE - NAME_COLUMN - 14)]
        parts += [svg.label(NAME_COLUMN, y + 21 + 20 * n, line, 14) for n, line in enumerate(lines)]
        y += 12 + 20 * max(len(lines), 1)
    return parts, y + 6


def _own_text(view: View) -> tuple[list[str], float]:
    lines = str(view).expandtabs().splitlines()
    size = min(14, (WIDE - 28) / 0.61 / max([1, *map(width, lines)]))
    fixed = {"font_family": "monospace", "xml:space": "preserve"}
    parts = [svg.label(14, 26 + 20 * n, line, size, **fixed) for n, line in enumerate(lines)]  # type: ignore[arg-type]
    return parts, 20 * len(lines) + 22
