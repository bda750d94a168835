"""Games as JSON text and files."""

import json
import os
from typing import Any

from kingdoms.core.action import Leave, Resign
from kingdoms.core.errors import RecordError
from kingdoms.core.game import Game
from kingdoms.core.playing.referee import MAX_NOTATION
from kingdoms.core.records.parsing import (
    FORMAT,
    KEYS,
    MAX_ACTIONS,
    MAX_BYTES,
    check_actions,
    check_size,
    parsed,
)
from kingdoms.core.records.replaying import of_format_1, of_format_2, result_of
from kingdoms.core.setup import whole
from kingdoms.core.support.files import Path, write_atomically
from kingdoms.core.support.words import quote

__all__ = ["KEYS", "MAX_ACTIONS", "MAX_BYTES", "dumps", "load", "loads", "save"]


def dumps(game: Game[Any, Any]) -> str:
    """The game's record, as JSON. It holds every secret, so keep it from the players.

    Raises:
        RecordError: The game is a sample, or too long to load again.
    """
    if not isinstance(game, Game):
        raise RecordError(f"Only a Game has a record, not {quote(game)}.")
    if game.is_sample:
        raise RecordError("A sample has no record: its past is unknown. Pickle it instead.")
    actions = [_written(each) for each in game.moments()[1:]]
    record = {"format": FORMAT, **game.rules.to_dict(), "setup": game.setup, "actions": actions}
    record["outcome"] = result_of(game)
    if game.rules.makeup.old_rules:
        record["old_rules"] = game.rules.makeup.old_rules
    try:
        text = json.dumps(record)
    except ValueError as error:
        raise RecordError("The set-up holds a number that is too long for a record.") from error
    check_size(len(text) + 1)  # `save` ends the line
    check_actions(actions, game.rules)
    if len(longest := max(actions, key=len, default="")) > MAX_NOTATION:
        raise RecordError(f"Notation is {MAX_NOTATION} characters at most, not {quote(longest)}.")
    return text


def loads(text: str | bytes) -> Game[Any, Any]:
    """The game that a record holds, with every action played and checked again.

    Raises:
        RecordError: It is no record, does not describe a legal game, or has another outcome
            than the rules give.
    """
    record = parsed(text)
    opened = of_format_1 if whole(record["format"]) == 1 else of_format_2
    # JSON does not tell 2.0 from 2, but Python does, and a variant may mean a float. So numbers
    # stay as they are written wherever the rules take them so.
    try:
        return opened(record)
    except Exception:
        written = {key: record[key] for key in ("options", "setup")}
        if repr(rounded := whole(written)) == repr(written):
            raise
    return opened(record | rounded)


def save(game: Game[Any, Any], path: Path) -> None:
    """Write the game's record to a file. If anything goes wrong, the old file stays whole.

    Raises:
        RecordError: The game has no record, or the file cannot be written.
    """
    data = (dumps(game) + "\n").encode()
    try:
        write_atomically(os.fspath(path), data)
    except (OSError, TypeError, ValueError) as error:
        raise _file_error("write", path, error) from error


def load(path: Path) -> Game[Any, Any]:
    """The game in a record file.

    Raises:
        RecordError: The file cannot be read, or `loads` refuses it.
    """
    try:
        with open(os.fspath(path), "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, TypeError, ValueError) as error:
        raise _file_error("read", path, error) from error
    return loads(data)


def _file_error(verb: str, path: object, error: Exception) -> RecordError:
    name = repr(os.fspath(path)) if isinstance(path, str | os.PathLike) else quote(path)
    return RecordError(f"Cannot {verb} {name[:300]}: {getattr(error, 'strerror', None) or error}.")


def _written(game: Game[Any, Any]) -> str:
    """The last action's notation, after its seat if that chose ahead of the one to move."""
    is_ahead = game.last_mover != game.undo().to_move and not isinstance(
        game.last_action, Resign | Leave
    )
    return f"seat {game.last_mover}: {game.last_action}" if is_ahead else str(game.last_action)
