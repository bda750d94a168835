"""The artwork of territories and cards. Land bears its seat's number as well as its colour."""

import re
from cmath import rect as polar
from functools import lru_cache
from itertools import combinations, pairwise
from math import pi

from kingdoms.core.support.words import plural
from kingdoms.drawing import svg, tokens
from kingdoms.drawing.marks import caption
from kingdoms.drawing.svg import GOLD, INK, WHITE, group, label, path, rect
from kingdoms.drawing.text import width
from kingdoms.games.conquest.cards import Card, face_of
from kingdoms.games.conquest.pieces import Territory

RADIUS = 60
CARD_WIDE, CARD_HIGH = 46, 64
SEA, SURF, SAND, STONE = "#a5cfdf", "#c9e5ee", "#e3d3a3", "#c9c5bd"
NEUTRAL, MIST = "#e9e6c6", "#aab0b8"
TINTS = ("#f2b8ae", "#b3cdf0", "#b2dbb0", "#d5bfeb", "#f3cb94", "#a9dbd8")

# Each is about 16 high, and centred on the origin.
ARMY = path("M0 -9a3.6 3.6 0 0 1 2 6.6l3.5 8.4v2h-11v-2l3.5 -8.4a3.6 3.6 0 0 1 2 -6.6z", INK)
WALL = path("M-7 6V-6h3.5v3h1.8v-3h3.4v3h1.8v-3H7V6zM-7 1.5H7M0 1.5V6", STONE, INK, 1)
SHIELD = path("M0 -7l6 2v5q0 5 -6 7.5q-6 -2.5 -6 -7.5v-5z", WHITE, INK, 1)
HOME = path("M-9 8V-5l3 -5l3 5v3h6v-3l3 -5l3 5V8H2.5V4a2.5 2.5 0 0 0 -5 0v4z", GOLD, INK, 1)
COIN = svg.circle(0, 0, 7, GOLD, stroke=INK) + path("M0 -3.5l3 3.5l-3 3.5l-3 -3.5z", "#a87718")
LAND = path("M0 -8l7 4v8l-7 4l-7 -4v-8z", NEUTRAL, INK, 1)
ONE_WAY = path("M-8 -9L10 0L-8 9L-3.5 0z", "#b3261e", WHITE, 1.5, class_="one-way")
BACK = rect(0, 0, 14, 19, "#3b3566", rx=2, stroke=WHITE) + path("M7 5l3 4.5l-3 4.5l-3 -4.5z", GOLD)


@lru_cache(maxsize=16)
def hexagon(radius: float) -> str:
    """The outline of a hexagon that stands on a corner, as a path."""
    corners = (polar(radius, pi / 6 + n * pi / 3) for n in range(6))
    return "M" + "L".join(f"{corner.real:.1f} {corner.imag:.1f}" for corner in corners) + "z"


def territory(land: Territory, defence: str, is_home: bool) -> list[str]:
    """A territory around the origin: its name, owner, armies, wall and defence."""
    name, owner, armies, wall = land
    if armies is None:
        shape = svg.title(f"{name}: unknown")
        mist = svg.tag(
            "path", shape, d=hexagon(RADIUS - 2), fill=MIST, stroke=WHITE, stroke_width=2
        )
        query = label(0, 26, "?", 32, WHITE, anchor="middle", bold=True)
        return [mist, *_heading(name, is_home), query]
    tint, edge = NEUTRAL, "#9b9367"
    if owner is not None:
        tint, edge = TINTS[owner % len(TINTS)], svg.seat_colour(owner)
    forces = f"{plural(armies, 'army', 'armies')}, {'a wall, ' if wall else ''}defence {defence}"
    shape = svg.title(f"{name}: {'neutral' if owner is None else f'seat {owner}'}, {forces}")
    parts = [svg.tag("path", shape, d=hexagon(RADIUS - 2), fill=tint, stroke=edge, stroke_width=2)]
    if wall:
        ring = hexagon(RADIUS - 6)
        parts.append(
            path(ring, "none", "#6d6860", 6)
            + path(ring, "none", STONE, 4, stroke_dasharray="6 2", stroke_linecap="butt")
        )
    parts += _heading(name, is_home)
    left = -8 if owner is None else 4
    if owner is not None:
        parts.append(group(-23, 4, svg.token(0, 0, owner), scale=0.9))
    parts += [group(left - 1, 5, ARMY), label(left + 7, 12, armies, 20, bold=True, room=27)]
    parts += [group(-7, 27, SHIELD, scale=0.8), label(0, 31, defence, 12, room=22)]
    if wall:
        parts.append(group(0, 43, WALL, scale=0.8))
    return parts


def _heading(name: str, is_home: bool) -> list[str]:
    """A territory's name, under a castle if it is a home."""
    lines = _broken(name)
    size = min((16, 14, 11.5)[len(lines) - 1], 98 / svg.LETTER / max(1, *map(width, lines)))
    top = -12 - size * (len(lines) - 1) if lines[1:] else -14
    parts = [group(0, -30 - 8 * len(lines), HOME)] if is_home else []
    for n, line in enumerate(lines):
        parts.append(label(0, top + size * n, line, size, anchor="middle", bold=True))
    return parts


@lru_cache(maxsize=1024)
def _broken(name: str) -> list[str]:
    """A name on as few lines as it needs, three at most, parted after hyphens where it has any."""
    if width(name) <= 11:
        return [name]
    words = re.findall(r"[^-_]{1,20}[-_]?|[-_]", name)
    cuts = [cut for count in range(3) for cut in combinations(range(1, len(words)), count)]
    ways = [["".join(words[a:b]) for a, b in pairwise([0, *cut, None])] for cut in cuts]
    return min(ways, key=lambda lines: max(13, *map(width, lines)) + len(lines))


def card(strength: int) -> str:
    """A card: its strength over a sword, or over its own emblem and name."""
    sword = "M31 26l2.5 4v18h5v3h-6v6h-3v-6h-6v-3h5V30z"
    face = rect(20, 22, 22, 38, "#fbe3de", rx=3) + path(sword, STONE, INK, 1)
    if isinstance(strength, Card):
        mark = face_of(strength)
        name = label(CARD_WIDE / 2, 58, mark.name, 10, anchor="middle", room=CARD_WIDE - 2)
        face = group(0, 0, svg.title(caption(mark)), tokens.figure(27, 33, mark, 13), name)
    number = label(5, 20, int(strength), 19, "#a3281f", bold=True, room=36, font_family=svg.SERIF)
    return rect(0, 0, CARD_WIDE, CARD_HIGH, "#fffefa", rx=5, stroke=INK) + face + number
