"""Maps as players share them."""

import gzip
import json
import os
import pickle
import re
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kingdoms import RulesetError
from kingdoms.games.conquest import Map, Region
from kingdoms.games.conquest.maps.borders import steps_from
from tests.games.conquest.table import chain, grid
from tests.games.support import error

pytestmark = pytest.mark.rule("map-files")

CONQUEST = """[Map]
author=
wrap=no

[Continents]
Low Lands=3
Höhe=2
Nowhere=9

[Territories]
Old Port,10,20,Low Lands,Côte d'Or
Côte d'Or,40,20,low lands,old port,Fjäll

Fjäll,40,20,Höhe,Côte d'Or
"""
DOMINATION = """; A comment
name Three lands

[files]
pic three.png

[continents]
Low Lands 3 yellow
Höhe 2 #00ff00
Nowhere 9

[countries]
; number, name, continent, x, y
1 Old Port 1 10 20
2 Côte-d'Or 1 40 20
7 Fjäll 2 40 20

[borders]
1 2
2 1 7
7 2
"""
TABLE = """{
  "Old Port": ["Côte d'Or"],
  "Côte d'Or": "Old Port, Fjäll",
  "Fjäll": "Côte d'Or"
}"""
NAMES = ("Old-Port", "Côte-d'Or", "Fjäll")


def test_both_formats_give_the_same_map():
    map = Map.parse(CONQUEST)
    assert (
        map
        == Map.parse(DOMINATION)
        == Map.parse(map.to_json())
        == Map.parse(json.dumps(map.to_json(), sort_keys=True))
    )
    assert map == pickle.loads(pickle.dumps(map))
    assert (map.territories, map.neighbours[NAMES[1]]) == (NAMES, NAMES[::2])
    assert [*map.positions.values()] == [(10, 20), (40, 20), (40, 20)]
    assert map.regions == {"Low Lands": Region(NAMES[:2], 3), "Höhe": Region(NAMES[2:], 2)}
    assert map.homes == {2: NAMES[::2], 3: NAMES}
    assert Map.parse(TABLE) == Map(map.neighbours, map.homes) != map


SAVINGS = {
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252") + b"\x1a",
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "marked": lambda text: text.encode("utf-8-sig"),
    "wide": lambda text: text.encode("utf-16"),
    "loose": lambda text: text.replace("\n", " \n\n\t").replace(",", " , "),
    "apart": lambda text: text.replace("ä", "a\u0308"),
}


@pytest.mark.parametrize("text", [CONQUEST, DOMINATION, TABLE], ids=["con", "dom", "json"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_reads_however_it_was_saved(text, saving):
    assert Map.parse(SAVINGS[saving](text)) == Map.parse(text)


@pytest.mark.parametrize("separator", ",;\t")
def test_a_spreadsheet_may_have_saved_it(separator):
    text = "A title\n" + CONQUEST.replace("Old Port", '"Old Port"').replace("\n", ",,\n")
    assert Map.parse(text.replace(",", separator)) == Map.parse(CONQUEST)


def test_domination_may_lack_positions_and_repeat_a_name():
    map = Map.parse("[Countries]\n1 Sea 0\n2 Land 0\n3 sea 0\n[Borders]\n1 2\n2 1 3\n3 2")
    assert (map.territories, map.positions, map.regions) == (("Sea-1", "Land", "sea-3"), {}, {})


def test_a_table_may_have_homes_regions_and_numbers_for_names():
    regions = {"Both": {"territories": "3 1", "value": -1}}
    map = Map.parse({"Neighbors": {1: [2], 2: [1, 3], 3: [2]}, "homes": [3, 2], "regions": regions})
    assert (map.homes, map.regions) == ({2: ("3", "2")}, {"Both": (("1", "3"), -1)})


ONE_WAY = "The map is one-sided: Côte-d'Or lists Fjäll, but Fjäll does not list Côte-d'Or."
ISLAND = "The map is disconnected: there is no way from Old-Port to Isle."
MISSING = "Fjäll's neighbours include 'Old-Fort', which is not on the map. Did you mean 'Old-Port'?"


@pytest.mark.parametrize(
    ("text", "old", "new", "words"),
    [
        (DOMINATION, "7 2\n", "", "Line 16: Fjäll has no line under [borders]. Is the file cut"),
        (TABLE, ': "Côte d\'Or"', ": []", f"Line 3: {ONE_WAY}"),
        (CONQUEST, "[Territories]", "[Territories]\nIsle,0,0,Höhe", f"Line 11: {ISLAND}"),
        (DOMINATION, "\n[borders]", "5 Isle 1 0 0\n[borders]\n5", f"Line 19: {ISLAND}"),
        (TABLE, "{", '{"Isle": [],', f"Line 1: {ISLAND}"),
        (CONQUEST, "Höhe,C", "Höhe,Old Fort,C", f"Line 14: {MISSING}"),
        (TABLE, ': "Côte', ': "Old Fort,Côte', f"Line 4: {MISSING}"),
        (DOMINATION, "7 2\n", "7 2 9", "Line 21: Fjäll's neighbours include 9, which is not"),
        (DOMINATION, "7 2\n", "8 2", "Line 21: These are the borders of country 8, which"),
        (DOMINATION, "7 2\n", "7 two", "Line 21: Write borders as a row of countries' numbers"),
        (DOMINATION, "7 Fj", "1 Fj", "Line 16: The number 1 is Old-Port's already."),
        (DOMINATION, "ll 2", "ll 4", "Line 16: Fjäll is in continent 4, but there are 3."),
        (DOMINATION, "ll 2 40 20", "ll 2 40", "Line 16: Write a country as its number, name"),
        (DOMINATION, "Nowhere 9", "Nowhere", "Line 10: Write a continent as its name, value"),
        (DOMINATION, "[borders]", "", "The map has [countries] but no [borders]."),
        (CONQUEST, "20,Höhe", "20,Höhle", "Line 14: Fjäll is in 'Höhle', which is not among"),
        (CONQUEST, "Fjäll,40,", "Fjäll,", "Line 14: Write a territory as name,x,y,continent"),
        (CONQUEST, "Fjäll,40", "Old Port,40", "Line 14: The map has two territories called Old-"),
        (CONQUEST, "Höhe=2", "Höhe=two", "Line 7: Write a continent as name=value"),
        (CONQUEST, "Nowhere", "höhe", "Line 8: The map has two continents called höhe."),
        (TABLE, '"Fjäll":', '"Old Port":', "Line 4: The map lists 'Old Port' twice."),
        (TABLE, "],", "]", "Line 3: The map's JSON breaks at column 3"),
        ('{"neighbours": {}, "home": 1}', "", "", "A map has no use for 'home'. Did you mean"),
        ('{"a": ' + "[" * 100_000, "", "", "The map's JSON is nested too deep"),
        (TABLE, "{", "// Mine\n{", "Line 2: JSON has no comments or titles: take out all that"),
        ("world.map", "", "", "This is no map: it has neither [Territories]"),
    ],
    ids=lambda value: value[:12],
)
def test_a_fault_is_refused_by_name_and_line(text, old, new, words):
    assert error(RulesetError, Map.parse, text.replace(old, new, 1)).startswith(words)


@pytest.mark.rule("one-way-maps")
def test_a_file_has_one_way_borders_and_json_marks_them():
    map = Map.parse(CONQUEST.replace("Höhe,Côte d'Or", "Höhe,Fjäll"))
    assert (map.one_way, map.neighbours["Fjäll"]) == ({"Côte-d'Or": ("Fjäll",)}, ())
    assert map == Map.parse(DOMINATION.replace("7 2\n", "7\n")) != Map.parse(CONQUEST)
    assert map == Map.parse(json.dumps(map.to_json())) == pickle.loads(pickle.dumps(map))
    typed = TABLE.replace(': "Côte d\'Or"', ": []")
    mark = re.search("add (.*) to the map", error(RulesetError, Map.parse, typed))[1]
    for text in typed.replace("{", "{" + mark + ","), f'{{"neighbours": {typed}, {mark}}}':
        assert Map.parse(text).neighbours == map.neighbours
    assert "one_way" not in Map.parse(CONQUEST).to_json()


def test_what_is_no_text_is_refused():
    assert "is not text" in error(RulesetError, Map.parse, b"\x89PNG\x81\x8d")
    assert "bytes or text" in error(RulesetError, Map.parse, Path("world.map"))
    words = error(RulesetError, Map.parse, json.dumps(chain(*map(str, range(501))), indent=0))
    assert words.endswith("A map has 500 territories at most.")


@settings(max_examples=150)
@given(
    st.sampled_from([CONQUEST, DOMINATION, TABLE]),
    st.integers(0, 200),
    st.integers(0, 9),
    st.text(',;"[]{}=\n 0-a\0', max_size=3),
)
def test_a_damaged_file_is_read_whole_or_refused(text, at, cut, put):
    try:
        map = Map.parse(text[:at] + put + text[at + cut :])
    except RulesetError:
        return
    assert Map.parse(json.dumps(map.to_json())) == map


def gaps_and_shares(map, players):
    """The distances between the homes, and the land that is nearest to each."""
    places = [map.territories.index(home) for home in map.homes[players]]
    rows = [steps_from(map.around, place) for place in places]
    gaps = [rows[a][places[b]] for a, b in combinations(range(players), 2)]
    columns = [*zip(*rows, strict=True)]
    return gaps, [sum((c[n] == min(c)) / c.count(min(c)) for c in columns) for n in range(players)]


@pytest.mark.rule("fair-homes")
def test_homes_are_far_apart_with_equal_shares():
    ring = chain(*map(str, range(60)), "0")
    for players in 2, 3, 6:
        gaps, shares = gaps_and_shares(Map.parse(ring), players)
        assert min(gaps) >= 60 // players - 1
        assert max(shares) - min(shares) <= 1
    square = Map.parse(grid(20, 25))
    assert [*square.homes] == [2, 3, 4, 5, 6]
    gaps, shares = gaps_and_shares(square, 4)
    assert min(gaps) >= 19  # as the corners are
    assert min(shares) / max(shares) > 0.85


def reference_data():
    if not (folder := os.environ.get("KINGDOMS_REFERENCE_DATA")):
        pytest.skip("KINGDOMS_REFERENCE_DATA is not set")
    return Path(folder)


def shared_maps():
    with gzip.open(reference_data() / "risk-maps.jsonl.gz") as lines:
        return [(Map.parse(row["latin1"].encode("latin-1")), row) for row in map(json.loads, lines)]


@pytest.mark.slow
def test_players_maps_are_read_whole_and_drawn_truthfully():
    from tests.games.conquest.test_drawing import assert_truthful

    for map, row in shared_maps():
        borders = sum(len(names) for names in map.neighbours.values()) // 2
        assert (len(map.territories), borders) == (row["territories"], row["borders"])
        assert sum(len(region.territories) for region in map.regions.values()) == row["territories"]
        for players in range(2, 7):
            gaps, shares = gaps_and_shares(map, players)
            assert min(gaps) >= 2
            assert min(shares) / max(shares) >= (0.85 if players == 2 else 0.4)
        assert_truthful(map)
