"""Keeping to a time, and rating every action."""

from random import Random

import pytest

import kingdoms
from kingdoms.bots import bot, ratings
from kingdoms.games.conquest import Conquest, Map
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.kingdomino import Kingdomino
from kingdoms.search import thinking
from kingdoms.search.narrowing import narrowed
from tests.games.conquest.table import part_way

NAMES = [f"t{number}" for number in range(100)]
DENSE = Map({name: [other for other in NAMES if other != name] for name in NAMES}, NAMES[:2])
SEARCHERS = ["strong", "mcts"]


def costly(monkeypatch, game, hook, **hooks):
    """A variant, and the clock's reading. A call of that hook takes a second, and all else none."""
    now = [0]

    def slowed(self, *arguments):
        now[0] += 1
        return getattr(game, hook)(self, *arguments)

    monkeypatch.setattr("kingdoms.search.clock.perf_counter", lambda: now[0])
    slow = type("Slow", (game,), {hook: slowed, **hooks})
    return kingdoms.variant(f"test-slow-{game.__name__.lower()}")(slow), now


def positions(rules, every):
    game, rng = kingdoms.new_game(rules, seed=1), Random(1)
    while not game.is_over:
        if len(game.legal_actions) > 1 and rng.random() < 1 / every:
            yield game
        game = game.play(bot("greedy")(game.view(game.to_move), rng))


def overrun(name, seconds, game, now):
    view, start = game.view(game.to_move), now[0]
    assert bot(name, seconds=seconds)(view, Random(0)) in game.legal_actions
    return now[0] - start - seconds


@pytest.mark.parametrize("seconds", [1, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("name", "game", "hook", "most"),
    [
        ("strong", Kingdomino, "bonuses", 12),
        ("strong", GameOfKingdoms, "apply", 3),
        ("strong", Conquest, "apply", 3),
        ("mcts", Conquest, "apply", 3),
    ],
)
def test_it_stops_when_its_time_is_up(monkeypatch, name, seconds, game, hook, most):
    rules, now = costly(monkeypatch, game, hook)
    assert max(overrun(name, seconds, each, now) for each in positions(rules, 8)) <= most


@pytest.mark.parametrize("seconds", [1, 1000])
def test_strong_stops_on_a_dense_map_too(monkeypatch, seconds):
    rules, now = costly(monkeypatch, Conquest, "strength", map=lambda _: DENSE)
    land = " ".join(f"t{number}={number % 2}:{2 + number % 7}" for number in range(60))
    # Rating one march may weigh an attack on every neighbour, three times over.
    assert overrun("strong", seconds, part_way(land, rules=rules), now) <= 6 * len(NAMES)


@pytest.mark.parametrize("name", SEARCHERS)
@pytest.mark.parametrize("rules", ["kingdomino", "game-of-kingdoms", "conquest"])
def test_ratings_cover_every_action_and_begin_with_the_move(name, rules):
    player, spreads = bot(name, iterations=2 if name == "strong" else 6), []
    for game in positions(rules, 12):
        view = game.view(game.to_move)
        rated = ratings(player, view, Random(0))
        assert sorted(rated, key=str) == sorted(game.legal_actions, key=str)
        assert next(iter(rated.items())) == (player(view, Random(0)), 0)
        assert [*rated.values()] == sorted(rated.values(), reverse=True)
        spreads.append(-min(rated.values()))
    assert max(spreads) > 0.1


def test_a_rating_is_the_points_that_a_last_placement_gives_up():
    game = kingdoms.new_game("kingdomino", seed=3)
    while len(game.state.current) > 1 or game.state.upcoming:
        game = game.play(game.legal_actions[0])
    points = {a: game.play(a).outcome.scores[game.to_move] for a in game.legal_actions}
    assert len({*points.values()}) > 1
    rated = ratings(bot("strong"), game.view(game.to_move), Random(0))
    assert rated == pytest.approx(
        {a: n - max(points.values()) for a, n in points.items()}, abs=0.01
    )


def test_an_action_that_a_closer_look_passed_over_is_behind_its_runner_up():
    rated = thinking.behind("abcde", [{"b": 7, "a": 5}, {"c": 9, "a": 8, "d": 1}])
    assert [*rated.items()] == [("b", 0), ("a", -2), ("c", -2), ("d", -8), ("e", -8)]


@pytest.mark.parametrize(
    ("name", "seat", "why"), [("greedy", 0, "not rate"), ("strong", 1, "to move")]
)
def test_ratings_are_refused_with_the_reason(name, seat, why):
    game = kingdoms.new_game("conquest", seed=1, setup={"first": 0})
    with pytest.raises(kingdoms.KingdomsError, match=why):
        ratings(bot(name), game.view(seat), Random(0))


@pytest.mark.parametrize("name", ["greedy", "strong", "mcts"])
@pytest.mark.parametrize("rules", ["kingdomino", "game-of-kingdoms", "conquest"])
def test_it_chooses_among_the_actions_of_a_narrowed_view(name, rules):
    game = kingdoms.new_game(rules, seed=1)
    view, player = (
        game.view(game.to_move),
        bot(name, **{} if name == "greedy" else {"iterations": 2}),
    )
    best = player(view, Random(0))
    others = [action for action in game.legal_actions if action != best]
    assert player(narrowed(view, others), Random(0)) in others
