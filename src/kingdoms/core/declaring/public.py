"""Fields that are marked public once, in the state, and so reach views and come back in samples."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Annotated, Any, TypeAlias, TypeVar

import attrs

from kingdoms.core.chance import Chance
from kingdoms.core.declaring.annotations import field_types
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.generated import function
from kingdoms.core.support.words import listing

T = TypeVar("T")

Public: TypeAlias = Annotated[T, "public"]
"""Marks a field of a `State` that every seat may see: `turn: Public[int]`. Others are secret."""


@cache
def public_fields(state: type) -> tuple[attrs.Attribute[Any], ...]:
    """The fields of a state's class that are marked."""
    return tuple(field for field in attrs.fields(state) if _is_marked(field.type))


def public_types(state: type) -> dict[str, Any]:
    """Their types by name, resolved and with their marks, for `annotations.meaning` to read."""
    types = field_types(state)
    return {field.name: types.get(field.name, field.type) for field in public_fields(state)}


def _is_marked(written: object) -> bool:
    if isinstance(written, str):
        return written.partition("[")[0].rpartition(".")[2] == "Public"
    return "public" in getattr(written, "__metadata__", ())


@cache
def copier(state: type, made: Any) -> Callable[..., Any]:
    """What makes a view of a state, or a state of a view, given the fields that are not public."""
    copied = {field.name for field in public_fields(state)}
    fields = [field for field in attrs.fields(made) if not field.kw_only or field.name in copied]
    if lacking := copied - {field.name for field in fields}:
        raise RulesetError(f"{made.__name__} lacks the public {listing(sorted(lacking))}.")
    scope = {"_made": made} | {f"_{n}": field.default for n, field in enumerate(fields)}
    others = [
        field.alias if field.default is attrs.NOTHING else f"{field.alias}=_{n}"
        for n, field in enumerate(fields)
        if field.name not in copied
    ]
    given = [f"{f.alias}={f'_from.{f.name}' if f.name in copied else f.alias}" for f in fields]
    parameters = ["_from", "/", "*", *others] if others else ["_from", "/"]
    # Copying the fields in a loop would make each sample 10 to 20% slower.
    body = [f"return _made({', '.join(given)})"]
    return function("of", parameters, body, **scope)


@cache
def view_class(state: type) -> Any:
    """The view of a game that declares none: the state's public fields, and no more."""
    from kingdoms.core.view import View  # which builds on this module

    def reduce(view: Any) -> tuple[Any, ...]:
        return _unpickle, (state, attrs.asdict(view, recurse=False))

    fields = {name: attrs.field(type=kind) for name, kind in public_types(state).items()}
    body = {"_state": state, "__reduce__": reduce, "__doc__": "What every seat may know."}
    return attrs.make_class("View", fields, (View,), body, frozen=True, slots=True)


def _unpickle(state: type, fields: dict[str, Any]) -> Any:
    return view_class(state)(**{name.lstrip("_"): value for name, value in fields.items()})


def with_fresh_chance(state: Any, view: Any, rng: Random) -> Any:
    """The state of this class that fits a view, if its only secrets are streams of chance."""
    secrets = [field for field in attrs.fields(state) if field.name != "extras"]
    secrets = [field for field in secrets if field not in public_fields(state)]
    if others := [field.name for field in secrets if not _is_chance(field.type)]:
        raise RulesetError(
            f"{state.__name__} keeps {listing(others)} secret, so define `redeal` to guess that: "
            f"`return {state.__name__}.of(view, {others[0]}=…)`. Or mark it Public."
        )
    return state.of(view, **{field.alias: Chance.fresh(rng) for field in secrets})


def _is_chance(written: object) -> bool:
    return written is Chance or str(written).rpartition(".")[2] == "Chance"
