"""The one way in which any value becomes dicts, lists and scalars."""

from collections.abc import Callable, Mapping
from enum import Enum
from math import isfinite
from typing import Annotated, Any, TypeAlias, TypedDict, TypeVar

import attrs

T = TypeVar("T")

DATACLASS = "__dataclass_fields__"  # to import `dataclasses` would slow the start
HIDEABLE = "hideable"
Hideable: TypeAlias = Annotated[T, HIDEABLE]
"""Marks a value that a variant may hide. The rules always have it, but a seat may be sent null."""


class SentenceJson(TypedDict):
    """Words, with what they speak of, for a client that words them anew."""

    text: str
    facts: dict[str, Any]


def as_data(value: object, otherwise: Callable[[object], Any]) -> Any:
    """The value, JSON-ready. A class may choose its form with `to_json` or `to_dict`.

    Args:
        value: Anything.
        otherwise: What to do with a part that has no such form.
    """
    if isinstance(value, Enum):
        return as_data(value.value, otherwise)
    if own := getattr(value, "to_json", None) or getattr(value, "to_dict", None):
        return own()
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float) and isfinite(value):
        return value
    if isinstance(value, tuple | list) and not hasattr(value, "_fields"):
        return [as_data(item, otherwise) for item in value]
    if isinstance(value, Mapping):
        return {str(key): as_data(item, otherwise) for key, item in value.items()}
    if isinstance(value, frozenset | set):
        return sorted((as_data(item, otherwise) for item in value), key=repr)
    if attrs.has(type(value)) or isinstance(value, tuple) or hasattr(value, DATACLASS):
        return {n: as_data(getattr(value, n), otherwise) for n in public_names(type(value))}
    return otherwise(value)


def public_names(cls: Any) -> list[str]:
    """The fields and properties of an attrs class, a dataclass or a named tuple."""
    fields = attrs.fields_dict(cls) if attrs.has(cls) else getattr(cls, DATACLASS, None)
    names = [*(cls._fields if fields is None else fields)]
    members = {name: each for base in reversed(cls.__mro__) for name, each in vars(base).items()}
    names += [name for name, member in members.items() if isinstance(member, property)]
    return [name for name in dict.fromkeys(names) if name[0] != "_"]
