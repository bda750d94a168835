"""Plan the whole turn, and judge the position that it leaves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import zip_longest
from math import inf
from operator import itemgetter
from random import Random
from typing import NamedTuple

import attrs

from kingdoms.core.action import Action
from kingdoms.core.matches.keys import in_one_game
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
from kingdoms.games.conquest.bots.greedy import Appraisal, questions
from kingdoms.games.conquest.bots.learning_inputs import learning_inputs
from kingdoms.games.conquest.bots.odds import chance_to_win, likely_answer
from kingdoms.games.conquest.bots.prospects import Judge
from kingdoms.games.conquest.bots.supposing import holding, out_of_sight, with_deck
from kingdoms.games.conquest.pieces import Cards
from kingdoms.games.conquest.rules import Conquest
from kingdoms.games.conquest.state import State
from kingdoms.games.conquest.view import View
from kingdoms.search.clock import Clock
from kingdoms.search.thinking import HAIR, LearningInputs, Ratings, Thinker, guessed_state

ITERATIONS = 8
GAME = 10.0  # what a whole game is worth in neutral territories, while it is close
# How many actions of a kind to try at first; of the other kinds, one.
BREADTH = {Attack: 3, March: 2, Fortify: 2, Recruit: 2, Commit: 4, Spend: 4}
IN_BATTLE = 3  # how many times less it searches for the cards and resources of an attack


class Line(NamedTuple):
    """A line of play in which every attack wins. Lines sort best first."""

    cost: float  # less its expected worth
    number: int
    first: Action | None
    state: State
    chance: float  # that every attack does win
    otherwise: float  # the expected worth of all the ways in which one fails


@attrs.frozen
class Strong(Thinker):
    """Searches the rest of its turn for the line with the best expected position.

    The first iteration judges the likeliest actions by where they lead at once. Each later one
    tries a few more, and extends the most promising line of each length by one action.
    Its ratings are in neutral territories.
    """

    def learning_inputs(self, view: View, rng: Random) -> LearningInputs:
        """What it sees without searching."""
        view = in_one_game(view)
        return learning_inputs(view, rng, Strong(iterations=1).ratings(view, rng))

    def opinions(self, view: View, rng: Random) -> Iterator[Ratings]:
        steps, legal = self.steps(ITERATIONS), view.legal_actions
        search = Search(view, rng, Clock(self.seconds))
        if search.questions.is_one(legal):
            yield search.answers(legal)
        elif view.step == "defend":
            yield search.answers_to_attack(legal)
        else:
            for step in steps:
                if step and view.step != "act" and step % IN_BATTLE:
                    continue
                if not (search.deepen() if step else search.broaden()):
                    break
            if step:
                yield search.best(search.finished)
            yield (at_once := search.best(search.begun))
            yield search.with_the_untried(at_once)


class Search:
    """A beam search that can be widened for as long as there is time."""

    def __init__(self, view: View, rng: Random, clock: Clock) -> None:
        self.rules, self.seat = view.rules, view.seat or 0
        self.legal, self.clock = view.legal_actions, clock
        self.questions, self.judge = questions(view.rules, clock), Judge(view.rules, self.seat)
        self.unseen: Cards = view.unseen
        self.root: State = _with_middling_cards_on_top(view.rules, guessed_state(view, rng))
        # The unfinished lines by length, with a spare level in case a variant's action is free.
        self.levels: list[list[Line]] = [[] for _ in range(view.actions_left)]
        self.begun: list[Line] = []  # those of one action
        self.finished: list[Line] = []
        self.seen: set[tuple[State, float]] = set()

    @cached_property
    def by_greedy(self) -> list[tuple[Action, float]]:
        """The legal actions, with what `greedy` makes of them."""
        return self._appraised(self.root, self.legal)

    @cached_property
    def _untried(self) -> Iterator[list[Action]]:
        return _batches(self.by_greedy)

    def best(self, lines: list[Line]) -> Ratings:
        """The worth of the best of these lines for each first action, the best first."""
        found: Ratings = {}
        for line in sorted(lines):
            assert line.first
            found.setdefault(line.first, -GAME * line.cost)
        return found

    def with_the_untried(self, rated: Ratings) -> Ratings:
        """These ratings, with each other action as far behind its kind as `greedy` has it."""
        rated, last = dict(rated), dict[type, tuple[float, float]]()
        for action, worth in sorted(self.by_greedy, key=itemgetter(1), reverse=True):
            if action not in rated:
                rating, its_worth = last.get(type(action), (min(rated.values(), default=0), worth))
                rated[action] = rating + worth - its_worth - HAIR
            last[type(action)] = rated[action], worth
        return rated

    def answers(self, legal: Sequence[Action]) -> Ratings:
        """The worth of the position after each answer to a variant's question.

        The network knows nothing of a battle under way, so then it answers as `greedy` does.
        """
        if self.root.battle:
            return dict(self.by_greedy)
        ends = self.questions.outcomes(self.root, legal)
        return {
            answer: GAME * self.judge.chance(end) + self.questions.worth(end, self.seat)
            for answer, end in ends
        }

    def answers_to_attack(self, legal: Sequence[Action]) -> Ratings:
        """The worth of the position after each defence."""
        ends = dict(self.questions.outcomes(self.root, legal))
        if any(end.battle for end in ends.values()):
            return dict(self.by_greedy)
        rated: Ratings = {}
        cheaper: dict[object, float] = {}
        for action in sorted(ends, key=lambda each: each.card if isinstance(each, Defend) else 0):
            # A card that does no more than a cheaper one is wasted, whatever the network says.
            end = ends[action]
            effect, worth = (end.board, end.resources, end.extras), GAME * self.judge.chance(end)
            rated[action] = cheaper[effect] = min(worth, cheaper.get(effect, inf) - HAIR)
        return rated

    def broaden(self) -> bool:
        """Try some more first actions, and say whether any were left."""
        actions = next(self._untried, [])
        for line in self._extended(Line(0.0, 0, None, self.root, 1.0, 0.0), actions):
            self._keep(line, 0)
            self.begun.append(line)
        return bool(actions)

    def deepen(self) -> bool:
        """Broaden, extend the best line of each length, and say whether more may be left."""
        is_broader = self.broaden()
        for length, level in self.clock.within(enumerate(self.levels, 1)):
            if level:
                shorter = heappop(level)
                actions = next(_batches(self._appraised(shorter.state)), [])
                for line in self._extended(shorter, actions):
                    self._keep(line, length)
        return is_broader or any(self.levels)

    def _keep(self, line: Line, level: int) -> None:
        goes_on = level < len(self.levels) and self._is_ours(line.state)
        heappush(self.levels[level] if goes_on else self.finished, line)

    def _is_ours(self, state: State) -> bool:
        is_same_turn = (state.turn, state.round) == (self.seat, self.root.round)
        return (
            is_same_turn
            and not self.rules.outcome(state)
            and self.rules.to_move(state) == self.seat
        )

    def _extended(self, line: Line, actions: Sequence[Action]) -> Iterator[Line]:
        rules, questions, worth = self.rules, self.questions, self.judge.chance
        for action in self.clock.within(actions):
            state = questions.after(line.state, action)
            chance, otherwise = line.chance, line.otherwise
            first = line.first or action
            if state.step in ("commit", "spend") and self._is_ours(state):
                if self.clock.is_up():
                    return
                # The other ways to back the attack are tried once it is really made.
                usual, _ = max(self._appraised(state), key=itemgetter(1))
                yield from self._extended(line._replace(first=first, state=state), [usual])
                continue
            if state.step == "defend" and (battle := state.battle) and not rules.outcome(state):
                lead = rules.strength(state, battle) - rules.defence(state, battle.target)
                wins = chance_to_win(lead, len(state.hands[rules.to_move(state)]), self.unseen)
                if wins < 1:
                    held = questions.settled(self._repelled(state, lead))
                    otherwise += chance * (1 - wins) * worth(held)
                state, chance = questions.settled(self._answered(state, lead)), chance * wins
            known = len(self.seen)
            self.seen.add((state, chance))
            if len(self.seen) > known:
                cost = -otherwise - chance * worth(state)
                yield Line(cost, known, first, state, chance, otherwise)

    def _answered(self, state: State, lead: int) -> State:
        """The position after the likely answer, among those that leave a win a win."""
        rules, battle, seat = self.rules, state.battle, self.rules.to_move(state)
        assert battle
        most = min(likely_answer(len(state.hands[seat]), self.unseen), lead - 1)
        if most < 1:
            return self._defended(state, [])
        kills = rules.survivors(battle.armies, lead) - rules.survivors(battle.armies, lead - most)
        cards = sorted([card for card in out_of_sight(state) if card <= most], reverse=True)
        return self._defended(state, cards if kills + battle.resources / 2 >= 2 else [])

    def _repelled(self, state: State, lead: int) -> State:
        """The position after the least answer that holds."""
        cards = sorted([card for card in out_of_sight(state) if card >= lead > 0])
        return self._defended(state, cards)

    def _defended(self, state: State, cards: list[int]) -> State:
        """The position after the defender plays the first of these that it might, or passes."""
        rules, seat = self.rules, self.rules.to_move(state)
        for card in cards if state.hands[seat] else ():
            held = holding(rules, state, seat, card)
            if Defend(card) in rules.legal_actions(held):
                return rules.apply(held, Defend(card))
        legal = rules.legal_actions(state)
        return rules.apply(state, PASS if PASS in legal else legal[0])

    def _appraised(
        self, state: State, legal: Sequence[Action] | None = None
    ) -> list[tuple[Action, float]]:
        """As many actions as there is time for, each with what `greedy` makes of it."""
        legal = legal or self.rules.legal_actions(state)
        appraisal = Appraisal(self.rules, state, self.unseen, self.clock)
        if appraisal.partners:
            legal = [action for action in legal if not appraisal.is_disloyal(action)] or legal
        # A large realm has thousands of marches, which must not crowd out the rest.
        actions = sorted(legal, key=lambda action: type(action) is March)
        return [(action, appraisal.worth(action)) for action in self.clock.within(actions)]


def _batches(appraised: list[tuple[Action, float]]) -> Iterator[list[Action]]:
    """The best few actions of each kind, and then one more of each kind at a time."""
    kinds: dict[type, list[Action]] = {}
    for action, _ in sorted(appraised, key=itemgetter(1), reverse=True):
        kinds.setdefault(type(action), []).append(action)
    if recruits := kinds.get(Recruit):  # one army more or less makes little difference
        kinds[Recruit] = recruits[::3] + recruits[2::3] + recruits[1::3]
    yield [action for kind, each in kinds.items() for action in each[: BREADTH.get(kind, 1)]]
    rests = [each[BREADTH.get(kind, 1) :] for kind, each in kinds.items()]
    for more in zip_longest(*rests):
        yield [action for action in more if action is not None]


def _with_middling_cards_on_top(rules: Conquest, state: State) -> State:
    """The position with a deck whose luck is average, so that no line counts on a good draw."""
    deck = sorted(state.deck)
    order = sorted(range(len(deck)), key=lambda place: abs(2 * place + 0.5 - len(deck)))
    return with_deck(rules, state, tuple([deck[place] for place in order]))
