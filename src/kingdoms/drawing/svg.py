"""Writing SVG. It has no ids, styles or scripts, so any number of pictures can share a page."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from html import escape
from textwrap import wrap

from kingdoms.drawing.names import named
from kingdoms.drawing.text import printable, width

PAPER, PANEL, RULE = "#f3ead7", "#fcf8ee", "#d5c6a5"
INK, MUTED, GOLD, WHITE = "#2e2920", "#6b604b", "#ffcf33", "#fff"
SEAT_COLOURS = ("#c23b32", "#2563b0", "#2b7a43", "#7b46a8", "#a85c0c", "#12787e")
SANS = "'Segoe UI', 'Helvetica Neue', Arial, sans-serif"
SERIF = "Georgia, 'Times New Roman', serif"
MARGIN = 18
LETTER = 0.58  # a generous mean width of a character, in ems, since the font is the reader's

Attribute = str | float | None


def tag(name: str, *children: str, **attributes: Attribute) -> str:
    """An element around children that are markup already. `stroke_width` is `stroke-width`."""
    written = "".join(
        [_attribute(key, value) for key, value in attributes.items() if value is not None]
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


@lru_cache(maxsize=8192)
def _attribute(key: str, value: str | float) -> str:
    """One picture has much the same attributes as the last, and a server draws many."""
    return f' {key.strip("_").replace("_", "-")}="{_written(value)}"'


def _written(value: str | float) -> str:
    return (
        escape(printable(value), quote=False).replace('"', "&quot;")
        if isinstance(value, str)
        else f"{round(value, 2) + 0:g}"  # with no sign on a zero, which the cache would mix up
    )


def group(x: float, y: float, *children: str, scale: float = 1, **attributes: Attribute) -> str:
    """Children moved to a point, each on its own line."""
    move = f"translate({_written(x)} {_written(y)})"
    if scale != 1:
        move += f" scale({scale:.3g})"
    lines = [f"\n{child}" for child in children if child]
    return tag("g", *lines, "\n", transform=move, **attributes)


def part(x: float, y: float, *children: str, seat: int | None = None) -> str:
    """A group that can stand alone, so that a page may rearrange it for a narrow screen."""
    return group(x, y, *children, data_part="", data_seat=seat)


def rect(x: float, y: float, wide: float, high: float, fill: str, **attributes: Attribute) -> str:
    """A rectangle; `rx` rounds it."""
    return tag("rect", x=x, y=y, width=wide, height=high, fill=fill, **attributes)


def circle(x: float, y: float, radius: float, fill: str, **attributes: Attribute) -> str:
    """A circle."""
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def path(
    d: str,
    fill: str = "none",
    stroke: str | None = None,
    weight: float | None = None,
    **attributes: Attribute,
) -> str:
    """Any other shape."""
    return tag("path", d=d, fill=fill, stroke=stroke, stroke_width=weight, **attributes)


def label(
    x: float,
    y: float,
    words: object,
    size: float = 13,
    fill: str = INK,
    *,
    anchor: str | None = None,
    bold: bool = False,
    room: float | None = None,
    **attributes: Attribute,
) -> str:
    """Text on a baseline, made smaller if it would be wider than its room."""
    words = named(str(words))
    if room and (needed := text_width(words, size) * (1.08 if bold else 1)) > room:
        size *= room / needed
    weight = "bold" if bold else None
    style = {"font_size": size, "font_weight": weight, "text_anchor": anchor} | attributes
    return tag("text", escape(printable(words), quote=False), x=x, y=y, fill=fill, **style)


def text_width(words: object, size: float) -> float:
    """About how wide a label is."""
    return width(named(printable(words))) * size * LETTER


def lines_of(words: str, size: float, room: float) -> list[str]:
    """Text broken into lines that fit."""
    letters = max(1, int(room / size / LETTER))
    return wrap(named(printable(words)), letters, break_on_hyphens=False)


def title(words: object) -> str:
    """What a pointer or a screen reader is told about the enclosing group."""
    return tag("title", escape(printable(words), quote=False))


def pick(word: str, usable: Collection[str], outline: str, *children: str) -> str:
    """Something to click, which stands for a word of notation. A page may light its outline.

    It has `data-pick` if its word is usable, `data-word` if only others are, and else neither.
    """
    if not usable:
        return "".join(children)
    ring = path(outline, "none", INK, 2, class_="pick", stroke_opacity=0, pointer_events="all")
    return tag(
        "g", title(word), *children, ring, **{"data_pick" if word in usable else "data_word": word}
    )


def box(x: float, y: float, wide: float, high: float) -> str:
    """The outline of a rectangle, as a path."""
    return f"M{x:g} {y:g}h{wide:g}v{high:g}h{-wide:g}z"


def seat_colour(seat: int) -> str:
    """The colour of a seat's pieces, which always bear its number too."""
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]


def token(x: float, y: float, seat: int) -> str:
    """A seat's crowned token, centred on a point."""
    shape = "M-11 -12l5.5 4.5L0 -14l5.5 6.5L11 -12V4q0 7 -11 9q-11 -2 -11 -9z"
    number = label(0, 7, seat, 13, WHITE, anchor="middle", bold=True)
    return group(x, y, path(shape, seat_colour(seat), INK, 1) + number)


def panel(wide: float, high: float, active: int | None = None) -> str:
    """A card of paper, edged in the colour of the seat that is to move, if it is that seat's."""
    edge, weight = (RULE, 1) if active is None else (seat_colour(active), 2.5)
    return rect(0, 0, wide, high, PANEL, rx=10, stroke=edge, stroke_width=weight)


def picture(wide: float, high: float, about: str, *children: str) -> str:
    """A whole picture on its own paper, which suits a page of any colour."""
    paper = rect(0.5, 0.5, wide - 1, high - 1, PAPER, rx=14, stroke=RULE)
    return tag(
        "svg",
        *(f"\n{child}" for child in [title(about), paper, *children] if child),
        "\n",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_written(wide)} {_written(high)}",
        width=wide,
        height=high,
        role="img",
        font_family=SANS,
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def framed(
    name: str, status: str, wide: float, high: float, body: Iterable[str], notes: Iterable[str] = ()
) -> str:
    """A table of this size, under the rules' name and the state of play, and over any notes."""
    game, *variants = name.split("+")
    heading = " ".join(word if word == "of" else word.capitalize() for word in game.split("-"))
    beside = min(text_width(heading, 22) + 16, wide / 2)
    parts = [
        label(
            MARGIN,
            36,
            heading,
            21,
            bold=True,
            room=wide / 2 if variants else wide,
            font_family=SERIF,
        )
    ]
    if variants:
        stack = " + ".join(variants)
        parts.append(label(MARGIN + wide, 35, stack, 12, MUTED, anchor="end", room=wide - beside))
    y: float = 38
    for line in lines_of(status, 14, wide):
        y += 19
        parts.append(label(MARGIN, y, line, 14))
    parts.append(group(MARGIN, y + 13, *body))
    y += 13 + high
    for line in (line for note in notes for line in lines_of(note, 13, wide)):
        y += 20
        parts.append(label(MARGIN, y, line))
    return picture(wide + 2 * MARGIN, y + MARGIN, f"{name}. {status}", *parts)
