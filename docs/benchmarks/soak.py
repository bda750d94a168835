"""Random games under every mix of shipped variants, at every player count.

    python -m docs.benchmarks.soak [--games 100] [--workers N]

Each ruleset gets that many games. Every position must have an action, and the invariants are
checked in one position in twenty and at the end.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from zlib import crc32

import kingdoms
from kingdoms.core.stacking.building import playable, resolve
from tests.shipped import GAMES, mixes


def play(rules, seed):
    game, random = kingdoms.new_game(rules, seed=seed), Random(seed).random
    for number in range(rules.longest_game() + 1):
        if game.outcome or (number + seed) % 20 == 0:
            facts = rules.invariants(game.state)
            assert all(facts.values()), facts
        if game.outcome:
            return game.outcome.reason, number
        game = game.play(game.legal_actions[int(random() * len(game.legal_actions))])
    raise AssertionError("The game does not end.")


def soak(spec, games):
    counts = Counter()
    for rules in playable(spec, {}):
        counts["rulesets"] += 1
        for seed in range(crc32(repr(rules).encode()))[-games:]:
            try:
                reason, actions = play(rules, seed)
            except Exception as error:
                error.add_note(f"In play({rules!r}, {seed}).")
                raise
            counts.update({"games": 1, f"games ending in {reason}": 1, "actions": actions})
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100, help="games for each ruleset")
    parser.add_argument("--workers", type=int, help="processes to use; by default, one a core")
    arguments = parser.parse_args()
    # Two lists of names may be one stack, since a variant can bring another.
    specs = {resolve([spec]): spec for game in GAMES for spec in mixes(game)}.values()
    with ProcessPoolExecutor(arguments.workers) as pool:
        counts = sum(pool.map(partial(soak, games=arguments.games), specs), Counter())
    print(f"No fault in {len(specs)} mixes.")
    for name, count in sorted(counts.items()):
        print(f"{count:12,} {name}")


if __name__ == "__main__":
    main()
