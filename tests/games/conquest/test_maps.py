"""The shipped maps, users' maps, and the board on top of one."""

import pickle
from collections import Counter

import pytest

import kingdoms
from kingdoms import KingdomsError, RulesetError
from kingdoms.core.support.words import quote
from kingdoms.games.conquest import Map, Territory
from tests.games.conquest.table import chain, part_way, with_hooks
from tests.games.support import error, legal

LINE = chain("a", "b", "c")


@pytest.mark.rule("on-the-map")
def test_the_hexagons():
    map = kingdoms.ruleset("conquest").map()
    names = "A1 A2 A3 B1 B2 B3 B4 C1 C2 C3 C4 C5 D1 D2 D3 D4 E1 E2 E3"
    assert " ".join(map.territories) == names
    assert map.neighbours["C3"] == ("B2", "B3", "C2", "C4", "D2", "D3")
    assert map.neighbours["E2"] == ("D2", "D3", "E1", "E3")
    assert Counter(len(row) for row in map.neighbours.values()) == {3: 6, 4: 6, 6: 7}
    assert (map.positions["A1"], map.positions["D4"]) == ((1, 0), (3.5, 2.598))
    assert repr(map) == "<Map of 19 territories for 2, 3 or 4>"


@pytest.mark.rule("islands")
def test_the_islands():
    game = kingdoms.new_game("islands", players=4)
    map = game.view(None).map
    assert (game.state.homes, map.neighbours["Keep"]) == (
        ("N1", "E1", "S1", "W1"),
        ("N4", "E4", "S4", "W4"),
    )
    bridges = {
        (a, b) for a, row in map.neighbours.items() for b in row if a[0] < b[0] and a != "Keep"
    }
    assert {pair for pair in bridges if "Keep" not in pair} == {
        *[("N2", "W3"), ("E2", "N3"), ("E3", "S2"), ("S3", "W2")]
    }
    assert Counter(len(row) for row in map.neighbours.values()) == {2: 4, 3: 4, 4: 9}


@pytest.mark.rule("maps")
def test_a_table_may_be_written_loosely():
    map = Map({" Öl ": "c, B", "b": ["öl", "ÖL"], "c": ("Öl",)}, "c b öl")
    assert map.to_json() == {
        "territories": ["Öl", "b", "c"],
        "neighbours": {"Öl": ["b", "c"], "b": ["Öl"], "c": ["Öl"]},
        "homes": {"2": ["c", "b"], "3": ["c", "b", "Öl"]},
        "positions": {},
    }
    game = kingdoms.new_game(with_hooks(map=lambda _: map))
    assert legal(game)[-2:] == ["attack Öl from c", "end"]


def test_a_map_is_an_immutable_value():
    map = Map(LINE, {3: "a b c", 2: "a c"}, {"a": (0, 0), "b": [1, 0], "c": (1e6, -1e6)})
    copy = pickle.loads(pickle.dumps(map))
    assert (copy, hash(copy), [*copy.homes]) == (map, hash(map), [2, 3])
    assert map.to_json()["positions"] == {"a": [0, 0], "b": [1, 0], "c": [1e6, -1e6]}
    assert map not in (Map(LINE, "a c b"), "a b c")
    assert error(AttributeError, setattr, map, "homes", {}) == "A Map cannot be changed."
    assert error(AttributeError, delattr, map, "homes") == "A Map cannot be changed."


def test_the_largest_map():
    names = [f"{n:090}" for n in range(500)]
    assert Map(chain(*names), names[:2]).territories == tuple(names)


NAME = lambda name: f"A territory's name is text of 1 to 90 characters, not {quote(name)}."  # noqa: E731
PLACE = "c needs a position (x, y) within 1,000,000 of 0, not {!r}.".format
PLACED = {"a": (0, 0), "b": (1, 0)}


@pytest.mark.rule("maps")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((["a"], "a b"), "A map needs each territory's neighbours, not ['a']."),
        (({"a": ""}, "a"), "A map has 2 to 500 territories, not 1."),
        ((chain(*map(str, range(501))), "0 1"), "A map has 2 to 500 territories, not 501."),
        *[((chain("a", name), "a"), NAME(name)) for name in ("", 7, "x" * 91, "a\nb")],
        ((chain("a", "b c"), "a"), "A name is one word in notation: write 'b c' as 'b-c'."),
        ((chain("a", "b,c"), "a"), "A name is one word in notation: write 'b,c' as 'b-c'."),
        ((chain("a", "A"), "a"), "The map has two territories called A."),
        (({"a": 1, "b": "a"}, "a b"), "a's neighbours must be a list of names, not 1."),
        (
            ({"hill": "dael", "dale": "hill"}, "a"),
            "hill's neighbours include 'dael', which is not on the map. Did you mean 'dale'?",
        ),
        (({"a": "a b", "b": "a"}, "a b"), "a cannot be its own neighbour."),
        (
            ({"a": "b", "b": ""}, "a b"),
            "The map is one-sided: a lists b, but b does not list a. Add it there, or if the "
            'border is one-way, add "one_way": {"a": ["b"]} to the map.',
        ),
        ((LINE | chain("d", "e"), "a b"), "The map is disconnected: there is no way from a to d."),
        ((LINE, "a"), "The map is short of homes: it needs two at least."),
        ((LINE, {3: "a b"}), "The map is short of homes for 3 players: it has 2."),
        ((LINE, {2: "a b c"}), "The map has too many homes for 2 players: it has 3."),
        ((LINE, {1: "a"}), "Homes go under a number of players from 2, not 1."),
        ((LINE, {"2": "a b"}), "Homes go under a number of players from 2, not '2'."),
        ((LINE, "a A"), "a cannot be the home of two seats."),
        ((LINE, "a z"), "The homes include 'z', which is not on the map. Choose from a, b or c."),
        ((LINE, "a c", [1]), "Positions are an (x, y) for each territory, not [1]."),
        ((LINE, "a c", PLACED), PLACE(None)),
        *[((LINE, "a c", PLACED | {"c": c}), PLACE(c)) for c in [(1,), (2e6, 0), (0, -2e6)]],
    ],
)
def test_a_bad_map_is_refused_with_the_cause(arguments, words):
    assert error(RulesetError, Map, *arguments) == words


@pytest.mark.rule("maps")
def test_a_map_must_suit_the_ruleset():
    small = with_hooks(map=lambda _: Map(LINE, "a c b"))
    assert error(RulesetError, kingdoms.ruleset, small, players=4) == (
        "The map is short of homes: it has them for 2 or 3 players, not 4."
    )
    words = error(RulesetError, kingdoms.ruleset, with_hooks(map=lambda _: {}))
    assert words == "map() must return a Map, not {}."


def test_a_board_reads_like_a_table():
    board = part_way("c=1:2#", rules=with_hooks(map=lambda _: Map(LINE, "a c"))).state.board
    assert [*board] == [("a", 0, 3, False), ("b", None, 3, False), ("c", 1, 2, True)]
    assert (board["c"], board.held(1)) == (Territory("c", 1, 2, True), [board["c"]])
    assert (len(board), "b" in board, "B" in board, board.count(None)) == (3, True, False, 1)
    assert repr(board) == "<Board, as owner:armies and # for a wall: a 0:3, b -:3, c 1:2#>"
    assert board.to_json()["c"] == {"owner": 1, "armies": 2, "wall": True}
    assert error(KingdomsError, board.__getitem__, "z") == "There is no territory 'z' on the map."
    assert board.add("a", -2).put("b", 1, 7, False).handed_over(1, 0).joined("c") == ("a", "b")


def test_where_the_shipped_maps_are_drawn():
    assert kingdoms.ruleset("conquest").map().positions["D1"] == (0.5, 2.598)
    drawn = kingdoms.ruleset("islands").map().positions
    assert [drawn[name] for name in ("Keep", "N1", "N4")] == [(0, 0), (0, -3), (0, -1.2)]
    for island, following in zip("NESW", "ESWN", strict=True):
        for number in "1234":
            x, y = drawn[island + number]
            assert drawn[following + number] == (-y, x)


def test_a_neighbour_is_a_name_and_no_positions_are_none():
    assert "include 1, which is not on the map" in error(
        RulesetError, Map, {"a": [1], "b": []}, "a b"
    )
    assert Map(LINE, "a c", {}) == Map(LINE, "a c")
