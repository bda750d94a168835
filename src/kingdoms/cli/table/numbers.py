"""The numbers of a menu, chosen so that none can be taken for the number in another move."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

from kingdoms.core.action import Action, tidy
from kingdoms.core.playing.referee import listed
from kingdoms.core.protocol import AnyRuleset

Choice = tuple[int, Action]

MANY, HANDFUL, RUN = 20, 5, 4


def numbered(rules: AnyRuleset, legal: Sequence[Action]) -> list[Choice]:
    """The legal actions, each with the number that plays it.

    A move that is named by a number, as `drop 3` is, goes by that. The others then begin after the
    next ten, so that one who types a full column, or a card that is not held, plays nothing.
    """
    users: dict[int, list[Action]] = defaultdict(list)
    for action in legal:
        for number in _numbers([action]):
            users[number].append(action)
    kinds = {type(action) for actions in users.values() for action in actions}
    meant = {number for kind in kinds for number in _might_be_meant(rules, kind, legal)}
    spare = count(max(*meant, *users) // 10 * 10 + 11 if meant else 1)
    choices = []
    for action in legal:
        own = _own_number(action, users) if meant else None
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


def _might_be_meant(rules: AnyRuleset, kind: type, legal: Sequence[Action]) -> set[int]:
    """The numbers that a player might type, rightly or wrongly, for a kind of move."""
    offered = _numbers(action for action in legal if type(action) is kind)
    known = _numbers(action for action in listed(rules).values() if type(action) is kind)
    if len(known) <= MANY:
        return offered | known
    # A few scattered numbers out of many name pieces, such as the dominoes on the table, and nobody
    # means a piece that is not there. Amounts start from nothing, or come in a run.
    is_run = len(offered) >= RUN and max(offered) - min(offered) < len(offered)
    return offered if 0 in known or is_run or len(offered) > HANDFUL else set()


def _own_number(action: Action, users: dict[int, list[Action]]) -> int | None:
    """The number that names a move, if that is all there is to it and no other verb uses it."""
    words = _words(action)
    number = number_in(words[-1])
    if number is None or len(words) > 2 or words[-1] != str(number):
        return None
    return number if all(_words(other)[0] == words[0] for other in users[number]) else None
