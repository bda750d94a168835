"""Figures that a view shows, such as scores, though the rules work them out from a state."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from random import Random
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import attrs

from kingdoms.core.declaring import hidden
from kingdoms.core.declaring.key import Key
from kingdoms.core.declaring.piece import Piece
from kingdoms.core.playing.sampling import redealt

if TYPE_CHECKING:
    from kingdoms.core.view import View

T = TypeVar("T")

GUESSES = 64


def has_own_redeal(view: View) -> bool:
    """Whether a variant guesses secrets of its own, so that any figure may rest on a guess."""
    return type(view.rules).redeal is not view.rules.makeup.game.redeal


def figures(view: View, figure: Callable[[Any], T], *, redealing: bool) -> list[T]:
    """A figure under enough guesses that what they all agree on may be shown as a fact.

    One is enough, unless the caller is `redealing` or the figure reads a secret or a hidden card.
    """
    if (whole := view.get(hidden.WHOLE)) is not None:
        return [figure(whole)]
    rng, rules = Random(0), view.rules
    if not redealing:
        state = redealt(view, rng)
        keys = rules.makeup.described_keys
        owns = (own for key in keys if key.secret for own in key.each(range(rules.players)))
        unseen = [own for own in owns if not hidden.is_seen(view, own)]
        if not (unseen or any(piece.hides_any(view) for piece in rules.makeup.pieces)):
            return [figure(state)]
        with suppress(_Hidden, Exception):  # a fault of the rule's own comes up again below
            return [figure(_reading(state, partial(_seen, view, state)))]
        for own in unseen:
            state = state.put(own, own.default)
        found = (hidden.guess(view, state, rng) for _ in range(GUESSES))
        return [*map(figure, {guess.extras: guess for guess in found}.values())]
    return [figure(redealt(view, rng)) for _ in range(GUESSES)]


def without_hidden_cards(view: View, figure: Callable[[Any], T]) -> list[T]:
    """The figure if each place had only the cards that the seat knows, unless it needs more."""
    if not any(piece.hides_any(view) for piece in view.rules.makeup.pieces):
        return []
    state = redealt(view, Random(0))

    def get(key: Key[Any]) -> Any:
        value = view.get(key) if has_hidden_cards(view, key) else None
        return state.get(key) if value is None else tuple(c for c in value if c is not None)

    with suppress(_Hidden, Exception):
        return [figure(_reading(state, get))]
    return []


def has_hidden_cards(view: View, key: Key[Any]) -> bool:
    """Whether it is a place with a card that the seat does not know."""
    return isinstance(key, Piece) and not key.is_described and None in view.get(key)


def is_known(view: View, key: Key[Any]) -> bool:
    """Whether a view has the true value of a key, or every card of a place."""
    if isinstance(key, Piece) and not key.is_described:
        return not has_hidden_cards(view, key)
    return hidden.is_seen(view, key)


class _Hidden(BaseException):
    """A figure has asked for what is only guessed. A rule's `except Exception` lets it by."""


class _FaceDown:
    """Cards of which only the number may be read."""

    def __init__(self, size: int) -> None:
        self._size = size

    def __len__(self) -> int:
        return self._size

    def _refuse(self, *_: object) -> NoReturn:
        raise _Hidden

    __iter__ = __getitem__ = __getattr__ = __eq__ = __hash__ = __repr__ = __add__ = _refuse


def _seen(view: View, state: Any, key: Key[Any]) -> Any:
    if has_hidden_cards(view, key):
        return _FaceDown(len(view.get(key)))
    if key.name.startswith("_cards.") or (key.secret and not hidden.is_seen(view, key)):
        raise _Hidden
    return state.get(key)


def _reading(state: Any, get: Callable[[Key[Any]], Any]) -> Any:
    """A copy of a state whose keys are read by that function."""
    made: Any = object.__new__(_reader(type(state)))  # type: ignore[arg-type]
    for field in attrs.fields(type(state)):
        object.__setattr__(made, field.name, getattr(state, field.name))
    object.__setattr__(made, "get", get)
    return made


@lru_cache(maxsize=64)
def _reader(cls: type) -> type:
    def replace(*_: object, **changes: object) -> NoReturn:
        raise _Hidden  # what is read of a copy could not be followed

    return type(cls.__name__, (cls,), {"__slots__": ("get",), "replace": replace})
