"""What a tuning gives back."""

import attrs

from kingdoms.core.declaring.options import Scalar
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import printable
from kingdoms.simulation.reports.document import Bullets, Document, Section, Sentences
from kingdoms.simulation.reports.presentable import Presentable
from kingdoms.simulation.reports.wording import scale_of, title_of, written
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.tuning.aims import Aim


@attrs.frozen(repr=False)
class Tuning(Presentable):
    """What `tune` found. It prints as a few sentences, and shows in a notebook.

    Attributes:
        rules: The ruleset with the best options.
        options: Those options.
        is_met: Whether every aim was met on fresh deals, or `None` if they were too few to tell.
            For `min` or `max`, whether the options surely do better than those given.
        figures: Each aim's figures on those deals.
        before: The same, with the options as they were given.
        warnings: Whatever undermines the answer, in words.
        seed: The run's seed.
    """

    rules: AnyRuleset
    options: dict[str, Scalar]
    is_met: bool | None
    figures: dict[str, Estimate]
    before: dict[str, Estimate]
    warnings: list[str]
    seed: int
    _verdict: str
    _results: list[str]
    _method: str

    def _document(self) -> Document:
        section: Section = [
            Sentences([self._verdict], is_strong=True),
            Bullets(self._results),
            Sentences([self._method]),
            Sentences([f"Warning: {warning}" for warning in self.warnings], is_strong=True),
        ]
        data = {
            "rules": self.rules,
            "options": self.options,
            "is_met": self.is_met,
            "figures": self.figures,
            "before": self.before,
            "warnings": self.warnings,
            "seed": self.seed,
        }
        return Document("tuning", title_of(self.rules), data, [section])

    def __repr__(self) -> str:
        return f"<Tuning: {printable(self._verdict)}>"


def verdict_on(aim: Aim, best: dict[str, Scalar], is_met: bool | None, *, is_as_given: bool) -> str:
    """The sentence that names the best setting."""
    chosen = ", ".join(f"{name}={value}" for name, value in best.items())
    if is_met is None:
        return f"The best setting found is {chosen}, but the games do not confirm it."
    if aim.direction and is_met:
        return f"The best setting found is {chosen}, and it does better than the one given."
    if aim.direction:
        return f"No setting was found that does better. The best was {chosen}."
    if is_met:
        return f"The aim is met with {chosen}{', as it was' if is_as_given else ''}."
    return f"The aim is not met. The nearest is {chosen}."


def result_line(aim: Aim, name: str, found: Estimate, before: Estimate | None) -> str:
    """A figure, with what it should be and what it was."""
    line = f"{name}: {written(found)}"
    if not aim.direction:
        scale, unit = scale_of(found)
        line += (
            f", for an aim of {scale * aim.target:.4g}{unit} ± {scale * aim.tolerance(found):.3g}"
        )
    return f"{line}. It was {written(before)}." if before else f"{line}."
