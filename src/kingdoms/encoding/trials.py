"""Seeded random games, which show the sizes that a game's types leave unsaid."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from kingdoms.core.chance import below, generator
from kingdoms.core.game import Game, new_game
from kingdoms.core.protocol import AnyRuleset

# Trained models depend on what these find.
GAMES, MOST_ACTIONS, USUAL = 64, 200, 13


class Seen(dict[Any, int]):
    """Each value that was met, with a bit for each game that had it."""

    def note(self, value: Any, games: int) -> None:
        """Add a value."""
        self[value] = self.get(value, 0) | games

    def within(self, parts: Callable[[Any], Iterable[Any]], of: Any = object) -> Seen:
        """The parts of those values that are of a class."""
        found = Seen()
        for value, games in self.items():
            for part in parts(value) if isinstance(value, of) else ():
                found.note(part, games)
        return found

    def only(self, fits: Callable[[Any], bool]) -> Seen:
        """Some of the values."""
        return Seen({value: games for value, games in self.items() if fits(value)})

    def is_limit(self, extreme: Any) -> bool:
        """Whether so many games got just this far that a rule must stop them there."""
        return self.get(extreme, 0).bit_count() >= USUAL


def moments(rules: AnyRuleset) -> Iterator[tuple[Game[Any, Any], int]]:
    """Each moment of those games, with its game's bit."""
    for seed in range(GAMES):
        game, rng = new_game(rules, seed=seed), generator(seed, "trials")
        while (legal := game.legal_actions) and game.number < MOST_ACTIONS:
            game = game.play(legal[below(len(legal), rng)])
        for moment in game.moments():
            # What grows for ever is equally long in all the games that were cut short.
            is_near_cut = game.outcome is None and moment.number > MOST_ACTIONS // 2
            yield moment, 0 if is_near_cut else 1 << seed
