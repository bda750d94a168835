"""The JSON Schema of a ruleset's views, actions and events."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from kingdoms.core.action import Action, Leave, Resign
from kingdoms.core.common_events import Chose, Declined, Ended, GameEnded, Left, Played, Resigned
from kingdoms.core.declaring.action_table import declared_by
from kingdoms.core.declaring.actions import RULES
from kingdoms.core.declaring.key import Key
from kingdoms.core.declaring.question import Decline
from kingdoms.core.errors import IllegalAction
from kingdoms.core.event import Event
from kingdoms.core.game import new_game
from kingdoms.core.makeup import is_shipped
from kingdoms.core.matches.keys import STANDINGS
from kingdoms.core.messages.phrases import Prompt
from kingdoms.core.messages.plain import plain
from kingdoms.core.outcome import Outcome
from kingdoms.core.protocol import AnyRuleset, Ruleset, RulesJson
from kingdoms.core.stacking.building import Rules, as_ruleset
from kingdoms.core.standings import Standings
from kingdoms.core.support.data import SentenceJson
from kingdoms.core.support.words import hyphenated
from kingdoms.core.view import View
from kingdoms.pieces import events
from kingdoms.pieces.counters import Badge, Counters
from kingdoms.pieces.place import Place
from kingdoms.pieces.places import Deck
from kingdoms.pieces.slots import Slots
from kingdoms.schemas.builder import (
    SCALARS,
    Schema,
    SchemaBuilder,
    closed_object,
    either,
    json_type,
)
from kingdoms.schemas.class_finder import ClassFinder

DIALECT = "https://json-schema.org/draft/2020-12/schema"
MOST_VALUES = 100
TEXT = {"type": "string"}
OF_CARDS = events.CardsMoved, events.CardsShown, events.CardsPassed
TOLD_BY = {
    Deck: (*OF_CARDS, events.CardsShuffled),
    Counters: (events.CountersChanged,),
    Badge: (events.BadgeMoved,),
    type(STANDINGS): (GameEnded,),
}


def schema(rules: Rules, **options: Any) -> dict[str, Any]:
    """A JSON Schema for all that a client is sent. Its `$defs` have `View`, `Action` and `Event`.

    It has the actions and events that are defined in, or imported into, the modules and bodies of
    the rules' classes, and the events of their pieces. It follows their annotations, each key's
    range or type, and each deck's cards. What has no annotation may be anything.
    `kingdoms.testing.check` holds real games to it.

    Args:
        rules: A `Ruleset`, or a name or class as for `ruleset`.
        **options: The options for a name or class.

    Raises:
        RulesetError: A name or option is wrong.
    """
    return SchemaWriter(as_ruleset(rules, options)).write()


class SchemaWriter:
    """Writes one ruleset's schema.

    Attributes:
        members: The definition of each class of view, action and event, once it is written.
    """

    def __init__(self, rules: AnyRuleset) -> None:
        self.rules, self.finder = rules, ClassFinder(type(rules))
        self.builder = SchemaBuilder(self.finder.names)
        self.declared = [each for cls in type(rules).__mro__ for each in declared_by(cls)]
        self.members: dict[type, Schema] = {}

    def write(self) -> Schema:
        """The whole schema."""
        builder = self.builder
        unions = {base: builder.define(base, base.__name__, dict) for base in (View, Action, Event)}
        self._define_shared()
        refusal = builder.of(IllegalAction)
        classes = dict.fromkeys([*self._views(), *self._actions_and_events()])
        for base in unions:
            kinds = [cls for cls in classes if issubclass(cls, base)]
            if base is View and len(kinds) == 1:
                builder.definition(View).update(self._view(kinds[0]))
                self.members[kinds[0]] = builder.definition(View)
                continue
            kinds.sort(key=lambda cls: cls.__name__)
            builder.definition(base)["anyOf"] = [self._member(base, cls) for cls in kinds]
            self.members |= {cls: builder.definition(cls) for cls in kinds}
        return {
            "$schema": DIALECT,
            "title": "Message",
            "description": f"A view, an action, an event or a refusal of {self.rules}.",
            "anyOf": [*unions.values(), refusal],
            "$defs": builder.definitions,
        }

    def _define_shared(self) -> None:
        """Define what every game sends. These rules' options are known, so they are listed."""
        builder = self.builder
        builder.of(RulesJson)
        rules = builder.definition(RulesJson)["properties"]
        options = dict.fromkeys(self.rules.options, builder.of(float | str | bool | None))
        rules["options"] = closed_object(options | {"players": builder.of(int)})
        sentence = {name: builder.of(kind) for name, kind in SentenceJson.__annotations__.items()}
        builder.define(Outcome, "Outcome", lambda: builder.fields(Outcome, **sentence))
        builder.of(Prompt)

    def _views(self) -> Iterator[type]:
        """The classes of the opening's views, and any that the rules' bodies name."""
        opening = new_game(self.rules, seed=0)
        yield from (type(opening.view(seat)) for seat in (None, *range(self.rules.players)))
        for cls in type(self.rules).__mro__:
            if not is_shipped(cls):
                members = (each for each in vars(cls).values() if isinstance(each, type))
                yield from (each for each in members if issubclass(each, View))

    def _actions_and_events(self) -> Iterator[type]:
        yield from (Resign, Leave, Played, Resigned, Left, Ended)
        yield from (Decline, Declined, Chose)
        yield from map(type, self.rules.all_actions())
        for each in self.declared:
            yield from [each.action, each.event] if isinstance(each.says, str) else [each.action]
        for piece in self.rules.makeup.pieces:
            yield from (cls for kind in TOLD_BY if isinstance(piece, kind) for cls in TOLD_BY[kind])
        for cls in self.finder.classes:
            if issubclass(cls, Action | Event) and cls not in (Action, Event, GameEnded):
                yield cls

    def _member(self, base: Any, cls: Any) -> Schema:
        def make() -> Schema:
            if base is View:
                return self._view(cls)
            kind = {"type": "string", "enum": [hyphenated(cls.__name__)]}
            words = ["text"] if base is Event else ["notation", "label"]
            first = {"type": kind, **dict.fromkeys(words, TEXT)}
            return _allowing_own_dict(
                base, cls, self.builder.fields(cls, first, **self._untyped_fields(cls))
            )

        name = cls.__name__.removesuffix(base.__name__) + base.__name__
        return self.builder.define(cls, name, make)

    def _untyped_fields(self, cls: Any) -> dict[str, Schema]:
        """The fields of a declared class that have no annotation, but do have known values."""
        found: dict[str, Schema] = {}
        if cls in OF_CARDS:
            decks = [each for each in self.rules.makeup.pieces if isinstance(each, Deck)]
            found["cards"] = _array(either(*map(self._card, decks), self.builder.of(None)))
        for each in self.declared:
            if cls in (each.action, getattr(each, "event", None)):
                known = dict.fromkeys(RULES, self.rules)
                ranges = {name: values(known) for name, values in each.ranges.items()}
                ranges |= each.question.ranges if each.question else {}
                bare = [f.name for f in attrs.fields(cls) if not f.type and f.name in ranges]
                found |= {name: self._of_values(ranges[name]) for name in bare}
                seats = re.findall(r"\b[Ss]eat {(\w+)}", getattr(cls, "_phrase", ""))
                found = dict.fromkeys(seats, self.builder.of(int)) | found
        return found

    def _view(self, cls: type) -> Schema:
        keys = {key.family: key for key in self.rules.makeup.keys}
        declared = {key.name: key for key in self.rules.makeup.described_keys}
        shown = {
            name: self._key(key)
            for name, key in sorted((keys | declared).items())
            if name[0] != "_" and (key.public or key.secret)
        }
        # A key that does not describe itself is left out while it has its default.
        always = [name for name in shown if name in declared]
        pieces = self.rules.makeup.pieces
        laid = {each.name: self._place(each) for each in pieces if isinstance(each, Place)}
        if STANDINGS in pieces:
            laid["match"] = self.builder.of(Standings)
        extras = {"type": "object", "properties": shown | laid, "required": [*always, *laid]}
        found = self.builder.fields(cls, rules=self.builder.of(Ruleset), extras=extras)
        return _allowing_own_dict(View, cls, found)

    def _place(self, place: Place[Any]) -> Schema:
        card = self._card(place.deck)
        lists = {
            "cards": (either(card, self.builder.of(None)), "Its cards, with null for one unknown."),
            "known": (card, "The cards that are known to be here, if not always where."),
            "possible": (card, "The cards that each null may be."),
        }
        shape = closed_object(
            {name: {"description": about} | _array(each) for name, (each, about) in lists.items()}
        )
        if isinstance(place, Slots):
            shape = _array(closed_object(shape["properties"] | {"face_up": {"type": "boolean"}}))
        return _array(shape) if place.per_seat else shape

    def _card(self, deck: Any) -> Schema:
        return self._among((*deck.box(self.rules).numbers,))

    def _key(self, key: Key[Any]) -> Schema:
        is_many = isinstance(key.default, tuple | frozenset)
        if key.between or key.among is not None:
            shape = self.builder.of(int) if key.between else self._among(key.among or ())
            if is_many and key.default not in (key.among or ()):
                shape = _array(shape)
        elif key.kind is not None:
            shape = self.builder.of(key.kind)
        else:
            # A count that starts at 0 may yet hold a fraction.
            kind = {int: float, type(None): Any}.get(type(key.default), type(key.default))
            shape = self.builder.of(kind)
        # Its default need not be of its type, and others see None in the place of a secret.
        others = [plain(key.default), None] if key.secret else [plain(key.default)]
        for value in others:
            if not self.builder.fits(shape, value):
                shape = either(shape, json_type(value))
        return _array(shape) if key.per_seat else shape

    def _among(self, values: tuple[object, ...]) -> Schema:
        data = [plain(value) for value in values]
        is_short = 0 < len(data) <= MOST_VALUES and all(isinstance(d, (*SCALARS,)) for d in data)
        return {"enum": [*dict.fromkeys(data)]} if is_short else self._of_values(values)

    def _of_values(self, values: Iterable[object]) -> Schema:
        """The schema of these values' types."""
        shapes = []
        for value in {type(value): value for value in values}.values():
            if type(value) is tuple:
                items = [item for each in values if type(each) is tuple for item in each]
                shapes.append(_array(self._of_values(items)))
            else:
                shapes.append(self.builder.of(type(value)))
        return either(*shapes)


def _array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _allowing_own_dict(base: Any, cls: Any, definition: Schema) -> Schema:
    """A class that writes its own `to_dict` may leave out fields, and add others."""
    is_own = cls.to_dict is not base.to_dict
    return definition | {"required": [], "additionalProperties": True} if is_own else definition
