"""The two things that are looked up in a variant's code: its keys, and its calls of `super()`.

A miss is never silent. A key that is missed raises when it is used, and a call that is missed gets
the stack refused.
"""

import dis
from collections.abc import Callable, Iterable, Iterator, Mapping
from os.path import dirname
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

from kingdoms.core.declaring.action_table import written
from kingdoms.core.declaring.actions import Declared
from kingdoms.core.protocol import Ruleset

T = TypeVar("T")

CORE = "kingdoms.core."


def named_by(members: Iterable[object], kind: type[T]) -> list[T]:
    """The things of this kind among a class's members, and those that their code names."""
    found = _reached(members, lambda each: [*_within(each), *_globals(each)])
    return [each for each in found if isinstance(each, kind)]


def goes_on(hook: str, members: Mapping[str, object]) -> bool:
    """Whether an override says `super().hook`, itself or in a method of its class that it uses."""
    reached, waiting = {hook}, [hook]
    while waiting:
        member = members[waiting.pop()]
        if any(hook in _asked_of_super(code) for code in _code_of(member)):
            return True
        waiting += (fresh := members.keys() & names_in([member]) - reached)
        reached |= fresh
    return False


def names_in(members: Iterable[object]) -> set[str]:
    """The global names and attributes that these members use."""
    return {name for each in members for code in _code_of(each) for name in code.co_names}


def _reached(start: Iterable[object], further: Callable[[Any], Iterable[object]]) -> list[object]:
    found: dict[int, object] = {}
    waiting = [*start]
    while waiting:
        if id(each := waiting.pop()) not in found:
            found[id(each)] = each
            waiting += further(each)
    return [*found.values()]


def _within(member: Any) -> Iterable[object]:
    """What a member holds: the function under a decorator, an action's functions, or its items."""
    if written(member) is not member:
        return [written(member)]
    if isinstance(member, FunctionType):
        return [*_closed_over(member)]
    if isinstance(member, property):
        return [member.fget]
    if isinstance(member, classmethod):
        return [member.__func__]
    if isinstance(member, Declared):
        formulas = member.says, member.conditions, member.facts, member.ranges, member.payments
        return [member.method, *formulas, *member.loose_pieces]
    if isinstance(member, tuple | list | dict):
        return [*member.values()] if isinstance(member, dict) else member
    return [member.__wrapped__] if callable(member) and hasattr(member, "__wrapped__") else ()


def _closed_over(function: FunctionType) -> Iterator[object]:
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:
            continue  # the variable has no value yet


def _globals(function: object) -> Iterator[object]:
    """The values that a function names, less other libraries' functions."""
    if not isinstance(function, FunctionType) or f"{function.__module__}".startswith(CORE):
        return
    names = {name for code in _nested(function.__code__) for name in code.co_names}
    values = [*map(function.__globals__.get, names), *_closed_over(function)]
    for holder in [*values]:
        # What another ruleset's class holds is that one's own.
        if isinstance(holder, ModuleType | type) and Ruleset not in getattr(holder, "__mro__", ()):
            values += map(vars(holder).get, names)
    folder = dirname(function.__code__.co_filename)
    for value in values:
        if not isinstance(value, FunctionType) or dirname(value.__code__.co_filename) == folder:
            yield value


def _code_of(member: object) -> list[CodeType]:
    functions = (each for each in _reached([member], _within) if isinstance(each, FunctionType))
    return [code for function in functions for code in _nested(function.__code__)]


def _nested(code: CodeType) -> list[CodeType]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return [code, *(each for one in inner for each in _nested(one))]


def _asked_of_super(code: CodeType) -> Iterator[str]:
    """The first attribute after each mention of `super`."""
    follows = False
    for step in dis.get_instructions(code) if "super" in code.co_names else ():
        if step.opname == "LOAD_GLOBAL" and step.argval == "super":
            follows = True
        elif follows and step.opname in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR"):
            follows = False
            yield step.argval
