"""What a square shows: its terrain, its crowns, and the tokens that lie on it."""

from __future__ import annotations

import re
from enum import EnumType, StrEnum
from typing import Any, NamedTuple, NotRequired, TypedDict

import attrs

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import quote

MAX_CROWNS = 3
MAX_WITH_TOKENS = 7
SIZES = (3, 9)  # the least and the most squares along the side of a kingdom

Position = tuple[int, int]
"""Row and column, counted from the castle downward and to the right."""


@attrs.frozen
class Token:
    """Something that lies on a square: `Token("giant", crowns=-1)`.

    Attributes:
        name: A word or a few, joined by hyphens. A grid writes it after a plus: `W2+giant`.
        emblem: What is drawn on it, as for a `Mark`.
        colour: `#rrggbb`, or a plain colour's name.
        crowns: How many crowns it adds to its square. Less than 0 covers that many.
        text: What its face says. A token with a text is drawn as a tile.
    """

    name: str
    emblem: str = ""
    colour: str = ""
    crowns: int = 0
    text: str = ""

    def __attrs_post_init__(self) -> None:
        _check_look("token", self.name, r"[^\W\d_][^\W_]*(-[^\W_]+)*", self.colour, self.emblem)
        if type(self.crowns) is not int or abs(self.crowns) > MAX_WITH_TOKENS:
            raise KingdomsError(
                f"A token's crowns are from -{MAX_WITH_TOKENS} to {MAX_WITH_TOKENS}, "
                f"not {quote(self.crowns)}."
            )

    def __str__(self) -> str:
        return self.name


class Terrain(StrEnum):
    """What a square shows. These are the printed six, and `Terrain.new` makes others."""

    WHEAT = "wheat"
    FOREST = "forest"
    LAKE = "lake"
    GRASS = "grass"
    SWAMP = "swamp"
    MINE = "mine"

    @staticmethod
    def new(
        name: str, *, colour: str, letter: str = "", emblem: str = "", crown: Token | None = None
    ) -> Terrain:
        """A terrain of a variant's own. It is known only to the rulesets that use it.

        Args:
            name: A word or a few, joined by hyphens.
            colour: Its ground: `#rrggbb`, or a plain colour's name.
            letter: What stands for it in a grid; by default its initial. `C` is the castle's.
            emblem: What is drawn on it, as for a `Mark`.
            crown: What it shows in place of crowns, such as a fire. If that token is worth no
                crown, the number after its letter counts those tokens, and they do not score.

        Raises:
            KingdomsError: One of these is wrong.
        """
        _check_look("terrain", name, r"[^\W\d_]+(-[^\W\d_]+)*", colour, emblem)
        letter = letter or name[0]
        if not isinstance(letter, str) or not re.fullmatch("[ABD-Zabd-z]", letter):
            raise KingdomsError(
                f"Give {name} a letter from A to Z, but not the castle's C: not {quote(letter)}."
            )
        if crown is not None and not (isinstance(crown, Token) and crown.crowns in (0, 1)):
            raise KingdomsError(f"A crown is a Token worth 0 or 1 crowns, not {quote(crown)}.")
        return _added(name, _Look(letter.upper(), colour, emblem or name, crown))

    @property
    def letter(self) -> str:
        """The capital that stands for it in a grid."""
        return self._look().letter

    @property
    def colour(self) -> str:
        """The colour of its ground."""
        return self._look().colour

    @property
    def emblem(self) -> str:
        """What is drawn on it."""
        return self._look().emblem

    @property
    def crown(self) -> Token | None:
        """What it shows in place of crowns, if anything."""
        return self._look().crown

    def _look(self) -> _Look:
        return _LOOKS[self]


class _Look(NamedTuple):
    letter: str
    colour: str
    emblem: str
    crown: Token | None


_COLOURS = ["#efce68", "#367349", "#4a9ad4", "#a9d277", "#9a8a6c", "#4d4a55"]
_LOOKS = {
    terrain: _Look(terrain[0].upper(), colour, terrain.value, None)
    for terrain, colour in zip(Terrain, _COLOURS, strict=True)
}


def _check_look(kind: str, name: object, pattern: str, colour: str, emblem: object) -> None:
    if not (isinstance(name, str) and len(name) <= 30 and re.fullmatch(pattern, name)):
        raise KingdomsError(
            f"A {kind}'s name is words joined by hyphens, of 30 letters at most, not {quote(name)}."
        )
    if colour or kind == "terrain":
        from kingdoms.drawing.colours import rgb

        rgb(colour)  # checks it
    if not isinstance(emblem, str):
        raise KingdomsError(f"An emblem is a name or a character, not {quote(emblem)}.")


class _Own:
    """What sets a variant's terrain apart: two of one name are equal only if they look alike."""

    _own: _Look

    def _look(self) -> _Look:
        return self._own

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Terrain) and self._own != other._look():
            return False
        return str.__eq__(str(self), other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return _added, (str(self), self._own)

    def __repr__(self) -> str:
        return f"<Terrain {self}>"


# An enum's own metaclass refuses subclasses, and a new member would show in every game.
_OwnTerrain: Any = type.__new__(EnumType, "Terrain", (_Own, Terrain), {})


def _added(name: str, look: _Look) -> Terrain:
    terrain: Any = str.__new__(_OwnTerrain, name)
    terrain._name_, terrain._value_, terrain._own = name.upper().replace("-", "_"), name, look
    return terrain  # type: ignore[no-any-return]


class SquareJson(TypedDict):
    """Half a domino, with any tokens that lie on it."""

    terrain: str
    crowns: int
    tokens: NotRequired[list[str]]


class Square(NamedTuple):
    """Half a domino, with any tokens that lie on it.

    Attributes:
        terrain: What it shows.
        crowns: The crowns that count: from 0 to 3 as printed, and up to 7 with tokens.
    """

    terrain: Terrain
    crowns: int = 0

    @property
    def tokens(self) -> tuple[Token, ...]:
        """What lies on it, in order of name."""
        return ()

    @property
    def printed(self) -> Square:
        """The square without its tokens."""
        return Square(self.terrain, self.crowns - sum([token.crowns for token in self.tokens]))

    def put(self, token: Token) -> Square:
        """The square with one more token.

        Raises:
            KingdomsError: There are too few crowns to cover, or there would be over 7.
        """
        if not isinstance(token, Token):
            raise KingdomsError(f"Only a Token can lie on a square, not {quote(token)}.")
        return with_tokens(self.printed, (*self.tokens, token))

    def take(self, token: Token) -> Square:
        """The square with one such token fewer.

        Raises:
            KingdomsError: It has none.
        """
        tokens = [*self.tokens]
        if token not in tokens:
            raise KingdomsError(f"There is no {token} on {self}.")
        tokens.remove(token)
        return with_tokens(self.printed, tuple(tokens))

    def to_json(self) -> SquareJson:
        data: SquareJson = {"terrain": str(self.terrain), "crowns": self.crowns}
        if self.tokens:
            data["tokens"] = [*map(str, self.tokens)]
        return data

    def __str__(self) -> str:
        terrain, number = self.printed
        tokens, crown = self.tokens, getattr(terrain, "crown", None)
        if crown and not crown.crowns:
            number, tokens = tokens.count(crown), tuple(t for t in tokens if t != crown)
        letter = getattr(terrain, "letter", terrain[0].upper())
        return "+".join([f"{letter}{number or ''}", *map(str, tokens)])


def _square(cls: type[Square], terrain: Terrain, crowns: int = 0) -> Square:
    """`Square("wheat")` equals `Square(Terrain.WHEAT)`, so it has to be drawn like it too."""
    if type(terrain) is str and terrain in _LOOKS:
        terrain = Terrain(terrain)
    return tuple.__new__(cls, (terrain, crowns))


# A named tuple may not define these in its body.
Square.__new__ = _square  # type: ignore[assignment]
Square._make = classmethod(lambda cls, fields: cls(*fields))  # type: ignore[assignment, method-assign]


class _Laden(Square):
    """A square with tokens. They stay out of the tuple, which is always a terrain and crowns."""

    _tokens: tuple[Token, ...]

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self._tokens

    def _replace(self, **changes: Any) -> Square:  # type: ignore[override]
        return _laden(*Square(*self)._replace(**changes), self._tokens)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Laden) and (*self, self._tokens) == (*other, other._tokens)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((*self, *[token.name for token in self._tokens]))

    def __repr__(self) -> str:
        return repr(self.printed) + "".join(f".put({token!r})" for token in self._tokens)


def _laden(terrain: Terrain, crowns: int, tokens: tuple[Token, ...]) -> Square:
    square = _Laden(terrain, crowns)
    square._tokens = tokens
    return square


def with_tokens(printed: Square, tokens: tuple[Token, ...]) -> Square:
    """A printed square with these tokens on it."""
    if not tokens:
        return printed
    crowns = printed.crowns + sum([token.crowns for token in tokens])
    if not 0 <= crowns <= MAX_WITH_TOKENS:
        what = "+".join(map(str, [printed, *tokens]))
        if crowns < 0:
            raise KingdomsError(f"{what} covers more crowns than it has.")
        raise KingdomsError(f"{what} has {crowns} crowns, and a square holds {MAX_WITH_TOKENS}.")
    return _laden(printed.terrain, crowns, tuple(sorted(tokens, key=lambda token: token.name)))


def is_square(value: object) -> bool:
    """Whether a kingdom can hold it."""
    if not isinstance(value, Square):
        return False
    most = MAX_WITH_TOKENS if value.tokens else MAX_CROWNS
    return isinstance(value.terrain, Terrain) and value.crowns in range(most + 1)


def checked_size(size: object) -> int:
    """The size, if a kingdom can have it."""
    if type(size) is not int or not SIZES[0] <= size <= SIZES[1]:
        raise KingdomsError(f"A kingdom's size is {SIZES[0]} to {SIZES[1]}, not {quote(size)}.")
    return size


def folded(name: str) -> str:
    """A name without what people vary: its letter case, spaces and hyphens."""
    return re.sub(r"[\s_-]", "", name).lower()
