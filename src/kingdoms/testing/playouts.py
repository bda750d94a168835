"""Playing games out, in ways that reach corners which random play alone would miss."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from kingdoms.core.action import Action
from kingdoms.core.game import Game
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.records import MAX_ACTIONS

DEALS = 2**20
LONGEST_OPENING = 12  # actions that are chosen outright, whatever the style of play
WIDEST_CHOICE = 64

AnyGame = Game[Any, Any]
Chooser = Callable[[Sequence[Action]], Action]
Style = Callable[[Random], Chooser]


def at_random(rng: Random) -> Chooser:
    return rng.choice


def by_habit(rng: Random) -> Chooser:
    """Always the same kind of action while there is one: a variant's rare action gets its turn."""
    liking: dict[type, float] = {}

    def choose(actions: Sequence[Action]) -> Action:
        kinds = dict.fromkeys(map(type, actions))
        favourite = max(kinds, key=lambda kind: liking.setdefault(kind, rng.random()))
        return rng.choice([action for action in actions if type(action) is favourite])

    return choose


def always_first(rng: Random) -> Chooser:
    return lambda actions: actions[0]


def always_last(rng: Random) -> Chooser:
    return lambda actions: actions[-1]


STYLES: tuple[Style, ...] = (at_random, by_habit, at_random, always_last, by_habit, always_first)


def longest(rules: AnyRuleset) -> int:
    """How many actions to wait for an end. A game with one more must still fit in a record."""
    return min(rules.longest_game(), MAX_ACTIONS - 1)


def play_out(game: AnyGame, choose: Chooser, opening: Sequence[int] = ()) -> Iterator[AnyGame]:
    """This game and each that follows, until the end, a dead end, a repeat or the limit."""
    seen = set()
    for number in range(longest(game.rules) + 2):
        yield game
        actions = game.legal_actions
        if not actions or game.state in seen:
            return
        seen.add(game.state)
        if number < len(opening):
            game = game.play(actions[opening[number] % len(actions)])
        else:
            game = game.play(choose(actions))


def moments(game: AnyGame) -> list[AnyGame]:
    """The game at its start, and after each action."""
    return [*(before for before, _ in game.steps()), game]
