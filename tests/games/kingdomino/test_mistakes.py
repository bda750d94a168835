"""Each of these is a mistake that some public engine has made."""

from collections import Counter

import pytest

import kingdoms
from kingdoms.games.kingdomino import Bonus
from tests.games.kingdomino.table import FULL, WALLED_IN, ended, grid, part_way
from tests.games.support import legal, play, refusal


@pytest.mark.rule("area-points")
def test_equal_squares_are_not_merged_before_scoring():
    assert grid("C F1 F1 F F").score == 8
    assert grid("F1 F C F F1").score == 4


@pytest.mark.rule("must-connect")
def test_a_half_is_not_matched_against_the_other_halfs_neighbour():
    game = part_way(". M . . / M C M W / . M . .", "C", deck=[13, 14, 15, 16])  # 13 is W F
    assert game.why_not("place 1,2 2,2") is None
    assert refusal(game, "place 2,2 1,2")[0] == "must-connect"


@pytest.mark.rule("must-fit")
def test_the_five_by_five_limit_is_not_forgotten():
    game = part_way("C W W W W", "C", deck=[1, 2, 3, 4])
    assert refusal(game, "place 0,5 1,5")[0] == "must-fit"
    assert refusal(game, "place 0,-1 1,-1")[0] == "must-fit"


@pytest.mark.rule("must-fit")
def test_the_five_by_five_limit_is_not_fixed_around_the_castle():
    game = part_way("C W W / . . W / . . W / . . W", "C", deck=[1, 2, 3, 4])
    assert {"place 0,3 0,4", "place 4,2 4,3"} <= {*legal(game)}


@pytest.mark.rule("must-claim", "must-place")
def test_an_unplaceable_domino_does_not_cost_its_owner_the_claim():
    game = part_way(WALLED_IN, "C", deck=range(1, 9)).play("discard")
    assert (game.to_move, legal(game)) == (0, ["claim 5", "claim 6", "claim 7", "claim 8"])


@pytest.mark.rule("centre-castle", "mighty-duel")
def test_the_five_by_five_centre_is_not_used_on_seven_by_seven():
    game = ended("W W W C W W W", "W W C W W W W", rules="mighty-duel+centre-castle")
    assert game.outcome.scores == (10, 0)


@pytest.mark.rule("no-discard")
def test_the_no_discard_bonus_is_not_granted_despite_a_gap():
    gap = FULL.replace("W W C W W", "W . C . W")
    assert ended(FULL, gap, rules="no-discard").outcome.scores == (5, 0)


@pytest.mark.rule("centre-castle")
def test_the_centre_is_not_lost_through_a_discard():
    game = part_way(WALLED_IN, WALLED_IN, deck=[1, 2, 3, 4], rules="centre-castle")
    game = play(game, *["discard"] * 4)
    assert game.view(0).scores[0].bonuses == (Bonus("centre-castle", 10),)
    assert game.outcome.scores == (10, 10)


@pytest.mark.rule("dominoes")
def test_the_domino_table_has_the_right_squares_and_crowns():
    squares, crowns = Counter(), Counter()
    for _, *halves in kingdoms.ruleset("kingdomino").dominoes():
        for half in halves:
            squares[half.terrain] += 1
            crowns[half.terrain] += half.crowns
    assert squares == {"wheat": 26, "forest": 22, "lake": 18, "grass": 14, "swamp": 10, "mine": 6}
    assert crowns == {"wheat": 5, "forest": 6, "lake": 6, "grass": 6, "swamp": 6, "mine": 10}
