"""How a simulation scales with workers and with games. About a minute, on an idle machine.

    python -m docs.benchmarks.scaling

Random bots are the hardest case: their games are the quickest, so sharing them out costs most.
Each run has a process of its own, and its time includes starting and stopping the workers.
"""

import argparse
import json
import subprocess
import sys
import time

from kingdoms.simulation import simulate


def peak_megabytes():
    """Of this process, which is the one that holds the results."""
    try:
        from resource import RUSAGE_SELF, getrusage
    except ImportError:
        return float("nan")
    return getrusage(RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def timed(options, games, workers):
    began = time.perf_counter()
    simulate(options.spec, options.seats.split(","), games=games, seed=1, workers=workers)
    return time.perf_counter() - began


def measure(options, games, workers):
    command = [sys.executable, __file__, "--spec", options.spec, "--seats", options.seats]
    output = subprocess.check_output([*command, "--run", str(games), str(workers)])
    return json.loads(output)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spec", default="kingdomino")
    parser.add_argument("--seats", default="random,random")
    parser.add_argument("--seconds", type=float, default=18, help="the length of the longest run")
    parser.add_argument("--repeats", type=int, default=2, help="the quickest counts")
    parser.add_argument("--run", type=int, nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    timed(options, 20, 1)  # pays for the imports
    if options.run:
        print(json.dumps([timed(options, *options.run), peak_megabytes()]))
        return
    few = max(10, round(options.seconds * 20 / timed(options, 200, 1)))
    cases = [(few, 1), (10 * few, 1), (few, 2), (10 * few, 2)]
    rounds = [[measure(options, *case) for case in cases] for _ in range(options.repeats)]
    short, long, short_two, long_two = best = [min(runs) for runs in zip(*rounds, strict=True)]
    print(f"{'games':>8} {'workers':>8} {'seconds':>8} {'main MB':>8}")
    for (games, workers), (seconds, memory) in zip(cases, best, strict=True):
        print(f"{games:8,} {workers:8} {seconds:8.2f} {memory:8.1f}")
    print(f"Two workers against one: {long[0] / long_two[0]:.2f} times the speed")
    print(f"Ten times the games: {long[0] / short[0]:.1f} times the time")
    print(f"  memory with one worker: {long[1] / short[1]:.2f} times")
    print(f"  memory with two: {long_two[1] / short_two[1]:.2f} times")


if __name__ == "__main__":
    main()
