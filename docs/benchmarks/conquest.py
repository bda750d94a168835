"""Measure whether Conquest is worth playing at 2, 3 and 4 players, with 95% intervals.

    python -m docs.benchmarks.conquest [PART ...] [--players 2 3 4] [--scale 1] [--workers N]

It fails if a figure misses its target. The default seed is for the published table: tune on others.
Seat 0 always begins, so a seat is a place in the order of play.
"""

import argparse
import sys
from functools import partial

import attrs

import kingdoms
from kingdoms.bots import bot
from kingdoms.games.conquest import (
    Attack,
    Conquered,
    Defend,
    Draw,
    Fortify,
    Gather,
    March,
    Recruit,
)
from kingdoms.search.narrowing import narrowed
from kingdoms.simulation import simulate

GREEDY = bot("greedy")
FAIR, CLEAR = 0.04, 0.10
# The smaller an action's effect, the more games it takes to see it.
BARRED = {Draw: 60, Gather: 60, Recruit: 60, Attack: 60, Fortify: 600, March: 600, Defend: 2000}


@attrs.frozen
class Without:
    """`greedy`, barred from one kind of action."""

    kind: type

    def __call__(self, view, rng):
        left = tuple(action for action in view.legal_actions if not isinstance(action, self.kind))
        return GREEDY(narrowed(view, left), rng)


def only_attacking(view, rng):
    """`greedy`, but it attacks whenever it can, and otherwise only prepares the next attack."""
    attacks = tuple(action for action in view.legal_actions if isinstance(action, Attack))
    if attacks:
        return GREEDY(narrowed(view, attacks), rng)
    return Without(Fortify)(view, rng)


def land_changed_hands(game):
    events = game.events(None)
    return any(isinstance(event, Conquered) and event.loser is not None for event in events)


def line(name, figure, target, is_met):
    shown = f"{100 * figure.value:5.1f} ({100 * figure.low:.1f} to {100 * figure.high:.1f})"
    print(f"  {name:38}{shown:22} {target}: {'met' if is_met else 'MISSED'}", flush=True)
    return is_met


def seats(run, players, name="greedy"):
    report = run([name] * players, 3000, measures={"taken": land_changed_hands})
    for standing in report.by_seat:
        share = standing.win_share
        is_fair = abs(share.value - 1 / players) <= FAIR
        yield line(f"{standing.name} wins", share, f"within {100 * FAIR:.0f} of even", is_fair)
    taken = report.measures["taken"]
    yield line("land is taken from a rival", taken, "most games", taken.low > 0.5)
    for reason in "last-round", "whole-board":
        if ending := report.endings.get(reason):
            yield line(f"ends by {reason}", ending, "over 1", ending.low > 0.01)
        else:
            print(f"  no game ends by {reason}: MISSED")
            yield False


def skill(run, players):
    for better, worse in ("greedy", "random"), ("strong", "greedy"):
        share = run([better, *[worse] * (players - 1)], 60).by_bot[0].win_share
        target = f"{100 * CLEAR:.0f} over even"
        yield line(f"{better} beats {worse}", share, target, share.low > 1 / players + CLEAR)


def kinds(run, players):
    trials = [(f"never {k.__name__.lower()}", Without(k), games) for k, games in BARRED.items()]
    for name, player, games in [*trials, ("only attack", only_attacking, 120)]:
        share = run([player, *["greedy"] * (players - 1)], games).by_bot[0].win_share
        yield line(f"{name}, against greedy", share, "under even", share.high < 1 / players)


PARTS = {"seats": seats, "skill": skill, "kinds": kinds}
EXTRAS = {"strong-seats": partial(seats, name="strong")}  # slow, so only on request


def main():
    parts = PARTS | EXTRAS
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"from {', '.join(parts)}")
    parser.add_argument("--rules", default="conquest", help="the game with any variants")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--scale", type=float, default=1, help="a factor on the number of games")
    parser.add_argument("--seed", type=int, default=20_261_226)
    parser.add_argument("--workers", type=int, help="processes to use; by default, one a core")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in parts]:
        parser.error(f"no part is called {unknown[0]}; choose from {', '.join(parts)}")

    def run(bots, games, measures=None):
        report = simulate(
            kingdoms.ruleset(arguments.rules, players=len(bots)),
            bots,
            games=max(round(games * arguments.scale), 2),
            seed=arguments.seed,
            workers=arguments.workers,
            measures=measures,
        )
        if not report.is_complete:
            raise KeyboardInterrupt
        return report

    met = []
    for players in arguments.players:
        print(f"{arguments.rules}, {players} players, seed {arguments.seed}, in % of games")
        for name in arguments.parts or PARTS:
            met += parts[name](run, players)
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
