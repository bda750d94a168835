"""Any view or action as named numbers, with nothing written for its game."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from functools import cache, lru_cache
from typing import Any, get_args

import attrs

from kingdoms.core.action import Action
from kingdoms.core.declaring.annotations import Seat, field_types, marks_within, meaning
from kingdoms.core.messages.phrases import spelt
from kingdoms.core.messages.plain import plain
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.state import Extensible
from kingdoms.core.view import View
from kingdoms.pieces.box import Zone, members
from kingdoms.pieces.counters import Badge
from kingdoms.pieces.sight import Sight, own_sight
from kingdoms.pieces.spread import Spread
from kingdoms.search.thinking import lead

Facts = dict[str, float]

KIND = "is "
LARGEST = 1e9  # anything larger is a seed or a set of bits, and no amount
MAX_ITEMS = 400  # of one collection
EACH_PIECE = 6  # the facts of a piece or field that others may not crowd out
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
        if not key.per_seat:
            kind = Seat if isinstance(key, Badge) else key.kind
            _note_seats(facts, key.name, values[0], kind, seat or 0, rules.players)
    for key, value in holder.extras:
        if isinstance(value, Sight | Spread):
            sight = value if isinstance(value, Sight) else own_sight(value, seat or 0)
            _note_cards(facts, sight, seat or 0)
        elif not key.is_described:
            facts[f"{key.name} is set"] = 1
            _note(facts, key.name, value, seat, rules.players)
    return facts


def of_view(view: View) -> Facts:
    """Every field, with the seats counted from the viewer's."""
    facts = of_variants(view, view.rules, view.seat)
    cls: Any = type(view)
    players = view.rules.players
    for field in attrs.fields(cls):
        if field.name not in _NOT_FACTS:
            _note(facts, field.name, getattr(view, field.name), view.seat, players)
    for name, kind in _with_seats(cls):
        _note_seats(facts, name, getattr(view, name), kind, view.seat or 0, players)
    return facts


@cache
def _with_seats(view: type) -> list[tuple[str, Any]]:
    return [
        (name, kind) for name, kind in field_types(view).items() if "seat" in marks_within(kind)
    ]


def _note_seats(facts: Facts, name: str, value: Any, kind: Any, seat: int, players: int) -> None:
    """Which rival each `Seat` is. Of two seats, `me` has said all."""
    if players < 3 or value is None:
        return
    said = meaning(kind)
    if said.is_seat and value != seat:
        facts[f"{name}=me+{(value - seat) % players}"] = 1
    elif isinstance(value, tuple) and get_args(said.bare)[-1:] == (...,):
        items = value[seat:] + value[:seat] if len(value) == players else value
        for place, item in enumerate(items[:MAX_ITEMS]):
            _note_seats(facts, f"{name}[{place}]", item, get_args(said.bare)[0], seat, players)


def _note_cards(facts: Facts, sight: Sight, seat: int) -> None:
    """For each place, its size, the sum of the known cards' facts, and its slots or its ends."""
    box = sight.box
    for number, (zone, pile) in enumerate(zip(box.zones[:-1], sight.piles, strict=False)):
        whose = "" if zone.seat is None else f"[{(zone.seat - seat) % box.players}]"
        name = zone.family + whose
        facts[f"{name} count"] = len(pile)
        for card in box.named([*pile, *members(sight.only_in(number))]):
            for fact, amount in _of_card(card):
                facts[name + fact] = facts.get(name + fact, 0) + amount
        for slot, card in _slots(zone, box.named(pile)):
            facts |= {f"{name} {slot}{fact}": amount for fact, amount in _of_card(card)}


def _slots(zone: Zone, cards: Sequence[Any]) -> Iterable[tuple[object, Any]]:
    if zone.size:
        return enumerate(cards)
    return [("top", cards[-1]), ("bottom", cards[0])] if cards and not zone.is_hand else []


@lru_cache(maxsize=4096, typed=True)
def _of_card(card: Any) -> list[tuple[str, float]]:
    """Which card it is, and its traits, such as its suit or its price."""
    if card is None:
        return []
    facts: Facts = {f" has {spelt(card)}": 1}
    if not isinstance(card, str | Enum):
        _note(facts, "", card, None, 0)
    return [*facts.items()]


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
        held = [*value]
        facts[f"{name} count"] = len(held)
        for member in held:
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
    taken, turns = Counter[str](), {}
    for name in varying:
        if name not in kinds:
            taken[piece := re.split(r"[ \[=]", name)[0]] += 1
            turns[name] = min(taken[piece], EACH_PIECE + 1)
    return (*kinds, *sorted(turns, key=turns.__getitem__)[:most])


def row(facts: Facts, names: Sequence[str]) -> list[float]:
    """The numbers under these names, with 0 for any that is missing."""
    return [facts.get(name, 0.0) for name in names]
