"""A fitted policy, checked by playouts as the stock runs low, and an exact ending."""

from collections.abc import Iterator
from random import Random

import attrs

from kingdoms.core.action import Action
from kingdoms.core.effort import Effort
from kingdoms.core.game import Game
from kingdoms.games.game_of_kingdoms.bots.ending import DRAW, Ending, result
from kingdoms.games.game_of_kingdoms.bots.greedy import Greedy
from kingdoms.games.game_of_kingdoms.bots.policy import ratings
from kingdoms.games.game_of_kingdoms.state import State
from kingdoms.games.game_of_kingdoms.view import View

ITERATIONS = 24
DEALS_A_CARD = 4  # playouts tell little unless there are this many deals for each card of stock
CANDIDATES = 4
TRUST = 0.5  # what one unit of the policy's rating is worth, in results of playouts
LEAD = 5.0  # a candidate this far behind, in results of playouts, is dropped
MAX_PLAYOUT = 400  # actions, after which a playout counts as a draw


@attrs.frozen
class Strong(Effort):
    """Rates its actions with a fitted network, and searches once the end is in sight.

    An iteration is one deal of the unseen cards, on which the best-rated actions are played out.
    With two seats left and no stock it is 500 positions of an exact search instead.
    """

    def __call__(self, view: View, rng: Random) -> Action:
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        steps, rated = self.steps(ITERATIONS), ratings(view, rng)
        if not view.stock_size and len(view.hand_sizes) - len(view.out) == 2:
            return _solve(view, [*rated], steps, rng)
        if self.seconds or view.stock_size * DEALS_A_CARD <= (self.iterations or ITERATIONS):
            return _race(view, rated, steps, rng)
        return next(iter(rated))


def _solve(view: View, actions: list[Action], steps: Iterator[int], rng: Random) -> Action:
    """Of the actions that are best in theory, prefer one that does well against plain play."""
    game = view.sample(rng)
    actions.sort(key=lambda action: -_play_out(game, action, rng))
    return Ending(view.rules, view.seat or 0, steps).best(game.state, actions)


def _race(view: View, rated: dict[Action, float], steps: Iterator[int], rng: Random) -> Action:
    """Play the candidates out on the same deals, until one is clearly ahead."""
    merits = {action: TRUST * rated[action] for action in [*rated][:CANDIDATES]}
    for _ in steps:
        best = max(merits.values())
        merits = {action: merit for action, merit in merits.items() if merit > best - LEAD}
        if len(merits) == 1:
            break
        game = view.sample(rng)
        for action in merits:
            merits[action] += _play_out(game, action, rng)
    return max(merits, key=merits.__getitem__)


def _play_out(game: Game[State, View], action: Action, rng: Random) -> int:
    """The mover's result, if it follows the policy after this action and the others are greedy."""
    seat, greedy = game.to_move or 0, Greedy()
    for _ in range(MAX_PLAYOUT):
        game = game.play(action)
        if game.outcome is not None:
            return result(game.outcome, seat)
        if len(game.legal_actions) == 1:
            action = game.legal_actions[0]
        elif game.to_move == seat:
            action = next(iter(ratings(game.view(seat), rng)))
        else:
            action = greedy(game.view(game.to_move), rng)
    return DRAW
