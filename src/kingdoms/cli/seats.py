"""Who plays: the bots of `--seats` and the names of `--names`."""

import csv
import re
from contextlib import suppress
from functools import partial
from inspect import signature
from typing import Any

from kingdoms.cli.loading import loaded_bots
from kingdoms.cli.options import named
from kingdoms.core.errors import KingdomsError
from kingdoms.core.protocol import Bot
from kingdoms.core.support.scalars import scalar
from kingdoms.core.support.words import printable, quote
from kingdoms.drawing.names import Names


def split_seats(written: str) -> list[str]:
    """The seats of `human,mcts:iterations=200`."""
    seats = [seat.strip() for seat in written.split(",")]
    if not all(seats):
        raise KingdomsError(f"Name every seat, as in --seats greedy,random, not {quote(written)}.")
    return seats


def split_names(written: str) -> Names:
    """The names of `Ann,Bo`. One with a comma goes in double quotes."""
    return Names(next(csv.reader([printable(written)], skipinitialspace=True)))


def parse_names(written: str | None, players: int, saved: object = None) -> Names:
    """The names of `Ann,Bo`, or else those that a record was saved with, or else none."""
    if written is None:
        with suppress(KingdomsError):  # another program may keep something else under that key
            if isinstance(saved, list) and len(saved) == players:
                return Names(saved)
        return Names([None] * players)
    names = split_names(written)
    names.check_count(players)
    return names


def parse_seat(seat: str) -> tuple[str, dict[str, Any]]:
    """The name and options of `mcts:iterations=200`."""
    name, *written = seat.split(":")
    return name.strip().lower().replace("_", "-"), _options(written)


def _options(written: list[str]) -> dict[str, Any]:
    return {key: scalar(text) for key, text in named(written).items()}


def make_bot(seat: str) -> Bot:
    """The bot that a seat names: a saved one, one from a `--load` file, or the library's."""
    from kingdoms.bots.named import bot, is_path

    if is_path(seat):
        path, *written = re.split(r":(?=[\w -]+=)", seat)  # a path may have a colon of its own
        return bot(path, **_options(written))
    name, options = parse_seat(seat)
    if name not in loaded_bots:
        return bot(name, **options)
    own = loaded_bots[name]
    try:
        signature(own).bind("view", "rng", **options)
    except TypeError as error:
        raise KingdomsError(f"The bot {name} {error}.") from error
    return partial(own, **options) if options else own
