"""Fit the weights of Kingdomino's `strong` player again, from nothing, by self-play.

    python tests/benchmarks/fit_kingdomino.py

Players take the domino and place that the weights so far like best, with an occasional slip so that
bad shapes are seen too. After each batch of games, ridge regression moves the weights towards what
followed (least-squares TD(λ)). It is seeded, needs NumPy, and takes about ten minutes on one core.
"""

import argparse
from collections import deque
from pathlib import Path
from random import Random

import numpy as np

from kingdoms.core.chance import below, shuffled
from kingdoms.games.kingdomino import Kingdom, bots
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.prospects import Prospects
from kingdoms.games.kingdomino.bots.weights import FEATURES, blends
from kingdoms.games.kingdomino.pieces import DOMINOES

# For each class of grid: its size, its stages, (players, kings each) by turns, and a unit of games.
GRIDS = {
    "small": (5, [1, 2, 3, 5, 8, 12], [(4, 1), (2, 2), (4, 1), (3, 1)], 50),
    "large": (7, [1, 2, 4, 8, 15, 24], [(2, 2)], 12),
}
# The points lost by a first discard and by leaving the centre: both bonuses, none, or one.
STAKES = [(5, 10), (5, 10), (5, 10), (0, 0), (0, 0), (5, 0), (0, 10)]
BATCHES = [2, 2, 3, 4, 8, 16, 32, 48, 64]
SLIPS = 0.06
LAMBDA = 0.5
RIDGE = 2.0


def self_play(size, players, kings_each, stakes, weights, rng):
    """Each player's turns, as (dominoes left, score, features, regret for a slip)."""
    kings = shuffled(range(players * kings_each), rng)
    deck = shuffled(DOMINOES, rng)
    lands = [Land.of(Kingdom(size=size), size**2 // 2, *stakes)] * players
    turns = [[] for _ in lands]
    lateness = {king: place / (len(kings) - 1) for place, king in enumerate(kings)}
    while lands[0].left:
        column, deck = sorted(deck[: len(kings)]), deck[len(kings) :]
        prospects = Prospects(deck or column, weights)
        free = {domino: place / (len(kings) - 1) for place, domino in enumerate(column)}
        for king in sorted(kings, key=lateness.get):
            seat = king % players
            cost = prospects.lateness(lands[seat].left - 1)
            options = [
                (prospects.worth(land) + cost * late, domino, land)
                for domino, late in free.items()
                for land in lands[seat].with_domino(domino)
            ]
            options.sort(key=lambda option: -option[0])
            slip = int(len(options) * rng.random() ** 2) if rng.random() < SLIPS else 0
            worth, domino, land = options[slip]
            lands[seat], lateness[king] = land, free.pop(domino)
            late = sum(lateness[own] for own in range(seat, len(kings), players))
            features = [*prospects.features(land), late] if land.left else [0] * len(FEATURES)
            turns[seat].append(
                (land.left, land.score + land.bonus, features, options[0][0] - worth)
            )
    return turns


def targets(left, score, features, regret, weights):
    """The points to come after each turn: part what happened, part what the weights expect."""
    expected = score + (features * weights[left]).sum(axis=2)
    final = expected.copy()
    for turn in reversed(range(left.shape[1] - 1)):
        after = LAMBDA * final[:, turn + 1] + (1 - LAMBDA) * expected[:, turn + 1]
        final[:, turn] = after + regret[:, turn + 1]
    return final - score


def refit(batches, stages, weights):
    """The weights by stage that best predict the targets, which depend on them in turn."""
    left, score, features, regret = map(np.concatenate, zip(*batches, strict=True))
    shares = np.array(blends(stages))
    by_turn = [(shares[n], features[:, turn]) for turn, n in enumerate(left[0])]
    gram = sum(np.kron(np.outer(share, share), x.T @ x) for share, x in by_turn)
    # Rare features stay small, and close to their weights at the neighbouring stages.
    scales = (1 + (features**2).sum(axis=(0, 1))) / (1 + (features != 0).sum(axis=(0, 1)))
    steps = np.diff(np.eye(len(stages)), axis=0)
    gram += RIDGE * np.kron(np.eye(len(stages)) + 2 * steps.T @ steps, np.diag(scales))
    for _ in range(8):
        wanted = targets(left, score, features, regret, weights)
        moment = sum(np.kron(share, x.T @ wanted[:, t]) for t, (share, x) in enumerate(by_turn))
        fitted = np.linalg.solve(gram, moment).reshape(len(stages), -1)
        weights = shares @ fitted
    return fitted, weights


def fit(grid, scale):
    """The lines of the weights file for one class of grid."""
    size, stages, tables, unit = GRIDS[grid]
    rng = Random(f"fit {grid}")
    weights = np.zeros((stages[-1] + 1, len(FEATURES)))
    recent = deque(maxlen=3)
    for units in BATCHES:
        played = []
        for game in range(max(1, int(units * unit * scale))):
            stakes = STAKES[below(len(STAKES), rng)]
            played += self_play(size, *tables[game % len(tables)], stakes, weights.tolist(), rng)
        batch = [np.array([[turn[i] for turn in turns] for turns in played]) for i in range(4)]
        recent.append(batch)
        fitted, weights = refit(recent, stages, weights)
        print(
            f"{grid}: mean score {batch[1][:, -1].mean():.1f} in {len(played)} kingdoms", flush=True
        )
    rows = [("left", stages), *zip(FEATURES, fitted.T, strict=True)]
    return [
        f"{grid} {name:20}" + "".join(f" {n:8.4g}" for n in np.round(row, 3)) for name, row in rows
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="play this share of the games")
    parser.add_argument("--output", type=Path, default=Path(bots.__file__).with_name("weights.txt"))
    arguments = parser.parse_args()
    lines = [line for grid in GRIDS for line in fit(grid, arguments.scale)]
    arguments.output.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
