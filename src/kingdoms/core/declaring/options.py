"""A ruleset's options: how a class declares them, and how values are checked."""

import sys
from collections.abc import Mapping
from inspect import get_annotations
from math import isfinite
from operator import index
from types import NoneType, SimpleNamespace, UnionType
from typing import (
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs

from kingdoms.core.declaring.key import Key
from kingdoms.core.declaring.question import Question
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import listing, quote

T = TypeVar("T")

Scalar = bool | int | float | str | None

RESERVED = frozenset({"seed", "setup", "rules"})
MAX_TEXT = 1000
MAX_NUMBER = 2**53
KINDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    NoneType: "null",
}


@attrs.frozen
class Option:
    """One option of a game or variant, as the catalogue lists it.

    Attributes:
        name: The keyword that sets it.
        default: Its value unless one is given.
        about: What it means.
        between: The least and the greatest number allowed, if it has a range.
    """

    name: str
    default: Scalar
    about: str
    between: tuple[float, float] | None
    _kinds: tuple[type, ...] = attrs.field(repr=False)
    _choices: tuple[Scalar, ...] = attrs.field(repr=False)
    _by_players: tuple[tuple[int, Scalar], ...] = attrs.field(default=(), repr=False)

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        kinds = listing([*map(repr, self._choices), *(KINDS[kind] for kind in self._kinds)], "or")
        return f"{kinds} from {self.between[0]} to {self.between[1]}" if self.between else kinds

    def listed(self) -> tuple[Scalar, ...]:
        return (*self._choices, False, True) if bool in self._kinds else self._choices

    def takes_fractions(self) -> bool:
        return float in self._kinds

    def default_for(self, players: object) -> Scalar:
        return next((value for count, value in self._by_players if count == players), self.default)

    def checked(self, value: Any) -> Scalar:
        if not isinstance(value, int) and hasattr(value, "__index__"):
            value = index(value)
        if type(value) is int and int not in self._kinds and float in self._kinds:
            value = float(value) if abs(value) <= MAX_NUMBER else value
        if not self.admits(value):
            raise RulesetError(
                f"The option {self.name} must be {self.allowed}, not {quote(value)}."
            )
        if isinstance(value, str) and len(value) > MAX_TEXT:
            raise RulesetError(f"The option {self.name} may be {MAX_TEXT:,} characters at most.")
        return cast(Scalar, value)

    def admits(self, value: Any) -> bool:
        if any(type(value) is type(choice) and value == choice for choice in self._choices):
            return True
        if type(value) not in self._kinds:
            return False
        if type(value) in (int, float):
            low, high = self.between or (-MAX_NUMBER, MAX_NUMBER)
            return bool(low <= value <= high and isfinite(value))
        return True


class _Described(NamedTuple):
    default: Any
    about: str = ""
    between: tuple[float, float] | None = None
    by_players: tuple[tuple[int, Any], ...] = ()


def option(default: T, about: str = "", *, between: tuple[float, float] | None = None) -> T:
    """Describe an option: `points: int = option(5, "The bonus", between=(0, 100))`.

    Any annotated attribute of a ruleset class is an option. This adds words and a checked range.
    """
    return cast(T, _Described(default, about, between))


def by_players(defaults: Mapping[int, T], *, otherwise: T) -> T:
    """A default that depends on how many play: `size: int = by_players({2: 7}, otherwise=5)`."""
    return cast(T, _Described(otherwise, by_players=tuple(defaults.items())))


def declared_options(cls: type, inherited: dict[str, Option]) -> dict[str, Option]:
    """The options that this class's own body declares or gives a new default."""
    annotations = get_annotations(cls)
    for name, member in vars(cls).items():
        if name not in annotations:
            _check_unannotated(cls, name, member, inherited)
    options = {}
    for name, written in annotations.items():
        is_declaration = isinstance(vars(cls).get(name), Key | Question)
        if is_declaration and name not in inherited:
            continue
        if name.startswith("_") or _is_class_variable(written):
            if name in inherited:
                raise RulesetError(f"{cls.__name__}.{name} is an option, so it is no ClassVar.")
            continue
        options[name] = _declared(cls, name, written, inherited.get(name))
    return options


def _check_unannotated(cls: type, name: str, member: Any, inherited: dict[str, Option]) -> None:
    where = f"{cls.__name__}.{name}"
    if name in inherited or isinstance(member, _Described):
        default = member.default if isinstance(member, _Described) else member
        is_method = callable(member) or isinstance(member, property | classmethod)
        if name in inherited and (is_method or not inherited[name].admits(default)):
            default = inherited[name].default
        kind = "None" if default is None else type(default).__name__
        example = f"{name}: {kind} = {quote(default)}"
        if is_method:
            raise RulesetError(
                f"{where} is an option, not a hook. To change its default, write `{example}` "
                f"with your value. If it is a helper, call it _{name}."
            )
        raise RulesetError(f"{where} is an option, so it needs an annotation: write `{example}`.")
    is_hook = not name.startswith("_") and any(
        callable(vars(base).get(name)) for base in cls.__mro__[1:]
    )
    if is_hook and not callable(getattr(cls, name)):
        raise RulesetError(f"{where} is a hook, so it must be a method: write `def {name}(self…`.")


def _is_class_variable(written: object) -> bool:
    if isinstance(written, str):
        return written.partition("[")[0].endswith("ClassVar")
    return ClassVar in (written, get_origin(written))


def _declared(cls: type, name: str, written: Any, parent: Option | None) -> Option:
    where = f"{cls.__name__}.{name}"
    is_inherited = any(name in vars(base) for base in cls.__mro__[1:])
    if name in RESERVED or (is_inherited and not parent):
        raise RulesetError(f"{where} cannot be an option: that name is taken. Choose another.")
    if name not in vars(cls):
        raise RulesetError(f"The option {where} needs a default.")
    member = vars(cls)[name]
    default, about, between, special = (
        member if isinstance(member, _Described) else _Described(member)
    )
    if parent:
        about, between = about or parent.about, between or parent.between
    if special:
        cases = listing(f"{value} for {count} players" for count, value in special)
        about = f"{about} (by default {cases})".strip()
    declared = Option(name, default, about, between, *_types(cls, where, written))
    special = tuple((count, declared.checked(value)) for count, value in special)
    return attrs.evolve(declared, default=declared.checked(default), by_players=special)


def _types(cls: type, where: str, written: Any) -> tuple[tuple[type, ...], tuple[Scalar, ...]]:
    """The kinds of value, and the literal choices, that an annotation allows."""
    # One at a time, since the class's other annotations may name what only type checkers import.
    alone = SimpleNamespace(__annotations__={"option": written})
    names = getattr(sys.modules.get(cls.__module__), "__dict__", {})
    try:
        written = get_type_hints(alone, names, {"Literal": Literal})["option"]
    except (NameError, TypeError):
        written = object
    members = get_args(written) if get_origin(written) in (Union, UnionType) else (written,)
    choices = [c for member in members if get_origin(member) is Literal for c in get_args(member)]
    kinds = [member for member in members if get_origin(member) is not Literal]
    if not all(kind in KINDS for kind in [*kinds, *map(type, choices)]):
        raise RulesetError(
            f"{where} is an option, so it must be a bool, int, float, str or None. "
            "For a constant, annotate it as a ClassVar."
        )
    return tuple(kinds), tuple(choices)
