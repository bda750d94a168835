"""What the table is told when pieces are moved. They are loaded when first told."""

from typing import Any, Self

import attrs

from kingdoms.core.event import Event
from kingdoms.core.messages.phrases import spelt
from kingdoms.core.support.words import listing, plural
from kingdoms.pieces.box import EVERYONE


@attrs.frozen
class _Worded(Event):
    _words: str = attrs.field(default="", kw_only=True, repr=False)

    def __str__(self) -> str:
        return self._words


@attrs.frozen
class _OfCards(Event):
    """Its sentence has some cards in the middle, which only some seats see."""

    cards: tuple[Any, ...]
    _words: tuple[str, str] = attrs.field(default=("", ""), kw_only=True, repr=False)
    _noun: str = attrs.field(default="card", kw_only=True, repr=False)
    _seers: int = attrs.field(default=EVERYONE, kw_only=True, repr=False)

    def seen_by(self, seat: int | None) -> Self:
        sees = self._seers == EVERYONE or (seat is not None and self._seers >> seat & 1)
        return self.replace(cards=self.cards if sees else (None,) * len(self.cards), seers=EVERYONE)

    def __str__(self) -> str:
        unseen = plural(len(self.cards), self._noun)
        cards = unseen if None in self.cards else listing(map(spelt, self.cards))
        return f"{self._words[0]} {cards}{self._words[1]}."


@attrs.frozen
class CardsMoved(_OfCards):
    """Some `cards` went from the place called `source` to that called `to`.

    A card that this seat did not see is `None`. `source_seat` and `to_seat` are the places' seats,
    if they have any, and `at` has the positions that the cards had in a pile or in slots, if all
    saw those. `to_at` has those that they get in slots, or in a pile by a swap.
    """

    source: str
    source_seat: int | None
    to: str
    to_seat: int | None
    at: tuple[int, ...]
    to_at: tuple[int, ...]


@attrs.frozen
class CardsShown(_OfCards):
    """Some `cards` of a `place` were seen by the seat `to`, or by all if that is `None`.

    `seat` is the place's, and `at` has the cards' positions in a pile or in slots.
    """

    place: str
    seat: int | None
    to: int | None
    at: tuple[int, ...]


@attrs.frozen
class CardsShuffled(_Worded):
    """A `place` was shuffled. `seat` is its seat, if it has one."""

    place: str
    seat: int | None


@attrs.frozen
class CardsPassed(_OfCards):
    """All that `seat` had in a `place` went to the seat `to`, as the others passed theirs."""

    place: str
    seat: int
    to: int


@attrs.frozen
class CountersChanged(Event):
    """The `counters` of a `seat`, or of the table, changed `by` so many, and are `now` so many.

    Of secret counters the others are told nothing, or a change that is shown, without `now`.
    """

    counters: str
    seat: int | None
    by: int
    now: int | None
    _label: str = attrs.field(default="", kw_only=True, repr=False)
    _sight: str = attrs.field(default="all", kw_only=True, repr=False)  # that of the other seats

    def seen_by(self, seat: int | None) -> Self | None:
        if self._sight == "all" or (seat is not None and seat == self.seat):
            return self
        return self.replace(now=None) if self._sight == "amount" else None

    def __str__(self) -> str:
        if self.seat is None:
            change = f"{self.by} more" if self.by > 0 else f"{-self.by} fewer"
            return f"{self._label}: {change}" + (
                "." if self.now is None else f", which makes {self.now}."
            )
        change = f"earns {self.by}" if self.by > 0 else f"pays {-self.by}"
        total = "" if self.now is None else f", and has {self.now}"
        return f"{self._label}: seat {self.seat} {change}{total}."


@attrs.frozen
class BadgeMoved(_Worded):
    """A `badge` went from the seat `source` to the seat `to`. `None` is the table."""

    badge: str
    source: int | None
    to: int | None
