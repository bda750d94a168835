"""An immutable rules engine: one protocol for every game, and a small class for every variant."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from kingdoms.core.action import Action, Leave, Resign
from kingdoms.core.chance import Chance, shuffled
from kingdoms.core.declaring.actions import action
from kingdoms.core.declaring.annotations import Between, Longest, PerSeat, Seat
from kingdoms.core.declaring.conditions import among, need, pays
from kingdoms.core.declaring.hooks import adds_up
from kingdoms.core.declaring.key import Key
from kingdoms.core.declaring.mark import Mark
from kingdoms.core.declaring.options import Option, by_players, option
from kingdoms.core.declaring.public import Public
from kingdoms.core.declaring.question import Decline, Question, step
from kingdoms.core.errors import IllegalAction, KingdomsError, RecordError, RulesetError
from kingdoms.core.event import Event, untold
from kingdoms.core.game import Game, new_game
from kingdoms.core.messages.phrases import Prompt
from kingdoms.core.outcome import Outcome
from kingdoms.core.protocol import Ruleset
from kingdoms.core.setup import Setup
from kingdoms.core.stacking.building import ruleset
from kingdoms.core.stacking.registry import base_game, combination, variant
from kingdoms.core.state import State
from kingdoms.core.support.value import put
from kingdoms.core.view import View

_EVENTS = "Chose", "Declined", "Ended", "GameEnded", "Left", "Played", "Resigned"
# These are imported when they are first used, since playing needs none of them.
_ON_USE = {
    **dict.fromkeys(_EVENTS, "kingdoms.core.common_events"),
    **dict.fromkeys(["Entry", "catalogue"], "kingdoms.core.stacking.catalogue"),
    **dict.fromkeys(["dumps", "load", "loads", "save"], "kingdoms.core.records"),
    **dict.fromkeys(["Picked", "pick"], "kingdoms.picking"),
    **dict.fromkeys(["Deck", "Hands", "Pile", "Row"], "kingdoms.pieces.places"),
    "Slots": "kingdoms.pieces.slots",
    **dict.fromkeys(["Badge", "Counters"], "kingdoms.pieces.counters"),
    **dict.fromkeys(["Standings", "Terms"], "kingdoms.core.standings"),
    "standings": "kingdoms.core.matches.keys",
    "Names": "kingdoms.drawing.names",
    "one_hot": "kingdoms.encoding.numbers",
    "replay_page": "kingdoms.drawing.story",
    "schema": "kingdoms.schemas.rulesets",
    "symmetric": "kingdoms.encoding.symmetry",
}

if TYPE_CHECKING:
    from kingdoms.core.common_events import (
        Chose,
        Declined,
        Ended,
        GameEnded,
        Left,
        Played,
        Resigned,
    )
    from kingdoms.core.matches.keys import standings
    from kingdoms.core.records import dumps, load, loads, save
    from kingdoms.core.stacking.catalogue import Entry, catalogue
    from kingdoms.core.standings import Standings, Terms
    from kingdoms.drawing.names import Names
    from kingdoms.drawing.story import replay_page
    from kingdoms.encoding.numbers import one_hot
    from kingdoms.encoding.symmetry import symmetric
    from kingdoms.picking import Picked, pick
    from kingdoms.pieces.counters import Badge, Counters
    from kingdoms.pieces.places import Deck, Hands, Pile, Row
    from kingdoms.pieces.slots import Slots
    from kingdoms.schemas.rulesets import schema
else:

    def __getattr__(name):
        if name not in _ON_USE:
            raise AttributeError(f"module 'kingdoms' has no attribute {name!r}")
        return globals().setdefault(name, getattr(_import_module(_ON_USE[name]), name))

    def __dir__():
        return [*{*globals(), *_ON_USE}]


__version__ = "1.0.0"

__all__ = [
    "Action",
    "Badge",
    "Between",
    "Chance",
    "Chose",
    "Counters",
    "Deck",
    "Decline",
    "Declined",
    "Ended",
    "Entry",
    "Event",
    "Game",
    "GameEnded",
    "Hands",
    "IllegalAction",
    "Key",
    "KingdomsError",
    "Leave",
    "Left",
    "Longest",
    "Mark",
    "Names",
    "Option",
    "Outcome",
    "PerSeat",
    "Picked",
    "Pile",
    "Played",
    "Prompt",
    "Public",
    "Question",
    "RecordError",
    "Resign",
    "Resigned",
    "Row",
    "Ruleset",
    "RulesetError",
    "Seat",
    "Setup",
    "Slots",
    "Standings",
    "State",
    "Terms",
    "View",
    "action",
    "adds_up",
    "among",
    "base_game",
    "by_players",
    "catalogue",
    "combination",
    "dumps",
    "load",
    "loads",
    "need",
    "new_game",
    "one_hot",
    "option",
    "pays",
    "pick",
    "put",
    "replay_page",
    "ruleset",
    "save",
    "schema",
    "shuffled",
    "standings",
    "step",
    "symmetric",
    "untold",
    "variant",
]
