"""The artwork of the cards. Each colour has its own emblem and letter, so colour is a help only."""

from functools import lru_cache

from kingdoms.core.declaring.mark import Mark
from kingdoms.drawing import tokens
from kingdoms.drawing.colours import is_dark, shade
from kingdoms.drawing.looks import colour, emblems
from kingdoms.drawing.svg import GOLD, INK, SERIF, WHITE, group, label, path, rect, tag, title
from kingdoms.games.game_of_kingdoms.drawing.layout import PLAIN_INK, about, own_face
from kingdoms.games.game_of_kingdoms.pieces import COURT, Card, Colour

WIDE, HIGH = 68, 96

INKS = {
    Colour.RED: "#c0302a",
    Colour.BLUE: "#1f5cb0",
    Colour.GREEN: "#23753b",
    Colour.YELLOW: "#946500",
}
TINTS = {
    Colour.RED: "#fbe3de",
    Colour.BLUE: "#dfeafa",
    Colour.GREEN: "#dff1dc",
    Colour.YELLOW: "#fff0b8",
}
# A flame, a drop, a leaf and a sun, each about 20 across and centred on the origin.
EMBLEMS = {
    Colour.RED: "M1 -11c0 5 4 6 4 10c1 -1 2 -2 2 -4c5 7 1 15 -7 15c-9 0 -11 -9 -6 -14c0 2 1 3 2 4"
    "c-1 -5 2 -9 5 -11z",
    Colour.BLUE: "M0 -11c3 6 7.5 9 7.5 13.5a7.5 7.5 0 0 1 -15 0c0 -4.5 4.5 -7.5 7.5 -13.5z",
    Colour.GREEN: "M9 -9c1 12 -4 19 -14 16l-3 3l-1 -1l11 -11l-9 6c-3 -9 5 -14 16 -13z",
    Colour.YELLOW: "M0 -11l2.3 5.5l5.5 -2.3l-2.3 5.5L11 0l-5.5 2.3l2.3 5.5l-5.5 -2.3L0 11"
    "l-2.3 -5.5l-5.5 2.3l2.3 -5.5L-11 0l5.5 -2.3l-2.3 -5.5l5.5 2.3z",
}
# A Knight's helm, a Queen's tiara, a King's crown and a Hero's sword.
REGALIA = {
    11: "M-10 11V-3a10 10 0 0 1 20 0v14l-7 2V2h4v-4H-7v4h4v11z",
    12: "M-11 10l-3 -14q6 7 8 -4q3 7 6 -5q3 12 6 5q2 11 8 4l-3 14q-11 -3 -22 0z",
    13: "M-12 11l-2 -17l8 7l4.5 -8v-2h-3v-3h3v-3h3v3h3v3h-3v2l4.5 8l8 -7l-2 17z",
    14: "M0 -17l3.5 5v16h6v3.5H2v5l2 2.5H-4l2 -2.5v-5h-7.5V4h6v-16z",
}


def emblem(x: float, y: float, colour: Colour, scale: float = 1) -> str:
    """A colour's emblem, centred on a point."""
    fill = "#f0b400" if colour is Colour.YELLOW else INKS[colour]
    return group(x, y, path(EMBLEMS[colour], fill, INKS[colour], 0.8), scale=scale)


@lru_cache(maxsize=512)
def face(card: Card, is_trump: bool) -> str:
    """A card, which can be told from its left edge alone. A trump wears a crown there."""
    colour, own = card.colour, own_face(card)
    if colour and not (own and own.colour):
        ink, tint = INKS[colour], TINTS[colour]
    else:
        paint = (own and own.colour) or PLAIN_INK
        ink, tint = shade(paint, -0.15 if is_dark(paint) else -0.55), shade(paint, 0.82)
    crown = path("M7 88l-1.5 -10l4.5 4l3 -6l3 6l4.5 -4l-1.5 10z", GOLD, INK, 1)
    return tag(
        "g",
        title(about(card, is_trump)),
        rect(0, 0, WIDE, HIGH, "#fffefa", rx=6, stroke=INK),
        rect(25, 25, 38, 66, tint, rx=4),
        label(4, 18, card, 15, ink, bold=True, room=28 if len(str(card)) <= 3 else 60),
        emblem(13, 33, colour, 0.7) if colour else "",
        *(_added(card, own, ink) if own else _printed(card, ink)),
        crown if is_trump else "",
    )


def _printed(card: Card, ink: str) -> list[str]:
    if card.rank in COURT or not card.colour:
        figure = group(44, 48, path(REGALIA[card.rank], GOLD, ink, 1.5))
        return [figure, label(44, 82, COURT[card.rank][1], 9, ink, anchor="middle", bold=True)]
    number = label(44, 84, card.rank, 17, ink, anchor="middle", bold=True, font_family=SERIF)
    return [emblem(44, 47, card.colour, 1.3), number]


def _added(card: Card, own: Mark, ink: str) -> list[str]:
    words = card.name.split()
    first, rest = " ".join(words[: len(words) // 2 or 1]), " ".join(words[len(words) // 2 or 1 :])
    lines = [(76, first), (86, rest)] if rest else [(82, first)]
    parts = [label(44, y, line, 9, ink, anchor="middle", bold=True, room=36) for y, line in lines]
    if not card.colour:
        parts.append(group(13, 33, tokens.emblem(emblems(own)[0], colour(own)), scale=0.7))
    return [*parts, tokens.figure(44, 45, own, 13)]


BACK = (
    rect(0, 0, WIDE, HIGH, "#fffefa", rx=6, stroke=INK)
    + rect(4, 4, WIDE - 8, HIGH - 8, "#3b3566", rx=3)
    + path("M34 14l23 34l-23 34l-23 -34zM9 9h50v78H9z", "none", "#a79fd6", 1)
    + path("M25 55l-2 -14l6.5 5l4.5 -8l4.5 8l6.5 -5l-2 14z", GOLD)
)
SPACE = rect(
    0, 0, WIDE, HIGH, "none", rx=6, stroke=WHITE, stroke_opacity=0.35, stroke_dasharray="4 5"
)
