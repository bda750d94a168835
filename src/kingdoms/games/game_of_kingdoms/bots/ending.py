"""The exact ending: with two seats left and no stock, each knows the other's hand."""

from collections.abc import Iterator, Sequence

from kingdoms.core.action import Action
from kingdoms.core.outcome import Outcome
from kingdoms.games.game_of_kingdoms.actions import Attack, Beat, Done, Take
from kingdoms.games.game_of_kingdoms.bots.prices import Prices, prices
from kingdoms.games.game_of_kingdoms.pieces import Colour
from kingdoms.games.game_of_kingdoms.rules import GameOfKingdoms
from kingdoms.games.game_of_kingdoms.state import State
from kingdoms.search.clock import ENDLESS, Clock

WIN, DRAW, LOSS = 1, 0, -1
POSITIONS_A_STEP = 500
MAX_DEPTH = 400  # well inside Python's recursion limit
MAX_REMEMBERED = 200_000


class Unsolved(Exception):
    """The effort ran out, or a line of play is too long to follow."""


def result(outcome: Outcome, seat: int) -> int:
    """A win for a winner, a loss for a seat in last place, and a draw for any other."""
    if outcome.is_draw or 1 < outcome.ranks[seat] < max(outcome.ranks):
        return DRAW
    return WIN if outcome.ranks[seat] == 1 else LOSS


class Ending:
    """Proves what one seat can force, by the moves and outcomes of the ruleset in play."""

    def __init__(
        self, rules: GameOfKingdoms, seat: int, steps: Iterator[int], clock: Clock = ENDLESS
    ) -> None:
        self.rules, self.seat, self.steps, self.clock = rules, seat, steps, clock
        self.prices: dict[Colour, Prices] = {}
        self.positions = 0
        self.proved: dict[int, dict[State, bool]] = {WIN: {}, DRAW: {}}

    def results(self, state: State, actions: Sequence[Action]) -> Iterator[tuple[Action, int]]:
        """The actions, best first, each with the most that it may get against perfect play.

        Once the effort runs out, an action counts as the best result that is not ruled out for it.
        """
        left = [*actions]
        for goal in (WIN, DRAW):
            for action in [*left]:
                try:
                    may_reach = self.forces(goal, self.rules.apply(state, action))
                except Unsolved:
                    may_reach = True
                if may_reach:
                    left.remove(action)
                    yield action, goal
        yield from ((action, LOSS) for action in left)

    def forces(self, goal: int, state: State, depth: int = 0) -> bool:
        """Whether the seat gets this result or a better one, whatever the other does."""
        rules, proved = self.rules, self.proved[goal]
        if (outcome := rules.outcome(state)) is not None:
            return result(outcome, self.seat) >= goal
        if (answer := proved.get(state)) is not None:
            return answer
        is_spent = self.positions % POSITIONS_A_STEP == 0 and next(self.steps, None) is None
        if is_spent or depth > MAX_DEPTH or self.clock.is_up():
            raise Unsolved
        self.positions += 1
        is_ours, trump = rules.to_move(state) == self.seat, state.trump
        actions: Sequence[Action] = rules.legal_actions(state)
        if len(actions) > 1:
            price = self.prices.get(trump) or self.prices.setdefault(trump, prices(rules, trump))
            actions = sorted(actions, key=lambda action: _promise(action, price))
        answer = not is_ours
        for action in actions:
            if self.forces(goal, rules.apply(state, action), depth + 1) == is_ours:
                answer = is_ours
                break
        if len(proved) >= MAX_REMEMBERED:
            proved.clear()
        proved[state] = answer
        return answer


def _promise(action: Action, price: Prices) -> float:
    """The order to try actions in: cheap cards first, and more of them before fewer."""
    if isinstance(action, Beat):
        return price[action.defence]
    if isinstance(action, Attack):
        return max([price[card] for card in action.cards], default=0) - len(action.cards) / 8
    return price.highest + 1 if isinstance(action, Take | Done) else 0
