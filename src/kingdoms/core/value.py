"""Frozen values that are cheap to make and to copy."""

from collections.abc import Callable, Iterable
from typing import Any, ParamSpec, Self, TypeVar

import attrs

T = TypeVar("T")
P = ParamSpec("P")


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
    fields = sorted(attrs.fields(cls), key=lambda field: field.kw_only)  # type: ignore[arg-type]
    cls.__init__ = _compile(  # type: ignore[method-assign]
        cls,
        "__init__",
        ["self"]
        + [
            f.alias if f.default is attrs.NOTHING else f"{f.alias}=_default_{f.alias}"
            for f in fields
        ],
        [
            "_own = self.__class__",
            "_become(self, _twin)",
            *(f"self.{f.name} = {f.alias}" for f in fields),
            "self.__class__ = _own",
        ],
    )
    cls.replace = _compile(  # type: ignore[attr-defined]
        cls,
        "replace",
        ["self", *(f"{f.alias}=..." for f in fields)],
        _build(f"{f.name} = self.{f.name} if {f.alias} is ... else {f.alias}" for f in fields),
    )
    cls.__init_subclass__ = classmethod(_forget_shortcuts)  # type: ignore[assignment]
    return cls


def maker(cls: Callable[P, T]) -> Callable[P, T]:
    """A cheaper way than `quick` to make a value of exactly this class, given every field."""
    fields = attrs.fields(cls)  # type: ignore[arg-type]
    body = _build(f"{f.name} = {f.alias}" for f in fields)
    return _compile(cls, "make", [f.alias for f in fields], body)


def _build(assignments: Iterable[str]) -> list[str]:
    filled = (f"_made.{assignment}" for assignment in assignments)
    return ["_made = _new(_twin)", *filled, "_made.__class__ = _cls", "return _made"]


def _compile(cls: Any, name: str, parameters: list[str], body: list[str]) -> Callable[..., Any]:
    unguarded = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope: dict[str, Any] = {
        "_cls": cls,
        "_twin": type(cls.__name__, (cls,), {"__slots__": (), **unguarded}),
        "_become": vars(object)["__class__"].__set__,
        "_new": object.__new__,
        **{f"_default_{field.alias}": field.default for field in attrs.fields(cls)},
    }
    source = "\n ".join([f"def {name}({', '.join(parameters)}):", *body])
    exec(compile(source, f"<{cls.__name__}.{name}>", "exec"), scope)
    function: Callable[..., Any] = scope[name]
    function.__qualname__ = f"{cls.__qualname__}.{name}"
    function.__doc__ = getattr(cls, name, cls).__doc__
    return function


def _forget_shortcuts(subclass: type[Value]) -> None:
    """A subclass may have more fields than its parent's `replace` knows."""
    if "replace" not in vars(subclass):
        subclass.replace = Value.replace  # type: ignore[method-assign]


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item replaced."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)
