"""Game of Kingdoms: attack, defend, and do not be the last one holding cards."""

from kingdoms.games.game_of_kingdoms.actions import Attack, Beat, Done, Take
from kingdoms.games.game_of_kingdoms.events import (
    Attacked,
    Beaten,
    Dealt,
    Declined,
    Discarded,
    Drew,
    PickedUp,
    RoundBegan,
    Showed,
    Took,
    TrumpTurned,
    WentOut,
)
from kingdoms.games.game_of_kingdoms.pieces import Card, Cards, Colour, Pair
from kingdoms.games.game_of_kingdoms.rules import GameOfKingdoms
from kingdoms.games.game_of_kingdoms.state import State
from kingdoms.games.game_of_kingdoms.view import View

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
