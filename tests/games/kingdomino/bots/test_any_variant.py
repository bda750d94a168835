import pickle

import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.games.kingdomino.bots import BOTS
from tests import shipped
from tests.games.kingdomino.bots import house_rules
from tests.games.kingdomino.bots.house_rules import Tax, Wait, choices, part_way, play

QUICK = {name: bot(name) for name in BOTS} | {"strong": bot("strong", iterations=1)}


def against_random(name, rules, seed=0):
    return play(rules, [QUICK[name], *[bot("random")] * (rules.players - 1)], seed)


@pytest.mark.parametrize("name", BOTS)
@pytest.mark.parametrize(
    ("part", "options"),
    [
        ("second-edition+opening-draft", {"players": 3}),
        ("centre-castle+no-discard", {"strict_centre": True, "no_discard_points": 1000}),
        ("centre-castle", {"size": 3}),
        ("kingdomino", {"size": 4, "players": 4}),
        (house_rules.Restricted, {}),
        (house_rules.Anywhere, {"size": 4}),
        (house_rules.BigTable, {"players": 1, "size": 4}),
        (house_rules.BigTable, {"players": 6}),
    ],
)
def test_it_finishes_a_game_and_scores(name, part, options):
    game = against_random(name, kingdoms.ruleset(part, **options))
    assert game.outcome.scores[0] > 0


@pytest.mark.slow
@pytest.mark.parametrize("rules", shipped.rulesets("kingdomino")[::5], ids=repr)
def test_strong_beats_random_under_shipped_variants(rules):
    assert against_random("strong", rules).outcome.winners == (0,)


@pytest.mark.slow
@pytest.mark.parametrize("size", [6, 9])
def test_strong_beats_random_on_large_grids(size):
    rules = kingdoms.ruleset("kingdomino", size=size, players=4)
    assert against_random("strong", rules).outcome.winners == (0,)


@pytest.mark.parametrize("name", BOTS)
def test_it_takes_an_added_action_only_when_that_pays(name):
    game = play(kingdoms.ruleset(house_rules.Taxes, size=4), [QUICK[name]] * 2)
    added = [pair for pair in game.history if isinstance(pair[1], Tax | Wait)]
    assert sorted(added, key=str) == [(0, Tax()), (1, Tax())]


@pytest.mark.parametrize("name", ["greedy", "strong"])
@pytest.mark.parametrize(
    ("rules", "claim"),
    [
        ("kingdomino", "claim 45"),
        (house_rules.LakeBonus, "claim 7"),
        (house_rules.LakeAreas, "claim 7"),
        (house_rules.LakeScores, "claim 7"),
    ],
)
def test_scores_come_from_the_rules_in_play(name, rules, claim):
    game = part_way(["C M3 M"], [1, 2, 3, 7, 13, 45], rules).play("place 1,0 2,0")
    assert choices(name, game, tries=3) == {claim}


@pytest.mark.parametrize("name", BOTS)
def test_it_pickles(name):
    assert pickle.loads(pickle.dumps(BOTS[name]())) == BOTS[name]()
