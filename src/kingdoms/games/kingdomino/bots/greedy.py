"""The two greedy players of Gedda, Lagerkvist and Butler (2018).

They are published baselines, so they are not to be improved.
"""

from collections.abc import Iterable
from random import Random
from typing import Any

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.games.kingdomino.actions import Claim, Discard, Place
from kingdoms.games.kingdomino.bots.foresight import claims, total, with_domino
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.shapes import built, has_no_hole, is_centred
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import State
from kingdoms.games.kingdomino.view import View


@attrs.frozen
class GreedyPlacement:
    """Places for the highest score, keeping its castle centred and leaving no hole if it can.

    It claims at random. Its first placement is random too, and until its second it claims the
    domino with most crowns on one half.
    """

    def __call__(self, view: View, rng: Random) -> Action:
        rules, legal = view.rules, view.legal_actions
        if len(legal) == 1:
            return legal[0]
        state = view._redealt(rng)
        seat = rules.to_move(state)
        played = built(state.kingdoms[seat]).bit_count() // 2 + state.discards[seat]

        usual: Action | None = None
        if places := [action for action in legal if isinstance(action, Place)]:
            choices = self._places(rules, state, seat, places) if played else places
            usual = choices[below(len(choices), rng)]
        elif free := claims(rules, state, seat):
            if played > 1:
                appeals = self._appeals(rules, state, seat, free.values())
            else:
                appeals = [max(domino.a.crowns, domino.b.crowns) for domino in free.values()]
            usual = _best(dict(zip(free, appeals, strict=True)), rng)
        else:
            usual = next((action for action in legal if isinstance(action, Discard)), None)

        # An action that a variant adds must score more at once than the usual one.
        others = [a for a in legal if a is not usual and not isinstance(a, Place | Claim)]
        if usual and not others:
            return usual
        return _best(
            {
                action: (total(rules, rules.apply(state, action), seat), action is usual)
                for action in ([usual, *others] if usual else legal)
            },
            rng,
        )

    def _places(
        self, rules: Kingdomino, state: State, seat: int, places: Iterable[Place]
    ) -> list[Place]:
        """The best placements, each once for every best turn that it begins."""
        results = [(place, rules.apply(state, place)) for place in places]
        for is_tidy in (is_centred, has_no_hole):
            results = [pair for pair in results if is_tidy(pair[1].kingdoms[seat])] or results
        turns = [
            (score, place) for place, after in results for score in self._scores(rules, after, seat)
        ]
        highest = max(score for score, _ in turns)
        return [place for score, place in turns if score == highest]

    def _scores(self, rules: Kingdomino, placed: State, seat: int) -> list[int]:
        """The score for each way of ending the turn."""
        return [total(rules, placed, seat)]

    def _appeals(
        self, rules: Kingdomino, state: State, seat: int, free: Iterable[Domino]
    ) -> list[int]:
        """How much it wants to claim each domino."""
        return [0 for _ in free]


@attrs.frozen
class Greedy(GreedyPlacement):
    """Chooses placement and claim together, for the highest score once both are placed.

    It opens, and narrows its placements, as `greedy-placement` does.
    """

    def _scores(self, rules: Kingdomino, placed: State, seat: int) -> list[int]:
        scores = self._appeals(rules, placed, seat, claims(rules, placed, seat).values())
        return scores or super()._scores(rules, placed, seat)

    def _appeals(
        self, rules: Kingdomino, state: State, seat: int, free: Iterable[Domino]
    ) -> list[int]:
        land = Land.of(state.kingdoms[seat])
        return [
            max([total(rules, after, seat, grown) for after, grown in results])
            for results in [with_domino(rules, state, seat, land, domino) for domino in free]
        ]


def _best(rated: dict[Action, Any], rng: Random) -> Action:
    """The action rated highest, with ties broken at random."""
    highest = max(rated.values())
    best = [action for action, rating in rated.items() if rating == highest]
    return best[below(len(best), rng)]
