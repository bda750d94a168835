"""What a run gives back."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property
from operator import index
from typing import TYPE_CHECKING, Any

import attrs

from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import Game
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.files import Path
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.words import plural, quote
from kingdoms.running.extras import require
from kingdoms.simulation.archive import Archive
from kingdoms.simulation.choices.counts import Choice, Sample, sample
from kingdoms.simulation.deals import replay
from kingdoms.simulation.reports import tables
from kingdoms.simulation.reports.choices import choice_tables
from kingdoms.simulation.reports.document import Document, Either, Section, Sentences
from kingdoms.simulation.reports.exports import PLOT, TABLE, as_csv, checked_path, saved, write
from kingdoms.simulation.reports.presentable import Presentable
from kingdoms.simulation.reports.terminal import as_text, fits_screen
from kingdoms.simulation.reports.wording import SAME, is_same, percent, title_of
from kingdoms.simulation.statistics.figures import Estimate, Figures, Row
from kingdoms.simulation.statistics.intervals import unseen

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@attrs.frozen(repr=False)
class RunReport(Figures, Presentable):
    """What a `Report` and a `Comparison` share."""

    games: int
    seed: int
    is_complete: bool
    was_interrupted: bool = attrs.field(eq=False)

    def to_csv(self, path: Path | None = None, *, overwrite: bool = False) -> str:
        """CSV text with one row for each figure, which is also written to `path` if there is one.

        A name that a spreadsheet would run as a formula has a `'` put before it.

        Raises:
            KingdomsError: The file cannot be written, or holds other work and `overwrite` is false.
        """
        return saved(
            as_csv(self, *self._sides(), choices=self._own_choices()), path, TABLE, overwrite
        )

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

        kind = None if path is None else plots.format_of(checked_path(path))
        heading = [*self._heading(), *self.cautions()]
        figure = plots.draw(tables.charts(self), heading, is_change=bool(self._sides()))
        if path and kind:
            write(path, plots.render(figure, kind), PLOT, overwrite)
        return figure

    def cautions(self) -> list[str]:
        # The lines that must not be missed, wherever the figures go.
        return []

    def _sides(self) -> tuple[Figures, ...]:
        return ()

    def _own_choices(self) -> dict[str, Choice]:
        return {}

    @abstractmethod
    def _heading(self) -> list[str]: ...

    def _extent(self, where: str = "") -> str:
        games = f"{self.games:,} {'game' if self.games == 1 else 'games'}{where}"
        early = "" if self.is_complete else " (stopped early)"
        return f"{games}{early}, seed {self.seed}, with 95% intervals"

    def _data(self) -> dict[str, object]:
        return {
            "games": self.games,
            "seed": self.seed,
            "is_complete": self.is_complete,
            "by_bot": self.by_bot,
            "by_seat": self.by_seat,
            "length": self.length,
            "endings": self.endings,
            "measures": self.measures,
        }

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

    @property
    def choices(self) -> dict[str, Choice]:
        """How often each action, card, tile and bonus was offered and taken, by name.

        It leaves out a shipped game's own actions. A long run's first games stand for it.
        """
        return self._sample.choices

    @cached_property
    def _sample(self) -> Sample:
        games = (replay(self.rules, self.seed, n, self._moves[n]) for n in range(self.games))
        return sample(self.rules, games)

    def _own_choices(self) -> dict[str, Choice]:
        return self.choices

    def _choices_section(self, where: str = "") -> Section:
        games, choices = self._sample
        which = "all the games" if games == self.games else f"the first {plural(games, 'game')}"
        title = Sentences([f"Choices{where}, in {which}"], is_strong=True)
        return [title, *choice_tables(choices)] if choices else []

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

    def _document(self) -> Document:
        sections: list[Section] = [
            [Sentences(self._heading(), is_strong=True)],
            [tables.standings(self)],
            [tables.overall(self)],
            self._choices_section(),
        ]
        return Document("simulation", title_of(self.rules), self._data(), sections)

    def _data(self) -> dict[str, object]:
        return {"rules": self.rules, **super()._data(), "choices": self.choices}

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

    def cautions(self) -> list[str]:
        return [f"Warning: {warning}" for warning in self.warnings]

    def _document(self) -> Document:
        document = self._document_of(["bot", "seat"])
        if tables.has_one_bot(self) and not fits_screen(as_text(document)):
            return self._document_of(["seat"])
        return document

    def _document_of(self, groups: list[str]) -> Document:
        """The document in which a terminal has a line for each of these."""
        runs = self, self.a, self.b
        briefly = [row for row in self.rows() if row.figure != "wins"]
        standings = Either(tables.brief_standings(*runs, groups=groups), tables.standings(*runs))
        legend = Either(
            self._legend(briefly, "B less A"),
            self._legend(self.rows(), "A -> B, B less A, and its interval"),
        )
        choices = self.a._choices_section(" in A"), self.b._choices_section(" in B")
        sections: list[Section] = [
            [Sentences(self.cautions(), is_strong=True)],
            [Sentences(self._heading(), is_strong=True), Sentences(self._facts)],
            [standings],
            [tables.overall(*runs)],
            [legend],
            *([Either(Sentences([]), block) for block in each] for each in choices),
        ]
        subject = f"{title_of(self.a.rules)} with {title_of(self.b.rules)}"
        return Document("comparison", subject, self._data(), sections, is_one_screen=True)

    def _legend(self, rows: Iterable[Row], cells: str) -> Sentences:
        lines = [f"Figures are {cells}, shares in points. * Clear of 0, as up to 5% are by luck."]
        if any(is_same(row.estimate) for row in rows):
            bound = percent(unseen(self.games))
            lines.append(f"{SAME}: no game differed in it, though up to {bound} of games might.")
        return Sentences(lines)

    def _data(self) -> dict[str, object]:
        return {
            "warnings": self.warnings,
            "changed": self.changed,
            "uses": self.uses,
            **super()._data(),
            "a": self.a.to_dict(),
            "b": self.b.to_dict(),
        }

    def _sides(self) -> tuple[Figures, ...]:
        return self.a, self.b

    def _heading(self) -> list[str]:
        a, b = title_of(self.a.rules), title_of(self.b.rules)
        return [f"A: {a}", f"B: {b}", self._extent(" a side")]
