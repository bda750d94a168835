"""What is in the box: dominoes, the squares that they show, and the words for those."""

from kingdoms.games.kingdomino.pieces.dominoes import DOMINOES, Domino
from kingdoms.games.kingdomino.pieces.squares import MAX_CROWNS, Position, Square, Terrain, Token

__all__ = ["DOMINOES", "MAX_CROWNS", "Domino", "Position", "Square", "Terrain", "Token"]
