"""The law that variants do not spoil each other."""

import sys
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from types import CodeType, FrameType
from typing import Any

from kingdoms.core.declaring.action_table import written
from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import new_game
from kingdoms.core.makeup import keywords_of, placement
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.stacking.building import build, resolve
from kingdoms.testing.law import When, law, require
from kingdoms.testing.playouts import AnyGame, play_out

ALONE, TOGETHER = 6, 12  # games in which a hook must always, and then never, be reached


@law(When.ALWAYS)
def stacking(game: AnyGame, rng: Random) -> None:
    """Every variant's hooks are reached in play, and every key in play is the ruleset's own.

    One variant steers play round another's hook, which `replaces=` allows if it is meant. Or a key
    is declared only by a class that is not in play: declare it in the variant that uses it.
    """
    owned = {key.name for key in game.rules.makeup.keys}
    for key, _ in game.state.extras:
        is_owned = key.family in owned or not key.needs_owner
        require(is_owned, f"No class of {game.rules} owns the key {key.family!r}.")
    if game.number == 0 and len(game.rules.makeup.parts) > 2:
        for fault in _faults(game.rules):
            require(False, fault)


@lru_cache(maxsize=32)
def _faults(rules: AnyRuleset) -> list[str]:
    return [*_bypassed(rules)]


def _bypassed(rules: AnyRuleset) -> Iterator[str]:
    """A sentence for each hook that play always reaches in a variant, but never beside another."""
    game, *variants = rules.makeup.parts
    names = dict(zip(rules.makeup.parts, rules.makeup.names, strict=True))
    hooks = {
        code: (part, hook)
        for part in variants
        for hook, member in vars(part).items()
        if hook[0] != "_" and hasattr(game, hook)
        if (code := getattr(written(member), "__code__", None))
    }
    for code in hooks.keys() - _reached(rules, {*hooks}, 0):
        part, hook = hooks[code]
        alone = _with_only(rules, part)
        if not alone or not all(_reached(alone, {code}, seed) for seed in range(ALONE)):
            continue
        for other in variants:
            is_meant = issubclass(other, part) or {hook, names[part]} & {*placement(other).replaces}
            pair = None if is_meant else _with_only(rules, part, other)
            if pair and not any(_reached(pair, {code}, seed) for seed in range(TOGETHER)):
                yield (
                    f"{names[part]}'s `{hook}` is never called with {names[other]}, though it is "
                    f'in every game alone. If it is meant, give {names[other]} replaces="{hook}".'
                )


def _with_only(rules: AnyRuleset, *variants: type) -> AnyRuleset | None:
    """The same ruleset with only these of its variants, if that can be played."""
    parts = resolve(part for part in rules.makeup.parts if part in variants)
    given = {
        name: value for name, value in keywords_of(rules).items() if name in rules.makeup.own_pieces
    }
    given |= {
        name: value for name, value in rules.options.items() if any(hasattr(p, name) for p in parts)
    }
    try:
        return build(parts, given | {"players": rules.players})
    except KingdomsError:
        return None


def _reached(rules: AnyRuleset, wanted: set[CodeType], seed: int) -> set[CodeType]:
    """Those of some functions that one random game calls."""
    reached: set[CodeType] = set()

    def watch(frame: FrameType, event: str, argument: Any) -> None:
        if event == "call" and frame.f_code in wanted:
            reached.add(frame.f_code)

    earlier = sys.getprofile()
    sys.setprofile(watch)
    try:
        for _ in play_out(new_game(rules, seed=seed), Random(seed).choice):
            if reached == wanted:
                break
    except Exception:
        return wanted  # a crash is for another law to name
    finally:
        sys.setprofile(earlier if callable(earlier) else None)
    return reached
