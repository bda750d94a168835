"""Frozen values that are cheap to make and to copy."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

import attrs

T = TypeVar("T")


class Value:
    """The base of our frozen attrs classes."""

    __slots__ = ()

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return attrs.evolve(self, **changes)  # type: ignore[misc]

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def quick(cls: type[T]) -> type[T]:
    """Speed up `__init__` and `replace` on a frozen attrs class that is made at every move.

    attrs gets past its own guard with one call a field. Filling in an unguarded twin of the class
    and then changing `__class__` is several times cheaper. Fields must be plain: no converters,
    validators or factories.
    """
    unguarded = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    fields = attrs.fields(cls)  # type: ignore[arg-type]
    scope: dict[str, Any] = {
        "_cls": cls,
        "_twin": type(cls.__name__, (cls,), {"__slots__": (), **unguarded}),
        "_become": vars(object)["__class__"].__set__,
        "_new": object.__new__,
        "_same": attrs.NOTHING,
        **{f"_default_{field.alias}": field.default for field in fields},
    }

    def method(name: str, parameters: list[str], body: list[str]) -> Callable[..., Any]:
        source = "\n ".join([f"def {name}(self, {', '.join(parameters)}):", *body])
        exec(compile(source, f"<{cls.__name__}.{name}>", "exec"), scope)
        function: Callable[..., Any] = scope[name]
        function.__qualname__ = f"{cls.__qualname__}.{name}"
        function.__doc__ = getattr(cls, name).__doc__
        return function

    cls.__init__ = method(  # type: ignore[method-assign]
        "__init__",
        [
            f.alias if f.default is attrs.NOTHING else f"{f.alias}=_default_{f.alias}"
            for f in sorted(fields, key=lambda field: field.kw_only)
        ],
        [
            "_own = self.__class__",
            "_become(self, _twin)",
            *(f"self.{f.name} = {f.alias}" for f in fields),
            "self.__class__ = _own",
        ],
    )
    if issubclass(cls, Value):
        cls.replace = method(  # type: ignore[method-assign]
            "replace",
            [f"{f.alias}=_same" for f in fields],
            [
                "_copy = _new(_twin)",
                *(
                    f"_copy.{f.name} = self.{f.name} if {f.alias} is _same else {f.alias}"
                    for f in fields
                ),
                "_copy.__class__ = _cls",
                "return _copy",
            ],
        )
        cls.__init_subclass__ = classmethod(_forget_shortcuts)  # type: ignore[assignment]
    return cls


def _forget_shortcuts(subclass: type[Value]) -> None:
    """A subclass may have more fields than its parent's `replace` knows."""
    if "replace" not in vars(subclass):
        subclass.replace = Value.replace  # type: ignore[method-assign]


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item replaced."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)
