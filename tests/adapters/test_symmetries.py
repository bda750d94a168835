"""Symmetries: which a ruleset has, and that the shipped declarations are true."""

from random import Random

import pytest

pytest.importorskip("numpy")

import numpy as np

import kingdoms
from kingdoms import KingdomsError, RulesetError
from kingdoms.adapters.arrays import observe, symmetries
from kingdoms.core.stacking.building import playable
from kingdoms.encoding.mirror import kept_mirrors
from kingdoms.games.kingdomino import Kingdomino
from kingdoms.games.kingdomino.variants.no_discard import NoDiscard
from kingdoms.testing.law import Broken
from kingdoms.testing.laws.of_symmetry import keep_step, symmetry
from kingdoms.testing.playouts import at_random, play_out
from tests import shipped

pytestmark = pytest.mark.filterwarnings("error")


def played(rules, seed):
    *_, game = play_out(kingdoms.new_game(rules, seed=seed), at_random(Random(seed)))
    return game


def names(rules, **options):
    return [each.name for each in symmetries(rules, **options)]


class Northern(Kingdomino):
    def scores(self, state):
        north = [sum(row < 0 for row, _ in each.squares) for each in state.kingdoms]
        return tuple(map(sum, zip(super().scores(state), north, strict=True)))


@kingdoms.symmetric("flip")
@kingdoms.variant("test-north")
class North(Northern):
    """A point for each square north of the castle."""


@pytest.mark.parametrize(
    ("name", "players", "count"),
    [
        ("kingdomino", 2, 8),
        ("centre-castle+no-discard+second-edition", 3, 8),
        ("origins", 3, 1),
        ("game-of-kingdoms", 3, 24),
        ("short-deck+jokers", 2, 4),
        ("ruthless", 2, 24),
        ("ruthless", 3, 1),
        ("conquest", 2, 1),
    ],
)
def test_the_games_have_their_symmetries(name, players, count):
    found = names(name, players=players)
    assert (found[0], len({*found})) == ("identity", count)


def test_a_variant_has_only_what_it_declares_itself():
    @kingdoms.variant("test-silent")
    class Silent(NoDiscard):
        """It might break a symmetry once in a million games."""

    assert names(Silent) == names(kingdoms.ruleset(Silent, "centre-castle")) == ["identity"]
    assert names(kingdoms.ruleset(North, "no-discard")) == ["identity", "flip"]


def test_a_wrong_declaration_is_named():
    @kingdoms.variant("test-misspelt")
    @kingdoms.symmetric("flop")
    class Misspelt(Kingdomino):
        pass

    with pytest.raises(RulesetError, match=r"Misspelt declares .*'flop'.*flip"):
        symmetries(Misspelt)
    with pytest.raises(RulesetError, match=r"@symmetric\(\)"):
        kingdoms.symmetric(Misspelt)


def test_the_law_holds_a_variant_to_its_word():
    @kingdoms.symmetric("turn 90")
    @kingdoms.variant("test-boastful")
    class Boastful(Northern):
        pass

    symmetry.test(played(North, 1), Random(1))
    with pytest.raises(Broken, match="Under 'turn 90', the scores differ"):
        symmetry.test(played(Boastful, 1), Random(1))


def test_joining_hands_back_by_colour_and_so_has_no_symmetry():
    hands = ["G5 Y5 YK", "G6 G7 G8", "R6 B6 YH"]
    setup = {"hands": hands, "stock": [], "trump": "Y", "attacker": 0}
    game = kingdoms.new_game("joining", players=3, setup=setup)
    for move in "attack G5", "beat G5 with G6", "attack Y5", "attack R6 B6", "take":
        game = game.play(move)
    # Red and Blue lay alike, so a symmetry that exchanged them would leave this hand as it is.
    assert {*map(str, game.state.hands[2])} == {"B6", "YH"}
    assert names(game.rules) == ["identity"]


@pytest.mark.slow
@pytest.mark.parametrize("game", shipped.GAMES)
def test_the_shipped_declarations_are_true(game):
    for name in game, *shipped.every_variant(game):
        tables = playable(name, {})
        for rules in tables[0], tables[-1]:
            _, *others = kept_mirrors(rules)
            for seed, mirror in enumerate(Random(name).sample(others, min(2, len(others)))):
                keep_step(played(rules, seed), mirror)


def test_a_turned_game_is_played_by_the_turned_numbers():
    rules, rng = kingdoms.ruleset("kingdomino"), Random(1)
    turn, actions = symmetries(rules)[1], [*rules.all_actions()]
    game = twin = kingdoms.new_game(rules, seed=3)
    steps = []
    while not game.is_over:
        (seen, mask), turned = observe(game.view(game.to_move)), observe(twin.view(twin.to_move))
        number = rng.choice(np.flatnonzero(mask))
        steps.append((seen, mask, number, *turned, turn.action(number, seen)))
        game, twin = game.play(actions[number]), twin.play(actions[steps[-1][-1]])
    seen, masks, numbers, *turned = map(np.array, zip(*steps, strict=True))
    ours = turn.observation(seen), turn.policy(masks, seen), turn.action(numbers, seen)
    assert all(map(np.array_equal, ours, turned))
    grids = [each[-1, 6:654].reshape(8, 9, 9) for each in (seen, turned[0])]
    assert turn.name == "turn 90"
    assert np.array_equal(np.rot90(grids[0], -1, (1, 2)), grids[1])
    for wrong in (masks, seen[0]), (masks, seen / 255), (seen, seen):
        with pytest.raises(KingdomsError):
            turn.policy(*wrong)
