"""The games that a saved bot keeps, by which it knows the rules that it learned.

Half are played at random. The others are picked from its practice for showing what is rare there,
since a rule that takes planning seldom comes up by chance.
"""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count, pairwise
from math import inf
from random import Random
from typing import Any, NamedTuple

from kingdoms.bots.learning import facts
from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.core.game import Game, new_game
from kingdoms.core.outcome import Outcome
from kingdoms.core.protocol import AnyRuleset

AnyGame = Game[Any, Any]

GAMES = 16  # the most of each half
ACTIONS = 1000  # after so many, a half gets no more games
GLANCE = 8  # the actions from one look at the bot's facts to the next, since a view is dear


class Probe(NamedTuple):
    """One game, and how it went.

    Attributes:
        seed: Its deal.
        moves: Each action's place among the legal ones, in the order of their notation.
        mark: A digest of all that `_course` gives.
    """

    seed: int
    moves: tuple[int, ...]
    mark: str


class Candidate(NamedTuple):
    """A game of practice.

    Attributes:
        seed: Its deal.
        moves: Each action's place among the legal ones, in their own order.
        sights: What happened in it that may not happen in another.
    """

    seed: int
    moves: list[int]
    sights: frozenset[Hashable]


def sights(game: AnyGame, printed: Outcome | None) -> frozenset[Hashable]:
    """A game's kinds of action, keys, changes of score and ending, and what variants added."""
    moments = game.moments()
    seen: set[Hashable] = {type(action).__name__ for _, action in game.history}
    seen |= {("key", key.name) for moment in moments for key, _ in moment.state.extras}
    for before, after in pairwise([game.rules.scores(moment.state) for moment in moments]):
        seen |= {("gain", new - old) for old, new in zip(before, after, strict=True)}
    if ended := game.outcome:
        seen.add((ended.reason, len({*ended.scores}), len({*ended.ranks})))
    if ended and printed:
        seen |= {("added", a - b) for a, b in zip(ended.scores, printed.scores, strict=True)}
        seen.add(("same places", ended.ranks == printed.ranks))
    return frozenset(seen)


def chosen(
    rules: AnyRuleset, names: Sequence[str], practice: Sequence[Candidate], seed: int
) -> tuple[Probe, ...]:
    """The probes for a bot that looks at the facts of these names."""
    rng, found = Random(f"{seed} probes"), []
    for half in (_at_random(rules, rng) for _ in count()), _rarest(rules, practice):
        actions = 0
        for _, (deal, game) in zip(range(GAMES), half, strict=False):
            moves = [_in_order(before).index(action) for before, action in game.steps()]
            found.append(Probe(deal, tuple(moves), _mark(game, names)))
            if (actions := actions + len(moves)) >= ACTIONS:
                break
    return tuple(found)


def go_alike(rules: AnyRuleset, names: Sequence[str], probes: Iterable[Probe]) -> bool:
    """Whether these rules play every probe just as it went."""
    for seed, moves, mark in probes:
        game: AnyGame = new_game(rules, seed=seed)
        for move in moves:
            if move >= len(game.legal_actions):
                return False
            game = game.play(_in_order(game)[move])
        if _mark(game, names) != mark:
            return False
    return True


def _at_random(rules: AnyRuleset, rng: Random) -> tuple[int, AnyGame]:
    game: AnyGame = new_game(rules, seed=(seed := rng.getrandbits(48)))
    for _ in range(ACTIONS):
        if game.is_over:
            break
        game = game.play(game.legal_actions[below(len(game.legal_actions), rng)])
    return seed, game


def _rarest(rules: AnyRuleset, practice: Sequence[Candidate]) -> Iterator[tuple[int, AnyGame]]:
    """Each game in turn has the rarest of the sights that no earlier one had."""
    left = [*practice][::-1]  # the latest are the best played
    counts = Counter(sight for each in left for sight in each.sights)

    def rarities(game: Candidate) -> list[float]:
        return [*sorted([counts[sight] for sight in game.sights if sight in counts]), inf]

    while left:
        best = min(left, key=rarities)
        left.remove(best)
        for sight in best.sights:
            del counts[sight]
        game: AnyGame = new_game(rules, seed=best.seed)
        for move in best.moves:
            game = game.play(game.legal_actions[move])
        yield best.seed, game


def _in_order(game: AnyGame) -> list[Action]:
    return sorted(game.legal_actions, key=str)


def _mark(game: AnyGame, names: Sequence[str]) -> str:
    return hashlib.sha256(ascii([*_course(game, names)]).encode()).hexdigest()[:16]


def _course(game: AnyGame, names: Sequence[str]) -> Iterator[object]:
    """Who could do what, the scores, what the bot saw, and the result; but no wording.

    Saved bots hold digests of this, so a change needs a new `learned.FORMAT`.
    """
    for number, moment in enumerate(game.moments()):
        yield moment.to_move, sorted(map(str, moment.legal_actions))
        yield _numbers(game.rules.scores(moment.state))
        if names and number % GLANCE == 0:
            yield _numbers(facts.row(facts.of_view(moment.view(moment.to_move)), names))
    if game.outcome:
        yield _numbers(game.outcome.ranks), _numbers(game.outcome.scores)


def _numbers(values: Iterable[float]) -> list[float]:
    """The same on any machine, and whether they are whole numbers, floats or NumPy's."""
    return [round(float(value), 6) + 0.0 for value in values]
