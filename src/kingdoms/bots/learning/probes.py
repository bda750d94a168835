"""The games that a saved bot keeps, by which it knows the rules that it learned.

Half are played at random. The others are picked from its practice for showing what is rare there,
since a rule that takes planning seldom comes up by chance.
"""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from math import inf
from random import Random
from typing import Any, NamedTuple

from kingdoms.bots.learning import facts
from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.core.game import Game, new_game
from kingdoms.core.protocol import AnyRuleset
from kingdoms.search.clock import Clock

AnyGame = Game[Any, Any]

GAMES = 16  # the most of each half
ACTIONS = 1000  # after so many, a half gets no more games
GLANCE = 8  # the actions from one look at the bot's facts to the next, since a view is dear


class Probe(NamedTuple):
    """One game, and how it went.

    Attributes:
        seed: Its deal.
        moves: Each action's place among the legal ones, in the order of their notation.
        mark: A digest of all that `_probe` notes.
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


def sights(game: AnyGame) -> frozenset[Hashable]:
    """A game's kinds of action, keys, changes of score, and ending."""
    moments = game.moments()
    seen: set[Hashable] = {type(action).__name__ for _, action in game.history}
    seen |= {("key", key.name) for moment in moments for key, _ in moment.state.extras}
    for before, after in pairwise([game.rules.scores(moment.state) for moment in moments]):
        seen |= {("gain", new - old) for old, new in zip(before, after, strict=True)}
    if ended := game.outcome:
        seen.add((ended.reason, len({*ended.scores}), len({*ended.ranks})))
        seen.add(("by scores", ended.ranks == ended.ranked(ended.scores, ended.reason).ranks))
    return frozenset(seen)


def chosen(
    rules: AnyRuleset,
    names: Sequence[str],
    practice: Sequence[Candidate],
    seed: int,
    clock: Clock,
) -> tuple[Probe, ...]:
    """The probes for a bot that looks at the facts of these names. Time may cut them short."""
    rng, found = Random(f"{seed} probes"), []
    deals = [rng.getrandbits(48) for _ in range(GAMES)]
    random = ((deal, at_random(rules, deal, ACTIONS)) for deal in deals)
    rare = ((each.seed, _again(rules, each)) for each in islice(_rarest(practice), GAMES))
    for half, until in (random, clock.part(0.5)), (rare, clock):
        actions = 0
        for deal, moments in until.within(half):
            found.append(_probe(deal, until.within(moments), names))
            if (actions := actions + len(found[-1].moves)) >= ACTIONS:
                break
    return tuple(found)


def go_alike(rules: AnyRuleset, names: Sequence[str], probes: Iterable[Probe]) -> bool:
    """Whether these rules play every probe just as it went."""
    return all(_probe(each.seed, _replayed(rules, each), names) == each for each in probes)


def at_random(rules: AnyRuleset, seed: int, actions: int) -> Iterator[AnyGame]:
    """Each moment of a game of no more than so many random actions."""
    game, rng = new_game(rules, seed=seed), Random(f"{seed} at random")
    yield game
    for _ in range(actions):
        if game.is_over:
            return
        yield (game := game.play(game.legal_actions[below(len(game.legal_actions), rng)]))


def _again(rules: AnyRuleset, practice: Candidate) -> Iterator[AnyGame]:
    yield (game := new_game(rules, seed=practice.seed))
    for move in practice.moves:
        yield (game := game.play(game.legal_actions[move]))


def _replayed(rules: AnyRuleset, probe: Probe) -> Iterator[AnyGame]:
    yield (game := new_game(rules, seed=probe.seed))
    for move in probe.moves:
        if move >= len(game.legal_actions):
            return
        yield (game := game.play(_in_order(game)[move]))


def _rarest(practice: Sequence[Candidate]) -> Iterator[Candidate]:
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
        yield best


def _in_order(game: AnyGame) -> list[Action]:
    return sorted(game.legal_actions, key=str)


def _probe(seed: int, moments: Iterable[AnyGame], names: Sequence[str]) -> Probe:
    """It notes who could do what, the scores, what the bot saw, and the result; but no wording.

    Saved bots hold digests of this, so a change needs a new `learned.FORMAT`.
    """
    moves, course, legal = list[int](), list[object](), list[Action]()
    for number, game in enumerate(moments):
        if game.last_action is not None:
            moves.append(legal.index(game.last_action))
        legal = _in_order(game)
        course += (game.to_move, [*map(str, legal)]), _numbers(game.rules.scores(game.state))
        if names and number % GLANCE == 0:
            course.append(_numbers(facts.row(facts.of_view(game.view(game.to_move)), names)))
        if game.outcome:
            course.append((_numbers(game.outcome.ranks), _numbers(game.outcome.scores)))
    return Probe(seed, tuple(moves), hashlib.sha256(ascii(course).encode()).hexdigest()[:16])


def _numbers(values: Iterable[float]) -> list[float]:
    """The same on any machine, and whether they are whole numbers, floats or NumPy's."""
    return [round(float(value), 6) + 0.0 for value in values]
