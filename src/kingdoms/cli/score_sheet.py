"""Scoring real kingdoms by the real rules: the one part of the command line that knows a game."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, Self

from kingdoms.cli.score_input import Written, add_line, from_prompt, split_setup
from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import Game, new_game
from kingdoms.core.messages.plain import plain
from kingdoms.core.outcome import Outcome
from kingdoms.core.stacking.building import playable
from kingdoms.core.support.words import listing, plural, quote
from kingdoms.games.kingdomino import Kingdom, Kingdomino, Pieces, Score, State, View
from kingdoms.games.kingdomino.reading.grid_rows import split_rows, text_of
from kingdoms.games.kingdomino.reading.grids import LARGE, SMALL, read_grid
from kingdoms.games.kingdomino.reading.titles import check_comments, is_series
from kingdoms.games.kingdomino.scoring.audit import beyond_the_box, unjoined

TRIALS = 40  # the deals that show whether chance has a say in the score


class Unsettled(KingdomsError):
    """The score depends on a part of the set-up that no grid gives."""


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

    @classmethod
    def read(cls, grids: Sequence[Written], spec: str, options: dict[str, Any]) -> Self:
        """The sheet for these grids."""
        rules = _rules(spec, options, len(grids))
        texts, setup = _texts_and_setup(rules, grids)
        size = _fixed_size(rules, options)
        if size is None and any(_is_large(rules, text) for text in texts):
            size = LARGE
            rules = _rules(spec, options | {"size": size}, len(grids))
        kingdoms, warnings = [], []
        for grid, text in zip(grids, texts, strict=True):
            try:
                kingdoms.append(_kingdom(rules, text, size))
            except KingdomsError as error:
                raise KingdomsError(f"{grid.source}: {error}") from error
            warnings += [f"{grid.source}: {words}" for words in _titles(rules, text, size)]
        warnings += _doubts(rules, [grid.source for grid in grids], kingdoms)

        entries: list[Entry] = []
        # A crowd too large for one game is scored a table at a time.
        for first in range(0, len(grids), rules.players):
            table = kingdoms[first : first + rules.players]
            state = _finished(rules, table, setup)
            for seat, (grid, kingdom) in enumerate(zip(grids[first:], table, strict=False)):
                score, tie_breaks = rules.score(state, seat), rules.tie_breaks(state, seat)
                entries.append(Entry(grid.name, kingdom, score, tie_breaks))
        outcome = rules.outcome(state) if len(grids) == rules.players else None
        if outcome is None:
            merits = [(entry.score.total, *entry.tie_breaks.values()) for entry in entries]
            outcome = Outcome.ranked([merit[0] for merit in merits], "scored", by=merits)
        return cls(rules, entries, outcome.ranks, warnings)

    @classmethod
    def typed(cls, spec: str, options: dict[str, Any]) -> Self:
        """The sheet for grids that are typed now. What they leave unsettled is asked for."""
        rules = _rules(spec, options, 1)
        check = partial(_check_typed, rules, _fixed_size(rules, options))
        grids = from_prompt(check)
        if not grids:
            raise KingdomsError("There is no kingdom to score: name a file, or type a grid.")
        while True:
            try:
                return cls.read(grids, spec, options)
            except Unsettled as lack:
                grids[0] = add_line(grids[0], lack, check)

    @property
    def pieces(self) -> Pieces:
        """The terrains and tokens in play."""
        return Pieces.of(self.rules)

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
            "warnings": self.warnings,
        }


def _rules(spec: str, options: dict[str, Any], count: int) -> Kingdomino:
    """The rules for the smallest table that seats everyone, or else the largest."""
    tables = playable(spec, options)
    # Where the size depends on how many play, the grids tell more than the number of files does.
    tables = [t for t in tables if getattr(t, "size", None) == SMALL] or tables
    rules = next((table for table in tables if table.players >= count), tables[-1])
    if not isinstance(rules, Kingdomino):
        raise KingdomsError(f"Only Kingdomino has kingdoms to score, not {rules}.")
    return rules


def _check_typed(rules: Kingdomino, size: int | None, text: str, is_whole: bool) -> None:
    """Refuse typed rows that are no grid, or not even the start of one."""
    text, _ = _split(rules, text)
    if is_whole:
        _kingdom(rules, text, size)
        return
    spelling = Pieces.of(rules).spelling
    check_comments(text, spelling)
    for cell in [cell for row in split_rows(text) for cell in row.cells]:
        if not (spelling.is_castle(cell) or spelling.is_gap(cell)):
            spelling.square(cell)


def _texts_and_setup(
    rules: Kingdomino, grids: Sequence[Written]
) -> tuple[list[str], dict[str, Any]]:
    """Each grid's own lines, and the set-up that the other lines of all of them give."""
    texts, setup = [], dict[str, Any]()
    for grid in grids:
        try:
            text, given = _split(rules, text_of(grid.text))
            for key, value in given.items():
                if _in_any_order(setup.setdefault(key, value)) != _in_any_order(value):
                    raise KingdomsError(f"its line for {key} differs from an earlier grid's.")
        except KingdomsError as error:
            raise KingdomsError(f"{grid.source}: {error}") from error
        texts.append(text)
    return texts, setup


def _split(rules: Kingdomino, text: str) -> tuple[str, dict[str, Any]]:
    """A grid's own lines, and the set-up that its other lines give, as the rules spell it."""
    settings = _settings(rules)
    # A line of quests is looked for under any rules, or it would pass for a title.
    text, given = split_setup(text, {"quests": [], **settings}, Pieces.of(rules).spelling.is_known)
    if "quests" not in settings and given.pop("quests", None):
        raise KingdomsError(f"it names quests, but {rules} has none. Add quests to --rules.")
    setup = _ended(rules, [], given).setup
    return text, {key: setup[key] for key in given}


def _in_any_order(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return sorted(str(item).lower().replace(" ", "-") for item in items)


def _settings(rules: Kingdomino) -> dict[str, Any]:
    """An example of each set-up key that the variants read."""
    setup = _ended(rules, [], {}).setup
    return {
        key: setup[key] for key in setup if key not in ("kingdoms", "deck", "kings", "dominoes")
    }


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


def _doubts(rules: Kingdomino, sources: list[str], kingdoms: list[Kingdom]) -> list[str]:
    """What the box in play could not have made: in each kingdom, or else in all together."""
    land = sum(len(kingdom.squares) for kingdom in kingdoms[: rules.players])
    box = [*rules.dominoes()]
    if rules.size > SMALL and land > 2 * len(box):
        box *= 2  # as more than two players need for large kingdoms
    doubts = [
        f"{source}: {words}"
        for source, kingdom in zip(sources, kingdoms, strict=True)
        for words in [*unjoined(kingdom), *beyond_the_box([kingdom], box)]
    ]
    if doubts or not 1 < len(kingdoms) <= rules.players:
        return doubts
    return [f"All the kingdoms together: {words}" for words in beyond_the_box(kingdoms, box)]


def _ended(
    rules: Kingdomino, kingdoms: list[Kingdom], setup: dict[str, Any], seed: int = 0
) -> Game[State, View]:
    """The end of a game with these kingdoms, and bare castles in any other seats."""
    grids = [*map(str, kingdoms), *["C"] * (rules.players - len(kingdoms))]
    return new_game(rules, seed=seed, setup={**setup, "kingdoms": grids, "deck": []})


def _itemised(game: Game[State, View]) -> list[Score]:
    rules = game.view(None).rules
    return [rules.score(game.state, seat) for seat in range(rules.players)]


def _finished(rules: Kingdomino, kingdoms: list[Kingdom], setup: dict[str, Any]) -> State:
    """The position to score. Whatever a variant draws must be given, if it changes a score."""
    game = _ended(rules, kingdoms, setup)
    scores = _itemised(game)
    for key in sorted(_settings(rules).keys() - setup.keys()):
        fixed = {other: value for other, value in game.setup.items() if other != key}
        if any(_itemised(_ended(rules, kingdoms, fixed, n)) != scores for n in range(TRIALS)):
            drawn = game.setup[key]
            example = ", ".join(map(str, drawn)) if isinstance(drawn, list) else drawn
            raise Unsettled(
                f"The score depends on the {key} in play. Add a line "
                f"such as {quote(f'{key}: {example}')}."
            )
    state = game.state
    placed = [len(kingdom.squares) // 2 for kingdom in state.kingdoms]
    if max(placed) <= rules.rounds() * rules.kings_each():
        return state
    # More land than one box deals: the table used two, and played until the grids could be full.
    return state.replace(discards=tuple((rules.size**2 - 1) // 2 - count for count in placed))
