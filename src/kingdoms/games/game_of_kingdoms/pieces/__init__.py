"""Cards, sets of them, and the table."""

from kingdoms.games.game_of_kingdoms.pieces.card import COURT, RANKS, Card, Colour
from kingdoms.games.game_of_kingdoms.pieces.cards import DECK, NONE, PRINTED, Cards
from kingdoms.games.game_of_kingdoms.pieces.table import Pair

__all__ = ["COURT", "DECK", "NONE", "PRINTED", "RANKS", "Card", "Cards", "Colour", "Pair"]
