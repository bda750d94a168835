"""The baseline: play the cheapest card, and keep trumps."""

from collections.abc import Sequence
from random import Random

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.core.errors import KingdomsError
from kingdoms.games.game_of_kingdoms.actions import Attack, Beat, Done, Take
from kingdoms.games.game_of_kingdoms.pieces import NONE, Card, Cards, Colour
from kingdoms.games.game_of_kingdoms.rules import GameOfKingdoms
from kingdoms.games.game_of_kingdoms.state import State
from kingdoms.games.game_of_kingdoms.view import View

TRUMP = 20  # added to a trump's rank, so that it is dearer than any other card
PATIENCE = 12  # idle rounds, after which the table is probably going round in a circle


@attrs.frozen
class Greedy:
    """Plays its cheapest card, a trump being dearer than any other.

    It defends whenever it can beat all that it faces, and adds whatever it can, but no trump
    while the stock lasts. A variant's action counts as a way to play the cards that it sheds.
    """

    def __call__(self, view: View, rng: Random) -> Action:
        return cheapest(view.rules, view, view.hand, choices(view), rng)


def choices(view: View) -> tuple[Action, ...]:
    """The view's legal actions, of which there must be one."""
    if not view.legal_actions:
        raise KingdomsError("A bot needs the view of the seat to move, in an unfinished game.")
    return view.legal_actions


def price(card: Card, trump: Colour) -> int:
    """How loath a player is to part with a card."""
    return card.rank + TRUMP if card.colour is trump else card.rank


def cheapest(
    rules: GameOfKingdoms, at: View | State, hand: Cards, legal: Sequence[Action], rng: Random
) -> Action:
    """Greedy's choice. A search gives it a state, to save making a view."""
    if len(legal) == 1:
        return legal[0]
    trump, rest = at.trump, None
    plays: list[tuple[int, int, Action]] = []
    can_hold = at.step != "defend" or _can_hold(rules, at, hand)
    for action in legal:
        if isinstance(action, Beat):
            if can_hold:
                plays.append((price(action.defence, trump), -price(action.attack, trump), action))
        elif isinstance(action, Take | Done):
            rest = action
        elif cards := action.cards if isinstance(action, Attack) else _shed(rules, at, action, rng):
            plays.append((max([price(card, trump) for card in cards]), len(cards), action))
    if not plays:
        return rest or legal[below(len(legal), rng)]
    if at.idle_rounds >= PATIENCE:
        return plays[below(len(plays), rng)][2]
    cost, _, action = min(plays, key=lambda play: play[:2])
    has_stock = at.stock if isinstance(at, State) else at.stock_size
    return rest if rest and cost > TRUMP and has_stock and at.step == "add" else action


def _can_hold(rules: GameOfKingdoms, at: View | State, hand: Cards) -> bool:
    """Whether beating one card is any use, given the others that are waiting."""
    unbeaten = [pair.attack for pair in at.table if pair.defence is None]
    if len(unbeaten) < 2:
        return True
    spare = max(0, len(at.table) - at.limit)
    for attack in sorted(unbeaten, key=lambda card: -price(card, at.trump)):
        if beaters := rules.beaters(hand, attack, at.trump):
            hand = hand.without(min(beaters, key=lambda card: price(card, at.trump)))
        else:
            spare -= 1
    return spare >= 0


def _shed(rules: GameOfKingdoms, at: View | State, action: Action, rng: Random) -> Cards:
    """The cards that a variant's action gets rid of, found by trying it. A swap sheds none."""
    state: State = at if isinstance(at, State) else at.sample(rng).state
    seat, after = rules.to_move(state), rules.apply(state, action)
    held, kept = state.hands[seat], after.hands[seat]
    ends_round = state.table and not after.table
    return held - kept if len(kept) < len(held) or ends_round else NONE
