"""What the pieces are in JSON, for the schema."""

from typing import Any, NotRequired, TypedDict

from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.pieces import Domino, Square, Terrain


class SquareForm(TypedDict):
    terrain: Terrain
    crowns: int
    tokens: NotRequired[list[str]]


class PlacedSquare(SquareForm):
    row: int
    column: int


class DominoForm(TypedDict):
    number: int
    a: Square
    b: Square
    label: NotRequired[str]
    marks: NotRequired[list[str]]


class KingdomForm(TypedDict):
    size: int
    squares: list[PlacedSquare]


FORMS: dict[Any, Any] = {
    Terrain: str,  # a variant may add its own
    Square: SquareForm,
    Domino: DominoForm,
    Kingdom: KingdomForm,
}
