"""What the mover may do at each step."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kingdoms.core.action import Action
from kingdoms.games.conquest import actions
from kingdoms.games.conquest.actions import DRAW, END, GATHER, PASS
from kingdoms.games.conquest.state import State

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest


def in_a_turn(rules: Conquest, state: State) -> Sequence[Action]:
    """The actions of the seat whose turn it is, with territories in the map's order."""
    seat = state.turn
    hand, resources = state.hands[seat], state.resources[seat]
    own = {territory.name: territory for territory in state.board.held(seat)}
    found: list[Action] = [DRAW] if len(hand) < rules.hand_size else []
    if not state.gathered:
        found.append(GATHER)
    if resources >= rules.army_cost and (home := own.get(state.homes[seat])):
        most = min(rules.army_limit - home.armies, resources // rules.army_cost)
        found += map(actions.recruit, range(1, most + 1))
    for name, _, armies, wall in own.values():
        if resources >= rules.wall_cost and not wall:
            found.append(actions.fortify(name))
        if armies > 1:
            for target in rules.destinations(state, name):
                if own[target].armies < rules.army_limit:
                    found.append(actions.march(name, target))
            for target in rules.targets(state, name) if hand else ():
                if target not in own:
                    found.append(actions.attack(target, name))
    found.append(END)
    return found


def in_a_battle(rules: Conquest, state: State) -> Sequence[Action]:
    """The attacker's cards or resources, or the defender's answers."""
    seat = rules.to_move(state)
    if state.step == "commit":
        return actions.commits(state.hands[seat], rules.attack_cards)
    if state.step == "spend":
        return [*map(actions.spend, range(min(state.resources[seat], rules.attack_resources) + 1))]
    return [*map(actions.defend, dict.fromkeys(state.hands[seat])), PASS]
