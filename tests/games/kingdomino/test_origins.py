"""Kingdomino Origins."""

import csv
import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms import RulesetError
from kingdoms.bots import bot
from kingdoms.games.kingdomino import Pieces, Slot
from tests import shipped
from tests.cli.conftest import run  # noqa: F401
from tests.games.kingdomino.table import columns, ended, in_order, part_way
from tests.games.support import error, legal, pick, play, reference, refusal, told

ONE, TWO, THREE = 28, 43, 48  # D V1, J V2 and Q V3
LAND = "D D D D D / C J1 J J V1"


def erupted(text, volcano, **options):
    """Two players, of whom the first has just placed this volcano below its hut."""
    deck = [volcano, 1, 2, 3, 5, 6, 7, 8]
    game = part_way(text, "C", deck=deck, rules="origins", kings=[1, 1, 0, 0], **options)
    current = (Slot(game.state.current[-1].domino, 0), *game.state.current[:-1])
    view = game.view(None).replace(columns=(current, game.state.upcoming), to_move=0)
    return view.sample(Random(0)).play("place 1,0 1,1")


@pytest.mark.rule("origins")
def test_the_box_is_the_published_one():
    box = kingdoms.ruleset("origins").dominoes()
    assert Pieces.of(kingdoms.ruleset("origins")).castle == "hut"
    assert sum(a.crowns + b.crowns for _, a, b in box) == 20
    assert sum(len(a.tokens + b.tokens) for _, a, b in box) == 16
    table = reference("origins-dominoes.csv")
    rows = [*csv.reader(table.read_text().splitlines())][1:]
    assert rows == [
        [str(n), *(str(x) for s in halves for x in (s.terrain, s.crowns + len(s.tokens)))]
        for n, *halves in box
    ]
    assert kingdoms.ruleset("origins", dominoes=table.read_bytes()).dominoes() == box


@pytest.mark.rule("chiefs")
@pytest.mark.parametrize(("players", "size", "rounds"), [(2, 7, 12), (3, 5, 12), (4, 5, 12)])
def test_the_table(players, size, rounds):
    for name in "origins", "origins+second-edition", "opening-draft+origins":
        rules = kingdoms.ruleset(name, players=players)
        assert (rules.size, rules.column_size(), rules.rounds()) == (size, 4, rounds)
    assert "both define size" in error(RulesetError, kingdoms.ruleset, "origins+mighty-duel")


@pytest.mark.rule("chiefs")
def test_three_chiefs_choose_from_four_and_the_last_domino_leaves():
    game = play(in_order("origins", kings=(2, 0, 1)), "claim 4", "claim 1", "claim 3")
    assert columns(game)[0] == [(1, 0), (3, 1), (4, 2)]
    assert "Nobody claimed 2 (D D), so it is dropped." in told(game)


@pytest.mark.rule("first-pair")
@pytest.mark.parametrize(("first", "second"), [(1, 4), (4, 1), (2, 3), (3, 2)])
def test_the_first_of_two_players_takes_the_outer_or_the_inner_pair(first, second):
    game = in_order("origins", kings=(1, 0, 0, 1)).play(f"claim {first}")
    assert (game.to_move, legal(game)) == (1, [f"claim {second}"])
    rest = sorted({1, 2, 3, 4} - {first, second})
    assert refusal(game, f"claim {rest[0]}")[0] == "first-pair"
    game = play(game, f"claim {second}", *(f"claim {n}" for n in rest))
    assert dict(columns(game)[0]) == {first: 1, second: 1, rest[0]: 0, rest[1]: 0}


@pytest.mark.rule("volcanoes", "fire-range", "fire-target")
@pytest.mark.parametrize(
    ("volcano", "targets"),
    [
        (ONE, "-1,0 -1,1 -1,2 -1,3 -1,4 0,2 0,3 1,0"),
        (TWO, "-1,0 -1,1 -1,2 -1,3 0,2 0,3 1,0"),
        (THREE, "0,2 1,0"),
    ],
)
def test_where_a_fire_may_land(volcano, targets):
    game = erupted(LAND, volcano)
    assert (game.to_move, legal(game)) == (0, [f"throw {at}" for at in targets.split()])
    for square in "0,0", "0,1", "0,4", "1,1", "2,2":
        assert refusal(game, f"throw {square}")[0] == "fire-target"


@pytest.mark.rule("fire-range", "fire-target")
def test_a_thrown_fire_scores_and_takes_its_square():
    game = erupted(LAND, THREE)
    assert refusal(game, "throw 0,3")[0] == "fire-range"
    assert "throw 0,3" in legal(erupted(LAND, THREE, three_fires_steps=2))
    game = game.play("throw 0,2")
    assert told(game) == ["Seat 0 throws the 3-fire token onto 0,2."]
    assert (game.rules.scores(game.state)[0], legal(game)[0]) == (3 * 4, "claim 5")
    assert "throw 0,2" not in legal(erupted(LAND.replace("J1 J", "J1 J+fire-1"), THREE))


@pytest.mark.rule("volcanoes")
def test_a_fire_with_nowhere_to_land_is_lost():
    game = erupted("C J1", THREE, three_fires_steps=0)
    assert (game.to_move, legal(game)[0], game.state.kingdoms[0].crowns) == (0, "claim 5", 1)


@pytest.mark.rule("volcanoes")
def test_the_last_volcano_erupts_before_the_game_ends():
    game = part_way("C", "C", deck=[1, 2, 3, THREE], rules="origins")
    for _ in range(4):
        game = game.play(game.legal_actions[0])
    assert not game.is_over
    assert game.play(game.legal_actions[0]).outcome.scores[1] >= 3


@pytest.mark.rule("volcanoes", "most-fires")
def test_volcanoes_never_score_and_ties_go_to_area_and_then_fires():
    assert ended("C V3 V2 D1", "C D1", rules="origins").outcome.winners == (0,)
    game = ended("C D1 D V3", "C J+fire-2 L L", rules="origins")
    assert (game.outcome.scores, game.outcome.winners) == ((2, 2), (1,))
    assert game.rules.tie_breaks(game.state, 0) == {"largest area": 2, "fires": 1}


def test_a_real_table(run):  # noqa: F811
    Path("ann.csv").write_text("hut,desert,volcano 1\njungle+fire-2,desert+fire 1,desert\nV2,,")
    Path("ben.txt").write_text("H L Q2")
    result = run("score ann.csv ben.txt --rules origins+centre-castle --json")
    sheet = json.loads(result.out)
    assert ([entry["total"] for entry in sheet["kingdoms"]], sheet["size"]) == ([15, 12], 5)
    assert result.err == ""
    Path("ben.txt").write_text("H L Q2 D D D D")
    assert json.loads(run("score ann.csv ben.txt --rules origins --json").out)["size"] == 7


@pytest.mark.parametrize("name", ["greedy", "strong"])
def test_a_bot_throws_onto_its_largest_area(name):
    game = erupted(LAND.replace("J1", "J"), TWO)
    assert str(bot(name)(game.view(0), Random(1))).startswith("throw -1,")


STACKS = [rules for rules in shipped.rulesets("kingdomino") if "origins" in rules.name]


@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.sampled_from(STACKS), st.integers(0, 999))
def test_each_volcano_throws_its_own_fire_at_most(rules, seed):
    game, rng = kingdoms.new_game(rules, seed=seed), Random(seed)
    while not game.is_over:
        game = game.play(pick(game.legal_actions, rng))
    for kingdom in game.state.kingdoms:
        squares = kingdom.squares
        volcanoes = {at: len(s.tokens) for at, s in squares.items() if s.terrain == "volcano"}
        lit = {at: s for at, s in squares.items() if s.tokens and at not in volcanoes}
        assert all(squares[at].crowns == 0 for at in volcanoes)
        assert len(lit) <= len(volcanoes)
        for (row, column), square in lit.items():
            assert (len(square.tokens), square.printed.crowns) == (1, 0)
            assert any(
                max(abs(row - r), abs(column - c)) <= 4 - craters and craters == square.crowns
                for (r, c), craters in volcanoes.items()
            )
    assert kingdoms.loads(kingdoms.dumps(game)) == game
