"""The eight ways to turn and flip every kingdom about its castle."""

from collections.abc import Hashable, Sequence
from itertools import product
from typing import Any

from kingdoms.core.action import Action
from kingdoms.encoding.mirror import Mirror, Rows
from kingdoms.games.kingdomino.actions import Place


class Turn(Mirror):
    """A flip from left to right, or none, and then some quarter turns clockwise."""

    def __init__(self, size: int, flips: bool, quarters: int) -> None:
        self._size, self._flips, self._quarters = size, flips, quarters
        words = {"flip": flips, f"turn {90 * quarters}": quarters}
        self.name = ", ".join(word for word, applies in words.items() if applies) or Mirror.name

    def piece(self, value: Any) -> Any:
        if not (isinstance(value, tuple) and [*map(type, value)] == [int, int]):
            return value
        row, column = value[0], -value[1] if self._flips else value[1]
        for _ in range(self._quarters):
            row, column = column, -row
        return row, column

    def setup(self, setup: dict[str, Any]) -> dict[str, Any] | None:
        return None if "kingdoms" in setup else setup

    def row(self, name: str, length: int) -> Sequence[int]:
        if name not in ("kingdoms", "kingdom_tokens"):
            return range(length)
        squares = [*product(range(1 - self._size, self._size), repeat=2)]
        grid = [squares.index(self.piece(square)) for square in squares]
        return [start + place for start in range(0, length, len(grid)) for place in grid]

    def case(self, rows: Rows) -> Hashable:
        """Whether the domino in hand has equal halves. It is the first of the current column."""
        domino, tokens = rows["domino"], rows.get("current_tokens", b"")
        half = len(domino) // 2
        kinds = len(tokens) // (2 * len(rows["current"]) // (len(domino) + len(rows["seat"])))
        return domino[:half] == domino[half:] and tokens[:kinds] == tokens[kinds : 2 * kinds]

    def action(self, action: Action, case: Hashable) -> Action:
        turned = super().action(action, case)
        if case and isinstance(action, Place) and isinstance(turned, Place):
            # Equal halves are legal one way round only, and so they must stay.
            return Place(*sorted([turned.a, turned.b], reverse=action.a > action.b))
        return turned


def turns(size: int) -> list[Mirror]:
    """All eight, with the one that changes nothing first."""
    return [Turn(size, flips, quarters) for flips in (False, True) for quarters in range(4)]
