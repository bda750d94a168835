"""`kingdoms list`."""

import json
from collections.abc import Iterable
from shutil import get_terminal_size
from textwrap import fill

import kingdoms
from kingdoms.cli.flags import Load
from kingdoms.core.support.words import listing
from kingdoms.drawing.text import printable

NAME_WIDTH = 20


def command(load: Load = None) -> None:
    """List the games and their variants, with options and player counts.

    Example:
      kingdoms list --load house_rules.py
    """
    entries = kingdoms.catalogue()
    matches = [entry for entry in entries if entry.name == f"{entry.game}+match"]
    of_any_match = matches[0].options if matches else ()
    for number, entry in enumerate(entry for entry in entries if entry not in matches):
        game = next((other for other in entries if other.name == entry.game), entry)
        notes = [entry.summary]
        if entry.players and (entry is game or entry.players != game.players):
            notes.append(f"For {listing(entry.players, 'or')} players.")
        if entry.aliases:
            notes.append(f"Also called {listing(entry.aliases, 'or')}.")
        if entry is game and number:
            print()
        _row(entry.name if entry is game else f"  +{entry.name}", " ".join(notes).strip())
        _options(option for option in entry.options if option not in of_any_match)
    for entry in matches[:1]:
        print("\nany game")
        _row("  +match", entry.summary)
        _options(entry.options)


def _options(options: Iterable[kingdoms.Option]) -> None:
    for option in options:
        if option.name != "players":
            default = option.default
            shown = default if isinstance(default, str) else json.dumps(default)
            _row("", f"-o {option.name}={shown}  {option.about}", hang=3)


def _row(name: str, text: str, hang: int = 0) -> None:
    first, rest = f"{name} ".ljust(NAME_WIDTH), " " * (NAME_WIDTH + hang)
    width = min(max(get_terminal_size().columns, 50), 100) - 1
    print(fill(printable(text), width, initial_indent=first, subsequent_indent=rest) or name)
