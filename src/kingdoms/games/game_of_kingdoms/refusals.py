"""Why an action is not on offer, from nothing but the mover's own hand and the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kingdoms.core.action import Action
from kingdoms.core.errors import IllegalAction
from kingdoms.core.support.words import listing, plural
from kingdoms.games.game_of_kingdoms.actions import Attack, Beat, Done, Take
from kingdoms.games.game_of_kingdoms.pieces import Card, Cards, Colour
from kingdoms.games.game_of_kingdoms.pieces.lookups import LARGEST_GROUP
from kingdoms.games.game_of_kingdoms.state import State

if TYPE_CHECKING:
    from kingdoms.games.game_of_kingdoms.rules import GameOfKingdoms


def explain(rules: GameOfKingdoms, state: State, action: Action) -> IllegalAction | None:
    """The first rule that the action breaks."""
    if not isinstance(action, Attack | Beat | Take | Done):
        return None
    if state.step == "open" and not isinstance(action, Attack):
        return IllegalAction("must-open", "The round is yours to open: attack with a card.")
    if state.step == "defend" and not isinstance(action, Beat | Take):
        return IllegalAction("beat-or-take", "You are defending: beat a card, or take.")
    if state.step == "add" and not isinstance(action, Attack | Done):
        return IllegalAction("add-or-done", "You are asked for more cards: attack, or say done.")
    hand = state.hands[rules.to_move(state)]
    if isinstance(action, Attack):
        return _not_held(action.cards, hand) or _bad_attack(state, action.cards, rules.room(state))
    if isinstance(action, Beat):
        return _not_held(Cards([action.defence]), hand) or _bad_defence(rules, state, action)
    return None


def _not_held(cards: Cards, hand: Cards) -> IllegalAction | None:
    if missing := cards - hand:
        names = listing([card.name for card in missing], "or")
        return IllegalAction("own-cards", f"You do not hold {names}.", cards=missing)
    return None


def _bad_attack(state: State, cards: Cards, room: int) -> IllegalAction | None:
    names = listing(card.name for card in cards)
    if len({card.rank for card in cards}) > 1:
        return IllegalAction("one-rank", f"{names} are not all of one rank.", cards=cards)
    if len(cards) > LARGEST_GROUP:
        return IllegalAction(
            "one-rank", f"One attack has {LARGEST_GROUP} cards at most.", cards=cards
        )
    if state.table and not cards.matching(state.table_cards):
        return IllegalAction(
            "rank-on-table", f"No card on the table has the rank of {names}.", cards=cards
        )
    if len(cards) > room:
        # A variant's `room` may be less than the limit leaves.
        is_limit = room >= state.limit - len(state.table)
        cause = f"This round's limit is {state.limit}, which leaves" if is_limit else "You have"
        text = f"{cause} room for {plural(room, 'card')}."
        return IllegalAction("within-limit", text, limit=state.limit, room=room)
    return None


def _bad_defence(rules: GameOfKingdoms, state: State, action: Beat) -> IllegalAction | None:
    attack, defence = action.attack, action.defence
    if attack not in state.unbeaten:
        return IllegalAction(
            "unbeaten-card", f"{attack.name} is no unbeaten card on the table.", attack=attack
        )
    if defence in rules.beaters(state.hands[state.defender], attack, state.trump):
        return None
    if (reason := _why_not_beaten(attack, defence, state.trump)) is None:
        return None
    text = f"{defence.name} cannot beat {attack.name}{reason}"
    return IllegalAction("must-beat", text, attack=attack, defence=defence, trump=state.trump)


def _why_not_beaten(attack: Card, defence: Card, trump: Colour) -> str | None:
    """The rest of the sentence. The printed rule is blamed only where it is broken."""
    faces = [(card.name, card.face.text) for card in (attack, defence) if card.face]
    if texts := [f" {name}: {text}" for name, text in faces if text]:
        return "." + "".join(texts)
    if Cards([defence]).beating(attack, trump) or not (attack.colour and defence.colour):
        return "." if faces else None
    if defence.colour is attack.colour:
        return ": it is lower." if defence.rank < attack.rank else ": it is no higher."
    if attack.colour is trump:
        return ": only a higher trump beats a trump."
    return f": it is neither {attack.colour.word} nor a trump."
