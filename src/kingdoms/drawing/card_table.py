"""The declared places for cards as a picture: a felt for the shared ones, a panel for each seat."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from kingdoms.core.declaring.mark import Mark
from kingdoms.core.view import View
from kingdoms.drawing import svg, tokens
from kingdoms.drawing.captions import pickable, pickable_seats, seat_name
from kingdoms.drawing.colours import is_dark, shade
from kingdoms.drawing.looks import colour
from kingdoms.drawing.marks import Marks, caption
from kingdoms.drawing.places import Laid
from kingdoms.drawing.svg import GOLD, INK, MUTED, WHITE, group, label, part, rect
from kingdoms.drawing.tokens import GAP

WIDE, HIGH, SPACE = 46, 66, 6
PHONE = 300  # a page may rearrange parts, but not what is in one
FELT = "#27594a"


class Block(NamedTuple):
    """Something drawn, and the room that it takes."""

    drawn: str
    wide: float
    high: float


def table(
    view: View, marks: Marks, status: str, wide: float, high: float, body: Iterable[str]
) -> str:
    """The whole picture: a game's own drawing, over its variants' pieces and other marks."""
    parts, high = panels(view, marks, wide, high, is_whole=False)
    rows, high = tokens.shelves(marks, wide, high, pickable(view))
    return svg.framed(view.rules.name, status, wide, high, [*body, *parts, *rows], marks.notes())


def panels(
    view: View, marks: Marks, wide: float, high: float, *, is_whole: bool
) -> tuple[list[str], float]:
    """Panels under a drawing, and the height of it all.

    If they are the whole table, every seat has one, and the others sit across from the viewer.
    """
    players, first = view.rules.players, 0 if view.seat is None else view.seat + 1
    seats = [seat % players for seat in range(first, first + players)]
    if not is_whole:
        seats = [seat for seat in seats if any(laid.seat == seat for laid in marks.places)]
    others = [seat for seat in seats if seat != view.seat]
    across = min(2 if len(others) == 4 else 3, len(others), int(wide // 230)) or 1
    rows: list[list[int | None]] = [
        [*others[n : n + across]] for n in range(0, len(others), across)
    ]
    felt: list[list[int | None]] = [[None]] if any(p.seat is None for p in marks.places) else []
    own: list[list[int | None]] = [[view.seat]] if view.seat in seats else []
    parts = []
    for row in [*rows, *felt, *own] if is_whole else [*felt, *own, *rows]:
        room = (wide + GAP) / (across if row in rows else 1) - GAP
        contents = [_contents(view, marks, seat, room - 28, is_whole) for seat in row]
        tops = [12 if seat is None else 44 for seat in row]
        tall = tops[0] + max(block.high for block in contents) + (12 if contents[0].high else 4)
        for n, (seat, block) in enumerate(zip(row, contents, strict=True)):
            drawn = [*_ground(view, seat, room, tall), group(14, tops[n], block.drawn)]
            parts.append(part(n * (room + GAP), high + GAP, *drawn, seat=seat))
        high += GAP + tall
    return parts, high


def _ground(view: View, seat: int | None, wide: float, high: float) -> list[str]:
    if seat is None:
        return [rect(0, 0, wide, high, FELT, rx=10)]
    heading = [
        svg.token(25, 24, seat),
        label(44, 29, seat_name(view, seat), 15, bold=True, room=wide - 56),
        tokens.seat_pick(seat, pickable_seats(view), min(wide, PHONE + 60)),
    ]
    is_waiting = seat in View.waiting.__get__(view)
    return [svg.panel(wide, high, seat if is_waiting else None), part(0, 0, *heading)]


def _contents(view: View, marks: Marks, seat: int | None, room: float, counts: bool) -> Block:
    """A seat's places, under its counters if the game has not drawn those, or the shared ones."""
    words, blocks = pickable(view), []
    if counts and seat is not None and (found := marks.beside(seat)):
        drawn, high = tokens.counters(found, min(room, PHONE), words)
        blocks.append(Block(part(0, 0, *drawn), room, high - GAP + 2))
    for laid in marks.places:
        if laid.seat == seat:
            is_near = seat in (None, view.seat) or bool(laid.usable)
            blocks.append(_place(laid, marks, words, room, is_near))
    return _flowed(blocks, room, 2 * GAP, GAP)


def _place(laid: Laid, marks: Marks, words: Collection[str], room: float, is_near: bool) -> Block:
    """A place under its name, over what else is known of it. Far ones are drawn smaller."""
    ink = _ink(laid)
    heading = f"{laid.label} ({laid.size})"
    # A page may wrap the cards to play with. Any other place moves as a whole.
    is_loose = is_near and bool(laid.spread or laid.slots)
    room = room if is_loose else min(room, PHONE + 40)
    scale = 1 if is_near else 0.72 if laid.faces.are_small else 0.85
    blocks = [
        _scaled(block, scale, is_loose)
        for block in _cards(laid, marks, words, room / scale, is_near)
    ]
    cards = _flowed(blocks, room, SPACE * scale, SPACE * scale)
    notes_room = min(room, max(cards.wide, PHONE))
    is_told = laid.size == 1 and any(laid.stack)
    notes = [] if is_told else laid.notes
    lines = [line for note in notes for line in svg.lines_of(note, 11.5, notes_room)]
    drawn = [
        label(0, 11, heading, 12, ink, bold=True, room=room),
        group(0, 19, cards.drawn),
        *(label(0, cards.high + 34 + 14 * n, line, 11.5, ink) for n, line in enumerate(lines)),
    ]
    widths = [cards.wide, svg.text_width(heading, 12), *(svg.text_width(x, 11.5) for x in lines)]
    high = 19 + cards.high + (4 + 14 * len(lines) if lines else 0)
    return Block(part(0, 0, *drawn), min(max(widths), room), high)


def _cards(
    laid: Laid, marks: Marks, words: Collection[str], room: float, is_near: bool
) -> Iterator[Block]:
    known = [*laid.spread, *filter(None, [*laid.stack, *(slot.mark for slot in laid.slots)])]
    tall = tokens.card_height(known)

    wide, high = (WIDE, HIGH) if laid.faces.are_small else (tokens.CARD, tall)

    def side(mark: Mark, is_down: bool) -> str:
        drawn = _small(laid, mark) if laid.faces.are_small else tokens.card(mark, high)
        if not is_down:
            return drawn
        # What is remembered is a small likeness on the card's back.
        return _back(wide, high) + group(wide * 0.19, high * 0.19, drawn, scale=0.62)

    def face(mark: Mark, copies: int = 1, is_down: bool = False) -> Block:
        drawn = side(mark, is_down)
        drawn += _tag(wide - 4, high - 9, f"×{copies}", WHITE) if copies > 1 else ""
        if price := laid.prices.get(mark.word):
            drawn += _tag(
                wide / 2 + min(svg.text_width(price, 11), wide - 8) / 2 + 4,
                high + 6,
                price,
                GOLD,
                wide,
            )
        if lying := marks.on(mark.word):
            drawn += tokens.badges(wide / 2, high - 12, lying, words)
        if laid.usable and mark.word not in laid.usable:
            drawn += rect(0, 0, wide, high, INK, rx=5, fill_opacity=0.22)
        drawn = svg.pick(mark.word, laid.usable, svg.box(0, 0, wide, high), drawn)
        return Block(drawn, wide, high + (14 if laid.prices else 0))

    for at, slot in enumerate(laid.slots):
        if slot.is_empty:
            drawn = rect(0, 0, wide, high, "none", rx=5, stroke=_ink(laid), stroke_dasharray="4 3")
        else:
            drawn = side(slot.mark, slot.is_down) if slot.mark else _back(wide, high)
        drawn = svg.pick(slot.word, laid.usable, svg.box(0, 0, wide, high), drawn)
        number = label(wide / 2, high + 13, str(at), 12, _ink(laid), anchor="middle")
        yield Block(drawn + number, wide, high + 15)
    for top in laid.stack:
        card = face(top, is_down=laid.is_down) if top else Block(_back(), WIDE, HIGH)
        layers = range(min((laid.size + 4) // 6, 4), 0, -1)
        edges = [rect(2 * n, 2 * n, card.wide, card.high, WHITE, rx=5, stroke=INK) for n in layers]
        depth = 2 * len(layers)
        yield Block("".join(edges) + card.drawn, card.wide + depth, card.high + depth)
    if laid.backs:
        count = min(laid.backs, 14)
        step = min(12, (min(room, PHONE) - WIDE) / count)
        fan = "".join(group(step * n, 0, _back()) for n in range(count))
        yield Block(fan, WIDE + step * (count - 1), HIGH)
    # Copies lie on each other, unless each may have to be clicked.
    is_gathered = not is_near or (len(laid.spread) > 13 and not laid.takes_several)
    for mark, alike in groupby(laid.spread):
        copies = len([*alike])
        yield from [face(mark, copies)] if is_gathered else [face(mark)] * copies


def _ink(laid: Laid) -> str:
    return WHITE if laid.seat is None else MUTED


def _back(wide: float = WIDE, high: float = HIGH) -> str:
    return (
        rect(0, 0, wide, high, WHITE, rx=5, stroke=INK)
        + rect(3, 3, wide - 6, high - 6, "#3b3566", rx=3)
        + svg.path(f"M{wide / 2:g} {high / 2 - 19:g}l13 19l-13 19l-13 -19z", "none", "#a79fd6", 1)
    )


def _small(laid: Laid, mark: Mark) -> str:
    """A playing card."""
    paint = colour(mark)
    ink = shade(paint, 0 if is_dark(paint) else -0.45)
    rank, pip = laid.faces.suits.get(mark.word, (mark.name, ""))
    parts = [svg.title(caption(mark)), rect(0, 0, WIDE, HIGH, "#fffefa", rx=5, stroke=INK)]
    if pip:
        # The selector asks for the plain sign, which takes a colour, and not for the emoji.
        parts.append(label(5, 20, rank, 19, ink, bold=True))
        parts.append(label(WIDE / 2 + 3, 55, f"{pip}\ufe0e", 34, ink, anchor="middle"))
    else:
        parts.append(rect(4, 4, WIDE - 8, HIGH - 8, shade(paint, 0.82), rx=3))
        y = 24 if mark.emblem else 41
        parts.append(label(WIDE / 2, y, rank, 21, ink, anchor="middle", bold=True, room=WIDE - 11))
        parts.append(tokens.figure(WIDE / 2, 44, mark, 12) if mark.emblem else "")
    return svg.tag("g", *parts)


def _tag(right: float, y: float, words: str, fill: str, most: float = WIDE) -> str:
    wide = min(svg.text_width(words, 11) + 8, most)
    pill = rect(right - wide, y - 8, wide, 16, fill, rx=8, stroke=INK, stroke_width=0.8)
    return pill + label(right - wide / 2, y + 4, words, 11, anchor="middle", room=wide - 4)


def _scaled(block: Block, scale: float, is_part: bool) -> Block:
    drawn = block.drawn if scale == 1 else group(0, 0, block.drawn, scale=scale)
    return Block(part(0, 0, drawn) if is_part else drawn, block.wide * scale, block.high * scale)


def _flowed(blocks: Iterable[Block], room: float, gap: float, leading: float) -> Block:
    """Blocks in lines that fit the room."""
    drawn, x, y, wide, high = [], 0.0, 0.0, 0.0, 0.0
    for block in blocks:
        if x and x + block.wide > room:
            x, y = 0, high + leading
        drawn.append(group(x, y, block.drawn))
        wide, high = max(wide, x + block.wide), max(high, y + block.high)
        x += block.wide + gap
    return Block("".join(drawn), wide, high)
