"""Why an action is not on offer, in the players' words."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from kingdoms.core.action import Action
from kingdoms.core.errors import IllegalAction
from kingdoms.core.words import listing, plural, quote
from kingdoms.games.conquest.actions import (
    Attack,
    Commit,
    Defend,
    Draw,
    End,
    Fortify,
    Gather,
    March,
    Pass,
    Recruit,
    Spend,
)
from kingdoms.games.conquest.events import armies
from kingdoms.games.conquest.pieces import Cards
from kingdoms.games.conquest.state import State

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest

Refusal = IllegalAction | None

STEPS = {
    "act": (Draw, Gather, Recruit, Fortify, March, Attack, End),
    "commit": (Commit,),
    "spend": (Spend,),
    "defend": (Defend, Pass),
}


def explain(rules: Conquest, state: State, action: Action) -> Refusal:
    """The first printed rule that the action breaks."""
    if refusal := _out_of_step(state, action):
        return refusal
    hand = state.hands[rules.to_move(state)]
    match action:
        case Draw() if len(hand) >= rules.hand_size:
            return IllegalAction(
                "hand-limit", f"Your hand is full, at {plural(len(hand), 'card')}."
            )
        case Gather() if state.gathered:
            return IllegalAction("gather-once", "You have gathered in this turn already.")
        case Recruit(int(count)):
            return _bad_recruit(rules, state, count)
        case Fortify(territory):
            return _not_own(state, territory) or _bad_wall(rules, state, territory)
        case March(source, target):
            return _not_own(state, source, target) or _bad_march(rules, state, source, target)
        case Attack(target, source):
            refusal = _unknown(state, target) or _not_own(state, source)
            return refusal or _bad_attack(rules, state, action)
        case Commit(tuple(cards)):
            return _bad_commit(rules, hand, cards)
        case Spend(int(resources)):
            return _bad_spend(rules, state, resources)
        case Defend(int(card)):
            return _not_held(hand, (card,))
    return None


def _out_of_step(state: State, action: Action) -> Refusal:
    steps = [step for step, kinds in STEPS.items() if type(action) in kinds]
    if steps in ([], [state.step]):
        return None
    if state.battle is None:
        return IllegalAction("attack-first", "There is no battle now: an attack begins one.")
    target = state.battle.target
    if state.step == "commit":
        return IllegalAction("must-commit", f"Commit cards to your attack on {target} first.")
    if state.step == "spend":
        return IllegalAction("must-spend", f"Say what you spend on {target} first, if only 0.")
    return IllegalAction("must-answer", f"{target} is under attack: defend it, or pass.")


def _unknown(state: State, *names: str) -> Refusal:
    for name in names:
        if name not in state.board:
            return IllegalAction("on-the-map", f"There is no territory {quote(name)} on the map.")
    return None


def _not_own(state: State, *names: str) -> Refusal:
    if refusal := _unknown(state, *names):
        return refusal
    for name in names:
        if state.board[name].owner != state.turn:
            return IllegalAction("own-territory", f"{name} is not yours.")
    return None


def _too_dear(state: State, what: str, cost: int) -> Refusal:
    if cost > (held := state.resources[state.turn]):
        needs = plural(cost, "resource")
        return IllegalAction("must-pay", f"{what} would cost {needs}, and you have {held}.")
    return None


def _no_room(rules: Conquest, state: State, name: str, count: int) -> Refusal:
    if (there := state.board[name].armies) + count > rules.army_limit:
        return IllegalAction(
            "army-limit", f"{name} has {armies(there)}, and can hold {rules.army_limit} at most."
        )
    return None


def _no_spare(state: State, source: str) -> Refusal:
    if state.board[source].armies < 2:
        return IllegalAction("one-stays", f"{source} has no army to spare: one must stay behind.")
    return None


def _not_held(hand: Cards, cards: Cards) -> Refusal:
    if Counter(cards) - Counter(hand):
        return IllegalAction("own-cards", f"You hold {listing(hand)}, so not {listing(cards)}.")
    return None


def _bad_recruit(rules: Conquest, state: State, count: int) -> Refusal:
    if count < 1:
        return IllegalAction("recruit-at-home", "Recruit one army at least.")
    return _no_room(rules, state, state.homes[state.turn], count) or _too_dear(
        state, armies(count), count * rules.army_cost
    )


def _bad_wall(rules: Conquest, state: State, name: str) -> Refusal:
    if state.board[name].wall:
        return IllegalAction("one-wall", f"{name} has a wall already.")
    return _too_dear(state, "A wall", rules.wall_cost)


def _bad_march(rules: Conquest, state: State, source: str, target: str) -> Refusal:
    if source == target:
        return IllegalAction("joined-land", f"The armies are in {source} already.")
    if target not in rules.destinations(state, source):
        return IllegalAction("joined-land", f"Your land does not join {source} to {target}.")
    return _no_spare(state, source) or _no_room(rules, state, target, 1)


def _bad_attack(rules: Conquest, state: State, attack: Attack) -> Refusal:
    if state.board[attack.target].owner == state.turn:
        return IllegalAction("attack-others", f"{attack.target} is yours already.")
    if attack.target not in rules.targets(state, attack.source):
        return IllegalAction("must-border", f"{attack.source} does not border {attack.target}.")
    if not state.hands[state.turn]:
        return IllegalAction("attack-cards", "An attack needs a card, and you have none: draw.")
    return _no_spare(state, attack.source)


def _bad_commit(rules: Conquest, hand: Cards, cards: Cards) -> Refusal:
    if not 1 <= len(cards) <= rules.attack_cards:
        most = plural(rules.attack_cards, "card")
        return IllegalAction("attack-cards", f"An attack takes a card, and {most} at most.")
    return _not_held(hand, cards)


def _bad_spend(rules: Conquest, state: State, resources: int) -> Refusal:
    if not 0 <= resources <= rules.attack_resources:
        most = rules.attack_resources
        return IllegalAction("attack-resources", f"An attack takes 0 to {most} resources.")
    return _too_dear(state, "That", resources)
