"""The things that a designer means by a choice: each action, and each value of its fields."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

import attrs

from kingdoms.core.action import Action
from kingdoms.core.declaring.action_table import Known, declared_by, terms
from kingdoms.core.declaring.question import Decline, asked
from kingdoms.core.makeup import is_shipped
from kingdoms.core.messages.phrases import spelt
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.stacking.building import as_ruleset
from kingdoms.core.support.words import printable
from kingdoms.running.uses import MAX_NAME, MOST_ACTIONS, kind_name

MOST_VALUES = 200  # of a field, beyond which they are places or amounts, and no pieces
FEW_TUPLES = 12  # beyond which tuples of numbers are squares
PRICE = "price"
TOTALS = ""  # the group of what only sums up other items
PRICED = "the priced actions"


class Item(NamedTuple):
    """Something to choose.

    Attributes:
        name: Such as `buy Mill`, `send rival=1` or `swap`.
        group: What it is held against: a field's other values, or a question's other answers.
        is_value: Whether it is a field's value, and not a whole action.
    """

    name: str
    group: str
    is_value: bool = False


class Catalogue:
    """The items of some rules.

    Attributes:
        declared: Those that the rules list and that are to be reported, in the rules' order.
    """

    def __init__(self, rules: AnyRuleset, old: "Catalogue | None", *, new_values: bool) -> None:
        self.rules = rules
        actions = (each for cls in type(rules).__mro__[::-1] for each in declared_by(cls))
        self._declarations = {each.action: each for each in actions}
        self._items: dict[Action, tuple[Item, ...]] = {}
        listed: dict[type, list[Action]] = {}
        with suppress(Exception):  # a ruleset need not list its actions
            for action in islice(rules.all_actions(), MOST_ACTIONS):
                listed.setdefault(type(action), []).append(action)
        listed.pop(Decline, None)
        self._fields = {kind: _fields_to_list(kind, ways) for kind, ways in listed.items()}
        every = [item for ways in listed.values() for way in ways for item in self._named(way)]
        self._kinds, self._names = {*map(kind_name, listed)}, {item.name for item in every}
        self._hidden: set[Item] = set()
        if old:
            self._hidden = {_declining(each.name) for each in old.rules.makeup.answers}
            kept = [k for k in listed if kind_name(k) in old._kinds and not self._has_price(k)]
            items = {item for kind in kept for way in listed[kind] for item in self._named(way)}
            self._hidden |= {item for item in items if item.name in old._names or not new_values}
        questions = [_declining(each.name) for each in rules.makeup.answers if each.optional]
        self.declared = [*filter(self.is_shown, dict.fromkeys([*every, *questions]))]

    def is_shown(self, item: Item) -> bool:
        """Whether the old rules lack it, or it has a price, which any rule may have upset."""
        return item not in self._hidden

    def old_values(self, group: str) -> int:
        """How many of a field's values the old rules had, which are not reported."""
        return sum(item.group == group and item.is_value for item in self._hidden)

    def offered(self, state: Any, legal: Sequence[Action]) -> dict[Item, list[Action]]:
        """Each item on offer, with the ways to take it."""
        found: dict[Item, list[Action]] = {}
        for action in legal:
            for item in self.items_of(state, action):
                found.setdefault(item, []).append(action)
        return found

    def items_of(self, state: Any, action: Action) -> tuple[Item, ...]:
        """What a player takes by this action."""
        if isinstance(action, Decline) and (now := asked(state)):
            return (_declining(now.question.name),)
        return self._named(action)

    def prices(self, state: Any, action: Action) -> dict[str, float]:
        """What it `pays`, by the counters' name, or else its fact or attribute called `price`."""
        declared = self._declarations.get(type(action))
        if declared and declared.payments and (found := terms(self.rules, state, action)):
            return {name.rpartition(".")[2]: price for name, price in found.prices.items()}
        price = getattr(action, PRICE, None)
        if declared and PRICE in declared.facts:
            price = Known(declared, self.rules, state, action)[PRICE]
        return {PRICE: float(price)} if isinstance(price, Real) else {}

    def _has_price(self, kind: type) -> bool:
        if declared := self._declarations.get(kind):
            return bool(declared.payments) or PRICE in (*declared.facts, *declared.fields)
        return hasattr(kind, PRICE)

    def _named(self, action: Action) -> tuple[Item, ...]:
        if (items := self._items.get(action)) is None:
            kind = type(action)
            if values := tuple(self._values(action)):
                items = (Item(kind_name(kind), TOTALS), *values)
            else:
                items = (Item(kind_name(kind), self._group_of(kind)),)
            if len(self._items) < MOST_ACTIONS:
                self._items[action] = items
        return items

    def _group_of(self, kind: type) -> str:
        declared = self._declarations.get(kind)
        if declared and declared.question:
            return declared.question.name
        return PRICED if self._has_price(kind) else kind_name(kind)

    def _values(self, action: Action) -> Iterator[Item]:
        kind, fields = kind_name(type(action)), attrs.asdict(action, recurse=False)
        if (listed := self._fields.get(type(action))) is None:
            listed = _fields_to_list(type(action), [action], is_whole_list=False)
        for field, is_split in listed.items():
            start = f"{kind} {field}=" if len(fields) > 1 else f"{kind} "
            if len(fields) == 1 and not is_split:
                names = [str(action)]
            else:
                values = _members(fields[field]) if is_split else [fields[field]]
                names = [start + text for text in [*map(_text, values)] or ["nothing"]]
            for name in dict.fromkeys(names):
                yield Item(printable(name)[: 2 * MAX_NAME], f"{kind}: {field}", is_value=True)


@lru_cache(maxsize=16)
def catalogue(rules: AnyRuleset, old: AnyRuleset | None, *, new_values: bool = True) -> Catalogue:
    """The items that some rules add to the old ones, or all of them if there are none.

    With `new_values`, a card or a tile that they add to an old action is an item too.
    """
    return Catalogue(rules, catalogue(old, None) if old else None, new_values=new_values)


def printed_game(rules: AnyRuleset) -> AnyRuleset | None:
    """The shipped game beneath the variants, or `None` if the game is a user's."""
    bare = rules.makeup.game
    return as_ruleset(bare, {}) if is_shipped(bare) else None


def _declining(question: str) -> Item:
    return Item(printable(f"decline {question}"), TOTALS)


def _fields_to_list(
    kind: Any, ways: Sequence[Action], *, is_whole_list: bool = True
) -> dict[str, bool]:
    """The fields whose values are items, and whether a value is several, as a set of cards is."""
    found = {}
    names = [field.name for field in attrs.fields(kind)]
    for name in names:
        values = {getattr(way, name) for way in ways}
        is_split = any(map(_is_several, values)) and not _are_coordinates(values)
        if is_split:
            values = {member for value in values for member in _members(value)}
        most = FEW_TUPLES * is_whole_list if _are_coordinates(values) else MOST_VALUES
        # A price beside a tile says what the tile costs, and is no choice of its own.
        if len(values) <= most and not (name == PRICE and names[1:]):
            found[name] = is_split
    return found


def _is_several(value: object) -> bool:
    if isinstance(value, tuple):
        return _is_bare(value) and not hasattr(value, "_fields")
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Enum)


def _is_bare(value: object) -> bool:
    """Whether it is a tuple with no notation of its own, as a card would have."""
    return isinstance(value, tuple) and type(value).__str__ is tuple.__str__


def _are_coordinates(values: Collection[Any]) -> bool:
    given = [value for value in values if value is not None]
    are_numbers = all(_is_bare(each) and all(type(n) is int for n in each) for each in given)
    return are_numbers and len({*map(len, given)}) == 1


def _members(value: Any) -> list[Any]:
    if isinstance(value, set | frozenset):
        return sorted(value, key=_text)  # whose own order differs between processes
    return [*value] if _is_several(value) else [value]


def _text(value: Any) -> str:
    return spelt(tuple(value) if _is_bare(value) else value)
