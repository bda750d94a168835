"""Marks as pictures: tokens, counters, and rows of cards."""

from collections.abc import Collection, Iterable, Sequence
from math import ceil
from textwrap import wrap

from kingdoms.core.declaring.mark import Mark
from kingdoms.drawing import svg
from kingdoms.drawing.captions import describe
from kingdoms.drawing.colours import is_dark, shade
from kingdoms.drawing.emblems import EMBLEMS
from kingdoms.drawing.looks import colour, emblems
from kingdoms.drawing.marks import Marks, caption, caption_with_place, word
from kingdoms.drawing.svg import INK, MUTED, PANEL, WHITE, circle, group, label, path, rect
from kingdoms.drawing.text import width

GAP, LINE, CARD = 12, 24, 104
PLAIN = "#d9b36c"
DISC = "M-10 0a10 10 0 1 1 20 0a10 10 0 1 1 -20 0z"


def emblem(name: str, fill: str = "") -> str:
    """An emblem, or letters on a disc, 20 across and haloed to stand out on any ground."""
    own, outline, lines = EMBLEMS.get(name) or (WHITE, DISC, "")
    fill = shade(fill or own)
    drawn = path(outline, WHITE, WHITE, 3.4) + path(outline, fill, INK, 1)
    if name in EMBLEMS:
        return drawn + path(lines, "none", INK, 0.9) if lines else drawn
    ink, size = WHITE if is_dark(fill) else INK, (14, 14, 12, 9.2)[min(width(name), 3)]
    return drawn + label(0, 0.35 * size, name, size, ink, anchor="middle", bold=True, room=18)


def figure(x: float, y: float, mark: Mark, radius: float = 10) -> str:
    """A mark's emblems, centred on a point: the main one, with any others at its feet."""
    main, *others = emblems(mark)
    parts = [emblem(main, colour(mark))]
    parts += [group(7.5 - 15 * n, 6, emblem(name), scale=0.55) for n, name in enumerate(others)]
    return group(x, y, "".join(parts), scale=radius / 10)


def badges(
    x: float, y: float, marks: Sequence[Mark], words: Collection[str] = (), radius: float = 9
) -> str:
    """Tokens in a line that is centred on a point, and closes up to stay four radii wide."""
    step = min(2.1, 2.4 / max(len(marks) - 1, 1)) * radius
    left = x - step * (len(marks) - 1) / 2
    return "".join(
        group(left + step * n, y, _token(mark, words), scale=radius / 10, class_="mark")
        for n, mark in enumerate(marks)
    )


def _token(mark: Mark, words: Collection[str]) -> str:
    parts = [svg.title(caption(mark))]
    if mark.text:
        parts += [rect(-11.5, -11.5, 23, 23, _tint(mark), rx=2.5, stroke=INK, stroke_width=0.9)]
    parts.append(figure(0, 0, mark, 8 if mark.text else 10))
    if mark.value is not None:
        value = describe(mark.value)
        half = min(max(svg.text_width(value, 8) / 2 + 1, 4.8), 13)
        bubble = rect(-half, -4.8, 2 * half, 9.6, WHITE, rx=4.8, stroke=INK, stroke_width=0.7)
        number = label(0, 3, value, 8.5, anchor="middle", bold=True, room=2 * half - 1)
        parts.append(group(12 - half, -7.5, bubble + number))
    return _pick(mark, words, svg.box(-11, -11, 22, 22), parts)


def counters(
    marks: Iterable[Mark], room: float, words: Collection[str] = ()
) -> tuple[list[str], float]:
    """Counters in lines that fit the room, and their height."""
    parts, x, y = [], 0.0, 0.0
    for mark in marks:
        lines = svg.lines_of(caption_with_place(mark), 12, room - 24)
        wide = 24 + max((svg.text_width(line, 12) for line in lines), default=0)
        high = LINE + 15 * len(lines[1:])
        if x and x + wide > room:
            x, y = 0, y + LINE
        drawn = [figure(9, 11, mark, 8)]
        drawn += [label(22, 15 + 15 * n, line, 12) for n, line in enumerate(lines)]
        parts.append(group(x, y, _pick(mark, words, svg.box(-2, 0, wide + 2, high - 2), drawn)))
        x, y = (0, y + high) if lines[1:] else (x + wide + 8, y)
    return parts, y + LINE if x else y


def seat_pick(seat: int, seats: Collection[str], wide: float) -> str:
    """A frame round the heading of a seat's panel, to click while that seat can be named."""
    if not (word := next((way for way in (f"seat={seat}", str(seat)) if way in seats), "")):
        return ""
    outline = svg.box(6, 5, wide - 12, 35)
    frame = path(outline, "none", svg.seat_colour(seat), 1.5, stroke_dasharray="4 4")
    return svg.pick(word, seats, outline, frame)


def shelves(
    marks: Marks, wide: float, high: float, words: Collection[str]
) -> tuple[list[str], float]:
    """Panels for the marks that were not taken, under a drawing, and the height of it all."""
    parts, x, tallest = [], 0.0, 0.0
    for heading, found in marks.rest().items():
        drawn, across, down = _row(heading, found, wide, words)
        if x + across > wide:
            x, high, tallest = 0, high + tallest, 0
        parts.append(svg.part(x, high + GAP, *drawn, seat=found[0].seat))
        x, tallest = x + across + GAP, max(tallest, down + GAP)
    return parts, high + tallest


def _row(
    heading: str, marks: list[Mark], room: float, words: Collection[str]
) -> tuple[list[str], float, float]:
    """A panel with a heading, and its width and height."""
    top = 32 if heading else 8
    if marks[0].row:
        across = min(max(int((room - 20) // (CARD + 8)), 1), len(marks))
        wide = min(max(20 + across * (CARD + 8), svg.text_width(heading, 13) + 32), room)
        tall = card_height(marks)
        outline = svg.box(0, 0, CARD, tall)
        body = [
            svg.part(
                14 + column * (CARD + 8),
                top + row * (tall + 8),
                _pick(mark, words, outline, [card(mark, tall)]),
            )
            for n, mark in enumerate(marks)
            for row, column in [divmod(n, across)]
        ]
        high = top + ceil(len(marks) / across) * (tall + 8) + 6.0
    else:
        # Counters cannot be laid out anew by a page, so they keep to the width of a phone.
        wide = min(room if room < 400 else (room - GAP) / 2, 400)
        drawn, needed = counters(marks, wide - 28, words)
        body, high = [group(14, top, *drawn)], top + needed + 6
    title = label(14, 23, heading, 13, MUTED, bold=True, room=wide - 28) if heading else ""
    return [svg.panel(wide, high), title, *body], wide, high


def card_height(marks: Iterable[Mark]) -> float:
    """How high cards have to be for all that these say."""
    return 66 + max((14 * len(_name(m)) + 13 * len(_text(m)) for m in marks), default=0)


def card(mark: Mark, high: float) -> str:
    """A card with room for a name and a text."""
    parts = [
        rect(0, 0, CARD, high, WHITE, rx=6, stroke=INK),
        rect(4, 4, CARD - 8, 50, _tint(mark), rx=4),
        figure(CARD / 2, 28, mark, 18),
    ]
    if _has_short_value(mark):
        parts.append(circle(CARD - 18, 18, 11, PANEL, stroke=INK))
        value = describe(mark.value)
        parts.append(label(CARD - 18, 22.5, value, 13, anchor="middle", bold=True, room=20))
    y = 57
    for line in _name(mark):
        y += 14
        parts.append(label(CARD / 2, y, line, 12, anchor="middle", bold=True, room=CARD - 4))
    for line in _text(mark):
        y += 13
        parts.append(label(CARD / 2, y, line, 10.5, MUTED, anchor="middle"))
    return "".join(parts)


def _has_short_value(mark: Mark) -> bool:
    return mark.value is not None and len(describe(mark.value)) <= 3


def _name(mark: Mark) -> list[str]:
    named = mark.replace(value=None if _has_short_value(mark) else mark.value, text="")
    return wrap(caption_with_place(named), 16)  # at hyphens too, as a name may have them


def _text(mark: Mark) -> list[str]:
    return svg.lines_of(mark.text, 10.5, CARD)


def _tint(mark: Mark) -> str:
    return shade(colour(mark), 0.7)


def _pick(mark: Mark, words: Collection[str], outline: str, parts: list[str]) -> str:
    """A mark takes clicks only while its word can be used, and else leaves them to its piece."""
    return svg.pick(word(mark), words if word(mark) in words else (), outline, *parts)
