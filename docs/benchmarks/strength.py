"""Measure `strong` against `greedy` in every game, with 95% intervals and its time for a turn.

    python -m docs.benchmarks.strength [ROW ...] [--games 400] [--workers N]

It fails if a row misses its target. The default seed is for the published table: tune on others.
"""

import argparse
import sys
from collections.abc import Callable
from itertools import groupby
from random import Random
from time import process_time
from typing import NamedTuple

import kingdoms
from docs.benchmarks.shares import percentage
from kingdoms.bots import bot
from kingdoms.games.kingdomino import Claim
from kingdoms.simulation import simulate

SECONDS_A_TURN = 0.5


def kingdomino_turns(history, seat):
    """A placement or a discard, with the claim that follows it."""
    return sum(mover == seat and not isinstance(action, Claim) for mover, action in history)


def unbroken_turns(history, seat):
    """All that a seat does before another acts."""
    return sum(mover == seat for mover, _ in groupby(mover for mover, _ in history))


class Row(NamedTuple):
    spec: str
    players: int
    targets: dict[str, tuple[str, float]]
    turns: Callable = unbroken_turns


ROWS = {
    "kingdomino": Row(
        "kingdomino+opening-draft+centre-castle+no-discard",
        4,
        {"wins %": ("at least", 77), "top score %": ("at least", 77), "margin": ("at least", 10)},
        kingdomino_turns,
    ),
    "mighty-duel": Row(
        "kingdomino+mighty-duel+centre-castle+no-discard",
        2,
        {"wins %": ("at least", 90)},
        kingdomino_turns,
    ),
    "cards": Row("game-of-kingdoms", 2, {"wins % of decided": ("at least", 80)}),
    "ruthless": Row("game-of-kingdoms+ruthless", 4, {"last %": ("under", 10)}),
    "conquest": Row("conquest", 2, {"wins %": ("at least", 75)}),
}


def figures(report, row):
    """The first bot's figures by name, each as value, low and high."""
    strong = report.by_bot[0]
    found = {
        name: (scale * figure.value, scale * figure.low, scale * figure.high)
        for name, figure, scale in (
            ("wins %", strong.wins, 100),
            ("last %", strong.last, 100),
            ("score", strong.score, 1),
            ("margin", strong.margin, 1),
        )
    }
    if len(report.by_bot) == 2:
        won, lost = (round(standing.wins.value * report.games) for standing in report.by_bot)
        found["wins % of decided"] = percentage([1] * won + [0] * lost)
    if "top score %" in row.targets:  # the paper's idea of a win, which no tie-break can give
        scores = [list(report.game(number).outcome.scores) for number in range(report.games)]
        won = [each.pop(n % row.players) > max(each) for n, each in enumerate(scores)]
        found["top score %"] = percentage(won)
    return found


def seconds_a_turn(report, row, strong, games):
    """The CPU time that it takes, in this process, over its turns in the first games of a run."""
    seconds = turns = 0
    for number in range(min(games, report.games)):
        finished, seat = report.game(number), number % row.players
        game = kingdoms.new_game(finished.rules, setup=finished.setup)
        rng = Random(number)
        for mover, action in finished.history:
            if mover == seat:
                view, start = game.view(seat), process_time()
                strong(view, rng)
                seconds += process_time() - start
            game = game.play(action)
        turns += row.turns(finished.history, seat)
    return seconds / turns


def measure(row, arguments):
    """Print a row's figures, and say whether it meets its targets."""
    rules = kingdoms.ruleset(row.spec, players=row.players)
    strong = bot("strong", **{"iterations": arguments.iterations} if arguments.iterations else {})
    report = simulate(
        rules,
        [strong, *["greedy"] * (row.players - 1)],
        games=arguments.games,
        seed=arguments.seed,
        workers=arguments.workers,
    )
    print(f"{row.spec}, {row.players} players, {report.games} games, seed {report.seed}")
    met = report.is_complete
    for name, (value, low, high) in figures(report, row).items():
        verdict = ""
        if name in row.targets:
            side, target = row.targets[name]
            good = (value >= target) == (side == "at least")
            verdict = f"; target {side} {target}: {'met' if good else 'MISSED'}"
            met &= good
        print(f"  {name:18}{value:6.1f} ({low:.1f} to {high:.1f}){verdict}", flush=True)
    seconds = seconds_a_turn(report, row, strong, arguments.timed_games)
    quick = seconds <= SECONDS_A_TURN
    verdict = f"limit {SECONDS_A_TURN}: {'met' if quick else 'MISSED'}"
    print(f"  CPU seconds a turn {seconds:.3f}; {verdict}", flush=True)
    return met and quick


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"from {', '.join(ROWS)}")
    parser.add_argument("--games", type=int, default=400, help="games a row")
    parser.add_argument("--seed", type=int, default=20_261_225)
    parser.add_argument("--workers", type=int, help="processes to use; by default, one a core")
    parser.add_argument("--iterations", type=int, help="an effort other than the default")
    parser.add_argument("--timed-games", type=int, default=12, help="games to time it over")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rows if name not in ROWS]:
        parser.error(f"no row is called {unknown[0]}; choose from {', '.join(ROWS)}")
    met = [measure(ROWS[name], arguments) for name in arguments.rows or ROWS]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
