"""Random games from start to end, beside python-chess in the same run.

    python -m docs.benchmarks.speed [--rounds 15]

Each round gives every engine a slice of CPU time in turn, and a figure is the median over rounds.
It fails if a ruleset misses its multiple of python-chess, or a view or a sample costs too much.
"""

import argparse
import sys
from functools import partial
from itertools import count
from random import Random
from statistics import median
from time import process_time

import chess

import kingdoms
from docs.examples import hearts as _hearts  # noqa: F401

TARGETS = [
    ("kingdomino+centre-castle+no-discard", 4, 5),
    ("game-of-kingdoms", 2, 4),
    ("game-of-kingdoms+ruthless", 4, 3),
    ("conquest", 3, 2),
    ("hearts", 4, 1),
]
VIEW_MOVES, SAMPLE_MOVES = 1, 5
SLICE = 0.25

rng, seeds = Random(0), count()


def ours(spec, players):
    game, moves = kingdoms.new_game(spec, players=players, seed=next(seeds)), 0
    while game.outcome is None:
        game = game.play(rng.choice(game.legal_actions))
        moves += 1
    return moves


def python_chess():
    board = chess.Board()
    while board.outcome() is None:
        board.push(rng.choice(list(board.legal_moves)))
    return board.ply()


def hearts(game):
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        moves += not state.is_chance_node()
        state = state.child(rng.choice(state.legal_actions()))
    return moves


def connect_four(env):
    env.reset(seed=next(seeds))
    moves = 0
    for _ in env.agent_iter():
        observation, _, is_over, _, _ = env.last()
        env.step(None if is_over else rng.choice(observation["action_mask"].nonzero()[0]))
        moves += not is_over
    return moves


def context():
    """The other engines, which are there for scale only."""
    import pyspiel
    from pettingzoo.classic import connect_four_v3

    return {
        "OpenSpiel's hearts": partial(hearts, pyspiel.load_game("hearts")),
        "PettingZoo's connect four": partial(connect_four, connect_four_v3.env()),
    }


def positions(spec, players, games=5):
    found = []
    for seed in range(games):
        game = kingdoms.new_game(spec, players=players, seed=seed)
        while not game.is_over:
            found.append(game)
            game = game.play(rng.choice(game.legal_actions))
    return found


def look(games):
    for game in games:
        game.view(game.to_move)
    return len(games)


def sample(views):
    for view in views:
        view.sample(rng)
    return len(views)


def rate(work):
    """How many things a second it does, by its own count."""
    start, done = process_time(), 0
    while (spent := process_time() - start) < SLICE:
        done += work()
    return done / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--only", default="", help="the rulesets whose names contain this")
    arguments = parser.parse_args()
    targets = [target for target in TARGETS if arguments.only in target[0]]
    others = {"python-chess": python_chess, **({} if arguments.only else context())}
    work = dict(others)
    for spec, players, _ in targets:
        games = positions(spec, players)
        work[spec] = partial(ours, spec, players)
        work[spec, "view"] = partial(look, games)
        work[spec, "sample"] = partial(sample, [game.view(game.to_move) for game in games])
    rounds = [{name: rate(job) for name, job in work.items()} for _ in range(arguments.rounds)]

    def ratio(one, other):
        return median(rates[one] / rates[other] for rates in rounds)

    def line(name):
        speed = median(rates[name] for rates in rounds)
        return f"{name:36}{speed:9,.0f} moves/s {ratio(name, 'python-chess'):5.2f}x"

    print(*map(line, others), sep="\n")
    all_met = True
    for spec, _, multiple in targets:
        view, sampled = ratio(spec, (spec, "view")), ratio(spec, (spec, "sample"))
        is_quick = ratio(spec, "python-chess") >= multiple
        is_shipped = spec != "hearts"  # which has a target for its moves alone
        met = is_quick and (not is_shipped or (view <= VIEW_MOVES and sampled <= SAMPLE_MOVES))
        costs = f"a view is {view:.2f} moves, a sample {sampled:.1f}"
        print(f"{line(spec)} (target {multiple}x); {costs}: {'met' if met else 'MISSED'}")
        all_met &= met
    return not all_met


if __name__ == "__main__":
    sys.exit(main())
