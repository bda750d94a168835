"""A play-test's answers while they are being written."""

from collections.abc import Iterable
from math import ceil

import attrs

from kingdoms.core.support.words import printable
from kingdoms.simulation.choices.counts import Choice
from kingdoms.simulation.playtesting.evidence import Lineup
from kingdoms.simulation.playtesting.questions import LARGE, Ruling, gap_for_sure
from kingdoms.simulation.reports.document import Block, Chart
from kingdoms.simulation.reports.wording import written
from kingdoms.simulation.statistics.figures import Estimate

YES, NO, MOOT, SIZE, OPEN = "yes", "no", "does not apply", "size", "open"
NO_GOOD_PLAYER = "Unknown: no player did better than random, and more games would not change that."


@attrs.define
class AnswerSheet:
    """Sentences under their headings, with each figure that they quote.

    Attributes:
        changes: What to change, with which the verdict begins.
        conclusions: The rest of the verdict.
        blocks: The plots and tables under each heading.
        replies: How each of the three main questions was answered, by its finding.
        sizes: The figure on which each of those rests.
        unanswered: What is not known, by the finding that it would settle.
        wanted: How many deals each trial needs in all, to settle those.
    """

    changes: list[str] = attrs.Factory(list)
    conclusions: list[str] = attrs.Factory(list)
    warnings: list[str] = attrs.Factory(list)
    answers: dict[str, list[str]] = attrs.Factory(dict)
    findings: dict[str, bool | None] = attrs.Factory(dict)
    figures: dict[str, Estimate] = attrs.Factory(dict)
    blocks: dict[str, list[Block]] = attrs.Factory(dict)
    replies: dict[str, str] = attrs.Factory(dict)
    sizes: dict[str, Estimate] = attrs.Factory(dict)
    choices: dict[str, Choice] = attrs.Factory(dict)
    unanswered: dict[str, str] = attrs.Factory(dict)
    wanted: dict[Lineup, int] = attrs.Factory(dict)
    _heading: str = ""

    def begin(self, heading: str) -> None:
        """Begin an answer."""
        self._heading = heading
        self.answers[heading], self.blocks[heading] = [], []

    def say(self, sentence: str) -> None:
        """Add to the answer."""
        self.answers[self._heading].append(_tidy(sentence))

    def advise(self, sentence: str) -> None:
        """Say what to change."""
        self.changes.append(_tidy(sentence))

    def conclude(self, sentence: str) -> None:
        """Add to the verdict."""
        self.conclusions.append(_tidy(sentence))

    def warn(self, sentence: str) -> None:
        """Note something that undermines the answers."""
        self.warnings.append(_tidy(sentence))

    def reply(self, finding: str, reply: str, size: Estimate | None = None) -> None:
        """Answer a main question."""
        self.replies[finding], self.findings[finding] = reply, {YES: True, NO: False}.get(reply)
        if size:
            self.sizes[finding] = size

    def cannot_tell(self, finding: str, what: str, rulings: Iterable[Ruling] = ()) -> None:
        """Leave a finding open, until the trials of those rulings have more games."""
        self.say(f"It is still open {what}.")
        self.unanswered[finding] = what
        for ruling in rulings:
            self.wanted |= dict.fromkeys(ruling.lineups, ruling.enough) if ruling.enough else {}

    def chart(self, title: str, rows: dict[str, Estimate], mark: float | None = None) -> None:
        """Add a plot to the answer."""
        if rows:
            self.blocks[self._heading].append(Chart(title, [*rows.items()], mark))

    def quote(self, name: str, found: Estimate) -> str:
        """Keep a figure, and give it as text."""
        self.figures[name] = found
        return written(found)


def points(gap: float) -> str:
    """A bound on a difference between two chances, rounded up."""
    count = max(1, ceil(100 * gap - 1e-9))
    return f"{count} percentage point{'s' * (count > 1)}"


def is_large(found: Estimate, mark: float) -> bool:
    """Whether a chance is surely to one side, and seems far to that side."""
    return gap_for_sure(found, mark) > 0 and abs(found.value - mark) >= LARGE


def _tidy(sentence: str) -> str:
    return printable(sentence[0].upper() + sentence[1:])
