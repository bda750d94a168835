"""Trying one law on one game, and telling the user what went wrong."""

import json
import textwrap
import traceback
from collections.abc import Mapping
from os.path import basename
from random import Random
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple

import attrs

from kingdoms.core.action import Resign
from kingdoms.core.errors import KingdomsError
from kingdoms.core.messages.plain import plain
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.records import dumps
from kingdoms.core.stacking.building import changed_options
from kingdoms.core.support.words import plural, printable
from kingdoms.testing.law import Broken, Law
from kingdoms.testing.laws.of_play import immutable, legality
from kingdoms.testing.playouts import AnyGame

WIDTH, HEIGHT = 79, 23  # a terminal, with a line left for its prompt
MOST_LINES = 5  # of one paragraph
CUT = " ..."
CHECK = "kingdoms.testing.check_game(game)"
LIBRARIES = ("attr", "kingdoms", "")  # the last is generated code
CRASH = (
    "A hook raises an error, lacks its `return`, or reads a Key before anything is put under it. "
    "A variant's first state belongs in `lay_out`, since `start` calls other hooks."
)


class Failure(NamedTuple):
    """A law, and the game that breaks it. There is no game if it could not even start."""

    law: Law
    game: AnyGame | None
    error: Exception

    @property
    def length(self) -> int:
        return self.game.number if self.game else 0


def try_law(law: Law, game: AnyGame) -> Failure | None:
    """The law's verdict. Its luck comes from the game, so that the same game fails again."""
    try:
        law.test(game, Random(game.number))
    except Exception as error:
        # These two play the game on, so a hook that crashes may do so in either.
        if law in (immutable, legality) and not isinstance(error, Broken):
            return crash(game, error)
        return Failure(law, game, error)
    return None


def crash(game: AnyGame | None, error: Exception) -> Failure:
    """The failure for an error in play."""
    is_mutation = isinstance(error, attrs.exceptions.FrozenError) or "unhashable" in str(error)
    return Failure(immutable if is_mutation else legality, game, error)


def report(failure: Failure, start: str) -> AssertionError:
    """The error that names the law, its cause, and lines that show the fault, all on one screen."""
    law, game, error = failure
    detail, cause = str(error), law.usual_cause
    if isinstance(error, Broken):
        cause = error.cause or cause
    elif not isinstance(error, KingdomsError):
        said = textwrap.shorten(f"{type(error).__name__}: {error}", 3 * WIDTH, placeholder=CUT)
        detail = f"{said.rstrip(':.')}. {_place(error)}"
        cause = cause if law is immutable else CRASH
    # Under `python -OO` a law has lost its words, which are its docstring.
    paragraphs = [
        f"The law '{law.name}' is broken" + (f": {law.says}" if law.says else "."),
        detail,
    ]
    if cause:
        paragraphs.append(f"Usual cause: {cause}")
    words = "\n\n".join(map(_filled, paragraphs))
    shown = _listed(start, game)
    if _height(f"{words}\n\n{shown}") > HEIGHT or (game and not _is_plain(game)):
        shown = _saved(game, law) if game else "No game could be started."
    assertion = AssertionError(f"{words}\n\n{shown}")
    assertion.__cause__ = None if isinstance(error, Broken) else error
    return assertion


def _filled(words: str) -> str:
    return textwrap.fill(
        printable(words), WIDTH, break_on_hyphens=False, max_lines=MOST_LINES, placeholder=CUT
    )


def _height(text: str) -> int:
    return sum(len(line) // (WIDTH + 1) + 1 for line in text.splitlines())


def _listed(start: str, game: AnyGame | None) -> str:
    """Lines that play the game from its start, and check it."""
    lines = [f"game = {start}", *(_replay(game) if game else ())]
    return _to_run("The shortest game found, to run after your own definitions:", lines)


def _saved(game: AnyGame, law: Law) -> str:
    """Lines that load the game from a new file, and check it."""
    try:
        record = json.loads(dumps(game))
        del record["outcome"]  # which faulty rules, or their cure, may not give again
        with NamedTemporaryFile(prefix=f"{law.name}-", suffix=".json", delete=False) as file:
            file.write(json.dumps(record).encode())
    except Exception as error:  # the rules are broken, and nothing may hide the report of that
        return _filled(f"The game can neither be shown here nor saved: {error}")
    length = plural(game.number, "action")
    heading = f"The shortest game found has {length}. After your own definitions, run:"
    return _to_run(heading, [f"game = kingdoms.load({file.name!r})", CHECK])


def _to_run(heading: str, lines: list[str]) -> str:
    code = "\n".join(["import kingdoms.testing", *lines])
    return f"{heading}\n\n{textwrap.indent(code, '    ')}"


def _place(error: Exception) -> str:
    """The last line of the user's own that ran, or else the last of all."""
    frames = [*traceback.walk_tb(error.__traceback__)]
    packages = [frame.f_globals.get("__name__", "").partition(".")[0] for frame, _ in frames]
    theirs = [at for at, name in zip(frames, packages, strict=True) if name not in LIBRARIES]
    frame, line = (theirs or frames)[-1]
    return f"Raised in {frame.f_code.co_name}, {basename(frame.f_code.co_filename)}, line {line}."


def starting_call(rules: AnyRuleset, seed: int | None, setup: Mapping[str, Any] | None) -> str:
    """The call that starts a game."""
    given: dict[str, object] = {"players": rules.players, **changed_options(rules)}
    given |= plain(rules.makeup.own_pieces)
    given |= {key: value for key, value in [("seed", seed), ("setup", setup)] if value is not None}
    keywords = "".join(f", {name}={value!r}" for name, value in given.items())
    return f"kingdoms.new_game({json.dumps(rules.name)}{keywords})"


def _is_plain(game: AnyGame) -> bool:
    """Whether its set-up and a list of moves give it again."""
    movers = zip(game.steps(), game.history, strict=True)
    in_turn = (isinstance(a, Resign) or seat == before.to_move for (before, a), (seat, _) in movers)
    return not game.is_sample and not game.absent and all(in_turn)


def _replay(game: AnyGame) -> list[str]:
    steps = [action for _, action in game.history if not isinstance(action, Resign)]
    if steps:
        rows = [""]
        for action in steps:
            word = f" {json.dumps(str(action))},"
            if len(rows[-1] + word) > WIDTH - 8:
                rows.append("")
            rows[-1] += word
        lines = [
            "for action in [",
            *(f"   {row}" for row in rows),
            "]:",
            "    game = game.play(action)",
        ]
    else:
        lines = []
    if isinstance(game.last_action, Resign):
        lines.append(f"game = game.resign({game.last_action.seat})")
    return [*lines, CHECK]
