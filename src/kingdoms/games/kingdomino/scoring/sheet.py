"""The score sheet of a real table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from kingdoms.core.messages.plain import plain
from kingdoms.core.support.words import listing, plural
from kingdoms.drawing.text import BOLD, paint, paragraph
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.board.score import Score
from kingdoms.games.kingdomino.box import Pieces
from kingdoms.games.kingdomino.drawing import scores_svg, scores_text

if TYPE_CHECKING:
    from kingdoms.games.kingdomino.rules import Kingdomino


class Entry(NamedTuple):
    """One player's line of the sheet."""

    name: str
    kingdom: Kingdom
    score: Score
    tie_breaks: dict[str, int]


class ScoreSheet(NamedTuple):
    """Everyone's score and place."""

    rules: Kingdomino
    entries: list[Entry]
    ranks: tuple[int, ...]
    warnings: list[str]

    @property
    def names(self) -> list[str]:
        """The players, in the order of their grids."""
        return [entry.name for entry in self.entries]

    def renamed(self, names: Sequence[str]) -> Self:
        """The sheet with other names for the players."""
        pairs = zip(self.entries, names, strict=True)
        return self._replace(entries=[entry._replace(name=name) for entry, name in pairs])

    @property
    def winners(self) -> list[Entry]:
        """Those who share first place."""
        return [entry for entry, rank in zip(self.entries, self.ranks, strict=True) if rank == 1]

    def result(self) -> str:
        """Who wins, and by which tie-break if it took one."""
        best = self.winners[0]
        points = plural(best.score.total, "point")
        if len(self.entries) == 1:
            return f"{best.name} scores {points}."
        if len(self.winners) > 1:
            return f"{listing(entry.name for entry in self.winners)} share the win with {points}."
        rivals = [e for e in self.entries if e is not best and e.score.total == best.score.total]
        for name, value in best.tie_breaks.items() if rivals else ():
            closest = max(rival.tie_breaks[name] for rival in rivals)
            if value > closest:
                margin = f"{name}: {value} to {closest}"
                return f"{best.name} wins with {points}, on the tie-break of {margin}."
            rivals = [rival for rival in rivals if rival.tie_breaks[name] == closest]
        return f"{best.name} wins with {points}."

    def lines(self) -> list[str]:
        """The sheet as text for a terminal."""
        size = self.rules.size
        return [
            f"{self.rules}, {size}x{size}. An area scores squares x crowns.",
            "",
            *scores_text(self._scored(), Pieces.of(self.rules).tokens),
            "",
            *(paint(line, BOLD) for line in paragraph(self.result())),
        ]

    def svg(self) -> str:
        """The sheet as a picture."""
        castle = Pieces.of(self.rules).castle
        return scores_svg(self.rules.name, self.result(), self._scored(), castle=castle)

    def _scored(self) -> list[tuple[str, Kingdom, Score]]:
        return [(entry.name, entry.kingdom, entry.score) for entry in self.entries]

    def to_dict(self) -> dict[str, Any]:
        """The sheet, JSON-ready."""
        kingdoms = [
            {"name": name, "grid": str(kingdom), **plain(score), "tie_breaks": ties, "rank": rank}
            for (name, kingdom, score, ties), rank in zip(self.entries, self.ranks, strict=True)
        ]
        winners = [entry.name for entry in self.winners]
        return {
            "rules": self.rules.name,
            "size": self.rules.size,
            "kingdoms": kingdoms,
            "winners": winners,
            "warnings": self.warnings,
        }
