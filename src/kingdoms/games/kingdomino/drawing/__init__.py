"""Kingdomino as text and as pictures."""

from kingdoms.games.kingdomino.drawing.picture import kingdom_svg, scores_svg, view_svg
from kingdoms.games.kingdomino.drawing.text import scores_text, view_text

__all__ = ["kingdom_svg", "scores_svg", "scores_text", "view_svg", "view_text"]
