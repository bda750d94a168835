"""The shapes of tokens, each about 20 across and centred on the origin."""

from typing import NamedTuple


class Emblem(NamedTuple):
    """A silhouette, its usual colour, and the lines that are drawn over it."""

    colour: str
    outline: str
    lines: str = ""


def _disc(x: float, y: float, radius: float) -> str:
    arc = f"a{radius:g} {radius:g} 0 1 1"
    return f"M{x - radius:g} {y:g}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0z"


_ROBE = "M-8.5 10q0 -9.5 8.5 -9.5t8.5 9.5z"

EMBLEMS = {
    "axe": Emblem("#9aa1ad", "M-4 10V-10h2.6V10zM-1.4 -6.5q4 0 7 -3.5q5 7 0 14q-3 -4.5 -7 -4.5z"),
    "bow": Emblem("#a8702f", "M-4 -10q20 10 0 20q13 -10 0 -20z", "M-4 -10V10M-9 0H10l-3 -2v4l3 -2"),
    "castle": Emblem(
        "#e9e2d2", "M-10 9V-8h2v2h2v-2h2v6h8v-6h2v2h2v-2h2V9z", "M-2.5 9V5a2.5 2.5 0 0 1 5 0v4"
    ),
    "coin": Emblem("#ffcf33", _disc(0, 0, 9), _disc(0, 0, 6) + "M0 -3v6"),
    "corners": Emblem(
        "#e0a526", "M-9 -9h6v6h-6zM3 -9h6v6H3zM-9 3h6v6h-6zM3 3h6v6H3z", "M-9 -9H9V9H-9z"
    ),
    "crater": Emblem(
        "#e8481c", "M-10 0a10 7.5 0 1 1 20 0a10 7.5 0 1 1 -20 0z", "M-5 1q5 -6 10 0q-5 4 -10 0"
    ),
    "cross": Emblem("#cf3b30", "M-9 -6l3 -3l6 6l6 -6l3 3l-6 6l6 6l-3 3l-6 -6l-6 6l-3 -3l6 -6z"),
    "crown": Emblem("#ffcf33", "M-8 8l-2 -14l6 5l4 -8l4 8l6 -5l-2 14z"),
    "drop": Emblem("#4a9ad4", "M0 -10c3 6 7 8.5 7 13a7 7 0 0 1 -14 0c0 -4.5 4 -7 7 -13z"),
    "fire": Emblem(
        "#f2701d",
        "M1 -11c0 5 4 6 4 10c1 -1 2 -2 2 -4c5 7 1 15 -7 15c-9 0 -11 -9 -6 -14c0 2 1 3 2 4"
        "c-1 -5 2 -9 5 -11z",
        "M-1 8q-3 -3 1 -6q0 2 2 3q1 2 -1 3",
    ),
    "fish": Emblem(
        "#58c4e8", "M-10 0q7 -11 15 -2l5 -4v12l-5 -4q-8 9 -15 -2z", "M-6 -1h.1M-3 -3q2 3 0 6"
    ),
    "flag": Emblem("#cf3b30", "M-7 10V-10h2v1H9l-4 5l4 5H-5v9z"),
    "footprints": Emblem(
        "#7a4a22",
        "M-8.5 0q3.5 -3 7 0l-1.2 8q-2.3 4 -4.6 0zM1.5 -5q3.5 -3 7 0l-1.2 8"
        "q-2.3 4 -4.6 0z"
        + "".join(
            _disc(x, y, 1.1)
            for x, y in [(-8, -3.4), (-5.2, -4.4), (-2.4, -4), (2.4, -9), (5.2, -9.4), (8, -8.4)]
        ),
    ),
    "gem": Emblem("#4fd0c0", "M-10 -3l5 -6H5l5 6L0 10z", "M-10 -3H10M-4 -3L0 10L4 -3L0 -9z"),
    "giant": Emblem(
        "#b9773a",
        "M-3.5 -6q-1 -5 3.5 -5t3.5 5q7 0 7 9h-3.5l-1 -4v4l1.5 8H2L0 5l-2 6h-5.5L-6 3v-4l-1 4"
        "h-3.5q0 -9 7 -9z",
        "M-1.5 -8h.1M1.5 -8h.1M-3.5 -6q3.5 7 7 0M-6 2H6",
    ),
    "heart": Emblem("#cf3b30", "M0 9C-17 -2 -6 -14 0 -5C6 -14 17 -2 0 9z"),
    "house": Emblem("#d9694a", "M-7 9V0h-3.5L0 -10L10.5 0H7v9z", "M-7 0H7M-2 9V3.5h4V9"),
    "key": Emblem("#ffcf33", _disc(0, -5, 5) + "M-1.5 0h3v4H6v2H1.5v2H6v2h-7.5z", _disc(0, -5, 2)),
    "king": Emblem(
        "#c23b32",
        _ROBE + _disc(0, -2.5, 4) + "M-4 -4.5l-1.5 -6l3.5 2.5l2 -3.5l2 3.5l3.5 -2.5l-1.5 6z",
        "M-3 0l3 5l3 -5",
    ),
    "leaf": Emblem("#5fa267", "M9 -9C10 3 5 10 -6 6C-10 -2 -2 -8 9 -9z", "M-9 9L4 -4"),
    "line": Emblem(
        "#ffcf33",
        "".join(f"M{n - 3} {n + 3}l-1 -6l2.5 2l1.5 -3l1.5 3l2.5 -2l-1 6z" for n in (-6.5, 0, 6.5)),
    ),
    "moon": Emblem("#f5e08a", "M3 -9.5A9.7 9.7 0 1 0 9 4A8 8 0 0 1 3 -9.5z"),
    "mountain": Emblem("#8b8794", "M-10 8l7 -16l5 9l3 -4l5 11z", "M-5.5 -2l2.5 2l3 -2.5"),
    "person": Emblem("#d9a066", _ROBE + _disc(0, -4.5, 4.8)),
    "queen": Emblem(
        "#b05fb8",
        _ROBE + "M-6 2q0 -9 6 -9t6 9zM-3 -6.5l-1 -4l2.5 1.5l1.5 -2.5l1.5 2.5l2.5 -1.5l-1 4z",
        _disc(0, -2, 3),
    ),
    "reeds": Emblem(
        "#7d7a4a",
        "M-6 10V0q-3 -4 .8 -9q3.8 5 .8 9v10zM-.8 10V-2q-3 -4 .8 -9q3.8 5 .8 9v12zM4.4 10V2"
        "q-3 -4 .8 -9q3.8 5 .8 9v8z",
        "M-9 10H9",
    ),
    "sheep": Emblem(
        "#ffffff",
        "M-5 -3q1 -5 5 -3q4 -3 6 1q5 1 3 5q1 4 -3 4.5V9H4V5h-5v4h-2V4.5q-3 -1 -2.5 -4"
        "q-5 2 -5 -2q1 -5 5.5 -1.5z",
        "M-8 -2h.1M-5 -3q1 2 -.5 3.5M0 -1q2 2 4 0",
    ),
    "shield": Emblem("#2f74c4", "M0 -10l8.5 3V0q0 7 -8.5 10.5q-8.5 -3.5 -8.5 -10.5v-7z"),
    "ship": Emblem("#a8702f", "M-10 3H10l-4 6H-6zM0 -10V1h-8zM2 -7l6 8H2z"),
    "skull": Emblem(
        "#f3ead7",
        "M-4.5 9V5A8.5 8 0 1 1 4.5 5v4z",
        _disc(-3.4, -1, 1.6) + _disc(3.4, -1, 1.6) + "M-1.5 6v3M1.5 6v3",
    ),
    "star": Emblem("#ffcf33", "M0 -10l3 6.5l7 1l-5 5l1.2 7L0 6l-6.2 3.5l1.2 -7l-5 -5l7 -1z"),
    "sun": Emblem(
        "#f5b400",
        "M0 -11l2.3 5.5l5.5 -2.3l-2.3 5.5L11 0l-5.5 2.3l2.3 5.5l-5.5 -2.3L0 11l-2.3 -5.5"
        "l-5.5 2.3l2.3 -5.5L-11 0l5.5 -2.3l-2.3 -5.5l5.5 2.3z",
    ),
    "sword": Emblem("#c9ccd3", "M0 -11l2.8 4V3H7v2.5H1.5V10h-3V5.5H-7V3h4.2V-7z"),
    "tree": Emblem("#3f9150", "M0 -10l5.5 7.5H3L8 6H1.5v4h-3V6H-8l5 -8.5h-2.5z"),
    "wheat": Emblem(
        "#f0a818",
        "M-6 10l3 -7Q-9 -1 -9 -7l4 1l1 -4l2 2l2 -3l2 3l2 -2l1 4l4 -1Q9 -1 3 3l3 7z",
        "M-3 3h6M0 -6V1M-4 -4l2.5 5M4 -4l-2.5 5",
    ),
    "wood": Emblem(
        "#a8682e",
        _disc(-4.8, 4.2, 4.8) + _disc(4.8, 4.2, 4.8) + _disc(0, -4.2, 4.8),
        _disc(-4.8, 4.2, 1.8) + _disc(4.8, 4.2, 1.8) + _disc(0, -4.2, 1.8),
    ),
}
