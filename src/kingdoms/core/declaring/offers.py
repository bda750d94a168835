"""Turning declared conditions into the loops that list what is legal.

The conditions become the nested `for` and `if` that one would write by hand, in their order, and
actions that begin with the same conditions share them. With plain code that walks the conditions,
random play takes 1.4 to 2.4 times as long.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from kingdoms.core.action import Action
from kingdoms.core.declaring.actions import RULES, Declared
from kingdoms.core.declaring.conditions import Condition, Formula
from kingdoms.core.messages.phrases import spelt
from kingdoms.core.support.generated import function

Lister = Callable[[Any, Any, Mapping[str, Any]], list[Action]]

MOST_KEPT = 2048
SETS = frozenset([set, frozenset])
SEAT = Formula(lambda self, state: self.to_move(state), ("self", "state"))


def lister(actions: Sequence[Declared]) -> Lister:
    """A function of the rules, a state and a question's facts, which gives the legal actions."""
    scope = _Scope(_distinct=distinct, _searchable=_searchable)
    body = ["rules = self", "_found = []"]
    body += [f"{name} = _asked[{name!r}]" for name in actions[0].asked_with]
    earlier: list[_Line] = []
    for declared in actions:
        lines, indent = _Loops(declared, scope).lines, ""
        for count, line in enumerate(lines, 1):
            if lines[:count] != earlier[:count]:
                body.append(indent + line.statement)
            indent += "" if line.verb == "set" else "    "
        body.append(f"{indent}_found.append({_making(declared, scope)})")
        earlier = lines
    return function("offers", ["self", "state", "_asked"], [*body, "return _found"], **scope)


def distinct(values: Iterable[Any]) -> Iterable[Any]:
    """Each value once, as from a hand with two equal cards, and in an order that every run has."""
    return sorted(values, key=_in_any_run) if type(values) in SETS else dict.fromkeys(values)


def _in_any_run(value: object) -> str:
    return spelt(value) if type(value) is frozenset else str(value)


def _searchable(values: Iterable[Any]) -> Any:
    """Something to look values up in. A set of cards is that already, and slow to go through."""
    if type(values) is tuple:
        return values
    is_ready = hasattr(values, "__contains__") and not isinstance(values, (str, type))
    return values if is_ready else {*values}


def player(declared: Declared) -> Callable[[Any, Any, Any], Any]:
    """A function of the rules, a state and an action, which runs an effect that needs no facts."""
    # Gathering the arguments by name at each move would make random play 6 to 9% slower.
    given = {name: f"action.{field}" for name, field in declared.attributes.items()}
    given["seat"] = "self.to_move(state)"
    arguments = ", ".join(given.get(name, name) for name in declared.parameters)
    body = [f"return effect({arguments})"]
    return function("play", ["self", "state", "action"], body, effect=declared.method)


class _Scope(dict[str, object]):
    """The globals of the loops."""

    def name(self, value: object, hint: str) -> str:
        """What the loops call a value. It has one name, so that equal lines do the same."""
        known = (name for name, other in self.items() if other is value)
        name = next(known, f"_{len(self)}_{hint.replace('-', '_')}")
        self[name] = value
        return name


def _making(declared: Declared, scope: _Scope) -> str:
    if not declared.fields:
        return scope.name(declared.action(), "action")
    # Looking an action up takes a quarter of the time of making it.
    make: Callable[..., Action] = lru_cache(maxsize=MOST_KEPT, typed=True)(declared.action)
    fields = ", ".join(declared.fields)
    if not any(each.place and each.field == fields for each in declared.conditions):
        return f"{scope.name(make, 'action')}({fields})"
    # A card is slow to hash, and is the same object each time.
    known: dict[int, Action] = {}
    met: list[object] = []  # kept alive, so that nothing else gets their ids

    def meet(card: object) -> Action:
        if len(met) >= MOST_KEPT:
            return make(card)
        met.append(card)
        return known.setdefault(id(card), make(card))

    find = scope.name(known.get, "known")
    return f"{find}({scope.name(id, 'id')}({fields})) or {scope.name(meet, 'action')}({fields})"


class _Line(NamedTuple):
    verb: Literal["set", "for", "if"]
    value: str
    name: str = ""

    @property
    def statement(self) -> str:
        if self.verb == "for":
            return f"for {self.name} in _distinct({self.value}):"
        return f"{self.name} = {self.value}" if self.verb == "set" else f"{self.clause}:"

    @property
    def clause(self) -> str:
        """The same, within a set's comprehension."""
        values = f"[{self.value}]" if self.verb == "set" else self.value
        return f"if {self.value}" if self.verb == "if" else f"for {self.name} in {values}"


class _Loops:
    """The `lines` of one action. A field gets its loop, and a fact its value, when first named."""

    def __init__(self, declared: Declared, scope: _Scope) -> None:
        self.lines: list[_Line] = []
        self._declared, self._scope = declared, scope
        self._facts = {"seat": SEAT, **declared.facts}
        for condition in declared.conditions:
            if condition.field:
                self._among(condition.field, condition)
            else:
                self.lines.append(_Line("if", self._call(condition.test, condition.rule)))
        for field in declared.fields:
            self._learn(field)

    def _among(self, field: str, condition: Condition) -> None:
        left = self._close(field)
        values = self._call(condition.test, condition.rule)
        if self._knows(field):
            self.lines.append(_Line("if", f"{field} in {values}"))
        else:
            self.lines.append(_Line("for", values, field))
        if left:
            self.lines.append(_Line("if", f"{field} in {left}"))

    def _close(self, field: str) -> str | None:
        """End the innermost loop if it is this field's, and name the values that got through it.

        A further `among` is then called once, and not for each value, and its order stands.
        """
        loops = [place for place, line in enumerate(self.lines) if line.verb == "for"]
        if not loops or self.lines[loops[-1]].name != field:
            return None
        start, left = loops[-1], f"_left_{loops[-1]}"
        loop = self.lines[start:]
        clauses = " ".join(line.clause for line in loop)
        values = f"{{{field} {clauses}}}" if loop[1:] else f"_searchable({loop[0].value})"
        self.lines[start:] = [_Line("set", values, left), _Line("if", f"len({left})")]
        return left

    def _call(self, formula: Formula, hint: str) -> str:
        """The source of a call, after adding the lines that give its arguments."""
        for name in formula.names:
            self._learn(name)
        return f"{self._scope.name(formula.function, hint)}({', '.join(formula.names)})"

    def _learn(self, name: str) -> None:
        if self._knows(name):
            return
        if name in self._facts:
            self.lines.append(_Line("set", self._call(self._facts[name], name), name))
        elif name in self._declared.ranges:
            self.lines.append(_Line("for", self._call(self._declared.ranges[name], name), name))
        else:
            raise self._declared.fault(
                f"names {name} before its `among`: put that first, or add {name}=… with every value"
            )

    def _knows(self, name: str) -> bool:
        given = *RULES, "state", *self._declared.asked_with
        return name in given or any(line.name == name for line in self.lines)
