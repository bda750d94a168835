"""What playing costs besides moves a second: starting up, memory, and very long games.

    python -m docs.benchmarks.costs [--games 100000]

Times are compared within the run. It fails if a figure misses its target.
"""

import argparse
import gc
import subprocess
import sys
import tracemalloc
from random import Random
from statistics import median
from time import process_time

import kingdoms

TABLES = [
    ("kingdomino+centre-castle+no-discard", 4),
    ("game-of-kingdoms", 2),
    ("game-of-kingdoms+ruthless", 4),
    ("conquest", 3),
]
# Three players who always take pass these cards round until the stalemate.
CIRCLE = {"hands": ["R5 R9", "B9", "G6 G9"], "stock": [], "trump": "Y", "attacker": 0}
USUAL = 100  # actions
SAME = 1.25  # the most that noise may add to a cost that does not grow

rng = Random(0)


def played(spec, players, seed):
    game = kingdoms.new_game(spec, players=players, seed=seed)
    while not game.is_over:
        game = game.play(rng.choice(game.legal_actions))
    return game


def start_up(rounds=21):
    """The time to import and start a first game, over python-chess's, in fresh processes."""

    def seconds(code):
        timed = f"import time; t = time.process_time(); {code}; print(time.process_time() - t)"
        # -E lets both sides keep their bytecode, as an installed package has it.
        return float(subprocess.check_output([sys.executable, "-E", "-c", timed]))

    for spec, players in TABLES:
        ours = f"import kingdoms; kingdoms.new_game({spec!r}, players={players})"
        pairs = [(seconds(ours), seconds("import chess; chess.Board()")) for _ in range(rounds)]
        milliseconds = 1000 * median(own for own, _ in pairs)
        yield f"start-up of {spec}, {milliseconds:.0f} ms", median(a / b for a, b in pairs), 1


def history():
    """The kilobytes for each move of games that are kept whole."""
    for spec, players in TABLES:
        for seed in range(300):  # shared tables are no game's own cost
            played(spec, players, seed)
        tracemalloc.start()
        games = [played(spec, players, seed) for seed in range(300, 400)]
        gc.collect()
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        yield f"KB a move of {spec}", size / 1000 / sum(len(g.history) for g in games), 1


def circling(actions):
    game = kingdoms.new_game("game-of-kingdoms", players=3, setup=CIRCLE, stalemate_rounds=100_000)
    for _ in range(actions):
        attacks = [action for action in game.legal_actions if str(action).endswith("9")]
        game = game.play("take" if game.state.step == "defend" else attacks[0])
    return game


def length():
    """A cost in a game of ten times the usual length, over that in a usual one."""

    def costs(actions):
        game = circling(actions)
        action, record = game.legal_actions[0], kingdoms.dumps(game)
        return {
            "a move": (lambda: game.play(action), 5000),
            "undo": (game.undo, 200_000),
            "the latest events": (lambda: game.events(0, since=actions), 2000),
            "loading, for each action": (lambda: kingdoms.loads(record), 4000 // actions),
        }

    def seconds(call, times):
        start = process_time()
        for _ in range(times):
            call()
        return process_time() - start

    short, long = costs(USUAL), costs(10 * USUAL)
    for name in short:
        ratio = median(seconds(*long[name]) / seconds(*short[name]) for _ in range(9))
        yield f"{name}, in a long game", ratio, SAME


def many_games(games):
    """The blocks of memory in use after all the games, over those after half of them."""
    blocks = []
    for half in range(games // 2), range(games // 2, games):
        for seed in half:
            played(*TABLES[seed % len(TABLES)], seed)
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    yield f"memory after {games:,} games", blocks[1] / blocks[0], 1.02


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100_000, help="games for the last figure")
    all_met = True
    for figures in start_up(), history(), length(), many_games(parser.parse_args().games):
        for name, figure, most in figures:
            all_met &= figure <= most
            verdict = "met" if figure <= most else "MISSED"
            print(f"{name:56}{figure:5.2f} (at most {most}): {verdict}", flush=True)
    return not all_met


if __name__ == "__main__":
    sys.exit(main())
