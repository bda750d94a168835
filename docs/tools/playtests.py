"""Run the play-tests that the home page and the guide show, which are too slow for the build.

    python -m docs.tools.playtests [NAME ...] [--workers N] [--home-log FILE]

All four take about five minutes on two cores. `docs.benchmarks.playtests` leaves a log of the home
page's, `.cache/royal-estate.log.jsonl`, which spares most of that.
"""

import argparse
import re
import shutil
import subprocess
import sys
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from docs.benchmarks.shown_rules import source

DOCS = Path(__file__).parents[1]
SHOWN = DOCS / "assets" / "playtests"
SELL = "sell --load sell.py -o size=3"
COMMANDS = {
    "home": "playtest royal-estate --load royal_estate.py",
    "first": f"playtest {SELL} --seed 0",
    "tune": f"tune {SELL} --range price=0..8 --aim sales=2 --games 20 --seed 0",
    "second": f"playtest {SELL} -o price=1 --seed 0",
}
PLOT = re.compile(r'<img alt="Finishes ahead[^"]*always[^"]*" src="[^,]*,([^"]*)"')


def run(name: str, folder: Path, more: list[str]) -> None:
    """Save a command and what it prints. Only the second play-test is shown past its verdict."""
    is_whole = name == "second"
    if is_whole:
        more = [*more, "--html", "page.html"]
    command = [sys.executable, "-m", "kingdoms", *COMMANDS[name].split(), *more]
    text = subprocess.check_output(command, cwd=folder, encoding="utf-8")
    shown = text if is_whole else text.partition("\n\nIs the rule used")[0].rstrip() + "\n"
    (SHOWN / f"{name}.txt").write_text(f"$ kingdoms {COMMANDS[name]}\n{shown}", encoding="utf-8")
    if is_whole:
        picture = PLOT.search((folder / "page.html").read_text(encoding="utf-8"))[1]
        (SHOWN / f"{name}.svg").write_bytes(b64decode(picture))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"from {', '.join(COMMANDS)}")
    parser.add_argument("--workers", help="processes to use; by default, one a core")
    parser.add_argument("--home-log", type=Path, help="the log of a run of the home page's rule")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in COMMANDS]:
        parser.error(f"no run is called {unknown[0]}; choose from {', '.join(COMMANDS)}")
    with TemporaryDirectory() as folder:
        shutil.copy(DOCS / "examples" / "sell.py", folder)
        Path(folder, "royal_estate.py").write_text(source("royal-estate"), encoding="utf-8")
        for name in arguments.names or COMMANDS:
            more = ["--workers", arguments.workers] if arguments.workers else []
            if name == "home" and arguments.home_log:
                more += ["--log", str(arguments.home_log.resolve())]
            run(name, Path(folder), more)


if __name__ == "__main__":
    main()
