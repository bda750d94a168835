"""What the mover may do. `refusals` says why not, for everything else."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from kingdoms.core.action import Action
from kingdoms.games.conquest import actions
from kingdoms.games.conquest.actions import DRAW, END, GATHER, PASS
from kingdoms.games.conquest.state import State

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest

# Finding an action is quicker than making one, and a long game then holds each once.
_once = lru_cache(maxsize=16384)
_recruit, _fortify = _once(actions.Recruit), _once(actions.Fortify)
_march, _attack = _once(actions.March), _once(actions.Attack)
_commit, _spend, _defend = _once(actions.Commit), _once(actions.Spend), _once(actions.Defend)


def in_a_turn(
    rules: Conquest, state: State, has_marchers: Callable[[str, str], bool]
) -> list[Action]:
    """The actions of the seat whose turn it is, with territories in the map's order."""
    seat, board = state.turn, state.board
    hand, resources, home = state.hands[seat], state.resources[seat], state.homes[seat]
    own, limit = board.garrisons(seat), rules.army_limit
    found: list[Action] = []
    if len(hand) < rules.hand_size:
        found.append(DRAW)
    if not state.gathered:
        found.append(GATHER)
    if resources and home in own:
        most = min(limit - own[home], resources // rules.army_cost)
        found += map(_recruit, range(1, most + 1))
    can_build = resources >= rules.wall_cost
    for source, armies in own.items():
        if can_build and not board.walls[board.map.numbers[source]]:
            found.append(_fortify(source))
        if armies > 1:
            # A variant's hooks may name a territory twice.
            for target in dict.fromkeys(rules.destinations(state, source)):
                if target in own and own[target] < limit and has_marchers(source, target):
                    found.append(_march(source, target))
            for target in dict.fromkeys(rules.targets(state, source)) if hand else ():
                if target not in own:
                    found.append(_attack(target, source))
    found.append(END)
    return found


def in_a_battle(rules: Conquest, state: State) -> list[Action]:
    """The attacker's cards or resources, or the defender's answers."""
    if state.step == "commit":
        return [*map(_commit, actions.sets(state.hands[state.turn], rules.attack_cards))]
    if state.step == "spend":
        most = min(state.resources[state.turn], rules.attack_resources)
        return [*map(_spend, range(most + 1))]
    return [*map(_defend, dict.fromkeys(state.hands[rules.to_move(state)])), PASS]
