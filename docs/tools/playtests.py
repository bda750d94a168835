"""Run the play-tests that the home page and the guide show, which are too slow for the build.

    python -m docs.tools.playtests [NAME ...] [--workers N]

All four take about ten minutes on one core.
"""

import argparse
import re
import shutil
import subprocess
import sys
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

DOCS = Path(__file__).parents[1]
SHOWN = DOCS / "assets" / "playtests"
SELL = "sell --load sell.py -o size=3"
COMMANDS = {
    "home": "playtest royal-estate --load royal_estate.py",
    "first": f"playtest {SELL} --games 150 --seed 0",
    "tune": f"tune {SELL} --range price=0..8 --aim sales=2 --games 20 --seed 0",
    "second": f"playtest {SELL} -o price=1 --games 150 --seed 0",
}
HOME_RULE = re.compile(r'^import kingdoms\n[^`]*"royal-estate"[^`]*', re.M)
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
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in COMMANDS]:
        parser.error(f"no run is called {unknown[0]}; choose from {', '.join(COMMANDS)}")
    with TemporaryDirectory() as folder:
        shutil.copy(DOCS / "examples" / "sell.py", folder)
        rule = HOME_RULE.search((DOCS / "index.md").read_text(encoding="utf-8"))[0]
        Path(folder, "royal_estate.py").write_text(rule, encoding="utf-8")
        for name in arguments.names or COMMANDS:
            run(name, Path(folder), ["--workers", arguments.workers] if arguments.workers else [])


if __name__ == "__main__":
    main()
