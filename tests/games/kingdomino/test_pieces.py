"""Squares, dominoes, kingdoms and scores as values."""

import pickle
from hashlib import sha256

import pytest

import kingdoms
from kingdoms import KingdomsError
from kingdoms.games.kingdomino import Area, Bonus, Domino, Kingdom, Place, Score, Square, Terrain
from tests.games.kingdomino.table import FULL, grid
from tests.games.support import error

WHEAT, LAKE, GRASS, MINE = Terrain.WHEAT, Terrain.LAKE, Terrain.GRASS, Terrain.MINE
EXAMPLE = "C W1 G G G / W W G2 . . / S L1 L F . / S L L L1 . / M2 . . . ."


@pytest.mark.rule("dominoes")
def test_the_table_is_the_one_that_the_reference_data_confirmed():
    dominoes = kingdoms.ruleset("kingdomino").dominoes()
    assert [domino.number for domino in dominoes] == [*range(1, 49)]
    assert sha256(" ".join(map(str, dominoes)).encode()).hexdigest()[:12] == "325f1d0397ba"


def test_a_domino_from_text_and_back():
    domino = Domino.parse(49, " w0  M3 ")
    assert domino == Domino(49, Square(WHEAT), Square(MINE, 3))
    assert (str(domino), repr(domino)) == ("49 (W M3)", "Domino.parse(49, 'W M3')")


@pytest.mark.parametrize("halves", ["", "W", "W F L", "W4 F", "W10 F", "X F", "C W", None])
def test_a_bad_domino(halves):
    assert error(KingdomsError, Domino.parse, 49, halves) == (
        f"A domino is two squares such as 'W1 M', each with 3 crowns at most, not {halves!r}."
    )


@pytest.mark.rule("areas", "area-points")
def test_the_worked_example_scores_23():
    kingdom = grid(EXAMPLE)
    assert (kingdom.score, kingdom.crowns, kingdom.bounds) == (23, 7, (0, 0, 4, 4))
    assert kingdom.areas == (
        Area(WHEAT, 3, 1, 3),
        Area(Terrain.FOREST, 1, 0, 0),
        Area(LAKE, 5, 2, 10),
        Area(GRASS, 4, 2, 8),
        Area(Terrain.SWAMP, 2, 0, 0),
        Area(MINE, 1, 2, 2),
    )
    assert kingdom.crowned_areas == tuple(area for area in kingdom.areas if area.crowns)


@pytest.mark.rule("areas", "area-points")
@pytest.mark.parametrize(
    ("text", "score"),
    [
        pytest.param("C", 0, id="bare"),
        pytest.param(FULL, 0, id="no crowns"),
        pytest.param("W1 C W", 1, id="the castle links nothing"),
        pytest.param("C W1 / W .", 1, id="corners link nothing"),
        pytest.param("C . . . W1 / W . . . .", 1, id="rows do not wrap"),
        pytest.param("M3 M2 M1 / M C M", 30, id="round the castle"),
        pytest.param("W W1 L2 / W C L / . M2 F", 9, id="the example in the written rules"),
    ],
)
def test_scores(text, score):
    assert grid(text).score == score


def test_a_score_in_words():
    score = Score((Area(WHEAT, 3, 1, 3), Area(MINE, 1, 2, 2)), (Bonus("tax", -1),), 4)
    assert str(score).splitlines() == [
        "wheat, 3 squares, 1 crown: 3",
        "mine, 1 square, 2 crowns: 2",
        "tax: -1",
        "total: 4",
    ]


def test_a_kingdom_as_text():
    kingdom = grid(". . L / W2 C F / . M .")
    assert str(kingdom) == ".  .  L\nW2 C  F\n.  M  ."
    assert repr(grid("C W", 7)) == "Kingdom.parse('C  W', size=7)"
    assert [*kingdom.squares] == [(-1, 1), (0, -1), (0, 1), (1, 0)]


def test_a_kingdom_is_a_value():
    built = Kingdom().place(19, Place((0, 1), (0, 2)))
    assert {built, grid("C W1 F"), pickle.loads(pickle.dumps(built))} == {built}
    assert pickle.loads(pickle.dumps(grid("C W", 7))).size == 7
    assert all(built != other for other in (grid("C W F"), grid("C W1 F", 7), str(built)))
    built.squares.clear()
    assert built == grid("C W1 F")


def test_placements_of_a_domino_that_is_not_in_the_box():
    assert len(Kingdom().placements(Domino.parse(49, "M M"))) == 12
    assert len(Kingdom().placements(Domino.parse(49, "M M1"))) == 24
    assert Kingdom().placements(48) == Kingdom().placements(Domino.parse(48, "W M3"))


def test_spaces_ignore_connection():
    kingdom = grid("C W W / W . . / W . W", 3)
    assert kingdom.placements(3) == ()
    assert kingdom.spaces(3) == (Place((1, 1), (1, 2)), Place((1, 1), (2, 1)))
    assert len(kingdom.spaces(17)) == 4
    assert kingdom.place(17, Place((1, 2), (1, 1))) == grid("C W W / W L F / W . W", 3)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ((0, 0), (1, 0)),
        ((1, 0), (0, 0)),
        ((0, 1), (1, 1)),
        ((1, 1), (0, 1)),
        ((1, 1), (1, 1)),
        ((0, -1), (0, -2)),
        ((5, 0), (4, 0)),
        ((4, 0), (5, 0)),
    ],
)
def test_a_domino_needs_room(a, b):
    words = f"The kingdom has no room to {Place(a, b)}."
    assert error(KingdomsError, grid("C W W W").place, 1, Place(a, b)) == words


@pytest.mark.parametrize("number", [0, 49, -1, True, "17", None])
def test_a_number_that_is_no_domino(number):
    words = f"There is no domino {number!r}: they run from 1 to 48."
    assert error(KingdomsError, Kingdom().placements, number) == words


@pytest.mark.parametrize("size", [2, 10, 5.0, "5"])
def test_a_bad_size(size):
    assert error(KingdomsError, Kingdom, size=size) == f"A kingdom's size is 3 to 9, not {size!r}."


@pytest.mark.parametrize(
    ("position", "square"),
    [((0, 0), ("wheat", 0)), ((0, 5), ("wheat", 0)), ((0, 3), ("wheat", 0)), ((0, 1), ("mine", 4))],
)
def test_a_square_that_a_kingdom_cannot_hold(position, square):
    words = f"A 5×5 kingdom cannot hold {square} at {position}."
    assert error(KingdomsError, Kingdom, {(0, -2): Square(WHEAT), position: square}) == words


@pytest.mark.parametrize("b", [(2, 2), (1, 2), (0, 3)])
def test_a_domino_cannot_be_split(b):
    words = f"The kingdom has no room to {Place((0, 1), b)}."
    assert error(KingdomsError, Kingdom().place, 1, Place((0, 1), b)) == words


@pytest.mark.parametrize(
    ("call", "arguments", "words"),
    [
        (Kingdom, ["C W"], "'C W' is no mapping: read text with Kingdom.parse."),
        (Kingdom, [{(0, 1): ["wheat", 0]}], "A 5×5 kingdom cannot hold ['wheat', 0] at (0, 1)."),
        (Kingdom().place, [1, "0,1 0,2"], "Give a domino and a Place, not 1 and '0,1 0,2'."),
        (Domino.parse, ["x", "W F"], "A domino's number is 0 or more, not 'x'."),
        (Domino.parse, [-1, "W F"], "A domino's number is 0 or more, not -1."),
    ],
)
def test_likely_slips_are_named(call, arguments, words):
    assert error(KingdomsError, call, *arguments) == words


def test_the_far_corner_is_a_square_like_any_other():
    assert Kingdom({(-4, 4): Square(WHEAT)}).bounds == (-4, 0, 0, 4)
    for place in Place((9, 9), (4, 3)), Place((4, 3), (9, 9)):
        assert error(KingdomsError, Kingdom().place, 1, place).startswith("The kingdom has no room")


@pytest.mark.parametrize(
    "squares",
    [
        {(0, -1): Square(WHEAT), (0, 4): Square(WHEAT)},
        {(0, 0): Square(WHEAT)},
        {(0, 1): (WHEAT, 0)},
    ],
)
def test_a_kingdom_holds_only_squares_that_fit(squares):
    assert error(KingdomsError, Kingdom, squares).startswith("A 5×5 kingdom cannot hold")


def test_a_grid_is_five_wide_unless_told_and_any_kind_of_domino_fits_it():
    class Painted(Domino):
        pass

    assert Kingdom.parse("C").size == 5
    assert Kingdom().placements(Painted.parse(99, "W W")) == Kingdom().placements(1)
