"""The environment, under PettingZoo's own tests and ours."""

import copy
import io
import pickle
import sys
from random import Random

import pytest

pytest.importorskip("pettingzoo")

import numpy as np
from pettingzoo import test as theirs
from pettingzoo.utils import wrappers

import kingdoms
from kingdoms import IllegalAction, KingdomsError, RulesetError
from kingdoms.adapters.pettingzoo import env, env_with_bots
from tests import shipped
from tests.adapters import games
from tests.games.support import error, label

# PettingZoo excuses its own masked games from these by name.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation (is not a NumPy|space for each agent probably|numpy array is all zeros)",
    "ignore:Action mask numpy array is all zeros",
)

RULESETS = [
    *games.extremes(),
    *map(kingdoms.ruleset, ["test-kuhn", "test-dice", "test-rest", "test-declared"]),
]


def legal(table):
    return np.flatnonzero(table.last()[0]["action_mask"])


def episode(table, seed=None):
    """Play at random, and return what each agent was paid at the end."""
    table.reset(seed)
    rng, paid = Random(1), {}
    for agent in table.agent_iter():
        _, paid[agent], over, cut_short, _ = table.last(observe=False)
        assert over or not paid[agent]
        table.step(None if over or cut_short else rng.choice([*legal(table)]))
    return paid


@pytest.mark.parametrize("rules", RULESETS, ids=label)
def test_it_passes_pettingzoos_tests(rules):
    table = env(rules)
    for agent in table.possible_agents:
        table.action_space(agent).seed(1)
    theirs.api_test(table, num_cycles=300)
    theirs.seed_test(lambda: env(rules), num_cycles=30)


def test_a_sealed_answer_is_in_no_other_agents_observation():
    seen = []
    for choice in 0, -1:
        (table := env("test-declared")).reset(seed=1)
        table.step(legal(table)[choice])
        seen.append([bytes(table.observe(agent)["observation"]) for agent in table.agents])
    assert [one == other for one, other in zip(*seen, strict=True)] == [False, True]


@pytest.mark.parametrize("name", shipped.GAMES)
def test_it_passes_them_with_bots_too(name):
    theirs.api_test(env_with_bots(name, ["random", None, None]), num_cycles=100)
    theirs.seed_test(lambda: env_with_bots(name, ["random", None]), num_cycles=30)


@pytest.mark.parametrize("name", shipped.GAMES)
def test_an_episode_is_the_game_with_that_seed(name):
    table, game, rng = env(name, players=3), kingdoms.new_game(name, players=3, seed=5), Random(1)
    table.reset(seed=5)
    while not game.is_over:
        assert table.agent_selection == f"player_{game.to_move}"
        for seat, agent in enumerate(table.agents):
            seen, view = table.observe(agent), game.view(seat)
            allowed = {table.actions[n] for n in np.flatnonzero(seen["action_mask"])}
            assert allowed == {*view.legal_actions}
            rows = {row: [*seen["observation"][part]] for row, part in table.rows.items()}
            assert rows == {row: [*numbers] for row, numbers in game.rules.encode(view).items()}
        number = rng.choice([*legal(table)])
        table.step(number)
        game = game.play(table.actions[number])
    assert kingdoms.loads(kingdoms.dumps(table.game)) == game


def test_it_follows_the_classic_games():
    table = env("kingdomino", players=3)
    table.reset(seed=np.int64(1), options={"unknown": 1})
    seen = table.last()[0]
    assert table.possible_agents == ["player_0", "player_1", "player_2"]
    assert (seen["action_mask"].dtype, seen["observation"].dtype) == (np.int8, np.uint8)
    assert table.action_space("player_0") is not table.action_space("player_1")
    seen["action_mask"][:] = 0  # an observation is the caller's own
    for kind in (int, np.int32, np.uint16, np.array):
        table.step(kind(legal(table)[0]))
    assert len(table.game.history) == 4


@pytest.mark.parametrize(
    ("throws", "paid"),
    [
        ([6, 4, 1], [1, 0, -1]),
        ([2, 2, 1], [0.5, 0.5, -1]),
        ([1, 5, 1], [-0.5, 1, -0.5]),
        ([3, 3, 3], [0, 0, 0]),
        ([4], [4]),  # alone, from the score
    ],
)
def test_rewards_come_from_ranks(throws, paid):
    table = env("test-dice", players=len(throws), turns=len(throws))
    table.reset(options={"setup": {"chance": throws}})
    for _ in throws:
        table.step(1)
    assert [*table.rewards.values()] == paid


def test_a_seed_settles_later_episodes_too():
    def run(seed):
        table = env_with_bots("game-of-kingdoms", ["random", None])
        return [(episode(table, each), table.game) for each in (seed, None, None)]

    first = run(3)
    assert first == run(3)
    assert len({game.state for _, game in first + run(4)}) == 6


def test_unseeded_environments_differ():
    one, other = env("kingdomino"), env("kingdomino")
    one.reset(), other.reset()
    assert one.game.setup != other.game.setup


def test_a_refused_action_has_its_reason_and_costs_nothing():
    table = env("kingdomino")
    table.reset(seed=1)
    before = table.game
    with pytest.raises(IllegalAction, match="Action 0, 'place") as no:
        table.step(0)
    assert no.value.rule == before.why_not(table.actions[0]).rule
    for wrong in (None, -1, 329, 1.0, "discard", True, np.array([1, 2])):
        assert "whole number from 0 to 328" in error(IllegalAction, table.step, wrong)
    assert table.game is before


def test_a_masked_mirror_image_is_refused():
    table = env("kingdomino")
    table.reset(options={"setup": {"deck": [*range(1, 25)]}})
    place = table.game.legal_actions[0]
    mirror = table.actions.index(place.replace(a=place.b, b=place.a))
    assert "another number" in error(IllegalAction, table.step, mirror)


def test_pettingzoos_wrapper_makes_a_refused_action_lose():
    table = wrappers.OrderEnforcingWrapper(wrappers.TerminateIllegalWrapper(env("kingdomino"), -1))
    table.reset(seed=1)
    mover = table.agent_selection
    table.step(0)
    assert table.rewards[mover] == -1
    for _ in table.agent_iter():
        table.step(None)
    assert sum(episode(table, 1).values()) == 0
    assert table.game.is_over


def test_calls_out_of_order_say_so():
    table = env("test-dice", turns=1)
    assert "call reset() first" in error(KingdomsError, table.step, 0)
    assert "call reset() first" in error(AttributeError, table.last)
    table.reset()
    assert "player_0 and player_1" in error(KingdomsError, table.observe, "player_2")
    table.step(0)
    assert "must step with None" in error(IllegalAction, table.step, 0)
    table.step(None), table.step(None)
    with pytest.warns(UserWarning, match="episode is over"):
        table.step(None)


def test_a_game_past_its_stated_length_is_truncated():
    table = env("test-overlong")
    table.reset()
    table.step(0)
    assert table.truncations == {"player_0": True, "player_1": True}
    assert not any(table.terminations.values())


@pytest.mark.parametrize("name", shipped.GAMES)
def test_rendering(name, capsys):
    table = env(name, render_mode="ansi")
    table.reset(seed=1)
    text = str(table.game.view(table.game.to_move))
    assert (table.render(), capsys.readouterr().out) == (text, "")
    table = env(name, render_mode="human")
    table.reset(seed=1)
    assert capsys.readouterr().out.strip() == text.strip()
    table.step(legal(table)[0])
    assert str(table.game.view(table.game.to_move)) in capsys.readouterr().out


def test_rendering_needs_a_mode_but_no_unicode(monkeypatch):
    assert "'ansi', 'human' or None" in error(KingdomsError, env, "conquest", render_mode="rgb")
    monkeypatch.setattr(kingdoms.View, "__str__", lambda view: "5×5")
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), "ascii"))
    env("test-dice", render_mode="human").reset()
    out.seek(0)
    assert out.read().strip() == "5?5"
    (table := env("test-dice")).reset()
    with pytest.warns(UserWarning, match="render_mode"):
        assert table.render() is None


def test_bots_play_their_seats_from_their_views():
    seats = []

    def watcher(view, rng):
        seats.append(view.seat)
        return str(view.legal_actions[0])

    table = env_with_bots("kingdomino", ["greedy", None, watcher])
    assert table.possible_agents == ["player_1"]
    paid = episode(table, 2)
    assert seats == [2] * sum(seat == 2 for seat, _ in table.game.history)
    assert table.game.outcome.winners == (0,)
    assert paid == {"player_1": 2 - table.game.outcome.ranks[1]}


def test_bots_may_finish_before_the_agent_moves():
    assert episode(env_with_bots("test-dice", ["random", None], turns=1), 1) == {"player_1": -1}


@pytest.mark.parametrize(
    ("seats", "options", "complaint"),
    [
        (["random", "random"], {}, "None for one agent or more"),
        ("random", {}, "None for one agent or more"),
        ([None, "rnadom"], {}, "Did you mean 'random'?"),
        ([None, 3], {}, "A bot is a name or a callable"),
        ([None, "greedy"], {}, "does not play test-dice"),
        ([None, "random"], {"players": 3}, "2 seats are listed for 3 players"),
    ],
)
def test_wrong_seats_are_refused_at_once(seats, options, complaint):
    assert complaint in error(KingdomsError, env_with_bots, "test-dice", seats, **options)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_plays_on_alike(duplicate):
    table = env_with_bots("conquest", [None, "random"])
    table.reset(seed=1)
    twin = duplicate(table)
    for each in (table, twin):
        for _ in range(9):
            each.step(legal(each)[-1])
    assert twin.game == table.game


def test_a_variant_is_told_what_it_left_out():
    assert "all_actions() lacks" in error(RulesetError, env("test-rest-unlisted").reset)
    table = env("test-rest-unshown")
    table.reset()
    table.step(len(table.actions) - 1)
    assert "which no row shows" in error(RulesetError, table.last)
