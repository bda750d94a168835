import pickle
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.games.game_of_kingdoms import bots
from kingdoms.games.game_of_kingdoms.bots.ending import LOSS, WIN, Ending, Unsolved
from kingdoms.games.game_of_kingdoms.pieces import DECK
from tests import shipped
from tests.effort import EXHAUSTIVE
from tests.games.game_of_kingdoms.bots.tables import (
    HOUSE_RULES,
    Misere,
    NoTrumps,
    at_random,
    choice,
    finish,
    losses,
    position,
)

strong, hasty, greedy = bot("strong"), bot("strong", iterations=1), bot("greedy")


@cache
def minimax(rules, state, seat):
    """The value of a position, from every line of play."""
    if outcome := rules.outcome(state):
        return (seat in outcome.winners) - (seat in outcome.losers)
    values = [minimax(rules, rules.apply(state, a), seat) for a in rules.legal_actions(state)]
    return max(values) if rules.to_move(state) == seat else min(values)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "out"),
    [
        ("game-of-kingdoms", []),
        ("passing", []),
        ("pile-on", []),
        ("ruthless", ["", ""]),
        (Misere, []),
        (NoTrumps, []),
    ],
    ids=str,
)
def test_never_gives_away_anything_in_an_ending(rules, out):
    rng, mattered = Random(1), 0
    for _ in range(25):
        cards = [str(card) for card in rng.sample([*DECK][:20], 6)]
        game = position([cards[:3], *out, cards[3:]], rules=rules, stalemate_rounds=5)
        while not game.is_over:
            seat = game.to_move
            values = {a: minimax(game.rules, game.play(a).state, seat) for a in game.legal_actions}
            assert values[strong(game.view(seat), rng)] == max(values.values())
            mattered += len(set(values.values())) > 1
            game = game.play(rng.choice(game.legal_actions))
    minimax.cache_clear()
    assert mattered > 15


def test_leads_a_trump_when_only_that_wins():
    game = position(["R9 B5", "B6"])
    assert (choice(strong, game), choice(greedy, game)) == ("attack R9", "attack B5")


def test_the_search_stops_when_its_effort_is_spent():
    game = position(["R6 B5 B8 G7 G10 Y6 Y9 YK", "R7 B6 B9 G5 G8 GK Y7 Y10"])
    ending = Ending(game.rules, 0, iter(range(2)))
    with pytest.raises(Unsolved):
        ending.forces(WIN, game.state)
    assert ending.positions == 1000
    assert game.why_not(choice(hasty, game)) is None


def test_a_line_that_is_too_long_is_left_unsolved():
    game = position(["B5 G6", "B6 G5"])
    with pytest.raises(Unsolved):
        Ending(game.rules, 0, iter(range(9))).forces(LOSS + 1, game.state, depth=401)


@pytest.mark.slow
@pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
def test_beats_random_players_under_house_rules(rules):
    assert losses(rules, hasty, at_random, 8) <= (3 if rules.players == 4 else 1)


@pytest.mark.slow
@pytest.mark.parametrize("stride", [7, pytest.param(1, marks=EXHAUSTIVE)])
def test_games_between_strong_players_end_without_stalemate(stride):
    for seed, rules in enumerate([*shipped.rulesets("game-of-kingdoms")[::stride], *HOUSE_RULES]):
        game = finish(kingdoms.new_game(rules, seed=seed), [hasty] * rules.players)
        assert game.outcome.reason != "stalemate", rules


@pytest.mark.slow
@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("name", "players", "most"), [("game-of-kingdoms", 2, 25), ("ruthless", 4, 13)]
)
def test_loses_far_less_than_its_share_to_greedy(name, players, most):
    assert losses(kingdoms.ruleset(name, players=players), hasty, greedy, 100) <= most


def test_a_seed_repeats_a_game_with_a_pickled_bot():
    start, player = kingdoms.new_game("ruthless", players=3, seed=4), bot("strong", iterations=4)
    twin = pickle.loads(pickle.dumps(player))
    assert finish(start, [player, greedy, greedy]) == finish(start, [twin, greedy, greedy])


def test_plays_a_whole_game_by_the_clock():
    start = kingdoms.new_game("game-of-kingdoms", seed=2)
    assert finish(start, [bot("strong", seconds=0.001), at_random]).outcome.losers == (1,)


@pytest.mark.slow
def test_the_script_makes_weights_of_the_shipped_shape(tmp_path):
    numpy = pytest.importorskip("numpy")
    script, made = (
        Path(__file__).parents[4] / "src" / "trainers" / "cards.py",
        tmp_path / "made.txt",
    )
    subprocess.run([sys.executable, script, "--batches", "1", "--out", made], check=True)
    weights = Path(bots.__file__).with_name("weights.txt")
    assert numpy.loadtxt(made).shape == numpy.loadtxt(weights).shape
