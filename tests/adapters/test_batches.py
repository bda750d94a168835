"""Many tables encoded at once, held to each one's own view and `encode`."""

import pickle

import attrs
import pytest

pytest.importorskip("gymnasium")

import numpy as np

import kingdoms
from kingdoms.adapters._shared import numbered
from kingdoms.adapters.arrays import observe
from kingdoms.adapters.gymnasium import _shard, vector_env
from kingdoms.core.stacking.building import playable
from kingdoms.encoding.batch import Batch
from kingdoms.games.conquest import Conquest
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.kingdomino import Kingdom, Kingdomino, Square, Terrain
from tests import shipped
from tests.adapters.test_gymnasium import choose
from tests.pieces.cabo import Cabo


@pytest.fixture(autouse=True)
def however_few(monkeypatch):
    monkeypatch.setattr(_shard, "FEWEST_IN_A_BATCH", 1)


def compare(rules, steps, count=3, **options):
    """Play, and say whether the game's batch was still in use at the end."""
    envs, rng = vector_env(rules, count, **options), np.random.default_rng(1)
    seen, info = envs.reset(seed=3)
    for _ in range(steps):
        games = [table.now for table in envs._shards._own.tables()]
        for game, *given in zip(games, seen, info["action_mask"], strict=True):
            assert [*map(bytes, given)] == [*map(bytes, observe(game.view(game.to_move)))]
        seen, *_, info = envs.step(choose(info, rng))
    return envs._shards._own._batch is not None


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("kingdomino", {}),
        ("kingdomino+opening-draft+second-edition", {"players": 3, "size": 3}),
        ("game-of-kingdoms", {"stalemate_rounds": 300}),
        ("short-deck+ruthless", {"players": 5}),
        ("jokers", {}),
        (Cabo, {"players": 3}),
        ("conquest", {}),
        ("islands", {"players": 3, "starting_resources": 100, "territory_income": 10}),
    ],
)
def test_a_batch_gives_what_the_views_give(name, options):
    assert compare(name, 70, **options)


@pytest.mark.slow
@pytest.mark.parametrize("game", shipped.GAMES)
def test_every_variant_is_shown_as_its_views_are_and_keeps_a_batch_that_it_may_have(game):
    for name in game, *shipped.every_variant(game):
        rules = playable(name, {})[-1]
        may_batch = numbered(rules).encoder.layout_of_states is not None
        assert compare(rules, 100, count=2) == may_batch, name


@pytest.mark.parametrize("name", ["kingdomino", "game-of-kingdoms", "conquest"])
def test_a_fault_in_a_batch_is_not_hidden(name, monkeypatch):
    envs = vector_env(name, 2)
    envs.reset(seed=1)
    with monkeypatch.context() as patch:
        patch.setattr(Batch, "_clockwise", lambda self, blocks: {}["slip"])
        with pytest.raises(KeyError, match="slip"):
            envs.reset(seed=2)
    assert (envs.reset(seed=2)[0] == vector_env(name, 2).reset(seed=2)[0]).all()


@pytest.mark.parametrize("name", ["kingdomino", "game-of-kingdoms", "conquest"])
def test_a_copy_and_a_table_that_waits_to_deal_keep_the_batch(name):
    options = {"kingdomino": {"size": 3}, "conquest": {"rounds": 1}}.get(name, {})
    envs = vector_env(name, 2, autoreset_mode="NextStep", **options)
    (_, info), rng, over = envs.reset(seed=1), np.random.default_rng(1), [False]
    envs = pickle.loads(pickle.dumps(envs))
    while not any(over):
        _, _, over, _, info = envs.step(choose(info, rng))
    assert envs._shards._own._batch is not None


def test_a_variant_that_hides_something_is_asked_for_its_views():
    @kingdoms.variant("test-blind")
    class Blind(GameOfKingdoms):
        """Nobody may look through the discards."""

        def view(self, state, seat):
            view = super().view(state, seat)
            return view.replace(discards=view.discards - view.discards)

    assert not compare(Blind, 30)


def test_a_domino_that_changes_in_play_is_shown_as_it_is():
    @kingdoms.variant("test-flood")
    class Flood(Kingdomino):
        """A claimed domino's first half becomes a lake."""

        def next_round(self, state):
            lake = Square(Terrain.LAKE, 1)
            column = [slot._replace(domino=slot.domino._replace(a=lake)) for slot in state.upcoming]
            return super().next_round(state.replace(upcoming=tuple(column)))

    assert compare(Flood, 20)


def test_kingdoms_of_unlike_sizes_are_left_to_the_views():
    @kingdoms.variant("test-handicap")
    class Handicap(Kingdomino):
        """Seat 1 builds a smaller kingdom."""

        def start(self, setup):
            return super().start(setup).with_kingdom(1, Kingdom(size=4))

    assert not compare(Handicap, 10)


def test_land_that_no_seat_owns_is_nobodys():
    view = kingdoms.new_game("conquest", seed=1).view(1)
    owners = tuple(-1 if owner is None else owner for owner in view.board.owners)
    overrun = view.replace(board=attrs.evolve(view.board, owners=owners))
    assert view.rules.encode(overrun) == view.rules.encode(view)


def test_a_count_that_fits_no_row_is_never_wrapped_round():
    @kingdoms.variant("test-debt")
    class Debt(Conquest):
        """Everyone begins in debt, once a turn has passed."""

        def end_turn(self, state):
            return super().end_turn(state).replace(resources=(-1, -1))

    envs = vector_env(Debt, 2)
    envs.reset(seed=1)
    with pytest.raises(kingdoms.RulesetError, match="-1"):
        envs.step([2, 2])
