"""Which shape a type has. What the type leaves unsaid is taken from the values of trial games."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence, Set
from enum import Enum, Flag
from functools import partial
from operator import attrgetter, itemgetter
from types import UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

import attrs

from kingdoms.core.declaring.annotations import Between, Longest, field_types, meaning
from kingdoms.core.errors import RulesetError
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import quote
from kingdoms.encoding import shapes
from kingdoms.encoding.kinds import Pack
from kingdoms.encoding.seated import Seated
from kingdoms.encoding.shapes import Shape, Unfit
from kingdoms.encoding.trials import Seen
from kingdoms.pieces.places import Deck

MOST_FLAGS = 10_000
DEEPEST = 16


class Typed(Seated):
    """The row of a field or a key, by its type.

    Raises:
        RulesetError: The type has no shape, or a value does not fit it.
    """

    def __init__(self, name: str, kind: Any, seen: Seen, rules: AnyRuleset) -> None:
        self._name, players = name, rules.players
        decks = [each.box(rules) for each in rules.makeup.pieces if isinstance(each, Deck)]
        cards = [*dict.fromkeys(card for box in decks for card in box.cards)]
        try:
            self._shape = _shape(kind, seen, _Context(players, cards))
        except Unfit as unfit:
            raise self._fault(unfit) from None
        super().__init__(players, self._shape.length, is_hashed=True)
        for value in seen:  # so that a wrong type is refused before any training
            self.pack(value)

    def _packer(self, seat: int) -> Pack:
        pack = self._shape.pack

        def row(value: Any) -> bytes:
            try:
                return pack(value, seat)
            except Unfit as unfit:
                raise self._fault(unfit) from None

        return row

    def _fault(self, unfit: Unfit) -> RulesetError:
        return RulesetError(f"{self._name} cannot be encoded. It {unfit}.")


class _Context(NamedTuple):
    players: int
    cards: Sequence[Any]  # of all the declared decks
    between: Between | None = None  # of a tuple or set around it
    is_member: bool = False  # of a set, which needs its values listed
    depth: int = 0


def _shape(kind: Any, seen: Seen, at: _Context) -> Shape:
    bare, marks, is_optional = said = meaning(kind)
    if at.depth > DEEPEST:
        raise Unfit("is nested without end: define `encode` for this game")
    between = next((mark for mark in marks if isinstance(mark, Between)), at.between)
    longest = next((mark.length for mark in marks if isinstance(mark, Longest)), None)
    at = at._replace(between=between, depth=at.depth + 1)
    if bare in (Any, object, None) or isinstance(bare, TypeVar):
        bare, is_optional = _type_of(seen), is_optional or None in seen
    if is_optional:
        seen = seen.only(lambda value: value is not None)
    if said.is_seat:
        shape = shapes.a_seat(at.players)
    elif said.is_per_seat:
        item = _shape(get_args(bare)[0], seen.within(iter, tuple), at)
        shape = shapes.per_seat(item, at.players)
    else:
        shape = _bare_shape(bare, seen, at, longest)
    return shapes.optional(shape) if is_optional else shape


def _bare_shape(bare: Any, seen: Seen, at: _Context, longest: int | None) -> Shape:
    cls, inside = get_origin(bare) or bare, get_args(bare)
    if cls is Literal:
        shape = shapes.choice([each for each in inside if each is not None])
        return shapes.optional(shape) if None in inside else shape
    if cls in (Union, UnionType):
        tests = [(partial(_is_of, each), each) for each in inside]
        return shapes.either([(fits, _shape(each, seen.only(fits), at)) for fits, each in tests])
    if cls is bool:
        return shapes.ranged(0, 1)
    if cls is int:
        return _number(seen.only(lambda value: isinstance(value, int)), at)
    if cls is tuple and inside and inside[-1] is not ...:
        items = [seen.within(itemgetter(slice(n, n + 1)), tuple) for n in range(len(inside))]
        return shapes.record([_shape(*each, at) for each in zip(inside, items, strict=True)])
    if cls in (tuple, Sequence):
        return _tuple(inside[0] if inside else Any, seen, at, longest)
    if cls in (frozenset, Set):
        return _set(inside[0] if inside else Any, seen, at, longest)
    if isinstance(cls, type) and issubclass(cls, Flag):
        members = shapes.flags(shapes.choice([*cls]))
        return members._replace(pack=lambda value, seat: members.pack(frozenset(value), seat))
    if isinstance(cls, type) and issubclass(cls, Enum):
        return shapes.choice([*cls])
    if (names := _field_names(cls)) is not None:
        cards = [card for card in at.cards if type(card) is cls]
        is_card = cards and seen.keys() <= {*cards}
        return shapes.choice(cards) if is_card else _value(cls, names, seen, at)
    if cls is str:
        texts = ", ".join(sorted(map(quote, seen))[:8]) or "…"
        raise Unfit(f"holds any text: list all that it can be, as `Literal[{texts}]`")
    raise Unfit(
        f"holds a {getattr(cls, '__name__', cls)}: use whole numbers, enums, Literals, tuples, "
        "frozensets and frozen classes of those, or define `encode` for this game"
    )


def _number(seen: Seen, at: _Context) -> Shape:
    if at.between:
        return shapes.ranged(at.between.least, at.between.most)
    if at.is_member and seen and seen.is_limit(min(seen)) and seen.is_limit(max(seen)):
        return shapes.ranged(min(seen), max(seen))
    # A trained agent scores more than a random one, so there is a digit to spare.
    largest: int = max(map(abs, seen), default=0)
    return shapes.signed(max(2, (largest.bit_length() + 15) // 8))


def _tuple(item: Any, seen: Seen, at: _Context, longest: int | None) -> Shape:
    lengths = seen.within(lambda value: [len(value)], tuple)
    most = max(lengths, default=0)
    if not (longest or (most and (len(lengths) == 1 or lengths.is_limit(most)))):
        raise Unfit(
            f"has a tuple with no clear limit to its length ({most} in some random games): give "
            "the most that it can have, as `Annotated[tuple[…, ...], kingdoms.Longest(n)]`"
        )
    shape = _shape(item, seen.within(iter, tuple), at)
    if longest or len(lengths) > 1:
        return shapes.padded(shape, longest or most)
    return shapes.record([shape] * most)


def _set(item: Any, seen: Seen, at: _Context, longest: int | None) -> Shape:
    shape = _shape(item, seen.within(iter, frozenset), at._replace(is_member=not longest))
    if longest:
        return shapes.listed(shape, longest)
    if not 0 < shape.size <= MOST_FLAGS:
        raise Unfit(
            "has a set whose members are too many to list: give the range of their numbers, as "
            "`Annotated[frozenset[…], kingdoms.Between(least, most)]`, or how many it can have "
            "at once, with `kingdoms.Longest(n)` there"
        )
    return shapes.flags(shape)


def _value(cls: type, names: list[str], seen: Seen, at: _Context) -> Shape:
    """A named tuple, or a frozen class. A plain tuple may stand for the first."""
    fields, is_tuple = [], issubclass(cls, tuple)
    for place, name in enumerate(names):
        pick = itemgetter(slice(place, place + 1)) if is_tuple else _alone(attrgetter(name))
        try:
            values = seen.within(pick, tuple if is_tuple else cls)
            fields.append(_shape(field_types(cls).get(name, Any), values, at))
        except Unfit as unfit:
            raise Unfit(f"holds a {cls.__name__}, whose `{name}` {unfit}") from None
    return shapes.record(fields) if is_tuple else shapes.record(fields, cls, names)


def _alone(pick: Callable[[Any], Any]) -> Callable[[Any], list[Any]]:
    return lambda value: [pick(value)]


def _field_names(cls: Any) -> list[str] | None:
    if attrs.has(cls):
        return [field.name for field in attrs.fields(cls)]
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls)]
    return [*cls._fields] if hasattr(cls, "_fields") else None


def _type_of(seen: Seen) -> Any:
    """The type that these values have."""
    classes = {type(value) for value in seen if value is not None}
    if not classes:
        raise Unfit("has no type that says what it holds: write one, such as `int`")
    return Union[tuple(sorted(classes, key=attrgetter("__name__")))]  # noqa: UP007


def _is_of(kind: Any, value: Any) -> bool:
    bare = meaning(kind).bare
    cls = get_origin(bare) or bare
    return value in get_args(bare) if cls is Literal else cls is Any or isinstance(value, cls)
