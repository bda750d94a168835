"""Conquest: raise armies and walls, and attack with cards, to hold the most territories."""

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
    Attacked,
    Committed,
    Conquered,
    Dealt,
    Defended,
    Drew,
    Fortified,
    Gathered,
    Marched,
    Passed,
    Recruited,
    Repelled,
    Reshuffled,
    Spent,
    Stopped,
    TurnBegan,
    WentOut,
)
from kingdoms.games.conquest.map_tables import Region
from kingdoms.games.conquest.maps import Map
from kingdoms.games.conquest.pieces import Board, Territory
from kingdoms.games.conquest.rules import Conquest
from kingdoms.games.conquest.state import Battle, State
from kingdoms.games.conquest.view import View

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
