"""Showing the legal actions by number, and telling which one was typed."""

from typing import Any

from kingdoms.cli.table.numbers import Choice, number_in, numbered
from kingdoms.core.action import Action, tidy
from kingdoms.core.errors import IllegalAction, KingdomsError
from kingdoms.core.game import Game
from kingdoms.core.playing.referee import listed
from kingdoms.drawing.text import FAINT, flow, pad, paint, printable, width
from kingdoms.picking import pick


def chosen(game: Game[Any, Any], typed: str) -> Action | None:
    """The move that a choice's number or some words stand for, or `None` if they only list some.

    Raises:
        KingdomsError: They fit no legal move.
    """
    number = number_in(typed.rstrip(".)"))
    by_number = dict(numbered(game.rules, game.legal_actions))
    if number is not None and number in by_number:
        return by_number[number]
    picked = pick(game, typed)
    if not (refusal := picked.refusal):
        return picked.settled
    is_explained = refusal.rule != "unreadable"
    if (number is not None or not is_explained) and (piece := _piece(game, typed)):
        raise KingdomsError(f"None of your moves uses {piece} now.")
    if number is not None:
        is_one_kind = len({*map(type, game.legal_actions)}) == 1
        why = f" {refusal}" if is_explained and is_one_kind else ""
        raise IllegalAction("unreadable", f"There is no choice {number}.{why}")
    raise refusal


def _piece(game: Game[Any, Any], typed: str) -> str | None:
    """The card, square or the like that was typed alone, as the game spells it."""
    word = tidy(typed)
    words = (each for action in listed(game.rules).values() for each in str(action).split()[1:])
    return next((each for each in words if each.lower() == word), None)


def fitting(game: Game[Any, Any], words: str) -> list[Choice]:
    """The choices that fit some words."""
    every, found = numbered(game.rules, game.legal_actions), set(pick(game, words).fitting)
    return [(number, action) for number, action in every if action in found]


def goes_with(game: Game[Any, Any], earlier: str, typed: str) -> bool:
    """Whether a word names more of a move whose choices have just been listed."""
    word = tidy(typed)
    is_choice = number_in(word) in dict(numbered(game.rules, game.legal_actions))
    if is_choice or word in tidy(earlier).split():
        return False
    return any(word in tidy(str(action)).split()[1:] for action in pick(game, earlier).fitting)


def menu(choices: list[Choice], columns: int, room: int | None = None) -> list[str]:
    """The choices in about as many lines as there is room for, with every kind of action shown."""
    whole = _columns([_item(n, str(action)) for n, action in choices], "", columns)
    if len(whole) <= min(room or 3, 3):
        return whole
    kinds: dict[str, list[Choice]] = {}
    for number, action in choices:
        verb, _, rest = printable(action).partition(" ")
        kinds.setdefault(verb if rest else "", []).append((number, action))
    needs = [len(_kind(verb, kind, columns)) for verb, kind in kinds.items()]
    share = max(needs)
    while room and share > 1 and sum(min(need, share) for need in needs) > room:
        share -= 1
    return [line for verb, kind in kinds.items() for line in _kind(verb, kind, columns, share)]


def _kind(verb: str, choices: list[Choice], columns: int, room: int | None = None) -> list[str]:
    """The choices that share a verb, which is written once unless a bare number would be left."""
    rests = [printable(action).removeprefix(f"{verb} ") for _, action in choices]
    leaves_a_number = any(rest.partition(" ")[0].isdecimal() for rest in rests)
    lead = f"{verb} " if verb and not leaves_a_number else ""
    items = [_item(n, printable(action).removeprefix(lead)) for n, action in choices]
    lines, shown = _columns(items, lead, columns), min(len(items), (room or 0) * columns // 6)
    while room and len(lines) > room and shown > 1:
        shown -= 1
        more = paint(f"+{len(items) - shown}: type {verb or 'moves'}", FAINT)
        lines = _columns(items[:shown], lead, columns, more)
    return lines


def _item(number: int, words: str) -> str:
    return f"{paint(f'{number:2})', FAINT)} {printable(words)}"


def _columns(items: list[str], lead: str, columns: int, *tail: str) -> list[str]:
    widest = max(map(width, items), default=0)
    return flow([*(pad(item, widest) for item in items), *tail], lead, columns=columns)
