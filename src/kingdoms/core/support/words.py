"""Small pieces of English for messages."""

import reprlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

MAX_NAME = 100
# Python calls these unprintable, but emoji and scripts such as Persian are spelt with them: the
# joiners, the tags of flags, and emoji that are newer than its tables.
SPELLING = range(0x200C, 0x200E), range(0xE0020, 0xE0080), range(0x1F000, 0x1FB00)


def quote(value: object) -> str:
    """A user's value as one short line, however long or strange it is."""
    short = reprlib.Repr()
    short.maxstring = short.maxother = 60
    short.maxlevel = 2
    try:
        return " ".join(short.repr(value).splitlines())
    except ValueError:
        return "a number too long to print"


def printable(text: object) -> str:
    """A user's text on one line, with nothing that a terminal or XML would act on or refuse."""
    return "".join(c if c.isprintable() else _in_place_of(c) for c in str(text))


def _in_place_of(letter: str) -> str:
    if any(ord(letter) in codes for codes in SPELLING):
        return letter
    return " " if letter.isspace() else "?"


def listing(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def seats_listed(seats: Sequence[int]) -> str:
    """`seat 1`, `seats 0 and 1`."""
    return f"seat{'s' * (len(seats) != 1)} {listing(seats)}"


def amount(count: float, things: str) -> str:
    """So many of some counters, whose name may be a plural: `1 coin`, `3 coins`, `1 glass`."""
    is_plural = things.endswith("s") and not things.endswith(("ss", "ies", "us"))
    return f"{count:.12g} {things[:-1] if count == 1 and is_plural else things}"


def plural(count: int, one: str, many: str | None = None) -> str:
    """`1 card`, `2 cards`."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def closest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that is most like this one, if any is like enough."""
    from difflib import get_close_matches  # only mistakes pay for the import

    return next(iter(get_close_matches(word[:60].lower(), [*known], cutoff=likeness)), None)


def suggestion(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the closest known word, or else all of them."""
    choices = sorted(known)
    if isinstance(word, str) and (meant := closest(word, choices)):
        return f"Did you mean {meant!r}?"
    return f"Choose from {listing(choices, 'or')}." if choices else "There are none."


@lru_cache(maxsize=1024)  # every action's notation needs it
def hyphenated(class_name: str) -> str:
    """`WentOut` as `went-out`."""
    return "".join(f"-{c.lower()}" if c.isupper() else c for c in class_name).lstrip("-")


def is_name(text: object) -> bool:
    """Whether it is a few lower-case words joined by hyphens, as names and rule ids are."""
    if not (isinstance(text, str) and len(text) <= MAX_NAME and text.isascii()):
        return False
    return text == text.lower() and all(word.isalnum() for word in text.split("-"))
