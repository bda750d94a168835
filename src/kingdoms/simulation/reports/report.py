"""What a run gives back."""

import json
from operator import index
from typing import TYPE_CHECKING, Any

import attrs

from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import Game
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.files import Path
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.words import quote
from kingdoms.running.extras import require
from kingdoms.simulation.archive import Archive
from kingdoms.simulation.deals import replay
from kingdoms.simulation.reports import changes, tables
from kingdoms.simulation.reports.exports import (
    JSON,
    PLOT,
    TABLE,
    checked_path,
    estimate_as_dict,
    saved,
    title_of,
    write,
)
from kingdoms.simulation.statistics.figures import FIGURES, Estimate, Figures, Standing

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@attrs.frozen(repr=False)
class RunReport(Figures):
    """The figures of a run, and the ways to show them."""

    games: int
    seed: int
    is_complete: bool
    was_interrupted: bool = attrs.field(eq=False)

    def to_dict(self) -> dict[str, Any]:
        """Every attribute under its own name, JSON-ready. An infinite bound is `None`."""
        return {
            "games": self.games,
            "seed": self.seed,
            "is_complete": self.is_complete,
            "by_bot": [*map(_standing, self.by_bot)],
            "by_seat": [*map(_standing, self.by_seat)],
            "length": estimate_as_dict(self.length),
            "endings": {name: estimate_as_dict(each) for name, each in self.endings.items()},
            "measures": {name: estimate_as_dict(each) for name, each in self.measures.items()},
        }

    def to_json(self, path: Path | None = None, *, overwrite: bool = False) -> str:
        """`to_dict` as JSON text, which is also written to `path` if there is one.

        Raises:
            KingdomsError: The file cannot be written, or holds other work and `overwrite` is false.
        """
        return saved(json.dumps(self.to_dict(), indent=2) + "\n", path, JSON, overwrite)

    def to_csv(self, path: Path | None = None, *, overwrite: bool = False) -> str:
        """CSV text with one row for each figure, which is also written to `path` if there is one.

        A name that a spreadsheet would run as a formula has a `'` put before it.

        Raises:
            KingdomsError: The file cannot be written, or holds other work and `overwrite` is false.
        """
        return saved(tables.as_csv(self, self._sides()), path, TABLE, overwrite)

    def plot(self, path: Path | None = None, *, overwrite: bool = False) -> "Figure":
        """A Matplotlib figure of the estimates and their intervals.

        Args:
            path: A file to save it in, in the format of its suffix, such as `.png` or `.svg`.
            overwrite: Whether to replace a file that is not an unedited plot from this method.

        Raises:
            KingdomsError: The format is unknown, or the file cannot be written or replaced.
        """
        require("simulation", "matplotlib")
        from kingdoms.simulation.reports import plots

        figure = plots.draw(self, [*self._heading(), *self.cautions()], self._sides())
        if path is not None:
            write(path, plots.render(figure, plots.format_of(checked_path(path))), PLOT, overwrite)
        return figure

    def _sides(self) -> tuple[Figures, ...]:
        return ()

    def cautions(self) -> list[str]:
        return []

    def _heading(self) -> list[str]:
        raise NotImplementedError

    def _extent(self, where: str = "") -> str:
        games = f"{self.games:,} game{'s' * (self.games != 1)}{where}"
        early = "" if self.is_complete else " (stopped early)"
        return f"{games}{early}, seed {self.seed}, with 95% intervals"

    def __str__(self) -> str:
        return tables.as_text(self, self._heading())

    def _repr_html_(self) -> str:
        return tables.as_html(self, self._heading())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {'; '.join(self._heading())}>"


@attrs.frozen(repr=False)
class Report(RunReport):
    """What `simulate` found. It prints as a table, and shows as one in a notebook.

    Attributes:
        by_bot: How each bot did over all its seats, in the order that they were given.
        by_seat: How each seat did over all its bots.
        length: The actions in a game.
        endings: The share of games that ended for each reason.
        measures: The caller's measures, by name.
        games: How many games were played.
        seed: The run's seed.
        is_complete: False if the run was stopped early.
        rules: The ruleset that was played.
    """

    rules: AnyRuleset
    _moves: Archive = attrs.field(eq=False)

    def game(self, number: int) -> Game[Any, Any]:
        """A finished game of the run, counting from 0, exactly as it was played.

        Raises:
            KingdomsError: The run has no such game.
        """
        if not is_whole(number, 0, self.games - 1):
            raise KingdomsError(
                f"There is no game {quote(number)}: the games are 0 to {self.games - 1}."
            )
        game = replay(self.rules, self.seed, index(number), self._moves[index(number)])
        if game is None:
            raise KingdomsError(
                f"Game {number} does not replay: the log was edited, or a rule is not pure."
            )
        return game

    def to_dict(self) -> dict[str, Any]:
        """Every attribute under its own name, JSON-ready. An infinite bound is `None`."""
        return {"rules": self.rules.to_dict(), **super().to_dict()}

    def _heading(self) -> list[str]:
        return [title_of(self.rules), self._extent()]


@attrs.frozen(repr=False)
class Comparison(RunReport):
    """What `compare` found. It shows and exports as a `Report` does.

    Each figure is the difference, B less A, with the interval of that difference.

    Attributes:
        by_bot: The change for each bot.
        by_seat: The change for each seat.
        length: The change in the actions in a game.
        endings: The change in the share of each ending.
        measures: The change in each of the caller's measures.
        games: How many games were played on each side.
        seed: The run's seed.
        is_complete: False if the run was stopped early.
        a: The report for the first rules.
        b: The report for the second.
        changed: The share of pairs of games that differed in any move or in their result.
        warnings: Whatever undermines the figures, such as an action that no bot played, in words.
        uses: How many times a game each action, question and bonus that only one side has came up
            there, by its name and `offered`, `played`, `asked`, `declined` or `earned`.
    """

    a: Report
    b: Report
    changed: Estimate
    warnings: list[str]
    uses: dict[str, Estimate]
    _facts: list[str] = attrs.field(eq=False)  # `changed` and `uses`, in words

    def to_dict(self) -> dict[str, Any]:
        """Every attribute under its own name, JSON-ready. An infinite bound is `None`."""
        return {
            "warnings": [*self.warnings],
            "changed": estimate_as_dict(self.changed),
            "uses": {name: estimate_as_dict(each) for name, each in self.uses.items()},
            **super().to_dict(),
            "a": self.a.to_dict(),
            "b": self.b.to_dict(),
        }

    def __str__(self) -> str:
        words = self.cautions(), self._heading(), self._facts
        return changes.as_text(self, self._sides(), *words, self.games)

    def _repr_html_(self) -> str:
        notes = [
            *self._facts,
            *changes.legend(self.rows(), self.games, "A -> B, B less A, and its interval"),
        ]
        return tables.as_html(self, [*self.cautions(), *self._heading()], self._sides(), notes)

    def _sides(self) -> tuple[Figures, ...]:
        return self.a, self.b

    def cautions(self) -> list[str]:
        return [f"Warning: {warning}" for warning in self.warnings]

    def _heading(self) -> list[str]:
        a, b = title_of(self.a.rules), title_of(self.b.rules)
        return [f"A: {a}", f"B: {b}", self._extent(" a side")]


def _standing(standing: Standing) -> dict[str, Any]:
    return {"name": standing.name} | {
        name: estimate_as_dict(getattr(standing, name)) for name in FIGURES
    }
