"""Making a game's moves again under the old rules."""

import pytest

import kingdoms
from docs.examples.bidding import Bidding
from kingdoms.games.kingdomino import Bonus
from kingdoms.simulation.effects import SCORES, SHOWN, effects


@kingdoms.variant("test-pocket-money")
class PocketMoney(Bidding):
    def bonuses(self, state, seat):
        yield Bonus("pocket money", 1)


@pytest.mark.parametrize("order", [1, -1])
def test_the_order_of_sealed_answers_is_no_effect_of_the_rule(order):
    game = kingdoms.new_game(PocketMoney, seed=1)
    for seat in game.waiting[::order]:
        game = game.play(f"bid {seat}", by=seat)
    while not game.is_over:
        game = game.play(game.legal_actions[0])
    assert effects(game, kingdoms.new_game(Bidding, seed=1)) - {SHOWN} == {SCORES}
