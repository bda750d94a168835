"""Naming what some rules can do, so that the test kit and the studies can count what games use."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from kingdoms.core.declaring.question import Decline
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import hyphenated

MOST_ACTIONS = 200_000
MAX_NAME = 60

Bonuses = Sequence[tuple[str, float]]


def kind_name(kind: type) -> str:
    """The name of a class of actions."""
    return hyphenated(kind.__name__[:MAX_NAME])


@lru_cache(maxsize=16)
def kinds_of_action(rules: AnyRuleset) -> frozenset[str]:
    """The kinds that `all_actions` lists. A ruleset need not list any."""
    with suppress(Exception):
        kinds = set(map(type, islice(rules.all_actions(), MOST_ACTIONS)))
        return frozenset(map(kind_name, kinds - {Decline}))
    return frozenset()


def bonus_givers(rules: AnyRuleset) -> dict[str, Any]:
    """The variants that have a `bonuses` hook of their own, by name."""
    variants = zip(rules.makeup.names[1:], rules.makeup.variants, strict=True)
    return {name: part for name, part in variants if "bonuses" in vars(part)}


def bonuses(rules: AnyRuleset, state: object, seat: int) -> Bonuses:
    """A seat's bonuses, those of no points too, if the game has that hook, as Kingdomino does."""
    return bonuses_from(getattr(rules, "bonuses", None), state, seat)


def awards(rules: AnyRuleset, part: Any, state: object, seat: int) -> bool:
    """Whether one of the `bonus_givers` changes the points of a seat's bonuses."""
    layer = rules.makeup.adding.get(rules.makeup.names[rules.makeup.parts.index(part)])
    with_it = getattr(layer, "bonuses", part.bonuses)
    hooks = partial(with_it, rules), getattr(super(part, rules), "bonuses", None)
    own, below = ([each for each in bonuses_from(hook, state, seat) if each[1]] for hook in hooks)
    return own != below


def bonuses_from(hook: Any, state: object, seat: int) -> Bonuses:
    """What one `bonuses` hook gives a seat."""
    with suppress(Exception):  # in a user's game, the name may mean something else
        return [(str(each.name)[:MAX_NAME], float(each.points)) for each in hook(state, seat)]
    return []
