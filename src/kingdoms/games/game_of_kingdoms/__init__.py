"""Game of Kingdoms: attack, defend, and do not be the last one holding cards."""

from importlib import import_module
from typing import TYPE_CHECKING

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

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(f"{__name__}.narration"), name))

    def __dir__():
        return [*{*globals(), *__all__}]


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
