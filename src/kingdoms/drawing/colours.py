"""The colours that a user names, for pictures and for terminals."""

import re

from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import listing, quote

NAMED = {
    "black": "#2e2920",
    "blue": "#2f74c4",
    "brown": "#8a5a2b",
    "gold": "#ffcf33",
    "gray": "#8b8794",
    "green": "#3f9150",
    "grey": "#8b8794",
    "orange": "#ee8420",
    "pink": "#ee8fb2",
    "purple": "#7b46a8",
    "red": "#cf3b30",
    "silver": "#c9ccd3",
    "teal": "#12787e",
    "white": "#ffffff",
    "yellow": "#f5d63d",
}


def rgb(colour: str) -> tuple[int, ...]:
    """The red, green and blue of `#rrggbb`, `#rgb` or a plain name."""
    code = str(colour).strip().lower()
    code = NAMED.get(code, code)
    if not re.fullmatch(r"#([\da-f]{3}){1,2}", code):
        raise RulesetError(f"A colour is #rrggbb, {listing(NAMED, 'or')}, not {quote(colour)}.")
    return tuple(bytes.fromhex(code[1:] if len(code) == 7 else "".join(c * 2 for c in code[1:])))


def shade(colour: str, light: float = 0) -> str:
    """The colour as `#rrggbb`, moved towards white (up to 1) or towards black (down to -1)."""
    end = 255 if light > 0 else 0
    return "#" + bytes(round(part + (end - part) * abs(light)) for part in rgb(colour)).hex()


def is_dark(colour: str) -> bool:
    """Whether white reads better on it than black does."""
    red, green, blue = rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue < 135


def ansi(colour: str) -> str:
    """The terminal's style for readable text on that colour."""
    red, green, blue = (max(round((part - 55) / 40), 0) for part in rgb(colour))
    return f"38;5;{231 if is_dark(colour) else 16};48;5;{16 + 36 * red + 6 * green + blue}"
