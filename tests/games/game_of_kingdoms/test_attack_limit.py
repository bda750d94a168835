"""The most attacking cards in a round."""

import json

import pytest

import kingdoms
from kingdoms import RulesetError
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from tests.games.game_of_kingdoms.table import part_way
from tests.games.support import error, play, refusal

HANDS = "R5 B5 G5 Y5 R6", "R7 B7 G7 Y7 R8 B8 G8 Y8"


@pytest.mark.rule("within-limit")
@pytest.mark.parametrize(("most", "limit"), [(1, 1), (6, 6), (7, 7), (52, 8)])
def test_the_limit_is_the_option_or_the_defenders_hand(most, limit):
    assert part_way(*HANDS, attack_limit=most).state.limit == limit


@pytest.mark.rule("within-limit", "pass-room")
def test_it_bounds_attacks_and_passes_and_ends_the_round():
    game = part_way("R5 B5 G5 R9 B9", "Y5 R7 B7", rules="passing", attack_limit=2)
    assert refusal(game, "attack R5 B5 G5")[0] == "within-limit"
    assert refusal(game := game.play("attack R5 B5"), "pass Y5")[0] == "pass-room"
    assert play(game, "beat R5 with R7", "beat B5 with B7").state.table == ()


def test_a_record_holds_it_and_one_that_lacks_it_means_six():
    record = json.loads(kingdoms.dumps(part_way(*HANDS, attack_limit=7)))
    assert kingdoms.loads(json.dumps(record)).state.limit == 7
    del record["options"]["attack_limit"]
    assert kingdoms.loads(json.dumps(record)).state.limit == 6


def test_a_variant_may_give_it_another_default():
    @kingdoms.variant("test-attack-limit")
    class Five(GameOfKingdoms):
        attack_limit: int = 5

    assert part_way(*HANDS, rules=Five).state.limit == 5
    assert "from 1 to 52" in error(RulesetError, kingdoms.ruleset, Five, attack_limit=0)
