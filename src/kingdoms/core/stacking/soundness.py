"""Refusing a stack in which one variant would undo another."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from inspect import signature
from types import FunctionType
from typing import Any

from kingdoms.core.declaring.action_table import written
from kingdoms.core.declaring.hooks import sum_of
from kingdoms.core.declaring.key import Key
from kingdoms.core.declaring.question import Question
from kingdoms.core.errors import RulesetError
from kingdoms.core.makeup import placement
from kingdoms.core.protocol import AnyRuleset, Ruleset
from kingdoms.core.stacking.lookups import goes_on, named_by
from kingdoms.core.stacking.parts import Parts, ancestors, members, own_classes, strangers
from kingdoms.core.support.words import quote


def refuse_clashes(parts: Parts) -> None:
    """Refuse two variants that have one name for different things, or of which one is hidden."""
    own = {name: members(classes) for name, classes in own_classes(parts).items()}
    for lower, upper in strangers(parts):
        _refuse_changed_mix_in(parts, lower, upper)
        below, above = own[lower], own[upper]
        for name in sorted(below.keys() & above.keys() - {*placement(parts[upper]).replaces}):
            _refuse_shared_name(parts, lower, upper, name, below[name], above)
        for kind in Key, Question:
            theirs = {each.name: each for each in _named(below, kind)}
            for each in _named(above, kind):
                if theirs.get(each.name, each) is not each:
                    raise RulesetError(
                        f"{lower} and {upper} each have a {kind.__name__.lower()} called "
                        f"{each.name!r}. Start each name with its variant's."
                    )


def _refuse_shared_name(
    parts: Parts, lower: str, upper: str, name: str, beneath: object, above: dict[str, Any]
) -> None:
    shared = ancestors([parts[lower], parts[upper]])
    inherited = [vars(cls)[name] for cls in shared if name in vars(cls)]
    if any(callable(each) or isinstance(each, property) for each in inherited):
        adds_up, is_meant = any(map(sum_of, inherited)), lower in placement(parts[upper]).replaces
        if written(above[name]) and not (adds_up or is_meant or goes_on(name, above)):
            raise _hidden(name, lower, upper, parts[upper])
    elif not _is_same(beneath, above[name]):
        are_keys = isinstance(beneath, Key | Question) and isinstance(above[name], Key | Question)
        if inherited or not are_keys or _mix_ins(parts, lower, upper):
            raise RulesetError(
                f"{lower} and {upper} both define `{_as_typed(name, parts[upper])}`, and a name "
                "has one owner in a stack. Rename one, or move it out of the class."
            )


def _refuse_changed_mix_in(parts: Parts, lower: str, upper: str) -> None:
    """A stack has a shared mix-in once, so what one variant changed in it, the other would get."""
    shared, game = _mix_ins(parts, lower, upper), next(iter(parts.values()))
    for variant in lower, upper:
        for mix_in in shared:
            order = parts[variant].__mro__
            over = members([cls for cls in order[: order.index(mix_in)] if cls not in shared])
            for name in sorted(over.keys() & members([mix_in]).keys()):
                if not (hasattr(game, name) and goes_on(name, over)):
                    raise RulesetError(
                        f"{lower} and {upper} share {mix_in.__name__}, whose `{name}` {variant} "
                        "overrides for both. Give each variant a class of its own for it."
                    )


def _mix_ins(parts: Parts, lower: str, upper: str) -> list[type]:
    """The undecorated classes that two variants share, other than through a part of the stack."""
    shared = ancestors([parts[lower], parts[upper]])
    known = {cls for part in parts.values() if part in shared for cls in part.__mro__}
    return [cls for cls in parts[lower].__mro__ if cls in shared - known]


def _named(own: dict[str, Any], kind: type[Any]) -> list[Any]:
    return named_by(own.values(), kind)


def _hidden(hook: str, lower: str, upper: str, cls: type) -> RulesetError:
    return RulesetError(
        f"{upper} hides {lower}'s `{hook}`, since it never calls super().{hook}. Call that, or put "
        f"{lower} after {upper}. If it is meant, write "
        f'`class {cls.__name__}(…, replaces="{hook}")`.'
    )


def _as_typed(name: str, cls: type) -> str:
    """Python puts the class's name before two underscores, and two classes may have one name."""
    prefix = f"_{cls.__name__.lstrip('_')}"
    return name.removeprefix(prefix) if name.startswith(f"{prefix}__") else name


def _is_same(one: object, other: object) -> bool:
    if isinstance(one, Key | Question):
        return one is other
    return type(one) is type(other) and (one is other or (one == other) is True)


def refuse_disorder(rules: AnyRuleset, restack: Callable[[Parts], AnyRuleset | None]) -> None:
    """Refuse a setting, such as a column's size, that depends on the variants' order.

    Args:
        rules: The ruleset.
        restack: Makes the same ruleset from parts in another order, or gives `None`.
    """
    parts = dict(zip(rules.makeup.names, rules.makeup.parts, strict=True))
    own = {name: members(classes) for name, classes in own_classes(parts).items()}
    for lower, upper in strangers(parts):
        shared = sorted(own[lower].keys() & own[upper].keys() - {*placement(parts[upper]).replaces})
        settings = [name for name in shared if _is_setting(parts, name)]
        if not settings or lower in (
            *placement(parts[upper]).after,
            *placement(parts[upper]).replaces,
        ):
            continue
        order = [name for name in parts if name != lower]
        order.insert(order.index(upper) + 1, lower)
        swapped = restack({name: parts[name] for name in order})
        for name in settings if swapped else ():
            if not _agree(now := _setting(rules, name), other := _setting(swapped, name)):
                raise RulesetError(
                    f"With {rules.players} players, `{name}` gives {_brief(now)} for "
                    f"{lower}+{upper}, but {_brief(other)} for {upper}+{lower}. Choose one: "
                    f'`class {parts[upper].__name__}(…, after="{lower}")`, or the other way round.'
                )


def _is_setting(parts: Parts, name: str) -> bool:
    """Whether it is one of the game's hooks that takes no argument, such as `dominoes`."""
    hook = getattr(next(iter(parts.values())), name, None)
    is_games = name == "player_counts" or not hasattr(Ruleset, name)
    is_method = isinstance(hook, FunctionType) and not sum_of(hook)
    return is_games and is_method and len(signature(hook).parameters) == 1  # type: ignore[arg-type]


def _setting(rules: AnyRuleset | None, name: str) -> object:
    try:
        value = getattr(rules, name)()
        return [*value] if isinstance(value, Iterable) and not isinstance(value, str) else value
    except Exception as error:  # one order may be unplayable, which is a difference too
        return f"an error, {error}"


def _agree(one: object, other: object) -> bool:
    """The order of pieces in a box changes no rule."""
    if isinstance(one, list) and isinstance(other, list):
        return sorted(map(repr, one)) == sorted(map(repr, other))
    return one == other


def _brief(value: object) -> str:
    return f"{len(value)} items" if isinstance(value, list) and len(value) > 6 else quote(value)
