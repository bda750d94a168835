"""An action in one place: its candidates, its conditions, its effect and its sentence."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import partial
from inspect import signature
from typing import Any, NamedTuple

import attrs

from kingdoms.core.action import Action
from kingdoms.core.declaring.question import Question
from kingdoms.core.errors import RulesetError
from kingdoms.core.event import Event
from kingdoms.core.messages.phrases import blanks, filled, spelt
from kingdoms.core.support.words import hyphenated, is_name, quote, suggestion

RULES = ("self", "rules")
POSITION = ("state", "seat")
NO_SENTENCE = '@action takes its sentence first, as in @action("Seat {seat} swaps.").'


class Formula(NamedTuple):
    """A function whose parameters say by their names what it is to be given."""

    function: Callable[..., Any]
    names: tuple[str, ...]

    @classmethod
    def of(cls, given: Any) -> Formula:
        if isinstance(given, type) or not callable(given):
            values = tuple(given) if isinstance(given, Iterable) and iter(given) is given else given
            return cls(lambda: values, ())
        parameters = signature(given).parameters.values()
        return cls(given, tuple(each.name for each in parameters if each.default is each.empty))

    def __call__(self, known: Mapping[str, Any]) -> Any:
        return self.function(*[known[name] for name in self.names])


class Condition(NamedTuple):
    """What `need` and `among` make."""

    rule: str
    reason: str | Formula
    test: Formula
    field: str | None = None  # if set, the test gives the values that this field may have

    def holds(self, known: Mapping[str, Any]) -> bool:
        return known[self.field] in self.test(known) if self.field else bool(self.test(known))


def need(rule: str, reason: str | Callable[..., str], test: Callable[..., object]) -> Condition:
    """A condition of an `action`, which gives both its offers and its refusal.

    Args:
        rule: The refusal's id, such as `must-pay`.
        reason: Its sentence, with blanks such as `{card.name}`, or a function that gives it.
        test: What must be true, such as `lambda state, seat: state.hands[seat]`.
    """
    if not is_name(rule):
        raise RulesetError(f"A rule id is lower-case words joined by hyphens, not {quote(rule)}.")
    if not callable(test):
        raise RulesetError(f"The test of {rule} must be a function, such as `lambda state: …`.")
    return Condition(
        rule, reason if isinstance(reason, str) else Formula.of(reason), Formula.of(test)
    )


def among(
    rule: str, reason: str | Callable[..., str], /, **field: Callable[..., Iterable[object]]
) -> Condition:
    """A condition that lists a field's candidates, so that only those are tried.

    Args:
        rule: The id of the refusal for any other value.
        reason: As for `need`.
        **field: One field and its values now, such as `card=lambda state, seat: state.hands[seat]`.
    """
    if len(field) != 1:
        raise RulesetError(
            f"among({quote(rule)}, …) takes one field, as in `card=lambda state: …`."
        )
    ((name, values),) = field.items()
    return need(rule, reason, values)._replace(field=name)


class Declared:
    """An action that a ruleset declares.

    Attributes:
        action: Its `Action` class.
        event: Its `Event` class, if it has a sentence.
    """

    action: type[Any]
    event: type[Any]
    owner: type  # the class whose body holds it, which `install` sets

    def __init__(
        self,
        says: str | Callable[..., Event],
        conditions: tuple[Condition, ...],
        answers: Question | None,
        kind: type[Action] | None,
        event: str | None,
        label: str,
        values: Mapping[str, Any],
        method: Callable[..., Any],
    ) -> None:
        self.method, self.conditions, self.question = method, conditions, answers
        self.name = (
            hyphenated(kind.__name__) if kind else method.__name__.strip("_").replace("_", "-")
        )
        self.__doc__ = method.__doc__
        rules, *names = Formula.of(method).names or [""]
        self.effect = Formula(method, ("self", *names))
        self.asked_with = tuple(answers.ranges if answers else ())
        self.fields = tuple(name for name in names if name not in (*POSITION, *self.asked_with))
        self.facts = {n: Formula.of(value) for n, value in values.items() if n not in self.fields}
        self.ranges = {n: Formula.of(values[n]) for n in self.fields if n in values}
        self.says = says if isinstance(says, str) else Formula.of(says)
        if rules not in RULES or "state" not in names:
            raise self.fault("must take `self` and `state`, and then any fields")
        for each in conditions:
            if not isinstance(each, Condition):
                raise self.fault(f"takes need(…) and among(…) as conditions, not {quote(each)}")
        self._find_ranges(is_needed=kind is None)
        self._check_names()
        self.action = kind or self._class(Action, self.name, self.fields, _notation)
        if len(attrs.fields(self.action)) != len(self.fields):
            raise self.fault(f"needs a parameter for each field of {self.action.__name__}")
        if label and kind:
            raise self.fault(f"has a class of its own, so give {kind.__name__} a `label` property")
        if not kind and "label" not in self.fields and (label := label or self._label_in(says)):
            self._check_known(label, [*self.fields])
            made: Any = self.action
            made._phrase, made.label = label, property(_sentence)
        if isinstance(says, str):
            self.event = self._class(Event, event or self.name, blanks(says), _sentence)
            self.event._phrase = says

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
                if not {*self.ranges[name].names} <= {*RULES}:
                    raise self.fault(
                        f"needs every value that {name} can ever have, from `self` alone. "
                        f"Give those that it can have now with among(rule, reason, {name}=…)"
                    )
            elif kind in (bool, "bool"):
                self.ranges[name] = Formula.of((False, True))
            elif isinstance(kind, type) and issubclass(kind, Enum):
                self.ranges[name] = Formula.of(kind)
            elif is_needed or name not in listed:
                raise self.fault(
                    f"needs every value that {name} can ever have, for its numbers: add "
                    f"{name}=range(6), or {name}=lambda self: …"
                )

    def _check_names(self) -> None:
        known = [*RULES, *POSITION, *self.asked_with, *self.fields]
        for name, fact in self.facts.items():
            if name in known:
                raise self.fault(f"cannot have a fact called {name}: that name is taken")
            self._check_known(fact, known)
            known.append(name)
        for condition in self.conditions:
            if condition.field and condition.field not in self.fields:
                raise self.fault(f"has no parameter {condition.field}, which `among` lists")
            self._check_known(condition.reason, known)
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
    *conditions: Condition,
    answers: Question | None = None,
    action: type[Action] | None = None,
    event: str | None = None,
    label: str = "",
    **values: Any,
) -> Callable[[Callable[..., Any]], Declared]:
    """Declare an action by the method that plays it, which returns the next state.

    The method's name is the notation's first word. Its parameters are `self`, `state`, perhaps
    `seat`, and the action's fields. The functions given here take any of those, and any fact, by
    name. The classes that this makes are the method's `.action` and `.event`.

    Args:
        says: What the table is told, such as "Seat {seat} adds {card}.", or a function that gives
            an `Event`. A field that it leaves out is not told.
        *conditions: Those made by `need` and `among`. They are tried in this order, so each can
            rely on those before it, and the first that fails gives the refusal.
        answers: The `Question` that it answers. Without one it is offered beside the game's own.
        action: An `Action` class to use, in place of making one. The method takes its fields in
            their order.
        event: The type of its event, such as `passed`, if that is not the action's name.
        label: Words for a button, with blanks for fields: "Pass with {card.name}". By default they
            come from a simple sentence, or else from the notation.
        **values: For a field, every value that it can ever have, or a function of `self` that lists
            them. A `bool` or an enum needs none. Any other keyword is a fact, and a function.

    Raises:
        RulesetError: A function or a sentence names something unknown, or a field has no values.
    """
    if isinstance(says, Condition):
        raise RulesetError(NO_SENTENCE)
    return partial(Declared, says, conditions, answers, action, event, label, values)


def _notation(self: Action) -> str:
    fields = attrs.astuple(self, recurse=False)
    return " ".join([hyphenated(type(self).__name__), *map(spelt, fields)])


def _sentence(self: Any) -> str:
    return filled(self._phrase, attrs.asdict(self, recurse=False))
