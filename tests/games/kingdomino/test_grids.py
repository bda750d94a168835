import json
import re
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms import KingdomsError
from kingdoms.games.kingdomino import Domino, Kingdom, Pieces, Square, Terrain
from kingdoms.games.kingdomino.pieces.spelling import PRINTED
from tests.effort import EXHAUSTIVE

W, F, L, G, S, M = Terrain
CLEAN = "W2 C L\n. F S1\nM3 . G"
KINGDOM = Kingdom(
    {(0, -1): Square(W, 2), (0, 1): Square(L), (1, 0): Square(F), (1, 1): Square(S, 1)}
    | {(2, -1): Square(M, 3), (2, 1): Square(G)}
)
CSV = "W2,C,L\n,F,S1\nM3,,G"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.lower(),
        "2W C L\n- F 1S\n3m - G0",
        "Wheat2 castle Ocean\n. forest swampland1\n3mine – grassland",
        "wheat 2, Castle, lake\n, forest, Swamp (1)\ngold mine 3 crowns, , grass",
        "Wheat field2 C L\n. F S1\nM3 . G",
        "Field2 Home Lake\n. Forest Swamp1\nMine3 . Grassland",
        "blé2 château lac\n. forêt marais1\nmine3 . prairie",
        f"# Forest\n# game 2 of 3\n// W W W\n{CLEAN}",
        "W2 C0 L0\nx F0 S1\nM3 X G0",
        "wheat 2,castle 0,lake 0\nempty 0,forest 0,swamp 1\nmine 3,.0,grass 0",
        f"My best kingdom:\n{CLEAN}",
        f"My best kingdom\n\n{CLEAN}",
        f"Player,Ann,,,\n{CSV}",
        f"Column A,Column B,Column C\n{CSV}",
        f"Column1,Column2,Column3\n{CSV}",
        CSV,
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace(",", " | "),
        'sep=,\n"W2","C","L"\n"","F","S1"\n"M3","","G"',
        "Ann,,,\n,,,\n,W2,C,L\n,,F,S1\n,M3,,G\n,,,\n",
        "A,B,C\n" + CSV,
        "| W2 | **C** | L |\n|:--|:-:|--:|\n|  | F | S1 |\n| M3 |  | G |",
        "# Ann\n\n| | | |\n|-|-|-|\n| W2 | C | L |\n| - | F | S1 |\n| M3 | - | G |",
        "||1|2|3|\n|---|---|---|---|\n|1|W2|C|L|\n|2||F|S1|\n|3|M3||G|",
        "   -1  0  1\n 0  W2 C  L\n 1  .  F  S1\n 2  M3 .  G",
        f"```\n{CLEAN}\n```",
        f"Ann's forest kingdom, game 2\n=====\n\n{CLEAN}\n\n",
        f"Player C\n{CLEAN}",
        f"Game 2 - Ann\n{CLEAN}",
        f"2026-12-25\n{CLEAN}",
        CLEAN.replace("\n", "\n \n\t\n"),
        CLEAN.replace("\n", "\t\n"),
        CLEAN.replace("\n", "\n        "),
        "\t" + CLEAN.replace("\n", "\n\t"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        *(f"Zoë\r\n{CSV}".encode(code) for code in ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"]),
    ],
)
def test_an_ordinary_grid_reads_like_a_clean_one(text):
    assert Kingdom.parse(text) == Kingdom.parse(text, None) == KINGDOM


def test_a_first_column_of_land_is_not_taken_for_row_labels():
    pieces = Pieces(Terrain.new("ash", colour="grey"), Terrain.new("bog", colour="green"))
    assert str(pieces.kingdom("A C\nB W")).split() == ["A", "C", "B", "W"]


def test_a_spreadsheets_blank_lines_are_dropped_when_they_cannot_be_gaps():
    assert Kingdom.parse("C,W\n,\nW,W\n,\nW,W\n,\nW,W1").score == 7


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("C W\nW C", "Row 2, column 2: a second castle. The first is at row 1, column 1."),
        ("W W\nW W", "no castle from row 1, column 1 to row 2, column 2"),
        ("C W W W W W", "Row 1, column 6: the kingdom is too wide for 5×5."),
        ("C\nW\nW\nW\nW\nW", "Row 6, column 1: the kingdom is too tall for 5×5."),
        ("Ann\n\nC W\nW Y", "Row 2, column 2 (line 4): 'Y' is no square."),
        ("C W4", "Row 1, column 2: 'W4' is no square. Give one count of crowns"),
        ("C 1W2", "Row 1, column 2: '1W2' is no square."),
        ("C wheat 2", "Row 1, column 3: '2' is no square."),
        ("C,W F,L", "Row 1, column 2: 'W F' is no square."),
        ("C forrest", "Did you mean 'forest'?"),
        ("Y Z\nC W", "Row 1, column 1: 'Y'"),
        ("desert W\nC W", "Row 1, column 1: 'desert'"),
        ("wheet forrest\nC W W", "Row 1, column 1: 'wheet'"),
        ("desert . .\nC W W W", "Row 1, column 1: 'desert'"),
        ("C,W\n#REF!,W\nW,W", "Row 2, column 1: '#REF!' is no square."),
        ("# . W\nC W1 F", "Line 1, '# . W', could be a comment or a row."),
        ("C,W\n#,wheat 1\nW,W", "Line 2, '#,wheat 1', could be a comment or a row."),
        ("C W W\n#W1 Q F", "Line 2, '#W1 Q F', could be a comment or a row."),
        ("C mine mountain2", "'mine' and 'mountain' are one terrain here, but there is no swamp."),
        ("C field wheat1", "Write grass if that is what 'field' means"),
        ("Forest\nC W1 F", "Row 1, column 1: this word may be a title."),
        ("C1 W", "Row 1, column 1: 'C1' is no square. Nothing goes on the castle or in a gap."),
        ("C,empty 2", "Row 1, column 2: 'empty 2' is no square."),
        ("C W\nTotal 23", "Row 2, column 1: 'Total'"),
        ("C,W\n,\nW,W", "Row 2, column 1: this row is empty."),
        ("   W1\nC  W", "Row 1, column 1: spaces alone may not stand for a gap."),
        ("C  W  W\nL     W", "Row 2, column 2: spaces alone"),
        ("C  W\n   W  W", "Row 2, column 1: spaces alone"),
        ("C | W\n| W | W", "line 2, column 1: its first | may be an edge"),
        (" \n", "The grid is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "This is not text"),
        (None, "A grid is text, not None."),
        pytest.param("." * 100_001, "100,000 characters at most", id="long"),
        pytest.param("C\n" + ".\n" * 200, "200 lines at most", id="tall"),
    ],
)
@pytest.mark.parametrize("size", [5, None])
def test_a_wrong_or_ambiguous_grid_says_where(text, message, size):
    with pytest.raises(KingdomsError, match=re.escape(message)):
        Kingdom.parse(text, size)


BELOW = "\nW W G2 . .\nS L1 C F .\nS L L L1 .\nM2 . . . ."
TOP = "W W1 G G G"


@pytest.mark.parametrize(
    "top",
    [
        f"{TOP}:",
        "WW1 GG G",
        "WW1GGG",
        "forrest",
        "W: W1: G: G: G:",
        "(W) (W1) (G) (G) (G)",
        "wheat wheat1 grass grass grass:",
        "desert desert1 jungle quarry volcano",
        "Weizen Weizen1 Wiese",
        "desert jungle x x x",
        f"Ann\n{TOP}:",
        "Ann\ndunes hills moor reef fen",
    ],
)
@pytest.mark.parametrize("separator", [" ", ","])
def test_a_top_row_with_a_slip_is_no_title(top, separator):
    assert Kingdom.parse(TOP + BELOW).score == 22
    with pytest.raises(KingdomsError, match=r"^Row 1, column \d"):
        Kingdom.parse((top + BELOW).replace(" ", separator))


def test_no_single_slip_loses_the_top_row():
    for at, length, typed in product(range(len(TOP) + 1), (0, 1), ["", *":;'q7)/!é"]):
        with suppress(KingdomsError):
            assert Kingdom.parse(TOP[:at] + typed + TOP[at + length :] + BELOW).bounds[0] == -2


def test_words_above_a_grid_of_full_height_are_a_title():
    assert Kingdom.parse(f"The kingdom of Queen Ann\n{TOP}{BELOW}").score == 22


def test_a_very_long_line_is_refused_after_a_look_at_its_start(monkeypatch):
    looks = []
    monkeypatch.setattr(PRINTED, "misspelt", looks.append)
    with pytest.raises(KingdomsError, match="Row 1, column 1: 'wheet'"):
        Kingdom.parse("wheet " * 10_000)
    assert 0 < len(looks) < 100


@pytest.mark.parametrize(
    "halves",
    ["1W m0", "wheat1 mine", "Wheat 1, gold mine", "wheat field1 gold mine", "W1|M", "W1 / M"],
)
def test_a_domino_is_spelt_as_a_grid_is(halves):
    assert Domino.parse(49, halves) == Domino(49, Square(W, 1), Square(M))


def test_a_count_between_two_halves_is_not_guessed():
    with pytest.raises(KingdomsError, match="A domino is two squares"):
        Domino.parse(49, "W 1 M")


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("C", 5),
        ("C W W W W W W", 7),
        ("C W W W W W" + "\nW" * 5, 7),
        ("C . . . . . ." + "\n. . . . . . ." * 6, 7),
        ("C,W,,,,," + "\n,,,,,," * 6, 5),
    ],
)
def test_it_sees_the_size(text, size):
    assert Kingdom.parse(text, None).size == size


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.dictionaries(
        st.tuples(st.integers(-2, 4), st.integers(-5, 1)).filter(any),
        st.builds(Square, st.sampled_from(Terrain), st.integers(0, 3)),
    ),
    st.sampled_from([" ", "\t", ",", "; "]),
)
def test_any_kingdom_reads_back(squares, separator):
    kingdom = Kingdom(squares, 7)
    assert Kingdom.parse(str(kingdom), 7) == kingdom
    assert Kingdom.parse(re.sub(" +", separator, str(kingdom)), 7) == kingdom


PIECES = [*'CWFa.-|,;\t \n\n"*#:0129²٣', "wheat", "---", "\r\n", "\ufeff", "\ud800", "   ", "Ann"]
SCRAPS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text() | st.binary()


@pytest.mark.parametrize("examples", [150, pytest.param(4000, marks=EXHAUSTIVE)])
def test_nothing_but_a_kingdom_or_our_error_comes_out(examples):
    @settings(max_examples=examples, derandomize=True, deadline=None)
    @given(SCRAPS, st.sampled_from([None, 5, 7, 0, "5"]))
    def check(text, size):
        with suppress(KingdomsError):
            kingdom = Kingdom.parse(text, size)
            assert Kingdom.parse(str(kingdom), kingdom.size) == kingdom

    check()


@pytest.mark.parametrize(
    "grid",
    [
        "# . W\nC M M2",
        "C mine mountain2",
        "Home\nC M M2",
        "Farm\nC M M2",
        "Mina\ncastle mine mine2",
    ],
)
def test_a_doubtful_grid_starts_no_game_but_a_record_of_one_opens(grid):
    game = kingdoms.new_game("kingdomino", setup={"kingdoms": ["C M M2", "C"], "deck": []})
    record = json.loads(kingdoms.dumps(game))
    record["setup"]["kingdoms"][0] = grid
    assert kingdoms.loads(json.dumps(record)).state == game.state
    with pytest.raises(KingdomsError, match="seat 0"):
        kingdoms.new_game("kingdomino", setup=record["setup"])
