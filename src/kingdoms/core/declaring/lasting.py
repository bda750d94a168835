"""Keys that last for a match. Their values go into the next game's set-up, and so its record."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum
from typing import TYPE_CHECKING, Any

from kingdoms.core.declaring.key import REVEALED, H, Key
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import quote

if TYPE_CHECKING:
    from kingdoms.core.protocol import AnyRuleset
    from kingdoms.core.setup import Setup

LASTING = "lasting"


def kept(rules: AnyRuleset, state: Any) -> dict[str, Any]:
    """What a finished game gives to the next one's set-up."""
    values, revealed = {}, []
    for key in rules.makeup.keys:
        if hasattr(key, "kept") and key.lasts:
            values[key.name] = key.kept(state)
        elif key.lasts:
            for own in key.each(range(rules.players)):
                values[own.name] = _written(own, state.get(own))
                revealed += [[*each] for each in state.get(REVEALED) if each[0] == own.name]
    if revealed:
        values[REVEALED.name] = sorted(revealed, key=repr)
    return {LASTING: values} if values else {}


def given(rules: AnyRuleset, setup: Setup) -> Mapping[str, Any]:
    """What the set-up has from the last game, by the keys' names."""
    if not (any(key.lasts for key in rules.makeup.keys) and LASTING in setup):
        return {}
    values = setup.get(LASTING, None)
    if not isinstance(values, dict):
        raise RulesetError(f"setup[{LASTING!r}] has values by name, and is not {quote(values)}.")
    return values


def restored(rules: AnyRuleset, setup: Setup, state: H) -> H:
    """The state with those values."""
    left = dict(given(rules, setup))
    try:
        for key in rules.makeup.keys:
            if hasattr(key, "restored") and key.lasts and key.name in left:
                state = key.restored(rules, setup, left.pop(key.name), state)
            for own in key.each(range(rules.players)) if key.lasts else ():
                if own.name in left:
                    state = state.put(own, _read(own, left.pop(own.name)))
        state = state.put(REVEALED, frozenset(map(tuple, left.pop(REVEALED.name, ()))))
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise RulesetError(f"setup[{LASTING!r}] does not fit {rules}: {error}") from error
    for name in left:
        raise RulesetError(f"{rules} has no key {quote(name)} that lasts.")
    return state


def _choices(key: Key[Any]) -> tuple[Any, ...]:
    return key.among or (tuple(type(key.default)) if isinstance(key.default, Enum) else ())


def _written(key: Key[Any], value: Any) -> Any:
    if value is None or type(value) in (bool, int, float, str):
        return value
    if value in _choices(key):
        return {"among": _choices(key).index(value)}
    if type(value) is tuple:
        return [_written(key, item) for item in value]
    if type(value) is frozenset:
        return {"set": sorted((_written(key, item) for item in value), key=repr)}
    raise key.fault(
        "lasts, so it holds numbers, text, values of its `among`, and tuples or frozensets of "
        f"those, and not {quote(value)}"
    )


def _read(key: Key[Any], data: Any) -> Any:
    if isinstance(data, list):
        return tuple(_read(key, item) for item in data)
    if isinstance(data, dict) and "set" in data:
        return frozenset(_read(key, item) for item in data["set"])
    return _choices(key)[data["among"]] if isinstance(data, dict) else data
