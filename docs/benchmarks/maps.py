"""Time and memory for each territory as a Conquest map grows. They should not rise.

python -m docs.benchmarks.maps
"""

import json
import time
import tracemalloc
from random import Random

import kingdoms
from kingdoms.games.conquest import Map
from tests.games.conquest.table import chain, grid

SHAPES = {
    "squares": lambda size: grid(size // 25, 25),
    "a line": lambda size: chain(*map(str, range(size))),
    "a star": lambda size: {"hub": [*range(1, size)]} | {n: ["hub"] for n in range(1, size)},
}
SIZES = 125, 500


def played(map, rules="conquest"):
    game, rng = kingdoms.new_game(rules, map=map, players=4, seed=1), Random(1)
    while not game.is_over:
        game = game.play(rng.choice(game.legal_actions))
    return game.undo()


def jobs(table):
    """Each is run once, in order, so that no cache hides its first cost."""
    made = {}
    yield "read", lambda: made.update(map=Map.parse(json.dumps(table)))
    yield "play", lambda: made.update(game=played(made["map"]))
    yield "refuse", lambda: made["game"].why_not("dance")
    yield "draw", lambda: (str(made["game"]), made["game"].view(0).svg())
    yield "load", lambda: kingdoms.loads(kingdoms.dumps(made["game"]))
    yield "fog", lambda: played(made["map"], "fog").view(0).sample(Random(1))


def seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def peak(job):
    tracemalloc.start()
    job()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


if __name__ == "__main__":
    for _, job in jobs(grid(3, 3)):
        job()  # imports
    print(f"{'':16}", *(f"{size:>20}" for size in SIZES))
    for shape, make in SHAPES.items():
        cells = {}
        for size in SIZES:
            backwards = dict(reversed(make(size).items()))  # another map, as far as caches know
            for (name, job), (_, again) in zip(jobs(make(size)), jobs(backwards), strict=True):
                cell = f"{seconds(job) / size * 1e6:7.0f} µs {peak(again) / size / 1000:6.1f} kB"
                cells.setdefault(name, []).append(cell)
        for name, row in cells.items():
            print(f"{shape:9}{name:7}", *row)
