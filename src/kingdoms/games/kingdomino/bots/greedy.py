"""The two greedy players of Gedda, Lagerkvist and Butler (2018).

They are published baselines, so their play of the printed game is not to be improved.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.core.matches.keys import in_one_game
from kingdoms.games.kingdomino.actions import Claim, Discard, Place
from kingdoms.games.kingdomino.bots.foresight import claims, total
from kingdoms.games.kingdomino.bots.shapes import built
from kingdoms.games.kingdomino.bots.turn import Turn
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.state import State
from kingdoms.games.kingdomino.view import View
from kingdoms.search.thinking import guessed_state


@attrs.frozen
class GreedyPlacement:
    """Places for the highest score, keeping its castle centred and leaving no hole if it can.

    It claims at random. Its first placement is random too, and until its second it claims the
    domino with most crowns on one half.
    """

    def __call__(self, view: View, rng: Random) -> Action:
        legal = view.legal_actions
        if len(legal) == 1:
            return legal[0]
        view = in_one_game(view)
        turn = Turn(view.rules, guessed_state(view, rng), view.seat or 0)
        state, seat = turn.state, turn.seat
        played = built(state.kingdoms[seat]).bit_count() // 2 + state.discards[seat]

        usual: Action | None = None
        if places := [action for action in legal if isinstance(action, Place)]:
            choices = self._places(turn, places) if played else places
            usual = choices[below(len(choices), rng)]
        elif free := claims(view.rules, state, seat):
            if played > 1:
                appeals = self._appeals(turn, free)
            else:
                appeals = [max(domino.a.crowns, domino.b.crowns) for domino in free.values()]
            usual = _best(dict(zip(free, appeals, strict=True)), rng)
        else:
            usual = next((action for action in legal if isinstance(action, Discard)), None)

        # An action that a variant adds must gain more at once than the usual one.
        others = [a for a in legal if a is not usual and not isinstance(a, Place | Claim)]
        if usual and not others:
            return usual
        ends = turn.asked.outcomes(state, [usual, *others] if usual else legal)
        return _best({a: (turn.asked.worth(end, seat), a is usual) for a, end in ends}, rng)

    def _places(self, turn: Turn, places: Sequence[Place]) -> list[Place]:
        """The best placements, each once for every best turn that it begins."""
        turns = self._turns(turn, turn.tidiest(places))
        highest = max(score for score, _ in turns)
        return [place for score, place in turns if score == highest]

    def _turns(self, turn: Turn, placed: dict[Place, State]) -> list[tuple[float, Place]]:
        """The score for each way of ending the turn, with the placement that begins it."""
        return [(total(turn.rules, after, turn.seat), place) for place, after in placed.items()]

    def _appeals(self, turn: Turn, free: dict[Claim, Domino]) -> Sequence[float]:
        """How much it wants to claim each domino."""
        return [0 for _ in free]


@attrs.frozen
class Greedy(GreedyPlacement):
    """Chooses placement and claim together, for the highest score once both are placed.

    It opens, and narrows its placements, as `greedy-placement` does.
    """

    def _turns(self, turn: Turn, placed: dict[Place, State]) -> list[tuple[float, Place]]:
        return turn.endings(placed)

    def _appeals(self, turn: Turn, free: dict[Claim, Domino]) -> Sequence[float]:
        return turn.claim_scores(free)


def _best(rated: dict[Action, Any], rng: Random) -> Action:
    """The action rated highest, with ties broken at random."""
    highest = max(rated.values())
    best = [action for action, rating in rated.items() if rating == highest]
    return best[below(len(best), rng)]
