"""Reading a kingdom from a grid, as people type or save one."""

from collections.abc import Iterable
from typing import NamedTuple

from kingdoms.core.errors import KingdomsError
from kingdoms.games.kingdomino.pieces import Position, Square
from kingdoms.games.kingdomino.pieces.spelling import Spelling
from kingdoms.games.kingdomino.pieces.squares import checked_size
from kingdoms.games.kingdomino.reading.grid_rows import Row, split_rows, text_of
from kingdoms.games.kingdomino.reading.titles import check_comments, is_series, title_length

SMALL, LARGE = 5, 7
MAX_CELLS = 2500


class Grid(NamedTuple):
    """What a grid shows, and the lines above it that were taken for a title."""

    squares: dict[Position, Square]
    size: int
    title: list[Row]


def read_grid(
    text: str | bytes, size: int | None, spelling: Spelling, *, is_stored: bool = False
) -> Grid:
    """What a grid shows. Without a size, it is 5×5 or 7×7, whichever the grid is.

    One that a record stores has been played on, so what else it might have meant is not asked.
    """
    if size is not None:
        checked_size(size)
    rows = split_rows(text)
    if not is_stored:
        check_comments(text_of(text), spelling)
    is_wide = any(sum(map(bool, row.cells)) > SMALL for row in rows[-1:])
    first = title_length(rows, size or (LARGE if is_wide else SMALL), spelling)
    title = [row for row in rows[:first] if any(row.cells)]
    rows = _without_spacers(_without_labels(rows[first:], spelling), size, spelling)
    land: dict[Position, Square | None] = {}  # by row and column from 1; the castle is None
    marked: list[Position] = []
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row.cells, 1):
            if not cell:
                continue
            if len(marked) > MAX_CELLS:
                raise _error(rows, (number, column), "the grid is far too large for a kingdom.")
            if spelling.is_castle(cell):
                land[number, column] = None
            elif not spelling.is_gap(cell):
                try:
                    land[number, column] = spelling.square(cell)
                except KingdomsError as error:
                    message = str(error)
                    if number == 1 and len(cell) > 1 and "+" not in cell:
                        message += " If this line is a title, start it with //."
                    raise _error(rows, (number, column), message) from None
            marked.append((number, column))
    if not is_stored:
        _check_words(rows, spelling)
    top, left = _castle(rows, land)
    _check_alignment(rows, size or SMALL)
    side = size or _seen_size(land, marked)
    _check_fit(rows, land, side, "" if size or side == LARGE else " If it is 7×7, give its size.")
    squares = {(r - top, c - left): s for (r, c), s in land.items() if s is not None}
    return Grid(squares, side, title)


def _error(rows: list[Row], position: Position, message: str) -> KingdomsError:
    number, column = position
    line = rows[number - 1].line
    on_line = "" if line == number else f" (line {line})"
    return KingdomsError(f"Row {number}, column {column}{on_line}: {message}")


def _without_labels(rows: list[Row], spelling: Spelling) -> list[Row]:
    """The rows less a first column that numbers them, as our own pictures have."""
    labels = [row.cells[0].lower() for row in rows if any(row.cells)]
    if len(labels) < 2 or not is_series(labels) or all(map(spelling.is_known, labels)):
        return rows
    return [Row(row.line, row.cells[1:], row.starts[1:]) for row in rows]


def _without_spacers(rows: list[Row], size: int | None, spelling: Spelling) -> list[Row]:
    """A spreadsheet saves a blank line as empty cells, which could also be a row of gaps."""
    written = [row for row in rows if any(row.cells)]
    land = [n for n, row in enumerate(rows) if not all(map(spelling.is_gap, row.cells))]
    empty = [n for n in range(land[0], land[-1]) if not any(rows[n].cells)] if land else []
    if empty:
        high = land[-1] - land[0] + 1
        is_large = high - len(empty) > SMALL or any(sum(map(bool, r.cells)) > SMALL for r in rows)
        if high <= (size or (LARGE if is_large else SMALL)):
            message = "this row is empty. Delete it, or put a . in it if it is a row of gaps."
            raise _error(rows, (empty[0] + 1, 1), message)
    return written


def _check_words(rows: list[Row], spelling: Spelling) -> None:
    """Refuse a word that may be meant for another terrain, or for a title above plainer ones."""
    cells = [cell for row in rows for cell in row.cells if cell]
    if doubt := spelling.two_meanings(cells):
        raise KingdomsError(str(doubt))
    words = [cell for cell in cells if cell[:3].isalpha() and cell[2:] and spelling.land(cell)]
    letters = [cell for cell in cells if spelling.land(cell) and cell not in words]
    plainer = spelling.of_format_1()
    words = words if letters else [word for word in words if not plainer.land(word)]
    if len(words) == 1 and [*filter(None, rows[0].cells)] == words:
        message = "this word may be a title. Start it with //, or write the square's letter."
        raise _error(rows, (1, rows[0].cells.index(words[0]) + 1), message)


def _check_alignment(rows: list[Row], size: int) -> None:
    """Refuse a row whose spaces may stand for a gap, since it would slide left unnoticed."""
    ruler = max((row.starts for row in rows), key=len)
    for number, row in enumerate(rows, 1):
        short, end = len(ruler) - len(row.starts), -2
        for n, start in enumerate(row.starts[: len(ruler) - 1]):
            if short:
                is_adrift = start >= ruler[n + 1] and start - end > 1
            else:
                is_adrift = n == 0 and start in ruler[1 : max(size - len(ruler), 0) + 1]
            if is_adrift:
                message = "spaces alone may not stand for a gap. Write a . for each one."
                raise _error(rows, (number, n + 1), message)
            end = start + len(row.cells[n])


def _castle(rows: list[Row], land: dict[Position, Square | None]) -> Position:
    castles = [position for position, square in land.items() if square is None]
    if not rows:
        raise KingdomsError("The grid is empty: it needs a castle, C, at least.")
    if not castles:
        raise KingdomsError(
            f"There is no castle from row 1, column 1 to row {len(rows)}, "
            f"column {max(len(row.cells) for row in rows)}: write C for it."
        )
    if len(castles) > 1:
        row, column = castles[0]
        raise _error(
            rows, castles[1], f"a second castle. The first is at row {row}, column {column}."
        )
    return castles[0]


def _extent(positions: Iterable[Position]) -> tuple[int, int]:
    """The shorter and the longer side of the rectangle that holds them."""
    shorter, longer = sorted(max(axis) - min(axis) + 1 for axis in zip(*positions, strict=True))
    return shorter, longer


def _seen_size(land: Iterable[Position], marked: Iterable[Position]) -> int:
    shorter, longer = _extent(land)
    # One row or column over five is more likely a slip than a 7×7 kingdom.
    is_large = longer >= LARGE or shorter > SMALL or _extent(marked) == (LARGE, LARGE)
    return LARGE if is_large else SMALL


def _check_fit(rows: list[Row], land: Iterable[Position], size: int, advice: str) -> None:
    top, left = (min(axis) for axis in zip(*land, strict=True))
    for row, column in land:
        if row - top >= size or column - left >= size:
            way = "wide" if column - left >= size else "tall"
            raise _error(
                rows, (row, column), f"the kingdom is too {way} for {size}×{size}.{advice}"
            )
