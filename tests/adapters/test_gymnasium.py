"""The Gymnasium environments, under Gymnasium's checker and beside PettingZoo's."""

import multiprocessing
import os
import warnings
from contextlib import closing

import pytest

pytest.importorskip("gymnasium")

import numpy as np
from gymnasium import vector, wrappers
from gymnasium.utils.env_checker import check_env, data_equivalence

import kingdoms
from kingdoms import IllegalAction, KingdomsError
from kingdoms.adapters.gymnasium import _shard, env, vector_env
from tests import shipped
from tests.adapters import games
from tests.games.support import label

NAMES = [*shipped.GAMES, "test-kuhn", "test-dice", "test-declared"]


def choose(info, rng):
    return (info["action_mask"] * (1 + rng.random(info["action_mask"].shape))).argmax(-1)


def run(envs, steps):
    rng, (_, info), results = np.random.default_rng(1), envs.reset(seed=5), []
    for _ in range(steps):
        results.append(envs.step(choose(info, rng)))
        info = results[-1][-1]
    return results


@pytest.mark.filterwarnings("ignore:.*(masked action loses|not having a spec)")
@pytest.mark.parametrize("bots", [None, "random"])
@pytest.mark.parametrize("name", NAMES)
def test_it_passes_gymnasiums_checker(name, bots):
    check_env(env(name, bots=bots, render_mode="ansi"))


@pytest.mark.parametrize(
    "rules", [*games.extremes()[3::4], *map(kingdoms.ruleset, NAMES)], ids=label
)
def test_every_table_shows_what_pettingzoo_shows(rules):
    theirs = pytest.importorskip("kingdoms.adapters.pettingzoo", exc_type=ImportError)
    envs, tables = vector_env(rules, 2), [theirs.env(rules), theirs.env(rules)]
    (seen, info), rng = envs.reset(seed=7), np.random.default_rng(1)
    for n, table in enumerate(tables):
        table.reset(7 + n)
    for step in range(120):
        assert seen in envs.observation_space
        for n, table in enumerate(tables):
            assert table.agent_selection == f"player_{info['to_move'][n]}"
            assert bytes(seen[n]) == bytes(table.last()[0]["observation"])
            assert bytes(info["action_mask"][n]) == bytes(table.last()[0]["action_mask"])
        if step % 40 == 39:
            assert envs.games == tuple(table.game for table in tables)
        movers, actions = info["to_move"], choose(info, rng)
        seen, rewards, over, _, info = envs.step(actions)
        for n, table in enumerate(tables):
            table.step(actions[n])
            assert [*info["rewards"][n]] == [*table.rewards.values()]
            assert (rewards[n], over[n]) == (info["rewards"][n, movers[n]], table.game.is_over)
            if over[n]:
                last = table.observe(f"player_{movers[n]}")["observation"]
                assert bytes(info["final_obs"][n]) == bytes(last)
                table.reset()


@pytest.mark.parametrize("mode", [vector.AutoresetMode.SAME_STEP, vector.AutoresetMode.NEXT_STEP])
@pytest.mark.parametrize(("bots", "workers"), [("random", 1), (None, 2)])
def test_it_is_gymnasiums_own_vector_of_single_tables(mode, bots, workers, monkeypatch):
    monkeypatch.setattr(_shard, "FEWEST_IN_A_BATCH", 1)
    given = {"rules": "kingdomino", "size": 3, "bots": bots}
    theirs = run(vector.SyncVectorEnv([lambda: env(**given)] * 3, autoreset_mode=mode), 40)
    with closing(vector_env(num_envs=3, autoreset_mode=mode, workers=workers, **given)) as envs:
        ours = run(envs, 40)
    assert any(step[2].any() for step in ours[:-1])
    for one, other in zip(ours, theirs, strict=True):
        if "final_info" in one[4]:  # we give a game's rewards there and beside it too
            other[4]["rewards"] = other[4]["final_info"]["rewards"]
        assert data_equivalence(one, other, exact=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mode", ["SameStep", "NextStep"])
def test_episode_statistics_count_every_step(mode):
    envs = wrappers.vector.RecordEpisodeStatistics(
        vector_env("test-dice", 2, turns=3, autoreset_mode=mode)
    )
    run(envs, 12)
    assert len(envs.length_queue) >= 6
    assert {*envs.length_queue} == {3}


@pytest.mark.filterwarnings("error")
def test_observation_wrappers_fit_the_next_step_mode():
    envs = vector_env("test-kuhn", 2, autoreset_mode="NextStep")
    envs = wrappers.vector.DtypeObservation(envs, np.float32)
    results = run(wrappers.vector.NormalizeObservation(envs), 10)
    assert any(over.any() for _, _, over, *_ in results)
    assert all(seen.dtype.kind == "f" for seen, *_ in results)


def test_a_table_that_waits_to_deal_ignores_its_action():
    envs = vector_env("test-dice", 1, turns=1, autoreset_mode="NextStep", illegal="raise")
    envs.reset(seed=1)
    assert envs.step([0])[2].all()
    assert envs.games[0].is_over
    _, rewards, over, _, info = envs.step([-1])
    assert (rewards[0], over[0], info["to_move"][0]) == (0, False, 0)


def test_without_autoreset_a_finished_table_waits_for_its_reset():
    envs = vector_env("test-kuhn", 2, autoreset_mode="Disabled")
    envs.reset(seed=1)
    envs.step([0, 0])
    over = envs.step([1, 0])[2]
    with pytest.raises(IllegalAction, match=r"Table 1: .*reset_mask"):
        envs.step([0, 0])
    _, info = envs.reset(options={"reset_mask": over})
    assert [len(game.history) for game in envs.games] == [2, 0]
    assert info["action_mask"].all()


@pytest.mark.parametrize("make", [env, lambda rules, **more: vector_env(rules, 2, **more)])
def test_a_generator_that_is_set_settles_the_unseeded_resets(make):
    def deals(table, generator_seed, seed=None):
        table.np_random = np.random.default_rng(generator_seed)
        return [bytes(table.reset(seed=each)[0]) for each in (seed, None, None)]

    table = make("game-of-kingdoms", bots="random")
    first = deals(table, 1)
    assert len({*first}) == 3
    assert first == deals(table, 1) == deals(make("game-of-kingdoms", bots="random"), 1)
    assert first != deals(table, 2)
    assert deals(table, 1, seed=5) == deals(table, 2, seed=5)


def test_workers_change_nothing_and_stop_on_closing():
    @kingdoms.variant("test-local")
    class Local(games.Declared):
        """No worker can import it."""

    given = {"num_envs": 5, "bots": lambda view, rng: rng.choice(view.legal_actions)}
    alone, before = vector_env(Local, **given), multiprocessing.active_children()
    with closing(vector_env(Local, workers=3, **given)) as shared:
        for one, other in zip(run(alone, 25), run(shared, 25), strict=True):
            assert data_equivalence(one, other, exact=True)
        assert alone.games == shared.games
    assert multiprocessing.active_children() == before
    with pytest.raises(KingdomsError, match="closed"):
        shared.reset()


@pytest.mark.parametrize(
    ("fail", "error", "words"),
    [
        (lambda: 1 / 0, ZeroDivisionError, "In a worker"),
        (lambda: os._exit(1), KingdomsError, "stop"),
    ],
)
def test_a_workers_failure_reaches_the_caller(fail, error, words):
    home = os.getpid()

    def bot(view, rng):
        return view.legal_actions[0] if os.getpid() == home else fail()

    with closing(vector_env("test-kuhn", 2, bots=[bot, None], workers=2)) as envs:
        with pytest.raises(error, match=words):
            envs.reset()
        with pytest.raises(KingdomsError, match="reset"):
            envs.step([0, 0])


@pytest.mark.parametrize(
    ("bots", "seats"),
    [("random", {0, 1}), (["random", "greedy"], {0, 1, 2}), (["random", None, "random"], {1})],
)
def test_the_learners_seat_is_drawn_unless_it_is_listed(bots, seats):
    _, info = vector_env("kingdomino", 20, size=3, bots=bots).reset(seed=1)
    assert set(info["to_move"]) == seats


def test_a_masked_action_loses_with_a_warning_or_is_refused():
    envs = vector_env("conquest", 2)
    _, info = envs.reset(seed=1)
    actions = [info["action_mask"][0].argmax(), info["action_mask"][1].argmin()]
    with pytest.warns(Warning, match="Table 1: Action .* loses the game"):
        _, rewards, over, _, _ = envs.step(actions)
    assert ([*rewards], [*over]) == ([0, -1], [False, True])
    with closing(vector_env("conquest", 2, illegal="raise", workers=2)) as envs:
        envs.reset(seed=1)
        before = envs.games
        for wrong in actions, [0], [0.0, 0.0], [0, -1], [0, 10**30], [True, True], None:
            with pytest.raises(IllegalAction):
                envs.step(wrong)
        assert envs.games == before


def test_a_masked_action_never_loses_while_warnings_are_errors():
    table = env("conquest")
    _, info = table.reset(seed=1)
    with warnings.catch_warnings(action="error"):
        for _ in range(2):
            with pytest.raises(Warning, match="loses the game"):
                table.step(info["action_mask"].argmin())
    assert not table.game.is_over


def test_after_a_bots_error_the_learner_cannot_move_in_its_place():
    table = env("test-kuhn", bots=[None, lambda view, rng: 1 / 0])
    table.reset(seed=1)
    with pytest.raises(ZeroDivisionError):
        table.step(0)
    with pytest.raises(KingdomsError, match="reset"):
        table.step(0)


def test_a_game_that_outlasts_its_limit_is_truncated():
    ((_, rewards, over, cut_short, _),) = run(vector_env("test-overlong", 1), 1)
    assert (rewards[0], over[0], cut_short[0]) == (0, False, True)


def test_a_setup_holds_for_later_games_and_a_reset_may_be_partial():
    envs = vector_env("test-kuhn", 2)
    envs.reset(options={"setup": {"deck": [2, 0, 1]}})
    for _ in range(5):
        envs.step([0, 0])
        assert [game.state.cards for game in envs.games] == [(2, 0)] * 2
    envs.reset(options={"reset_mask": np.array([True, False])})
    assert [len(game.history) for game in envs.games] == [0, 1]


def test_gymnasiums_wrappers_fit():
    envs = wrappers.vector.DictInfoToList(vector_env("test-kuhn", 2))
    envs.reset(seed=1)
    envs.step([0, 0])
    _, rewards, _, _, infos = envs.step([0, 1])
    assert infos[0]["final_info"]["rewards"][1] == rewards[0] != 0
    assert "final_obs" not in infos[1]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"num_envs": 0}, "num_envs"),
        ({"workers": 1.5}, "workers"),
        ({"autoreset_mode": "never"}, "'NextStep'"),
        ({"illegal": "ignore"}, "'lose' or 'raise'"),
        ({"render_mode": "rgb_array"}, "render_mode"),
        ({"bots": ["random"], "players": 3}, "seats 2 players, not 3"),
        ({"bots": 3}, "A bot is"),
        ({"bots": ["random", None], "turns": 1}, "before the learner's first move"),
    ],
)
def test_bad_arguments_are_named(given, words):
    with pytest.raises(KingdomsError, match=words):
        vector_env("test-dice", **given).reset()
