"""The deal and the bots' luck in each numbered game of a run, and the game that its moves make."""

import hashlib
from random import Random
from typing import Any

from kingdoms.core.chance import SEEDS, below, generator
from kingdoms.core.game import Game, new_game
from kingdoms.core.protocol import AnyRuleset

AnyGame = Game[Any, Any]

GUESSABLE = 2**32  # a bot could try every seed below this, so there is no use in hiding one


def deal(rules: AnyRuleset, seed: int, number: int) -> AnyGame:
    """The start of one game of a run. Each has its own deal, so the games are independent."""
    return new_game(rules, seed=below(SEEDS, generator(seed, f"game {number}")))


def luck(seed: int, number: int, seat: int, *, hides_seed: bool) -> Random:
    """A seat's generator. Its state gives away what it was seeded with, so that may be a digest."""
    name = f"game {number} seat {seat}"
    if hides_seed:
        seed = int.from_bytes(hashlib.sha256(f"{seed:x} {name}".encode()).digest())
    return generator(seed, name)


def after(rules: AnyRuleset, seed: int, number: int, moves: str) -> AnyGame | None:
    """A game of a run after these moves, or `None` if one of them is not there to be made."""
    game = deal(rules, seed, number)
    for place in map(int, moves.split()):
        if place >= len(game.legal_actions):
            return None
        game = game.play(game.legal_actions[place])
    return game


def replay(rules: AnyRuleset, seed: int, number: int, moves: str) -> AnyGame | None:
    """A finished game of a run, or `None` if the moves do not make one."""
    game = after(rules, seed, number, moves)
    return game if game and game.is_over else None
