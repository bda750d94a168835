"""Short ways to set up a position."""

import kingdoms
from kingdoms.games.kingdomino import Kingdom


def grid(text, size=5):
    """A kingdom on one line, with `/` between its rows."""
    return Kingdom.parse(text.replace("/", "\n"), size)


def in_order(rules="kingdomino", kings=(0, 1, 1, 0), **options):
    """A new game whose dominoes come in number order."""
    setup = {"deck": range(1, 49), "kings": kings}
    return kingdoms.new_game(rules, players=len(set(kings)), setup=setup, **options)


def part_way(*grids, deck, rules="kingdomino", kings=None, **options):
    """A game with these kingdoms, in which seat 0 is first to move unless `kings` says not."""
    players = len(grids)
    setup = {
        "kingdoms": [text.replace("/", "\n") for text in grids],
        "deck": deck,
        "kings": kings or [*range(players)] * (2 if players == 2 else 1),
    }
    return kingdoms.new_game(rules, players=players, setup=setup, **options)


def ended(*grids, rules="kingdomino", **options):
    """A finished game with these kingdoms."""
    return part_way(*grids, deck=[], rules=rules, **options)


def columns(game):
    """Both columns, as `(number, king)` pairs."""
    return [[(d.number, king) for d, king in column] for column in game.view(None).columns]


FULL = "W W W W W / W W W W W / W W C W W / W W W W W / W W W W W"
WALLED_IN = ". M . / M C M / . M ."
