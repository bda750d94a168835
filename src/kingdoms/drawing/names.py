"""Players' names in place of "seat 0". Rules never see them: they go in as text is written."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import attrs

from kingdoms.core.action import Action, label_of
from kingdoms.core.errors import KingdomsError
from kingdoms.core.messages.plain import plain
from kingdoms.core.support.words import MAX_NAME, plural, printable, quote

# Quoted words are notation, or what a player typed, so they are matched only to be passed over.
SEATS = (
    r"(?<!\w)'[^'\n]*'(?!\w)|(?<![\w-])[Ss]eat(?: |s (?=\d+(?:, |,? and |,? or )\d))"
    r"((?:(?<=s )\d+(?:, \d+)*(?:,? (?:and|or) \d+)?|\d+))(?!\w|[.,]\d)"
)
# A drawing names its text more than once. So that a player called "Seat 1" is not named again,
# that word has another last letter until the drawing is done.
DISGUISE = "ŧ"

_in_use: ContextVar[Names | None] = ContextVar("names", default=None)


def _checked(names: Iterable[str | None]) -> tuple[str, ...]:
    if isinstance(names, Names):
        return names.as_given()
    if isinstance(names, str | bytes | Mapping | Set) or not isinstance(names, Iterable):
        raise KingdomsError(f"Give the names as a list, in seat order, not {quote(names)}.")
    tidied = []
    for name in names:
        if name is not None and not (isinstance(name, str) and len(name) <= MAX_NAME):
            raise KingdomsError(
                f"A name is text of {MAX_NAME} characters at most, not {quote(name)}."
            )
        tidied.append(" ".join(printable(name or "").split()))
    return tuple(tidied)


@attrs.frozen(init=False, repr=False)
class Names:
    """What the players are called: `Names(["Ann", "Bo"])`. `names[0]` is `Ann`.

    It writes a name wherever a sentence has "seat 0", or a list such as "seats 0 and 1". So your
    own events and refusals need only use those words.

    Args:
        names: One for each seat, in order. A blank or `None` stays "Seat 2".
    """

    _names: tuple[str, ...]

    def __init__(self, names: Iterable[str | None]) -> None:
        object.__setattr__(self, "_names", _checked(names))

    def text(self, thing: object) -> str:
        """An event, refusal, outcome, prompt, view or sentence as text, or an action's label."""
        with self._used_for(thing):
            return _undisguised(named(label_of(thing) if isinstance(thing, Action) else str(thing)))

    def svg(self, view: Any) -> str:
        """A view's picture."""
        from html import escape

        if not hasattr(view, "svg"):
            raise KingdomsError(f"Only a view has a picture, not {quote(view)}.")
        with self._used_for(view):
            # This reaches the text of a picture that a user's own game draws.
            drawn = re.sub(
                r">[^<]*eat[^<]*", lambda text: self._replace_seats(text[0], escape), view.svg()
            )
        return _undisguised(drawn)

    def to_dict(self, thing: object) -> Any:
        """The `to_dict()` of a thing, or of a list of them, its `text` and `label` named."""
        with self._used_for(thing):
            return self._with_names(plain(thing))

    def _with_names(self, data: Any, key: str = "") -> Any:
        if isinstance(data, dict):
            return {name: self._with_names(item, name) for name, item in data.items()}
        if isinstance(data, list):
            return [self._with_names(item) for item in data]
        is_words = key in ("text", "label") and isinstance(data, str)
        return _undisguised(self._replace_seats(data)) if is_words else data

    def _replace_seats(self, text: str, escape: Callable[[str], str] = str) -> str:
        known = {str(seat): name for seat, name in enumerate(self._names) if name}

        def name(number: re.Match[str]) -> str:
            return escape(
                re.sub("(?<=[Ss]ea)t", DISGUISE, known.get(number[0], f"seat {number[0]}"))
            )

        def names(found: re.Match[str]) -> str:
            if known.keys().isdisjoint(re.findall(r"\d+", found[1] or "")):
                return found[0]
            written = re.sub(r"\d+", name, found[1])
            is_first_named = re.split(r"\D", found[1])[0] in known
            return written if is_first_named else found[0][0] + written[1:]

        return re.sub(SEATS, names, text) if "eat" in text else text

    @contextmanager
    def _used_for(self, thing: object) -> Iterator[None]:
        self.check_count(getattr(getattr(thing, "rules", None), "players", len(self)))
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)

    def as_given(self) -> tuple[str, ...]:
        # Each seat's name, which is empty for a seat that has none.
        return self._names

    def check_count(self, players: int) -> None:
        if players != len(self):
            raise KingdomsError(
                f"The game has {plural(players, 'player')}, so it needs as many names, "
                f"not {len(self)}."
            )

    def __getitem__(self, seat: int) -> str:
        return self._names[seat] or f"Seat {seat}"

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"Names({[*self._names]!r})"


def named(text: str) -> str:
    """The text with the names of the drawing under way. Call it before measuring the text."""
    names = _in_use.get()
    return text if names is None else names._replace_seats(text)


def _undisguised(text: str) -> str:
    return re.sub(f"(?<=[Ss]ea){DISGUISE}", "t", text)
