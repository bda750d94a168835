"""A copy or a pickle of any adapter goes on as its original would, and apart from it."""

import copy
import gc
import multiprocessing
import pickle
from contextlib import closing

import pytest

pytest.importorskip("gymnasium")

import numpy as np
from gymnasium.utils.env_checker import data_equivalence

import kingdoms
from kingdoms import KingdomsError
from kingdoms.adapters.arrays import observe, symmetries
from kingdoms.adapters.gymnasium import env, vector_env
from tests.adapters.test_gymnasium import choose

SHORT = {"kingdomino": {"size": 3}, "game-of-kingdoms": {}, "conquest": {"rounds": 1}}


@pytest.fixture(params=["deepcopy", "pickle"])
def copied(request):
    if request.param == "deepcopy":
        return copy.deepcopy
    return lambda value: pickle.loads(pickle.dumps(value))


def steps(table, info, count):
    rng, results = np.random.default_rng(1), []
    for _ in range(count):
        results.append(table.step(choose(info, rng)))
        info = results[-1][-1]
        if not info["action_mask"].any() and info["action_mask"].ndim == 1:
            info = table.reset()[1]
    return results, info


@pytest.mark.parametrize(
    ("name", "more"),
    [
        *((name, {}) for name in SHORT),
        ("kingdomino", {"workers": 2}),
        ("conquest", {"workers": 2, "autoreset_mode": "NextStep"}),
    ],
)
def test_a_vector_env(name, more, copied):
    envs = vector_env(name, 3, bots="random", illegal="raise", **SHORT[name], **more)
    _, info = steps(envs, envs.reset(seed=1)[1], 5)
    with closing(envs), closing(copied(envs)) as twin:
        assert twin.games == envs.games
        theirs, _ = steps(twin, info, 30)
        assert twin.games != envs.games
        assert data_equivalence(tuple(steps(envs, info, 30)[0]), tuple(theirs), exact=True)
        assert twin.games == envs.games


def test_a_copy_outlives_its_original_and_a_closed_one_is_refused(copied):
    before = multiprocessing.active_children()
    envs = vector_env("conquest", 2, workers=2)
    twin = copied(envs)
    envs.close()
    with pytest.raises(KingdomsError, match="closed"):
        copied(envs)
    with pytest.raises(KingdomsError, match="reset"):
        twin.step([0, 0])
    assert twin.reset(seed=1)[1]["action_mask"].any(axis=1).all()
    del twin
    gc.collect()
    assert multiprocessing.active_children() == before


@pytest.mark.parametrize("name", SHORT)
def test_a_single_env(name, copied):
    table = env(name, bots="random", illegal="raise", **SHORT[name])
    _, info = steps(table, table.reset(seed=1)[1], 2)
    twin = copied(table)
    assert data_equivalence(*(tuple(steps(each, info, 30)[0]) for each in (twin, table)), True)
    assert twin.game == table.game


@pytest.mark.parametrize("name", SHORT)
def test_a_pettingzoo_env(name, copied):
    adapter = pytest.importorskip("kingdoms.adapters.pettingzoo", exc_type=ImportError)
    table = adapter.env_with_bots(name, [None, "random"], **SHORT[name])
    table.reset(seed=1)
    twin, seen = copied(table), []
    for each in twin, table:
        while not each.game.is_over:
            each.step(each.last()[0]["action_mask"].argmax())
        finished = each.game
        each.reset()
        seen.append((finished, bytes(each.state())))
    assert seen[0] == seen[1]


def test_a_symmetry(copied):
    game, turn = kingdoms.new_game("kingdomino", seed=1), symmetries("kingdomino")[1]
    seen, mask = observe(game.play(game.legal_actions[0]).view(game.to_move))
    twin = copied(turn)
    assert bytes(twin.observation(seen)) == bytes(turn.observation(seen))
    assert bytes(twin.policy(mask, seen)) == bytes(turn.policy(mask, seen))


def test_openspiels_states_bots_and_observers(copied):
    adapter = pytest.importorskip("kingdoms.adapters.openspiel", exc_type=ImportError)
    game, bot = adapter.load("kingdomino", size=3), adapter.spiel_bot("random", seed=1)
    state, observer = game.new_initial_state(), game.make_py_observer()
    while state.is_chance_node():
        state.apply_action(state.chance_outcomes()[0][0])
    seen = []
    for own, player, watcher in copied((state, bot, observer)), (state, bot, observer):
        while not own.is_terminal():
            own.apply_action(player.step(own))
        watcher.set_from(own, 0)
        assert watcher.dict["kingdoms"].any()
        seen.append((own.history(), bytes(watcher.tensor), bytes(watcher.dict["kingdoms"])))
    assert seen[0] == seen[1]
