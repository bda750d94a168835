"""Turning declared conditions into the loops that list what is legal.

A test that is run once for each candidate of each action would halve the speed of play. So the
conditions become the nested `for` and `if` that one would write by hand, and actions that begin
with the same condition share it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import attrs

from kingdoms.core.action import Action
from kingdoms.core.declaring.actions import RULES, Condition, Declared, Formula

Lister = Callable[[Any, Any, Mapping[str, Any]], list[Action]]


class Line(NamedTuple):
    """One statement of the loops. Its verb is a key of `_SYNTAX`."""

    verb: str
    name: str
    formula: Formula


SEAT = Formula(lambda self, state: self.to_move(state), ("self", "state"))


def lister(actions: Sequence[Declared]) -> Lister:
    """A function of the rules, a state and a question's facts, which gives the legal actions."""
    scope: dict[str, Any] = {}

    def constant(value: object) -> str:
        scope[name := f"_{len(scope)}"] = value
        return name

    source = ["def offers(self, state, _asked):", " rules = self; _found = []"]
    source += [f" {name} = _asked[{name!r}]" for name in actions[0].asked_with]
    earlier: list[Line] = []
    for declared in actions:
        lines, depth, is_shared = _lines(declared), 1, True
        for number, line in enumerate(lines):
            is_shared = is_shared and earlier[number : number + 1] == [line]
            if not is_shared:
                call = f"{constant(line.formula.function)}({', '.join(line.formula.names)})"
                if line.verb == "for" and not declared.has_own_class:
                    call = f"{constant(distinct)}({call})"
                source.append(" " * depth + _SYNTAX[line.verb].format(line.name, call))
            depth += line.verb not in ("set", "list")
        if declared.fields:
            # Finding an action is quicker than making one, and a long game then holds each once.
            make = lru_cache(16384)(declared.action) if declared.has_own_class else declared.action
            made = f"{constant(make)}({', '.join(declared.fields)})"
        else:
            made = constant(declared.action())
        source.append(f"{' ' * depth}_found.append({made})")
        earlier = lines
    exec(compile("\n".join([*source, " return _found"]), "<declared actions>", "exec"), scope)
    offers: Lister = scope["offers"]
    return offers


def distinct(values: Iterable[Any]) -> Iterable[Any]:
    """Each value once, as from a hand with two equal cards, and in an order that every run has."""
    return sorted(values, key=str) if type(values) in (set, frozenset) else dict.fromkeys(values)


def player(declared: Declared) -> Callable[[Any, Any, Any], Any]:
    """A function of the rules, a state and an action, which runs an effect that needs no facts."""
    fields = attrs.fields_dict(declared.action)
    given = dict(zip(declared.fields, (f"action.{field}" for field in fields), strict=True))
    given["seat"] = "self.to_move(state)"
    arguments = ", ".join(given.get(name, name) for name in declared.effect.names)
    source = compile(f"lambda self, state, action: _0({arguments})", "<declared actions>", "eval")
    play: Callable[[Any, Any, Any], Any] = eval(source, {"_0": declared.method})
    return play


_SYNTAX = {
    "set": "{0} = {1}",
    "list": "{0} = {1}; {0} = [*{0}] if hasattr({0}, '__next__') else {0}",
    "for": "for {0} in {1}:",
    "if": "if {1}:",
    "in": "if {0} in {1}:",
    "listed": "if {0}:",
}


def _lines(declared: Declared) -> list[Line]:
    """The conditions in the order written, but each as far out of the loops as it can stand."""
    facts = {"seat": SEAT, **declared.facts}
    sources = {condition.field: condition for condition in declared.tried if condition.field}
    known = {*RULES, "state", *declared.asked_with}
    lines: list[Line] = []
    waiting = [*declared.tried]
    listed: dict[Condition, str] = {}  # values that are worked out once, ahead of the loop

    def unknown(names: Iterable[str]) -> list[str]:
        """The fields that have no loop yet, among those that these names depend on."""
        nested = (unknown(facts[n].names) if n in facts else [n] for n in names if n not in known)
        return [field for fields in nested for field in fields]

    def learn(names: Iterable[str]) -> None:
        for name in names:
            if name in known:
                continue
            source = sources.pop(name, None)
            if source:
                waiting.remove(source)
            for other in waiting:
                if source and other.field == name and not unknown(other.test.names):
                    learn(other.test.names)
                    lines.append(Line("list", f"_values{len(lines)}", other.test))
                    listed[other] = lines[-1].name
            formula = facts.get(name) or (source.test if source else declared.ranges[name])
            learn(formula.names)
            lines.append(Line("set" if name in facts else "for", name, formula))
            known.add(name)

    def uses(condition: Condition) -> list[str]:
        return [*condition.test.names, *filter(None, [condition.field])]

    def is_due(condition: Condition) -> bool:
        """A field's last `among` is its loop, so the conditions before that one wait for it."""
        return all(sources.get(field, condition) is condition for field in unknown(uses(condition)))

    while waiting:
        first = next(filter(is_due, waiting), waiting[0])
        if known & {*declared.fields}:
            first = next((c for c in waiting if not unknown(uses(c))), first)
        learn(uses(first))
        if first in waiting:
            waiting.remove(first)
            verb = "listed" if first in listed else "in" if first.field else "if"
            name = f"{first.field} in {listed[first]}" if first in listed else first.field or ""
            lines.append(Line(verb, name, first.test))
    learn(declared.fields)
    return lines
