"""The things that an action names, each as one word to click, for pictures and for `pick`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from kingdoms.core.action import Action
from kingdoms.core.errors import KingdomsError
from kingdoms.core.messages.phrases import spelt
from kingdoms.pieces.box import Box
from kingdoms.pieces.places import Deck
from kingdoms.pieces.slots import Slots

if TYPE_CHECKING:
    from kingdoms.core.protocol import AnyRuleset

SEAT_FIELDS = ("seat", "rival", "opponent", "partner", "player", "target", "other", "victim")


class Word(NamedTuple):
    """A part of an action's notation. A card is one, even if it is written with spaces.

    Attributes:
        written: As the notation has it.
        click: What a click on it gives. That is the same, unless it could be taken for a card.
        field: The action's field that it stands in, if the action names a card or a slot.
        is_card: Whether it is a card of a declared deck.
        is_slot: Whether it is the number of a declared slot.
    """

    written: str
    click: str
    field: str = ""
    is_card: bool = False
    is_slot: bool = False


def words_of(rules: AnyRuleset, action: Action) -> list[Word]:
    """An action's notation, in order."""
    text, boxes = str(action), _boxes(rules)
    spans: dict[tuple[int, int], Word] = {}
    slots = _slot_clicks(rules, action)
    for field, value in _fields(action).items() if boxes else ():
        own = slots.get(field, {})
        cards = [] if own else _cards(rules, type(action), field, value)
        for written in own or map(spelt, cards or [value]):
            click = own.get(written, written if cards else _apart(boxes, field, written))
            found = re.finditer(rf"(?<![^\s,({{]){re.escape(written)}(?![^\s,)}}])", text)
            free = [m.span() for m in found if not any(a <= m.start() < b for a, b in spans)]
            # A card may be called what the verb is.
            if span := min(free, key=lambda span: span[0] == 0, default=None):
                spans[span] = Word(written, click, field, bool(cards), bool(own and click))
    if not any(word.is_card or word.is_slot for word in spans.values()):
        return [Word(word, word) for word in text.split()]
    words, done = [], 0
    for (start, end), word in [*sorted(spans.items()), ((len(text), 0), None)]:
        between = [each for each in text[done:start].split() if each.strip(",(){}")]
        words += [Word(each, _apart(boxes, "word", each)) for each in between]
        words += [word] if word else []
        done = end
    return words


def slot_click(rules: AnyRuleset, place: Slots[Any], seat: int | None, at: int) -> str:
    """`slot=2` for a shared slot or the mover's own, and `slot=1:2` where seat 1 is named."""
    number = [each.name for each in _slots(rules)].index(place.family)
    return f"slot{number or ''}={'' if seat is None else f'{seat}:'}{at}"


def _slot_clicks(rules: AnyRuleset, action: Action) -> dict[str, dict[str, str]]:
    """The click for each word of a field that is called a slot.

    Such a field is of the seat in an earlier field, if any, which then takes no click of its own.
    """
    found: dict[str, dict[str, str]] = {}
    owner, seat = "", None
    for field, value in _fields(action).items() if _slots(rules) else ():
        values = [*value] if type(value) in (tuple, frozenset) else [value]
        if not all(type(each) is int for each in values):
            continue
        if re.search(r"(^|_)slots?(\d|_|$)", field):
            place = max(
                _slots(rules),
                key=lambda p: (p.label.replace(" ", "_") in field, p.per_seat or seat is None),
            )
            whose = seat if place.per_seat else None
            found[field] = {str(at): slot_click(rules, place, whose, at) for at in values}
            found |= {} if whose is None else {owner: {str(whose): ""}}
        elif is_seat_field(field) and type(value) is int:
            owner, seat = field, value
    return found


def is_seat_field(field: str) -> bool:
    """Only the name of its field tells a seat from another number."""
    return not {*field.split("_")}.isdisjoint(SEAT_FIELDS)


def _apart(boxes: tuple[Box, ...], field: str, written: str) -> str:
    """`seat=2`, where there is a card `2`."""
    if all(written not in _notations(box) for box in boxes):
        return written
    return f"{'seat' if is_seat_field(field) else field}={written}"


def _cards(rules: AnyRuleset, kind: type, field: str, value: Any) -> list[Any]:
    """The cards that a field holds: one, several or none."""
    for box in _boxes(rules):
        for cards in _readings(value):
            is_ours = cards and all(spelt(card) in _notations(box) for card in cards)
            if is_ours and (type(cards[0]) is not int or _is_for_cards(rules, box, kind, field)):
                return cards
    return []


def _readings(value: Any) -> Iterator[list[Any]]:
    yield [value]
    if type(value) in (tuple, frozenset):
        yield [*value]


@lru_cache(maxsize=256)
def _is_for_cards(rules: AnyRuleset, box: Box, kind: type, field: str) -> bool:
    """A number is a card if its field is called one, or takes just the deck's numbers."""
    if {name.removesuffix("s") for name in field.split("_")} & {"card", box.noun}:
        return True
    with suppress(KingdomsError, NotImplementedError):
        alike = (_fields(action) for action in rules.all_actions() if type(action) is kind)
        taken = {fields.get(field) for fields in alike}
        return taken == {*box.cards} and not is_seat_field(field)
    return False


def _fields(action: Action) -> dict[str, Any]:
    return attrs.asdict(action, recurse=False) if attrs.has(type(action)) else {}


@lru_cache(maxsize=64)
def _boxes(rules: AnyRuleset) -> tuple[Box, ...]:
    return tuple(each.box(rules) for each in rules.makeup.pieces if isinstance(each, Deck))


@lru_cache(maxsize=64)
def _slots(rules: AnyRuleset) -> tuple[Slots[Any], ...]:
    """Those of the seats come first."""
    found = [each for each in rules.makeup.pieces if isinstance(each, Slots)]
    return tuple(sorted(found, key=lambda each: not each.per_seat))


@lru_cache(maxsize=64)
def _notations(box: Box) -> frozenset[str]:
    return frozenset(box.notations)
