"""What a player may do, and its notation."""

import re
from collections.abc import Iterable
from functools import lru_cache

import attrs

from kingdoms.core.action import Action
from kingdoms.core.errors import IllegalAction
from kingdoms.games.kingdomino.pieces import Domino, Position


@attrs.frozen
class Place(Action):
    """Add the domino to the kingdom: `place 0,1 0,2`.

    Attributes:
        a: The row and column for its half `a`.
        b: The row and column for its half `b`.
    """

    a: Position
    b: Position

    def __str__(self) -> str:
        return f"place {self.a[0]},{self.a[1]} {self.b[0]},{self.b[1]}"

    @property
    def label(self) -> str:
        return f"Place the domino on {self.a[0]},{self.a[1]} and {self.b[0]},{self.b[1]}"


@attrs.frozen
class Discard(Action):
    """Give up a domino that fits nowhere: `discard`."""

    @property
    def label(self) -> str:
        return "Discard the domino"


@attrs.frozen
class Claim(Action):
    """Put the king on a free domino of the next column: `claim 17`.

    Attributes:
        number: The domino's number. A labelled domino's is written as its label: `claim A`.
    """

    # It names a piece and is no amount, so a menu may count these moves from 1.
    number: int = attrs.field(metadata={"is_name": True})

    @property
    def label(self) -> str:
        return f"Claim domino {self.number}"


# `Game.play` knows a shared action by identity, which is quicker than comparing.
DISCARD = Discard()
claim = lru_cache(maxsize=1024)(Claim)


def read(notation: str, box: Iterable[Domino]) -> Action | None:
    """The action that lower-case text spells."""
    word, _, rest = notation.partition(" ")
    if word == "place":
        if found := re.fullmatch(r"([-+]?\d+),([-+]?\d+) ([-+]?\d+),([-+]?\d+)", rest):
            a_row, a_column, b_row, b_column = map(int, found.groups())
            return Place((a_row, a_column), (b_row, b_column))
        raise IllegalAction("unreadable", "Give row,column for each half, as in 'place 0,1 0,2'.")
    if word == "claim":
        label = rest.lstrip("0") or "0" if rest.isdecimal() else rest
        for domino in box:
            if domino.label.lower() in (rest, label):
                return Claim(domino.number)
        if rest.isdecimal() and not any(domino.number == int(rest) for domino in box):
            return Claim(int(rest))
        raise IllegalAction("unreadable", "Give a domino's number, as in 'claim 17'.")
    return DISCARD if notation == "discard" else None
