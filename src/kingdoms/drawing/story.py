"""A game told step by step, and as a page to step through."""

import json
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from itertools import pairwise
from string import Template
from typing import Any

from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import Game
from kingdoms.core.matches.games import just_finished
from kingdoms.core.matches.keys import standings
from kingdoms.core.playing.telling import happenings
from kingdoms.core.support.words import printable, quote
from kingdoms.core.view import View
from kingdoms.drawing.names import Names
from kingdoms.drawing.revealing import face_down, revealed

MAX_PAGE_MOVES = 10_000


def told(game: Game[Any, Any], seat: int | None, names: Names, *, reveal: bool) -> list[str]:
    """What that seat saw happen, or else all that happened, at the start and with each action."""
    if reveal and not game.is_over:
        raise KingdomsError("This game is not over, so its hands stay hidden.")
    if reveal:
        events = [(each.number, each.event) for each in happenings(game, 0)]
    else:
        events = [(event.number, event) for event in game.events(seat)]
    steps: list[list[str]] = [[] for _ in range(game.number + 1)]
    for number, event in events:
        steps[number].append(printable(names.text(event)))
    return [" ".join(step) for step in steps]


def sees_a_secret(game: Game[Any, Any], seat: int) -> bool:
    """Whether the seat's view has anything that a spectator's lacks."""
    return _shows_more(game.view(seat), game.view(None))


def _shows_more(view: View, spectators: View) -> bool:
    return view.replace(seat=None, legal_actions=()) != spectators


def _with_endings(game: Game[Any, Any]) -> list[Game[Any, Any]]:
    """Its moments. In a match, the move that ends a game shows that game, and not the next deal."""
    moments = game.moments()
    finished = just_finished(game.previous if game.is_over and game.previous else game, 0)
    done = [len(now.results) if (now := standings(moment)) else 0 for moment in moments]
    for number, (before, after) in enumerate(pairwise(done), 1):
        if before < after <= len(finished):
            moments[number] = finished[before]
    return moments


def replay_page(
    game: Game[Any, Any],
    seat: int | None = None,
    *,
    names: Iterable[str | None] | None = None,
    reveal: bool = False,
) -> str:
    """A page of HTML to step through a game. It needs no other file and no network.

    Args:
        game: The game so far, of 10,000 moves at most.
        seat: Whose eyes to use. The page holds nothing that this seat, or a spectator, did not see.
        names: What the players are called, as `Names` or a list.
        reveal: Whether to show all that was hidden instead, even the deck, once the game is over.

    Raises:
        KingdomsError: There is no such seat, or the hands are asked for before the end.
    """
    if not isinstance(game, Game):
        raise KingdomsError(f"Only a Game can be replayed, not {quote(game)}.")
    if game.number > MAX_PAGE_MOVES:
        raise KingdomsError(
            f"A page holds {MAX_PAGE_MOVES:,} moves at most: read this game as text."
        )
    seat, seats = game.view(seat).seat, range(game.rules.players)
    called = Names([None for _ in seats] if names is None else names)
    story, moments = told(game, seat, called, reveal=reveal), _with_endings(game)
    view_of = revealed if reveal else Game.view
    # One picture differs little from the next, so each line of SVG is written only once.
    lines: dict[str, int] = {}

    def numbered(markup: Iterable[str]) -> list[int]:
        return [lines.setdefault(line, len(lines)) for line in markup]

    def frames_for(viewer: int | None) -> list[list[int]]:
        return [numbered(called.svg(view_of(moment, viewer)).split("\n")) for moment in moments]

    def secrets_at(moment: Game[Any, Any]) -> list[str]:
        found = face_down(moment) if reveal else ()
        return [f"<li>{escape(called.text(printable(line)))}</li>" for line in found]

    has_hands = reveal and any(
        _shows_more(view_of(m, n), view_of(m, None)) for m in moments for n in seats
    )
    hands = [frames_for(each) for each in seats if has_hands]
    frames = [] if hands else frames_for(seat)
    secrets = [numbered(secrets_at(moment)) for moment in moments]
    parts = {"lines": [*lines], "frames": frames, "hands": hands, "secrets": secrets}
    data = json.dumps(parts, separators=(",", ":"))
    choices = "".join(
        f"<option{' selected' if each == seat else ''}>{escape(called[each])}</option>"
        for each in seats
    )
    menu = (
        f'<select id="eyes" aria-label="Whose hand"><option>Every hand</option>{choices}</select>'
    )
    viewer = "a spectator" if seat is None else called.text(f"seat {seat}")
    template = Template(files(__package__).joinpath("story.html").read_text(encoding="utf-8"))
    return template.substitute(
        title=escape(f"{game.rules}, {'with nothing hidden' if reveal else f'as {viewer} saw it'}"),
        menu=menu if hands else "",
        picture=called.svg(view_of(moments[0], seat)),
        moves="\n".join(
            f"<li><button><b>{n or 'Start'}</b> <span>{escape(words or '...')}</span></button></li>"
            for n, words in enumerate(story)
        ),
        last=len(story) - 1,
        data=data.replace("<", "\\u003c"),
    )
