"""Getting a real table's grids, from files or from a prompt."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from kingdoms.cli.console import Screen, complain
from kingdoms.cli.files import read_file
from kingdoms.core.errors import KingdomsError
from kingdoms.scoring import Scorer, Sheet, Unsettled, Written

MAX_FILES = 100
MAX_BYTES = 100_000

HOW = (
    "Type a kingdom, a row to a line, as in: C W1 G G2 .\n"
    "An empty line ends each kingdom, and one more ends the table."
)


def from_files(files: Sequence[Path]) -> list[Written]:
    """A grid from each file, named after it."""
    if len(files) > MAX_FILES:
        raise KingdomsError(f"Give {MAX_FILES} files at most.")
    texts = {path: read_file(path, MAX_BYTES) for path in dict.fromkeys(files)}
    stems = [path.stem for path in files]
    return [
        Written("stdin", "stdin", texts[path])
        if str(path) == "-"
        else Written(
            path.stem if stems.count(path.stem) == 1 else str(path), str(path), texts[path]
        )
        for path in files
    ]


def typed_sheet(scorer: Scorer) -> Sheet:
    """The sheet for grids that are typed now. What they leave unsettled is asked for."""
    grids = _from_prompt(scorer)
    if not grids:
        raise KingdomsError("There is no kingdom to score: name a file, or type a grid.")
    while True:
        try:
            return scorer.sheet(grids)
        except Unsettled as lack:
            grids[0] = _with_line(grids[0], lack, scorer)


def _from_prompt(scorer: Scorer) -> list[Written]:
    """Grids typed a row at a time. At a keyboard, a wrong row is asked for again."""
    grids: list[Written] = []
    rows: list[str] = []
    with Screen() as screen:
        if screen.has_keyboard:
            print(HOW, file=sys.stderr)
        while len(grids) < MAX_FILES:
            name = f"player {len(grids) + 1}"
            line = _ask(screen, f"{name.capitalize()}, row {len(rows) + 1}: ")
            if not line and not rows:
                if line is None or screen.has_keyboard:
                    return grids
                continue
            try:
                if screen.has_keyboard and line is not None:
                    scorer.check("\n".join([*rows, line]), not line)
            except KingdomsError as error:
                complain(f"{error} Type {'that row' if line else 'this kingdom'} again.")
                rows = rows if line else []
                continue
            if line:
                rows.append(line)
                continue
            grids.append(Written(name, name, "\n".join(rows)))
            rows = []
            if line is None:
                return grids
    raise KingdomsError(f"Give fewer than {MAX_FILES} kingdoms.")


def _with_line(grid: Written, lack: KingdomsError, scorer: Scorer) -> Written:
    """The grid with the line that it lacks, if there is someone to ask."""
    with Screen() as screen:
        words = str(lack)
        while screen.has_keyboard:
            complain(words)
            if not (line := _ask(screen, "Line: ")):
                break
            try:
                scorer.check(line, False)
            except KingdomsError as error:
                words = str(error)
                continue
            if re.search("[:=]", line):
                return grid._replace(text=f"{grid.text!s}\n{line}")
    raise lack


def _ask(screen: Screen, prompt: str) -> str | None:
    """A line, or `None` at the end. Prompts stay out of any output that a program may read."""
    if screen.has_keyboard and sys.stdout.isatty():
        try:
            return screen.ask(prompt)
        except EOFError:
            print()
            return None
    if screen.has_keyboard:
        print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline(MAX_BYTES)
    return line.rstrip() if line else None
