"""What pictures are made with, and the plain ones for a game that draws none of its own."""

from kingdoms.core.drawing.fallback import plain_svg, plain_text

__all__ = ["plain_svg", "plain_text"]
