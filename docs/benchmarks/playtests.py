"""Play-test the rules of these pages and every shipped variant, with the default settings.

    python -m docs.benchmarks.playtests [RULES ...] [--file FILE] [--table FILE]

Each ruleset takes up to five minutes of all the cores. Its row is kept in the file as it ends, with
its verdict, and the same command goes on from there. It fails if the target is missed: all three
questions answered for each of the first six rulesets, and for four in five of the shipped ones.
"""

import argparse
import json
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from docs.benchmarks.rows import rows
from docs.benchmarks.shown_rules import PAGES, ROOT, source
from kingdoms.core.stacking.registry import everything
from kingdoms.simulation import Estimate
from kingdoms.simulation.reports.wording import written

OWN = {"rainbow": "rainbow.py", "royal-estate": "royal_estate.py", "sell": "sell.py"}
NAMED = [*OWN, "sell -o price=1", "the-court", "age-of-giants"]
# One game of two players hardly meets these, and `match` has no game of its own.
MORE = ["joining -o players=3", "second-edition -o players=3", "match+losers-trump"]
MATCHES = ["conquest+match", "game-of-kingdoms+match"]


def shipped():
    """Each variant's name. `dynasty` is Kingdomino's match."""
    parts = [part for part in everything() if part.is_shipped and ".variants." in part.module]
    return sorted(part.name for part in parts) + MATCHES


def run(name, logs):
    """What the command reports, and the seconds that it takes from start to end."""
    load = [f"--load={file}" for rule, file in OWN.items() if rule in name.split()]
    command = [sys.executable, "-m", "kingdoms", "playtest", *name.split(), *load, "--json"]
    if name in PAGES:  # from which `docs.tools.playtests` can take the home page's verdict
        log = logs.resolve() / f"{name}.log.jsonl"
        log.unlink(missing_ok=True)
        command += ["--log", str(log)]
    with TemporaryDirectory() as folder:
        shutil.copy(ROOT / "docs" / "examples" / "sell.py", folder)
        for rule in PAGES:
            Path(folder, OWN[rule]).write_text(source(rule), encoding="utf-8")
        began = monotonic()
        found = json.loads(subprocess.check_output(command, cwd=folder, encoding="utf-8"))
    kept = "replies", "sizes", "games", "seed", "verdict", "warnings"
    return {"seconds": round(monotonic() - began), **{key: found[key] for key in kept}}


def line(row):
    cells = []
    for question, reply in row["replies"].items():
        size = row["sizes"].get(question)
        figure = size and written(Estimate(size["value"], size["low"], size["high"], True))
        cells.append(figure if reply == "size" else f"{reply}: {figure}" if figure else reply)
    return f"| `{row['name']}` | {' | '.join(cells)} | {row['games']:,} | {row['seconds']} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", metavar="RULES", help="by default, all")
    parser.add_argument("--file", type=Path, default=ROOT / ".cache" / "playtests.jsonl")
    parser.add_argument("--table", type=Path, help="where to save the table so far")
    arguments = parser.parse_args()
    names = arguments.rules or [*dict.fromkeys([*NAMED, *shipped(), *MORE])]
    lines = [
        "| Rules | Ignoring it loses | One strategy always pays | Fair seats | Games | Seconds |",
        "|---|---|---|---|--:|--:|",
    ]
    print(*lines, sep="\n")
    answered = {}
    for row in rows(arguments.file, names, partial(run, logs=arguments.file.parent)):
        answered[row["name"]] = "open" not in row["replies"].values()
        lines.append(line(row))
        print(lines[-1], flush=True)
        if arguments.table:
            arguments.table.write_text("\n".join(lines) + "\n", encoding="utf-8")
    variants = [answered[name] for name in shipped() if name in answered]
    print(f"\nAll three were answered for {sum(variants)} of {len(variants)} shipped variants.")
    is_met = all(answered.get(name, True) for name in NAMED)
    sys.exit(0 if is_met and sum(variants) >= 0.8 * len(variants) else 1)


if __name__ == "__main__":
    main()
