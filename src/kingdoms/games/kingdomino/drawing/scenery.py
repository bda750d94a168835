"""The artwork of terrains. Each has its own shapes, so that colour is only a help."""

from kingdoms.drawing.svg import GOLD, WHITE, circle, path


def _ear(x: int, y: int) -> str:
    return f"M{x} {y}v17" + "".join(f"M{x - 3} {y + n}l3 3l3 -3" for n in (1, 5, 9))


def _fir(x: int, y: int) -> str:
    return f"M{x} {y}l5 7h-2.5l4.5 7h-6v3h-2v-3h-6l4.5 -7h-2.5z"


def _wave(x: int, y: int, crests: int) -> str:
    return f"M{x} {y}" + "q4 4.5 8 0" * crests


def _tuft(x: int, y: int) -> str:
    return f"M{x} {y}v-6M{x - 2} {y}l-2 -4M{x + 2} {y}l2 -4"


def _palm(x: int, y: int) -> str:
    leaves = [(-5, -5, -10, 2), (5, -5, 10, 2), (-2, -6, -7, -6), (2, -6, 7, -6), (4, 1, 4, 7)]
    return "".join(f"M{x} {y}q{a} {b} {c} {d}z" for a, b, c, d in leaves)


SCENERY = {
    "wheat": path(_ear(10, 19) + _ear(20, 17) + _ear(30, 19), "none", "#a87718", 1.5),
    "forest": path(_fir(20, 14), "#5fa267", "#1b452a", 0.8)
    + path(_fir(10, 20) + _fir(30, 20), "#1f5233", "#143a22", 0.8),
    "lake": path(_wave(6, 19, 3) + _wave(11, 25, 3) + _wave(6, 31, 3), "none", "#dff2ff", 1.6),
    "grass": path(_tuft(10, 26) + _tuft(19, 35) + _tuft(30, 28), "none", "#4f8a32", 1.5)
    + "".join(
        circle(x, y, 1.3, GOLD, stroke=WHITE, stroke_width=1.5)
        for x, y in [(21, 21), (8, 33), (31, 34)]
    ),
    "swamp": path("M5 31c0 -5 12 -5 17 -4s13 0 13 4s-10 5 -16 5s-14 -1 -14 -5z", "#5d6650")
    + path("M13 32V20M19 33V18M25 32q0 -6 5 -9M9 32h7M21 33h7", "none", "#d9dcb2", 1.1)
    + path("M13 20v4M19 17v5", "none", "#3d2a18", 3),
    "mine": path("M3 36l7 -14l4 2l6 -8l7 7l3 -1l7 14z", "#8b8794")
    + path("M15 36v-9h10v9", "#1d1b21", "#d9a962", 1.8)
    + path("M31 29l2 2.5l-2 2.5l-2 -2.5z", GOLD),
    "desert": path("M3 35q9 -9 18 -3q8 -5 16 1", "none", "#a87718", 1.3)
    + path("M14 31V17M14 26h-4v-5M14 24h4v-4", "none", "#4f7a3a", 2.4)
    + circle(30, 20, 3, "#fff6d6"),
    "jungle": path("M13 37q-1 -9 2 -15M28 37q1 -6 -1 -11", "none", "#3d2a18", 2)
    + path(_palm(15, 21) + _palm(27, 26), "#7cc36a", "#143a22", 0.7),
    "quarry": path("M4 36l2 -9l8 -2l4 11zM19 36l2 -7h9l6 7z", "#d6d3da", "#3b3942", 0.9)
    + path("M14 27l3 -10l9 1l2 11h-7l-4 4z", "#b4b0bc", "#3b3942", 0.9),
    "volcano": path("M3 37l12 -20h10l12 20z", "#2b2024", "#8f7068", 0.8)
    + path("M15 17h10l2 8l-4 -3l-2 10l-3 -9l-5 3z", "#ff7a1f"),
}
