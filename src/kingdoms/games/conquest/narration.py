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
    """The event for one of the game's own actions, before it is played."""
    seat = rules.to_move(state)
    match action:
        case actions.Draw():
            hand = Counter(rules.draw(state).hands[seat])
            cards = tuple((hand - Counter(state.hands[seat])).elements())
            return events.Drew(seat, len(cards), cards)
        case actions.Gather():
            return events.Gathered(seat, rules.income(state, seat))
        case actions.Recruit(armies):
            return events.Recruited(seat, state.homes[seat], armies)
        case actions.Fortify(territory):
            return events.Fortified(seat, territory)
        case actions.March(source, target):
            return events.Marched(seat, source, target, rules.marchers(state, source, target))
        case actions.Attack(target, source):
            battle = rules.attack(state, target, source).battle
            return battle and events.Attacked(seat, source, target, battle.armies)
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
