"""Kingdoms and positions of which only a part is known, to find out what a rule goes by.

A rule that gives its answer for such a part gives the same for every whole that has that part.
"""

from collections.abc import Mapping, ValuesView
from typing import Any, NoReturn

from kingdoms.core.declaring.piece import Extras
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.board.score import Area
from kingdoms.games.kingdomino.pieces import Position, Square
from kingdoms.games.kingdomino.state import State

Bounds = tuple[int, int, int, int]


class Searched(BaseException):  # so that no rule's `except Exception` takes it for an answer
    """A rule asked for more than is known."""


class LookedAround(Searched):
    """It asked for more than the seat's own kingdom."""


class Outline(Kingdom):  # type: ignore[misc]
    """A kingdom of which only the size is known, and perhaps the bounds."""

    def __init__(self, like: Kingdom, bounds: Bounds | None = None) -> None:
        self.bitboard = like.bitboard
        if bounds:
            self._bounds = bounds

    @property
    def bounds(self) -> Bounds:
        return self._bounds

    def __getattr__(self, name: str) -> NoReturn:
        raise Searched


class _Heap(Mapping[Position, Square]):
    """Squares without their positions."""

    def __init__(self, squares: dict[Position, Square]) -> None:
        self._squares = squares

    def values(self) -> ValuesView[Square]:
        return self._squares.values()

    def __len__(self) -> int:
        return len(self._squares)

    def __getattr__(self, *asked: object) -> NoReturn:
        raise Searched

    __getitem__ = __setitem__ = __delitem__ = __iter__ = __or__ = __ror__ = __getattr__
    __reversed__ = __getattr__


class Survey(Outline):  # type: ignore[misc]
    """A kingdom of which the areas and the squares are known, but not where they lie."""

    def __init__(self, whole: Kingdom) -> None:
        self.bitboard, self._whole = whole.bitboard, whole

    @property
    def areas(self) -> tuple[Area, ...]:
        return self._whole.areas

    @property
    def crowned_areas(self) -> tuple[Area, ...]:
        return self._whole.crowned_areas

    @property
    def squares(self) -> Any:
        return _Heap(self._whole.squares)

    @property
    def crowns(self) -> int:
        return self._whole.crowns


class _Rival(Kingdom):  # type: ignore[misc]
    def __getattr__(self, name: str) -> NoReturn:
        raise LookedAround


RIVAL = object.__new__(_Rival)
"""Another seat's kingdom, of which nothing is known."""


class Glimpse(State):
    """A position of which only the kingdoms, the discards and the variants' keys are known."""

    __slots__ = ()

    def __init__(
        self, kingdoms: tuple[Kingdom, ...], discards: tuple[int, ...], extras: Extras
    ) -> None:
        _fill(self, "kingdoms", kingdoms)
        _fill(self, "discards", discards)
        _fill(self, "extras", extras)

    def __getattr__(self, name: str) -> NoReturn:
        raise LookedAround


_fill = object.__setattr__
