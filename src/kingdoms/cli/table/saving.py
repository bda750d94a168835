"""Keeping the game on disk, so that no way of leaving loses it."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import attrs

from kingdoms.cli.console import complain
from kingdoms.cli.files import read_file, write_file
from kingdoms.cli.outputs import alone_at, check_output, contents
from kingdoms.core.errors import KingdomsError, RecordError
from kingdoms.core.game import Game
from kingdoms.core.records import KEYS, MAX_BYTES, dumps, loads
from kingdoms.core.support.files import decode, write_atomically
from kingdoms.running.outputs import check_writable, is_read_only

AnyGame = Game[Any, Any]


def read_record(path: Path) -> tuple[AnyGame, dict[str, Any]]:
    """The game in a file, and the keys that other programs, or this one, have added to it."""
    return parse_record(read_file(path, MAX_BYTES), path)


def parse_record(data: bytes, path: Path) -> tuple[AnyGame, dict[str, Any]]:
    """As `read_record`, for a file that has been read already."""
    try:
        game = loads(data)
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from error
    record = json.loads(decode(data).removeprefix("\ufeff"))
    return game, {key: value for key, value in record.items() if key not in KEYS}


@attrs.define
class Saver:
    """Writes the record, with what it takes to resume.

    Attributes:
        path: Where to. If the player named no file, one is chosen when it is first needed.
        table: The seats and the seed, which an unfinished record holds under `play`.
        loads: The files of variants that the game needs.
        others: The keys that other programs had added to the record.
        known: What the file held when we last read or wrote it. Anything else there is not ours.
        finished: The game in the file, if it was over when it was resumed. No other replaces it.
    """

    path: Path | None
    table: dict[str, Any]
    loads: Sequence[Path] = ()
    others: dict[str, Any] = attrs.Factory(dict)
    known: bytes = b""
    finished: AnyGame | None = None
    _is_provisional: bool = attrs.field(default=False, init=False)

    def begin(self, game: AnyGame, path: Path, *, overwrite: bool = False) -> Path | None:
        """Take over the file that `--save` names, and say where any unfinished game in it went."""
        is_resumed = self.is_own(path)
        self.path = path
        if path.is_fifo() or path.is_char_device():
            return None
        # The game is written at once, since it is better to fail now than after an hour's play.
        if is_resumed:
            self.keep(game)
            return None
        with alone_at(path):
            moves_aside = not overwrite and _is_unfinished(contents(path))
            check_output(path, "game's record", overwrite=overwrite or moves_aside)
            aside = _copy(path) if moves_aside else None
            self._write(game, path)
        self.finished = None
        return aside

    def keep(self, game: AnyGame) -> None:
        """Write the game to its file, or to a new one if it has none or has lost it."""
        if self.path is None:
            self.path, self.known, self._is_provisional = _new_file(game), b"", True
        news = ""
        with alone_at(self.path):
            if why := self._why_not(game, self.path):
                lost, self.path, self.known = self.path, _claim(self.path), b""
                self.finished = None
                news = f"{lost} {why}, so this game is kept in {self.path}."
            self._write(game, self.path)
        if news:
            complain(news)

    def save(self, game: AnyGame, path: Path | None = None) -> Path:
        """Write the game to a file that the player wants, and go on writing it there."""
        if path and not self.is_own(path):
            check_writable(path)
            before = self.known
            self._write(game, path)
            self._remove_provisional(before)
            self.path, self.finished = path, None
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
        self._remove_provisional(self.known)

    def _remove_provisional(self, known: bytes) -> None:
        if self.path and self._is_provisional:
            with suppress(KingdomsError, OSError), alone_at(self.path):
                if contents(self.path) == known:  # or another terminal has resumed it
                    self.path.unlink()
            self.path, self._is_provisional = None, False

    def next_game(self) -> None:
        """Move on to a new file, so that a rematch leaves the last record whole."""
        self.tidy()
        self.others = {key: value for key, value in self.others.items() if key == "names"}
        self.finished = None
        if self.path and self.path.is_file():
            self.path, self.known = _claim(self.path), b""

    def resume_command(self) -> str:
        """What to type to carry on."""
        words = ["kingdoms", "play", "--resume", str(self.path)]
        words += [word for path in self.loads for word in ("--load", str(path))]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

    def _why_not(self, game: AnyGame, path: Path) -> str | None:
        """Why the game may no longer be written to its file, if it may not."""
        if is_read_only(path):
            return "is read-only"
        if contents(path) not in (self.known, b""):
            return "was changed from elsewhere"
        return "holds a finished game" if self.finished not in (None, game) else None

    def _write(self, game: AnyGame, path: Path) -> None:
        table = {} if game.is_over else {"play": self.table}
        text = json.dumps(json.loads(dumps(game)) | self.others | table) + "\n"
        try:
            write_file(path, text)
        finally:
            # Ctrl-C may come just after the file is replaced, and it is ours all the same.
            with suppress(KingdomsError):
                if contents(path) == text.encode():
                    self.known = text.encode()


def _is_unfinished(data: bytes) -> bool:
    """Whether it is the record of a game that can go on."""
    try:
        return not loads(data).is_over
    except RecordError:
        return False


def _copy(path: Path) -> Path:
    """Copy a file to the next free name."""
    aside = _claim(path)
    try:
        shutil.copymode(path, aside)
        write_atomically(aside, contents(path))
    except OSError as error:
        raise KingdomsError(f"Cannot write {str(aside)!r}: {error.strerror}.") from error
    return aside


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
