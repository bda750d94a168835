"""Plan the whole turn, and judge the position that it leaves."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from random import Random
from typing import NamedTuple

import attrs

from kingdoms.core.action import Action
from kingdoms.core.effort import Effort
from kingdoms.core.value import put
from kingdoms.games.conquest.actions import (
    PASS,
    Attack,
    Commit,
    Defend,
    Fortify,
    March,
    Recruit,
    Spend,
)
from kingdoms.games.conquest.bots.greedy import Appraisal, Greedy
from kingdoms.games.conquest.bots.odds import chance_to_win, likely_answer
from kingdoms.games.conquest.bots.prospects import prospect
from kingdoms.games.conquest.pieces import Cards
from kingdoms.games.conquest.state import State
from kingdoms.games.conquest.view import View

ITERATIONS = 6
# How many actions of a kind to try; of the other kinds, one.
BREADTH = {Attack: 3, March: 3, Fortify: 2, Recruit: 3, Commit: 2, Spend: 2}


class Plan(NamedTuple):
    """A line of play in which every attack wins. Plans sort best first."""

    cost: float  # less its expected worth
    number: int
    first: Action | None
    state: State
    chance: float  # that every attack does win
    otherwise: float  # the expected worth of all the ways in which one fails


@attrs.frozen
class Strong(Effort):
    """Searches the rest of its turn for the line with the best expected position.

    Each iteration extends the most promising plan of each length by one action.
    """

    def __call__(self, view: View, rng: Random) -> Action:
        legal = view.legal_actions
        if len(legal) == 1 or view.step == "defend":
            return Greedy()(view, rng)
        steps, search = self.steps(ITERATIONS), Search(view, rng)
        for _ in steps:
            if not search.widen():
                break
        return search.best() or Greedy()(view, rng)


class Search:
    """A beam search that can be widened for as long as there is time."""

    def __init__(self, view: View, rng: Random) -> None:
        self.rules, self.root, self.seat = view.rules, view._redealt(rng), view.turn
        self.unseen: Cards = view.unseen
        # One spare level, in case a variant has an action that is free.
        self.levels: list[list[Plan]] = [[] for _ in range(view.actions_left + 1)]
        self.levels[0].append(Plan(0.0, 0, None, self.root, 1.0, 0.0))
        self.finished: list[Plan] = []
        self.seen: set[tuple[State, float]] = set()

    def best(self) -> Action | None:
        """The first action of the best whole turn so far."""
        return min(self.finished).first if self.finished else None

    def widen(self) -> bool:
        """Extend the best plan of each length, and say whether any is left."""
        for length, level in enumerate(self.levels, 1):
            if level:
                for plan in self._extended(heappop(level)):
                    goes_on = length < len(self.levels) and self._is_ours(plan.state)
                    heappush(self.levels[length] if goes_on else self.finished, plan)
        return any(self.levels)

    def _is_ours(self, state: State) -> bool:
        is_same_turn = (state.turn, state.round) == (self.seat, self.root.round)
        return (
            is_same_turn
            and not self.rules.outcome(state)
            and self.rules.to_move(state) == self.seat
        )

    def _extended(self, plan: Plan) -> Iterator[Plan]:
        rules = self.rules
        appraisal = Appraisal(rules, plan.state, self.unseen)
        for action in self._candidates(appraisal):
            state, chance, otherwise = rules.apply(plan.state, action), plan.chance, plan.otherwise
            first = plan.first or action
            if state.step in ("commit", "spend") and self._is_ours(state):
                yield from self._extended(plan._replace(first=first, state=state))
                continue
            if state.step == "defend" and state.battle:
                lead = rules.strength(state, state.battle) - rules.defence(
                    state, state.battle.target
                )
                answers = len(state.hands[rules.to_move(state)])
                wins = chance_to_win(lead, answers, self.unseen)
                if wins < 1:
                    held = rules.fight(state, max(lead, 0))
                    otherwise += chance * (1 - wins) * self._worth(held)
                state, chance = self._answered(state, lead), chance * wins
            if (state, chance) not in self.seen:
                self.seen.add((state, chance))
                worth = otherwise + chance * self._worth(state)
                yield Plan(-worth, len(self.seen), first, state, chance, otherwise)

    def _answered(self, state: State, lead: int) -> State:
        """The position after the likely answer, among those that leave a win a win."""
        rules, battle, seat = self.rules, state.battle, self.rules.to_move(state)
        assert battle
        hand = state.hands[seat]
        card = min(likely_answer(len(hand), self.unseen), lead - 1)
        kills = rules.survivors(battle.armies, lead) - rules.survivors(battle.armies, lead - card)
        if card < 1 or kills + battle.resources / 2 < 2:
            return rules.apply(state, PASS)
        return rules.apply(
            state.replace(hands=put(state.hands, seat, (card, *hand[1:]))), Defend(card)
        )

    def _candidates(self, appraisal: Appraisal) -> Iterator[Action]:
        """The actions that look best, a few of each kind."""
        legal, tried = self.rules.legal_actions(appraisal.state), dict[type, int]()
        for action in sorted(legal, key=appraisal.worth, reverse=True):
            kind = type(action)
            tried[kind] = tried.get(kind, 0) + 1
            if tried[kind] <= BREADTH.get(kind, 1):
                yield action

    def _worth(self, state: State) -> float:
        return prospect(self.rules, state, self.seat)
