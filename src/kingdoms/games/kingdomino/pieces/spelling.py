"""The players' words for a square, which every reader of grids, boxes and quests shares."""

import re
from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import closest, listing, quote
from kingdoms.games.kingdomino.pieces.squares import (
    MAX_CROWNS,
    Square,
    Terrain,
    Token,
    folded,
    with_tokens,
)

MAX_CELL = 200

GAPS = {"", ".", "-", "--", "–", "—", "−", "_", "·"}
GAP_WORDS = {"empty", "gap", "blank", "none", "x"}
CASTLE_WORDS = {"c", "castle", "home", "start", "startingtile", "château", "chateau", "castillo"}
OTHER_NAMES = {
    Terrain.WHEAT: "wheatfield field farm farmland",
    Terrain.FOREST: "wood woodland tree",
    Terrain.LAKE: "ocean sea water",
    Terrain.GRASS: "grassland meadow pasture plain",
    Terrain.SWAMP: "swampland marsh",
    Terrain.MINE: "goldmine mountain",
}
TRANSLATIONS = {  # French and Spanish
    Terrain.WHEAT: "blé ble champ trigo campo",
    Terrain.FOREST: "forêt foret bosque",
    Terrain.LAKE: "lac mer eau lago agua",
    Terrain.GRASS: "prairie plaine pradera",
    Terrain.SWAMP: "marais marécage marecage pantano",
    Terrain.MINE: "montagne mina montaña",
}
LATER_NAMES = {*" ".join(["farm farmland woodland tree plain", *TRANSLATIONS.values()]).split()}
# Those who say "mountain" may call the swamp a mine, and those who say "wheat" the grass a field.
SECOND_MEANINGS = {"mine": Terrain.SWAMP, "field": Terrain.GRASS}
WORDS = r"[^\W\d_]+(?:[ _-][^\W\d_]+){0,3}"
SQUARE = re.compile(rf"(?:([0-9])[ :-]?)?({WORDS})(?:[ :(_-]*([0-9])(?: ?([^\W\d_]+))?\)?)?")


class TwoMeanings(NamedTuple):
    """A word that is used beside a rival for its terrain, and the other that it may mean."""

    word: str
    rival: str
    other: Terrain

    def __str__(self) -> str:
        return (
            f"{self.word!r} and {self.rival!r} are one terrain here, but there is no {self.other}. "
            f"Write {self.other} if that is what {self.word!r} means, or use one word for both."
        )


class Spelling:
    """The reader of squares for one set of pieces. Of two terrains, the later has a shared name."""

    def __init__(
        self, terrains: Iterable[Terrain], tokens: Iterable[Token] = (), castle: str = "castle"
    ) -> None:
        self.terrains: dict[str, Terrain] = {}
        self._suggested = [castle]
        for terrain in terrains:
            self.terrains[terrain.letter.lower()] = terrain
            names = [folded(terrain), *OTHER_NAMES.get(terrain, "").split()]
            self._suggested += names
            for name in [*names, *TRANSLATIONS.get(terrain, "").split()]:
                self.terrains[name] = self.terrains[name + "s"] = terrain
        self.tokens = {folded(token.name): token for token in tokens}
        self.castle = castle
        self._castles = {*CASTLE_WORDS, folded(castle), folded(castle)[:1]} - self.terrains.keys()
        self._gaps = GAP_WORDS - self.terrains.keys()

    def of_format_1(self) -> "Spelling":
        """The fewer words that such a record's grids were read with. Any other may be a title."""
        old = copy(self)
        later = {*LATER_NAMES, *(f"{word}s" for word in LATER_NAMES)}
        old.terrains = {
            word: terrain
            for word, terrain in self.terrains.items()
            if word not in later or terrain not in OTHER_NAMES
        }
        old._suggested = [word for word in self._suggested if word not in later]
        old._castles = self._castles & {"c", "castle", folded(self.castle), folded(self.castle)[:1]}
        return old

    def is_castle(self, cell: str) -> bool:
        """Whether it is the castle, which some files give a count of no crowns."""
        word, count, _ = _parts(cell)
        return word in self._castles and not count

    def is_gap(self, cell: str) -> bool:
        """Whether it is an empty square."""
        word, count, _ = _parts(cell)
        return (
            cell.removesuffix("0").rstrip() in GAPS - {""}
            or not cell
            or (word in self._gaps and not count)
        )

    def is_known(self, cell: str) -> bool:
        """Whether it is the castle, a gap, or a square whatever lies on it."""
        return self.is_castle(cell) or self.is_gap(cell) or bool(self.land(cell))

    def land(self, cell: str) -> Square | None:
        """The square that a cell shows, if any, without what lies on it."""
        return self._printed(cell.split("+")[0])

    def square(self, cell: str, *, in_grid: bool = True) -> Square:
        """The square that a cell shows.

        Raises:
            KingdomsError: It shows none. The message says what to write.
        """
        land, *names = cell[:MAX_CELL].split("+")
        square = self._printed(land)
        if square is None or len(cell) > MAX_CELL:
            raise KingdomsError(f"{quote(cell)} is no square. {self._advice(land, in_grid)}")
        tokens = square.tokens
        for name in names:
            # On wheat, a `wheat-building` need not say so again.
            token = self.tokens.get(folded(name)) or self.tokens.get(folded(square.terrain + name))
            if token is None or not name.strip():
                raise KingdomsError(f"{quote(cell)} is no square. {self._token_advice(name)}")
            tokens += (token,)
        return with_tokens(square.printed, tokens)

    def halves(self, text: str) -> tuple[Square, Square] | None:
        """The two squares of a domino, if there is just one way to read them."""
        if pair := self.cut(text):
            return self.square(pair[0]), self.square(pair[1])
        return None

    def cut(self, text: str) -> tuple[str, str] | None:
        """The words for each half of a domino, if there is just one way to part them."""
        text = re.sub(r"\s*\+\s*", "+", text.strip()) if len(text) <= MAX_CELL else ""
        for mark in r"\s*[,;|/]\s*", r"\s+", r"\s*[-+&]\s*":
            readings = [(text[: cut.start()], text[cut.end() :]) for cut in re.finditer(mark, text)]
            if sound := [pair for pair in readings if all(map(self.land, pair))]:
                return sound[0] if len(sound) == 1 else None
        return None

    def two_meanings(self, cells: Iterable[str]) -> TwoMeanings | None:
        """A word among these that may well stand for a terrain which they otherwise lack."""
        words = {_parts(cell.split("+")[0])[0] for cell in {*cells}} & self.terrains.keys()
        lacking = {*self.terrains.values()} - {self.terrains[word] for word in words}
        for word, other in SECOND_MEANINGS.items():
            if other in lacking and words & {word, word + "s"}:
                usual = self.terrains.get(word)
                rivals = [w for w in words if self.terrains[w] == usual and word not in w and w[1:]]
                if rivals:
                    return TwoMeanings(word, min(rivals), other)
        return None

    def misspelt(self, cell: str) -> str | None:
        """The name that a word is very close to, if any."""
        word = re.sub(r"[\W\d_]", "", cell[:40].split("+")[0])
        return closest(word, self._suggested, 0.8) if len(word) > 2 else None

    def _printed(self, cell: str) -> Square | None:
        word, count, unit = _parts(cell)
        terrain = self.terrains.get(word)
        if terrain is None or count > MAX_CROWNS:
            return None
        crown = terrain.crown
        if unit.removesuffix("s") not in ("", "crown", crown and crown.name):
            return None
        if crown and not crown.crowns:
            return with_tokens(Square(terrain), (crown,) * count)
        return Square(terrain, count)

    def _advice(self, cell: str, in_grid: bool) -> str:
        word = re.sub(r"[\W\d_]", "", cell.lower())
        if not cell.strip():
            return "Join a token to its square with a plus and no spaces."
        if in_grid and word in self._castles | self._gaps:
            return f"Nothing goes on the {self.castle} or in a gap."
        if terrain := self.terrains.get(word):
            return f"Give one count of crowns, from 0 to {MAX_CROWNS}, as in {terrain.letter}2."
        if token := next((t for name, t in self.tokens.items() if word.endswith(name)), None):
            return f"Join a token to its square with a plus, as in {self._letters()[0]}1+{token}."
        if close := self.misspelt(cell):
            return f"Did you mean {close!r}?"
        letters = listing(self._letters(), "or")
        if not in_grid:
            return f"Write {letters} with any crowns, or name the variant that brings this terrain."
        return f"Write {letters} with any crowns, C for the {self.castle} or . for a gap."

    def _token_advice(self, name: str) -> str:
        names = [token.name for token in self.tokens.values()]
        if not names:
            return "These rules have no tokens: name the variant that brings them."
        if close := closest(name.strip(), names, 0.75):
            return f"Did you mean {close!r}?"
        return f"The tokens are {listing(names)}."

    def _letters(self) -> list[str]:
        return [*dict.fromkeys(terrain.letter for terrain in self.terrains.values())]


def _parts(cell: str) -> tuple[str, int, str]:
    """A cell's name, the count before or after it, and what it calls the things counted."""
    found = SQUARE.fullmatch(cell.strip().lower()) if len(cell) < 50 else None
    if not found or (found[1] and found[3]):
        return "", 0, ""
    return folded(found[2]), int(found[1] or found[3] or 0), found[4] or ""


PRINTED = Spelling(Terrain)
