"""The two greedy players of Gedda, Lagerkvist and Butler (2018).

They are published baselines, so their play of the printed game is not to be improved.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from math import inf
from random import Random
from typing import Any

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.core.errors import KingdomsError
from kingdoms.games.kingdomino.actions import Claim, Discard, Place
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.bots.bonuses import Bonuses
from kingdoms.games.kingdomino.bots.foresight import claims, is_printed, total
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.rehearsal import foresight
from kingdoms.games.kingdomino.bots.shapes import built, has_no_hole, is_centred
from kingdoms.games.kingdomino.bots.sketch import Sketch
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import State
from kingdoms.games.kingdomino.view import View
from kingdoms.search.thinking import guessed_state, overrides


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
        turn = Turn(view.rules, guessed_state(view, rng), view.seat or 0)
        state, seat = turn.state, turn.seat
        played = built(state.kingdoms[seat]).bit_count() // 2 + state.discards[seat]

        usual: Action | None = None
        if places := [action for action in legal if isinstance(action, Place)]:
            choices = self._places(turn, places) if played else places
            usual = choices[below(len(choices), rng)]
        elif free := claims(view.rules, state, seat):
            if played > 1:
                appeals = self._appeals(turn, [*free.values()])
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

    def _places(self, turn: "Turn", places: Iterable[Place]) -> list[Place]:
        """The best placements, each once for every best turn that it begins."""
        results = [(place, turn.rules.apply(turn.state, place)) for place in places]
        for is_tidy in (is_centred, has_no_hole):
            results = [pair for pair in results if is_tidy(pair[1].kingdoms[turn.seat])] or results
        turns = [
            (score, place)
            for place, after in results
            for score in self._scores(turn, turn.asked.settled(after), place)
        ]
        highest = max(score for score, _ in turns)
        return [place for score, place in turns if score == highest]

    def _scores(self, turn: "Turn", placed: State, place: Place) -> Sequence[float]:
        """The score for each way of ending the turn."""
        return [total(turn.rules, placed, turn.seat)]

    def _appeals(self, turn: "Turn", free: Sequence[Domino]) -> Sequence[float]:
        """How much it wants to claim each domino."""
        return [0 for _ in free]


@attrs.frozen
class Greedy(GreedyPlacement):
    """Chooses placement and claim together, for the highest score once both are placed.

    It opens, and narrows its placements, as `greedy-placement` does.
    """

    def _scores(self, turn: "Turn", placed: State, place: Place) -> Sequence[float]:
        if free := claims(turn.rules, placed, turn.seat):
            land = turn.land_after(placed, place)
            return turn.best_scores(placed, land, free.values(), only_highest=True)
        return super()._scores(turn, placed, place)

    def _appeals(self, turn: "Turn", free: Sequence[Domino]) -> Sequence[float]:
        effects = turn.foresight.side_effects(turn.state, turn.seat, free)
        scores = turn.best_scores(turn.state, turn.land, free)
        return [score + effects[domino] for score, domino in zip(scores, free, strict=True)]


class Turn:
    """The position in which a seat is to move."""

    def __init__(self, rules: Kingdomino, state: State, seat: int) -> None:
        self.rules, self.state, self.seat = rules, state, seat
        self.foresight = foresight(rules)
        self.asked = self.foresight.asked
        self.has_short_cuts = isinstance(self.foresight, Sketch) and is_printed(rules)
        self._bonuses, self._highest = Bonuses(rules, seat), -inf

    @cached_property
    def land(self) -> Land:
        """The seat's land now."""
        return Land.of(self.state.kingdoms[self.seat])

    def land_after(self, placed: State, place: Place) -> Land:
        """Its land in the position that a placement led to, where a variant may have done more."""
        domino, kingdom = self.state.domino, placed.kingdoms[self.seat]
        if not domino or not (self.foresight.only_adds or kingdom == self._grown(domino, place)):
            return Land.of(kingdom)
        index = self.land.board.index
        return self.land.placed(domino, index[place.a], index[place.b])

    def _grown(self, domino: Domino, place: Place) -> Kingdom | None:
        with suppress(KingdomsError):  # a variant may make room in some way of its own
            return self.state.kingdoms[self.seat].place(domino, place)
        return None

    def best_scores(
        self, state: State, land: Land, dominoes: Iterable[Domino], *, only_highest: bool = False
    ) -> list[float]:
        """The most that the seat would score with each domino.

        With `only_highest`, a score that is below one from earlier in the turn may be too low.
        """
        rules, seat = self.rules, self.seat
        if not self.has_short_cuts:
            return [self.foresight.best_total(state, seat, land, each) for each in dominoes]
        if not overrides(rules, Kingdomino, "bonuses"):
            return [*map(land.best_score, dominoes)]
        scores = self._bonuses.best_scores(
            state, land, dominoes, self._highest if only_highest else -inf
        )
        self._highest = max([self._highest, *scores])
        return scores


def _best(rated: dict[Action, Any], rng: Random) -> Action:
    """The action rated highest, with ties broken at random."""
    highest = max(rated.values())
    best = [action for action, rating in rated.items() if rating == highest]
    return best[below(len(best), rng)]
