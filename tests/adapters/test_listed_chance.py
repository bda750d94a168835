"""A set-up may list a stream's results, as the record of an OpenSpiel episode does."""

import pytest

import kingdoms
from tests.adapters.games import Dice
from tests.games.support import error, play


def test_the_results_come_in_order_and_then_run_on():
    game = kingdoms.new_game(Dice, turns=3, setup={"chance": [6, [3, 2, 1, 0]]})
    game = play(game, "say throw", "say draw")
    assert game.state.totals == (6, 7)
    game = game.play("say throw")
    assert 1 <= game.state.last <= 6
    assert kingdoms.loads(kingdoms.dumps(game)).state == game.state


@pytest.mark.parametrize(
    ("results", "action", "complaint"),
    [
        ([7], "say throw", "a roll from 1 to 6"),
        ([[0, 1]], "say throw", "a roll from 1 to 6"),
        ([2], "say draw", "the places 0 to 3"),
        ([[0, 0, 1, 2]], "say draw", "the places 0 to 3"),
        (["6"], "say throw", "no roll or shuffle"),
        ([[0, [1]]], "say draw", "no roll or shuffle"),
    ],
)
def test_a_result_that_does_not_fit_is_refused(results, action, complaint):
    def start_and_play():
        kingdoms.new_game(Dice, setup={"chance": results}).play(action)

    assert complaint in error(kingdoms.RulesetError, start_and_play)
