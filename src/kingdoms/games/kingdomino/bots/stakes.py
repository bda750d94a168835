"""What a discard costs under some rules, and a kingdom off centre, as a few quick games show."""

from collections import Counter, defaultdict
from functools import lru_cache
from random import Random
from statistics import median_low
from typing import NamedTuple

from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.core.game import new_game
from kingdoms.games.kingdomino.actions import DISCARD, Place
from kingdoms.games.kingdomino.bots.foresight import OWN, has_a_centre, total
from kingdoms.games.kingdomino.bots.shapes import is_centred
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import State
from kingdoms.search.clock import Clock

KINGDOMS = 20  # of which half are kept centred
FEWEST = 4  # on and off centre, for a bonus that parts them to be no accident
MAX_ACTIONS = 2000


class Stakes(NamedTuple):
    """The points that a seat stands to lose.

    Attributes:
        discards: By its next discard, for each number of discards so far.
        sprawl: By lying off centre once its kingdom spans the grid.
    """

    discards: dict[int, int]
    sprawl: int


class Sighting(NamedTuple):
    """What one game showed.

    Attributes:
        discards: For each discard, how many came before it and what it cost.
        spans: For each kingdom as it first spanned the grid, if it was centred, and its bonuses.
    """

    discards: list[tuple[int, int]]
    spans: dict[int, tuple[bool, Counter[str]]]


def stakes(rules: Kingdomino, clock: Clock) -> Stakes:
    """The stakes, or none until there has been time for all the games."""
    games = _played(rules)
    for seed in range(len(games), -(-KINGDOMS // rules.players)):
        if (sighting := _play(rules, seed, clock)) is None:
            return Stakes({}, 0)
        games[seed] = sighting
    return _judged(rules, [*games.values()])


@lru_cache(maxsize=16)
def _played(rules: Kingdomino) -> dict[int, Sighting]:
    return {}


def _judged(rules: Kingdomino, games: list[Sighting]) -> Stakes:
    costs = defaultdict(list)
    for count, cost in [discard for game in games for discard in game.discards]:
        costs[count].append(cost)
    spans = [span for game in games for span in game.spans.values()]
    on, off = ([points for centred, points in spans if centred == side] for side in (True, False))
    sprawl = 0
    if has_a_centre(rules.size) and min(len(on), len(off)) >= FEWEST:
        for name in on[0].keys() | off[0].keys():
            sprawl += max(min(each[name] for each in on) - max(each[name] for each in off), 0)
    return Stakes({count: median_low(each) for count, each in costs.items()}, sprawl)


def _play(rules: Kingdomino, seed: int, clock: Clock) -> Sighting | None:
    game, rng, seen = new_game(rules, seed=seed), Random(seed), Sighting([], {})
    for _ in range(MAX_ACTIONS):
        if clock.is_up():
            return None
        if (seat := game.to_move) is None:
            break
        legal = [each for each in game.legal_actions if isinstance(each, OWN)]
        if (seat + seed) % 2:
            legal = [each for each in legal if _is_central(each, rules.size)] or legal
        choices, before = legal or game.legal_actions, game.state
        game = game.play(action := choices[below(len(choices), rng)])
        if action == DISCARD:
            cost = total(rules, before, seat) - total(rules, game.state, seat)
            seen.discards.append((before.discards[seat], cost))
        elif seat not in seen.spans and (kingdom := game.state.kingdoms[seat]).corners:
            seen.spans[seat] = is_centred(kingdom), _bonuses(rules, game.state, seat)
    return seen


def _is_central(action: Action, size: int) -> bool:
    return isinstance(action, Place) and max(map(abs, action.a + action.b)) <= size // 2


def _bonuses(rules: Kingdomino, state: State, seat: int) -> Counter[str]:
    """The seat's points beyond those of the printed game, by name. Some may have none."""
    points = Counter[str]()
    for bonus in rules.bonuses(state, seat):
        points[bonus.name] += bonus.points
    points[""] += total(rules, state, seat) - points.total() - state.kingdoms[seat].score
    return points
