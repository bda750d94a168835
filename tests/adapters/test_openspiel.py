"""The game, under OpenSpiel's own tests and algorithms."""

import copy
import pickle
import subprocess
import sys
from random import Random

import pytest

pytest.importorskip("pyspiel")

import numpy as np
import pyspiel
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import cfr, evaluate_bots, exploitability, ismcts, mcts
from open_spiel.python.bots.uniform_random import UniformRandomBot

import kingdoms
from docs.benchmarks.ismcts import ismcts_returns
from kingdoms import IllegalAction, KingdomsError, RulesetError
from kingdoms.adapters.openspiel import load, spiel_bot
from tests import shipped
from tests.adapters import games
from tests.adapters.walks import advance, dealt, sampler, walk
from tests.games.support import error, label

USERS = ["test-kuhn", "test-dice", "test-rest", "test-declared"]


def passes_random_sim_test(rules, sims):
    game = load(rules)

    def check(state):
        assert len(state.history()) <= game.max_history_length()

    pyspiel.random_sim_test(game, sims, serialize=True, verbose=False, state_checker_fn=check)


@pytest.mark.parametrize("name", USERS)
def test_users_games_pass_openspiels_test(name):
    passes_random_sim_test(name, 1 if name in ("test-rest", "test-declared") else 20)


def test_a_sealed_answer_is_in_no_other_seats_information_state():
    state = load("test-declared").new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.chance_outcomes()[0][0])
    low, high = (state.child(state.legal_actions()[n]) for n in (0, -1))
    assert low.information_state_string(1) == high.information_state_string(1)
    assert low.observation_tensor(1) == high.observation_tensor(1)
    assert low.information_state_string(0) != high.information_state_string(0)


@pytest.mark.slow
@pytest.mark.parametrize("rules", games.extremes(), ids=label)
def test_ours_pass_openspiels_test(rules):
    passes_random_sim_test(rules, 1)


@pytest.mark.parametrize("name", [*shipped.GAMES, *USERS])
def test_an_episode_gives_back_a_game(name):
    game, played = load(name), []
    for state in walk(game.new_initial_state(), Random(1)):
        if state.is_player_node():
            numbers = state.legal_actions()
            assert numbers == sorted(numbers)
            played.append({state.action_to_string(number) for number in numbers})
    ours = kingdoms.loads(kingdoms.dumps(state.game))
    moves = [each for each in state.full_history() if each.player >= 0]
    assert ours.history == tuple((each.player, game.actions[each.action]) for each in moves)
    assert len(moves) <= game.max_game_length()
    assert state.returns() == [ours.outcome.ranks[1 - n] - ours.outcome.ranks[n] for n in (0, 1)]
    assert state.observation_string(0) == str(ours.view(0))
    assert state.observation_tensor(1) == [
        number for row in ours.rules.encode(ours.view(1)).values() for number in row
    ]
    told = state.information_state_string(0).splitlines()[1:-1]
    assert told == [str(event) for event in ours.events(0)]
    while played:
        ours = ours.undo()
        assert played.pop() == {*map(str, ours.legal_actions)}


def test_cfr_solves_a_users_game():
    game = load("test-kuhn")
    solver = cfr.CFRPlusSolver(game)
    before = exploitability.exploitability(game, solver.average_policy())
    for _ in range(20):
        solver.evaluate_and_update_policy()
    assert len(solver.average_policy().state_lookup) == 12  # as in OpenSpiel's own Kuhn poker
    assert exploitability.exploitability(game, solver.average_policy()) < 0.01 < before


@pytest.mark.slow
@pytest.mark.parametrize("name", shipped.GAMES)
def test_ismcts_plays_a_whole_game(name):
    assert ismcts_returns(name, 1, 3)[0] in (-1, 0, 1)


@pytest.mark.slow
def test_ismcts_beats_random_play():
    returns = ismcts_returns(kingdoms.ruleset("kingdomino", size=3), 30, 40)
    assert returns.count(1) >= 22  # by luck, under once in a hundred


def test_ismcts_runs_with_its_own_sampler():
    game = load("test-dice", turns=4)
    searcher = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(), 1.5, 20)
    assert searcher.step(game.new_initial_state()) in (0, 1, 2)


def test_our_bots_sit_among_openspiels():
    def play():
        rng = np.random.RandomState(1)
        bots = [UniformRandomBot(0, rng), spiel_bot("greedy", seed=1), spiel_bot("random", seed=2)]
        state = load("kingdomino", players=3).new_initial_state()
        assert evaluate_bots.evaluate_bots(state, bots, rng)[1] == 1
        return state.game

    assert play() == play()


def test_our_bots_play_in_openspiels_own_loop():
    bots = [spiel_bot(lambda view, rng: "Say Three"), spiel_bot(lambda view, rng: "say draw")]
    state = load("test-dice").new_initial_state()
    pyspiel.evaluate_bots(state, bots, 1)
    assert [str(action) for _, action in state.game.history] == ["say three", "say draw"]
    assert "a seat is to move" in error(KingdomsError, bots[0].step, state)


def test_it_runs_in_openspiels_rl_environment():
    table = rl_environment.Environment(load("kingdomino", size=3))
    table.seed(1)
    step = table.reset()
    while not step.last():
        seen = step.observations
        step = table.step([seen["legal_actions"][seen["current_player"]][0]])
    assert table.get_state.game.is_over
    assert sum(step.rewards) == 0


def test_observers_name_the_rows_and_can_keep_to_what_is_public():
    game = load("game-of-kingdoms")
    state = dealt(game, 1)
    own = observation.make_observation(game)
    public = observation.make_observation(
        game, pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.NONE)
    )
    own.set_from(state, 0), public.set_from(state, 0)
    assert (own.dict["hand"].sum(), public.dict["hand"].sum()) == (6, 0)
    assert game.make_observer({}) is not None
    everyone = pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.ALL_PLAYERS)
    assert "one seat's secrets" in error(KingdomsError, game.make_py_observer, everyone)


@pytest.mark.parametrize(
    "rules",
    [
        kingdoms.ruleset("centre-castle", players=3, strict_centre=True),
        kingdoms.ruleset("test-dice", label="a=b, (c);d:\n%é"),
    ],
    ids=label,
)
def test_openspiel_loads_a_game_from_its_text(rules):
    assert pyspiel.load_game(str(load(rules))).rules == rules
    assert pickle.loads(pickle.dumps(load(rules))).rules == rules


def test_wrong_parameters_are_explained():
    text = "python_kingdoms(rules=kingdomino,options=size)"
    assert "name:value" in error(RulesetError, pyspiel.load_game, text)


@pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, pyspiel.State.clone, lambda state: pickle.loads(pickle.dumps(state))],
)
def test_a_copy_is_alike_and_apart(duplicate):
    start = load("test-dice", turns=6).new_initial_state().child(1).child(4)
    for origin in (start, start.resample_from_infostate(0, sampler(1))):
        for state in walk(origin.clone(), Random(2)):
            twin = duplicate(state)
            assert (str(twin), twin.history()) == (str(state), state.history())
            assert twin.information_state_string(1) == state.information_state_string(1)
            if not twin.is_terminal():
                advance(twin, Random(3))
                assert str(twin) != str(state)


def test_a_long_game_pickles_and_remembers():
    state = load("test-dice", turns=1100).new_initial_state()  # past the limit on recursion
    while not state.is_terminal():
        state.apply_action(0)
    twin = pickle.loads(pickle.dumps(state))
    assert twin.information_state_string(0).count("say three") == 1100


def test_a_refused_action_has_its_reason_and_costs_nothing():
    state = load("kingdomino").new_initial_state()
    assert "no game yet" in error(KingdomsError, getattr, state, "game")
    assert "no outcome of this chance node" in error(IllegalAction, state.apply_action, 77)
    state = dealt(load("kingdomino"), 1)
    before = str(state), state.history()
    assert "Action 0, 'place" in error(IllegalAction, state.apply_action, 0)
    assert "from 0 to 328" in error(IllegalAction, state.apply_action, 329)
    assert (str(state), state.history()) == before


def test_the_stated_length_is_never_passed():
    state = load("test-overlong").new_initial_state().child(0)
    assert "longer than its longest_game()" in error(RulesetError, state.apply_action, 0)


def test_lengths_fit_openspiels_integers():
    game = load("game-of-kingdoms", players=6, stalemate_rounds=100_000)
    assert 0 < game.max_game_length() < game.max_history_length()


@pytest.mark.slow
def test_python_exits_cleanly():
    program = (
        "import pyspiel; from kingdoms.adapters.openspiel import load;"
        "state = pyspiel.load_game(str(load('kingdomino'))).new_initial_state().clone()"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
