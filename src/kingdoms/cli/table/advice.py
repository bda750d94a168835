"""Help, news and previews, all made from what the player may know."""

from collections.abc import Iterator
from itertools import groupby
from random import Random
from typing import Any

from kingdoms.bots import ratings
from kingdoms.cli.table.numbers import numbered
from kingdoms.core.action import Action
from kingdoms.core.common_events import Ended, GameEnded
from kingdoms.core.game import Game
from kingdoms.core.matches.games import just_finished
from kingdoms.core.matches.keys import in_one_game
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.core.support.words import listing
from kingdoms.core.view import View
from kingdoms.drawing.captions import rules_in_brief
from kingdoms.drawing.names import Names
from kingdoms.drawing.text import paragraph

MAX_NEWS = 100
SAMPLES = 16
COMMANDS = """\
Type a move, or the number of a choice. One card or square plays the only move
that uses it, or lists those that do. Or:
  moves         list every choice; type the start of a move to list only those
  preview MOVE  see what a move or a choice would do, and the score after it
  auto          have your forced moves played at once, or stop that
  hint          ask the best bot         board        show the table again
  undo          take your move back      save [FILE]  save the game
  resign        give up, and end it all  leave        let the others play on
  quit          save the game and stop"""


def help_lines(rules: AnyRuleset, columns: int) -> list[str]:
    """The rules in brief, from the docstrings of the game and its variants, and the commands."""
    lines = []
    for name, paragraphs in rules_in_brief(rules).items():
        for words in " ".join([f"{name}:", *paragraphs[:1]]), *paragraphs[1:]:
            lines += paragraph(words, columns, indent="")
    options = [f"{name}={value}" for name, value in rules.options.items()]
    return [
        *lines,
        *paragraph(f"Options: {', '.join(options)}", columns),
        "",
        *COMMANDS.splitlines(),
    ]


def passages(
    game: Game[Any, Any], seat: int | None, since: int, names: Names
) -> Iterator[tuple[str, Game[Any, Any] | None]]:
    """What a seat has seen from that action on, turn by turn, with any game that then ended."""
    events = [e for e in game.events(seat, since=since) if not isinstance(e, Ended)]
    movers = {moment.number: moment.last_mover for moment in game.moments(since)}
    ends = [event for event in events if isinstance(event, GameEnded)]
    finished = dict(zip(ends, just_finished(game, since), strict=False))
    turns = groupby(events[-MAX_NEWS:], lambda e: (movers[e.number], isinstance(e, GameEnded)))
    for _, turn in turns:
        told = [*turn]
        ended = finished.get(told[-1]) if isinstance(told[-1], GameEnded) else None
        yield " ".join(map(names.text, told)), ended


def news(
    game: Game[Any, Any], seat: int | None, since: int, names: Names, columns: int
) -> list[str]:
    """Those passages as lines."""
    lines = []
    for words, finished in passages(game, seat, since, names):
        lines += paragraph(words, columns)
        if finished:
            lines += ["", *names.text(finished.view(seat)).splitlines(), ""]
    return lines


def hint(name: str, bot: Bot, view: View, rng: Random) -> str:
    """The bot's move and, if it rates them, how far it puts the next best behind."""
    rated = [*ratings(bot, view, rng).items()] if hasattr(bot, "ratings") else [(bot(view, rng), 0)]
    number = {action: n for n, action in numbered(view.rules, view.legal_actions)}
    (best, _), *others = rated[:3]
    words = f"Hint: {best} (choice {number[best]}), says the {name} bot."
    if (score := _score_after(view, best, _samples(view))) and score[0] != score[1]:
        words += f" It would make your score {score[1]} ({score[1] - score[0]:+})."
    if others:
        behind = (f"{a} (choice {number[a]}, {_behind(value)})" for a, value in others)
        words += f" Next best: {listing(behind)}."
    return words


def _behind(value: float) -> str:
    return (
        "as good" if value > -0.005 else f"{-value:.2f} behind" if value > -1000 else "far behind"
    )


def preview(view: View, action: Action, names: Names, columns: int) -> list[str]:
    """What an action would do, tried on samples so that it tells no secret.

    Whatever differs between the samples is their invention, and is left out.
    """
    seat, before = view.seat or 0, _samples(view)
    after = [game.play(action) for game in before]
    lines = []
    first, *others = (game.view(seat) for game in after)
    if all(other == first for other in others):
        lines += names.text(first).splitlines()
    else:
        told = [[names.text(event) for event in game.events(seat)] for game in after]
        certain = [event for event in told[0] if all(event in events for events in told)]
        lines += paragraph(
            " ".join([*certain, "The rest depends on what you cannot see."]), columns
        )
    score = _score_after(view, action, before)
    gain = f" would make your score {score[1]} ({score[1] - score[0]:+})" if score else ""
    return [*lines, *paragraph(f"Preview only: {action}{gain}.", columns)]


def _samples(view: View) -> list[Game[Any, Any]]:
    rng, view = Random(0), in_one_game(view)
    return [view.sample(rng) for _ in range(SAMPLES)]


def _score_after(
    view: View, action: Action, samples: list[Game[Any, Any]]
) -> tuple[int, int] | None:
    """The seat's score before and after an action, if all the samples agree."""
    scores, seat = samples[0].rules.scores, view.seat or 0
    found = {(scores(game.state)[seat], scores(game.play(action).state)[seat]) for game in samples}
    return found.pop() if len(found) == 1 else None
