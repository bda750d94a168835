"""Random games under every mix of shipped variants, at every player count.

    python -m tests.benchmarks.soak [--games 1000000] [--workers N]

The games are shared equally between the three games. Every position must have an action, and the
invariants are checked in one position in twenty and at the end.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random

import kingdoms
from tests.shipped import GAMES, rulesets

BATCH = 1000


def play(seed):
    mixes = rulesets(GAMES[seed % len(GAMES)])
    rules = mixes[seed // len(GAMES) % len(mixes)]
    game, random = kingdoms.new_game(rules, seed=seed), Random(seed).random
    for number in range(rules.longest_game() + 1):
        if game.outcome or (number + seed) % 20 == 0:
            facts = rules.invariants(game.state)
            assert all(facts.values()), facts
        if game.outcome:
            return game.outcome.reason, number
        game = game.play(game.legal_actions[int(random() * len(game.legal_actions))])
    raise AssertionError("The game does not end.")


def batch(seeds):
    counts = Counter()
    for seed in seeds:
        try:
            reason, actions = play(seed)
        except Exception as error:
            error.add_note(f"In play({seed}).")
            raise
        counts.update({f"games ending in {reason}": 1, "actions": actions})
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--workers", type=int, help="processes to use; by default, one a core")
    arguments = parser.parse_args()
    seeds = range(arguments.games)
    with ProcessPoolExecutor(arguments.workers) as pool:
        counts = sum(pool.map(batch, [seeds[n : n + BATCH] for n in seeds[::BATCH]]), Counter())
    print(f"{arguments.games:,} games of {sum(len(rulesets(g)) for g in GAMES)} rulesets, no fault")
    for name, count in sorted(counts.items()):
        print(f"{count:12,} {name}")


if __name__ == "__main__":
    main()
