"""Trying every use that a table of hooks suggests, each written as plainly as a reader would."""

import re
from pathlib import Path
from random import Random
from unittest.mock import patch

import kingdoms
from kingdoms.games.game_of_kingdoms import Cards, GameOfKingdoms
from kingdoms.testing import check, checking
from tests.games.support import pick

DOCS = Path(__file__).parents[2] / "docs"


class Uses(dict):
    """Variants by the hook that they try. Each has `_shows`, which asserts its effect."""

    def __init__(self, page):
        self.page = DOCS / page

    def __call__(self, hook):
        def register(cls):
            name = f"test-use-{self.page.stem}-{cls.__name__.lower()}"
            self[f"{hook}: {cls.__name__}"] = kingdoms.variant(name)(cls)
            return cls

        return register

    def untried(self):
        table = self.page.read_text(encoding="utf-8").partition("generated hooks")[2]
        hooks = re.findall(r"^(\w+)\(.*\): ", table.partition("```")[0], re.M)
        assert hooks
        return {*hooks} - {name.partition(":")[0] for name in self}


@kingdoms.variant("test-use-few-cards")
class FewCards(GameOfKingdoms):
    hand_size: int = 3

    def cards(self):
        return super().cards() - Cards.of_ranks(*range(9, 15))


def check_briefly(use):
    """`check`, on two short games, since there are some 75 uses to try."""
    is_cards = issubclass(use, GameOfKingdoms)
    rules = kingdoms.ruleset(FewCards, use) if is_cards else kingdoms.ruleset(use, size=3)
    with patch.multiple(checking, GAMES=2, STYLES=checking.STYLES[:2]):
        check(rules.replace(players=3 if is_cards and 3 in rules.player_counts() else 2))


def course(rules, seed=1, **options):
    """Every moment of one random game."""
    games, rng = [kingdoms.new_game(rules, seed=seed, **options)], Random(seed)
    while not games[-1].is_over:
        games.append(games[-1].play(pick(games[-1].legal_actions, rng)))
    return games


def more(state, key, amount=1):
    return state.put(key, state.get(key) + amount)


def tally(name, **others):
    return kingdoms.Key[int](f"test-use.{name}", 0, public=True, between=(0, 60_000), **others)
