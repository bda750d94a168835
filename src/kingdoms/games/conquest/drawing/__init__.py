"""Conquest as text and as a picture."""

from kingdoms.games.conquest.drawing.picture import view_svg
from kingdoms.games.conquest.drawing.text import view_text

__all__ = ["view_svg", "view_text"]
