"""The games, variants, options and bots that a page's form offers, and the bots' moves."""

from inspect import signature
from random import Random
from typing import Any

from kingdoms.bots.named import available, bot
from kingdoms.core.action import Action
from kingdoms.core.declaring.options import Option
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.stacking.building import ruleset
from kingdoms.core.stacking.catalogue import Entry, catalogue
from kingdoms.core.view import View

HUMAN = "human"


def entries() -> list[dict[str, Any]]:
    """The catalogue as the form takes it. Every game has a variant called `match`."""
    return [*map(_entry, catalogue())]


def best_bot(rules: AnyRuleset) -> str:
    """The bot that gives hints and stands in for people."""
    return "strong" if "strong" in available(rules) else "mcts"


def bots_move(name: str, view: View, seconds: float, rng: Random) -> Action:
    """What one of the rules' bots plays. One that searches takes so many seconds."""
    searches = "seconds" in signature(available(view.rules)[name]).parameters
    return (bot(name, seconds=seconds) if searches else bot(name))(view, rng)


def _entry(entry: Entry) -> dict[str, Any]:
    rules = ruleset(entry.name, players=entry.players[0]) if entry.players else None
    name = entry.name.removeprefix(f"{entry.game}+")
    return {
        "name": name,
        "game": entry.game,
        "parts": rules.makeup.names if rules else [name],
        "summary": entry.summary,
        "players": entry.players,
        "bots": [*available(rules)] if rules else ["random"],
        "options": [_option(option) for option in entry.options if option.name != "players"],
    }


def _option(option: Option) -> dict[str, Any]:
    return {
        "name": option.name,
        "about": option.about,
        "default": option.default,
        "byPlayers": dict(option._by_players),
        "between": option.between,
        "choices": [] if {*option._kinds} - {type(None)} else option.listed(),
    }
