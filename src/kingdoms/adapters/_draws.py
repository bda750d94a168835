"""A ruleset's shuffles and rolls as questions with exact odds.

The rules cannot pause for an answer. So they run under a `Script` of the answers so far, stop at
the first question beyond it, and run again from the top once that is answered.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import attrs

from kingdoms.core.chance import SEEDS, STEERING, Chance, Steered, generator
from kingdoms.core.errors import RulesetError
from kingdoms.core.setup import Setup

MAX_OUTCOMES = 1000

Answer = int | tuple[int, ...]
Uses = Mapping[tuple[int, int], tuple[int, Answer]]
"""The size and the answer of each use of a stream, by the stream's seed and the use's number."""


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


class Script:
    """Answers for one run of the rules, which within `with` also steer every `Chance`.

    Attributes:
        uses: What the streams have given so far in the game. The same use gives the same again.
        fixed: The part of the set-up that is given. A stream in it asks no questions.
    """

    def __init__(self, answers: Sequence[Answer], uses: Uses, fixed: Mapping[str, Any]) -> None:
        self._answers = iter(answers)
        self.uses, self.fixed = uses, fixed

    def __enter__(self) -> Script:
        self._token = STEERING.set(self._generator)
        return self

    def _generator(self, seed: int, used: int) -> Random:
        # A stream that is given as a list runs on as seed 0.
        seeds = [0 if isinstance(value, list) else value for value in self.fixed.values()]
        return generator(seed, str(used)) if seed in seeds else _StreamGenerator(self, (seed, used))

    def __exit__(self, *error: object) -> None:
        STEERING.reset(self._token)

    def ask(self, question: ChanceQuestion) -> Any:
        answer = question.answer()
        if answer is None and (answer := next(self._answers, None)) is None:
            raise Unanswered(question)
        return answer


class ScriptedSetup(Setup):
    """A set-up that draws from a script.

    Attributes:
        streams: The keys of its streams. Each has the `stand_in_seed` of its place here.
    """

    def __init__(self, script: Script) -> None:
        super().__init__(script.fixed, lambda key: _KeyGenerator(script, key))
        self.streams: list[str] = []

    def chance(self, key: str = "chance") -> Chance:
        if key in self._given:
            return super().chance(key)
        if key not in self.streams:
            self.streams.append(key)
        return Chance(self.get(key, stand_in_seed(self.streams.index(key))))


def stand_in_seed(place: int) -> int:
    """A seed that only names a stream. It is far from those that a person would fix."""
    return SEEDS - 1 - place


def stream_results(uses: Uses, seed: int) -> list[Any]:
    """One stream's results, as `Setup.chance` reads them."""
    answers = [answer for (stream, _), (_, answer) in sorted(uses.items()) if stream == seed]
    return [answer + 1 if isinstance(answer, int) else [*answer] for answer in answers]


class _KeyGenerator(Steered):
    """The generator for one key of a set-up. Every method of `Random` ends in a question."""

    def __init__(self, script: Script, key: str) -> None:
        self._script, self._key = script, key
        self.gauss_next = None

    def order(self, items: Sequence[Any]) -> Sequence[int]:
        order: tuple[int, ...] = self._script.ask(Shuffle.of(self._key, items))
        return order

    def below(self, count: int) -> int:
        number: int = self._script.ask(Roll(self._key, 0, max(count, 1), 0))
        return number

    _randbelow = below  # behind `choice`, `randrange`, `sample` and `shuffle`

    def getrandbits(self, k: int, /) -> int:
        return self.below(2**k)

    def random(self) -> float:
        return self.below(SEEDS) / SEEDS


class _StreamGenerator(Steered):
    """The generator for one use of a stream."""

    def __init__(self, script: Script, use: tuple[int, int]) -> None:
        self._script, self._use = script, use

    def order(self, items: Sequence[Any]) -> Sequence[int]:
        order: tuple[int, ...] = self._ask(Shuffle.of("shuffle", items), len(items), tuple)
        return order

    def below(self, count: int) -> int:
        number: int = self._ask(Roll("roll", 0, max(count, 1), 1), count, int)
        return number

    def _ask(self, question: ChanceQuestion, size: int, kind: type) -> Any:
        script = self._script
        if self._use not in script.uses:
            script.uses = {**script.uses, self._use: (size, script.ask(question))}
        first_size, answer = script.uses[self._use]
        if first_size != size or not isinstance(answer, kind):
            raise RulesetError(
                "One Chance was used for two different draws: keep the rest that each use returns."
            )
        return answer
