"""Views as arrays, the joint state, playthroughs and fixed set-ups."""

import pickle

import pytest

pytest.importorskip("numpy")


import kingdoms
from kingdoms import KingdomsError, RulesetError
from kingdoms.adapters.arrays import observe
from tests.adapters import games, walks

ENDING = {"hands": [["R7", "G9"], ["R9", "B5"]], "stock": [], "trump": "G", "attacker": 0}


@pytest.fixture
def load():
    return pytest.importorskip("kingdoms.adapters.openspiel", exc_type=ImportError).load


def test_a_view_gives_what_pettingzoo_gives_and_the_state_is_all_of_them():
    pettingzoo = pytest.importorskip("kingdoms.adapters.pettingzoo", exc_type=ImportError)
    table = pettingzoo.env("game-of-kingdoms", players=3)
    table.reset(seed=1)
    seen = [observe(table.game.view(seat)) for seat in range(3)]
    for agent, (observation, mask) in zip(table.agents, seen, strict=True):
        assert [*map(bytes, table.observe(agent).values())] == [bytes(observation), bytes(mask)]
    assert table.state() in table.state_space
    assert bytes(table.state()) == b"".join(bytes(observation) for observation, _ in seen)
    with pytest.raises(KingdomsError, match=r"game\.view"):
        observe(table.game)


@pytest.mark.slow  # importing OpenSpiel's writer takes seconds
@pytest.mark.parametrize(
    ("name", "options"),
    [("test-kuhn", {}), ("game-of-kingdoms", {"setup": ENDING}), ("conquest", {"rounds": 1})],
)
def test_openspiel_writes_a_playthrough(load, name, options):
    from open_spiel.python.algorithms.generate_playthrough import playthrough

    text = playthrough(str(load(name, **options)), None, seed=1)
    assert "IsTerminal() = True" in text
    assert "PrivateObservationString(1)" in text


def test_the_private_observer_has_one_seats_secrets_alone(load):
    import pyspiel

    game = load("test-kuhn", setup={"deck": [2, 0, 1]})
    kind = pyspiel.IIGObservationType(False, False, pyspiel.PrivateInfoType.SINGLE_PLAYER)
    told = [game.make_py_observer(kind).string_from(game.new_initial_state(), n) for n in (0, 1)]
    assert told == ["card: 2", "card: 0"]


def test_cfr_solves_a_fixed_ending(load):
    import pyspiel
    from open_spiel.python.algorithms import cfr, exploitability

    game = load("game-of-kingdoms", setup=ENDING)
    for same in game, pickle.loads(pickle.dumps(game)), pyspiel.load_game(str(game)):
        state = pickle.loads(pickle.dumps(same.new_initial_state()))
        assert state.game == kingdoms.new_game("game-of-kingdoms", setup=ENDING)
    solver = cfr.CFRPlusSolver(game)
    before = exploitability.nash_conv(game, solver.average_policy())
    for _ in range(20):
        solver.evaluate_and_update_policy()
    assert exploitability.nash_conv(game, solver.average_policy()) < before / 20
    with pytest.raises(RulesetError, match="no use for"):
        load("test-kuhn", setup={"dek": [0, 1, 2]})


@pytest.mark.parametrize("chance", [7, [3]])
def test_a_fixed_stream_has_no_chance_nodes(load, chance):
    state = load(games.Dice, setup={"chance": chance}).new_initial_state()
    game = kingdoms.new_game(games.Dice, setup={"chance": chance})
    for _ in range(2):
        state.apply_action(1)
        game = game.play("say throw")
    assert state.is_terminal()
    assert state.game == game


def test_what_a_setup_leaves_open_is_still_drawn(load):
    game = load("game-of-kingdoms", players=3, setup={"dealer": 1})
    assert game.new_initial_state().is_chance_node()
    assert walks.dealt(game, 1).game.setup["dealer"] == 1
