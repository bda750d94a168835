"""Declared keys, questions and pieces as rows of numbers. Trained models depend on their order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum, Flag
from functools import lru_cache, partial
from typing import Any, NamedTuple

from kingdoms.core.declaring import hidden
from kingdoms.core.declaring.action_table import every
from kingdoms.core.declaring.annotations import Between, Longest, Seat, marks_within
from kingdoms.core.declaring.key import REVEALED, Key
from kingdoms.core.declaring.piece import Piece
from kingdoms.core.declaring.question import DECLINE, QUEUE, Asked, Question, asked
from kingdoms.core.protocol import AnyRuleset, Ruleset
from kingdoms.core.view import View
from kingdoms.encoding.cards import DeckRows
from kingdoms.encoding.fields import key_kind, stated_layout
from kingdoms.encoding.kinds import remembering
from kingdoms.encoding.numbers import digits, one_hot
from kingdoms.encoding.rows import FIRST_ROWS, remembered
from kingdoms.pieces.counters import Badge
from kingdoms.pieces.place import Place
from kingdoms.pieces.places import Deck

Block = Callable[[Any, int], bytes]  # of a key's value, as a seat sees it


class KeyRow(NamedTuple):
    """The row of a key or a question.

    Attributes:
        name: Its name.
        reads: All the keys whose values it depends on.
        pack: What gives it for a view.
    """

    name: str
    reads: Sequence[Key[Any]]
    pack: Callable[[View], bytes]


class Declared(NamedTuple):
    """The rows that follow from what a ruleset declares, in order.

    Attributes:
        keys: One for each key that has a range and that some seat can see, and for each question.
        decks: Those of each deck's places.
    """

    keys: Sequence[KeyRow]
    decks: Sequence[DeckRows]

    def encode(self, view: View) -> dict[str, Sequence[int]]:
        """The view's rows by name."""
        rows: dict[str, Sequence[int]] = {row.name: row.pack(view) for row in self.keys}
        for deck in self.decks:
            rows |= zip(deck.names, deck.rows(view.get(deck.store), view.seat or 0), strict=True)
        return rows


@remembered
def declared(rules: AnyRuleset) -> Declared:
    """A ruleset's."""
    makeup, rows = rules.makeup, []
    layout = stated_layout(rules)
    is_written = makeup.game.encode is not Ruleset.encode
    taken = [row.name for row in layout.rows] if layout else () if is_written else FIRST_ROWS
    for key in makeup.keys:
        if block := _block(rules, key):
            is_namesake = key.name in taken and (isinstance(key, Piece) or not is_written)
            name = f"piece {key.name}" if is_namesake else key.name
            reads = [*key.each(range(rules.players)), *([REVEALED] if key.secret else [])]
            rows.append(KeyRow(name, reads, partial(_key_row, key, block)))
    for question in makeup.answers:
        rows.append(KeyRow(f"question {question.name}", [QUEUE], partial(_question_row, question)))
    decks = [
        DeckRows(each.store, each.box(rules)) for each in makeup.pieces if isinstance(each, Deck)
    ]
    return Declared(rows, decks)


def clockwise(view: View) -> list[int]:
    """Every seat, from the viewing one. A spectator looks over seat 0's shoulder."""
    first = view.seat or 0
    return [*range(first, view.rules.players), *range(first)]


def _block(rules: AnyRuleset, key: Key[Any]) -> Block | None:
    """How a key is encoded, unless it has no row."""
    if isinstance(key, Place) or key.name[0] == "_" or not (key.public or key.secret):
        return None
    kind = Seat | None if isinstance(key, Badge) else key.kind
    if not any(map(_is_ours, marks_within(kind))):
        has_range = key.between or key.among is not None or isinstance(key.default, int | Enum)
        if key.is_described and has_range:
            row = remembering(partial(_value_row, key))
            return lambda value, seat: row(value)
        if any(part.encode is not Ruleset.encode for part in rules.makeup.parts):
            return None  # a hand-written row may show it
    packs = [*map(key_kind(rules, key, kind).seen_from, range(rules.players))]
    return lambda value, seat: packs[seat](value)


def _is_ours(mark: object) -> bool:
    return mark in ("seat", "per seat") or isinstance(mark, Between | Longest)


def _key_row(key: Key[Any], block: Block, view: View) -> bytes:
    seats, row = clockwise(view), b""
    for own in key.each(seats):
        shown = block(view.get(own), seats[0])
        if key.secret:
            seers = (hidden.is_seen_by(view, own, seat) for seat in seats)
            row += bytes([own.name in view.get(hidden.FACE_DOWN), *seers])
            shown = shown if hidden.is_seen(view, own) else bytes(len(shown))
        row += shown
    return row


def _value_row(key: Key[Any], value: Any) -> bytes:
    among = key.among
    if among is None and isinstance(key.default, Enum):
        among = tuple(type(key.default))
    if among is not None:
        is_many = isinstance(value, tuple | frozenset | Flag) and value not in among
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


def _question_row(question: Question, view: View) -> bytes:
    seats = clockwise(view)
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
