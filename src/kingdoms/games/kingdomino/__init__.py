"""Kingdomino: draft dominoes, and build the kingdom whose areas hold the most crowns."""

from typing import TYPE_CHECKING

from kingdoms.core.support.lazy import on_first_use
from kingdoms.games.kingdomino.actions import Claim, Discard, Place
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.board.score import Area, Bonus, Score
from kingdoms.games.kingdomino.box import Pieces
from kingdoms.games.kingdomino.events import Dealt, Dropped, KingsPlaced
from kingdoms.games.kingdomino.pieces import Domino, Position, Square, Terrain, Token
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import Slot, State
from kingdoms.games.kingdomino.view import View

if TYPE_CHECKING:
    from kingdoms.games.kingdomino.narration import Claimed, Discarded, Placed
else:
    # The events of actions are imported when they are first used, since playing needs none.
    __getattr__, __dir__ = on_first_use(globals(), "narration")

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
