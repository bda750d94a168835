"""Pieces that players bring to the table, such as a map or a box of their own."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, Generic, TypeVar

from kingdoms.core.errors import RulesetError
from kingdoms.core.messages.plain import plain
from kingdoms.core.setup import Setup

T = TypeVar("T", bound=Hashable)


class OwnPiece(Generic[T]):
    """Declares, in a game's body, a public piece that players may bring: `OwnPiece("map", read)`.

    On a ruleset it is that piece, or `None`. It is given like an option, or in the set-up, and the
    record holds it in the set-up.

    Args:
        key: Its keyword, and its key in the set-up.
        read: Makes the piece from a file's bytes, from its JSON or from the piece itself, or else
            raises `RulesetError`. A piece is immutable, and JSON-ready or has `to_json`.
    """

    def __init__(self, key: str, read: Callable[[Any], T]) -> None:
        self.key, self.read = key, read

    def __get__(self, rules: Any, owner: type) -> T | None:
        return None if rules is None else rules.makeup.own_pieces.get(self.key)


@lru_cache(maxsize=256)
def readers(parts: tuple[type, ...]) -> dict[str, Callable[[Any], Any]]:
    """What reads each piece that may be brought to these rules, by its key."""
    members = [member for part in parts for base in part.__mro__ for member in vars(base).values()]
    return {member.key: member.read for member in members if isinstance(member, OwnPiece)}


def in_setup(parts: tuple[type, ...], setup: Mapping[str, Any]) -> dict[str, Any]:
    """The pieces that a set-up brings."""
    pieces = {}
    for key, read in readers(parts).items():
        if isinstance(setup, Mapping) and setup.get(key) is not None:
            with suppress(RulesetError):  # a variant may have its own use for the key
                pieces[key] = read(setup[key])
    return pieces


def note(rules: Any, setup: Setup) -> None:
    """Put the pieces into the set-up of a game that has started, or refuse one that is wrong."""
    for key, read in readers(rules.makeup.parts).items():
        if key in rules.makeup.own_pieces:
            setup.settled.setdefault(key, _as_json(rules.makeup.own_pieces[key]))
        elif key in setup and key not in setup.settled:
            read(setup.get(key, None))


_as_json = lru_cache(maxsize=16)(plain)  # every game on a map shares the one copy
