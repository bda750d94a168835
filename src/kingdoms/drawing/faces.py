"""What a declared deck's cards look like, and what kinds they come in. A card is any value."""

import re
from collections.abc import Collection
from contextlib import suppress
from enum import Enum, IntEnum
from functools import lru_cache
from typing import Any

import attrs

from kingdoms.core.declaring.mark import Mark
from kingdoms.core.errors import RulesetError
from kingdoms.core.messages.phrases import spelt
from kingdoms.drawing.captions import describe
from kingdoms.drawing.colours import NAMED, shade
from kingdoms.drawing.looks import chosen_colour, emblems
from kingdoms.drawing.text import printable, width
from kingdoms.pieces.box import Box

# In four colours, as a small screen needs.
SUITS = {
    "clubs": ("♣", "#23703a"),
    "diamonds": ("♦", "#2563b0"),
    "hearts": ("♥", "#c9302a"),
    "spades": ("♠", "#2e2920"),
}
SUIT_OF = {way: suit for suit, (pip, _) in SUITS.items() for way in (suit, suit[:-1], suit[0], pip)}
INITIALS = {name[0]: name for name in ("red", "green", "blue", "yellow")}
INKS = ("red", "blue", "green", "orange", "purple", "teal", "brown", "pink", "black", "gold")
KINDS = ("suit", "colour", "color", "kind")
SHORT, MOST_NAMED = 4, 6


class Faces:
    """A deck's cards as marks.

    Attributes:
        of: Each card's mark, whose `word` is its notation.
        suits: For a card of the usual pack, its rank and its suit's sign.
        are_small: Whether all that they say fits on a playing card.
    """

    def __init__(self, cards: Collection[Any]) -> None:
        traits = {card: _traits(card) for card in cards}
        fields = dict.fromkeys(field for own in traits.values() for field in own)
        values = {f: [*dict.fromkeys(t[f] for t in traits.values() if f in t)] for f in fields}
        shared = [field for field in fields if 1 < len(values[field]) < len(cards)]
        shared.sort(key=lambda field: (field not in KINDS, len(values[field])))
        kind = next((field for field in KINDS if field in fields), shared[0] if shared else "")
        kinds = _spelt_out(values.get(kind, []))
        self._groups = {
            kinds[value] if field == kind and kinds[value][1:] else f"{field} {value}": {
                card for card in cards if traits[card].get(field) == value
            }
            for field in shared
            if field != "text"
            for value in values[field]
        }
        names = _names(cards)
        self.of: dict[Any, Mark] = {}
        self.suits: dict[str, tuple[str, str]] = {}
        for number, card in enumerate(cards):
            own = kinds.get(traits[card].get(kind, ""), "")
            mark = _mark(card, names[card])
            ink = _ink(own, [*kinds.values()].index(own) if own else number, kinds.values())
            # With no kinds, a long name has the colour of its emblem.
            if not chosen_colour(mark) and (own or width(mark.name) <= SHORT):
                mark = mark.replace(colour=ink)
            self.of[card] = mark
            if own in SUITS and (rank := _rank(mark.name, own)):
                self.suits[mark.word] = rank, SUITS[own][0]
        self.are_small = all(
            (width(mark.name) <= SHORT or mark.word in self.suits)
            and not mark.text
            and mark.value is None
            for mark in self.of.values()
        )

    def lacking(self, possible: Collection[Any], unseen: Collection[Any]) -> str:
        """`no hearts, no QS`: briefly, which of all the unseen cards are not the possible ones."""
        able, kinds = {*possible}, []
        left = {*unseen} - able
        for name, group in self._groups.items():
            if able.isdisjoint(group) and len(group & left) > (0 if name in SUITS else 1):
                kinds.append(name)
                left -= group
        single = [mark.name for card, mark in self.of.items() if card in left]
        if len(able) < min(len(kinds) + len(single), MOST_NAMED + 1):
            return "only " + " or ".join(m.name for card, m in self.of.items() if card in able)
        named = [f"no {name}" for name in [*kinds, *single]]
        return ", ".join(named if len(named) <= MOST_NAMED else [*named[:MOST_NAMED], "…"])


@lru_cache(maxsize=64)
def faces(box: Box) -> Faces:
    """The faces of a deck, worked out once."""
    return Faces(box.numbers)


def _fields(card: Any) -> dict[str, Any]:
    if attrs.has(type(card)):
        return {n: v for n, v in attrs.asdict(card, recurse=False).items() if n[0] != "_"}
    return {name: getattr(card, name) for name in getattr(card, "__match_args__", ())}


def _says(card: Any, name: str) -> bool:
    return hasattr(card, name) and not callable(getattr(card, name))


def _word(value: object) -> str:
    return value.name.lower().replace("_", " ") if isinstance(value, Enum) else describe(value)


def _traits(card: Any) -> dict[str, str]:
    """A card's fields in words, or else the suit and the rank of `QS`, `R7` or `red-7`."""
    said = {name: getattr(card, name) for name in KINDS if _says(card, name)}
    if found := {n: _word(v) for n, v in (_fields(card) | said).items() if v not in (None, "")}:
        return found
    for pattern in (
        r"(?P<rank>\d+|[TJQKA])(?P<suit>[CDHScdhs♣♦♥♠])",
        r"(?P<suit>[^\W\d_]+|[♣♦♥♠])[-, ]?(?P<rank>\d+)",
        r"(?P<suit>[CDHS♣♦♥♠])(?P<rank>[TJQKA])",
        r"(?P<rank>\d+)[-, ]?(?P<suit>[^\W\d_]+)",
        r"(?P<rank>\w+)[- ]of[- ](?P<suit>\w+)",
    ):
        if written := re.fullmatch(pattern, spelt(card)):
            return written.groupdict()
    return {}


def _spelt_out(kinds: list[str]) -> dict[str, str]:
    """`hearts` for `H`, if all are suits, and `red` for `R`, if all are colours."""
    for words in SUIT_OF, INITIALS:
        if kinds[1:] and all(kind.lower() in words for kind in kinds):
            return {kind: words[kind.lower()] for kind in kinds}
    return {kind: kind for kind in kinds}


def _ink(kind: str, number: int, kinds: Collection[str]) -> str:
    if kind in SUITS:
        return SUITS[kind][1]
    free = [ink for ink in INKS if ink not in map(str.lower, kinds)] or [*INKS]
    return kind.lower() if kind.lower() in NAMED else free[number % len(free)]


def _rank(name: str, suit: str) -> str:
    """`Q` for `QS`, `S 12` or `Q of spades`; empty if the name says more than that."""
    ways = "|".join(sorted((way for way in SUIT_OF if SUIT_OF[way] == suit), key=len)[::-1])
    rank = re.sub(rf"(?i)^({ways})[-, ]?|([- ]of)?[-, ]?({ways})$", "", name, count=1)
    return {"T": "10"}.get(rank, rank) if len(rank) <= 2 else ""


def _names(cards: Collection[Any]) -> dict[Any, str]:
    """The cards' own names if those tell them apart, and else their notation, less any class."""
    plain = {}
    for card in cards:
        written, fields = spelt(card), _fields(card)
        if written.startswith((f"{type(card).__name__}(", f"{type(card).__name__}.")):
            said = (value for name, value in fields.items() if name not in ("text", "emblem"))
            written = " ".join(map(_word, [*said] or [card]))
        elif isinstance(card, IntEnum) and written == str(card.value):
            written = f"{_word(card)} {written}"
        plain[card] = written
    own = {c: c.name for c in cards if not isinstance(c, Enum) and _says(c, "name") and c.name}
    names = plain | own if len({*(plain | own).values()}) == len(plain) else plain
    return {card: printable(name) for card, name in names.items()}


def _mark(card: Any, name: str) -> Mark:
    text, emblem = (
        str(getattr(card, each) or "") if _says(card, each) else "" for each in ("text", "emblem")
    )
    value = card.value if _says(card, "value") and not isinstance(card, Enum) else None
    is_said = value is not None and describe(value) in re.findall(r"\d+|[^\W\d]+", name)
    mark = Mark(name, None if is_said else value, text=text, emblem=emblem, word=spelt(card))
    emblems(mark)  # the text refuses what the picture would
    with suppress(RulesetError):  # a colour that has no ink is a kind like any other
        mark = mark.replace(colour=shade(_word(getattr(card, "colour", None))))
    return mark
