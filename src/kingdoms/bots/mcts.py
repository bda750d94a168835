"""Information-set Monte Carlo tree search, for any ruleset.

One tree of actions is shared by many deals: each iteration samples the secrets anew, and walks
only the branches that are legal in that deal. Actions that a seat cannot tell apart lead that seat
to one and the same node, so it cannot answer a choice that it has not seen.
"""

from collections.abc import Iterator
from math import inf, log, sqrt
from random import Random
from typing import Any

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.core.game import Game
from kingdoms.core.makeup import has_rivals
from kingdoms.core.outcome import Outcome
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.view import View
from kingdoms.search.clock import ENDLESS, Clock
from kingdoms.search.thinking import HAIR, Ratings, Thinker

ITERATIONS = 200
EXPLORATION = 0.7
HORIZON = 400  # random play may never end a game, so after this many actions the scores decide
MAX_NODES = 500_000


@attrs.define
class Node:
    """One seat's action after some line of play, and how it has fared for that seat."""

    visits: int = 0
    reward: float = 0.0
    available: int = 1
    children: dict[tuple[int, Action], "Node"] = attrs.Factory(dict)
    unseen: dict[tuple[int, Action], "Node"] = attrs.Factory(dict)
    # For each action from here, the seats that cannot tell it from others, with the first of those.
    looks_like: dict[tuple[int, Action], dict[int, Action]] = attrs.Factory(dict)


@attrs.frozen
class Mcts(Thinker):
    """Plays the action that it tried most, in games played out at random.

    Its ratings are in opponents beaten less those lost to, or for a lone player in points.
    """

    def opinions(self, view: View, rng: Random) -> Iterator[Ratings]:
        steps, search = self.steps(ITERATIONS), Search(rng, clock=Clock(self.seconds))
        for step in steps:
            search.iterate(view.sample(rng).turned_to(view.seat), grow=step < MAX_NODES)
        nodes = {a: search.root.children.get((view.seat or 0, a)) for a in view.legal_actions}
        tried = {action: node for action, node in nodes.items() if node and node.visits}
        if not tried:
            yield {view.legal_actions[below(len(view.legal_actions), rng)]: 0.0}
            return
        best = max(tried, key=lambda action: (tried[action].visits, tried[action].reward))
        means = {action: node.reward / node.visits for action, node in tried.items()}
        yield {action: min(mean - means[best], -HAIR) for action, mean in means.items()} | {best: 0}


@attrs.define
class Search:
    """The tree for one decision."""

    rng: Random
    root: Node = attrs.Factory(Node)
    lowest: float = inf
    highest: float = -inf
    clock: Clock = ENDLESS

    def iterate(self, game: Game[Any, Any], *, grow: bool) -> None:
        """Walk down the tree, add one action to it, play on at random and credit the path."""
        places, path = [self.root] * game.rules.players, []
        while (seat := game.to_move) is not None:
            node, before = places[seat], game
            action, child = self.select(node, seat, game.legal_actions)
            game = game.play(action)
            path.append((seat, child))
            if not child.visits:
                if grow:
                    node.children[seat, action] = child
                break
            if (seat, action) not in node.looks_like:
                node.looks_like |= lookalikes(before, seat)
            alike = node.looks_like[seat, action]
            for other, place in enumerate(places):
                if other in alike:
                    places[other] = place.unseen.setdefault((seat, alike[other]), Node())
                elif place is node:
                    places[other] = child
                else:
                    places[other] = place.children.setdefault((seat, action), Node())
        if (outcome := self.play_out(game)) is None:
            return
        rewards = self.rewards(outcome, game.rules)
        self.lowest, self.highest = min(self.lowest, *rewards), max(self.highest, *rewards)
        for seat, node in path:
            node.visits += 1
            node.reward += rewards[seat]

    def select(self, node: Node, seat: int, legal: tuple[Action, ...]) -> tuple[Action, Node]:
        """An untried action, or else the one with the best upper confidence bound."""
        untried, tried = [], []
        for action in legal:
            if (child := node.children.get((seat, action))) and child.visits:
                child.available += 1
                tried.append((action, child))
            else:
                untried.append(action)
        if untried:
            return untried[below(len(untried), self.rng)], Node()
        reach = EXPLORATION * (self.highest - self.lowest or 1)

        def bound(branch: tuple[Action, Node]) -> float:
            child = branch[1]
            return child.reward / child.visits + reach * sqrt(log(child.available) / child.visits)

        return max(tried, key=bound)

    def play_out(self, game: Game[Any, Any]) -> Outcome | None:
        """The result of random play from here; `None` if the time runs out."""
        rules, state, outcome, random = game.rules, game.state, game.outcome, self.rng.random
        is_timed = self.clock.is_timed
        for _ in range(HORIZON):
            if outcome is not None:
                break
            if is_timed and self.clock.is_up():
                return None
            legal = rules.legal_actions(state)
            state = rules.apply(state, legal[int(random() * len(legal))])
            outcome = rules.outcome(state)
        return outcome or Outcome.ranked(rules.scores(state), "unfinished")

    @staticmethod
    def rewards(outcome: Outcome, rules: AnyRuleset) -> list[float]:
        """For each seat, the opponents that it beat less those that beat it, or else the score."""
        ranks = outcome.ranks
        if not has_rivals(rules):
            return [sum(outcome.scores) / len(ranks)] * len(ranks)
        return [sum([(rank < other) - (rank > other) for other in ranks]) for rank in ranks]


def lookalikes(game: Game[Any, Any], seat: int) -> dict[tuple[int, Action], dict[int, Action]]:
    """For each legal action, the seats that it leaves in doubt, and the first that looks alike."""
    results = {action: game.play(action) for action in game.legal_actions}
    found: dict[tuple[int, Action], dict[int, Action]] = {(seat, action): {} for action in results}
    # What a spectator can tell apart, so can every seat, and that is the usual case.
    if len(results) == 1 or not _in_doubt(results, None):
        return found
    for other in range(game.rules.players):
        for group in _in_doubt(results, other) if other != seat else ():
            for action in group:
                found[seat, action][other] = group[0]
    return found


def _in_doubt(results: dict[Action, Game[Any, Any]], seat: int | None) -> list[list[Action]]:
    """The groups of actions that lead to different positions, which look the same to this seat."""
    groups: dict[View, list[Action]] = {}
    for action, game in results.items():
        groups.setdefault(game.view(seat), []).append(action)
    return [
        group
        for group in groups.values()
        if any(results[action].state != results[group[0]].state for action in group[1:])
    ]
