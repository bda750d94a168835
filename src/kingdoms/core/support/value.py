"""Frozen values that are cheap to make and to copy.

`quick` and `maker` write small functions at run time, which is harder to read than plain attrs.
A move makes several values, and without them random play takes 1.6 to 2.2 times as long.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, Self, TypeVar

import attrs

from kingdoms.core.support.generated import function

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
    and then changing `__class__` is several times cheaper. Fields must be plain: no converters
    or validators.
    """
    fields = sorted(_fields(cls), key=lambda field: field.kw_only)
    parameters = [
        f.alias if f.default is attrs.NOTHING else f"{f.alias}=_default_{f.alias}" for f in fields
    ]
    filling = [f"self.{f.name} = {_given(f)}" for f in fields]
    filled = ["_own = self.__class__", "_become(self, _twin)", *filling, "self.__class__ = _own"]
    methods = {
        "__init__": _OnFirstUse(cls, "__init__", ["self", *parameters], filled),
        "replace": _OnFirstUse(cls, "replace", *_replacing(cls)),
        "__init_subclass__": classmethod(_forget_shortcuts),
    }
    for name, method in methods.items():
        setattr(cls, name, method)
    return cls


def maker(cls: Callable[P, T]) -> Callable[P, T]:
    """A cheaper way than `quick` to make a value of exactly this class, given every field."""
    fields = _fields(cls)
    body = _made([f"{f.name} = {f.alias}" for f in fields])
    make: Callable[P, T] = _compile(cls, "make", [f.alias for f in fields], body)
    return make


@lru_cache(maxsize=256)
def replacer(cls: Any) -> Callable[..., Any]:
    """The `replace` of `quick` for a user's class, unless attrs has more to do than fill it in."""
    is_plain = "__attrs_attrs__" in vars(cls) and all(
        field.init and not (field.converter or field.validator) for field in _fields(cls)
    )
    hooks = "__attrs_pre_init__", "__attrs_post_init__", "__attrs_init__", "_attrs_cached_hash"
    if not is_plain or cls.__dictoffset__ or any(hasattr(cls, hook) for hook in hooks):
        return attrs.evolve
    return _compile(cls, "replace", *_replacing(cls))  # type: ignore[no-any-return]


@lru_cache(maxsize=256)
def extender(cls: Any) -> Callable[[Any, Any], Any]:
    """What copies a state or a view with other `extras`. It is quicker than `replace`."""
    if replacer(cls) is attrs.evolve:
        return lambda value, extras: attrs.evolve(value, extras=extras)
    copied = [f"{f.name} = self.{f.name}" for f in _fields(cls) if f.name != "extras"]
    return _compile(cls, "put", ["self", "extras"], _made([*copied, "extras = extras"]))  # type: ignore[no-any-return]


class _OnFirstUse:
    """Stands in for a method until it is needed, so that importing does not compile it."""

    def __init__(self, *recipe: Any) -> None:
        self._recipe = recipe

    def __get__(self, instance: object, owner: type) -> Any:
        cls, name, parameters, body = self._recipe
        method = _compile(cls, name, parameters, body)
        setattr(cls, name, method)
        return method.__get__(instance, owner)


def _fields(cls: Any) -> Any:
    return cls.__attrs_attrs__


def _given(field: Any) -> str:
    """The value for a field: its argument, or else what its factory makes."""
    name = field.alias
    if hasattr(field.default, "factory"):
        return f"{name}.factory() if {name} is _default_{name} else {name}"
    return str(name)


def _replacing(cls: Any) -> tuple[list[str], list[str]]:
    """The parameters and the body of `replace`."""
    fields = sorted(_fields(cls), key=lambda field: field.kw_only)
    copied = [f"{f.name} = self.{f.name} if {f.alias} is ... else {f.alias}" for f in fields]
    return ["self", *(f"{field.alias}=..." for field in fields)], _made(copied)


def _made(assignments: list[str]) -> list[str]:
    filled = [f"_made.{assignment}" for assignment in assignments]
    return ["_made = _new(_twin)", *filled, "_made.__class__ = _cls", "return _made"]


@lru_cache(maxsize=256)
def _twin(cls: type) -> type:
    unguarded = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    return type(cls.__name__, (cls,), {"__slots__": (), **unguarded})


def _compile(cls: Any, name: str, parameters: list[str], body: list[str]) -> Any:
    scope: dict[str, Any] = {
        "_cls": cls,
        "_twin": _twin(cls),
        "_become": vars(object)["__class__"].__set__,
        "_new": object.__new__,
        **{f"_default_{field.alias}": field.default for field in _fields(cls)},
    }
    return function(f"{cls.__name__}.{name}", parameters, body, **scope)


def _forget_shortcuts(subclass: type[Value]) -> None:
    """A subclass may have more fields than its parent's `replace` knows."""
    if "replace" not in vars(subclass):
        subclass.replace = Value.replace  # type: ignore[method-assign]


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item replaced, such as `put(state.hands, seat, hand)`."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)
