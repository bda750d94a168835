"""The words that every game's pictures share."""

from __future__ import annotations

from collections.abc import Mapping, Set
from enum import Enum
from typing import TYPE_CHECKING

import attrs

if TYPE_CHECKING:
    from kingdoms.core.view import View


def status(view: View, doing: str = "move") -> str:
    """Whose turn it is and what for, or the result."""
    if view.outcome:
        return str(view.outcome)
    return f"{seat_name(view, view.to_move or 0)} to {doing}."


def seat_name(view: View, seat: int) -> str:
    """`Seat 1`, or `Seat 1 (you)` in its own view."""
    return f"Seat {seat} (you)" if seat == view.seat else f"Seat {seat}"


def pickable(view: View) -> set[str]:
    """The words of notation that the viewer could use now."""
    return {word for action in view.legal_actions for word in str(action).split()}


def beyond(view: View, drawn: type[View]) -> list[tuple[str, object]]:
    """Each field and each extra that the view has beyond the class that is drawn, by name."""
    known = attrs.fields_dict(drawn)
    names = [name for name in attrs.fields_dict(type(view)) if name not in known]
    values = [(name.replace("_", " "), getattr(view, name)) for name in names if name[0] != "_"]
    return values + [(key.name, value) for key, value in view.extras]


def additions(view: View, drawn: type[View]) -> list[str]:
    """A line for each thing that the view has `beyond` the class that is drawn."""
    return [f"{name}: {describe(value)}" for name, value in beyond(view, drawn)]


def describe(value: object, nested: bool = False) -> str:
    """Any value that a view may hold, in words."""
    if value is None or isinstance(value, bool):
        return {None: "-", True: "yes", False: "no"}[value]
    if isinstance(value, Enum):
        return describe(value.value)
    if type(value).__str__ is not object.__str__:
        return str(value) or "-"
    if attrs.has(type(value)):
        fields = attrs.asdict(value, recurse=False)  # type: ignore[arg-type]
        value = {name: item for name, item in fields.items() if name[0] != "_"}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        items = [f"{describe(key)} {describe(item, True)}" for key, item in value.items()]
    elif isinstance(value, Set):
        items = sorted(describe(item, True) for item in value)
    elif isinstance(value, tuple | list):
        items = [describe(item, True) for item in value]
    else:
        return describe(value.to_json(), nested) if hasattr(value, "to_json") else str(value)
    return f"({', '.join(items)})" if nested else ", ".join(items) or "-"
