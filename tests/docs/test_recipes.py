"""Each recipe does what it says, and keeps the laws."""

import random
import re

import pytest

import kingdoms
from docs.playground import script
from docs.tools.links import programs
from docs.tools.pages import DOCS, blocks, read
from kingdoms.games.kingdomino import Kingdom
from kingdoms.testing import check_game

RECIPES = [block.code for block in blocks(read(DOCS / "guides" / "recipes.md"))]
SOURCE = "\n".join(RECIPES)
NAMES = re.findall(r'^@variant\("(.+)"\)', SOURCE, re.M)


@pytest.fixture(scope="module", autouse=True)
def recipes():
    script.define(SOURCE)
    yield
    script.define("")


def moments(name, games=20, **options):
    for seed in range(games):
        game, rng = kingdoms.new_game(name, seed=seed, **options), random.Random(seed)
        yield game
        while not game.is_over:
            yield (game := game.play(rng.choice(game.legal_actions)))


def legal(game):
    return [str(action) for action in game.legal_actions]


def attacked(name, *hands):
    setup = {"hands": hands, "stock": [], "trump": "R", "attacker": 0}
    return kingdoms.new_game(name, players=len(hands), setup=setup).play("attack B10")


def score(name, grid):
    game = kingdoms.new_game(name, seed=1)
    return game.rules.scores(game.state.replace(kingdoms=(Kingdom.parse(grid),) * 2))[0]


def test_rich_land():
    assert (score("rich-land", "W F L C\nG S M ."), score("rich-land", "W F L C\nG S S .")) == (
        10,
        0,
    )


def test_flooded_mines():
    assert score("flooded-mines", "M2 M2 C W1 W") == 2


def test_humble_leader():
    refused = 0
    for game in moments("humble-leader", games=2):
        if game.state.claiming and game.state.upcoming[-1].king is None:
            own, other = (game.state.kingdoms[s].crowns for s in (game.to_move, 1 - game.to_move))
            has_choice = sum(slot.king is None for slot in game.state.upcoming) > 1
            refusal = game.why_not(f"claim {game.state.upcoming[-1].domino.number}")
            assert bool(refusal) == (own > other and has_choice)
            refused += bool(refusal)
    assert refused


def test_choosy():
    game = kingdoms.new_game("choosy", seed=1)
    while not game.is_over:
        game = game.play("refuse" if "refuse" in legal(game) else game.legal_actions[0])
    assert sorted(seat for seat, action in game.history if str(action) == "refuse") == [0, 0, 1, 1]


def test_six_rounds():
    *_, game = moments("six-rounds", games=1, players=4)
    assert sum(str(action).startswith(("place", "discard")) for _, action in game.history) == 24


def test_pass_when_behind():
    name = "ruthless+pass-when-behind"
    assert "pass G10" in legal(attacked(name, "B10 Y6 Y7", "G10 G6 G7"))
    assert attacked(name, "B10 Y6 Y7", "G10 G6").why_not("pass G10").rule == "pass-behind"


def test_trump_pass():
    game = attacked("ruthless+trump-pass", "B10 Y6 Y7", "R6 G6")
    assert game.play("send R6").state.defender == 0
    assert game.why_not("send G6").rule == "send-trump"


@pytest.mark.parametrize("name", ["ruthless+big-hands-join", "big-hands-join+ruthless"])
def test_big_hands_join(name):
    game = attacked(name, "B10 Y6", "BK G6", "Y7 Y8 Y9", "G7 G8 G9 G10")
    assert game.play("beat B10 with BK").state.asking == (0, 3)


def test_equal_beats():
    assert legal(attacked("equal-beats", "B10 Y6", "G10 GK")) == ["beat B10 with G10", "take"]


def test_attack_right():
    assert attacked("attack-right", "B10 Y6", "G6", "G7").to_move == 2


def test_citadel():
    game, plain = kingdoms.new_game("citadel", seed=1), kingdoms.ruleset("conquest")
    state = game.state.replace(board=game.state.board.put("C3", 0, 1, False))
    assert game.rules.defence(state, "C3") == plain.defence(state, "C3") + 3
    assert [game.rules.income(state, s) - plain.income(state, s) for s in (0, 1)] == [2, 0]


def test_early_peace():
    rounds = {
        game.state.round
        for game in moments("early-peace", games=5, players=4)
        if game.state.battle and game.state.board[game.state.battle.target].owner is not None
    }
    assert min(rounds) == 4


def test_spoils():
    game = next(game for game in moments("spoils") if "decline" in legal(game))
    held = [land.name for land in game.state.board.held(game.to_move)]
    assert legal(game) == [*(f"raise {name}" for name in held), "decline"]
    after = game.play(f"raise {held[0]}").state.board
    assert after[held[0]].armies == game.state.board[held[0]].armies + 1


def test_seven_lands():
    game = next(
        g for g in moments("seven-lands") if g.is_over and g.outcome.reason == "seven-lands"
    )
    assert max(game.undo().rules.scores(game.undo().state)) < 7 <= max(game.outcome.scores)


def test_a_recipe_has_all_its_imports():
    page = read(DOCS / "guides" / "recipes.md")
    assert [code for _, code in programs(page)] == RECIPES


def test_every_recipe_has_a_test():
    assert [name for name in NAMES if f"test_{name.replace('-', '_')}" not in globals()] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_recipe_keeps_the_laws(name):
    *_, game = moments(name, games=1)
    while len(game.history) > 40:
        game = game.undo()
    check_game(game)
