"""Game of Kingdoms as text and as a picture."""

from kingdoms.games.game_of_kingdoms.drawing.picture import view_svg
from kingdoms.games.game_of_kingdoms.drawing.text import view_text

__all__ = ["view_svg", "view_text"]
