"""Measure five ways to learn more from each game, against counting wins in independent games.

    python -m docs.benchmarks.variance [RULE ...] [--deals 400]

Each figure is how many times fewer games give the same interval, and in brackets how many times
less CPU. The players are `greedy`, and the question is whether ignoring the rule loses.
"""

import argparse
from functools import partial
from random import Random
from statistics import NormalDist, fmean, linear_regression, stdev, variance
from time import process_time

import kingdoms
from docs.benchmarks.shown_rules import PAGES, source
from kingdoms.bots import bot
from kingdoms.running.duels import duel, play_on
from kingdoms.simulation.deals import deal
from kingdoms.simulation.playtesting.against import without_last
from kingdoms.simulation.playtesting.evidence import ahead, share
from kingdoms.simulation.playtesting.players import Ignorant
from kingdoms.simulation.playtesting.questions import IGNORING_RISK
from kingdoms.simulation.statistics import looks

RULES = "rainbow", "royal-estate", "no-discard", "passing", "jokers"
MOST, GUESSES, REPEATS = 2000, 8, 40


def timed(play, deals):
    """Each deal's result, and the CPU seconds for one."""
    began = process_time()
    return [*map(play, range(deals))], (process_time() - began) / deals


def stopping(values):
    """The deals that a fixed size would need, for those that it takes to stop when settled."""
    risk, rng, used = IGNORING_RISK / 2, Random(0), []
    for _ in range(REPEATS):
        drawn, last = [], None
        while not (last and looks.is_precise(last)):
            wanted = looks.next_look(len(drawn), last and looks.enough(len(drawn), last))
            drawn += rng.choices(values, k=wanted - len(drawn))
            if looks.is_planned(wanted) and share(drawn, 1, looks.early_tail(risk)).high < 0.5:
                break
            last = share(drawn, 1, looks.last_tail(risk))
        used.append(len(drawn))
    fixed = looks.FIRST_LOOK
    while not looks.is_precise(share(rng.choices(values, k=fixed), 1, risk / 2)):
        fixed = round(1.05 * fixed) + 1
    return fixed / fmean(used)


def measured(name, deals):
    rules, greedy = kingdoms.ruleset(name), bot("greedy")
    odd, start = Ignorant(greedy, without_last(rules, name)), partial(deal, rules, 0)

    def outcome(number, players, luck):
        return play_on(start(number), players, f"{number} {luck}", MOST).outcome

    def exchanged(number):
        return outcome(number, [odd, greedy], 0), outcome(number, [greedy, odd], 1)

    def guess(number):
        ends = [outcome(number, [bot("random")] * 2, luck) for luck in range(GUESSES)]
        return fmean(ahead(*end.ranks) for end in ends)

    pairs, pair_cost = timed(exchanged, deals)
    first, second = [ahead(*a.ranks) for a, _ in pairs], [ahead(*b.ranks[::-1]) for _, b in pairs]
    usual = (variance(first) + variance(second)) / 2  # of one independent game
    duels, duel_cost = timed(lambda n: duel(start(n), greedy, odd, str(n), MOST), deals)
    values = [each.ahead for each in duels]
    # The value of a deal to a seat, with its weight fitted on the first half of the games.
    guesses, guess_cost = timed(guess, deals)
    half = deals // 2
    slope = linear_regression(guesses[:half], first[:half]).slope
    rest = [won - slope * value for won, value in zip(first[half:], guesses[half:], strict=True)]
    control = variance(first[half:]) / variance(rest)
    # A normal curve through the margins would turn their mean into a chance.
    margins = [a.scores[0] - a.scores[1] for a, _ in pairs]
    gains = [each.gain for each in duels]
    density = NormalDist(fmean(gains), stdev(margins) or 1).pdf(0)
    has_margins = len({*margins}) > 3 and min(min(a.scores) for a, _ in pairs) > 0
    paired = usual / 2 / variance(values)
    return [
        f"{usual / 2 / variance([*map(fmean, zip(first, second, strict=True))]):.1f}",
        f"{paired:.1f} ({paired * pair_cost / duel_cost:.1f})",
        f"{control:.1f} ({control * pair_cost / (pair_cost + 2 * guess_cost):.1f})",
        f"{variance(values) / variance(gains) / density**2:.1f}" if has_margins else "",
        f"{stopping(values):.1f}",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", metavar="RULE", default=RULES)
    parser.add_argument("--deals", type=int, default=400)
    arguments = parser.parse_args()
    for name in PAGES:
        exec(source(name), {"__name__": __name__})
    print("| Rule | Seats exchanged | And played on from one position | Deal's value taken out "
          "| Margins, on top | Stopping, on top |")  # fmt: skip
    print("|---|--:|--:|--:|--:|--:|")
    for name in arguments.rules:
        print(f"| `{name}` | {' | '.join(measured(name, arguments.deals))} |", flush=True)


if __name__ == "__main__":
    main()
