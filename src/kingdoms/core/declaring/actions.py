"""An action in one place: its candidates, its conditions, its effect and its sentence."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import partial
from graphlib import CycleError, TopologicalSorter
from inspect import signature
from typing import Any, NamedTuple, NoReturn

import attrs

from kingdoms.core.action import Action
from kingdoms.core.declaring.conditions import Condition, Formula, FromPlace, Named, Price
from kingdoms.core.declaring.piece import Piece
from kingdoms.core.declaring.question import Question
from kingdoms.core.errors import RulesetError
from kingdoms.core.event import UNTOLD, Event
from kingdoms.core.makeup import as_seen_by
from kingdoms.core.messages.phrases import blanks, filled, of_told, spelt, told_in
from kingdoms.core.support.words import hyphenated, quote, suggestion

RULES = ("self", "rules")
POSITION = ("state", "seat")
NO_SENTENCE = '@action takes its sentence first, as in @action("Seat {seat} swaps.").'


class Payment(NamedTuple):
    """A price as it is paid."""

    price: str  # the fact that has the amount
    counters: Named
    to: Formula | None


class Declared:
    """An action that a ruleset declares.

    Attributes:
        action: Its `Action` class.
        event: Its `Event` class, if it has a sentence.
    """

    action: type[Any]
    event: type[Any]
    owner: type  # the class whose body holds it, which `belong_to` sets

    def __init__(
        self,
        says: str | Callable[..., Event],
        conditions: tuple[Condition | FromPlace | Price, ...],
        answers: Question | None,
        kind: type[Action] | None,
        event: str | None,
        label: str,
        values: Mapping[str, Any],
        method: Callable[..., Any],
    ) -> None:
        self.method, self.question = method, answers
        if not isinstance(answers, Question | None):
            raise self.fault(
                f"answers one Question, not {quote(answers)}: to tell cases apart, give it a fact"
            )
        self.name = (
            hyphenated(kind.__name__) if kind else method.__name__.strip("_").replace("_", "-")
        )
        self.__doc__ = method.__doc__
        self.asked_with = tuple(answers.ranges if answers else ())
        self._read_parameters(values, [each.name for each in conditions if isinstance(each, Price)])
        self.facts = {
            n: self._fact(n, given) for n, given in values.items() if n not in self.fields
        }
        self.ranges = {n: self._range(n, values[n]) for n in self.fields if n in values}
        says = (lambda: UNTOLD) if says == "" else says
        self.says = says if isinstance(says, str) else Formula.of(says)
        self.payments: list[Payment] = []
        self._pieces: list[Named] = []
        self.conditions = tuple(map(self._condition, conditions))
        self._find_ranges(is_needed=kind is None)
        self._check_names()
        self.action = kind or self._class(Action, self.name, self.fields, _notation)
        if len(attrs.fields(self.action)) != len(self.fields):
            raise self.fault(f"needs a parameter for each field of {self.action.__name__}")
        self.attributes = dict(zip(self.fields, attrs.fields_dict(self.action), strict=True))
        if label and kind:
            raise self.fault(f"has a class of its own, so give {kind.__name__} a `label` property")
        if not kind and "label" not in self.fields and (label := label or self._label_in(says)):
            self._check_known(label, [*self.fields])
            made: Any = self.action
            made._phrase, made.label = label, property(_sentence)
        if isinstance(says, str):
            self.event = self._class(Event, event or self.name, told_in(says), _sentence)
            self.event._phrase = of_told(says)

    def __call__(self, *arguments: object, **keywords: object) -> NoReturn:
        raise self.fault(
            "is played, and cannot be called: move its work to a method for both to call"
        )

    def belong_to(self, owner: type) -> None:
        self.owner = owner
        for named in self._pieces:
            named.look_in(owner)

    @property
    def loose_pieces(self) -> list[Piece[Any]]:
        """The pieces that it names, other than its class's attributes."""
        return [named.piece for named in self._pieces if not named.attribute]

    def _read_parameters(self, values: Mapping[str, Any], prices: list[str]) -> None:
        parameters = signature(self.method).parameters.values()
        starred = {each.name: each for each in parameters if each.kind is each.KEYWORD_ONLY}
        rules, *names = [n for n in Formula.of(self.method).names if n not in starred] or [""]
        if rules not in RULES or "state" not in names:
            raise self.fault("must take `self` and `state`, and then any fields")
        self.parameters = ("self", *names)
        self.keywords = tuple(
            name
            for name, each in starred.items()
            if each.default is each.empty or name in (*values, *prices)
        )
        self.fields = tuple(n for n in names if n not in (*POSITION, *self.asked_with, *prices))

    def _fact(self, name: str, given: Any) -> Formula:
        if isinstance(given, Piece | Iterable) and not isinstance(given, str | Mapping):
            raise self.fault(
                f"has values for {name}, which is no field. For the mover to choose one, make it a "
                f"parameter after `state`, before any `*`. A fact is a function: {name}=lambda: …"
            )
        return Formula.of(given)

    def _range(self, name: str, given: Any) -> Formula:
        if isinstance(given, Piece):
            raise self.fault(f"takes a place as a condition: write among({name}=…)")
        formula = Formula.of(given)
        as_fact = f"If {name} is a fact, and no choice, put it after a star: `(…, *, {name})`"
        if not {*formula.names} <= {*RULES}:
            raise self.fault(
                f"needs every value that {name} can ever have, from `self` alone. Give those that "
                f"it can have now with among(rule, reason, {name}=…). {as_fact}"
            )

        def listed(*rules: Any) -> Any:
            if not getattr(values := formula.function(*rules), "__iter__", None):
                raise self.fault(f"needs values listed for {name}, not {quote(values)}. {as_fact}")
            return values

        if callable(given) and not isinstance(given, type):
            return Formula(listed, formula.names)
        listed()
        return formula

    def _condition(self, given: Condition | FromPlace | Price) -> Condition:
        if isinstance(given, FromPlace):
            place = self._named(given.place)

            def every(rules: Any) -> Any:
                return place.under(as_seen_by(rules, self.owner)).every_value(rules)

            self.ranges.setdefault(given.field, Formula.of(every))
            return given.condition(place)
        if isinstance(given, Price):
            return self._price(given)
        if not isinstance(given, Condition):
            raise self.fault(
                f"takes need(…), among(…) and pays(…) as conditions, not {quote(given)}"
            )
        return given

    def _price(self, price: Price) -> Condition:
        if price.name in self.facts:
            raise self.fault(f"has two things called {price.name}: give each price its own name")
        if self.question and self.question.sealed and not price.counters.per_seat:
            raise self.fault("is a sealed answer, so each seat must pay from counters of its own")
        self.facts[price.name] = price.amount
        counters, to = self._named(price.counters), price.to
        if isinstance(to, Piece):
            to = Formula(self._named(to).of_seat, ("self", "seat"))
        earlier = [each.price for each in self.payments if each.counters.piece == price.counters]
        self.payments.append(Payment(price.name, counters, to))
        return price.condition(counters, earlier)

    def _named(self, piece: Piece[Any]) -> Named:
        self._pieces.append(Named(piece))
        return self._pieces[-1]

    def _label_in(self, says: object) -> str:
        """`Bid {coins}` from "Seat {seat} bids {coins}.", if the sentence is as simple as that."""
        verb = self.name.partition("-")[0]
        found = re.fullmatch(rf"Seat {{seat}} {verb}e?s\b([^,.:;]*)\.", str(says))
        if not found or {*blanks(found[1])} != {*self.fields} or " and " in found[1]:
            return ""
        # Only straight after the verb is "their" sure to mean the mover's.
        rest = re.sub(r"^ (its|their)\b", " your", found[1])
        return "" if re.search(r"\b(its|their)\b", rest) else verb.capitalize() + rest

    def _find_ranges(self, *, is_needed: bool) -> None:
        listed = {condition.field for condition in self.conditions}
        for name in self.fields:
            kind = self.method.__annotations__.get(name)
            kind = self.method.__globals__.get(kind, kind) if isinstance(kind, str) else kind
            if name in self.ranges:
                continue
            if kind in (bool, "bool"):
                self.ranges[name] = Formula.of((False, True))
            elif isinstance(kind, type) and issubclass(kind, Enum):
                self.ranges[name] = Formula.of(kind)
            elif is_needed or name not in listed:
                raise self.fault(
                    f"needs every value that {name} can ever have, for its numbers: add "
                    f"{name}=range(6), {name}=lambda self: …, or among({name}=HAND) with a place"
                )

    def _check_names(self) -> None:
        known = [*RULES, *POSITION, *self.asked_with, *self.fields]
        for name in self.facts:
            if name in known:
                raise self.fault(f"cannot have a fact called {name}: that name is taken")
        known += self.facts
        for used in (*self.facts.values(), *(each.to for each in self.payments if each.to)):
            self._check_known(used, known)
        self._check_known(Formula(self.method, self.keywords), known)
        try:
            TopologicalSorter({name: fact.names for name, fact in self.facts.items()}).prepare()
        except CycleError as circle:
            raise self.fault(f"has a fact that needs itself: {circle.args[1][0]}") from None
        for condition in self.conditions:
            if condition.field and condition.field not in self.fields:
                raise self.fault(f"has no parameter {condition.field}, which `among` lists")
            self._check_known(condition.reason, [*known, "purse"] if condition.purse else known)
            self._check_known(condition.test, [name for name in known if name != condition.field])
        if isinstance(self.says, str) and (whole := {*blanks(self.says)} & {*RULES, "state"}):
            raise self.fault(
                f"cannot tell the table its whole {whole.pop()}: give the sentence a fact, such as "
                "{turn} with turn=lambda state: state.turn"
            )
        self._check_known(self.says, known)

    def _check_known(self, used: str | Formula, known: list[str]) -> None:
        for name in blanks(used) if isinstance(used, str) else used.names:
            if name not in known:
                raise self.fault(f"knows nothing called {name!r}. {suggestion(name, known)}")

    def _class(self, base: type, name: str, fields: Iterable[str], text: Any) -> type[Any]:
        kinds = {"seat": int, **self.method.__annotations__}
        made: type[Any] = attrs.make_class(
            "".join(word.capitalize() for word in hyphenated(name).split("-")),
            {field: attrs.field(type=kinds.get(field)) for field in fields},
            bases=(base,),
            class_body={"__doc__": self.__doc__, "__str__": text},
            frozen=True,
            slots=True,
        )
        # Pickle finds it by this path.
        made.__module__ = self.method.__module__
        made.__qualname__ = f"{self.method.__qualname__}.{base.__name__.lower()}"
        return made

    def fault(self, what: str) -> RulesetError:
        stop = "" if what.endswith((".", "?")) else "."
        return RulesetError(f"The action {self.method.__qualname__} {what}{stop}")


def action(
    says: str | Callable[..., Event],
    /,
    *conditions: Condition | FromPlace | Price,
    answers: Question | None = None,
    action: type[Action] | None = None,
    event: str | None = None,
    label: str = "",
    **values: Any,
) -> Callable[[Callable[..., Any]], Declared]:
    """Declare an action by the method that plays it, which returns the next state.

    The method's name is the notation's first word. Its parameters are `self`, `state`, perhaps
    `seat`, the action's fields, and after a `*` any facts that it wants. The functions given here
    take any of those by name. A fact is always that of the position before the action. The
    classes that this makes are the method's `.action` and `.event`.

    Args:
        says: What the table is told, such as "Seat {seat} adds {card}.", or a function that gives
            an `Event`. A field that it leaves out is not told. With `""` the action has no event of
            its own, for when its pieces tell it all.
        *conditions: Those made by `need`, `among` and `pays`. They are tried in this order, so each
            can rely on those before it, and the first that fails gives the refusal.
        answers: The `Question` that it answers. Without one it is offered beside the game's own.
        action: An `Action` class to use, in place of making one. The method takes its fields in
            their order.
        event: The type of its event, such as `passed`, if that is not the action's name.
        label: Words for a button, with blanks for fields: "Pass with {card.name}". By default they
            come from a simple sentence, or else from the notation.
        **values: For a field, every value that it can ever have, or a function of `self` that lists
            them. A `bool`, an enum or a field that is `among` a place needs none. Any other keyword
            is a fact, and a function.

    Raises:
        RulesetError: A function or a sentence names something unknown, or a field has no values.
    """
    if isinstance(says, Condition | FromPlace | Price):
        raise RulesetError(NO_SENTENCE)
    return partial(Declared, says, conditions, answers, action, event, label, values)


def _notation(self: Action) -> str:
    fields = attrs.astuple(self, recurse=False)
    return " ".join([hyphenated(type(self).__name__), *map(spelt, fields)])


def _sentence(self: Any) -> str:
    return filled(self._phrase, attrs.asdict(self, recurse=False))
