"""How good each action looks without searching, by a small fitted network."""

from functools import cache
from importlib.resources import files
from operator import mul
from random import Random

from kingdoms.core.action import Action
from kingdoms.games.game_of_kingdoms.actions import DONE
from kingdoms.games.game_of_kingdoms.bots.features import Features, Row
from kingdoms.games.game_of_kingdoms.bots.greedy import (
    OWN,
    PATIENCE,
    POINT,
    answers,
    is_against_partner,
    points,
)
from kingdoms.games.game_of_kingdoms.view import View
from kingdoms.search.thinking import Ratings

UNTRIED = 1.0  # a variant's action that the network cannot judge starts this far behind the best
DISLOYAL = 3.0  # a card against a partner is at least this far behind adding none
PRICE = 0.1  # a unit of the prices of cards, in log odds


def ratings(view: View, rng: Random) -> Ratings:
    """How far each legal action is behind the best, as 0 or less in log odds, the best first."""
    rated, _, _ = judged(view, rng)
    best = max(rated.values())
    return {action: rated[action] - best for action in sorted(rated, key=lambda a: -rated[a])}


def judged(view: View, rng: Random) -> tuple[Ratings, Row, dict[Action, Row]]:
    """The log odds of each legal action, with the features of the position and of the actions."""
    features, legal = Features(view, rng), view.legal_actions
    position = features.position()
    if not any(isinstance(action, OWN) for action in legal):
        return {a: PRICE * worth for a, worth in answers(view, rng).items()}, position, {}
    # The network would go round the same circle until stalemate, whereas greedy breaks out.
    known = legal if view.idle_rounds < PATIENCE else ()
    rows = {action: row for action in known if (row := features.action(action))}
    rated = _by_network(position, rows)
    best = max(rated.values(), default=0.0)
    rated.setdefault(features.greedy, best + UNTRIED if rated else best)
    rated = {action: rated.get(action, best - UNTRIED) for action in legal}
    for action in legal:
        if is_against_partner(view, action):
            rated[action] = min(rated[action], rated[DONE] - DISLOYAL)
    for action, gain in points(view, rng).items():
        rated[action] += PRICE * POINT * gain
    return rated, position, rows


def _by_network(position: Row, rows: dict[Action, Row]) -> Ratings:
    outputs, shared, own = _network(len(position))
    levels = [sum(map(mul, weights, position)) for weights in shared]
    rated: Ratings = {}
    for action, row in rows.items():
        inputs = levels
        for value, weights in zip(row, own, strict=True):
            if value:
                inputs = [x + value * w for x, w in zip(inputs, weights, strict=False)]
        rated[action] = sum([x * w for x, w in zip(inputs, outputs, strict=True) if x > 0])
    return rated


@cache
def _network(split: int) -> tuple[Row, list[Row], list[Row]]:
    """The units' weights, those of the position by unit, and those of an action by feature."""
    text = files(__package__).joinpath("weights.txt").read_text(encoding="utf-8")
    units = [[*map(float, line.split())] for line in text.splitlines() if not line.startswith("#")]
    own = [[*weights] for weights in zip(*(unit[1 + split :] for unit in units), strict=True)]
    return [unit[0] for unit in units], [unit[1 : 1 + split] for unit in units], own
