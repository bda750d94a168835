"""Measure `learn` against `strong` under ten house rules, and against `mcts` at Pig.

    python -m docs.benchmarks.learning [RULE ...] [--seconds 120] [--deals 100] [--workers 2]

It fails if the target is missed. On a busy machine, `--cpu` studies in one process, for the CPU
time that the workers would have had.
"""

import argparse
import sys
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, variance
from time import process_time

import docs.examples.pig  # noqa: F401
import kingdoms
from docs.benchmarks.house_rules import RULES
from docs.benchmarks.shares import percentage
from kingdoms.bots import bot, learn
from kingdoms.running.duels import duel
from kingdoms.search import clock

AVERAGE, LEAST = 0.65, 0.45
MOST_ACTIONS = 3000


def studied(name, arguments):
    """The bot for a rule, from the folder if it is there already."""
    path = arguments.folder and arguments.folder / f"{name}.json"
    if path and path.exists():
        return bot(path)
    seconds, workers = arguments.seconds, arguments.workers
    if arguments.cpu:
        clock.perf_counter, seconds, workers = process_time, seconds * workers, 1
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


def shares(name, pupil, other, arguments):
    """Its share of the wins on each deal, which it plays from both seats."""
    found = []
    for deal in range(arguments.seed, arguments.seed + arguments.deals):
        start = kingdoms.new_game(name, seed=deal)
        found.append(duel(start, other, pupil, str(deal), MOST_ACTIONS).ahead)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", metavar="RULE", help=f"from {', '.join(RULES)}, pig")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--deals", type=int, default=100, help="for each rule; each is two games")
    parser.add_argument("--seed", type=int, default=20_261_225)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, in one process")
    parser.add_argument("--folder", type=Path, help="keep the bots here, to measure them again")
    arguments = parser.parse_args()
    means, variances = {}, {}
    for name in arguments.rules or [*RULES, "pig"]:
        pupil = studied(name, arguments)
        other = rival(name, pupil)
        print(f"{name}, after {pupil.games:,} games. {pupil.verdict}", flush=True)
        if name in RULES and not pupil.is_pupil:  # it is `strong`, so each deal would be shared
            means[name], variances[name] = 0.5, 0.0
            continue
        found = shares(name, pupil, other, arguments)
        means[name], variances[name] = fmean(found), variance(found) / len(found)
        share, low, high = percentage(found)
        print(f"    {share:.1f}% ({low:.1f} to {high:.1f}) against {other}", flush=True)
    pig = means.pop("pig", 1)
    if not means:
        return pig <= 0.5
    mean, reach = fmean(means.values()), 1.96 * sqrt(sum(map(variances.get, means))) / len(means)
    print(f"All: {mean:.1%} ({100 * (mean - reach):.1f} to {100 * (mean + reach):.1f})")
    return not (mean >= AVERAGE and min(means.values()) >= LEAST and pig > 0.5)


if __name__ == "__main__":
    sys.exit(main())
