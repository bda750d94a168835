"""A fitted policy, checked by playouts as the stock runs low, and an exact ending."""

from collections.abc import Iterator
from random import Random

import attrs

from kingdoms.core.action import Action
from kingdoms.core.game import Game
from kingdoms.core.matches.keys import in_one_game
from kingdoms.games.game_of_kingdoms.bots.ending import DRAW, Ending, result
from kingdoms.games.game_of_kingdoms.bots.greedy import Greedy
from kingdoms.games.game_of_kingdoms.bots.learning_inputs import learning_inputs
from kingdoms.games.game_of_kingdoms.bots.policy import ratings
from kingdoms.games.game_of_kingdoms.state import State
from kingdoms.games.game_of_kingdoms.view import View
from kingdoms.search.clock import Clock
from kingdoms.search.thinking import HAIR, LearningInputs, Policy, Ratings, Thinker, guessed_game

ITERATIONS = 24
DEALS_A_CARD = 4  # playouts tell little unless there are this many deals for each card of stock
CANDIDATES = 4
TRUST = 0.5  # what one unit of the policy's rating is worth, in results of playouts
LEAD = 5.0  # a candidate this far behind, in results of playouts, is dropped
MAX_PLAYOUT = 400  # actions, after which a playout counts as a draw
PROOF = 5.0  # what a better result against perfect play is worth, in log odds


@attrs.frozen
class Strong(Thinker):
    """Rates its actions with a fitted network, and searches once the end is in sight.

    An iteration is one deal of the unseen cards, on which the best-rated actions are played out.
    With two seats left and no stock it is 500 positions of an exact search instead.
    Its ratings are in the log odds that an action is the best.
    """

    def learning_inputs(self, view: View, rng: Random) -> LearningInputs:
        """What it sees without searching."""
        return learning_inputs(in_one_game(view), rng)

    def opinions(self, view: View, rng: Random) -> Iterator[Ratings]:
        return self.guided(view, rng, ratings)

    def guided(self, view: View, rng: Random, policy: Policy) -> Iterator[Ratings]:
        """Its opinions when it searches with this policy for its own."""
        steps = self.steps(ITERATIONS)
        search = Search(view, rng, policy, Clock(self.seconds))
        rated = policy(view, rng)
        if not view.stock_size and len(view.hand_sizes) - len(view.out) == 2:
            yield from search.solve(rated, steps)
        elif self.seconds or view.stock_size * DEALS_A_CARD <= (self.iterations or ITERATIONS):
            yield search.race(rated, steps)
        yield rated


@attrs.frozen
class Search:
    """The thinking for one action."""

    view: View
    rng: Random
    policy: Policy
    clock: Clock

    def solve(self, rated: Ratings, steps: Iterator[int]) -> Iterator[Ratings]:
        """Of the actions that are best in theory, prefer one that does well against plain play."""
        view, game = self.view, guessed_game(self.view, self.rng)
        plain = {action: self._play_out(game, action) for action in self.clock.within(rated)}
        actions = [*rated] if self.clock.is_up() else sorted(rated, key=lambda a: -plain[a])
        results = Ending(view.rules, view.seat or 0, steps, self.clock).results(game.state, actions)
        best, most = next(results)
        # The move needs no more than that, so the other actions are solved only if asked for.
        yield {best: 0.0}
        yield {best: 0.0} | {
            action: PROOF * (reached - most) - HAIR * place
            for place, (action, reached) in enumerate(results, 1)
        }

    def race(self, rated: Ratings, steps: Iterator[int]) -> Ratings:
        """Play the candidates out on the same deals, until one is clearly ahead."""
        merits = {action: TRUST * rated[action] for action in [*rated][:CANDIDATES]}
        gaps: Ratings = {}
        for _ in steps:
            best = max(merits.values())
            gaps |= {action: merit - best for action, merit in merits.items()}
            merits = {action: merit for action, merit in merits.items() if merit > best - LEAD}
            if len(merits) == 1:
                break
            game = guessed_game(self.view, self.rng)
            results = {action: self._play_out(game, action) for action in self.clock.within(merits)}
            if self.clock.is_up():
                break
            merits = {action: merit + results[action] for action, merit in merits.items()}
        best = max(merits.values())
        gaps |= {action: merit - best for action, merit in merits.items()}
        return {action: gap / TRUST for action, gap in gaps.items()}

    def _play_out(self, game: Game[State, View], action: Action) -> int:
        """The seat's result, if it follows its policy after this action and the others are greedy.

        It means nothing if the time runs out.
        """
        seat, rng, greedy = self.view.seat or 0, self.rng, Greedy()
        for _ in self.clock.within(range(MAX_PLAYOUT)):
            game = game.play(action)
            if game.outcome is not None:
                return result(game.outcome, seat)
            if len(game.legal_actions) == 1:
                action = game.legal_actions[0]
            elif game.to_move == seat:
                action = next(iter(self.policy(game.view(seat), rng)))
            else:
                action = greedy(game.view(game.to_move), rng)
        return DRAW
