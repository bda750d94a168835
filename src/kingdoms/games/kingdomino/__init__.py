"""Kingdomino: draft dominoes, and build the kingdom whose areas hold the most crowns."""

from kingdoms.games.kingdomino.actions import Claim, Discard, Place
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.board.score import Area, Bonus, Score
from kingdoms.games.kingdomino.box import Pieces
from kingdoms.games.kingdomino.events import Claimed, Dealt, Discarded, Dropped, KingsPlaced, Placed
from kingdoms.games.kingdomino.pieces import Domino, Position, Square, Terrain, Token
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import Slot, State
from kingdoms.games.kingdomino.view import View

__all__ = [
    "Area",
    "Bonus",
    "Claim",
    "Claimed",
    "Dealt",
    "Discard",
    "Discarded",
    "Domino",
    "Dropped",
    "Kingdom",
    "Kingdomino",
    "KingsPlaced",
    "Pieces",
    "Place",
    "Placed",
    "Position",
    "Score",
    "Slot",
    "Square",
    "State",
    "Terrain",
    "Token",
    "View",
]
