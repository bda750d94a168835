"""What a decision of `greedy` costs under each rule, against one in the game itself.

    python -m docs.benchmarks.greedy [RULES …] [--games N] [--against the src of another version]

A decision is a view and the bot's answer to it, in CPU time. Each game under a rule follows one
without it, so that the ratio holds on a busy machine.
"""

import argparse
import json
import os
import subprocess
import sys
from hashlib import sha256
from importlib import import_module
from random import Random
from time import process_time

import kingdoms
from kingdoms.bots import bot

EXAMPLES = "market coins legacies great-lake dry-castle bidding wish sell tribute catapults"
RULES = {
    "kingdomino": """
        rainbow royal-estate great-lake water-mills corner-castle secret-realm wish dry-castle coins
        bidding sell tribute crown-tax legacies market opening-draft+centre-castle+no-discard quests
        age-of-giants origins the-court dynasty
    """,
    "game-of-kingdoms": """
        low-beats-high fallen-heroes burning bounties favours ruthless jokers match
    """,
    "conquest": "hold-the-middle upkeep catapults missions plunder fog regions match",
}


def load():
    examples = [f"docs.examples.{name.replace('-', '_')}" for name in EXAMPLES.split()]
    for module in "docs.benchmarks.house_rules", "docs.benchmarks.added_rules", *examples:
        import_module(module)


def play(spec, players, seed):
    """The seconds that a game's decisions take, how many they are, and a digest of its moves."""
    game, rng = kingdoms.new_game(spec, players=players, seed=seed), Random(seed)
    greedy, seconds = bot("greedy"), 0.0
    while not game.is_over:
        start = process_time()
        action = greedy(game.view(game.to_move), rng)
        seconds += process_time() - start
        game = game.play(action)
    moves = str([str(move) for _, move in game.history])
    return seconds, game.number, sha256(moves.encode()).hexdigest()


def each_decision(games):
    return sum(seconds for seconds, _, _ in games) / sum(count for _, count, _ in games)


def measure(spec, players, games, other):
    name = kingdoms.ruleset(spec, players=players).makeup.names[0]
    plain, ours, theirs = [], [], []
    for seed in range(games + 1):  # the first only fills the caches
        plain.append(play(name, players, seed))
        ours.append(play(spec, players, seed))
        if other:
            print(json.dumps([spec, players, seed]), file=other.stdin, flush=True)
            theirs.append(json.loads(other.stdout.readline()))
    cost = each_decision(ours[1:])
    line = f"{spec:58} {1e6 * cost:6.0f} µs {cost / each_decision(plain[1:]):5.1f}× the game's"
    if other:
        moves = "the same" if [g[2] for g in ours] == [g[2] for g in theirs] else "OTHER"
        line += f" {each_decision(theirs[1:]) / cost:5.1f}× as fast, with {moves} moves"
    return line


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", help="by default, all that the docs list")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--against", metavar="SRC")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    given, other = parser.parse_args(), None
    load()
    if given.serve:
        for line in sys.stdin:
            print(json.dumps(play(*json.loads(line))), flush=True)
        return
    if given.against:
        if not os.path.isdir(os.path.join(given.against, "kingdoms")):
            parser.error(f"{given.against} holds no package called kingdoms.")
        other = subprocess.Popen(
            [sys.executable, "-m", "docs.benchmarks.greedy", "--serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONPATH": given.against},
        )
    listed = [s for g, names in RULES.items() for s in (g, *(f"{g}+{n}" for n in names.split()))]
    for spec in given.rules or listed:
        print(measure(spec, given.players, given.games, other), flush=True)
    if other:
        other.communicate()


if __name__ == "__main__":
    main()
