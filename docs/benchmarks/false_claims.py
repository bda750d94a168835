"""Play-test rules whose truth is known, with many seeds, and count the claims that are false.

    python -m docs.benchmarks.false_claims [RULE ...] [--seeds 40] [--file FILE] [--table FILE]

Each run has fifteen seconds of one core at most. It is kept in the file as it ends, and the same
command goes on from there. Commands for different rules may share the file. It fails if a rule has
more false runs than chance allows at one in twenty, or if a large effect is found less than nine
times in ten.
"""

import argparse
import sys
from pathlib import Path
from time import process_time

from scipy.stats import binom

from docs.benchmarks.rows import rows
from tests.simulation.claims import RULES, judged

MINUTES = 0.25


def run(name):
    rule, _, seed = name.rpartition(" ")
    began = process_time()
    return {
        **judged(rule, int(seed), MINUTES)._asdict(),
        "seconds": round(process_time() - began, 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", metavar="RULE", help=f"from {', '.join(RULES)}")
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--file", type=Path, default=Path(".cache/false-claims.jsonl"))
    parser.add_argument("--table", type=Path, help="where to save the table so far")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rules if name not in RULES]:
        parser.error(f"no rule is called {unknown[0]}; choose from {', '.join(RULES)}")
    lines = [
        "| Rule | Runs | With a false claim | All answered | Large effects found | Seconds a run |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    print(*lines, sep="\n")
    has_failed, seeds = False, arguments.seeds
    for rule in arguments.rules or RULES:
        runs = [*rows(arguments.file, [f"{rule} {seed}" for seed in range(seeds)], run)]
        wrong = sum(bool(each["false"]) for each in runs)
        answered = sum(each["is_answered"] for each in runs)
        large = [each["is_found"] for each in runs if each["is_found"] is not None]
        seconds = sum(each["seconds"] for each in runs) / seeds
        found = sum(large) if large else ""
        lines.append(f"| `{rule}` | {seeds} | {wrong} | {answered} | {found} | {seconds:.1f} |")
        print(lines[-1], flush=True)
        if arguments.table:
            arguments.table.write_text("\n".join(lines) + "\n", encoding="utf-8")
        has_failed |= wrong > binom.ppf(0.95, seeds, 0.05) or sum(large) < 0.9 * len(large)
    sys.exit(int(has_failed))


if __name__ == "__main__":
    main()
