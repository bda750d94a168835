"""Telling a grid's title and comments from its rows. A row with a slip must never pass for one."""

import re
from collections import Counter

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import quote
from kingdoms.games.kingdomino.pieces.spelling import Spelling
from kingdoms.games.kingdomino.reading.grid_rows import COMMENT, Row

ENOUGH = 30  # the cells that tell what a line is
LIKE_A_SQUARE = re.compile(r"\d*[^\W\d]\d*|\d+|\W")
LIKE_A_TERRAIN = re.compile(r"\d?[^\W\d]+( [^\W\d]+)?([ :(-]*\d\)?)?(\+.*)?")


def title_length(rows: list[Row], height: int, spelling: Spelling) -> int:
    """How many lines come before the land, in a grid that may be so many rows high."""
    written = [n for n, row in enumerate(rows) if any(row.cells)]
    for first, below in zip(written, [*written[1:], *written[-1:]], strict=True):
        if _looks_like_land(rows[first], rows[below], spelling):
            break
    else:
        return 0  # nothing does, so that the first cell is the one to complain of
    land = [rows[n] for n in written if n >= first]
    widths = {len(row.cells) for row in land}
    for n in reversed([n for n in written if n < first]):
        cells = _cells(rows[n])
        if is_series(cells):
            break
        is_apart = rows[first].line - rows[n].line > 1 and _is_unbroken(land)
        is_shaped = len(rows[n].cells) in widths and bool(rows[n].starts) == bool(land[0].starts)
        fits = is_shaped and 2 * len(cells) > len(rows[n].cells) and len(land) < height
        if not _is_foreign_land(cells, spelling, fits and not is_apart):
            break
        first = n
    return first


def check_comments(text: str, spelling: Spelling) -> None:
    """Refuse a comment that could be a row whose first square is written `#`."""
    for number, line in enumerate(text.splitlines(), 1):
        if COMMENT.match(line) and line.lstrip(' \t"').startswith("#"):
            cells = re.findall(r"""[^#"',;|\s]+""", line)[:ENOUGH]
            words = [cell for cell in cells if not (cell.isdecimal() or spelling.is_gap(cell))]
            is_name = len(cells) == 1 and len(cells[0]) > 2 and cells[0].isalpha()  # "# Forest"
            known = sum(map(spelling.is_known, words))
            if 2 * known > len(words) and not is_name:
                raise KingdomsError(
                    f"Line {number}, {quote(line.strip())}, could be a comment or a row. "
                    "Write . for a gap and C for the castle, or start a comment with //."
                )


def is_series(cells: list[str]) -> bool:
    """Whether these are labels: whole numbers in a run or the alphabet, as in `col1 col2` too."""
    cells = [re.sub(r"^(column|col|unnamed|row)[ _:]*", "", cell) for cell in cells]
    if all(re.fullmatch(r"-?[0-9]{1,3}", cell) for cell in cells):
        return all(int(cell) == int(cells[0]) + n for n, cell in enumerate(cells))
    return len(cells) > 1 and cells == [chr(ord("a") + n) for n in range(len(cells))]


def _cells(row: Row) -> list[str]:
    return [cell[:60].lower() for cell in row.cells if cell][:ENOUGH]


def _is_unbroken(rows: list[Row]) -> bool:
    return rows[-1].line - rows[0].line < len(rows)


def _looks_like_land(row: Row, below: Row, spelling: Spelling) -> bool:
    cells = _cells(row)
    if is_series(cells):
        return False
    known = [cell for cell in cells if is_nearly_known(cell, spelling)]
    # A colon ends many a title, so it takes most of the line to overrule one.
    if 2 * len(known) > len(cells) or cells[-1].endswith(":"):
        return 2 * len(known) > len(cells)
    return (
        all(cell in known or LIKE_A_SQUARE.fullmatch(cell) for cell in cells)
        or (cells[0] in known and bool(LIKE_A_SQUARE.fullmatch(cells[0])))
        or (len(row.cells) == len(below.cells) and not all(map(spelling.is_gap, known)))
    )


def is_nearly_known(cell: str, spelling: Spelling) -> bool:
    """Whether it is a square but for a stray mark, a wrong letter or some missing spaces."""
    if spelling.is_known(cell) or spelling.misspelt(cell):
        return True
    pieces = re.findall(r"[^\W\d]\d*", cell)
    is_run = bool(pieces) and not re.match(r"\W*\d\d", cell) and all(map(spelling.is_known, pieces))
    return is_run or spelling.is_known(re.sub(r"^\W+|\W+$", "", cell) or cell)


def _is_foreign_land(cells: list[str], spelling: Spelling, fits: bool) -> bool:
    """Whether a line of unknown words may be land: it has a row's shape, or a word comes again."""
    words = [cell for cell in cells if not spelling.is_gap(cell)]
    if len(cells) < 2 or not words or not all(map(LIKE_A_TERRAIN.fullmatch, words)):
        return False
    names = Counter(re.sub(r"[\W\d]", "", word) for word in words)
    return fits or (len(words) > 1 and 3 * len(names) <= 2 * len(words))
