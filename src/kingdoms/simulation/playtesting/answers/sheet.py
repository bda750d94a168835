"""A play-test's answers while they are being written."""

import attrs

from kingdoms.core.support.words import printable
from kingdoms.simulation.reports.document import Chart
from kingdoms.simulation.reports.wording import written
from kingdoms.simulation.statistics.figures import Estimate

TOO_FEW, TOO_SHORT = "Too few games to tell", "A short play-test cannot tell"


@attrs.define
class AnswerSheet:
    """Sentences under their headings, with each figure that they quote.

    Attributes:
        unanswered: What is not known, by the finding that it would settle.
        excuse: The words that begin a sentence about what is not known.
    """

    verdict: list[str] = attrs.Factory(list)
    warnings: list[str] = attrs.Factory(list)
    answers: dict[str, list[str]] = attrs.Factory(dict)
    findings: dict[str, bool | None] = attrs.Factory(dict)
    figures: dict[str, Estimate] = attrs.Factory(dict)
    charts: dict[str, list[Chart]] = attrs.Factory(dict)
    unanswered: dict[str, str] = attrs.Factory(dict)
    excuse: str = TOO_FEW
    changes: int = 0
    _heading: str = ""

    def begin(self, heading: str) -> None:
        """Begin an answer."""
        self._heading = heading
        self.answers[heading], self.charts[heading] = [], []

    def say(self, sentence: str) -> None:
        """Add to the answer."""
        self.answers[self._heading].append(_tidy(sentence))

    def advise(self, sentence: str) -> None:
        """Say what to change. The verdict begins with these."""
        self.verdict.insert(self.changes, _tidy(sentence))
        self.changes += 1

    def conclude(self, sentence: str) -> None:
        """Add to the verdict."""
        self.verdict.append(_tidy(sentence))

    def warn(self, sentence: str) -> None:
        """Note something that undermines the answers."""
        self.warnings.append(_tidy(sentence))

    def cannot_tell(self, finding: str, what: str) -> None:
        """Leave a finding open, in the answer and in the verdict."""
        self.say(f"{self.excuse} {what}.")
        self.unanswered[finding] = what

    def chart(self, title: str, rows: dict[str, Estimate], mark: float | None = None) -> None:
        """Add a plot to the answer."""
        if rows:
            self.charts[self._heading].append(Chart(title, [*rows.items()], mark))

    def quote(self, name: str, found: Estimate) -> str:
        """Keep a figure, and give it as text."""
        self.figures[name] = found
        return written(found)


def _tidy(sentence: str) -> str:
    return printable(sentence[0].upper() + sentence[1:])
