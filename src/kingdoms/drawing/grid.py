"""A board of squares, for a game that draws none of its own and puts tokens on `(row, column)`."""

from collections.abc import Iterator

from kingdoms.core.declaring.mark import Mark
from kingdoms.core.view import View
from kingdoms.drawing import svg, tokens
from kingdoms.drawing.captions import in_fields, pickable
from kingdoms.drawing.looks import signs, spellings, told_apart
from kingdoms.drawing.marks import owned
from kingdoms.drawing.svg import MUTED, PAPER, RULE, group, label
from kingdoms.drawing.text import FAINT, WIDTH, legend, paint, paint_seat, width

Squares = dict[tuple[int, int], list[Mark]]
SIDE, AXIS = 44, 26


def grid_text(view: View, squares: Squares) -> list[str]:
    """The board with a sign for each square's tokens, over the key to those signs."""
    if not squares:
        return []
    names = {
        at: " and ".join(owned(view, mark) for mark in marks if mark.name)
        for at, marks in squares.items()
    }
    _, columns = _spans(squares)
    # The same stone in two seats' colours keeps its sign if that sign ends in the seat's number.
    stems = {names[at]: _stem(marks) for at, marks in sorted(squares.items()) if names[at]}
    key = told_apart(sorted(stems), lambda name: _ways(stems[name]))
    wide = max([3, *(width(sign) + 1 for sign in key.values())])
    if 3 + wide * len(columns) > WIDTH:
        key, wide = told_apart(sorted(stems), signs), 3
    cells = {at: key[name] for at, name in names.items() if name}
    return _ruled(squares, cells, wide) + legend(key)


def board_text(squares: Squares) -> list[str]:
    """A board whose tokens bring their signs, over the key to those that need one."""
    tokens = {at: marks[0] for at, marks in squares.items() if marks}
    cells = {at: mark.emblem for at, mark in tokens.items()}
    key = {
        m.name: m.emblem
        for m in sorted(tokens.values(), key=lambda m: m.name)
        if m.name != m.emblem
    }
    return _ruled(squares, cells, max([2, *map(width, cells.values())]) + 1) + legend(key)


def _ruled(squares: Squares, cells: dict[tuple[int, int], str], wide: int) -> list[str]:
    rows, columns = _spans(squares)
    lines = ["   " + paint("".join(f"{column:{wide}}" for column in columns), FAINT)]
    for row in rows:
        line = paint(f"{row:3}", FAINT)
        for at in ((row, column) for column in columns):
            sign, seat = cells.get(at, "."), (squares.get(at) or [Mark("")])[-1].seat
            line += " " * (wide - width(sign)) + (sign if seat is None else paint_seat(sign, seat))
        lines.append(line)
    return lines


def grid_svg(view: View, squares: Squares, room: float, name: str = "") -> tuple[list[str], float]:
    """The board in a panel, and its height. A token takes the colour of its seat."""
    words, (rows, columns) = pickable(view), _spans(squares)
    parts = [
        label(SIDE * (n + 0.5), -7, column, 11, MUTED, anchor="middle")
        for n, column in enumerate(columns)
    ]
    for down, row in enumerate(rows):
        parts.append(label(-7, SIDE * (down + 0.5) + 4, row, 11, MUTED, anchor="end"))
        for across, column in enumerate(columns):
            found = [mark for mark in squares.get((row, column), []) if mark.name]
            ground = svg.rect(1, 1, SIDE - 2, SIDE - 2, PAPER, rx=4, stroke=RULE)
            held = tokens.badges(SIDE / 2, SIDE / 2, found, words, 9 if found[1:] else 15)
            drawn = svg.pick(f"{row},{column}", words, svg.box(2, 2, 40, 40), ground, held)
            parts.append(group(SIDE * across, SIDE * down, drawn))
    whole = {word for action in view.legal_actions for word in in_fields(action, ("column", "col"))}
    if whole and not any(in_fields(action, ("row",)) for action in view.legal_actions):
        for across, column in enumerate(columns):
            outline = svg.box(SIDE * across + 2, 2, 40, SIDE * len(rows) - 4)
            parts.append(svg.pick(str(column), whole, outline))
    scale = min(1, (room - 2 * AXIS) / SIDE / len(columns))
    wide, high = (scale * SIDE * len(span) + 2 * AXIS for span in (columns, rows))
    title = label(AXIS, high - 9, name, 12, MUTED, room=wide - AXIS) if name else ""
    return [svg.panel(wide, high), group(AXIS, AXIS, *parts, scale=scale), title], high


def _stem(marks: list[Mark]) -> str:
    """The words that a square's sign is made from. A name of one letter is a sign already."""
    words = " ".join(str(mark.name) for mark in marks).strip()
    seat = marks[-1].seat
    return words if seat is None or len(words) == 1 else f"{words} {seat}"


def _ways(stem: str) -> Iterator[str]:
    return spellings(stem) if stem[1:] else signs(stem)


def _spans(squares: Squares) -> tuple[range, range]:
    rows, columns = zip(*squares, strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)
