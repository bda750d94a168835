"""What tells one token from another.

A view has no past, so a look is worked out from the token's name alone, and holds all game. Only
where two on the table would still be alike does the later one give way.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count
from zlib import crc32

from kingdoms.core.declaring.mark import Mark
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import quote, suggestion
from kingdoms.drawing.colours import NAMED, shade
from kingdoms.drawing.emblems import EMBLEMS
from kingdoms.drawing.text import printable, width

MOST_LETTERS = 3
SIGNS = "abcdefghijklmnopqrstuvwxyz*#$%&@=~^!<>"
DISCS = (
    *("#d9b36c", "#f2a7a0", "#9cc7f0", "#a9d99a", "#d3b3ee", "#f6e27a"),
    *("#8fdcd4", "#f7b977", "#f3b5d6", "#cfd3d9", "#fff6e0"),
)


def emblems(mark: Mark) -> list[str]:
    """The names of a mark's emblems, or the letters that stand for them, the main one first."""
    if not mark.emblem:
        words = printable(mark.name).lower().split()
        known = (name for name in [*words, *(word[:-1] for word in words)] if name in EMBLEMS)
        return [next(known, None) or letters(mark.name)]
    names = str(mark.emblem).split()
    for name in names:
        if name.lower() not in EMBLEMS and len(name) > MOST_LETTERS:
            raise RulesetError(f"There is no emblem {quote(name)}. {suggestion(name, EMBLEMS)}")
    if not 0 < len(names) <= 3:
        raise RulesetError(f"{quote(mark.name)} needs one to three emblems, not {len(names)}.")
    return [name.lower() if name.lower() in EMBLEMS else name for name in names]


def colour(mark: Mark) -> str:
    """The colour of a mark's main emblem."""
    if chosen := chosen_colour(mark):
        return chosen
    if (main := emblems(mark)[0]) in EMBLEMS:
        return EMBLEMS[main].colour
    return DISCS[crc32(_name(mark).encode()) % len(DISCS)]


def chosen_colour(mark: Mark) -> str:
    """The colour that a mark is given, or that its name says, as `red flag` does."""
    return mark.colour or next((word for word in _words(_name(mark)) if word in NAMED), "")


def letters(name: object, most: int = MOST_LETTERS) -> str:
    """`Man` for a manor, `OMi` for an old mill, `To2` for tower 2."""
    first, *others = [word.capitalize() for word in _words(printable(name))]
    tail = others[-1][: most - 1] if others else ""
    found = first[: most - len(tail)] + tail
    while width(found) > most and found[1:]:
        found = found[:-1]
    # In lower case, `Key` would be the name of an emblem.
    return found[0] + found[2:] if found.lower() in EMBLEMS else found


def spellings(name: str, most: int = MOST_LETTERS) -> Iterator[str]:
    """A name's `letters`, and then no end of others, for when those are taken."""
    own = letters(name, most)
    ends = chain("".join(_words(printable(name)))[len(own) :], map(str, count(2)))
    yield own
    yield from (own[: max(most - len(end), 0)] + end for end in ends)


def signs(name: str) -> Iterator[str]:
    """Single characters for a name, for a grid of text: its initial, and then no end of others."""
    yield from (letter for letter in name.lower() + SIGNS if letter in SIGNS)
    yield from (c for c in map(chr, count(0xE0)) if c.islower() and width(c) == 1)


def told_apart(names: Iterable[str], ways: Callable[[str], Iterable[str]]) -> dict[str, str]:
    """For each name in turn, the first of the ways to write it that is still free."""
    found: dict[str, str] = {}
    for name in dict.fromkeys(names):
        found[name] = next(way for way in ways(name) if way not in found.values())
    return found


class Looks:
    """Gives each token of one picture a look of its own.

    Args:
        declared: The tokens that the rules list, whose looks are settled for the whole game.
        lying: Any others that are on the table.
    """

    def __init__(self, declared: Iterable[Mark] = (), lying: Iterable[Mark] = ()) -> None:
        self._emblems: dict[tuple[str, str, str], str] = {}
        owners: dict[tuple[str, str], str] = {}
        for mark in [*declared, *sorted(lying, key=_name)]:
            if (kind := _kind(mark)) not in self._emblems and (name := _name(mark)):
                # Letters are never left to differ by the colour that their name happens to give.
                is_plain = emblems(mark)[0] not in EMBLEMS and not chosen_colour(mark)
                ink = "" if is_plain else shade(colour(mark))
                self._emblems[kind] = next(
                    way for way in _ways(mark) if owners.setdefault((way, ink), name) == name
                )

    def of(self, mark: Mark) -> Mark:
        """The mark as it is to be drawn, wherever it is: on a piece, in a row or as a counter."""
        return mark.replace(emblem=self._emblems.get(_kind(mark), mark.emblem))


def _ways(mark: Mark) -> Iterator[str]:
    """A mark's own emblems, and then the same with other letters, or with a letter at its feet."""
    own = emblems(mark)
    yield " ".join(own)
    if own[0] in EMBLEMS:
        words = [word for word in _words(_name(mark)) if word not in own] or own
        tags = chain((letter.upper()[0] for letter in "".join(words)), map(str, count(2)))
        yield from (" ".join([*own[:2], tag]) for tag in tags)
    else:
        others = (way for way in spellings(mark.name) if way.lower() not in EMBLEMS)
        yield from (" ".join([way, *own[1:]]) for way in others)


def _kind(mark: Mark) -> tuple[str, str, str]:
    return _name(mark), str(mark.emblem), str(mark.colour)


def _name(mark: Mark) -> str:
    return " ".join(printable(mark.name).lower().split())


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name) or name.split()[:1] or ["?"]
