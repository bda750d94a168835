"""Sorting out what variants want shown, so that each thing is shown somewhere."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import attrs

from kingdoms.core.declaring.key import Key
from kingdoms.core.declaring.mark import Mark
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import quote
from kingdoms.drawing import fields
from kingdoms.drawing.captions import (
    Fact,
    describe,
    extra_facts,
    key_label,
    seat_name,
    value_in_words,
)
from kingdoms.drawing.colours import ansi, rgb
from kingdoms.drawing.looks import Looks, chosen_colour, colour, emblems
from kingdoms.drawing.places import Laid, Slot, laid_out, listed
from kingdoms.drawing.svg import seat_colour
from kingdoms.drawing.text import WIDTH, flow, paint, paragraph, printable, width
from kingdoms.pieces.counters import Badge

if TYPE_CHECKING:
    from kingdoms.core.view import View


class Marks:
    """The marks of one drawing. A game takes those that it has a place for, and shows the rest.

    Attributes:
        facts: By name, the view's extras and its fields beyond the class that is drawn. Those that
            the marks show are left out: a key that they read, and a field that they are named for.
        places: The declared places for cards, less any that the marks have a row for.
        looks: What tells the marks apart, and the game's own tokens: those `declared` or `lying`.
    """

    def __init__(
        self,
        view: View,
        drawn: type[View],
        declared: Iterable[Mark] = (),
        lying: Iterable[Mark] = (),
    ) -> None:
        self._view = view
        self._all, read = _marks_and_keys_read(view)
        headings = {str(name).lower() for mark in self._all for name in (mark.name, mark.row)}
        rows = {(str(mark.row).lower(), mark.seat) for mark in self._all}
        rows |= {(row, view.seat) for row, seat in rows if seat is None}
        self.places = [
            laid for laid in laid_out(view) if (laid.label.lower(), laid.seat) not in rows
        ]
        self._all += _key_counters(view, read, headings)
        self.facts: list[Fact] = []
        for fact in extra_facts(view, drawn):
            if fact.name not in read | headings:
                each = [*fields.counters(*fact, view.rules.players)]
                self._all += each
                self.facts += [] if each else [fact]
        self.looks = Looks(declared, [*lying, *(m for m in self._all if m.on is not None)])
        self._all = [*map(self.looks.of, self._all)]
        self._taken: set[int] = set()
        self._places: dict[str, list[int]] = {}
        for n, mark in enumerate(self._all):
            if mark.on is not None and not mark.row:
                self._places.setdefault(_place(mark.on).lower(), []).append(n)

    def on(self, piece: object, seat: int | None = None) -> list[Mark]:
        """Take the tokens on a piece. Give the seat if every seat has a piece of that name."""
        found = self._places.get(_place(piece).lower(), ())
        if seat is None:
            return [*map(_coloured, self._take(found))]
        return self._take(n for n in found if self._all[n].seat in (None, seat))

    def squares(self) -> dict[tuple[int, int], list[Mark]]:
        """Take the tokens that lie on a row and a column."""
        found = (re.fullmatch(r"(-?\d{1,2}),(-?\d{1,2})", place) for place in self._places)
        return {(int(at[1]), int(at[2])): self.on(at[0]) for at in found if at}

    def beside(self, seat: int) -> list[Mark]:
        """Take a seat's counters."""
        return self._take(
            n
            for n, mark in enumerate(self._all)
            if mark.seat == seat and mark.on is None and not mark.row
        )

    def _take(self, numbers: Iterable[int]) -> list[Mark]:
        wanted = [*numbers]
        self._taken.update(wanted)
        return [self._all[n] for n in wanted]

    def rest(self) -> dict[str, list[Mark]]:
        """All that was not taken, under headings: the rows, the seats, and `""` for the table."""
        groups: dict[str, list[Mark]] = {}
        for n, mark in enumerate(self._all):
            if n not in self._taken:
                owner = "" if mark.seat is None else seat_name(self._view, mark.seat)
                heading = ", ".join(filter(None, [owner, printable(mark.row)]))
                groups.setdefault(heading, []).append(mark)
        return groups

    def notes(self) -> list[str]:
        """A sentence for each of the facts."""
        return [f"{name}: {describe(value, kind=kind)}" for name, value, kind in self.facts]

    def lines(self) -> list[str]:
        """As text, all that was not taken, and the facts."""
        return self.rest_as_text() + [line for note in self.notes() for line in paragraph(note)]

    def rest_as_text(self) -> list[str]:
        """As text, all that was not taken, and the places: the shared ones first, the own last."""
        lines, seat = [], self._view.seat
        for heading, marks in self.rest().items():
            lead = f"{heading}: " if heading else ""
            items = [caption_with_place(mark) for mark in marks]
            lines += _row(lead, items) if marks[0].row else paragraph(lead + ", ".join(items))
        order = {None: -1} | ({} if seat is None else {seat: self._view.rules.players})
        for laid in sorted(self.places, key=lambda laid: order.get(laid.seat, laid.seat or 0)):
            lines += self._place_as_text(laid)
        return lines

    def _place_as_text(self, laid: Laid) -> list[str]:
        owner = "" if laid.seat is None else f"{seat_name(self._view, laid.seat)}, "
        lead = printable(f"{owner}{laid.label} ({laid.size}): ")
        if laid.slots:
            slots = [f"{at}:{_slot(slot)}" for at, slot in enumerate(laid.slots)]
            notes = [line for note in laid.notes for line in paragraph(f"  {note}", indent="    ")]
            if any(width(lead + slot) > WIDTH for slot in slots):
                return [line for text in (lead, *slots) for line in paragraph(text)] + notes
            return flow(slots, lead, " ") + notes
        if laid.stack:
            return paragraph(lead + ("; ".join(laid.notes) or "face down"))
        if laid.backs or not laid.size:
            known = listed([*laid.spread, *[None] * laid.backs], laid.size, laid.noun) or "empty"
            return paragraph(lead + "; ".join([known, *laid.notes]))
        items, styles = [], []
        for mark, alike in groupby(laid.spread):
            copies, price = len([*alike]), laid.prices.get(mark.word)
            item = caption(mark) + (f" ({price})" if price else "")
            written = [f"{item} ×{copies}"] if copies > 2 else [item] * copies
            items += written
            styles += [ansi(colour(mark))] * len(written)
        return _row(lead, items, styles)


def _slot(slot: Slot) -> str:
    if slot.mark is None:
        return "empty" if slot.is_empty else "[?]"
    return f"[{caption(slot.mark)}{', face down' if slot.is_down else ''}]"


def _row(lead: str, items: list[str], styles: Sequence[str] = ()) -> list[str]:
    if any(width(f"{lead}[{item}]") > WIDTH for item in items):
        lines = [line for item in items for line in paragraph(f"  [{item}]", indent="   ")]
        return paragraph(lead) + lines
    cards = [f"[{item}]" for item in items]
    return flow(map(paint, cards, styles) if styles else cards, lead, " ")


def caption(mark: Mark) -> str:
    """`coins 3`: a mark's name, value and text."""
    return caption_with_place(mark.replace(on=None))


def owned(view: View, mark: Mark) -> str:
    """`knight of Seat 1`: the caption of a token on a piece that the seats share."""
    return caption(mark) + ("" if mark.seat is None else f" of {seat_name(view, mark.seat)}")


def caption_with_place(mark: Mark) -> str:
    """`giant on 1,2`: the caption of a mark that is not drawn where it lies."""
    value = "" if mark.value is None else f" {describe(mark.value)}"
    place = "" if mark.on is None else f" on {_place(mark.on)}"
    text = f": {mark.text}" if mark.text else ""
    return printable(f"{mark.name}{value}{place}{text}")


def word(mark: Mark) -> str:
    """The word of notation that a mark stands for."""
    return str(mark.word) or "-".join(str(mark.name).lower().split())


def _coloured(mark: Mark) -> Mark:
    """On a piece that the seats share, only its colour shows whose a token is."""
    if mark.seat is None or chosen_colour(mark):
        return mark
    return mark.replace(colour=seat_colour(mark.seat))


def _place(piece: object) -> str:
    if type(piece) is tuple or type(piece) is list:
        return ",".join(map(printable, piece))
    return printable(piece)


def _marks_and_keys_read(view: View) -> tuple[list[Mark], set[str]]:
    """The rules' marks, and the names of the keys that they show, which are those that were read.

    A mark does not say which key it came from, and `get` is too busy in play to keep a list. So
    the hook is handed a copy of the view whose `get` does.
    """
    read: set[str] = set()

    def get(self: View, key: Key[Any]) -> Any:
        read.add(key.family)
        return view.get(key)

    handed = view
    if view.extras or view.rules.makeup.described_keys:
        noting = type(type(view).__name__, (type(view),), {"__slots__": (), "get": get})
        handed = object.__new__(noting)
        for field in attrs.fields(type(view)):
            object.__setattr__(handed, field.name, getattr(view, field.name))
    return [*_checked(view.rules.marks_to_draw(handed), view.rules.players)], read


def _key_counters(view: View, read: set[str], headings: set[str]) -> Iterator[Mark]:
    """A counter for each key that describes itself, has a value, and is not drawn already."""
    for key in view.rules.makeup.described_keys:
        if key_label(key).lower() in headings or (key.name in read and not key.label):
            continue
        if isinstance(key, Badge):
            holder = view.get(key)
            yield Mark(key.label, "unclaimed" if holder is None else None, seat=holder)
        else:
            for own in key.each(range(view.rules.players)):
                if value := value_in_words(view, own):
                    yield Mark(key_label(key), value, seat=own.seat)


def _checked(marks: object, players: int) -> Iterator[Mark]:
    for mark in marks if isinstance(marks, Iterable) else [None]:
        if not isinstance(mark, Mark):
            wrong = marks if mark is None else mark
            raise RulesetError(f"`marks_to_draw` must yield Marks, not give {quote(wrong)}.")
        if mark.seat is not None and (type(mark.seat) is not int or not 0 <= mark.seat < players):
            raise RulesetError(f"The mark {quote(mark.name)} is for no seat: {quote(mark.seat)}.")
        # The text refuses what the picture would, so that a mistake is met at once.
        emblems(mark)
        rgb(mark.colour or "white")
        yield mark
