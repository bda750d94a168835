"""Conquest: raise armies and walls, and attack with cards, to hold the most territories."""

from typing import TYPE_CHECKING

from kingdoms.core.support.lazy import on_first_use
from kingdoms.games.conquest.actions import (
    Attack,
    Commit,
    Defend,
    Draw,
    End,
    Fortify,
    Gather,
    March,
    Pass,
    Recruit,
    Spend,
)
from kingdoms.games.conquest.cards import Card
from kingdoms.games.conquest.events import (
    Conquered,
    Dealt,
    Repelled,
    Reshuffled,
    TurnBegan,
    WentOut,
)
from kingdoms.games.conquest.maps import Map, Region
from kingdoms.games.conquest.pieces import Board, Territory
from kingdoms.games.conquest.rules import Conquest
from kingdoms.games.conquest.state import Battle, State
from kingdoms.games.conquest.view import View

if TYPE_CHECKING:
    from kingdoms.games.conquest.narration import (
        Attacked,
        Committed,
        Defended,
        Drew,
        Fortified,
        Gathered,
        Marched,
        Passed,
        Recruited,
        Spent,
        Stopped,
    )
else:
    # The events of actions are imported when they are first used, since playing needs none.
    __getattr__, __dir__ = on_first_use(globals(), "narration")

__all__ = [
    "Attack",
    "Attacked",
    "Battle",
    "Board",
    "Card",
    "Commit",
    "Committed",
    "Conquered",
    "Conquest",
    "Dealt",
    "Defend",
    "Defended",
    "Draw",
    "Drew",
    "End",
    "Fortified",
    "Fortify",
    "Gather",
    "Gathered",
    "Map",
    "March",
    "Marched",
    "Pass",
    "Passed",
    "Recruit",
    "Recruited",
    "Region",
    "Repelled",
    "Reshuffled",
    "Spend",
    "Spent",
    "State",
    "Stopped",
    "Territory",
    "TurnBegan",
    "View",
    "WentOut",
]
