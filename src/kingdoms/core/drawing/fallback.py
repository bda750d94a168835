"""The plain picture of a view whose game draws none of its own."""

from kingdoms.core.drawing import svg
from kingdoms.core.drawing.captions import beyond, describe, status
from kingdoms.core.drawing.text import BOLD, WIDTH, pad, paint, paragraph, printable, width
from kingdoms.core.view import View

WIDE, NAMES = 520, 150


def _facts(view: View) -> list[tuple[str, list[str]]]:
    """Each of the game's own fields and each extra, by name, with its lines."""
    return [(printable(name), _lines(value)) for name, value in beyond(view, View)]


def _lines(value: object) -> list[str]:
    if type(value) is tuple and value and all(isinstance(row, tuple) for row in value):
        return [describe(row) for row in value]
    return describe(value).splitlines()


def plain_text(view: View) -> str:
    """The state of play, and a table of the view's fields."""
    facts = _facts(view)
    column = min(max((width(name) for name, _ in facts), default=0) + 2, WIDTH // 2)
    lines = [paint(line, BOLD) for line in paragraph(f"{view.rules}: {status(view)}")]
    for name, rows in facts:
        wrapped = [line for row in rows for line in paragraph(row, WIDTH - column)] or [""]
        lines += [pad(f"{name}: " * (n == 0), column) + line for n, line in enumerate(wrapped)]
    return "\n".join(lines)


def plain_svg(view: View) -> str:
    """The same as a picture, which follows the text if the game has written its own."""
    parts: list[str] = []
    y = 6
    if type(view).__str__ is View.__str__:
        for name, rows in _facts(view):
            if parts:
                parts.append(svg.path(f"M14 {y}H{WIDE - 14}", stroke=svg.RULE))
            parts.append(svg.label(14, y + 21, name, fill=svg.MUTED, room=NAMES - 24))
            lines = [line for row in rows for line in svg.lines_of(row, 14, WIDE - NAMES - 14)]
            parts += [svg.label(NAMES, y + 21 + 20 * n, line, 14) for n, line in enumerate(lines)]
            y += 12 + 20 * max(len(lines), 1)
    else:
        lines = str(view).expandtabs().splitlines()
        size = min(14, (WIDE - 28) / 0.61 / max([1, *map(width, lines)]))
        fixed = {"font_family": "monospace", "xml:space": "preserve"}
        for n, line in enumerate(lines):
            parts.append(svg.label(14, y + 20 * n + 20, line, size, **fixed))  # type: ignore[arg-type]
        y += 20 * len(lines) + 10
    return svg.framed(view.rules.name, status(view), WIDE, y + 6, [svg.panel(WIDE, y + 6), *parts])
