"""The baseline: play the cheapest card, and keep trumps."""

from random import Random

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.games.game_of_kingdoms.actions import Attack, Beat, Done, Take
from kingdoms.games.game_of_kingdoms.pieces import NONE, Card, Cards, Colour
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
        legal, trump, rest = view.legal_actions, view.trump, None
        if len(legal) == 1:
            return legal[0]
        plays: list[tuple[int, int, Action]] = []
        can_hold = view.step != "defend" or _can_hold(view)
        for action in legal:
            if isinstance(action, Beat):
                if can_hold:
                    cost = price(action.defence, trump)
                    plays.append((cost, -price(action.attack, trump), action))
            elif isinstance(action, Take | Done):
                rest = action
            elif cards := action.cards if isinstance(action, Attack) else shed(view, action, rng):
                plays.append((max([price(card, trump) for card in cards]), len(cards), action))
        if not plays:
            return rest or legal[below(len(legal), rng)]
        if view.idle_rounds >= PATIENCE:
            return plays[below(len(plays), rng)][2]
        cost, _, action = min(plays, key=lambda play: play[:2])
        return rest if rest and cost > TRUMP and view.stock_size and view.step == "add" else action


def price(card: Card, trump: Colour) -> int:
    """How loath a player is to part with a card."""
    return card.rank + TRUMP if card.colour is trump else card.rank


def shed(view: View, action: Action, rng: Random) -> Cards:
    """The cards that a variant's action gets rid of, found by trying it. A swap sheds none."""
    state = view.sample(rng).state
    after = view.rules.apply(state, action)
    kept = after.hands[view.rules.to_move(state)]
    ends_round = state.table and not after.table
    return view.hand - kept if len(kept) < len(view.hand) or ends_round else NONE


def cheapest_defence(view: View) -> list[Card | None]:
    """A card for each unbeaten one, the dearest served first; `None` if none is left."""
    hand, trump, defence = view.hand, view.trump, list[Card | None]()
    unbeaten = [pair.attack for pair in view.table if pair.defence is None]
    for attack in sorted(unbeaten, key=lambda card: -price(card, trump)):
        beaters = view.rules.beaters(hand, attack, trump)
        card = min(beaters, key=lambda card: price(card, trump), default=None)
        defence.append(card)
        hand = hand.without(card) if card else hand
    return defence


def _can_hold(view: View) -> bool:
    """Whether beating one card is any use, given the others that are waiting."""
    if sum([pair.defence is None for pair in view.table]) < 2:
        return True
    return cheapest_defence(view).count(None) <= max(0, len(view.table) - view.limit)
