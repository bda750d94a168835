"""Scoring real kingdoms by the real rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

from kingdoms.core.errors import KingdomsError
from kingdoms.core.outcome import Outcome
from kingdoms.core.stacking.building import playable
from kingdoms.core.support.words import quote
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.box import Pieces
from kingdoms.games.kingdomino.reading.grid_rows import split_rows
from kingdoms.games.kingdomino.reading.grids import LARGE, SMALL, read_grid
from kingdoms.games.kingdomino.reading.titles import check_comments, is_series
from kingdoms.games.kingdomino.scoring.audit import doubts
from kingdoms.games.kingdomino.scoring.endings import finished
from kingdoms.games.kingdomino.scoring.setup_lines import split_setup, texts_and_setup
from kingdoms.games.kingdomino.scoring.sheet import Entry, ScoreSheet
from kingdoms.scoring import Written

if TYPE_CHECKING:
    from kingdoms.games.kingdomino.rules import Kingdomino


class KingdomScorer:
    """Reads and scores grids. They tell how many play, and may tell the size."""

    def __init__(self, spec: str, options: dict[str, Any]) -> None:
        self._spec, self._options = spec, options

    def check(self, text: str, is_whole: bool) -> None:
        """Refuse typed rows that are no grid, or not even the start of one."""
        rules = self._rules(1)
        text, _ = split_setup(rules, text)
        if is_whole:
            _kingdom(rules, text, _fixed_size(rules, self._options))
            return
        spelling = Pieces.of(rules).spelling
        check_comments(text, spelling)
        for cell in [cell for row in split_rows(text) for cell in row.cells]:
            if not (spelling.is_castle(cell) or spelling.is_gap(cell)):
                spelling.square(cell)

    def sheet(self, grids: Sequence[Written]) -> ScoreSheet:
        """The sheet for these grids."""
        rules = self._rules(len(grids))
        texts, setup = texts_and_setup(rules, grids)
        size = _fixed_size(rules, self._options)
        if size is None and any(_is_large(rules, text) for text in texts):
            size = LARGE
            rules = self._rules(len(grids), size=size)
        kingdoms, warnings = [], []
        for grid, text in zip(grids, texts, strict=True):
            try:
                kingdoms.append(_kingdom(rules, text, size))
            except KingdomsError as error:
                raise KingdomsError(f"{grid.source}: {error}") from error
            warnings += [f"{grid.source}: {words}" for words in _titles(rules, text, size)]
        warnings += doubts(rules, [grid.source for grid in grids], kingdoms)

        entries: list[Entry] = []
        # A crowd too large for one game is scored a table at a time.
        for first in range(0, len(grids), rules.players):
            table = kingdoms[first : first + rules.players]
            state = finished(rules, table, setup)
            for seat, (grid, kingdom) in enumerate(zip(grids[first:], table, strict=False)):
                score, tie_breaks = rules.score(state, seat), rules.tie_breaks(state, seat)
                entries.append(Entry(grid.name, kingdom, score, tie_breaks))
        outcome = rules.outcome(state) if len(grids) == rules.players else None
        if outcome is None:
            merits = [(entry.score.total, *entry.tie_breaks.values()) for entry in entries]
            outcome = Outcome.ranked([merit[0] for merit in merits], "scored", by=merits)
        return ScoreSheet(rules, entries, outcome.ranks, warnings)

    def _rules(self, count: int, **changes: Any) -> Kingdomino:
        """The rules for the smallest table that seats everyone, or else the largest."""
        tables = cast("list[Kingdomino]", playable(self._spec, self._options | changes))
        # Where the size depends on how many play, the grids tell more than their number does.
        tables = [table for table in tables if table.size == SMALL] or tables
        return next((table for table in tables if table.players >= count), tables[-1])


def _fixed_size(rules: Kingdomino, options: dict[str, Any]) -> int | None:
    """The size of the grids, unless it is for the grids themselves to show."""
    return rules.size if "size" in options or rules.size != SMALL else None


def _kingdom(rules: Kingdomino, text: str, size: int | None) -> Kingdom:
    try:
        return Pieces.of(rules).kingdom(text, size)
    except KingdomsError as error:
        raise KingdomsError(str(error).replace("give its size", "add -o size=7")) from error


def _is_large(rules: Kingdomino, text: str) -> bool:
    try:
        return Pieces.of(rules).kingdom(text, None).size == LARGE
    except KingdomsError:
        return False  # it is read again once the size is settled


def _titles(rules: Kingdomino, text: str, size: int | None) -> Iterator[str]:
    """A sentence for each line that was taken for a title."""
    lines = text.splitlines()
    for row in read_grid(text, size, Pieces.of(rules).spelling).title:
        if not is_series([cell.lower() for cell in row.cells if cell]):
            yield f"line {row.line}, {quote(lines[row.line - 1].strip())}, is taken for a title."
