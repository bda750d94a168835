"""The words that every game's pictures share."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Set
from enum import Enum
from inspect import cleandoc
from itertools import chain, repeat
from typing import Any, NamedTuple, get_args

import attrs

from kingdoms.core.action import Action
from kingdoms.core.declaring import hidden
from kingdoms.core.declaring.annotations import field_types, meaning
from kingdoms.core.declaring.key import Key
from kingdoms.core.matches.keys import standings
from kingdoms.core.playing import leaving
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import listing
from kingdoms.core.view import View
from kingdoms.drawing.names import named
from kingdoms.drawing.text import width
from kingdoms.pieces.clicking import SEAT_FIELDS, words_of

LONGEST_NAME = 24


def status(view: View) -> str:
    """How any match stands, whose turn it is and what for, or the result."""
    if view.outcome:
        return str(view.outcome)
    seats = [seat_name(view, seat) for seat in View.waiting.__get__(view)]
    turn = f"{listing(seats or [seat_name(view, 0)])} to {View.prompt.__get__(view) or 'move'}."
    return f"{match} {turn}" if (match := standings(view)) else turn


def seat_name(view: View, seat: int) -> str:
    """`Seat 1` or its player's name, with `(you)` in its own view, or `(left)`."""
    name = named(f"Seat {seat}")
    while width(name) > LONGEST_NAME:
        name = name[:-2] + "…"
    if seat in leaving.absent(view):
        return f"{name} (left)"
    return f"{name} (you)" if seat == view.seat else name


def name_column(view: View) -> int:
    """How many columns of text hold any seat's name."""
    return max(12, *(width(seat_name(view, seat)) for seat in range(view.rules.players)))


def pickable(view: View) -> set[str]:
    """The words of notation that the viewer could use now."""
    return {word for action in view.legal_actions for word in str(action).split()}


def in_fields(action: Action, fields: Collection[str]) -> set[str]:
    """The words of an action that stand in a field with one of these words in its name."""
    values = attrs.asdict(action, recurse=False) if attrs.has(type(action)) else {}
    found = (value for name, value in values.items() if {*name.split("_")} & {*fields})
    return {str(value) for value in found if isinstance(value, int | str)} & {*str(action).split()}


def pickable_seats(view: View) -> set[str]:
    """The words for the seats that the viewer could name now. Only a field's name tells."""
    seats, found = {*map(str, range(view.rules.players))}, set()
    for action in view.legal_actions:
        if named := in_fields(action, SEAT_FIELDS) & seats:
            words = words_of(view.rules, action)
            found |= {w.click for w in words if w.written in named and not w.is_card}
    return found


class Fact(NamedTuple):
    """A field or a key that nothing draws, with its type."""

    name: str
    value: object
    kind: Any


def extra_facts(view: View, drawn: type[View]) -> list[Fact]:
    """The fields beyond the class that is drawn, and the keys that are not described."""
    known, types = attrs.fields_dict(drawn), field_types(type(view))  # type: ignore[arg-type]
    fields = [f for f in attrs.fields(type(view)) if f.name not in known and f.name[0] != "_"]
    values = [
        Fact(f.name.replace("_", " "), getattr(view, f.name), types.get(f.name, f.type))
        for f in fields
    ]
    own = [(key, value) for key, value in view.extras if key.name[0] != "_"]
    return values + [Fact(key.name, value, key.kind) for key, value in own if not key.is_described]


def key_label(key: Key[Any]) -> str:
    """What players call a key."""
    return key.label or key.family.replace(".", " ").replace("-", " ")


def value_in_words(view: View, key: Key[Any]) -> str:
    """The value of a key, or of one seat's, as the viewer knows it; empty if there is none."""
    if not hidden.is_seen(view, key):
        is_there = key.name in view.get(hidden.FACE_DOWN) or not hidden.shows_presence(key)
        return "secret" if key.secret and is_there else ""
    value = view.get(key)
    is_empty = value is None or value is False or value in ((), frozenset(), "")
    return "" if is_empty and value == key.default else describe(value, kind=key.kind)


def item_types(kind: Any) -> Iterator[Any]:
    """The type of each item of a tuple or a set in turn, without end. `None` is not known."""
    types = [each for each in get_args(meaning(kind).bare) if each is not ...] or [None]
    return chain(types, repeat(types[-1]))


def describe(value: object, nested: bool = False, *, kind: Any = None) -> str:
    """Any value that a view may hold, in words. Only its type can say that it is a seat."""
    if kind is not None and meaning(kind).is_seat and not isinstance(value, tuple):
        return "nobody" if value is None else f"Seat {value}"
    if value is None or isinstance(value, bool):
        return {None: "-", True: "yes", False: "no"}[value]
    if isinstance(value, Enum):
        is_numbered = type(value.value) is int and not isinstance(value, int) and value.name
        return value.name.lower().replace("_", " ") if is_numbered else describe(value.value)
    if type(value).__str__ is not object.__str__:
        return str(value) or "-"
    types: dict[Any, Any] = field_types(type(value))  # type: ignore[arg-type]
    if attrs.has(type(value)):
        fields = attrs.asdict(value, recurse=False)  # type: ignore[arg-type]
        value = {name: item for name, item in fields.items() if name[0] != "_"}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        items = [
            f"{describe(key)} {describe(item, True, kind=types.get(key))}"
            for key, item in value.items()
        ]
    elif isinstance(value, Set):
        items = sorted(describe(item, True, kind=next(item_types(kind))) for item in value)
    elif isinstance(value, tuple | list):
        items = [
            describe(item, True, kind=own)
            for item, own in zip(value, item_types(kind), strict=False)
        ]
    else:
        return describe(value.to_json(), nested) if hasattr(value, "to_json") else str(value)
    return f"({', '.join(items)})" if nested else ", ".join(items) or "-"


def rules_in_brief(rules: AnyRuleset) -> dict[str, list[str]]:
    """The paragraphs of each part's docstring, by the part's name, the game's first."""
    found = {}
    for name, part in zip(rules.makeup.names, rules.makeup.parts, strict=True):
        brief = re.split(r"(?m)^(?:Attributes|Args|Examples?):$", cleandoc(part.__doc__ or ""))[0]
        paragraphs = re.split(r"\n\s*\n|\n(?=\s*- )", brief.strip().replace("`", ""))
        found[name] = [" ".join(words.split()) for words in paragraphs if words]
    return found
