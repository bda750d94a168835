"""Reading a kingdom from text."""

from kingdoms.core.errors import KingdomsError
from kingdoms.core.files import decode
from kingdoms.core.words import quote
from kingdoms.games.kingdomino.kingdom import Kingdom
from kingdoms.games.kingdomino.pieces import SQUARES


def read_grid(text: str | bytes, size: int | None) -> Kingdom:
    """The kingdom that a grid shows."""
    lines = (decode(text) if isinstance(text, bytes) else text).upper().splitlines()
    rows = [line.split() for line in lines if line.strip()]
    cells = {
        (r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "."
    }
    castles = [position for position, cell in cells.items() if cell == "C"]
    if len(castles) != 1:
        raise KingdomsError("A kingdom has exactly one castle.")
    top, left = castles[0]
    del cells[top, left]
    for (r, c), cell in cells.items():
        if cell not in SQUARES:
            raise KingdomsError(f"Row {r + 1}, column {c + 1}: {quote(cell)} is no square.")
    squares = {(r - top, c - left): SQUARES[cell] for (r, c), cell in cells.items()}
    return Kingdom(squares, size or (7 if max(len(rows), *map(len, rows)) > 5 else 5))
