"""What a page shows one seat of a game, and what that seat's clicks mean."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import unescape
from typing import Any

from kingdoms.core.action import Action
from kingdoms.core.common_events import GameEnded
from kingdoms.core.event import Event
from kingdoms.core.game import Game
from kingdoms.core.matches.games import just_finished
from kingdoms.core.matches.keys import standings
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.stacking.building import changed_options
from kingdoms.core.view import View
from kingdoms.drawing.names import Names
from kingdoms.picking import Picked, pick
from kingdoms.pieces.clicking import words_of

AnyGame = Game[Any, Any]
Json = dict[str, Any]

MAX_EVENTS = 200
PICK = re.compile(r"""<[^<>]*\sdata-pick=(["'])(.*?)\1""")


def shown(
    game: AnyGame, seat: int | None, names: Names, *, since: int = 0, can_move: bool = True
) -> Json:
    """The table as a seat sees it, with the latest events from the action `since` on."""
    view = game.view(seat)
    actions = view.legal_actions if can_move else ()
    svg = names.svg(view)
    clickable = clickable_in(svg) if actions else set()
    events = latest_events(game, seat, since)
    return {
        "title": title_of(game.rules),
        "seat": seat,
        "waiting": game.waiting,
        "step": game.number,
        "moves": [_move(game.rules, action, clickable, names) for action in actions],
        "clickable": sorted(clickable),
        "first": _next(pick(game, [], clickable=clickable, by=seat)) if actions else [],
        "outcome": game.outcome and names.text(game.outcome),
        "svg": svg,
        "text": names.text(view),
        "events": [{"number": event.number, "text": names.text(event)} for event in events],
        "news": news_for(game, seat),
        "standings": _standings(view, names),
        "ended": None if game.is_over else _ended(game, seat, events, names),
    }


def picked(
    game: AnyGame, seat: int | None, names: Names, words: list[str], clickable: Iterable[str]
) -> Json:
    """What a seat's clicks mean. It plays nothing."""
    found = pick(game, words, clickable=clickable, by=seat)
    refusal = found.refusal and names.text(found.refusal)
    if found.refusal and found.refusal.rule != "unreadable":
        refusal = f"{refusal} ({found.refusal.rule})"
    return {
        "settled": found.settled and str(found.settled),
        "fitting": [*map(str, found.fitting)],
        "next": _next(found),
        "refusal": refusal,
    }


def title_of(rules: AnyRuleset) -> str:
    """The game, its variants and the options that are not as usual."""
    options = [f"{name}={value}" for name, value in changed_options(rules).items()]
    return ", ".join([" + ".join(rules.makeup.names), *options])


def clickable_in(svg: str) -> set[str]:
    """The words that a picture's things stand for."""
    return {unescape(word) for _, word in PICK.findall(svg)}


def latest_events(game: AnyGame, seat: int | None, since: int = 0) -> Sequence[Event]:
    """As many as a page lists."""
    return game.events(seat, since=max(since, game.number - MAX_EVENTS))[-MAX_EVENTS:]


def news_for(game: AnyGame, seat: int | None) -> int:
    """The action from which events are news to a seat: its own last, or else the very last."""
    moment = game
    while seat is not None and moment.previous:
        if moment.last_mover == seat:
            return moment.number
        moment = moment.previous
    return game.number


def _move(rules: AnyRuleset, action: Action, clickable: set[str], names: Names) -> Json:
    """An action's notation, its verb, its label, and those of its words that are drawn."""
    slots = [word.click for word in words_of(rules, action) if word.click in clickable]
    verb = str(action).partition(" ")[0]
    return {"notation": str(action), "verb": verb, "slots": slots, "label": names.text(action)}


def _next(found: Picked) -> list[tuple[str, list[str]]]:
    """Each word that may be clicked next, with the moves that it leads to."""
    return [(word, [*map(str, actions)]) for word, actions in found.next.items()]


def _standings(view: View, names: Names) -> Json | None:
    """A match's score sheet: a row for each seat, with a column for each finished game."""
    if not (match := standings(view)):
        return None
    by = match.terms.by
    counts = {"wins": match.wins, "losses": match.losses, "total": match.totals}[by]
    rows = [
        {
            "name": name,
            "scores": [f"{float(result.scores[seat]):g}" for result in match.results],
            "won": [seat in result.winners for result in match.results],
            "count": f"{float(counts[seat]):g}",
        }
        for seat, name in enumerate(names)
    ]
    stage = "A match" if match.is_over else f"Game {match.number} of a match"
    return {
        "about": f"{stage} {match.terms}",
        "by": by.capitalize(),
        "brief": str(match),
        "rows": rows,
    }


def _ended(game: AnyGame, seat: int | None, events: Sequence[Event], names: Names) -> Json | None:
    """How a match's last game ended, since the action that ends it deals the next at once."""
    event = next((each for each in reversed(events) if isinstance(each, GameEnded)), None)
    if event is None:
        return None
    moment = game.moments(event.number)[0]
    last = _just_finished(moment)
    return {
        "game": event.game,
        "number": event.number,
        "outcome": names.text(event.outcome),
        # Where the finished game would show a secret that lasts, this is what the seat last saw.
        "svg": names.svg((last or moment.previous or moment).view(seat)),
        "isFinal": last is not None,
    }


@lru_cache(maxsize=1)  # since it plays the whole match again
def _just_finished(match: AnyGame) -> AnyGame | None:
    return next(reversed(just_finished(match, match.number)), None)
