"""The map in the picture: its land, its borders, and the battle on it."""

from cmath import phase
from cmath import rect as polar
from math import degrees, sqrt
from string import ascii_lowercase

from kingdoms.drawing import svg, tokens
from kingdoms.drawing.marks import Marks
from kingdoms.drawing.svg import INK, WHITE, circle, group, label, path
from kingdoms.games.conquest.drawing import art
from kingdoms.games.conquest.drawing.art import RADIUS
from kingdoms.games.conquest.drawing.geography import chart
from kingdoms.games.conquest.drawing.layout import defences, homes
from kingdoms.games.conquest.drawing.roads import SIGN, Border, routes
from kingdoms.games.conquest.view import View

UNIT, SCALE = 140, 0.86  # of a map with roads
ROAD, SIGNPOST = "#6b5230", "#5b2d82"


class Atlas:
    """One view's map, ready to draw.

    Attributes:
        size: Its width and height.
    """

    def __init__(self, view: View) -> None:
        self._view, self._routes = view, routes(view.map)
        self._points, self._is_tiled = chart(view.map)
        self._unit: float = RADIUS * sqrt(3) if self._is_tiled else UNIT
        self._scale: float = 1 if self._is_tiled else SCALE
        bends = [road.at(n / 8) for road in self._routes.roads.values() for n in range(1, 8)]
        reach = [*self._points.values(), *bends]
        self._corner = complex(min(p.real for p in reach), min(p.imag for p in reach))
        self._margin = complex(RADIUS + 18, RADIUS + 22)
        far = complex(max(p.real for p in reach), max(p.imag for p in reach))
        self.size = self._placed(far) + self._margin

    def _placed(self, point: complex) -> complex:
        return (point - self._corner) * self._unit + self._margin

    def _at(self, name: str, *children: str) -> str:
        centre = self._placed(self._points[name])
        return group(centre.real, centre.imag, *children, scale=self._scale)

    def parts(self, marks: Marks, names: set[str], words: set[str]) -> list[str]:
        """Everything on the sea. `names` are the territories to click, and `words` the marks."""
        land = self._land(marks, names, words)
        return [*self._shores(), *land, *self._one_way(), *self._signs(), *self._battle()]

    def _shores(self) -> list[str]:
        if self._is_tiled:
            shores = (
                path(art.hexagon(RADIUS), c, c, w) for c, w in ((art.SURF, 20), (art.SAND, 8))
            )
            return [self._at(name, shore) for shore in shores for name in self._points]
        parts = []
        for road in self._routes.roads.values():
            curve = "M{} Q{} {}".format(
                *(f"{p.real:.1f} {p.imag:.1f}" for p in map(self._placed, road))
            )
            parts.append(path(curve, "none", ROAD, 8) + path(curve, "none", art.SAND, 5))
        return parts

    def _land(self, marks: Marks, names: set[str], words: set[str]) -> list[str]:
        view, parts = self._view, []
        marked, shown, outline = homes(view), defences(view), art.hexagon(RADIUS - 2)
        for land in view.board:
            found = marks.on(land.name)
            regions = [mark for mark in found if mark.name in view.map.regions]
            others = [mark for mark in found if mark not in regions[:1]]
            drawn = art.territory(land, shown.get(land.name, ""), land.name in marked)
            if regions:
                drawn.append(tokens.badges(-32, 26, regions[:1], (), 12))
            drawn.append(tokens.badges(33, 24, others, words - names, 12))
            parts.append(self._at(land.name, svg.pick(land.name, names, outline, *drawn)))
        return parts

    def _is_one_way(self, border: Border) -> bool:
        return border[1] in self._view.map.one_way.get(border[0], ())

    def _one_way(self) -> list[str]:
        """An arrowhead on each one-way road, and one at each end if another road might cross it."""
        parts = []
        for border, road in self._routes.roads.items():
            if self._is_one_way(border):
                course = road.at_sea()
                is_long = abs(course[-1] - course[0]) > 0.6
                inland = [n for n, p in enumerate(course) if abs(p - course[0]) > 0.1]
                places = (inland[0], -1 - inland[0]) if is_long else (len(course) // 2,)
                about = svg.title(self._about(border))
                for n in places:
                    parts.append(self._pointer(course[n], course[n + 1] - course[n - 1], about))
        return parts

    def _pointer(self, place: complex, way: complex, about: str) -> str:
        centre = self._placed(place)
        head = svg.tag("g", art.ONE_WAY, transform=f"rotate({degrees(phase(way)):.0f})")
        return group(centre.real, centre.imag, about + head)

    def _about(self, border: Border) -> str:
        here, there = border
        if self._is_one_way(border[::-1]):
            return self._about((there, here))
        return (
            f"One way, from {here} to {there}"
            if self._is_one_way(border)
            else f"{here} borders {there}"
        )

    def _signs(self) -> list[str]:
        parts = []
        for number, (border, places) in enumerate(self._routes.signs.items()):
            for place, (here, there) in zip(places, (border, border[::-1]), strict=True):
                centre, radius = self._placed(place), SIGN * UNIT
                disc = circle(0, 0, radius, SIGNPOST, stroke=WHITE, stroke_width=1.5)
                letter = label(
                    0, 4, _letters(number), 13, WHITE, anchor="middle", bold=True, room=19
                )
                about = svg.title(self._about((here, there)))
                if self._is_one_way(border):
                    # It points out to sea from the first territory, and inland at the second.
                    out = polar(1, phase(place - self._points[here]))
                    way = out if here == border[0] else -out
                    parts.append(self._pointer(place + 1.7 * SIGN * out, way, about))
                parts.append(group(centre.real, centre.imag, about + disc + letter))
        return parts

    def notes(self) -> list[str]:
        """The borders that no road shows."""

        def lead(border: Border) -> str:
            return f"{border[0]} {'→' if self._is_one_way(border) else '–'}"

        signed = [f"({_letters(n)}) {lead(b)} {b[1]}" for n, b in enumerate(self._routes.signs)]
        others: dict[str, list[str]] = {}
        for border in self._routes.unsigned:
            others.setdefault(lead(border), []).append(border[1])
        unsigned = [f"{start} {', '.join(row)}" for start, row in others.items()]
        return [
            f"{heading}: {'; '.join(borders)}."
            for heading, borders in [
                ("Territories with the same letter also border", signed),
                ("More borders, which there is no room to draw", unsigned),
            ]
            if borders
        ]

    def _battle(self) -> list[str]:
        if (battle := self._view.battle) is None or battle.target not in self._view.board:
            return []
        source, target = battle.source, battle.target
        parts = [self._at(target, path(art.hexagon(RADIUS - 1), "none", INK, 4))]
        start, end = self._points[source], self._points[target]
        if abs(end - start) < 1.5:
            return [*parts, self._arrow((start + end) / 2, end - start)]
        # One long arrow would cross other land, so one leaves and another arrives.
        out, back = self._way((source, target)), self._way((target, source))
        return [*parts, self._arrow(start + out, out), self._arrow(end + back, -back)]

    def _way(self, border: Border) -> complex:
        """From a territory's centre to just beyond where a border leaves it."""
        here, towards = self._points[border[0]], self._points[border[1]]
        for end, ends in enumerate([border, border[::-1]]):
            if road := self._routes.roads.get(ends):
                towards = road.control
            elif signs := self._routes.signs.get(ends):
                towards = signs[end]
        return polar(0.46, phase(towards - here))

    def _arrow(self, middle: complex, way: complex) -> str:
        shape, turn = "M-15 -5H0v-7l15 12l-15 12v-7H-15z", f"rotate({degrees(phase(way)):.0f})"
        arrow = path(shape, svg.seat_colour(self._view.turn), WHITE, 2, transform=turn)
        centre = self._placed(middle)
        return group(centre.real, centre.imag, arrow, pointer_events="none")


def _letters(number: int) -> str:
    """a to z, and then aa."""
    rest, last = divmod(number, 26)
    return (_letters(rest - 1) if rest else "") + ascii_lowercase[last]
