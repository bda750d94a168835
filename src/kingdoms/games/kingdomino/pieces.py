"""Terrains, squares and the 48 dominoes."""

from enum import StrEnum
from typing import NamedTuple

from kingdoms.core.errors import KingdomsError
from kingdoms.core.words import quote

MAX_CROWNS = 3

Position = tuple[int, int]
"""Row and column, counted from the castle downward and to the right."""


class Terrain(StrEnum):
    """What a square shows. Its first letter stands for it in a grid."""

    WHEAT = "wheat"
    FOREST = "forest"
    LAKE = "lake"
    GRASS = "grass"
    SWAMP = "swamp"
    MINE = "mine"


class Square(NamedTuple):
    """Half a domino.

    Attributes:
        terrain: What it shows.
        crowns: From 0 to 3.
    """

    terrain: Terrain
    crowns: int = 0

    def __str__(self) -> str:
        return f"{self.terrain[0].upper()}{self.crowns or ''}"


SQUARES = {
    str(square): square
    for square in (Square(t, crowns) for t in Terrain for crowns in range(MAX_CROWNS + 1))
}


def is_square(value: object) -> bool:
    """Whether a kingdom can hold it."""
    return isinstance(value, Square) and value in SQUARES.values()


class Domino(NamedTuple):
    """A numbered pair of squares.

    Attributes:
        number: Lower numbers go higher in a column.
        a: The half whose position a placement gives first.
        b: The other half.
    """

    number: int
    a: Square
    b: Square

    @classmethod
    def parse(cls, number: int, halves: str) -> "Domino":
        """A domino from its halves as a grid writes them: `Domino.parse(49, "W1 M")`.

        Raises:
            KingdomsError: The number is not whole, or the text is not two squares.
        """
        if type(number) is not int or number < 0:
            raise KingdomsError(f"A domino's number is 0 or more, not {quote(number)}.")
        try:
            a, b = (
                SQUARES[half[0] if half[1:] == "0" else half] for half in halves.upper().split()
            )
        except (AttributeError, KeyError, ValueError):
            raise KingdomsError(
                f"A domino is two squares such as 'W1 M', each with {MAX_CROWNS} crowns at most, "
                f"not {quote(halves)}."
            ) from None
        return cls(number, a, b)

    def __str__(self) -> str:
        return f"{self.number} ({self.a} {self.b})"

    def __repr__(self) -> str:
        return f"Domino.parse({self.number}, '{self.a} {self.b}')"


_PRINTED = """
    W W,  W W,  F F,  F F,  F F,  F F,  L L,  L L,  L L,  G G,  G G,  S S,
    W F,  W L,  W G,  W S,  F L,  F G,  W1 F, W1 L, W1 G, W1 S, W1 M, F1 W,
    F1 W, F1 W, F1 W, F1 L, F1 G, L1 W, L1 W, L1 F, L1 F, L1 F, L1 F, W G1,
    L G1, W S1, G S1, M1 W, W G2, L G2, W S2, G S2, M2 W, S M2, S M2, W M3
"""

DOMINOES = tuple(Domino.parse(n, halves) for n, halves in enumerate(_PRINTED.split(","), 1))
