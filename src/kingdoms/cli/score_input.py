"""Getting a real table's grids, from files or from a prompt, with any lines for the set-up."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kingdoms.cli.console import Screen, complain
from kingdoms.cli.files import read_file
from kingdoms.cli.options import scalar
from kingdoms.core.errors import KingdomsError

MAX_FILES = 100
MAX_BYTES = 100_000

HOW = (
    "Type a kingdom, a row to a line, as in: C W1 G G2 .\n"
    "An empty line ends each kingdom, and one more ends the table."
)


class Written(NamedTuple):
    """One player's grid.

    Attributes:
        name: What the sheet calls the player.
        source: What messages call the grid.
        text: The grid as it was saved or typed.
    """

    name: str
    source: str
    text: str | bytes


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


def from_prompt(check: Callable[[str, bool], object]) -> list[Written]:
    """Grids typed a row at a time. At a keyboard, a wrong row is asked for again.

    Args:
        check: Raises if this text is no grid, or is not even the start of one.
    """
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
                    check("\n".join([*rows, line]), not line)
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


def add_line(grid: Written, lack: KingdomsError, check: Callable[[str, bool], object]) -> Written:
    """The grid with the line that it lacks, if there is someone to ask."""
    with Screen() as screen:
        words = str(lack)
        while screen.has_keyboard:
            complain(words)
            if not (line := _ask(screen, "Line: ")):
                break
            try:
                check(line, False)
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


def split_setup(
    text: str, examples: Mapping[str, Any], is_square: Callable[[str], bool]
) -> tuple[str, dict[str, Any]]:
    """The grid without its lines such as `quests: harmony`, and what they give the set-up.

    Args:
        text: The whole file.
        examples: A value for each key that the rules read, which shows whether it is a list.
        is_square: Whether a word could also start a row. Such a key needs an equals sign.
    """
    lines, given = text.splitlines(), dict[str, Any]()
    for number, line in enumerate(lines):
        for key, example in examples.items():
            name, signs = re.escape(key.removesuffix("s")), "=" if is_square(key) else ":=,;|\t"
            start = rf"""[\s"',;|]*{name}s?["' ]*[{signs}](.*)"""
            if found := re.fullmatch(start, line, re.IGNORECASE):
                items = [item.strip(" \"'") for item in re.split("[,;|\t]", found[1])]
                values = [scalar(item) for item in items if item]
                if isinstance(example, list):
                    given[key] = [*given.get(key, ()), *(v for v in values if v is not None)]
                elif len(values) != 1 or key in given:
                    raise KingdomsError(f"Line {number + 1}: give one value for {key}.")
                else:
                    given[key] = values[0]
                lines[number] = ""
    return "\n".join(lines), given
