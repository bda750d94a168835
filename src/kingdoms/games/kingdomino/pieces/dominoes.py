"""Dominoes, and the printed 48."""

from __future__ import annotations

import re
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple, NotRequired, TypedDict

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import quote
from kingdoms.games.kingdomino.pieces.squares import MAX_CROWNS, Square, SquareJson, Terrain

if TYPE_CHECKING:
    from kingdoms.games.kingdomino.pieces.spelling import Spelling


class _Back(int):
    """A domino's number, with the label and marks that go wherever the number does.

    It prints as its label, so that `Claim(domino.number)` is `claim A` in any variant's code.
    """

    label: str
    marks: tuple[str, ...]

    def __str__(self) -> str:
        return self.label

    def __format__(self, spec: str) -> str:
        return format(int(self) if self.label == str(int(self)) else self.label, spec)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Back) and (self.label, self.marks) != (other.label, other.marks):
            return False
        return int(self) == other if type(other) is not _Back else int(self) == int(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__


class DominoJson(TypedDict):
    """A domino. One from a box of your own has a `label` and `marks`."""

    number: int
    a: SquareJson
    b: SquareJson
    label: NotRequired[str]
    marks: NotRequired[list[str]]


class Domino(NamedTuple):
    """A numbered pair of squares.

    Attributes:
        number: Lower numbers go higher in a column. A labelled domino's may be below 0.
        a: The half whose position a placement gives first.
        b: The other half.
    """

    number: int
    a: Square
    b: Square

    @classmethod
    def parse(cls, number: int, halves: str) -> Domino:
        """A domino from its halves as a grid writes them: `Domino.parse(49, "W1 M")`.

        Raises:
            KingdomsError: The number is not whole, or the text is not two squares.
        """
        from kingdoms.games.kingdomino.pieces.spelling import PRINTED  # play reads no text

        if type(number) is not _Back and (type(number) is not int or number < 0):
            raise KingdomsError(f"A domino's number is 0 or more, not {quote(number)}.")
        return cls(number, *halves_of(halves, PRINTED))

    @property
    def label(self) -> str:
        """What players call it, as in `claim A`: its number, unless it is labelled."""
        return str(self.number)

    @property
    def marks(self) -> tuple[str, ...]:
        """The names of the marks that it bears, to which a variant gives their meaning."""
        return self.number.marks if isinstance(self.number, _Back) else ()

    def labelled(self, label: str) -> Domino:
        """The domino with a label of up to eight letters and digits. It sorts as before.

        Raises:
            KingdomsError: The label is not such a word.
        """
        if not (isinstance(label, str) and label.isalnum() and len(label) <= 8):
            raise KingdomsError(f"A label is up to 8 letters and digits, not {quote(label)}.")
        return self._with_back(label, self.marks)

    def marked(self, *marks: str) -> Domino:
        """The domino with more marks, each a word or a few joined by hyphens.

        Raises:
            KingdomsError: A mark is not such a name.
        """
        for mark in marks:
            if not (isinstance(mark, str) and re.fullmatch(r"(?=.{,30}$)\w+(-\w+)*", mark)):
                raise KingdomsError(f"A mark is a few words joined by hyphens, not {quote(mark)}.")
        return self._with_back(self.label, (*self.marks, *marks))

    def _with_back(self, label: str, marks: tuple[str, ...]) -> Domino:
        if not marks and label == str(int(self.number)):
            return self._replace(number=int(self.number))
        back = _Back(self.number)
        back.label, back.marks = label, marks
        return self._replace(number=back)

    def to_json(self) -> DominoJson:
        number, a, b = self
        data: DominoJson = {"number": int(number), "a": a.to_json(), "b": b.to_json()}
        if type(number) is _Back:
            data["label"], data["marks"] = self.label, [*self.marks]
        return data

    def __str__(self) -> str:
        return f"{self.number} ({', '.join([f'{self.a} {self.b}', *self.marks])})"

    def __repr__(self) -> str:
        number, a, b = self
        others = [
            x for x in (a, b) if isinstance(x, Square) and (x.tokens or x[0] not in [*Terrain])
        ]
        if others or type(number) is _Back:
            return f"<Domino {self}>"
        return f"Domino.parse({number}, '{a} {b}')"


def halves_of(text: object, spelling: Spelling) -> tuple[Square, Square]:
    """The two squares that the text names."""
    if halves := isinstance(text, str) and spelling.halves(text):
        return halves
    raise KingdomsError(
        f"A domino is two squares such as 'W1 M', each with {MAX_CROWNS} crowns at most, "
        f"not {quote(text)}."
    )


def letter_order(label: str) -> int | None:
    """Where one letter sorts: above every number, A first."""
    return ord(label.upper()) - ord("Z") - 1 if re.fullmatch("[A-Za-z]", label) else None


Pile = tuple[Domino, ...]
_last_merged: tuple[Pile, Pile, Pile] = (), (), ()


def in_order(one: Pile, other: Pile) -> Pile:
    """Two piles as one, by number. Every view in a round asks for the same two."""
    global _last_merged
    last = _last_merged
    if last[0] is not one or last[1] is not other:
        last = _last_merged = one, other, tuple(sorted(one + other, key=itemgetter(0)))
    return last[2]


_PRINTED = """
    W W,  W W,  F F,  F F,  F F,  F F,  L L,  L L,  L L,  G G,  G G,  S S,
    W F,  W L,  W G,  W S,  F L,  F G,  W1 F, W1 L, W1 G, W1 S, W1 M, F1 W,
    F1 W, F1 W, F1 W, F1 L, F1 G, L1 W, L1 W, L1 F, L1 F, L1 F, L1 F, W G1,
    L G1, W S1, G S1, M1 W, W G2, L G2, W S2, G S2, M2 W, S M2, S M2, W M3
"""

_SQUARES = {
    f"{terrain.letter}{crowns or ''}": Square(terrain, crowns)
    for terrain in Terrain
    for crowns in range(MAX_CROWNS + 1)
}
DOMINOES = tuple(
    Domino(number, *[_SQUARES[half] for half in halves.split()])
    for number, halves in enumerate(_PRINTED.split(","), 1)
)
