"""Showing the legal actions by number, and telling which one was typed."""

from collections.abc import Sequence
from typing import Any

from kingdoms.cli.table.numbers import Choice, number_in, numbered
from kingdoms.core.action import Action, tidy
from kingdoms.core.errors import IllegalAction
from kingdoms.core.game import Game
from kingdoms.core.playing.referee import judge, listed
from kingdoms.drawing.text import FAINT, flow, pad, paint, printable, width


def fitting(game: Game[Any, Any], words: str) -> list[Choice]:
    """The choices that begin with these whole words, or else all that use them."""
    every, start = numbered(game.rules, game.legal_actions), tidy(words).split()
    beginning = [(n, a) for n, a in every if tidy(str(a)).split()[: len(start)] == start]
    return beginning or [(n, action) for n, action in every if _uses(action, words)]


def _uses(action: Action, words: str) -> bool:
    """Whether it holds these words in this order, so that no domino is turned round."""
    rest = iter(tidy(str(action)).split())
    return all(word in rest for word in tidy(words).split())


def _verb(action: Action) -> str:
    return tidy(str(action)).partition(" ")[0]


def goes_with(game: Game[Any, Any], picked: str, typed: str) -> bool:
    """Whether a word names more of a move whose choices have just been listed."""
    word = tidy(typed)
    if number_in(word) in dict(numbered(game.rules, game.legal_actions)):
        return False
    if word in tidy(picked).split():
        return False
    shown = fitting(game, picked)
    return any(word in tidy(str(action)).split()[1:] for _, action in shown)


def piece(game: Game[Any, Any], typed: str) -> str | None:
    """The card, square or the like that was typed alone, as the game spells it."""
    word = tidy(typed)
    words = (each for action in listed(game.rules).values() for each in str(action).split()[1:])
    return next((each for each in words if each.lower() == word), None)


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
    lead = (
        "" if not verb or any(rest.partition(" ")[0].isdecimal() for rest in rests) else f"{verb} "
    )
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


def chosen(game: Game[Any, Any], typed: str) -> Action:
    """The legal action that was typed: its number or notation, whole or in part.

    The first word may be left out where no other fits, and a card or square that only one action
    uses is enough.

    Raises:
        IllegalAction: It stands for none, or for several.
    """
    legal, number = game.legal_actions, number_in(typed.rstrip(".)"))
    if number is not None and (choice := dict(numbered(game.rules, legal)).get(number)):
        return choice
    refusal = game.why_not(typed)
    if not refusal or refusal.rule != "unreadable":
        return judge(game.rules, game.state, legal, typed)
    verbs, words = dict.fromkeys(map(_verb, legal)), tidy(typed).split()
    # After a verb, each word has its place: `attack B` is not `attack A from B`.
    if not words or words[0] in verbs:
        raise refusal
    users = [action for action in legal if _uses(action, typed)]
    reasons = {verb: game.why_not(f"{verb} {typed}") for verb in verbs}
    completing = [verb for verb, reason in reasons.items() if reason is None]
    if len(completing) == 1 and {*map(_verb, users)} <= {*completing}:
        return judge(game.rules, game.state, legal, f"{completing[0]} {typed}")
    if len(users) == 1 and not completing:
        return users[0]
    raise _best_reason(typed, [*reasons.values()]) or refusal


def _best_reason(typed: str, reasons: Sequence[IllegalAction | None]) -> IllegalAction | None:
    """Why a number, square or card is no move, given what each verb before it would be told."""
    told = [reason for reason in reasons if reason and reason.rule != "unreadable"]
    if (number := number_in(typed.rstrip(".)"))) is not None:
        why = f" {told[0]}" if len(reasons) == len(told) == 1 else ""
        return IllegalAction("unreadable", f"There is no choice {number}.{why}")
    return told[0] if told and all(reasons) and not typed.split()[0].isalpha() else None
