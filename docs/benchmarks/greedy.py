"""Four-player games of Kingdomino between `greedy` bots, in a second of CPU time.

    python -m docs.benchmarks.greedy [the src folder of another version]

Given another version, the two take turns at each game, and must play the very same moves.
"""

import os
import subprocess
import sys
from hashlib import sha256
from random import Random
from statistics import median
from time import process_time

import kingdoms
from kingdoms.bots import bot

GAMES = 20
SPECS = "kingdomino", "kingdomino+opening-draft+centre-castle+no-discard"


def play(spec, seed):
    """The seconds that a game takes, and a digest of its moves."""
    greedy, start = bot("greedy"), process_time()
    game, rng = kingdoms.new_game(spec, players=4, seed=seed), Random(seed)
    while not game.is_over:
        game = game.play(greedy(game.view(game.to_move), rng))
    seconds = process_time() - start
    return seconds, sha256(str([str(move) for _, move in game.history]).encode()).hexdigest()


def compare(folder):
    with subprocess.Popen(
        [sys.executable, __file__, "--serve"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": folder},
    ) as other:
        for spec in SPECS:
            pairs = []
            for seed in range(GAMES):
                print(spec, seed, file=other.stdin, flush=True)
                theirs, their_moves = other.stdout.readline().split()
                ours, moves = play(spec, seed)
                if moves != their_moves:
                    sys.exit(f"The moves differ in {spec}, with seed {seed}.")
                pairs.append((ours, float(theirs)))
            times = median(theirs / ours for ours, theirs in pairs)
            ours, theirs = (1 / median(seconds) for seconds in zip(*pairs, strict=True))
            print(f"{ours:5.1f} games/s against {theirs:4.1f}, {times:.1f}×, same moves: {spec}")


if __name__ == "__main__":
    if sys.argv[1:] == ["--serve"]:
        for line in sys.stdin:
            spec, seed = line.split()
            print(*play(spec, int(seed)), flush=True)
    elif sys.argv[1:]:
        if not os.path.isdir(os.path.join(sys.argv[1], "kingdoms")):
            sys.exit(f"{sys.argv[1]} holds no package called kingdoms.")
        compare(sys.argv[1])
    else:
        for spec in SPECS:
            print(f"{1 / median(play(spec, n)[0] for n in range(GAMES)):5.1f} games/s: {spec}")
