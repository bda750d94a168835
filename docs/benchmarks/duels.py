"""Play `strong` against another version's, or against itself at its default effort.

    python -m docs.benchmarks.duels RULES [--release SRC] [--iterations N] [--games 400]

SRC is the `src` folder of the other version. Each deal is played twice, with the seats swapped.
The rival runs in a process of its own, and each side's thinking is timed by its CPU time.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from random import Random
from time import process_time

import kingdoms
from kingdoms.bots import bot


def serve(spec):
    """Answer each line, which has a seed and the actions since the last, with a move."""
    strong, dealt = bot("strong"), None
    for line in sys.stdin:
        deal, actions = json.loads(line)
        if deal != dealt:
            game, dealt = kingdoms.new_game(spec, players=2, seed=deal[0]), deal
            rng = Random(f"rival {deal}")
        for action in actions:
            game = game.play(action)
        view, start = game.view(game.to_move), process_time()
        print(json.dumps([str(strong(view, rng)), process_time() - start]), flush=True)


def duel(spec, strong, rival, seed, seat, seconds):
    """The outcome of one game. Each side's time is added to `seconds`."""
    game, rng, told = kingdoms.new_game(spec, players=2, seed=seed), Random(f"{seed} {seat}"), 0
    while not game.is_over:
        if len(game.legal_actions) == 1:
            action = game.legal_actions[0]
        elif game.to_move == seat:
            view, start = game.view(seat), process_time()
            action = strong(view, rng)
            seconds["own"] += process_time() - start
        else:
            actions, told = [str(each) for _, each in game.history[told:]], len(game.history)
            print(json.dumps([[seed, seat], actions]), file=rival.stdin, flush=True)
            action, spent = json.loads(rival.stdout.readline())
            seconds["rival"] += spent
        game = game.play(action)
    return game.outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules")
    parser.add_argument("--release", help="the src folder of the rival's version")
    parser.add_argument("--iterations", type=int, help="an effort other than the default")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=20_261_225, help="tune on others")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        serve(arguments.rules)
        return
    from docs.benchmarks.shares import wins  # here, as the rival's version may lack what it needs

    if arguments.release and not os.path.isdir(os.path.join(arguments.release, "kingdoms")):
        parser.error(f"{arguments.release} has no folder called kingdoms")
    strong = bot("strong", **{"iterations": arguments.iterations} if arguments.iterations else {})
    tally, seconds, scores = [0, 0, 0], Counter(), Counter()
    with subprocess.Popen(
        [sys.executable, __file__, arguments.rules, "--serve"],
        env=os.environ | ({"PYTHONPATH": arguments.release} if arguments.release else {}),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as rival:
        for games in range(1, arguments.games + 1):
            deal, seat = divmod(games - 1, 2)
            outcome = duel(arguments.rules, strong, rival, arguments.seed + deal, seat, seconds)
            tally[2 if outcome.is_draw else outcome.ranks[seat] != 1] += 1
            scores.update(own=outcome.scores[seat], rival=outcome.scores[1 - seat])
            if games % 20 == 0 or games == arguments.games:
                own, other = (seconds[side] / games for side in ("own", "rival"))
                print(
                    f"{wins(*tally)[1]}; scores {scores['own'] / games:.1f} to "
                    f"{scores['rival'] / games:.1f}; {own:.2f} s a game, {own / other:.2f} times "
                    "the rival's",
                    flush=True,
                )


if __name__ == "__main__":
    main()
