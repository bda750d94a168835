"""A bot plays each game of a match as it plays that game alone."""

from random import Random

import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.bots.named import available

SMALL = {"kingdomino": {"size": 3}, "short-deck": {}, "conquest": {"rounds": 2}}
EFFORTS = {"greedy": {}, "strong": {"iterations": 1}, "mcts": {"iterations": 2}}


@pytest.mark.parametrize("name", EFFORTS)
@pytest.mark.parametrize("spec", SMALL)
def test_by_name_or_by_class_it_makes_the_moves_of_the_single_game(spec, name):
    match = kingdoms.new_game(f"{spec}+match", seed=1, match_games=2, **SMALL[spec])
    named, made = bot(name, **EFFORTS[name]), available(match.rules)[name](**EFFORTS[name])
    while not match.is_over:
        seat = match.to_move
        if match.number % 5 == 0:
            alone = made(match.games[-1].view(seat), Random(match.number))
            for player in named, made:
                assert player(match.view(seat), Random(match.number)) == alone
        match = match.play(Random(match.number).choice(match.legal_actions))
    assert len(match.games) == 2


@pytest.mark.parametrize("name", EFFORTS)
def test_before_the_deal_it_names_any_trump(name):
    game = kingdoms.new_game("short-deck+losers-trump+match", seed=1)
    while not str(game.legal_actions[0]).startswith("trump"):
        game = game.play(Random(game.number).choice(game.legal_actions))
    player, view = bot(name, **EFFORTS[name]), game.view(game.to_move)
    assert {player(view, Random(seed)) for seed in range(24)} == {*game.legal_actions}
