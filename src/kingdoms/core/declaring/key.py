"""The names under which variants keep state, and who may see it."""

from __future__ import annotations

from collections.abc import Iterable
from contextvars import ContextVar
from copy import copy
from operator import index
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

import attrs

from kingdoms.core.declaring.annotations import Between, Longest, marks_within
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import quote

T = TypeVar("T")


class Holder(Protocol):
    """A state or a view."""

    @property
    def extras(self) -> tuple[tuple[Key[Any], Any], ...]: ...
    def get(self, key: Key[T]) -> T: ...
    def put(self, key: Key[T], value: T) -> Self: ...


H = TypeVar("H", bound=Holder)

NEEDS_OWNER = ContextVar("needs-owner", default=True)  # only the rules of an old record say no


def _listed(values: Iterable[object] | None) -> tuple[Any, ...] | None:
    if values is not None and not isinstance(values, Iterable):
        raise RulesetError(f"A key's `among` lists its values, and cannot be {quote(values)}.")
    return None if values is None else tuple(values)


class _KeyOf(GenericAlias):
    """`Key[int]`, whose keys remember their type, for schemas."""

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        make: Any = self.__origin__
        return make(*arguments, kind=self.__args__[0], **keywords)


@attrs.frozen
class Key(Generic[T]):
    """The typed name of a piece of a variant's state: `SWAPS = Key[int]("swap.count", 0)`.

    Declare it in the variant's body, and use it as `self.SWAPS`. A key that is given any argument
    besides `public` describes itself: it is shown in text and pictures, and encoded for agents.

    Attributes:
        name: Unique to the variant, so start it with the variant's name.
        default: The value until another is put. Values must be immutable.
        public: Whether every view shows it. Samples keep whatever their view shows.
        per_seat: Whether each seat has one of its own, which is `KEY[seat]`.
        label: What players call it.
        between: The least and the greatest whole number that it holds.
        among: The values that it holds, singly or in a tuple or frozenset.
        secret: Whether only its seat, if it has one, sees it until `reveal` or the game's end.
        face_down: Whether all can see that a secret differs from its default, as with a card that
            lies face down. Otherwise that is secret too.
        dealt: Whether the set-up deals it, face down, from `among` as from a deck of cards.
        lasts: Whether each game of a match starts with the value that the last one ended with.
    """

    name: str
    default: T = attrs.field(eq=False)
    public: bool = attrs.field(default=False, eq=False, kw_only=True)
    per_seat: bool = attrs.field(default=False, eq=False, kw_only=True, repr=False)
    label: str = attrs.field(default="", eq=False, kw_only=True, repr=False)
    between: tuple[int, int] | None = attrs.field(default=None, eq=False, kw_only=True, repr=False)
    among: tuple[Any, ...] | None = attrs.field(
        default=None, converter=_listed, eq=False, kw_only=True, repr=False
    )
    secret: bool = attrs.field(default=False, eq=False, kw_only=True, repr=False)
    face_down: bool = attrs.field(default=False, eq=False, kw_only=True, repr=False)
    dealt: bool = attrs.field(default=False, eq=False, kw_only=True, repr=False)
    lasts: bool = attrs.field(default=False, eq=False, kw_only=True, repr=False)
    seat: int | None = attrs.field(default=None, eq=False, kw_only=True, repr=False)
    kind: Any = attrs.field(default=None, eq=False, kw_only=True, repr=False)
    is_usable: bool = attrs.field(default=False, eq=False, kw_only=True, repr=False)

    __iter__ = None  # or a loop over a key would index it for ever

    if not TYPE_CHECKING:
        __class_getitem__ = classmethod(_KeyOf)

    def __attrs_post_init__(self) -> None:
        between: Any = self.between
        if between is not None and not (
            isinstance(between, tuple)
            and [*map(type, between)] == [int, int]
            and between[0] <= between[1]
        ):
            raise self.fault(f"needs two whole numbers for `between`, not {quote(between)}")
        if between and self.among is not None:
            raise self.fault("takes `between` or `among`, not both")
        if self.public and self.secret:
            raise self.fault("cannot be both public and secret")
        if self.face_down and not self.secret:
            raise self.fault("lies face down, so it needs secret=True")
        if self.dealt and not self.among:
            raise self.fault("is dealt, so it needs `among`: the values to deal")
        if not self.needs_owner:
            self.adopt()

    def __getitem__(self, seat: int) -> Self:
        if type(seat) is int and (found := _OF_SEATS.get((id(self), seat))):
            return found[1]  # type: ignore[return-value]
        self.check_seat(seat)
        return _of_seat(self if self.is_usable else self.without_owner(), index(seat))  # type: ignore[return-value]

    def check_seat(self, seat: Any) -> None:
        if not self.per_seat:
            raise self.fault("is not one for each seat: declare it with per_seat=True")
        if not hasattr(seat, "__index__") or seat < 0:
            raise self.fault(f"is looked up by a seat's number, not by {quote(seat)}")

    def reveal(self, state: H, *seats: int) -> H:
        """The state in which these seats, or else everyone, can see this secret from now on."""
        if not self.secret:
            raise self.fault("is no secret: declare it with secret=True")
        state.get(self)
        found = {(self.name, seat) for seat in seats or [None]}
        return state.put(REVEALED, state.get(REVEALED) | found)

    def hide(self, state: H) -> H:
        """The state in which it is secret again, as when its seat has drawn a new one."""
        state.get(self)
        return state.put(REVEALED, frozenset(r for r in state.get(REVEALED) if r[0] != self.name))

    @property
    def needs_owner(self) -> bool:
        # Whether the library deals, guesses, shows or keeps it, and so must know of it.
        return self.dealt or self.secret or self.lasts or (self.public and self.is_described)

    def adopt(self) -> None:
        object.__setattr__(self, "is_usable", True)

    def without_owner(self) -> Key[T]:
        # No ruleset would deal, guess or show this key, so using it is an error.
        if NEEDS_OWNER.get():
            raise self.fault(
                "belongs to no class. Declare it in your variant's body, as `MINE = Key(…)`, and "
                "use `self.MINE`"
            )
        return self.changed(is_usable=True)

    def missing(self, holder: Any) -> T:
        # Its value in a state that has none, unless it `is_usable`: then that is the default.
        return self.without_owner().default

    def stored(self) -> Key[T]:
        # The key to put a value under, unless it `is_usable` itself.
        return self.without_owner()

    def changed(self, **changes: object) -> Self:
        # A copy. A piece takes other arguments than its fields, so `evolve` would not do.
        made = copy(self)
        for name, value in changes.items():
            object.__setattr__(made, name, value)
        return made

    def for_seat(self, seat: int) -> Self:
        return self.changed(name=f"{self.name}[{seat}]", per_seat=False, seat=seat)

    @property
    def family(self) -> str:
        # Its name as it was declared, without any seat.
        return self.name if self.seat is None else self.name.rpartition("[")[0]

    @property
    def is_described(self) -> bool:
        has_range = self.between or self.among is not None or (self.kind and _says_more(self.kind))
        return bool(
            has_range or self.per_seat or self.seat is not None or self.label or self.secret
        )

    def each(self, seats: Iterable[int]) -> list[Self]:
        return [self[seat] for seat in seats] if self.per_seat else [self]

    def admits(self, value: object) -> bool:
        if self.between and type(value) is int:
            return self.between[0] <= value <= self.between[1]
        if self.among is not None and value in self.among:
            return True
        items = value if isinstance(value, tuple | frozenset) else [value]
        if self.between:
            low, high = self.between
            return all(isinstance(item, int) and low <= item <= high for item in items)
        return self.among is None or all(item in self.among for item in items)

    def fault(self, what: str) -> RulesetError:
        return RulesetError(f"The key {quote(self.family)} {what}.")


def _says_more(kind: Any) -> bool:
    """Whether a type speaks of seats, or gives a range."""
    marks = marks_within(kind)
    return any(
        mark in ("seat", "per seat") or isinstance(mark, Between | Longest) for mark in marks
    )


_OF_SEATS: dict[tuple[int, int], tuple[Key[Any], Key[Any]]] = {}


def _of_seat(key: Key[T], seat: int) -> Key[T]:
    # Keys are equal by name alone, and a notebook may declare one again, so this goes by identity.
    if not (found := _OF_SEATS.get((id(key), seat))):
        if len(_OF_SEATS) > 4096:
            _OF_SEATS.clear()
        found = _OF_SEATS[id(key), seat] = key, key.for_seat(seat)
    return found[1]


# The library's own keys start with an underscore, and are not drawn.
REVEALED = Key[frozenset[tuple[str, int | None]]]("_revealed", frozenset(), public=True)
