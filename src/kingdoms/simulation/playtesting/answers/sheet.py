"""A report while it is being written."""

from collections.abc import Sequence
from math import floor, log10
from typing import NamedTuple

import attrs

from kingdoms.core.support.words import listing, printable
from kingdoms.simulation.statistics.figures import Estimate

TOO_FEW, TOO_SHORT = "Too few games to tell", "A short play-test cannot tell"
MOST_NAMED = 6


class Chart(NamedTuple):
    """Some figures to plot together, and where they would be if nothing made a difference."""

    title: str
    rows: dict[str, Estimate]
    mark: float | None = None


@attrs.define
class AnswerSheet:
    """Sentences under their questions, with each figure that they quote.

    Attributes:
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
    _question: str = ""

    def ask(self, question: str) -> None:
        """Begin an answer."""
        self._question = question
        self.answers[question], self.charts[question] = [], []

    def say(self, sentence: str) -> None:
        """Add to the answer."""
        self.answers[self._question].append(_tidy(sentence))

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
            self.charts[self._question].append(Chart(title, rows, mark))

    def quote(self, name: str, found: Estimate) -> str:
        """Keep a figure, and give it as text."""
        self.figures[name] = found
        return written(found)


def written(found: Estimate) -> str:
    """A figure and its interval, to as many places as the interval's width deserves."""
    scale, unit = (100, "%") if found.is_share else (1, "")
    if not (width := scale * (found.high - found.low)):
        return f"exactly {scale * found.value:.6g}{unit}".replace("-", "−")
    places = min(max(0, -floor(log10(width / 3))), 1 if found.is_share else 4)
    value, low, high = (f"{scale * x:z,.{places}f}" for x in (found.value, found.low, found.high))
    value, low, high = (x[:-2] if x in ("0.0", "100.0") else x for x in (value, low, high))
    return f"{value}{unit} ({low} to {high})".replace("-", "−")


def some(names: Sequence[str]) -> str:
    """The first few of many."""
    more = [f"{len(names) - MOST_NAMED} more"] * (len(names) > MOST_NAMED)
    return listing([*names[:MOST_NAMED], *more])


def _tidy(sentence: str) -> str:
    return printable(sentence[0].upper() + sentence[1:])
