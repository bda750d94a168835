"""Laws about games as data: records, pickles, and numbers for the adapters."""

import io
import pickle
from functools import lru_cache
from random import Random
from typing import Any

from kingdoms.core.declaring.action_table import written
from kingdoms.core.protocol import AnyRuleset, Ruleset
from kingdoms.core.records import dumps, loads
from kingdoms.core.stacking.registry import find
from kingdoms.encoding.encoder import Encoder
from kingdoms.encoding.numbering import Numbering
from kingdoms.testing.law import When, law, require
from kingdoms.testing.playouts import AnyGame

_numbering, _encoder = lru_cache(maxsize=8)(Numbering), lru_cache(maxsize=8)(Encoder)


@law(When.LAST)
def records(game: AnyGame, rng: Random) -> None:
    """A saved game loads as the same game.

    `start` draws something that JSON changes, such as a tuple or an object, or cannot read back
    what it drew. Draw lists, text and numbers, and build pieces from those.
    """
    rules = game.rules
    # A sample has no record, and a name that has been defined again means other rules now.
    if not game.is_sample and rules.makeup.parts == tuple(
        find(n).means for n in rules.makeup.names
    ):
        loaded = loads(dumps(game))
        require(loaded.setup == game.setup, "The set-up changes in JSON.")
        require(loaded == game and loaded.state == game.state, "The record holds another game.")


@law(When.LAST)
def pickles(game: AnyGame, rng: Random) -> None:
    """Games and views come back from pickle as they went in.

    The state or an action holds a function, a generator, or an object that compares by identity.
    """
    view = game.view(0)
    copy, view_copy, state = _through_pickle((game, view, game.state))
    require(copy == game and copy.state == state == game.state, "Pickling changes the game.")
    require(view_copy == view, "Pickling changes the view.")


def _through_pickle(value: Any) -> Any:
    """Classes stay put: a notebook's have no import path, and workers are sent them whole."""
    classes: list[type] = []

    class Writer(pickle.Pickler):
        def persistent_id(self, obj: object) -> int | None:
            if not isinstance(obj, type):
                return None
            classes.append(obj)
            return len(classes) - 1

    class Reader(pickle.Unpickler):
        def persistent_load(self, pid: int) -> type:
            return classes[pid]

    Writer(stream := io.BytesIO()).dump(value)
    return Reader(io.BytesIO(stream.getvalue())).load()


@law(When.ALWAYS)
def numbering(game: AnyGame, rng: Random) -> None:
    """`all_actions`, if the game has it, lists every legal action once.

    A variant adds an action. The adapters give each action a number, so add it to `all_actions`.
    """
    if game.rules.makeup.game.all_actions is not Ruleset.all_actions or _lists_by_hand(game.rules):
        _numbering(game.rules).numbers(game.legal_actions)


@law(When.OFTEN)
def encoding(game: AnyGame, rng: Random) -> None:
    """`encode`, if the game has it, gives rows of a fixed length that show all of a view.

    A variant shows state of its own. The adapters give a view as numbers, so add a row to `encode`.
    """
    if type(game.rules).encode is not Ruleset.encode:
        _encoder(game.rules).encode(game.view(rng.choice([None, *range(game.rules.players)])))


def _lists_by_hand(rules: AnyRuleset) -> bool:
    """Whether a variant has numbered the actions of a game that numbers none."""
    hooks = (vars(part).get("all_actions") for part in rules.makeup.parts)
    return any(map(written, hooks))
