"""The artwork of squares."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from kingdoms.core.declaring.mark import Mark
from kingdoms.core.support.words import plural
from kingdoms.drawing import tokens
from kingdoms.drawing.colours import shade
from kingdoms.drawing.emblems import EMBLEMS
from kingdoms.drawing.looks import Looks
from kingdoms.drawing.svg import GOLD, INK, PAPER, WHITE, box, circle, path, rect, tag, title
from kingdoms.games.kingdomino.drawing.layout import as_mark, in_row, lying
from kingdoms.games.kingdomino.drawing.scenery import SCENERY
from kingdoms.games.kingdomino.pieces import Square, Terrain

SIDE = 40


def ground(terrain: Terrain) -> str:
    """A terrain's colour."""
    return shade(terrain.colour or tokens.PLAIN)


def tile(
    square: Square, looks: Looks, marks: Sequence[Mark] = (), words: Collection[str] = ()
) -> str:
    """A square with its tokens and marks. A crown that is covered does not show."""
    found = [*(looks.of(as_mark(token)) for token in lying(square)), *marks]
    fills = len(found) == 1 and (found[0].text or square.printed.crowns) and not in_row(square)
    y, radius = (20, 14.5) if fills else (26, 8.5 if found[1:] else 11)
    return _land(square) + tokens.badges(20, y, found, words, radius)


@lru_cache(maxsize=512)
def _land(square: Square) -> str:
    """The terrain, with the crowns that count in a row along the top."""
    terrain, count = square.terrain, in_row(square)
    kind = terrain.crown.name if terrain.crown else "crown"
    step = min(12, 26 / max(count - 1, 1))
    left = (SIDE - step * (count - 1)) / 2
    name = terrain.emblem.lower()
    return tag(
        "g",
        title(f"{terrain}, {plural(count, kind)}" if count else terrain),
        _ground(ground(terrain)),
        SCENERY.get(name) or tokens.figure(20, 26, _emblem(terrain), 9.5),
        *(_crown(left + step * n, terrain) for n in range(count)),
    )


def _crown(x: float, terrain: Terrain) -> str:
    """A crown, haloed to stand out on any ground."""
    if terrain.crown:
        return tag("g", tokens.figure(x, 8.5, as_mark(terrain.crown), 5.6), class_="crown")
    shape = f"M{x - 4:g} 12.5l-1 -7.5l3 2.8l2 -4.3l2 4.3l3 -2.8l-1 7.5z"
    return path(shape, WHITE, WHITE, 2.8) + path(shape, GOLD, "#4a3000", 1, class_="crown")


def _emblem(terrain: Terrain) -> Mark:
    """A terrain that was given no emblem has that of its name, or else its letter."""
    if terrain.emblem == terrain.value and terrain.emblem.lower() not in EMBLEMS:
        return Mark(terrain.value, emblem=terrain.letter, colour=shade(ground(terrain), 0.5))
    return Mark(terrain.value, emblem=terrain.emblem)


def castle(banner: str, name: str) -> str:
    """The first square of a kingdom, flying a colour."""
    if name == "hut":
        drawn = _hut(banner)
    elif name != "castle" and name in EMBLEMS:
        drawn = tokens.figure(20, 20, Mark(name, colour=banner), 14)
    else:
        drawn = _castle(banner)
    return tag("g", title(name), _ground("#e9e2d2"), drawn)


def _hut(banner: str) -> str:
    return (
        path("M16 4l6 9M24 4l-6 9", "none", "#5b3d1e", 1.6)
        + path("M5 35Q8 16 20 10Q32 16 35 35z", "#c99a5b", INK, 1)
        + path("M8.5 24q11.5 -4 23 0", "none", banner, 2.5)
        + path("M15 35q1 -9 5 -10q4 1 5 10z", banner, INK, 1)
    )


def _castle(banner: str) -> str:
    return "".join(
        [
            path("M20 13V4", "none", INK, 1) + path("M20 4l8 2.5l-8 2.5z", banner, INK, 0.6),
            path("M15 24v-7h10v7z", WHITE, INK, 1) + path("M13.5 17l6.5 -6l6.5 6z", banner, INK, 1),
            path("M6 35V17h3v2.5h2V17h3v7h12v-7h3v2.5h2V17h3v18z", WHITE, INK, 1),
            path("M17 35v-5a3 3 0 0 1 6 0v5z", banner, INK, 1),
            path("M10 24v3M30 24v3", "none", INK, 1.4),
        ]
    )


def space(colour: str | None) -> str:
    """An empty square, in a seat's colour if that seat may use it now."""
    if colour is None:
        return rect(1.5, 1.5, 37, 37, PAPER, rx=4)
    spot = rect(2, 2, 36, 36, WHITE, rx=4, stroke=colour, stroke_dasharray="3 3")
    return spot + circle(20, 20, 2.5, colour)


def ring(colour: str) -> str:
    """What sets off a square of land that a seat may choose."""
    edge = box(2, 2, 36, 36)
    return path(edge, "none", WHITE, 3.5) + path(edge, "none", colour, 2, stroke_dasharray="4 4")


def _ground(fill: str) -> str:
    return rect(0.5, 0.5, SIDE - 1, SIDE - 1, fill, rx=3, stroke=INK, stroke_opacity=0.35)
