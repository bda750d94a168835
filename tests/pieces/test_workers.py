"""Games with pieces, in other processes."""

import pickle
from random import Random

import cloudpickle
import pytest

import kingdoms
from docs.examples import go_fish, hearts, legacies  # noqa: F401
from kingdoms.simulation import simulate


@pytest.mark.parametrize("dumps", [pickle.dumps, cloudpickle.dumps])
@pytest.mark.parametrize("name", ["hearts+match", "go-fish", "legacies"])
def test_a_game_and_a_view_go_on_alike_after_pickling(name, dumps):
    game, rng = kingdoms.new_game(name, seed=1), Random(1)
    for _ in range(6):
        game = game.play(rng.choice(game.legal_actions))
    view, action = game.view(0), game.legal_actions[0]
    copy, view_copy = pickle.loads(dumps((game, view)))
    assert copy.play(action).state == game.play(action).state
    assert view_copy.sample(Random(0)).state == view.sample(Random(0)).state


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hearts", "go-fish+match"])
def test_workers_play_the_games_that_one_process_does(name):
    bots = ["random"] * kingdoms.ruleset(name).players
    alone, shared = (simulate(name, bots, games=8, seed=1, workers=count) for count in (1, 2))
    assert alone.to_dict() == shared.to_dict()
