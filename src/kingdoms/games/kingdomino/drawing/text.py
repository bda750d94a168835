"""The table as text."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from kingdoms.core.declaring.mark import Mark
from kingdoms.core.support.words import seats_listed
from kingdoms.drawing.captions import seat_name, status
from kingdoms.drawing.marks import Marks, caption
from kingdoms.drawing.text import (
    BOLD,
    FAINT,
    flow,
    pad,
    paint,
    paint_seat,
    paragraph,
    printable,
    side_by_side,
    width,
)
from kingdoms.games.kingdomino.actions import Place
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.board.score import Score
from kingdoms.games.kingdomino.box import Pieces
from kingdoms.games.kingdomino.drawing.layout import (
    Window,
    marks_of,
    marks_on,
    targets,
    window,
)
from kingdoms.games.kingdomino.drawing.signs import Signs
from kingdoms.games.kingdomino.pieces import Position, Square, Token
from kingdoms.games.kingdomino.state import Slot
from kingdoms.games.kingdomino.view import View

CASTLE = "1;38;5;16;48;5;254"


def view_text(view: View) -> str:
    """The kingdoms and the columns; at the end, the kingdoms and their itemised scores."""
    scores, marks, pieces = view.scores, Marks(view, View), Pieces.of(view.rules)
    if view.outcome:
        names = [seat_name(view, seat) for seat in range(len(scores))]
        lines = scores_text([*zip(names, view.kingdoms, scores, strict=True)], pieces.tokens)
    else:
        lines = _table(view, marks, scores)
    lines += marks.lines()
    facts = [] if view.outcome else [f"{view.deck_size} to be dealt."]
    if view.domino and view.domino.a != view.domino.b and _is_placing(view):
        facts.insert(0, f"Give the square for {view.domino.a} first.")
    if any(view.discards):
        facts.append(f"Discards: {', '.join(map(str, view.discards))}.")
    lines += [paint(line, BOLD) for line in paragraph(" ".join([status(view), *facts]))]
    return "\n".join(lines)


def _is_placing(view: View) -> bool:
    return any(isinstance(action, Place) for action in view.legal_actions)


def scores_text(
    scored: Sequence[tuple[str, Kingdom, Score]], known: Iterable[Token] = ()
) -> list[str]:
    """Finished kingdoms side by side, each under its owner's name and over its score."""
    squares = [square for _, kingdom, _ in scored for square in kingdom.squares.values()]
    writer = Signs(((square, []) for square in squares), known)
    grids = [_grid(writer, kingdom, window(kingdom), {}) for _, kingdom, _ in scored]
    high = max(map(len, grids))
    blocks = (
        [paint_seat(printable(name), seat), *grid, *[""] * (high - len(grid)), *_itemised(score)]
        for seat, ((name, _, score), grid) in enumerate(zip(scored, grids, strict=True))
    )
    return side_by_side(blocks) + writer.key()


def _table(view: View, marks: Marks, scores: tuple[Score, ...]) -> list[str]:
    """A game in play."""
    focus = view.to_move if view.seat is None else view.seat
    seats = [*enumerate(view.kingdoms)]
    shown = [
        window(kingdom, 2 if seat == focus else 0, targets(view, seat)) for seat, kingdom in seats
    ]
    marked = [marks_on(marks, seat, shown[seat]) for seat, _ in seats]
    held: list[tuple[Square | None, list[Mark]]] = [
        (half, []) for column in view.columns for (_, *halves), _ in column for half in halves
    ]
    for seat, kingdom in seats:
        squares = kingdom.squares
        held += [(squares.get(at), marked[seat].get(at, [])) for at in squares | marked[seat]]
    writer, blocks = Signs(held, Pieces.of(view.rules).tokens), []
    for seat, kingdom in seats:
        heading = f"{paint_seat(seat_name(view, seat), seat)}: {scores[seat].total}"
        # Four kingdoms fit side by side only if three go without their coordinates.
        numbered = seat == focus or len(seats) < 4
        grid = _grid(writer, kingdom, shown[seat], marked[seat], targets(view, seat), numbered)
        blocks.append([pad(heading, writer.wide * kingdom.size), *grid])
    lines = side_by_side(blocks) + _bonuses(scores)
    for lead, column in zip(("Place: ", "Claim: "), view.columns, strict=True):
        slots = (_slot(writer, slot, marks_of(view, marks, slot.domino)) for slot in column)
        lines += flow(slots, lead, " ")
    return lines + writer.key()


def _grid(
    writer: Signs,
    kingdom: Kingdom,
    shown: Window,
    marks: Mapping[Position, list[Mark]],
    free: Collection[Position] = (),
    numbered: bool = True,
) -> list[str]:
    """A kingdom's rows, with a `+` on the squares that are free to cover."""
    squares = kingdom.squares

    def cell(at: Position) -> str:
        if at in squares:
            return writer.square(squares[at], marks.get(at, ()))
        text, style = ("C", CASTLE) if at == (0, 0) else ("+", BOLD) if at in free else (".", FAINT)
        return writer.cell(text, style, marks.get(at, ()))

    numbers = "".join(f"{column:2}".ljust(writer.wide) for column in shown.columns)
    lines = ["   " + paint(numbers, FAINT) if numbered else ""]
    for row in shown.rows:
        cells = "".join(cell((row, column)) for column in shown.columns)
        lines.append(paint(f"{row:2} ", FAINT) + cells if numbered else cells)
    return lines


def _itemised(score: Score) -> list[str]:
    """Each area as squares times crowns, each bonus, and the total."""
    items = [(f"{area.terrain} {area.squares}x{area.crowns}", area.points) for area in score.areas]
    items += [(printable(name), points) for name, points in score.bonuses]
    items.append(("total", score.total))
    columns = max(17, *(width(f"{name} {points}") for name, points in items))
    lines = [pad(name, columns - len(str(points))) + str(points) for name, points in items]
    return [*lines[:-1], paint(lines[-1], BOLD)]


def _slot(writer: Signs, slot: Slot, marks: list[Mark]) -> str:
    (number, a, b), king = slot
    owner = "free" if king is None else paint_seat(f"seat {king}", king)
    marked = "".join(f"{caption(mark)}, " for mark in marks)
    halves = writer.square(a) + writer.square(b)
    return pad(f"{number!s:>2}[{halves}] {marked}{owner}", 11 + 2 * writer.wide)


def _bonuses(scores: tuple[Score, ...]) -> list[str]:
    earners: dict[str, list[int]] = {}
    for seat, score in enumerate(scores):
        totals = Counter[str]()
        for name, points in score.bonuses:
            totals[name] += points
        for name, points in totals.items():
            earners.setdefault(f"{name} {points:+}", []).append(seat)
    items = []
    for bonus, seats in earners.items():
        who = "all" if len(seats) == len(scores) else seats_listed(seats)
        items.append(f"{bonus} ({who})")
    return paragraph(f"Bonus: {', '.join(items)}", indent=" " * 7) if items else []
