"""A ruleset's shuffles and rolls as questions with exact odds.

The rules cannot pause for an answer. So they run under a `Script` of the answers so far, stop at
the first question beyond it, and run again from the top once that is answered.
"""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import attrs

from kingdoms.core.chance import SEEDS, STEERING, Steered, below, generator
from kingdoms.core.errors import RulesetError

MAX_OUTCOMES = 1000

Answer = int | tuple[int, ...]
Use = tuple[int, int]  # the seed of a stream or of a key, and how often it was used before
Uses = Mapping[Use, tuple[int, Answer]]  # the size of each question, and its answer


@attrs.frozen
class Roll:
    """Which number from `low` up to `high`? A wide range is narrowed in several steps."""

    name: str
    low: int
    high: int
    first: int  # what players call the lowest result: dice start at 1

    def answer(self) -> Answer | None:
        return self.low if self.high - self.low == 1 else None

    def odds(self) -> list[tuple[int, float]]:
        size, width = self.high - self.low, self._width()
        return [(n, min(width, size - low) / size) for n, low in enumerate(range(0, size, width))]

    def allows(self, outcome: int) -> bool:
        return 0 <= outcome * self._width() < self.high - self.low

    def after(self, outcome: int) -> Roll:
        low = self.low + outcome * self._width()
        return Roll(self.name, low, min(low + self._width(), self.high), self.first)

    def describe(self, outcome: int) -> str:
        rest = self.after(outcome)
        least, most = rest.low + self.first, rest.high - 1 + self.first
        return f"{self.name}: {least}" + (f" to {most}" if most > least else "")

    def _width(self) -> int:
        return -((self.low - self.high) // MAX_OUTCOMES)


@attrs.frozen
class Shuffle:
    """Which item comes next? Equal items are one outcome, numbered by the first one's place."""

    name: str
    items: Sequence[Any]
    left: Mapping[int, tuple[int, ...]]
    order: tuple[int, ...] = ()

    @classmethod
    def of(cls, name: str, items: Sequence[Any]) -> Shuffle:
        if len(items) > MAX_OUTCOMES:
            raise RulesetError(
                f"Chance nodes can shuffle {MAX_OUTCOMES:,} items at most, not {len(items):,}."
            )
        left: dict[int, tuple[int, ...]] = {}
        for place, item in enumerate(items):
            first = items.index(item)
            left[first] = (*left.get(first, ()), place)
        return cls(name, items, left)

    def answer(self) -> Answer | None:
        return sum(self.left.values(), self.order) if len(self.left) < 2 else None

    def odds(self) -> list[tuple[int, float]]:
        count = len(self.items) - len(self.order)
        return [(outcome, len(places) / count) for outcome, places in self.left.items()]

    def allows(self, outcome: int) -> bool:
        return outcome in self.left

    def after(self, outcome: int) -> Shuffle:
        left = dict(self.left)
        place, left[outcome] = left[outcome][0], left[outcome][1:]
        if not left[outcome]:
            del left[outcome]
        return Shuffle(self.name, self.items, left, (*self.order, place))

    def describe(self, outcome: int) -> str:
        return f"{self.name}[{len(self.order)}]: {self.items[outcome]} (#{outcome})"


ChanceQuestion = Roll | Shuffle


class Unanswered(BaseException):
    """The rules need more chance. It is no `Exception`, so that no ruleset catches it."""

    def __init__(self, question: ChanceQuestion) -> None:
        self.question = question


class Drawn(NamedTuple):
    """A key of a set-up that was left to chance."""

    deal: int  # which game of a match it is for, from 0
    key: str
    is_stream: bool


class Script:
    """Answers for one run of the rules, which within `with` also steer the streams.

    Each key that is drawn gets a seed, which only names it. A stream with any other seed was fixed,
    and asks no questions, unless this is a sample: all its streams are new.

    Attributes:
        uses: What chance has given so far in the game. The same use gives the same again.
        drawn: The keys so far, by their seeds.
    """

    def __init__(
        self, answers: Sequence[Answer], uses: Uses, drawn: Mapping[int, Drawn], is_sample: bool
    ) -> None:
        self._answers, self._is_sample = iter(answers), is_sample
        self._new: dict[Use, tuple[int, Answer]] = {}
        self.uses, self.drawn = uses, drawn

    def __enter__(self) -> Script:
        self._token = STEERING.set(self._generator)
        return self

    def __exit__(self, *error: object) -> None:
        STEERING.reset(self._token)
        if self._new:
            self.uses = {**self.uses, **self._new}

    def for_key(self, deal: int, key: str) -> Random:
        """The generator for one key of a set-up."""
        return _KeyGenerator(self, deal, key)

    def answer(self, use: Use, question: ChanceQuestion, size: int) -> Any:
        """What that use gave before, or else the next answer."""
        if not (known := self.uses.get(use) or self._new.get(use)):
            answer = question.answer()
            if answer is None and (answer := next(self._answers, None)) is None:
                raise Unanswered(question)
            known = self._new[use] = size, answer
        if known[0] != size or isinstance(known[1], int) != isinstance(question, Roll):
            raise RulesetError(
                "One Chance was used for two different draws: keep the rest that each use returns."
            )
        return known[1]

    def _generator(self, seed: int, used: int) -> Random:
        if self._is_sample or seed in self.drawn:
            return _StreamGenerator(self, (seed, used))
        return generator(seed, str(used))


def stream_results(uses: Uses, seed: int) -> list[Any]:
    """One stream's results, as `Setup.chance` reads them."""
    answers = [answer for (stream, _), (_, answer) in sorted(uses.items()) if stream == seed]
    return [answer + 1 if isinstance(answer, int) else [*answer] for answer in answers]


class _KeyGenerator(Steered):
    """The generator for one key of a set-up. Every method of `Random` ends in a question."""

    def __init__(self, script: Script, deal: int, key: str) -> None:
        self._script, self._deal, self._key = script, deal, key
        self._seed = below(SEEDS, generator(deal, f"stand-in for {key}"))
        self._used = itertools.count()
        self.gauss_next = None
        self._note(is_stream=False)

    def stream(self) -> int:
        self._note(is_stream=True)
        return self._seed

    def order(self, items: Sequence[Any]) -> Sequence[int]:
        order: tuple[int, ...] = self._ask(Shuffle.of(self._key, items), len(items))
        return order

    def below(self, count: int) -> int:
        number: int = self._ask(Roll(self._key, 0, max(count, 1), 0), count)
        return number

    _randbelow = below  # behind `choice`, `randrange`, `sample` and `shuffle`

    def getrandbits(self, k: int, /) -> int:
        return self.below(2**k)

    def random(self) -> float:
        return self.below(SEEDS) / SEEDS

    def _ask(self, question: ChanceQuestion, size: int) -> Any:
        return self._script.answer((self._seed, next(self._used)), question, size)

    def _note(self, *, is_stream: bool) -> None:
        script = self._script
        script.drawn = {**script.drawn, self._seed: Drawn(self._deal, self._key, is_stream)}


class _StreamGenerator(Steered):
    """The generator for one use of a stream."""

    def __init__(self, script: Script, use: Use) -> None:
        self._script, self._use = script, use

    def order(self, items: Sequence[Any]) -> Sequence[int]:
        question = Shuffle.of("shuffle", items)
        order: tuple[int, ...] = self._script.answer(self._use, question, len(items))
        return order

    def below(self, count: int) -> int:
        number: int = self._script.answer(self._use, Roll("roll", 0, max(count, 1), 1), count)
        return number

    def for_key(self, key: str) -> Random:
        # A match uses its stream once for each game after the first.
        return self._script.for_key(self._use[1] + 1, key)
