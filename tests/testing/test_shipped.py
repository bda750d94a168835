"""Our own games and variants keep the laws that users' must."""

from collections import Counter

import pytest

from kingdoms.core.stacking.building import playable
from kingdoms.testing.checking import Playout, _examine
from kingdoms.testing.failures import report, starting_call
from kingdoms.testing.laws import LAWS
from kingdoms.testing.playouts import STYLES
from tests.effort import CHECKS
from tests.shipped import GAMES, every_variant, fullest, mixes


def examine(rules, seed, style, kinds):
    if failure := _examine(Playout(rules, seed, None, style), LAWS, kinds):
        raise report(failure, starting_call(rules, seed, None))


@pytest.mark.parametrize("name", [*GAMES, *(n for game in GAMES for n in every_variant(game))])
def test_each_game_and_variant(name):
    examine(playable(name, {})[0], 1, STYLES[1], Counter())


@pytest.mark.slow
@pytest.mark.exhaustive
@pytest.mark.parametrize("game", GAMES)
def test_each_variant_at_every_player_count_and_each_pair_at_one(game):
    kinds, singles = Counter(), mixes(game, most=1)
    for seed, spec in enumerate(mixes(game, most=2)):
        tables = playable(spec, {})
        for rules in tables if spec in singles else [tables[seed % len(tables)]]:
            examine(rules, seed, STYLES[(seed + rules.players) % len(STYLES)], kinds)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@CHECKS
def test_the_whole_check(game, check):
    check(game)
    for stack in fullest(game):
        check(stack)
