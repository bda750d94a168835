"""A position with nothing hidden, for the replay of a finished game."""

from collections.abc import Iterator
from typing import Any

import attrs

from kingdoms.core.chance import Chance
from kingdoms.core.declaring import hidden
from kingdoms.core.declaring.key import REVEALED
from kingdoms.core.declaring.question import asked
from kingdoms.core.game import Game
from kingdoms.core.view import View
from kingdoms.drawing.captions import describe, key_label


def revealed(game: Game[Any, Any], seat: int | None) -> View:
    """A seat's view with all that variants hide put back. What they add to it stays."""
    rules, state = game.rules, game.state
    bare = rules.makeup.game.view(rules, state, seat)
    view: View = game.view(seat)
    fields = [f for f in attrs.fields(type(bare)) if f.name not in attrs.fields_dict(View)]
    view = view.replace(**{f.alias: getattr(bare, f.name) for f in fields if hasattr(view, f.name)})
    for key, value in state.extras:
        if key.secret:
            view = view.put(key, value)
    secrets = (key for key in rules.makeup.described_keys if key.secret)
    opened = {(own.name, None) for key in secrets for own in key.each(range(rules.players))}
    view = view.put(REVEALED, frozenset(opened)).put(hidden.WHOLE, state)
    for piece in rules.makeup.pieces:
        view = piece.in_view(view, state)
    return view


def face_down(game: Game[Any, Any]) -> Iterator[str]:
    """A line for each part of the position that even a revealed picture has no place for."""
    state, view = game.state, revealed(game, None)
    shown = [getattr(view, field.name) for field in attrs.fields(type(view))]
    # A view may gather several fields of the state into one of its own.
    gathered = [item for value in shown if type(value) is tuple for item in value]
    for field in attrs.fields(type(state)):
        name, value = field.name, getattr(state, field.name)
        is_gathered = type(value) is tuple and any(value is item for item in gathered)
        if name != "extras" and not is_gathered and getattr(view, name, ()) != value:
            yield from _line(name.replace("_", " ").strip(), value)
    for key, value in state.extras:
        if not (key.public or key.secret or key.name[0] == "_"):
            owner = "" if key.seat is None else f" of seat {key.seat}"
            yield from _line(key_label(key) + owner, value)
    for seat, answer in now.given if (now := asked(state)) else ():
        yield f"sealed choice of seat {seat}: {answer}"


def _line(name: str, value: object) -> Iterator[str]:
    if not isinstance(value, Chance):  # dice that are yet to be thrown are no secret
        yield f"{name}: {describe(value)}"
