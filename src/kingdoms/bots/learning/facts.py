"""Any view or action as named numbers, with nothing written for its game."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any

import attrs

from kingdoms.core.action import Action
from kingdoms.core.messages.plain import plain
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.state import Extensible
from kingdoms.core.view import View
from kingdoms.search.thinking import lead

Facts = dict[str, float]

KIND = "is "
LARGEST = 1e9  # anything larger is a seed or a set of bits, and no amount
MAX_ITEMS = 400  # of one collection
_NOT_FACTS = {"rules", "legal_actions", "outcome", "extras"}


def of_action(action: Action) -> Facts:
    """Its kind and its fields."""
    kind = type(action).__name__
    facts = {KIND + kind: 1.0}
    _note(facts, kind, action, None, 0)
    return facts


def of_variants(holder: Extensible, rules: AnyRuleset, seat: int | None) -> Facts:
    """What variants keep under their keys in a view, or in a position that a seat has guessed."""
    facts: Facts = {}
    for key in rules.makeup.described_keys:
        values = [holder.get(each) for each in key.each(range(rules.players))]
        _note(facts, key.name, values if key.per_seat else values[0], seat, rules.players)
    for key, value in holder.extras:
        if not key.is_described:
            facts[f"{key.name} is set"] = 1
            _note(facts, key.name, value, seat, rules.players)
    return facts


def of_view(view: View) -> Facts:
    """Every field, with the seats counted from the viewer's."""
    facts = of_variants(view, view.rules, view.seat)
    for field in attrs.fields(type(view)):
        if field.name not in _NOT_FACTS:
            _note(facts, field.name, getattr(view, field.name), view.seat, view.rules.players)
    return facts


def _note(facts: Facts, name: str, value: Any, seat: int | None, players: int) -> None:
    if value is None or isinstance(value, str | Enum):
        facts[f"{name}={plain(value)}"] = 1
    elif isinstance(value, int | float):
        facts[name] = value if abs(value) < LARGEST else 0
        if value == seat:
            facts[f"{name}=me"] = 1  # the number may be a seat's
    elif attrs.has(type(value)) or hasattr(value, "_fields"):
        fields = getattr(value, "_fields", None) or attrs.fields_dict(type(value))
        for field in fields:
            _note(facts, f"{name}.{field}", getattr(value, field), seat, players)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            _note(facts, f"{name}.{key}", item, seat, players)
    elif isinstance(value, Sequence):
        facts[f"{name} count"] = len(value)
        items = [*value[:MAX_ITEMS]]
        if seat is not None and len(items) == players:  # it may have an item for each seat
            items = items[seat:] + items[:seat]
            if all(type(item) is int and abs(item) < LARGEST for item in items):
                facts[f"{name} lead"] = lead(items, 0)
        for place, item in enumerate(items):
            _note(facts, f"{name}[{place}]", item, seat, players)
    elif isinstance(value, Iterable):
        members = [*value]
        facts[f"{name} count"] = len(members)
        for member in members:
            facts[f"{name} has {'me' if member == seat else plain(member)}"] = 1
    elif hasattr(value, "to_json") or hasattr(value, "to_dict"):
        _note(facts, name, plain(value), seat, players)


def commonest(seen: Sequence[Facts], most: int) -> tuple[str, ...]:
    """The names that are worth a place: the kinds of action, then what is met most and varies."""
    counts = Counter(name for facts in seen for name in facts)
    values = Counter(fact for facts in seen for fact in facts.items())
    constant = {name for (name, _), count in values.items() if count == len(seen)}
    varying = sorted(counts.keys() - constant, key=lambda name: (-counts[name], name))
    kinds = [name for name in varying if name.startswith(KIND)]
    return (*kinds, *[name for name in varying if name not in kinds][:most])


def row(facts: Facts, names: Sequence[str]) -> list[float]:
    """The numbers under these names, with 0 for any that is missing."""
    return [facts.get(name, 0.0) for name in names]
