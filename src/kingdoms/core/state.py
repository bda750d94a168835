"""Positions, and the place in them where variants keep state of their own."""

from typing import Any, Self, TypeVar

import attrs

from kingdoms.core.declaring.key import Key
from kingdoms.core.declaring.piece import Extras, starting
from kingdoms.core.declaring.public import copier
from kingdoms.core.support.value import Value, extender, replacer
from kingdoms.core.support.words import quote

T = TypeVar("T")


@attrs.frozen
class Extensible(Value):
    """A value that variants can add to."""

    # Sorted by name and without defaults, so that equal positions are equal values.
    extras: Extras = attrs.field(default=(), kw_only=True)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return replacer(self.__class__)(self, **changes)  # type: ignore[arg-type,no-any-return]

    def get(self, key: Key[T]) -> T:
        """The value under a variant's key."""
        name = key.name
        for held, value in self.extras:
            if held.name == name:
                return value  # type: ignore[no-any-return]
        if key.per_seat:
            raise key.fault("is one for each seat: write KEY[seat]")
        return key.default if key.is_usable else key.missing(self)

    def put(self, key: Key[T], value: T) -> Self:
        """A copy with a new value under a variant's key."""
        if key.per_seat:
            self.get(key)
        if not key.is_usable:
            key = key.stored()
        name, extras, place = key.name, self.extras, 0
        for held, _ in extras:
            if held.name >= name:
                break
            place += 1
        rest = place + 1 if place < len(extras) and held.name == name else place
        if value != key.default:
            if (key.between or key.among is not None) and not key.admits(value):
                raise key.fault(f"cannot hold {quote(value)}, which is out of its range")
            extras = extras[:place] + ((key, value),) + extras[rest:]  # noqa: RUF005
        elif rest > place:
            extras = extras[:place] + extras[rest:]
        else:
            return self
        return extender(self.__class__)(self, extras)  # type: ignore[arg-type,no-any-return]


@attrs.frozen
class State(Extensible):
    """The base of every game's whole position, secrets included. Subclass with `@attrs.frozen`."""

    extras: Extras = attrs.field(factory=starting, kw_only=True)

    @classmethod
    def of(cls, view: Any, /, **secrets: Any) -> Self:
        """A state with the view's `Public` fields, and these for the rest. It suits `redeal`."""
        own: type = cls
        made: Self = copier(own, own)(view, **secrets)
        return made
