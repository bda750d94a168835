"""The baseline: play the cheapest card, and keep trumps."""

from random import Random

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.core.matches.keys import in_one_game
from kingdoms.games.game_of_kingdoms.actions import DONE, Attack, Beat, Done, Take
from kingdoms.games.game_of_kingdoms.bots.prices import Prices, prices
from kingdoms.games.game_of_kingdoms.pieces import NONE, Card, Cards
from kingdoms.games.game_of_kingdoms.rules import GameOfKingdoms
from kingdoms.games.game_of_kingdoms.state import State
from kingdoms.games.game_of_kingdoms.view import View
from kingdoms.search.clock import ENDLESS, Clock
from kingdoms.search.thinking import Questions, Ratings, guessed_state, lead, partners_of

OWN = Attack, Beat, Done, Take
POINT = 100  # what a point of a variant's score is worth, in the prices of cards
PATIENCE = 12  # idle rounds, after which the table is probably going round in a circle


@attrs.frozen
class Greedy:
    """Plays its cheapest card, a trump being dearer than any other.

    It defends whenever it can beat all that it faces, and adds whatever it can, but no trump
    while the stock lasts. A variant's action counts as a way to play the cards that it sheds.
    If it sheds none, it is played when it improves the hand or puts an end to a defence.
    It adds no card against a partner, and passes no attack on to one.
    """

    def __call__(self, view: View, rng: Random) -> Action:
        legal, rest = view.legal_actions, None
        if len(legal) == 1:
            return legal[0]
        view = in_one_game(view)
        price = prices(view.rules, view.trump)
        if not any(isinstance(action, OWN) for action in legal):
            legal = _best(answers(view, rng))
            return legal[below(len(legal), rng)]
        if gains := points(view, rng):
            legal = _best(gains)
        plays: list[tuple[int, int, Action, bool]] = []
        can_hold = view.step != "defend" or _can_hold(view, price)
        for action in legal:
            if isinstance(action, Beat):
                if can_hold:
                    plays.append((price[action.defence], -price[action.attack], action, False))
            elif isinstance(action, Take | Done):
                rest = action
            elif not is_against_partner(view, action):
                cards, gain = (
                    (action.cards, 0) if isinstance(action, Attack) else tried(view, action, rng)
                )
                if cards:
                    cost = max([price[card] for card in cards])
                    plays.append((cost, len(cards), action, bool(cards & price.dear)))
                elif gain > 0:
                    plays.append((-gain, 0, action, False))
        if not plays:
            return rest or legal[below(len(legal), rng)]
        if view.idle_rounds >= PATIENCE:
            return plays[below(len(plays), rng)][2]
        _, _, action, is_dear = min(plays, key=lambda play: play[:2])
        return rest if rest and is_dear and view.stock_size and view.step == "add" else action


def is_against_partner(view: View, action: Action) -> bool:
    """Whether it adds cards that a partner must beat, when the seat could be done."""
    return (
        view.step == "add"
        and isinstance(action, Attack)
        and view.defender in view.rules.partners(view.seat or 0)
        and DONE in view.legal_actions
    )


def questions(view: View, clock: Clock = ENDLESS) -> Questions[State]:
    """A variant's questions. A seat wants good cards while the stock lasts, and then no cards."""
    rules = view.rules

    def standings(state: State) -> list[float]:
        price = prices(rules, state.trump)
        even = price.average if view.stock_size else price.highest + 1
        return [
            POINT * score + sum([price[card] - even for card in hand])
            for score, hand in zip(rules.scores(state), state.hands, strict=True)
        ]

    return Questions(rules, OWN, standings, clock)


def answers(view: View, rng: Random, clock: Clock = ENDLESS) -> Ratings:
    """The seat's lead after each answer to a variant's question, in the prices of cards."""
    asked, state = questions(view, clock), guessed_state(view, rng)
    ends = asked.outcomes(state, view.legal_actions)
    return {answer: asked.worth(end, view.seat or 0) for answer, end in ends}


def points(view: View, rng: Random) -> Ratings:
    """The seat's lead in points after each action; nothing unless a variant keeps a score."""
    if type(view.rules).scores is GameOfKingdoms.scores:
        return {}
    rules, seat = view.rules, view.seat or 0
    ends = questions(view).outcomes(guessed_state(view, rng), view.legal_actions)
    partners = partners_of(rules, seat)
    return {action: lead(rules.scores(end), seat, partners) for action, end in ends}


def tried(view: View, action: Action, rng: Random) -> tuple[Cards, int]:
    """The cards that a variant's action gets rid of, and if there are none, what it gains."""
    state, seat = guessed_state(view, rng), view.seat or 0
    after = questions(view).after(state, action)
    if (
        after.table
        and after.defender != state.defender
        and after.defender in view.rules.partners(seat)
    ):
        return NONE, 0
    kept, ends_round = after.hands[seat], state.table and not after.table
    if len(kept) < len(view.hand) or (ends_round and not view.hand <= kept):
        return view.hand - kept, 0
    if len(kept) == len(view.hand):
        price = prices(view.rules, view.trump)
        gain = sum([price[card] for card in kept]) - sum([price[card] for card in view.hand])
        return NONE, gain + (state.defender == seat != after.defender)
    return NONE, 0


def cheapest_defence(view: View, price: Prices) -> list[Card | None]:
    """A card for each unbeaten one, the dearest served first; `None` if none is left."""
    hand, defence = view.hand, list[Card | None]()
    unbeaten = [pair.attack for pair in view.table if pair.defence is None]
    for attack in sorted(unbeaten, key=lambda card: -price[card]):
        beaters = view.rules.beaters(hand, attack, view.trump)
        card = min(beaters, key=price.__getitem__, default=None)
        defence.append(card)
        hand = hand.without(card) if card else hand
    return defence


def _can_hold(view: View, price: Prices) -> bool:
    """Whether beating one card is any use, given the others that are waiting."""
    if sum([pair.defence is None for pair in view.table]) < 2:
        return True
    return cheapest_defence(view, price).count(None) <= max(0, len(view.table) - view.limit)


def _best(rated: Ratings) -> tuple[Action, ...]:
    highest = max(rated.values())
    return tuple([action for action, rating in rated.items() if rating == highest])
