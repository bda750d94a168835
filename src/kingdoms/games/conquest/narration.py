"""The event that each action is told as."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from kingdoms.core.action import Action
from kingdoms.core.event import Event
from kingdoms.games.conquest import actions, events
from kingdoms.games.conquest.state import State

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest


def narrate(rules: Conquest, state: State, action: Action) -> Event | None:
    """The event for one of the game's own actions. It tries the hooks, to tell what they give."""
    seat = rules.to_move(state)
    match action:
        case actions.Draw():
            drawn = Counter(rules.draw(state).hands[seat]) - Counter(state.hands[seat])
            return events.Drew(seat, drawn.total(), tuple(drawn.elements()))
        case actions.Gather():
            more = rules.gather(state).resources[seat] - state.resources[seat]
            return events.Gathered(seat, max(more, 0))
        case actions.Recruit(armies):
            home = state.homes[state.turn]
            more = rules.recruit(state, armies).board[home].armies - state.board[home].armies
            return events.Recruited(seat, home, max(more, armies))
        case actions.Fortify(territory):
            return events.Fortified(seat, territory)
        case actions.March(source, target):
            return events.Marched(seat, source, target, rules.marchers(state, source, target))
        case actions.Attack(target, source):
            battle = rules.attack(state, target, source).battle
            armies = max(battle.armies, 1) if battle else state.board[source].armies - 1
            return events.Attacked(seat, source, target, armies)
        case actions.End():
            return events.Stopped(seat)
        case actions.Commit(cards):
            return events.Committed(seat, cards)
        case actions.Spend(resources):
            return events.Spent(seat, resources)
        case actions.Defend(card) if state.battle:
            return events.Defended(seat, card, state.battle.resources)
        case actions.Pass():
            return events.Passed(seat)
    return None
