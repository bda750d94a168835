"""Reading a kingdom from a grid, as people type or save one."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from kingdoms.core.errors import KingdomsError
from kingdoms.core.words import quote
from kingdoms.games.kingdomino.grid_rows import Row, split_rows
from kingdoms.games.kingdomino.kingdom import Kingdom
from kingdoms.games.kingdomino.pieces import MAX_CROWNS, Position, Square, Terrain

SMALL, LARGE = 5, 7
CASTLES = {"c", "castle"}
GAPS = {"", ".", "-", "--", "–", "—", "−", "_", "·", "empty", "gap"}
OTHER_NAMES = {
    Terrain.WHEAT: "wheatfield field",
    Terrain.FOREST: "wood",
    Terrain.LAKE: "ocean sea water",
    Terrain.GRASS: "grassland meadow pasture",
    Terrain.SWAMP: "swampland marsh",
    Terrain.MINE: "goldmine mountain",
}
TERRAINS = {terrain[0]: terrain for terrain in Terrain} | {
    name + ending: terrain
    for terrain, others in OTHER_NAMES.items()
    for name in [terrain.value, *others.split()]
    for ending in ("", "s")
}
SQUARE = re.compile(r"([0-9])?[ :-]?([a-z]+(?: [a-z]+)?)(?:[ :(-]*([0-9])(?: ?crowns?)?\)?)?")
LIKE_A_SQUARE = re.compile(r"\d*[^\W\d]\d*|\d+|\W")


def read_grid(text: str | bytes, size: int | None) -> Kingdom:
    """The kingdom that a grid shows. Without a size, it is 5×5 or 7×7, whichever the grid is."""
    if size is not None:
        Kingdom(size=size)  # checks it
    rows = _without_labels(_below_title(split_rows(text)))
    rows = _without_spacers(rows, size)
    land: dict[Position, Square | None] = {}  # by row and column from 1; the castle is None
    marked = []
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row.cells, 1):
            if cell.lower() in CASTLES:
                land[number, column] = None
            elif cell.lower() not in GAPS:
                if (square := _square(cell.lower())) is None:
                    raise _error(rows, (number, column), _unknown(cell, number))
                land[number, column] = square
            marked += [(number, column)] * bool(cell)
    top, left = _castle(rows, land)
    _check_alignment(rows, size or SMALL)
    side = size or _seen_size(land, marked)
    _check_fit(rows, land, side, "" if size or side == LARGE else " If it is 7×7, give its size.")
    return Kingdom({(r - top, c - left): s for (r, c), s in land.items() if s is not None}, side)


@lru_cache(maxsize=256)
def _square(cell: str) -> Square | None:
    found = SQUARE.fullmatch(cell) if len(cell) < 30 else None
    if not found or (found[1] and found[3]) or cell[0] in ":-":
        return None
    terrain, crowns = TERRAINS.get(found[2].replace(" ", "")), int(found[1] or found[3] or 0)
    return Square(terrain, crowns) if terrain and crowns <= MAX_CROWNS else None


def _is_known(cell: str) -> bool:
    return cell in CASTLES or cell in GAPS or _square(cell) is not None


def _misspelt(cell: str) -> list[str]:
    """The name that a word is very close to, if any."""
    word = re.sub("[^a-z]", "", cell[:30])
    return get_close_matches(word, [*TERRAINS, "castle"], 1, 0.8) if len(word) > 2 else []


def _unknown(cell: str, number: int) -> str:
    if re.sub(r"[\d\W]", "", cell.lower()) in TERRAINS:
        advice = f"Give one count of crowns, from 0 to {MAX_CROWNS}, as in W2."
    elif close := _misspelt(cell.lower()):
        advice = f"Did you mean {close[0]!r}?"
    else:
        advice = "Write W, F, L, G, S or M with any crowns, C for the castle or . for a gap."
        advice += " If this line is a title, start it with #." * (number == 1 and len(cell) > 1)
    return f"{quote(cell)} is no square. {advice}"


def _error(rows: list[Row], position: Position, message: str) -> KingdomsError:
    number, column = position
    line = rows[number - 1].line
    return KingdomsError(
        f"Row {number}, column {column}{f' (line {line})' * (line != number)}: {message}"
    )


def _below_title(rows: list[Row]) -> list[Row]:
    for first, row in enumerate(rows):
        below = next((other for other in rows[first + 1 :] if any(other.cells)), row)
        if _looks_like_land(row, below):
            return rows[first:]
    return rows  # nothing does, so that the first cell is the one to complain of


def _looks_like_land(row: Row, below: Row) -> bool:
    """Whether a line is the first row. One with a slip in it must not pass for a title."""
    cells = [cell.lower() for cell in row.cells if cell]
    if not cells or _is_series(cells) or cells[-1].endswith(":"):
        return False
    known = [cell for cell in cells if _is_known(cell) or _misspelt(cell)]
    return (
        2 * len(known) > len(cells)
        or all(cell in known or LIKE_A_SQUARE.fullmatch(cell) for cell in cells)
        or (cells[0] in known and bool(LIKE_A_SQUARE.fullmatch(cells[0])))
        or (len(row.cells) == len(below.cells) and not GAPS.issuperset(known))
    )


def _is_series(cells: list[str]) -> bool:
    """Whether these are labels: whole numbers in a run, or the start of the alphabet."""
    if all(re.fullmatch(r"-?[0-9]{1,3}", cell) for cell in cells):
        return all(int(cell) == int(cells[0]) + n for n, cell in enumerate(cells))
    return len(cells) > 1 and cells == [chr(ord("a") + n) for n in range(len(cells))]


def _without_labels(rows: list[Row]) -> list[Row]:
    """The rows less a first column that numbers them, as our own pictures have."""
    labels = [row.cells[0].lower() for row in rows if any(row.cells)]
    if len(labels) < 2 or not _is_series(labels):
        return rows
    return [Row(row.line, row.cells[1:], row.starts[1:]) for row in rows]


def _without_spacers(rows: list[Row], size: int | None) -> list[Row]:
    """A spreadsheet saves a blank line as empty cells, which could also be a row of gaps."""
    written = [row for row in rows if any(row.cells)]
    land = [n for n, row in enumerate(rows) if any(cell.lower() not in GAPS for cell in row.cells)]
    empty = [n for n in range(land[0], land[-1]) if not any(rows[n].cells)] if land else []
    if empty:
        high = land[-1] - land[0] + 1
        is_large = high - len(empty) > SMALL or any(sum(map(bool, r.cells)) > SMALL for r in rows)
        if high <= (size or (LARGE if is_large else SMALL)):
            message = "this row is empty. Delete it, or put a . in it if it is a row of gaps."
            raise _error(rows, (empty[0] + 1, 1), message)
    return written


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
