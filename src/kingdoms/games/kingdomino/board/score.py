"""An itemised score."""

from typing import NamedTuple, Self

from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import plural, quote
from kingdoms.games.kingdomino.pieces import Terrain


class Area(NamedTuple):
    """Squares of one terrain that are joined by their edges.

    Attributes:
        terrain: What they show.
        squares: How many they are.
        crowns: How many crowns they hold.
        points: What the area scores.
    """

    terrain: Terrain
    squares: int
    crowns: int
    points: int

    def __str__(self) -> str:
        squares, crowns = plural(self.squares, "square"), plural(self.crowns, "crown")
        return f"{self.terrain}, {squares}, {crowns}: {self.points}"


class _Bonus(NamedTuple):
    name: str
    points: int


class Bonus(_Bonus):
    """Points for anything but an area.

    Attributes:
        name: What they are for.
        points: How many; a penalty is negative.
    """

    __slots__ = ()

    def __new__(cls, name: str, points: int) -> Self:
        if type(points) is not int and not hasattr(points, "__float__"):
            raise RulesetError(
                f"A Bonus takes a name and then points, not {quote(name)} and {quote(points)}."
            )
        return tuple.__new__(cls, (name, points))

    def __str__(self) -> str:
        return f"{self.name}: {self.points}"


class Score(NamedTuple):
    """One seat's score, item by item.

    Attributes:
        areas: The areas that score.
        bonuses: The bonuses earned.
        total: The points of all of them.
    """

    areas: tuple[Area, ...]
    bonuses: tuple[Bonus, ...]
    total: int

    def __str__(self) -> str:
        return "\n".join([*map(str, self.areas), *map(str, self.bonuses), f"total: {self.total}"])
