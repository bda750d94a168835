"""The hooks whose results add up over the variants, and what an override of any hook must be."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from inspect import signature
from types import FunctionType, GeneratorType
from typing import Any, NamedTuple, TypeVar

from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import quote

F = TypeVar("F", bound=Callable[..., Any])


class Sum(NamedTuple):
    """How a hook adds up.

    Attributes:
        nothing: Gives what a variant that is left out counts as.
        join: Gives the whole, from a variant's own result and a function that asks those beneath.
        item: The class of what the hook yields, if it yields.
        keeps_the_games: Whether the game's own result counts even where a variant overrides it.
    """

    nothing: Callable[[], Any]
    join: Callable[[Any, Callable[[], Any]], Any]
    item: type | None = None
    keeps_the_games: bool = False

    def mark(self, hook: F) -> F:
        """A decorator that says so of a hook."""
        hook._sum = self  # type: ignore[attr-defined]
        return hook


def yielded(item: type, *, keeps_the_games: bool = False) -> Sum:
    """The sum of a hook that yields these. The lower variants' come first."""
    return Sum(tuple, lambda own, beneath: iter([*beneath(), *own]), item, keeps_the_games)


def adds_up(item: type) -> Callable[[F], F]:
    """Mark a hook of your game that yields `item`s, so that every variant's count.

    Kingdomino's `bonuses` is marked `@adds_up(Bonus)`. An override then need not call `super()`.
    """
    if not isinstance(item, type):
        raise RulesetError("@adds_up takes the class of what the hook yields: @adds_up(Bonus).")
    return yielded(item).mark


def sum_of(member: object) -> Sum | None:
    """How a class's member adds up, if it is marked."""
    return getattr(member, "_sum", None) if isinstance(member, FunctionType) else None


def _all_facts(own: dict[str, bool], beneath: Callable[[], dict[str, bool]]) -> dict[str, bool]:
    if not isinstance(own, Mapping):
        raise RulesetError(f"`invariants` must return a dict of facts by name, not {quote(own)}.")
    others = beneath()
    return others | {name: holds and others.get(name, True) for name, holds in own.items()}


FIRST_REFUSAL = Sum(lambda: None, lambda own, beneath: beneath() if own is None else own)
EVERY_CHECK = Sum(lambda: None, lambda own, beneath: beneath(), keeps_the_games=True)
EVERY_FACT = Sum(dict, _all_facts, keeps_the_games=True)


def gathered(result: Any, item: type, method: str) -> Iterable[Any]:
    """All that a method yields or returns, which must be items of that class."""
    if type(result) is GeneratorType:
        result = _returning_nothing(result, method)
    elif isinstance(result, item) or not isinstance(result, Iterable):
        raise RulesetError(f"{method} must yield each {item.__name__}, not return {quote(result)}.")
    items = [*result]
    for each in items:
        if not isinstance(each, item):
            raise RulesetError(f"{method} must yield a {item.__name__}, not {quote(each)}.")
    return items if isinstance(result, list) else iter(items)


def _returning_nothing(items: Generator[Any, Any, Any], method: str) -> Iterator[Any]:
    if lost := (yield from items):
        raise RulesetError(f"{method} must yield {quote(lost)}, not return it.")


def check_overrides(cls: type) -> None:
    """Refuse a method that could not be called as the hook of its name is."""
    for name, member in vars(cls).items():
        hook = next((vars(base)[name] for base in cls.__mro__[1:] if name in vars(base)), None)
        if not (isinstance(member, FunctionType) and isinstance(hook, FunctionType)):
            continue
        if name[0] != "_" and not _stands_for(member, hook):
            parameters = signature(hook).parameters.values()
            bare = ", ".join(each.name for each in parameters)
            raise RulesetError(
                f"{cls.__name__}.{name} overrides a hook, so it must be `{name}({bare})`. "
                f"If it is a helper of your own, call it _{name}."
            )


def _stands_for(method: Any, hook: Any) -> bool:
    own, wanted = _parameters(method), _parameters(hook)
    if own == wanted:
        return True
    if sorted(own) == sorted(wanted):
        return False  # the right names in the wrong order
    needed = [each for each in signature(hook).parameters.values() if each.default is each.empty]
    if any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in needed):
        return True
    by_name = {each.name: None for each in needed if each.kind is each.KEYWORD_ONLY}
    try:
        signature(method, follow_wrapped=False).bind(
            *needed[: len(needed) - len(by_name)], **by_name
        )
    except TypeError:
        return False
    return True


def _parameters(function: FunctionType) -> tuple[str, ...]:
    # Every start checks a game's hooks, and `signature` would take a millisecond over them.
    code = function.__code__
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
