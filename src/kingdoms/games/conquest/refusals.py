"""Why an action is not on offer, in the players' words."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from kingdoms.core.action import Action
from kingdoms.core.errors import IllegalAction, KingdomsError
from kingdoms.core.support.words import listing, plural
from kingdoms.games.conquest import actions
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
from kingdoms.games.conquest.events import armies_in_words
from kingdoms.games.conquest.pieces import Cards, reach
from kingdoms.games.conquest.state import State

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest

Refusal = IllegalAction | None

IN_A_TURN = Draw, Gather, Recruit, Fortify, March, Attack, End
IN_A_BATTLE = Commit, Spend, Defend, Pass


def explain(rules: Conquest, state: State, action: Action) -> Refusal:
    """The first rule that the action breaks, with the action's fields among its facts."""
    if not isinstance(action, IN_A_TURN + IN_A_BATTLE):
        return None
    fields = attrs.asdict(action, recurse=False)
    if isinstance(action, Fortify | March | Attack) and not state.battle:
        for name in fields.values():
            try:
                state.board[name]
            except KingdomsError as error:
                return IllegalAction("on-the-map", str(error), territory=name)
    if isinstance(action, Fortify):
        fields = {"source": action.territory}  # as for a march, whose refusal it shares
    refusal = _out_of_step(state, action) or _in_step(rules, state, action)
    if refusal:
        refusal.facts = fields | refusal.facts
    return refusal


def _out_of_step(state: State, action: Action) -> Refusal:
    if state.battle is None:
        if isinstance(action, IN_A_BATTLE):
            return IllegalAction("attack-first", "There is no battle now: an attack begins one.")
        return None
    target = state.battle.target
    if state.step == "commit" and not isinstance(action, Commit):
        words = f"Commit cards to your attack on {target} first."
        return IllegalAction("must-commit", words, battle_target=target)
    if state.step == "spend" and not isinstance(action, Spend):
        words = f"Say what you spend on {target} first, if only 0."
        return IllegalAction("must-spend", words, battle_target=target)
    if state.step == "defend" and not isinstance(action, Defend | Pass):
        words = f"{target} is under attack: defend it, or pass."
        return IllegalAction("must-answer", words, battle_target=target)
    return None


def _in_step(rules: Conquest, state: State, action: Action) -> Refusal:
    match action:
        case Draw() if len(state.hands[state.turn]) >= rules.hand_size:
            words = f"Your hand is full, at {plural(rules.hand_size, 'card')}."
            return IllegalAction("hand-limit", words, limit=rules.hand_size)
        case Gather() if state.gathered:
            return IllegalAction("gather-once", "You have gathered in this turn already.")
        case Recruit(armies):
            return _bad_recruit(rules, state, armies)
        case Fortify(territory):
            return _not_own(state, territory) or _bad_wall(rules, state, territory)
        case March(source, target):
            return _not_own(state, source, target) or _bad_march(rules, state, source, target)
        case Attack(target, source):
            return _not_own(state, source) or _bad_attack(rules, state, target, source)
        case Commit(cards):
            return _bad_commit(rules, state, cards)
        case Spend(resources):
            return _bad_spend(rules, state, resources)
        case Defend(card) if card not in state.hands[rules.to_move(state)]:
            return _not_held(rules, state, (card,))
    return None


def _bad_recruit(rules: Conquest, state: State, armies: int) -> Refusal:
    home = state.homes[state.turn]
    if refusal := _not_own(state, home, home=home):
        return refusal
    if armies < 1:
        return IllegalAction("recruit-at-home", "Recruit one army at least.")
    return _no_room(rules, state, home, armies, home=home) or _too_dear(
        state, armies_in_words(armies), armies * rules.army_cost
    )


def _bad_wall(rules: Conquest, state: State, territory: str) -> Refusal:
    if state.board[territory].wall:
        return IllegalAction("one-wall", f"{territory} has a wall already.")
    return _too_dear(state, "A wall", rules.wall_cost)


def _bad_march(rules: Conquest, state: State, source: str, target: str) -> Refusal:
    if target not in rules.destinations(state, source):
        return _not_joined(state, source, target)
    if refusal := _no_spare(state, source) or _no_room(rules, state, target, 1):
        return refusal
    if source == target or rules.marchers(state, source, target) < 1:
        return IllegalAction("one-stays", f"{source} has no army that may march to {target}.")
    return None


def _not_joined(state: State, source: str, target: str) -> IllegalAction:
    if source == target:
        return IllegalAction("joined-land", f"The armies are in {source} already.")
    board, map = state.board, state.board.map
    either_way = reach(map.around, board.owners, map.numbers[source])
    if map.numbers[target] in either_way and target not in board.joined(source):
        words = f"Your land joins {source} to {target} only against a one-way border."
        return IllegalAction("one-way", words)
    return IllegalAction("joined-land", f"Your land does not join {source} to {target}.")


def _bad_attack(rules: Conquest, state: State, target: str, source: str) -> Refusal:
    if state.board[target].owner == state.turn:
        return IllegalAction("attack-others", f"{target} is yours already.")
    if target not in rules.targets(state, source):
        if source in state.board.map.one_way.get(target, ()):
            return IllegalAction("one-way", f"The border is one-way, from {target} to {source}.")
        return IllegalAction("must-border", f"{source} does not border {target}.")
    if refusal := _no_spare(state, source):
        return refusal
    if not state.hands[state.turn]:
        return IllegalAction("attack-cards", "An attack needs a card, and you have none: draw.")
    return None


def _bad_commit(rules: Conquest, state: State, cards: Cards) -> Refusal:
    most = rules.attack_cards
    if not 1 <= len(cards) <= most:
        words = f"An attack takes a card, and {plural(most, 'card')} at most."
        return IllegalAction("attack-cards", words, limit=most)
    if cards not in actions.sets(state.hands[state.turn], most):
        return _not_held(rules, state, cards)
    return None


def _bad_spend(rules: Conquest, state: State, resources: int) -> Refusal:
    most = rules.attack_resources
    if not 0 <= resources <= most:
        words = f"An attack takes 0 to {most} resources."
        return IllegalAction("attack-resources", words, attack_resources=most)
    return _too_dear(state, "That", resources)


def _not_own(state: State, *names: str, **facts: object) -> Refusal:
    for name in names:
        if state.board[name].owner != state.turn:
            return IllegalAction("own-territory", f"{name} is not yours.", **facts)
    return None


def _no_spare(state: State, source: str) -> Refusal:
    if state.board[source].armies < 2:
        return IllegalAction("one-stays", f"{source} has no army to spare: one must stay behind.")
    return None


def _no_room(rules: Conquest, state: State, target: str, armies: int, **facts: object) -> Refusal:
    there, limit = state.board[target].armies, rules.army_limit
    if there + armies > limit:
        words = f"{target} has {armies_in_words(there)}, and can hold {limit} at most."
        return IllegalAction("army-limit", words, **facts, target=target, there=there, limit=limit)
    return None


def _too_dear(state: State, what: str, cost: int) -> Refusal:
    held = state.resources[state.turn]
    if cost > held:
        words = f"{what} would cost {plural(cost, 'resource')}, and you have {held}."
        return IllegalAction("must-pay", words, cost=cost, held=held)
    return None


def _not_held(rules: Conquest, state: State, cards: Cards) -> IllegalAction:
    seat = rules.to_move(state)
    hand = state.hands[seat]
    words = f"You hold {listing(hand)}, so not {listing(cards)}."
    return IllegalAction("own-cards", words, seat=seat, hand=hand)
