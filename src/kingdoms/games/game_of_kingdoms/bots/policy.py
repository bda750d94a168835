"""How good each action looks at a glance, by a small fitted network."""

from functools import cache
from importlib.resources import files
from operator import mul
from random import Random

from kingdoms.core.action import Action
from kingdoms.games.game_of_kingdoms.bots.features import Features, Row
from kingdoms.games.game_of_kingdoms.bots.greedy import PATIENCE
from kingdoms.games.game_of_kingdoms.view import View

UNTRIED = 1.0  # a variant's action that the network cannot judge starts this far behind the best


def ratings(view: View, rng: Random) -> dict[Action, float]:
    """How far each legal action is behind the best, as 0 or less in log odds, the best first."""
    features = Features(view, rng)
    rated: dict[Action, float] = {}
    # The network would go round the same circle until stalemate, whereas greedy breaks out.
    if view.idle_rounds < PATIENCE:
        position = features.position()
        outputs, shared, own = _network(len(position))
        levels = [sum(map(mul, weights, position)) for weights in shared]
        for action in view.legal_actions:
            if row := features.action(action):
                inputs = levels
                for value, weights in zip(row, own, strict=True):
                    if value:
                        inputs = [x + value * w for x, w in zip(inputs, weights, strict=False)]
                rated[action] = sum([x * w for x, w in zip(inputs, outputs, strict=True) if x > 0])
    rated = rated or {features.greedy: 0.0}
    best = max(rated.values())
    behind = {action: rated.get(action, best - UNTRIED) - best for action in view.legal_actions}
    return dict(sorted(behind.items(), key=lambda item: -item[1]))


@cache
def _network(split: int) -> tuple[Row, list[Row], list[Row]]:
    """The units' weights, those of the position by unit, and those of an action by feature."""
    text = files(__package__).joinpath("weights.txt").read_text(encoding="utf-8")
    units = [[*map(float, line.split())] for line in text.splitlines() if not line.startswith("#")]
    own = [[*weights] for weights in zip(*(unit[1 + split :] for unit in units), strict=True)]
    return [unit[0] for unit in units], [unit[1 : 1 + split] for unit in units], own
