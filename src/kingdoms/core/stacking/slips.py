"""Refusing a variant with a method that is meant for a hook, but that nothing would call."""

from collections.abc import Mapping
from inspect import signature
from types import FunctionType

from kingdoms.core.errors import RulesetError
from kingdoms.core.makeup import is_shipped, placement
from kingdoms.core.protocol import AnyRuleset, Ruleset
from kingdoms.core.stacking.lookups import names_in
from kingdoms.core.support.words import closest


def refuse_slips(cls: type[AnyRuleset], known: Mapping[str, object]) -> None:
    """Refuse a misspelt hook, another game's, or one that a mix-in gives from behind the game.

    Args:
        cls: The variant.
        known: What each name of a game or variant stands for.
    """
    hooks = {name for base in cls.__mro__[1:] for name in _methods(base)}
    for name in placement(cls).replaces:
        if name not in known and not hasattr(cls, name) and (meant := closest(name, hooks, 0.8)):
            raise RulesetError(f"{cls.__name__} replaces {name!r}. Did you mean {meant!r}?")
    for name, method in _methods(cls).items():
        if name not in hooks and name not in names_in(vars(cls).values()):
            advice = _advice(name, method, hooks - vars(cls).keys(), known)
            if advice:
                raise RulesetError(
                    f"{cls.__name__}.{name} is no hook. {advice} "
                    f"If it is a helper, call it _{name}."
                )
    last = cls.__mro__.index(Ruleset)
    for mix_in in (base for base in cls.__mro__[last:] if not is_shipped(base)):
        for name in _methods(mix_in):
            if any(name in vars(base) for base in cls.__mro__[1 : last + 1]):
                raise RulesetError(
                    f"{mix_in.__name__}.{name} lies behind the game's own, and is never called. "
                    f"Put {mix_in.__name__} first among the bases of {cls.__name__}."
                )


def _advice(name: str, method: FunctionType, hooks: set[str], known: Mapping[str, object]) -> str:
    for game, cls in known.items():
        hook = _methods(cls).get(name) if isinstance(cls, type) and is_shipped(cls) else None
        if hook and signature(hook).parameters.keys() == signature(method).parameters.keys():
            return f"{game} has one of that name, but this game has not."
    meant = closest(name, hooks, 0.8)
    return f"Did you mean {meant!r}?" if meant else ""


def _methods(cls: type) -> dict[str, FunctionType]:
    found = vars(cls).items()
    return {name: each for name, each in found if isinstance(each, FunctionType) and name[0] != "_"}
