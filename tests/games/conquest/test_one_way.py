"""Borders with no way back."""

import re
from random import Random

import pytest

import kingdoms
from kingdoms import RulesetError
from kingdoms.bots import bot
from kingdoms.games.conquest import Map
from kingdoms.games.conquest.bots import odds
from kingdoms.games.conquest.maps.borders import NO_WAY
from tests.games.conquest.table import chain, grid, part_way
from tests.games.conquest.test_properties import play_beside_the_naive_model
from tests.games.support import error, legal, play
from tests.pictures import SVG, elements, labels

# The top drops to the beach and into a pit, and nothing leads up to the nest.
LAND = chain("Top", "Path", "Steps", "Dunes", "Beach", "Bay") | {"Pit": [], "Nest": []}
DROPS = {"Top": "Beach Pit", "Nest": "Path"}
CLIFF = Map(LAND, "Steps Bay", one_way=DROPS)


def on_the_cliff(land, rules="conquest", **more):
    return part_way(land, rules=rules, map=CLIFF, **more)


@pytest.mark.rule("one-way")
def test_an_attack_crosses_one_way():
    down = on_the_cliff("Top=0:5 Beach=1:2")
    assert "defend 4" in legal(play(down, "attack Beach from Top", "commit 4", "spend 0"))
    up = on_the_cliff("Top=1:2 Beach=0:5")
    refusal = up.why_not("attack Top from Beach")
    assert (refusal.rule, str(refusal)) == ("one-way", "The border is one-way, from Top to Beach.")
    assert up.why_not("attack Path from Beach").rule == "must-border"


@pytest.mark.rule("one-way")
def test_a_march_crosses_one_way_but_may_go_round():
    game = on_the_cliff("Top=0:5 Beach=0:5")
    assert game.play("march Top to Beach").state.board["Beach"].armies == 9
    refusal = game.why_not("march Beach to Top")
    assert refusal.rule == "one-way"
    assert str(refusal) == "Your land joins Beach to Top only against a one-way border."
    assert game.why_not("march Beach to Steps").rule == "joined-land"
    assert "march Beach to Top" in legal(on_the_cliff("Top=0:5 Beach=0:5 Path=0:1 Dunes=0:1"))


@pytest.mark.rule("one-way-touches")
@pytest.mark.parametrize(("here", "there"), [("Top", "Beach"), ("Beach", "Top")])
def test_shelter_and_sight_cross_both_ways(here, there):
    assert on_the_cliff(f"{here}=0:1# {there}=0:1").view(0).defences[there] == 7
    assert there in on_the_cliff("", "fog").view(0).board.unknown
    assert there not in on_the_cliff(f"{here}=0:1", "fog").view(0).board.unknown


@pytest.mark.rule("one-way-touches")
def test_a_defence_is_not_told_if_a_wall_out_of_sight_may_shelter_it():
    shore = LAND | {"Bay": "Beach Dunes", "Dunes": "Steps Beach Bay"}
    map = Map(shore, "Steps Bay", one_way=DROPS)
    game = part_way("Dunes=0:2 Beach=1:3 Top=1:1#", rules="fog", map=map)
    game = play(game, "attack Beach from Dunes", "commit 1", "spend 0", "pass")
    assert [game.events(seat)[-1].defence for seat in (0, 1)] == [None, 9]


@pytest.mark.rule("one-way-homes")
def test_homes_can_reach_each_other():
    chosen = Map.parse({"neighbours": LAND, "one_way": DROPS}).homes
    assert [*chosen] == [2, 3, 4, 5, 6]
    assert {"Pit", "Nest"}.isdisjoint(home for homes in chosen.values() for home in homes)
    for home in "Pit", "Nest":
        words = error(RulesetError, Map, LAND, ["Top", home], one_way=DROPS)
        assert words.startswith(f"Top and {home} cannot both be homes: one-way borders")
    slope = "[Territories]\na,0,0,,b\nb,1,0,,c\nc,2,0,Low\n[Continents]\nLow=1"
    assert error(RulesetError, Map.parse, slope).startswith("The map has no room for homes")


@pytest.mark.rule("one-way-homes")
def test_homes_are_far_apart_by_the_shorter_way():
    ring = "[Territories]\n" + "\n".join(f"{n},0,0,,{(n + 1) % 12}" for n in range(12))
    first, second = map(int, Map.parse(ring).homes[2])
    assert second - first == 6


@pytest.mark.rule("one-way-maps")
@pytest.mark.parametrize(
    ("one_way", "words"),
    [
        (DROPS | {"Bay": "Beach"}, "The border from Bay to Beach is marked as one-way, but Beach"),
        (DROPS | {"Beach": "Top"}, "The border from Top to Beach is marked as one-way, but Beach"),
        ({"Top": "Baech"}, "Top's one-way borders include 'Baech', which is not on the map. Did"),
        ([["Top", "Beach"]], "one_way has the territories that each leads to, as in"),
        ({"Top": "Pit"}, "The map is disconnected: there is no way from Top to Nest."),
    ],
)
def test_a_wrong_mark_is_refused(one_way, words):
    assert error(RulesetError, Map, LAND, "Top Bay", one_way=one_way).startswith(words)


def test_an_attack_has_a_number_only_if_it_can_be_made():
    numbered = [str(action) for action in kingdoms.ruleset("conquest", map=CLIFF).all_actions()]
    assert "attack Beach from Top" in numbered
    assert "attack Top from Beach" not in numbered


def test_a_home_is_threatened_only_from_where_armies_can_come():
    assert odds.distances_to(CLIFF, "Beach") == [1, 2, 2, 1, 0, 1, NO_WAY, 3]
    games = [on_the_cliff(land, resources=[0, 0]) for land in ("", "Pit=1:10", "Nest=1:10")]
    alone, from_pit, from_nest = (odds.threat(game.rules, game.state, 0) for game in games)
    assert alone == from_pit < from_nest


def slopes(seed):
    """Squares, with about a third of the ways between them taken out."""
    rng, squares = Random(seed), grid(4, 4)
    for name, row in squares.items():
        row[:] = [other for other in row if name not in squares[other] or rng.random() < 0.7]
    lines = (f"{name},0,0,All,{','.join(row)}" for name, row in squares.items())
    return Map.parse("[Continents]\nAll=1\n[Territories]\n" + "\n".join(lines))


@pytest.mark.parametrize("seed", range(2))
def test_games_agree_with_the_naive_model(seed):
    rules = kingdoms.ruleset("conquest", map=slopes(seed), players=2 + seed, rounds=8)
    assert play_beside_the_naive_model(rules, seed)["Marched"]


def test_strong_plays_in_fog_and_the_record_stands_alone():
    game, rng = kingdoms.new_game("fog", map=CLIFF, rounds=4, seed=1), Random(1)
    strong = bot("strong", iterations=1)
    while not game.is_over:
        game = game.play(strong(game.view(game.to_move), rng))
    assert kingdoms.loads(kingdoms.dumps(game)).state.board.map.one_way["Nest"] == ("Path",)


def test_the_text_and_the_picture_show_the_direction():
    places = {"a": (0, 0), "b": (1, 0), "c": (0.5, 0.866)}  # hexagons that touch
    map = Map({"a": "c", "b": "c", "c": "a b"}, "a c", places, one_way={"b": "a"})
    view = kingdoms.new_game("conquest", map=map).view(0)
    assert re.findall(r"d\d: (\S+ \S+)", str(view)) == ["<b c", ">a c", "a b"]
    [arrow] = [g for g in elements(view.svg(), "g") if g.findtext(SVG + "title", "")[:3] == "One"]
    assert arrow[0].text == "One way, from b to a"
    assert arrow[1].get("transform") in ("rotate(180)", "rotate(-180)")


def test_a_border_that_no_road_shows_has_its_direction_in_words():
    names = [*map(str, range(12))]
    world = Map(chain(*names), "0 5", {n: (int(n), 0) for n in names}, one_way={"11": "0"})
    shown = labels(kingdoms.new_game("conquest", map=world).view(0).svg())
    assert "Territories with the same letter also border: (a) 11 → 0." in shown
