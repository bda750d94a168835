"""What the core asks of a declared piece, such as a deck. The pieces are in `kingdoms.pieces`."""

from __future__ import annotations

from collections.abc import Iterable
from contextvars import ContextVar
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from kingdoms.core.declaring.key import H, Key

if TYPE_CHECKING:
    from kingdoms.core.protocol import AnyRuleset
    from kingdoms.core.setup import Setup
    from kingdoms.core.view import View

T = TypeVar("T")

Extras = tuple[tuple[Key[Any], Any], ...]

STARTING = ContextVar[Extras]("starting", default=())
"""While `start` runs, the pieces as they come out of the box. A new state is born with them."""

LAID_OUT = Key[bool]("_laid-out", False)
"""Is among those, so that a first state which was made elsewhere is noticed."""


def starting() -> Extras:
    """What a new state is born with. Unlike the variable, this pickles with a user's class."""
    return STARTING.get()


class Piece(Key[T]):
    """A key that lays itself out, shows each seat its share, and guesses the rest."""

    __slots__ = ()

    def rests_on(self) -> Iterable[Piece[Any]]:
        # The other pieces that a ruleset has by having this one.
        return ()

    def laid_out(self, rules: AnyRuleset, setup: Setup, state: H) -> H:
        # The state with it as it comes out of the box.
        return state

    def in_view(self, view: H, state: Any) -> H:
        # The view with what its seat knows of it, where that is more than a plain key shows.
        return view

    def in_sample(self, view: View, state: H, rng: Random) -> H:
        # The state with a guess at it, where that is more than a plain key gets.
        return state

    def hides_any(self, view: View) -> bool:
        # Whether those guesses can differ.
        return False

    def as_json(self, view: View) -> dict[str, Any]:
        # Its entries in a view's `extras`, likewise.
        return {}

    def facts(self, state: Any) -> dict[str, bool]:
        # Its invariants.
        return {}


class Source(Piece[tuple[T, ...]]):
    """A piece that `among` can take a field's values from."""

    __slots__ = ()

    def candidates(self, state: Any, seat: int) -> Iterable[T]:
        # Those that the seat knows to be here.
        raise NotImplementedError

    def every_value(self, rules: AnyRuleset) -> Iterable[T]:
        # All that can ever be here.
        raise NotImplementedError

    def absence(self, value: T) -> str:
        # The refusal for one that is no candidate.
        raise NotImplementedError


class Purse(Piece[int]):
    """A piece that `pays` can take a price from."""

    __slots__ = ()

    def pay(self, state: H, amount: int = 1, *, to: Any = None) -> H:
        raise NotImplementedError

    def checked(self, amount: int) -> int:
        # The amount, if it is one that can be paid at all.
        raise NotImplementedError

    def shortfall(self, price: int, held: int) -> str:
        # The refusal for too high a price.
        raise NotImplementedError
