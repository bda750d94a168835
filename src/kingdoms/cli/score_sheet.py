"""Scoring real kingdoms by the real rules: the one part of the command line that knows a game."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from kingdoms.cli.common import parse_options, read_file
from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import new_game
from kingdoms.core.outcome import Outcome
from kingdoms.core.plain import plain
from kingdoms.core.stacking import playable
from kingdoms.core.words import listing, plural
from kingdoms.games.kingdomino import Kingdom, Kingdomino, Score, State
from kingdoms.games.kingdomino.grid_rows import MAX_LENGTH
from kingdoms.games.kingdomino.grids import LARGE, SMALL

MAX_FILES = 100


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

    @classmethod
    def read(cls, files: Sequence[Path], spec: str, written: list[str] | None) -> Self:
        """The sheet for these files of grids."""
        if len(files) > MAX_FILES:
            raise KingdomsError(f"Give {MAX_FILES} files at most.")
        options = parse_options(spec, written)
        rules = _rules(spec, options, len(files))
        grids = {path: read_file(path, MAX_LENGTH) for path in dict.fromkeys(files)}
        size = rules.size if "size" in options or rules.size != SMALL else None
        if size is None and any(map(_is_large, grids.values())):
            size = LARGE
            rules = _rules(spec, options | {"size": size}, len(files))
        kingdoms = []
        for path in files:
            try:
                kingdoms.append(Kingdom.parse(grids[path], size))
            except KingdomsError as error:
                cause = str(error).replace("give its size", "add -o size=7")
                raise KingdomsError(f"{_name(path, path)}: {cause}") from error

        stems = [path.stem for path in files]
        entries: list[Entry] = []
        # A crowd too large for one game is scored a table at a time.
        for first in range(0, len(files), rules.players):
            table = kingdoms[first : first + rules.players]
            state = _finished(rules, table)
            for seat, (path, kingdom) in enumerate(zip(files[first:], table, strict=False)):
                name = _name(path, path.stem if stems.count(path.stem) == 1 else path)
                entries.append(
                    Entry(name, kingdom, rules.score(state, seat), rules.tie_breaks(state, seat))
                )
        outcome = rules.outcome(state) if len(files) == rules.players else None
        if outcome is None:
            merits = [(entry.score.total, *entry.tie_breaks.values()) for entry in entries]
            outcome = Outcome.ranked([merit[0] for merit in merits], "scored", by=merits)
        return cls(rules, entries, outcome.ranks)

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
        }


def _rules(spec: str, options: dict[str, Any], count: int) -> Kingdomino:
    """The rules for the smallest table that seats everyone, or else the largest."""
    tables = playable(spec, options)
    rules = next((table for table in tables if table.players >= count), tables[-1])
    if not isinstance(rules, Kingdomino):
        raise KingdomsError(f"Only Kingdomino has kingdoms to score, not {rules}.")
    return rules


def _is_large(grid: bytes) -> bool:
    try:
        return Kingdom.parse(grid, None).size == LARGE
    except KingdomsError:
        return False  # it is read again once the size is settled


def _name(path: Path, name: object) -> str:
    return "stdin" if str(path) == "-" else str(name)


def _finished(rules: Kingdomino, kingdoms: list[Kingdom]) -> State:
    """The end of a game with these kingdoms, and bare castles in any other seats."""
    grids = [*map(str, kingdoms), *["C"] * (rules.players - len(kingdoms))]
    state = new_game(rules, setup={"kingdoms": grids, "deck": []}).state
    placed = [len(kingdom.squares) // 2 for kingdom in state.kingdoms]
    if max(placed) <= rules.rounds() * rules.kings_each():
        return state
    # More land than one box deals: the table used two, and played until the grids could be full.
    return state.replace(discards=tuple((rules.size**2 - 1) // 2 - count for count in placed))
