"""Pinned move counts and playthroughs, so that tuning cannot change the rules."""

from hashlib import sha256
from random import Random

import pytest

import kingdoms


def perft(game, depth):
    if depth == 1:
        return len(game.legal_actions)
    return sum(perft(game.play(action), depth - 1) for action in game.legal_actions)


def playthroughs(rules, players):
    """A digest of every list of legal actions, event and outcome in some random games."""
    digest, rng = sha256(), Random(0)
    for seed in range(12):
        game = kingdoms.new_game(rules, players=players, seed=seed)
        while not game.is_over:
            digest.update(f"{game.to_move} {[*map(str, game.legal_actions)]}".encode())
            game = game.play(game.legal_actions[int(rng.random() * len(game.legal_actions))])
        digest.update(f"{[*map(str, game.events(0))]} {game.outcome.ranks}".encode())
    return digest.hexdigest()[:12]


PINNED = [
    ("kingdomino", 2, [12, 48, 1152, 3456, 57600], "8d8e3191d1e1"),
    ("kingdomino+centre-castle+no-discard", 4, [12, 48, 1152, 3456, 82944], "1be173d4e565"),
    ("kingdomino+opening-draft+second-edition", 3, [4, 12, 24, 360, 1440, 34560], "62b93ef5e37a"),
    ("kingdomino+mighty-duel", 2, [12, 48, 1152, 3456, 57600], "6e7bfbd0d974"),
    ("game-of-kingdoms", 2, [7, 13, 54, 139, 487, 1453, 5641, 20673], "6b978f516f12"),
    ("game-of-kingdoms+ruthless", 4, [6, 22, 64, 133, 482, 2059, 7043], "6d76f15f543e"),
    (
        "game-of-kingdoms+ruthless+pile-on+short-deck",
        6,
        [8, 26, 86, 260, 596, 1399, 3497, 8276],
        "84eeca1543c0",
    ),
    ("conquest", 2, [8, 50, 251, 1555, 8918, 51976], "a5b6bb48d57d"),
    ("conquest", 4, [8, 51, 265, 1666, 9890], "e901044e6fea"),
    ("conquest+islands", 3, [7, 39, 186, 1077, 5791, 31094], "855c91b43e8d"),
]


@pytest.mark.parametrize(("rules", "players", "counts", "digest"), PINNED)
def test_move_counts(rules, players, counts, digest):
    game = kingdoms.new_game(rules, players=players, seed=1)
    assert [perft(game, depth + 1) for depth in range(len(counts))] == counts
    assert playthroughs(rules, players) == digest
