"""Squares as text."""

from collections.abc import Iterable

from kingdoms.core.declaring.mark import Mark
from kingdoms.drawing.colours import ansi
from kingdoms.drawing.looks import signs, spellings, told_apart
from kingdoms.drawing.marks import caption
from kingdoms.drawing.text import FAINT, legend, pad, paint, width
from kingdoms.games.kingdomino.drawing.layout import as_mark, in_row, lying
from kingdoms.games.kingdomino.pieces import Square, Terrain, Token

STYLES = {
    Terrain.WHEAT: "38;5;16;48;5;221",
    Terrain.FOREST: "38;5;231;48;5;22",
    Terrain.LAKE: "38;5;231;48;5;25",
    Terrain.GRASS: "38;5;16;48;5;149",
    Terrain.SWAMP: "38;5;16;48;5;138",
    Terrain.MINE: "38;5;231;48;5;238",
}


class Signs:
    """Writes squares, with a letter for each token and two for each mark, and the key to them."""

    def __init__(
        self, squares: Iterable[tuple[Square | None, list[Mark]]], known: Iterable[Token] = ()
    ) -> None:
        held = [(square, [*_names(square), *map(caption, marks)]) for square, marks in squares]
        self._used = sorted({name for _, names in held for name in names})
        # The rules list their tokens, so one letter holds all game. A mark may turn up at any time.
        listed = told_apart((caption(as_mark(token)) for token in known), signs)
        others = (name for name in self._used if name not in listed)
        self._signs = listed | told_apart(others, lambda name: spellings(name.split(":")[0], 2))
        piles = ("".join(self._signs[name] for name in names) for _, names in held)
        self.wide = 3 + max(map(width, piles), default=0)
        self._alters = any(t.crowns for square, _ in held if square for t in square.tokens)

    def cell(self, text: str, style: str, marks: Iterable[Mark] = ()) -> str:
        """Any cell of a grid."""
        text += "".join(self._signs[caption(mark)] for mark in marks)
        return paint(pad(f" {text}", self.wide), style)

    def square(self, square: Square, marks: Iterable[Mark] = ()) -> str:
        """A square of land."""
        terrain, count = square.terrain, in_row(square)
        style = STYLES.get(terrain) or ansi(terrain.colour or "white")
        found = [*map(as_mark, lying(square)), *marks]
        return self.cell(f"{terrain.letter}{count or ''}", style, found)

    def key(self) -> list[str]:
        """What the letters stand for."""
        lines = legend({name: self._signs[name] for name in self._used})
        if self._alters:
            lines.append("     A square's number already counts its tokens.")
        return [paint(line, FAINT) for line in lines]


def _names(square: Square | None) -> list[str]:
    return [caption(as_mark(token)) for token in lying(square)] if square else []
