"""The rules as they stood when a record of format 1 was saved, faults and all.

Such a record holds no outcome, so only those rules can give the result that its players saw. They
differ from today's only under users' variants, and only the loaders of stored games ask for them.
A shipped game keeps its own share in a module `old_rules`, which has a dict `LAYERS`.
"""

from collections.abc import Callable, Container, Iterator, Mapping
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from types import FunctionType
from typing import Any

from kingdoms.core.declaring.action_table import HOOKS
from kingdoms.core.declaring.key import NEEDS_OWNER
from kingdoms.core.makeup import is_shipped, keywords_of
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.stacking.building import (
    Parts,
    by_name,
    instance,
    settled,
    stacked,
    validated,
)
from kingdoms.core.stacking.layers import layers
from kingdoms.core.stacking.own_keys import own_keys
from kingdoms.core.stacking.parts import members, own_classes

FORMAT_1 = "format-1"
"""Nothing is added up or refused in a stack, and the card game takes no notice of `scores`."""

UNCORRECTED = "uncorrected"
"""The same, with the faults that were mended while records still had format 1."""


def old_ruleset(
    edition: str, parts: Parts, given: Mapping[str, Any], setup: Container[str] | None = None
) -> AnyRuleset:
    """The ruleset of these classes and options, as that edition played it.

    Args:
        edition: `FORMAT_1` or `UNCORRECTED`.
        parts: The game and its variants.
        given: The options, and any pieces that are brought.
        setup: The keys of the game's set-up. A dealt key that it lacks was never dealt.
    """
    keys = own_keys([cls for part in parts for cls in part.__mro__ if not is_shipped(cls)])
    dealt = [key.name for key in keys if key.dealt and (setup is None or key.name in setup)]
    cls = _stack(edition, parts, frozenset(dealt))
    return validated(instance(cls, *settled(parts, given)))


@lru_cache(maxsize=64)
def _stack(edition: str, parts: Parts, dealt: frozenset[str]) -> type[AnyRuleset]:
    named = by_name(parts)
    bases, body = layers(named, [name for name, part in named.items() if not is_shipped(part)])
    for name, layer in _layers_of(parts[0], edition).items():
        if name in named and is_shipped(named[name]):
            bases.insert(bases.index(named[name]) + 1, layer)
    classes = [cls for each in own_classes(named).values() for cls in each if not is_shipped(cls)]
    own = [name for name, member in members(classes).items() if isinstance(member, FunctionType)]
    keys = [key for key in body["makeup"].described_keys if not key.dealt or key.name in dealt]
    body |= {
        "makeup": body["makeup"]._replace(old_rules=edition, described_keys=(*keys,)),
        "__reduce__": lambda rules: (old_ruleset, (edition, parts, keywords_of(rules), dealt)),
    }
    return stacked(parts, [*bases, _lenient({*own, *HOOKS})], body)


def _layers_of(game: type, edition: str) -> Mapping[str, type]:
    """By name, what lies over the game and its shipped variants."""
    module = f"{game.__module__.rpartition('.')[0]}.old_rules"
    if not (is_shipped(game) and find_spec(module)):
        return {}
    found: Mapping[str, type] = import_module(module).LAYERS.get(edition, {})
    return found


def _lenient(methods: set[str]) -> type:
    """A layer over all, beneath which a key that no class owns can be used."""
    layer = type("Lenient", (), {})

    def method(name: str) -> Callable[..., Any]:
        def call(self: Any, *arguments: Any, **keywords: Any) -> Any:
            token = NEEDS_OWNER.set(False)
            try:
                result = getattr(super(layer, self), name)(*arguments, **keywords)
                return iter([*result]) if isinstance(result, Iterator) else result
            finally:
                NEEDS_OWNER.reset(token)

        return call

    for name in methods:
        setattr(layer, name, method(name))
    return layer
