"""Game of Kingdoms: attack, defend, and do not be the last one holding cards."""

from typing import TYPE_CHECKING

from kingdoms.core.support.lazy import on_first_use
from kingdoms.games.game_of_kingdoms.actions import Attack, Beat, Done, Take
from kingdoms.games.game_of_kingdoms.events import (
    Dealt,
    Discarded,
    Drew,
    PickedUp,
    RoundBegan,
    Showed,
    TrumpTurned,
    WentOut,
)
from kingdoms.games.game_of_kingdoms.pieces import Card, Cards, Colour, Pair
from kingdoms.games.game_of_kingdoms.rules import GameOfKingdoms
from kingdoms.games.game_of_kingdoms.state import State
from kingdoms.games.game_of_kingdoms.view import View

if TYPE_CHECKING:
    from kingdoms.games.game_of_kingdoms.narration import Attacked, Beaten, Declined, Took
else:
    # The events of actions are imported when they are first used, since playing needs none.
    __getattr__, __dir__ = on_first_use(globals(), "narration")

__all__ = [
    "Attack",
    "Attacked",
    "Beat",
    "Beaten",
    "Card",
    "Cards",
    "Colour",
    "Dealt",
    "Declined",
    "Discarded",
    "Done",
    "Drew",
    "GameOfKingdoms",
    "Pair",
    "PickedUp",
    "RoundBegan",
    "Showed",
    "State",
    "Take",
    "Took",
    "TrumpTurned",
    "View",
    "WentOut",
]
