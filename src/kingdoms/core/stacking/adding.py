"""The layers that add up bonuses, prohibitions and the like, with `super()` or without.

Each variant that has such a hook gets a layer over it, so a call of `super()` arrives at the next
layer down and is noted there. If a variant makes none, its layer asks those beneath for it.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping
from contextvars import ContextVar
from functools import wraps
from typing import Any

from kingdoms.core.declaring.hooks import Sum, gathered, sum_of
from kingdoms.core.makeup import placement
from kingdoms.core.stacking.parts import Parts, members, own_classes

Method = Callable[..., Any]


class Call:
    """One variant's hook under way. Each of its numbers has a bit for each layer."""

    __slots__ = ("hidden", "reached")

    def __init__(self, hidden: int) -> None:
        self.hidden = hidden  # those that a variant above overrides
        self.reached = 0  # those that this call has gone on to


def adding_layers(parts: Parts, as_written: Container[str]) -> dict[str, type]:
    """For each part, the layer to lie over it.

    Args:
        parts: The game and its variants.
        as_written: The variants for which nothing is added or checked.
    """
    own = {name: members(classes) for name, classes in own_classes(parts).items()}
    game, *variants = parts
    layers = {name: type("Adding", (), {}) for name in parts}
    for hook, total in _sums(parts).items():
        having = [game, *(name for name in variants if hook in own[name])]
        hides = _hidden_by_each(hook, total, {name: parts[name] for name in having})
        is_needed = any(hides[name] != (1 << n) - 1 for n, name in enumerate(having))
        calls = ContextVar[Call | None](hook, default=None)
        method = None
        for number, name in enumerate(having):
            if not (is_needed or (total.item and number)):
                continue
            member = getattr(parts[name], hook)
            asked = _asker(layers[name], hook, total, member, is_checked=name not in as_written)
            if is_needed:
                hidden = -1 if name in as_written else hides[name]
                is_top = name == having[-1]
                asked = _adder(asked, method, total, calls, 1 << number, hidden, is_top=is_top)
            method = wraps(member)(asked)
            setattr(layers[name], hook, method)
    return {name: layer for name, layer in layers.items() if members([layer])}


def _sums(parts: Parts) -> dict[str, Sum]:
    """The hooks that are marked as adding up."""
    classes = {cls for part in parts.values() for cls in part.__mro__}
    found = (item for cls in classes for item in vars(cls).items())
    return {name: total for name, each in found if (total := sum_of(each))}


def _hidden_by_each(hook: str, total: Sum, parts: Parts) -> Mapping[str, int]:
    """The layers that each part leaves out where it makes no call of `super()`."""
    hides: dict[str, int] = {}
    for name, part in parts.items():
        # What a parent replaces, its subclass does too.
        replaced = {each for cls in part.__mro__ for each in placement(cls).replaces}
        hidden = 0
        for number, lower in enumerate(hides):
            is_overridden = issubclass(part, parts[lower]) and (number or not total.keeps_the_games)
            if is_overridden or {hook, lower} & replaced:
                hidden |= 1 << number
        hides[name] = hidden
    return hides


def _asker(layer: type, hook: str, total: Sum, member: Any, *, is_checked: bool) -> Method:
    """What runs the part's own hook to its end, so that any call of `super()` has been made."""
    item, name = total.item, getattr(member, "__qualname__", hook)

    def ask(self: Any, *arguments: Any, **keywords: Any) -> Any:
        result = getattr(super(layer, self), hook)(*arguments, **keywords)
        if item and is_checked:
            return gathered(result, item, name)
        return iter([*result]) if item and isinstance(result, Iterator) else result

    return ask


def _adder(
    ask: Method,
    beneath: Method | None,
    total: Sum,
    calls: ContextVar[Call | None],
    bit: int,
    hides: int,
    *,
    is_top: bool,
) -> Method:
    has_nothing_to_add = not is_top and not ~hides & (bit - 1)

    def add(self: Any, *arguments: Any, **keywords: Any) -> Any:
        hidden = 0
        if not is_top and (above := calls.get()):
            above.reached |= bit
            hidden = above.hidden
        if hidden & bit:
            return beneath(self, *arguments, **keywords) if beneath else total.nothing()
        if has_nothing_to_add or not beneath:
            return ask(self, *arguments, **keywords)
        call = Call(hidden)
        token = calls.set(call)
        try:
            own = ask(self, *arguments, **keywords)
            if call.reached & (bit >> 1):
                return own
            # A parent that is called by its name skips some layers, and goes on to the rest.
            call.hidden |= hides | (1 << call.reached.bit_length()) - 1
            return total.join(own, lambda: beneath(self, *arguments, **keywords))
        finally:
            calls.reset(token)

    return add
