"""Fit the weights by which Conquest's `strong` judges a position, and write them to their file.

    python tests/benchmarks/fit_conquest.py [--games 5000]

It is a softmax regression of the winner on the position after each turn, in games between `greedy`
players who sometimes move at random, so that it also sees what they would avoid.
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import kingdoms
from kingdoms.bots import bot
from kingdoms.games.conquest.bots import prospects

TIMING = ["always", "ending", "opening", "is-next", "no-turn", "duel"]
TABLES, SLIPS, RIDGE = (2, 3, 2, 4, 2), 0.06, 1.0


def positions(seed):
    """For each turn of a game: every seat's features and timing, and which seat won."""
    rng, greedy, seen = Random(seed), bot("greedy"), []
    game = kingdoms.new_game("conquest", players=TABLES[seed % len(TABLES)], seed=seed)
    while not game.is_over:
        turn, slips = game.state.turn, game.state.step == "act" and rng.random() < SLIPS
        view = game.view(game.to_move)
        game = game.play(rng.choice(game.legal_actions) if slips else greedy(view, rng))
        if game.state.turn != turn and not game.is_over:
            rows = np.zeros((4, len(prospects.Features._fields), len(TIMING)), np.float32)
            for seat, both in prospects.describe(game.rules, game.state, turn).items():
                rows[seat] = np.outer(*both)
            seen.append(rows.reshape(4, -1))
    return [(rows, game.outcome.winners[0]) for rows in seen]


def fit(rows, winners):
    absent = np.where(rows[:, :, 0], 0, -1e9)
    scale = rows.std(axis=(0, 1)) + 1e-3
    flat, won = (rows / scale).reshape(-1, len(scale)), np.eye(4)[winners]

    def loss(weights):
        logs = log_softmax((flat @ weights.astype(np.float32)).reshape(-1, 4) + absent, axis=1)
        slope = (np.exp(logs) - won).astype(np.float32).ravel() @ flat
        return RIDGE * weights @ weights - (logs * won).sum(), 2 * RIDGE * weights + slope

    start, effort = np.zeros(len(scale)), {"maxiter": 200}
    return minimize(loss, start, jac=True, method="L-BFGS-B", options=effort).x / scale


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=5000)
    games = range(parser.parse_args().games)
    rows, winners = zip(*(each for seed in games for each in positions(seed)), strict=True)
    weights = fit(np.array(rows), np.array(winners)).reshape(-1, len(TIMING))
    lines = [f"{'# feature':22}" + "".join(f"{name:>9}" for name in TIMING)]
    for name, row in zip(prospects.Features._fields, weights, strict=True):
        lines.append(f"{name:22}" + "".join(f"{weight:9.3f}" for weight in row))
    Path(prospects.__file__).with_name("weights.txt").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
