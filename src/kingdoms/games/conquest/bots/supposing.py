"""Positions that a bot supposes.

A user's variant may rely on all that its rules keep true. So each is reached by the rules' own
steps, or differs only in where unseen cards lie.
"""

from kingdoms.core.action import Action
from kingdoms.core.declaring.question import asked
from kingdoms.core.makeup import is_shipped
from kingdoms.core.support.value import put
from kingdoms.games.conquest.actions import PASS, Attack, Commit, Spend
from kingdoms.games.conquest.pieces import Cards, without
from kingdoms.games.conquest.rules import Conquest
from kingdoms.games.conquest.state import Battle, State
from kingdoms.search.thinking import MAX_STEPS


def conquered(rules: Conquest, state: State, battle: Battle) -> State | None:
    """The position after such an attack, with no card in answer, if that takes its target."""
    seat = state.turn
    if rules.makeup.is_shipped:
        # Their goals go by who holds the land, so this will do.
        return state.replace(board=state.board.put(battle.target, seat, 1, False))
    if state.actions_left == 1 < rules.turn_actions:
        state = state.replace(actions_left=2)  # the end of the turn is no gain of the attack's
    if not state.battle:
        state, attack = _readied(rules, state, battle), Attack(battle.target, battle.source)
        if asked(state) or state.board[battle.source].armies < 2 or not state.hands[seat]:
            return None
        if rules.forbids(state, attack):
            return None
        state = rules.apply(state, attack)
    for _ in range(MAX_STEPS):
        if not state.battle or rules.outcome(state):
            break
        state = rules.apply(state, _next_step(rules.legal_actions(state), state.battle, battle))
    return state if state.board[battle.target].owner == seat else None


def _readied(rules: Conquest, state: State, battle: Battle) -> State:
    """The position after any march and any draw that the attack waits for."""
    seat, source = state.turn, battle.source
    if (short := battle.armies + 1 - state.board[source].armies) > 0:
        for name, armies in state.board.garrisons(seat).items():
            is_joined = armies > 1 and name != source and source in rules.destinations(state, name)
            if is_joined and rules.marchers(state, name, source) >= short:
                state = rules.march(state, name, source)
                break
    if state.hands[seat] or asked(state):
        return state
    return rules.draw(with_deck(rules, state, tuple(sorted(state.deck, reverse=True))))


def _next_step(legal: tuple[Action, ...], now: Battle, planned: Battle) -> Action:
    """The planned cards or else the best, then the resources that make up the plan, then a pass."""
    needed = planned.resources + max(sum(planned.cards) - sum(now.cards), 0)
    for action in Commit(planned.cards), Spend(needed), PASS:
        if action in legal:
            return action
    return legal[-1]


def with_deck(rules: Conquest, state: State, deck: Cards) -> State:
    """The position with the deck in another order, unless the mover knows better."""
    other = state.replace(deck=deck)
    return other if _is_as_likely(rules, state, other) else state


def out_of_sight(state: State) -> set[int]:
    """The cards that a rival might hold, for all that the seat whose turn it is can tell."""
    hands = (hand for seat, hand in enumerate(state.hands) if seat != state.turn)
    return {*state.deck}.union(*hands)


def holding(rules: Conquest, state: State, seat: int, card: int) -> State:
    """The position with a card that is `out_of_sight` in a rival's hand, if it may be there."""
    hands, deck = state.hands, state.deck
    if card in hands[seat]:
        return state
    given, *kept = hands[seat]
    hands = put(hands, seat, tuple(sorted([card, *kept])))
    for other, hand in enumerate(state.hands):
        if other != state.turn and card in hand:
            hands = put(hands, other, tuple(sorted([given, *without(hand, (card,))])))
            break
    else:  # from as near the bottom as can be, which leaves the next draws alone
        deck = put(deck, len(deck) - 1 - deck[::-1].index(card), given)
    swapped = state.replace(hands=hands, deck=deck)
    return swapped if _is_as_likely(rules, state, swapped) else state


def _is_as_likely(rules: Conquest, state: State, other: State) -> bool:
    """Whether cards may have been moved so. A variant that shows some must `redeal` them."""
    if all(is_shipped(part) or part.redeal is Conquest.redeal for part in rules.makeup.parts):
        return True
    is_alike = rules.view(state, state.turn) == rules.view(other, state.turn)
    return is_alike and rules.invariants(state) == rules.invariants(other)
