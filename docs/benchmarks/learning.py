"""Measure `learn` against `strong` under ten house rules, and against `mcts` at Pig.

    python -m docs.benchmarks.learning [RULE ...] [--seconds 120] [--games 200] [--workers 2]

It fails if the target is missed. On a busy machine, `--cpu` studies in one process, for the CPU
time that the workers would have had.
"""

import argparse
import sys
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

import docs.examples.pig  # noqa: F401
import kingdoms
from docs.benchmarks.house_rules import RULES
from docs.benchmarks.shares import wins
from kingdoms.bots import bot, learn
from kingdoms.bots.learning import budget
from kingdoms.simulation import simulate

AVERAGE, LEAST = 0.65, 0.45


def studied(name, arguments):
    """The bot for a rule, from the folder if it is there already."""
    path = arguments.folder and arguments.folder / f"{name}.json"
    if path and path.exists():
        return bot(path)
    seconds, workers = arguments.seconds, arguments.workers
    if arguments.cpu:
        budget.monotonic, seconds, workers = process_time, seconds * workers, 1
    pupil = learn(name, seconds=seconds, seed=arguments.seed, workers=workers)
    if path:
        pupil.save(path)
    return pupil


def seconds_a_move(name, player):
    """The CPU time that a bot takes for a choice."""
    rng, views = Random(0), []
    for seed in range(20):
        game = kingdoms.new_game(name, seed=seed)
        while not game.is_over:
            if len(game.legal_actions) > 1:
                views.append(game.view(game.to_move))
            game = game.play(rng.choice(game.legal_actions))
    start = process_time()
    for view in views:
        player(view, rng)
    return (process_time() - start) / len(views)


def rival(name, pupil):
    """`strong`, or else `mcts` with as many iterations as fit in the learned bot's time."""
    if "strong" in kingdoms.ruleset(name).bots():
        return bot("strong")
    each = seconds_a_move(name, bot("mcts", iterations=20)) / 20
    return bot("mcts", iterations=1 + int(seconds_a_move(name, pupil) / each))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", metavar="RULE", help=f"from {', '.join(RULES)}, pig")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--games", type=int, default=200, help="games a rule, to measure by")
    parser.add_argument("--seed", type=int, default=20_261_225)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, in one process")
    parser.add_argument("--folder", type=Path, help="keep the bots here, to measure them again")
    arguments = parser.parse_args()
    tallies = {}
    for name in arguments.rules or [*RULES, "pig"]:
        pupil = studied(name, arguments)
        other = rival(name, pupil)
        report = simulate(
            name,
            [pupil, other],
            games=arguments.games,
            seed=arguments.seed,
            workers=1 if arguments.cpu else arguments.workers,
        )
        won, lost = (round(standing.wins.value * report.games) for standing in report.by_bot)
        tallies[name] = won, lost, report.games - won - lost
        figure = wins(*tallies[name])[1]
        print(f"{name:16}{figure} against {other}, after {pupil.games:,} games", flush=True)
    pig = wins(*tallies.pop("pig"))[0] if "pig" in tallies else 1
    if not tallies:
        return pig <= 0.5
    print(f"{'all':16}{wins(*map(sum, zip(*tallies.values(), strict=True)))[1]}")
    shares = [wins(*tally)[0] for tally in tallies.values()]
    return not (fmean(shares) >= AVERAGE and min(shares) >= LEAST and pig > 0.5)


if __name__ == "__main__":
    sys.exit(main())
