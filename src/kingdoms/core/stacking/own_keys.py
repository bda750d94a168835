"""Finding a stack's keys, and letting two variants each mean their own by `self.COINS`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any

from kingdoms.core.declaring.key import Key
from kingdoms.core.declaring.piece import Piece
from kingdoms.core.declaring.question import Question
from kingdoms.core.errors import RulesetError
from kingdoms.core.makeup import as_seen_by
from kingdoms.core.stacking.lookups import named_by
from kingdoms.core.stacking.parts import members
from kingdoms.core.support.words import listing

Keys = dict[str, Key[Any]]


def own_keys(classes: Sequence[type]) -> tuple[Key[Any], ...]:
    """The keys of these classes, which are given the lowest first. They may be used from now on."""
    found: Keys = {}
    for cls in classes:
        held = [key for key in named_by(members([cls]).values(), Key) if key.seat is None]
        needed = [other for key in held if isinstance(key, Piece) for other in key.rests_on()]
        held += [key for key in needed if key.name not in found]
        for key in held:
            key.adopt()
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Key)}
        # Of two with one name, the class's own is meant: `self.DECK` seems to name a global too.
        held.sort(key=lambda key: any(key is each for each in own.values()))
        replaced = [key for name, key in own.items() if _meant(cls, name, classes) is not key]
        found |= {key.name: key for key in held if key not in replaced}
    return tuple(found[name] for name in sorted(found))


def namesakes(classes: Sequence[type]) -> dict[type, Keys]:
    """For each class, its keys and questions whose name means another to some other class."""
    held = (item for cls in classes for item in vars(cls).items())
    names = {name for name, each in held if isinstance(each, Key | Question)}
    found: dict[type, Keys] = {}
    for name in sorted(names):
        meant = {cls: _meant(cls, name, classes) for cls in classes if hasattr(cls, name)}
        if len({*map(id, meant.values())}) > 1:
            for cls, key in meant.items():
                found.setdefault(cls, {})[name] = key
    return found


def _meant(cls: type, name: str, classes: Sequence[type]) -> Any:
    """The attribute as this class's code would find it with no unrelated class in the stack."""
    first = next(base for base in reversed(cls.__mro__) if name in vars(base))
    family = (each for each in reversed(classes) if issubclass(each, first) and name in vars(each))
    return vars(next(family, first))[name]


def twin_maker(keys: dict[type, Keys]) -> Callable[[Any, type], Any]:
    """What makes a copy of the ruleset on which one class's namesakes are its own."""
    twins: dict[tuple[type, type], type] = {}

    def twin_for(rules: Any, cls: type) -> Any:
        stack = vars(type(rules)).get("_twin_of", type(rules))
        if (stack, cls) not in twins:
            body = {"_twin_of": stack, "__module__": stack.__module__, **keys.get(cls, {})}
            twins[stack, cls] = type(stack)(stack.__name__, (stack,), body)
        twin: Any = object.__new__(twins[stack, cls])
        vars(twin).update(vars(rules))
        return twin

    return twin_for


def ambiguous(keys: dict[type, Keys]) -> dict[str, object]:
    """What the stack itself has under the namesakes' names."""
    names = {name for each in keys.values() for name in each}
    owners = {name: [cls for cls in keys if name in vars(cls)] for name in names}
    return {name: _Ambiguous(name, owners[name]) for name in names}


def own_keys_layer(classes: Sequence[type]) -> type:
    """A layer over one part, whose methods then get a `self` that has the part's own keys."""
    layer = type("OwnKeys", (), {})

    def method(name: str, member: Any) -> Callable[..., Any]:
        @wraps(member)
        def call(self: Any, *arguments: Any, **keywords: Any) -> Any:
            twin = as_seen_by(self, classes[0])
            return getattr(super(layer, twin), name)(*arguments, **keywords)

        return call

    for name, member in members(classes).items():
        if callable(member) and hasattr(type(member), "__get__"):
            setattr(layer, name, method(name, member))
    return layer


class _Ambiguous:
    """Stands for the name outside the variants' own methods, where it could mean either key."""

    def __init__(self, name: str, owners: Iterable[type]) -> None:
        self._name, self._ways = name, [f"{cls.__name__}.{name}" for cls in owners]

    def __get__(self, rules: object, cls: type) -> Any:
        if rules is None:
            return self
        raise RulesetError(
            f"Several variants have their own {self._name}: write {listing(self._ways, 'or')}."
        )
