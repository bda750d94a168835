"""The rules of each kept bot, and the moves that show how it plays. No file is written again."""

from random import Random

import kingdoms
from tests.promises.bots import house

RULES = {
    "kingdomino": kingdoms.ruleset("centre-castle+no-discard"),
    "cards": kingdoms.ruleset("short-deck"),
    "conquest": kingdoms.ruleset("conquest", rounds=3),
    "variant": kingdoms.ruleset(house.Waste, size=4),
    "game": kingdoms.ruleset(house.LastStone),
    "bonus": kingdoms.ruleset(house.Wheat, size=3),
}


def moves(player, rules):
    """What it plays in seat 0 of one game, against moves at random."""
    game, rng, played = kingdoms.new_game(rules, seed=5), Random(5), []
    while not game.is_over:
        if game.to_move == 0:
            played.append(str(player(game.view(0), Random(len(played)))))
            game = game.play(played[-1])
        else:
            game = game.play(game.legal_actions[int(rng.random() * len(game.legal_actions))])
    return played
