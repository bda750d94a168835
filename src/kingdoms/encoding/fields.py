"""The rows of a game that has no `encode`: one for each field of its view."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any

import attrs

from kingdoms.core.declaring.annotations import Between, field_types, meaning
from kingdoms.core.declaring.key import Key
from kingdoms.core.errors import RulesetError
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import quote
from kingdoms.core.view import View
from kingdoms.encoding.rows import FIRST_ROWS, Layout, Row, remembered
from kingdoms.encoding.trials import Seen, moments
from kingdoms.encoding.typed import Typed


def stated_layout(rules: AnyRuleset) -> Layout | None:
    """The rows that the game itself states. Only the shipped games do."""
    stated = getattr(rules.makeup.game, "_encoding_layout", None)
    return stated(rules) if stated else None


@remembered
def field_layout(rules: AnyRuleset) -> Layout:
    """The rows that follow from the types of a game's fields.

    Raises:
        RulesetError: One has no shape.
    """
    views = [
        (rules.view(game.state, (game.number + n) % rules.players), bit)
        for game, bit in moments(rules)
        for n in range(1 if game.number else rules.players)
    ]
    cls: Any = type(views[0][0])
    if any(type(view) is not cls for view, _ in views):
        raise RulesetError(f"The views of {rules} are of several classes, so define `encode`.")
    taken = {*FIRST_ROWS, *(key.name for key in rules.makeup.keys)}
    rows = []
    for field in attrs.fields(cls):
        if (name := field.name) not in attrs.fields_dict(View):
            whose = f"The field {quote(name)} of {rules}"
            seen = _seen(whose, ((getattr(view, name), bit) for view, bit in views))
            kind = Typed(whose, field_types(cls).get(name, field.type), seen, rules)
            rows.append(Row(f"field {name}" if name in taken else name, kind, name))
    return Layout(rules.players, rows)


def key_kind(rules: AnyRuleset, key: Key[Any], kind: Any) -> Typed:
    """The block of a key that holds that type."""
    owns, whose = key.each(range(rules.players)), f"The key {quote(key.name)}"
    held = ((game.state.get(own), bit) for game, bit in moments(rules) for own in owns)
    seen = _seen(whose, [(key.default, 0), *(() if meaning(kind).is_seat else held)])
    if key.between:
        kind = Annotated[kind, Between(*key.between)]
    return Typed(whose, kind, seen, rules)


def _seen(whose: str, values: Iterable[tuple[Any, int]]) -> Seen:
    seen = Seen()
    for value, games in values:
        try:
            seen.note(value, games)
        except TypeError:
            raise RulesetError(
                f"{whose} holds {quote(value)}, which can change: use tuples, frozensets and "
                "frozen classes."
            ) from None
    return seen
