"""Typed values as plain, JSON-ready data."""

from typing import Any

import attrs

from kingdoms.core.errors import KingdomsError, RulesetError
from kingdoms.core.support.data import as_data, public_names
from kingdoms.core.support.words import quote


def plain(value: object) -> Any:
    """The value in dicts, lists and scalars. A class may choose its form with `to_json`."""
    return as_data(value, _refuse)


def _refuse(value: object) -> None:
    raise KingdomsError(
        f"{quote(value)} is not JSON-ready: use scalars, tuples, enums and frozen attrs classes."
    )


def plain_fields(value: object, skip: str = "") -> dict[str, Any]:
    """The public fields and properties of an attrs value or a named tuple, by name."""
    names = public_names(type(value))
    return {name: plain(getattr(value, name)) for name in names if name != skip}


def refuse_fields(cls: Any, *taken: str) -> None:
    """Refuse a class whose own fields would be lost under those that the library fills in."""
    for field in attrs.fields(cls):
        is_hidden = isinstance(getattr(cls, field.name, None), property)  # it has no slots
        if (field.name in taken or is_hidden) and not field.inherited:
            raise RulesetError(f"{cls.__name__}.{field.name} is taken: give it another name.")
