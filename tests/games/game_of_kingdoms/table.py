"""Short ways to set up a position."""

import kingdoms
from kingdoms.games.game_of_kingdoms import Cards

RANKS = ["5", "6", "7", "8", "9", "10", "N", "Q", "K", "H"]
DECK = [colour + rank for colour in "RBGY" for rank in RANKS]


def part_way(*hands, stock="", trump="Y", attacker=0, rules="game-of-kingdoms", **options):
    setup = {
        "hands": [hand.split() for hand in hands],
        "stock": stock.split(),
        "trump": trump,
        "attacker": attacker,
    }
    return kingdoms.new_game(rules, players=len(hands), setup=setup, **options)


def dealt(top="", players=2, rules="game-of-kingdoms", **setup):
    """A new game from a deck that has these cards on top, then the rest from R5 to YH."""
    box = kingdoms.ruleset(rules).cards().to_json()
    deck = [*top.split(), *(card for card in DECK if card in box and card not in top.split())]
    return kingdoms.new_game(rules, players=players, setup={"deck": deck, **setup})


def hands(game):
    return [str(hand) for hand in game.state.hands]


def roles(game):
    """The attacker, the defender and the limit."""
    return game.state.attacker, game.state.defender, game.state.limit


cards = Cards.parse
