"""Declared keys and waiting questions as rows of numbers. Trained models depend on their order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from kingdoms.core.declaring import hidden
from kingdoms.core.declaring.action_table import every
from kingdoms.core.declaring.key import Key
from kingdoms.core.declaring.question import DECLINE, QUEUE, Asked, Question, asked
from kingdoms.encoding.numbers import digits, one_hot

if TYPE_CHECKING:
    from kingdoms.core.view import View


def clockwise(view: View) -> list[int]:
    """Every seat, from the viewing one. A spectator looks over seat 0's shoulder."""
    first = view.seat or 0
    return [*range(first, view.rules.players), *range(first)]


def declared_rows(view: View, questions: Iterable[Question]) -> dict[str, Sequence[int]]:
    """A row for each key that has a range and that some seat can see, and for each question."""
    rows: dict[str, Sequence[int]] = {}
    seats = clockwise(view)
    for key in view.rules.makeup.described_keys:
        if (key.public or key.secret) and _has_range(key):
            rows[key.name] = b"".join([_key_row(view, own, seats) for own in key.each(seats)])
    for question in questions:
        rows[f"question {question.name}"] = _question_row(view, question, seats)
    return rows


def _has_range(key: Key[Any]) -> bool:
    return bool(key.between or key.among is not None or isinstance(key.default, int | Enum))


def _key_row(view: View, key: Key[Any], seats: list[int]) -> bytes:
    row = _value_row(key, view.get(key))
    if not key.secret:
        return row
    sight = [
        key.name in view.get(hidden.FACE_DOWN),
        *(hidden.is_seen_by(view, key, s) for s in seats),
    ]
    return bytes(sight) + (row if hidden.is_seen(view, key) else bytes(len(row)))


def _value_row(key: Key[Any], value: Any) -> bytes:
    among = key.among
    if among is None and isinstance(key.default, Enum):
        among = tuple(type(key.default))
    if among is not None:
        is_many = isinstance(value, tuple | frozenset) and value not in among
        held = [*value] if is_many else [value]
        return bytes([min(held.count(each), 255) for each in dict.fromkeys(among)])
    low, high = key.between or (0, 255)
    if isinstance(key.default, frozenset) or key.default == ():
        return bytes([min([*value].count(number), 255) for number in range(low, high + 1)])
    if key.default is None or not key.admits(key.default):
        low, value = low - 1, low - 1 if value == key.default else value  # zero is then "none"
    numbers = value if isinstance(key.default, tuple) else [value]
    if not all(isinstance(number, int) and low <= number <= high for number in numbers):
        raise key.fault(f"holds {value!r}: give its range, with `between` or `among`")
    return b"".join([digits(number - low, high - low) for number in numbers])


def _question_row(view: View, question: Question, seats: list[int]) -> bytes:
    queue = [each for each in view.get(QUEUE) if isinstance(each, Asked)]
    now = asked(view)
    now = now if now and now.question == question else None
    facts = dict(now.facts) if now else {}
    waiting = [seat for each in queue if each.question == question for seat in each.seats]
    row = [now is not None, *(min(waiting.count(seat), 255) for seat in seats)]
    for name, values in question.ranges.items():
        row += [name in facts and facts[name] == value for value in values]
    if question.sealed:
        own = (
            next((answer for seat, answer in now.given if seat == view.seat), None) if now else None
        )
        answers = _answers(view.rules, question)
        row += one_hot(answers.get(own), len(answers))
    return bytes(row)


@lru_cache(maxsize=64)
def _answers(rules: Any, question: Question) -> dict[object, int]:
    answers = [*every(rules.makeup.answers[question].actions, rules), DECLINE]
    return {answer: place for place, answer in enumerate(answers)}
