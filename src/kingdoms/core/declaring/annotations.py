"""What a type can say beyond what it holds: that it is a seat, or how far it goes."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import cache
from inspect import get_annotations
from types import NoneType, SimpleNamespace, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs

from kingdoms.core.errors import RulesetError

T = TypeVar("T")

_OURS = "Public", "Seat", "PerSeat", "Between", "Longest"

Seat: TypeAlias = Annotated[int, "seat"]
"""An `int` that is a seat: `turn: Public[Seat]`. Agents see it counted from their own."""

PerSeat: TypeAlias = Annotated[tuple[T, ...], "per seat"]
"""A tuple with an item for each seat: `banked: Public[PerSeat[int]]`. Agents get theirs first."""


@attrs.frozen
class Between:
    """The range of a whole number, for its encoding: `Annotated[int, Between(-10, 500)]`.

    On a tuple or a set, it is the range of the numbers inside.

    Attributes:
        least: The least that it can be.
        most: The greatest.
    """

    least: int
    most: int

    def __attrs_post_init__(self) -> None:
        if not (type(self.least) is type(self.most) is int and self.least <= self.most):
            raise RulesetError(f"{self} needs two whole numbers, the least first.")


@attrs.frozen
class Longest:
    """The most items that a tuple has, for its encoding: `Annotated[tuple[Seat, ...], Longest(6)]`.

    Attributes:
        length: How many.
    """

    length: int

    def __attrs_post_init__(self) -> None:
        if not (type(self.length) is int and self.length > 0):
            raise RulesetError(f"{self} needs a whole number above 0.")


class Meaning(NamedTuple):
    """A type, taken apart.

    Attributes:
        bare: It without its marks, and without `None` as a choice.
        marks: What `Annotated` added.
        is_optional: Whether it may be `None`.
    """

    bare: Any
    marks: tuple[object, ...] = ()
    is_optional: bool = False

    @property
    def is_seat(self) -> bool:
        """Whether it is a `Seat`, or a `Seat | None`."""
        return "seat" in self.marks

    @property
    def is_per_seat(self) -> bool:
        """Whether it is a `PerSeat`. The type of its items is then the first in `bare`."""
        return "per seat" in self.marks


def meaning(kind: Any) -> Meaning:
    """What a type says, seen through aliases and `NewType`."""
    if get_origin(kind) is Annotated:
        inner = meaning(kind.__origin__)
        return inner._replace(marks=(*inner.marks, *kind.__metadata__))
    if get_origin(kind) in (Union, UnionType) and NoneType in get_args(kind):
        others = tuple(each for each in get_args(kind) if each is not NoneType)
        return meaning(Union[others])._replace(is_optional=True)  # noqa: UP007
    if hasattr(kind, "__supertype__"):
        return meaning(kind.__supertype__)
    if type(kind).__name__ == "TypeAliasType":  # a `type` statement, which Python 3.11 lacks
        return meaning(kind.__value__)
    return Meaning(kind)


def marks_within(kind: Any) -> Iterator[object]:
    """The marks of a type, and of the types in its brackets."""
    bare, marks, _ = meaning(kind)
    yield from marks
    for each in get_args(bare):
        yield from marks_within(each)


@cache
def field_types(cls: type) -> dict[str, Any]:
    """The types of a class's fields, marks and all. `Any` stands for an unknown name."""
    types: dict[str, Any] = vars(cls).get("__field_types__", {})
    if types:
        return types
    for owner in reversed(cls.__mro__):
        names = {**vars(owner), **getattr(sys.modules.get(owner.__module__), "__dict__", {})}
        types |= {name: _resolved(each, names) for name, each in get_annotations(owner).items()}
    if types:  # on the class they travel with it to a worker, which lacks a notebook's names
        cls.__field_types__ = types  # type: ignore[attr-defined]
    return types


def _resolved(written: Any, names: dict[str, Any]) -> Any:
    alone = SimpleNamespace(__annotations__={"field": written})
    try:
        return get_type_hints(alone, names, {}, include_extras=True)["field"]
    except NameError as error:
        # It is local to a function, or imported only for a type checker.
        ours, name = sys.modules["kingdoms"], error.name or ""
        known = {"Annotated": Annotated, "Literal": Literal, "kingdoms": ours}
        found = getattr(ours, name) if name in _OURS else known.get(name, Any)
        return Any if name in names else _resolved(written, names | {name: found})
    except (AttributeError, TypeError):
        return Any
