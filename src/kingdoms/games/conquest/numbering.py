"""Every action, in the order that gives it its number. Trained models depend on that order."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from kingdoms.core.action import Action
from kingdoms.core.declaring.action_table import written
from kingdoms.core.setup import Setup, seeded
from kingdoms.games.conquest import actions

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest


def all_actions(rules: Conquest) -> list[Action]:
    """Every action that the game can offer, with territories in the map's order."""
    map, copies = rules.map(), Counter(sorted(rules.cards()))
    names = map.territories
    sources = () if vars(rules).get("_is_for_notation") else names  # `read` spells every march
    pool = tuple(card for card in copies for _ in range(min(copies[card], rules.attack_cards)))
    return [
        actions.DRAW,
        actions.GATHER,
        actions.END,
        actions.PASS,
        *[actions.Defend(card) for card in copies],
        *[actions.Commit(cards) for cards in actions.sets(pool, rules.attack_cards)],
        *[actions.Spend(resources) for resources in range(rules.attack_resources + 1)],
        *[actions.Recruit(armies) for armies in range(1, rules.army_limit)],
        *[actions.Fortify(name) for name in names],
        *[actions.Attack(target, source) for source in names for target in map.neighbours[source]],
        *[
            actions.March(source, target)
            for source in sources
            for target in names
            if target != source
        ],
        *_far_attacks(rules),
    ]


def _far_attacks(rules: Conquest) -> list[Action]:
    """The attacks across no border that a variant's `targets` allows at the start."""
    owners = [cls for cls in type(rules).__mro__ if "targets" in vars(cls)][:-1]
    # A variant that lists its own actions has these among them.
    if not owners or any(written(vars(cls).get("all_actions")) for cls in owners):
        return []
    state = rules.start(Setup({}, seeded(0)))
    return [
        actions.Attack(target, source)
        for source, near in state.board.map.neighbours.items()
        for target in dict.fromkeys(rules.targets(state, source))
        if target != source and target not in near
    ]
