"""Keeping the game on disk, so that no way of leaving loses it."""

import json
import os
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import attrs

from kingdoms.cli.common import read_file, write_file
from kingdoms.core.errors import KingdomsError, RecordError
from kingdoms.core.files import decode
from kingdoms.core.game import Game
from kingdoms.core.records import MAX_BYTES, SHAPE, dumps, loads

AnyGame = Game[Any, Any]


def read_record(path: Path) -> tuple[AnyGame, dict[str, Any]]:
    """The game in a file, and the keys that other programs, or this one, have added to it."""
    data = read_file(path, MAX_BYTES)
    try:
        game = loads(data)
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from error
    record = json.loads(decode(data).removeprefix("\ufeff"))
    return game, {key: value for key, value in record.items() if key not in SHAPE}


@attrs.define
class Keeper:
    """Writes the record, with what it takes to resume.

    Attributes:
        path: Where to. If the player named no file, one is chosen when it is first needed.
        table: The seats and the seed, which an unfinished record holds under `play`.
        loads: The files of variants that the game needs.
        others: The keys that other programs had added to the record.
    """

    path: Path | None
    table: dict[str, Any]
    loads: Sequence[Path] = ()
    others: dict[str, Any] = attrs.Factory(dict)
    _is_provisional: bool = attrs.field(default=False, init=False)

    def keep(self, game: AnyGame) -> None:
        """Write the game to its file, or to a new one if it has none."""
        if self.path is None:
            self.path, self._is_provisional = _new_file(game), True
        self._write(game, self.path)

    def save(self, game: AnyGame, path: Path | None = None) -> Path:
        """Write the game to a file that the player wants, and go on writing it there."""
        if path and not self.is_own(path):
            self._write(game, path)
            self.tidy()
            self.path = path
        else:
            self.keep(game)
        self._is_provisional = False
        assert self.path
        return self.path

    def is_own(self, path: Path) -> bool:
        """Whether this is the file that the game is kept in."""
        return self.path is not None and os.path.realpath(path) == os.path.realpath(self.path)

    def rescue(self, game: AnyGame) -> Path:
        """Save the game in its own file or, if that fails, anywhere."""
        try:
            return self.save(game)
        except KingdomsError:
            self.path = None
            return self.save(game)

    def tidy(self) -> None:
        """Remove a file that was only there in case of an accident."""
        if self.path and self._is_provisional:
            with suppress(OSError):
                self.path.unlink()
            self.path, self._is_provisional = None, False

    def set_aside(self) -> Path | None:
        """Copy an unfinished game that is in the way to a file of its own, and say which."""
        if self.path is None or not self.path.is_file():
            return None
        try:
            data = read_file(self.path, MAX_BYTES)
            is_unfinished = "seats" in json.loads(data)["play"]
        except (KingdomsError, LookupError, RecursionError, TypeError, ValueError):
            return None
        aside = _claim(self.path) if is_unfinished else None
        if aside:
            write_file(aside, decode(data))
        return aside

    def next_game(self) -> None:
        """Move on to a new file, so that a rematch leaves the last record whole."""
        self.tidy()
        self.others = {}
        if self.path and self.path.is_file():
            self.path = _claim(self.path)

    def resume_command(self) -> str:
        """What to type to carry on."""
        words = ["kingdoms", "play", "--resume", str(self.path)]
        words += [word for path in self.loads for word in ("--load", str(path))]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

    def _write(self, game: AnyGame, path: Path) -> None:
        table = {} if game.is_over else {"play": self.table}
        write_file(path, json.dumps(json.loads(dumps(game)) | self.others | table) + "\n")


def _new_file(game: AnyGame) -> Path:
    name = f"{game.rules.to_dict()['game']}.json"
    for folder in Path, Path.home, lambda: Path(tempfile.gettempdir()):
        with suppress(KingdomsError, OSError, RuntimeError):
            return _claim(folder() / name)
    raise KingdomsError("The game cannot be saved: no folder can be written to.")


def _claim(like: Path) -> Path:
    """Create the first of `game.json`, `game-2.json` and so on that nobody else has."""
    stem, _, number = like.stem.rpartition("-")
    if not (stem and number.isdecimal() and len(number) < 3):
        stem, number = like.stem, "1"
    path = like
    for later in count(int(number) + 1):
        try:
            path.touch(exist_ok=False)
            break
        except FileExistsError:
            path = like.with_stem(f"{stem}-{later}")
        except OSError as error:
            raise KingdomsError(f"Cannot write {str(path)!r}: {error.strerror}.") from error
    return path
