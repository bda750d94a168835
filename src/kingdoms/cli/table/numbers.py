"""The numbers of a menu, chosen so that none can be taken for the number in another move."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import attrs

from kingdoms.core.action import Action, tidy
from kingdoms.core.playing.referee import listed
from kingdoms.core.protocol import AnyRuleset

Choice = tuple[int, Action]

FEW = 20  # of so few numbers, such as the columns of a board, a player may try any


def numbered(rules: AnyRuleset, legal: Sequence[Action]) -> list[Choice]:
    """The legal actions, each with the number that plays it.

    A move that is named by a number, as `drop 3` is, goes by that. The others then begin after the
    next ten, so that one who types a full column, or a card that is not held, plays nothing. Moves
    whose numbers are only names, as a domino's is, are counted from 1, skipping those names.
    """
    users: dict[int, list[Action]] = defaultdict(list)
    for action in legal:
        for number in _numbers([action]):
            users[number].append(action)
    kinds = {
        type(action) for actions in users.values() for action in actions if not _has_name(action)
    }
    highest = max([*users, *(n for kind in kinds for n in _few_numbers(rules, kind))], default=0)
    spare = count(highest // 10 * 10 + 11 if kinds else 1)
    choices = []
    for action in legal:
        own = _own_number(action, users) if kinds else None
        free = (n for n in spare if users.get(n, [action]) == [action])
        choices.append((next(free) if own is None else own, action))
    return choices


def number_in(word: str) -> int | None:
    """The whole number that a word is."""
    return int(word) if word.isdecimal() and len(word) < 10 else None


def _words(action: Action) -> list[str]:
    return tidy(str(action)).split(" ")


def _numbers(actions: Iterable[Action]) -> set[int]:
    found = (number_in(word) for action in actions for word in _words(action))
    return {number for number in found if number is not None}


def _has_name(action: Action) -> bool:
    return any(field.metadata.get("is_name") for field in attrs.fields(type(action)))


def _few_numbers(rules: AnyRuleset, kind: type) -> set[int]:
    """All the numbers that a kind of move can ever hold, if they are few."""
    known = _numbers(action for action in listed(rules).values() if type(action) is kind)
    return known if len(known) <= FEW else set()


def _own_number(action: Action, users: dict[int, list[Action]]) -> int | None:
    """The number that names a move, if that is all there is to it and no other verb uses it."""
    words = _words(action)
    number = number_in(words[-1])
    if number is None or len(words) > 2 or words[-1] != str(number):
        return None
    return number if all(_words(other)[0] == words[0] for other in users[number]) else None
