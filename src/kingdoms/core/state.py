"""Positions, and the place in them where variants keep state of their own."""

from typing import Any, Generic, Self, TypeVar

import attrs

from kingdoms.core.value import Value, frozen

T = TypeVar("T")


@frozen
class Key(Generic[T]):
    """The typed name of a piece of a variant's state: `SWAPS = Key[int]("swap.count", 0)`.

    Attributes:
        name: Unique to the variant, so start it with the variant's name.
        default: The value until another is put. Values must be immutable.
        public: Whether every view shows it. Samples keep whatever their view shows.
    """

    name: str
    default: T = attrs.field(eq=False)
    public: bool = attrs.field(default=False, eq=False, kw_only=True)


Extras = tuple[tuple[Key[Any], Any], ...]


@frozen
class Extensible(Value):
    """A value that variants can add to."""

    # Sorted by name and without defaults, so that equal positions are equal values.
    extras: Extras = attrs.field(default=(), kw_only=True)

    def get(self, key: Key[T]) -> T:
        """The value under a variant's key."""
        for held, value in self.extras:
            if held.name == key.name:
                return value  # type: ignore[no-any-return]
        return key.default

    def put(self, key: Key[T], value: T) -> Self:
        """A copy with a new value under a variant's key."""
        extras = [extra for extra in self.extras if extra[0].name != key.name]
        if value != key.default:
            extras.append((key, value))
            extras.sort(key=lambda extra: extra[0].name)
        return self.replace(extras=tuple(extras))


@frozen
class State(Extensible):
    """The base of every game's whole position, secrets included. Subclass with `@attrs.frozen`."""
