import pickle
from collections import Counter
from itertools import count
from random import Random

import attrs
import pytest

import kingdoms
from kingdoms.bots import bot, mcts
from kingdoms.core.stacking.building import playable
from kingdoms.search import effort
from kingdoms.simulation import simulate
from tests import shipped
from tests.simulation.toy import KEEP, ROLL, Toy, toy


@attrs.frozen
class Take(kingdoms.Action):
    count: int


@attrs.frozen
class Heap(kingdoms.State):
    left: int
    seat: int


@attrs.frozen
class HeapView(kingdoms.View):
    left: int


@kingdoms.base_game("test-last-stone")
class Nim(kingdoms.Ruleset[Heap, HeapView]):
    stones: int = 10

    def start(self, setup):
        return Heap(self.stones, 0)

    def to_move(self, state):
        return state.seat

    def offers(self, state):
        return [Take(n) for n in (1, 2, 3) if n <= state.left]

    def apply(self, state, action):
        return Heap(state.left - action.count, 1 - state.seat)

    def outcome(self, state):
        if not state.left:
            return kingdoms.Outcome.ranked([0, 0], "empty", by=[state.seat, 1 - state.seat])
        return None

    def view(self, state, seat):
        return HeapView(state.left)

    def redeal(self, view, rng):
        return Heap(view.left, view.to_move)

    def bots(self):
        return {"test-taker": lambda count=1: lambda view, rng: Take(count)}


def choice(player, game, seed=0):
    return player(game.view(game.to_move), Random(seed))


def test_random_is_uniform():
    game, player = kingdoms.new_game(Nim), bot("random")
    counts = Counter(choice(player, game, seed) for seed in range(900))
    assert len(counts) == 3
    assert all(250 < each < 350 for each in counts.values())


@pytest.mark.parametrize("stones", [5, 6, 7, 9])
def test_mcts_finds_the_only_winning_move_of_a_users_game(stones):
    game = kingdoms.new_game(Nim, stones=stones)
    assert choice(bot("mcts", iterations=600), game) == Take(stones % 4)


@pytest.mark.parametrize("die", [1, 6])
def test_mcts_plays_the_odds_and_not_the_hidden_die(die):
    def reply(first):
        game = kingdoms.new_game(Toy, setup={"dice": [first, die]})
        return choice(bot("mcts"), game.play(ROLL))

    assert (reply(2), reply(4)) == (KEEP, ROLL)


def test_mcts_alone_plays_for_score():
    assert choice(bot("mcts", iterations=1500), kingdoms.new_game(toy(players=1))) == ROLL


def test_mcts_moves_in_a_game_that_random_play_would_not_finish():
    game = kingdoms.new_game(Nim, stones=10**12)
    assert choice(bot("mcts", iterations=3), game) in game.legal_actions


def test_the_tree_stops_growing_at_its_limit():
    search, game = mcts.Search(Random(0)), kingdoms.new_game(Nim)
    search.iterate(game, grow=False)
    assert not search.root.children


@pytest.mark.parametrize("game", shipped.GAMES)
@pytest.mark.parametrize("name", ["random", "mcts", "greedy"])
def test_bots_play_legally_and_repeatably_under_every_variant(game, name):
    player = bot(name, **({"iterations": 2} if name == "mcts" else {}))
    for variant in [game, *shipped.variants(game)]:
        now = kingdoms.new_game(playable(variant, {})[0], seed=1)
        for _ in range(2):
            action = choice(player, now)
            assert action == choice(pickle.loads(pickle.dumps(player)), now)
            now = now.play(action)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["kingdomino", "game-of-kingdoms"])
def test_mcts_clearly_beats_random(game):
    report = simulate(game, [bot("mcts", iterations=20), "random"], games=16, seed=1, workers=1)
    assert report.by_bot[0].win_share.low > 0.5


def test_a_game_supplies_its_own_bots():
    player = bot("Test_Taker", count=2)
    assert choice(player, kingdoms.new_game(Nim)) == Take(2)
    assert (str(player), repr(player)) == ("test-taker:count=2", "bot('test-taker', count=2)")
    with pytest.raises(kingdoms.KingdomsError, match=r"not play test-keep-or-roll.*mcts or random"):
        choice(player, kingdoms.new_game(Toy))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("gredy", {}, "Did you mean 'greedy'"),
        (None, {}, "name is text"),
        ("random", {"seconds": 1}, "no option 'seconds'"),
        ("mcts", {"iteration": 1}, "Did you mean 'iterations'"),
        ("mcts", {"iterations": 1, "seconds": 1}, "not both"),
        *(("mcts", {"iterations": n}, "whole number") for n in (0, 1.5, True, "9", 10**9)),
        *(("mcts", {"seconds": n}, "above 0") for n in (0, -1, float("nan"), float("inf"), "1")),
    ],
)
def test_a_wrong_name_or_option_is_refused_at_once(name, options, message):
    with pytest.raises(kingdoms.KingdomsError, match=message):
        bot(name, **options)


def test_a_bot_needs_the_view_of_the_seat_to_move():
    game = kingdoms.new_game(Nim)
    for given, message in [
        (game, "takes a view"),
        (game.view(1), "seat 0 is to move"),
        (game.resign(0).view(0), "the game is over"),
    ]:
        with pytest.raises(kingdoms.KingdomsError, match=message):
            bot("random")(given, Random(0))


def test_the_most_effort():
    for name, most in ("iterations", 10_000_000), ("seconds", 3600):
        assert getattr(effort.Effort(**{name: most}), name) == most
        with pytest.raises(kingdoms.KingdomsError, match=f"{most:,}"):
            effort.Effort(**{name: most + 1})


def test_effort_is_a_count_or_a_time(monkeypatch):
    monkeypatch.setattr("kingdoms.search.clock.perf_counter", count().__next__)
    assert [*effort.Effort().steps(2)] == [0, 1]
    assert [*effort.Effort(iterations=3).steps(2)] == [0, 1, 2]
    assert [*effort.Effort(seconds=4).steps(2)] == [0, 1, 2, 3]
    assert [*effort.Effort(seconds=1e-9).steps(2)] == [0]
