"""The law that a client is sent nothing but what `kingdoms.schema` says."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Any

import attrs

from kingdoms.core.action import Action
from kingdoms.core.event import Event
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import quote
from kingdoms.core.view import View
from kingdoms.schemas.builder import Schema, SchemaBuilder
from kingdoms.schemas.rulesets import SchemaWriter
from kingdoms.testing.law import Broken, When, law
from kingdoms.testing.playouts import AnyGame, moments

Message = View | Action | Event


@law(When.LAST)
def schemas(game: AnyGame, rng: Random) -> None:
    """Views, actions and events fit the ruleset's JSON Schema.

    A field or a Key holds what its type does not allow, such as `None` in an `int`. Or a class is
    made or imported inside a method, where `kingdoms.schema` cannot find it.
    """
    writer = _written(game.rules)
    for message in {_kind(each): each for each in _sent(game, rng)}.values():
        name = type(message).__name__
        if not (shape := writer.members.get(type(message))):
            where = "module, by defining or importing it at the top"
            if isinstance(message, View):
                where = f"class, as in `other_view = {name}`"
            raise Broken(f"The schema lacks {name}. Name it in your rules' {where}.")
        for fault in _mistyped(writer.builder, shape["properties"], message.to_dict(), name):
            raise Broken(fault)


@lru_cache(maxsize=8)
def _written(rules: AnyRuleset) -> SchemaWriter:
    writer = SchemaWriter(rules)
    writer.write()
    return writer


def _sent(game: AnyGame, rng: Random) -> Iterator[Message]:
    """The events and actions of a game, and a view of each kind of position in it."""
    seats = [None, *range(game.rules.players)]
    yield from game.events(rng.choice(seats))
    played = moments(game)
    yield from {type(each): each for moment in played for each in moment.legal_actions}.values()
    for moment in {_kind(moment.state): moment for moment in played}.values():
        yield moment.view(rng.choice([moment.to_move, rng.choice(seats)]))


def _kind(value: Any) -> tuple[object, ...]:
    """Its class and those of its parts. One value of a kind stands for all, to save time."""
    keys = ((key.family, type(held)) for key, held in getattr(value, "extras", ()))
    return type(value), *map(type, attrs.astuple(value, recurse=False)), frozenset(keys)


def _mistyped(
    builder: SchemaBuilder, fields: Schema, data: dict[str, Any], owner: str
) -> Iterator[str]:
    for name, shape in fields.get("extras", {}).get("properties", {}).items():
        if name in data.get("extras", ()) and not builder.fits(shape, data["extras"][name]):
            yield (
                f"The key {quote(name)} holds {quote(data['extras'][name])}, which its type does "
                "not allow. Declare all that it can hold, as in `Key[int | None](…)`."
            )
    for name, shape in fields.items():
        if name in data and not builder.fits(shape, data[name]):
            yield (
                f"{owner}.{name} holds {quote(data[name])}, which its type does not allow. "
                "Annotate all that it can hold, as in `int | None`."
            )
