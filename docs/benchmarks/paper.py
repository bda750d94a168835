"""Reproduce the first four rows of the table in Gedda, Lagerkvist and Butler (2018).

    python -m docs.benchmarks.paper [--games 2000] [--workers N]

It fails unless each row is within 3 points of the published wins and 1 point of the score.
"""

import argparse
import sys

import kingdoms
from docs.benchmarks.shares import percentage
from kingdoms.simulation import simulate

RULES = kingdoms.ruleset("kingdomino+opening-draft+centre-castle+no-discard", players=4)

# The player, its three opponents, and the published percentage of wins, score and margin.
PUBLISHED = [
    ("random", "random", 22.3, 22.8, -7.2),
    ("greedy-placement", "random", 79.4, 39.6, 10.1),
    ("greedy", "random", 97.7, 55.7, 27.2),
    ("greedy", "greedy", 23.6, 51.4, -10.3),
]


def figures(bots, options):
    """The first bot's figures by name, each as value, low and high."""
    report = simulate(RULES, bots, **options)
    # The paper's win is a strictly highest score, where a report's also counts a tie-break won.
    won = []
    for number in range(report.games):
        scores = list(report.game(number).outcome.scores)
        won.append(scores.pop(number % len(bots)) > max(scores))
    score, margin = report.by_bot[0].score, report.by_bot[0].margin
    return {
        "wins %": percentage(won),
        "score": [score.value, score.low, score.high],
        "margin": [margin.value, margin.low, margin.high],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2000, help="games a row")
    parser.add_argument("--seed", type=int, default=2018)
    parser.add_argument("--workers", type=int, help="processes to use; by default, one a core")
    options = vars(parser.parse_args())

    matched = True
    for player, opponent, wins, score, margin in PUBLISHED:
        ours = figures([player, *[opponent] * 3], options)
        close = abs(ours["wins %"][0] - wins) <= 3 and abs(ours["score"][0] - score) <= 1
        matched &= close
        print(f"{player} against three {opponent}: {'matches' if close else 'DIFFERS'}")
        for name, published in zip(ours, (wins, score, margin), strict=True):
            value, low, high = ours[name]
            print(f"  {name:7}{value:6.1f} ({low:.1f} to {high:.1f}), published {published}")
        sys.stdout.flush()
    return not matched


if __name__ == "__main__":
    sys.exit(main())
