"""Boxes of dominoes that players bring."""

import json
import pickle
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms import RecordError, RulesetError
from kingdoms.games.kingdomino import Domino, Kingdomino, Pieces, Terrain, Token
from kingdoms.games.kingdomino.pieces import DOMINOES
from tests.cli.conftest import run  # noqa: F401
from tests.games.support import error, finish, reference

HEAD = "number,terrain_a,crowns_a,terrain_b,crowns_b\n"
ROWS = "1,wheat,1,forest,0\n2,lake,0,lake,0\n3,swamp,0,mine,2\n4,forest,0,grass,0\n"
CLEAN = HEAD + ROWS
BOX = tuple(map(Domino.parse, range(1, 5), ["W1 F", "L L", "S M2", "F G"]))
read = Pieces().box


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.upper(),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",0", ","),
        CLEAN.replace(",1,", ",1.0,").replace("\n2", "\n2.0"),
        CLEAN.replace("\n", ",,\r\n,,,,,,\r\n"),
        CLEAN.replace("number", "#").replace("_", " "),
        f"sep=,\nAnn's box, second try\n\n{CLEAN}# the end\n",
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        "".join(f"{n or ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())),
        "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
        "No.,Terrain,Crowns,Terrain,Crowns\n" + ROWS,
        "Domino,Left,Left crowns,Right,Right crowns,Notes\n" + ROWS.replace("2\n", '2,"a, b"\n'),
        ROWS,
        HEAD + "".join(f"#{line}\n" for line in ROWS.splitlines()),
        f"Ann's box\n{ROWS}",
        "wheat,1,forest,0\nlake,0,lake,0\nswamp,0,mine,2\nforest,0,grass,0",
        "a,b\nW1,F\nL,L\nS,M2\nF,G",
        "W1,F\nL,L\nS,M2\nF,G",
        "W1 F\nL L\nS M2\nF G",
        "1 W1 F\n2 L L\n3 S M2\n4 F G",
        "1,W1 F\n2,L L\n3,S M2\n4,F G",
        "|n|a|b|\n|-|-|-|\n|1|wheat 1|wood|\n|2|sea|sea|\n|3|S|gold mine 2|\n|4|F|G|",
        CLEAN.replace("crowns_a", "#Crowns left").replace("crowns_b", "#Crowns right"),
        "a,#kronen,b,#kronen\n" + "".join(row[2:] for row in ROWS.splitlines(keepends=True)),
        CLEAN.replace("crowns_b", "kronen"),
        "Stein,Hier,Punkte,Dort,Zahl\n" + ROWS,
        "id,field1,crowns1,field2,crowns2\n" + ROWS,
        "Column1,Column2,Column3,Column4,Column5\n" + ROWS,
        "T1,K1,T2,K2\nwheat,1,forest,\nlake,,lake,\nswamp,,mine,2\nforest,,grass,",
        "My own little box of a few\n" + ROWS.replace(",", " "),
        CLEAN.replace(",", "   ").replace("_", " "),
        "WHEAT_FIELD_1;FOREST_0\nLAKE_0;LAKE_0\nSWAMP_0;GOLD_MINE_2\nFOREST_0;GRASS_0",
        "0,1,2,3,4\n" + ROWS,
        ",Left,,Right\nNo,Terrain,Crowns,Terrain,Crowns\n" + ROWS,
        "My forest and more\n" + ROWS,
        CLEAN + "# 5,lake,0,mine,1\n// that one is lost",
        "# b, a\nF,W1\nL,L\nM2,S\nG,F",
        "1:W(1)+F\n2:L+L\n3:S+M(2)\n4:F+G",
        "1. wheat 1, forest\n2. lake, lake\n3. swamp, mine 2\n4. forest, grass",
        "Halves\tSource\nW1/F\tp. 3\nL/L\t\nS/M2\t\nF/G\t",
        "1,Blé,1,Forêt,0\n2,Mer,0,Eau,0\n3,Marais,0,Mine,2\n4,Bosque,0,Prairie,0",
        *(f"Zoë\r\n{CLEAN}".encode(code) for code in ["utf-8-sig", "utf-16", "cp1252"]),
    ],
)
def test_an_ordinary_table_reads_like_a_clean_one(text):
    assert read(text) == BOX


FACTS = [
    {"n": n, "a": a.terrain, "x": a.crowns, "b": b.terrain, "y": b.crowns, "sum": a[1] + b[1]}
    | {"hue": a.terrain.colour, "tint": b.terrain.letter * 5}
    for n, a, b in DOMINOES
]


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("Number,First Suit,Second Suit,Crowns on First,Crowns on Second", "{n},{a},{b},{x},{y}"),
        ("No,2nd land,1st land,#crowns 1st,#crowns 2nd", "{n},{b},{a},{x},{y}"),
        ("rightCrowns;leftCrowns;right;left", "{y};{x};{b};{a}"),
        ("terrain1,terrain0,crowns,crowns", "{b},{a},{y},{x}"),
        ("Couronnes 1,Type 1,Couronnes 2,Type 2,Numéro", "{x},{a},{y},{b},{n:02}"),
        ("id,a,crowns a,b,crowns b,Remarks,source", '{n},{a},{x},{b},{y},"no, not {a}",p. {n}'),
        ("id,name,a,b,Total crowns,Year,Artist", "{n},{a} and {b},{a}{x},{b}{y},{sum},2016,me"),
        (
            "#,a,a colour,b,b colour,#a crowns,#b crowns,a and crowns",
            "{n},{a},{hue},{b},{tint},{x},{y},{x}{a}",
        ),
        ("index,number,a,b,#old crowns a", "1{n:02},{n},{a}{x},{b}{y},1"),
        ("Tile,Picture", "{a}{x} {b}{y},{n}.png"),
        ("", "{n},{a},{b},{x},{y}"),
        ("", "{n}, '{a}', {x}, '{b}', {y}"),
        ("", "{x},{a},{y},{b},{n}"),
        ("", "{x} {y} {a} {b}"),
        ("", "{n}\t{a}\t{x}\t{b}\t{y}\timg/{n}.png"),
        ("", "{n},{a},{hue},{b},{tint},{x},{y},{x}{a},{y}{b}"),
        ("[", "  ({n}, '{a}', {x}, '{b}', {y}),"),
    ],
)
def test_the_printed_box_in_any_layout(heading, row):
    assert read("\n".join([heading, *(row.format(**facts) for facts in FACTS)])) == DOMINOES


def test_the_printed_dominoes_show_when_a_mine_is_the_swamp():
    text = "\n".join("{x},{a},{y},{b},{n}".format(**facts) for facts in FACTS)
    text = text.replace("mine", "Montagne").replace("swamp", "Mine")
    game = kingdoms.loads(kingdoms.dumps(kingdoms.new_game("kingdomino", dominoes=text)))
    assert game.rules.dominoes() == DOMINOES
    assert "there is no swamp" in error(RulesetError, read, f"{text}\n3,Mine,0,lake,49")


def test_a_short_list_that_counts_from_one_is_numbered():
    assert [*map(str, read("1,W,2,F,\n2,L,0,L,"))] == ["1 (W2 F)", "2 (L L)"]
    assert [*map(str, read("0,W,1,F,1\n0,L,1,L,2"))] == ["1 (W F1)", "2 (L L1)"]


def test_a_box_in_json():
    def half(square):
        return {"crowns": square.crowns, "type": square.terrain}

    nested = [{"right": half(b), "left": half(a), "id": n} for n, a, b in BOX]
    keyed = {n: [half(a), half(b)] for n, a, b in BOX}
    recorded = kingdoms.new_game("kingdomino", dominoes=BOX).setup["dominoes"]
    for data in nested, {"title": "Mine", "tiles": nested}, keyed, recorded:
        assert read(json.dumps(data, indent=1)) == BOX
    assert read(f"```json\n// ours\n{json.dumps(nested)}\n```") == BOX


def test_a_column_that_names_a_token_is_not_left_out():
    text = "n,a,b,extra\n60,W1,F,giant\n61,L,L,"
    assert [domino.marks for domino in read(text)] == [(), ()]
    assert "column 4 ('extra') names the token 'giant'" in error(
        RulesetError, Pieces(Token("giant")).box, text
    )


def test_a_variants_mountain_is_no_mine():
    pieces = Pieces(Terrain.new("mountain", colour="grey", letter="T"))
    assert [*map(str, pieces.box("mine,mine\nmountain1,W"))] == ["1 (M M)", "2 (T1 W)"]


def test_a_record_keeps_the_meaning_that_its_words_had():
    box = [{"label": str(n), "halves": "mine, mountain2"} for n in range(4)]
    game = kingdoms.loads(kingdoms.dumps(kingdoms.new_game("kingdomino", dominoes=box)))
    assert str(game.rules.dominoes()[0]) == "0 (M M2)"


def test_labels_marks_copies_and_order():
    box = read('label,a,b,effect\n7,W,F,\nB,W,L,Big star\nKing,M,M,"a; b"\nA,F,F,')
    assert [*map(str, sorted(box))] == [
        "King (M M, a, b)",
        "A (F F)",
        "B (W L, big-star)",
        "7 (W F)",
    ]
    ordered = read("label,a,b,order\n1,W,F,2\nA,W,L,1\nB,W,W,3")
    assert [domino.label for domino in sorted(ordered)] == ["A", "1", "B"]
    copied = read("a,b,copies\nW,F,2\nM,M,0\nL,L,1")
    assert [*map(str, copied)] == ["1 (W F)", "2 (W F)", "3 (L L)"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "The box has no dominoes."),
        (HEAD, "The box has no dominoes."),
        (CLEAN.replace("swamp", "swomp"), "Line 4 of the box: 'swomp' is no square. Did you mean"),
        (CLEAN.replace("swamp", "desert"), "or name the variant that brings this terrain."),
        (CLEAN.replace("mine,2", "mine,4"), "Line 4 of the box: 'mine4' is no square. Give one"),
        (CLEAN.replace("mine,2", "mine,1.5"), "Line 4: '1.5' is no number of crowns"),
        (CLEAN.replace("mine,2", "mine,-1"), "Line 4: '-1' is no number of crowns"),
        (CLEAN.replace("mine", ""), "Line 4: half b has no terrain."),
        (CLEAN.replace("\n3", "\n1"), "Line 4: a second domino 1. The first is on line 2."),
        (CLEAN.replace("\n3", "\n#REF!"), "Line 4 of the box: A label is up to 8 letters"),
        (CLEAN.replace("\n3", "\n"), "Line 4: this domino has no number or label."),
        (CLEAN.replace("mine,2", "mine,2,giant"), "Line 4 has more cells than there are headings."),
        (CLEAN.replace("crowns_b", "notes"), "column 3 ('crowns_a') may be crowns, but does not"),
        ("n,a,b,#crowns\n1,W,F,1", "column 4 ('#crowns') may be crowns, but does not show which"),
        ("a,b,Weight,Crowns\nW,F,0,1\nL,L,0,0", "column 4 ('Crowns') may be crowns"),
        ("1,W,2 crowns,F\n2,L,,L", "column 3 may be crowns"),
        ("1,W,0,F,0,2\n2,L,1,L,0,2\n3,S,0,S,0,1", "column 6 may be how many there are of each"),
        ("1,W,F,1\n2,L,L,0", "column 4 may be crowns"),
        ("a,b,here,there\nW,F,one,none", "column 3 ('here') may be crowns"),
        ("a,b,crowns\nW1,F,2", "column 3 ('crowns') may be crowns, but other columns give other"),
        ("a,b,Anzahl\nW1,F,12\nL,L,4", "may be the dominoes' numbers, or how many there are"),
        ("n,a,b,turn\n1,W1,F,9\n2,L,L,8", "may be the dominoes' order, which column 1 ('n') gives"),
        ("1,W,F,L\n2,W,F,F", "column 4 may be a terrain, but a domino has two"),
        ("W,F,star,new\nW,F,moon,old", "Either column 3 or column 4 may be marks."),
        ("1,0,2,1\n1,0,3,0", "No column names terrains."),
        ("1,wheat,1\n1,lake,0", "Only column 2 names terrains."),
        (HEAD + "1,W1,2,F,0", "Line 2: half a is 'W1', but its crowns are 2."),
        ("mine,mine\nmountain,W", "'mine' and 'mountain' are one terrain here, but there is no sw"),
        ('a,b,notes\nW,F,"old\nL,L,new', "Line 2: a quote is not closed"),
        (CLEAN.replace("\n3", "\n###"), "Line 4 of the box: A label is up to 8 letters"),
        ("9,dune,0,reef,0\n" + CLEAN, "Line 1 looks like a domino, but is above the headings."),
        ("dune,0,reef\nW,0,F,1", "Line 1 of the box: 'dune' is no square."),
        ('[{"a": "W", "b": "F"}, {"a": "W"}]', "Entry 2: half b has no terrain."),
        ('[{"a": "W", "a": "L", "b": "F"}]', "the key 'a' comes twice"),
        ('[{"a": "W"', "The box cannot be read as JSON"),
        (CLEAN.replace("crowns_b", "crowns_a"), "'crowns_a' and 'crowns_a' mean the same."),
        ("9,wheat,0,lake,0\n" + CLEAN, "Line 1 looks like a domino, but is above the headings."),
        ("W Q\nW F", "Line 1 of the box: 'q' is no square."),
        ("WF\nW F\nL L", "Line 1: half b has no terrain."),
        ("n,a,b,copies\n1,W,F,2", "Line 2: copies cannot share a label."),
        ("n,a,b,order\n1,W,F,2\n2,W,F,", "2 and 1 have the same order, 2."),
        ("a,b,copies\nW,F,999999", "A box holds from 1 to 1,000 dominoes."),
        ("n,a,b\n<b>,W,F", "A label is up to 8 letters and digits, not '<b>'."),
        (b"PK\3\4\0\0\1", "This is not text: save the box as plain text or CSV."),
    ],
)
def test_a_wrong_table_says_where(text, words):
    assert words in error(RulesetError, read, text)


def test_the_published_table_is_the_printed_box():
    assert read(reference("dominoes.csv").read_bytes()) == kingdoms.ruleset(Kingdomino).dominoes()


DUNES = Pieces(Terrain.new("dune", colour="gold"), whole_set="D1 D\n" * 8)


@kingdoms.variant("test-dune-set")
class DuneSet(Kingdomino):
    dunes = DUNES


@kingdoms.variant("test-one-more")
class OneMore(Kingdomino):
    def dominoes(self):
        return [*super().dominoes(), Domino.parse(99, "W W")]


def test_a_box_takes_the_place_of_the_set_and_variants_still_change_it():
    for stack in (DuneSet, OneMore), (OneMore, DuneSet):
        assert [*map(str, kingdoms.ruleset(*stack).dominoes())][-2:] == ["8 (D1 D)", "99 (W W)"]
        rules = kingdoms.ruleset(*stack, dominoes="dune2,W\n" * 3)
        assert [*map(str, rules.dominoes())][-2:] == ["3 (D2 W)", "99 (W W)"]


def test_a_box_that_a_variant_ignores_is_refused():
    @kingdoms.variant("test-deaf")
    class Deaf(Kingdomino):
        def dominoes(self):
            return BOX

    assert "without your box" in error(RulesetError, kingdoms.ruleset, Deaf, dominoes="W W\n" * 4)


def test_the_record_holds_the_box():
    box = [*BOX, *read("n,a,b,marks\nA,W,F,star\nB,L,L,\nZed,G,G,\n9,M,M,")]
    game = finish(kingdoms.new_game("kingdomino", dominoes=box, seed=1), Random(1))
    assert (game.rules.dominoes(), game.rules.rounds()) == (tuple(box), 2)
    assert kingdoms.loads(kingdoms.dumps(game)) == pickle.loads(pickle.dumps(game)) == game
    record = json.loads(kingdoms.dumps(game))
    assert record["setup"]["dominoes"][0] == {"label": "1", "halves": "wheat1, forest"}
    record["setup"]["dominoes"][0]["marks"] = 3
    assert "A box lists dominoes such as" in error(RulesetError, read, record["setup"]["dominoes"])
    assert error(RecordError, kingdoms.loads, json.dumps(record)).startswith("The record's game")


def test_every_command_takes_a_box(run):  # noqa: F811
    Path("box.csv").write_text(CLEAN)
    Path("ann.txt").write_text("C W1 F")
    flag = "--dominoes box.csv"
    assert run(f"play kingdomino {flag} --seats greedy,strong --save g.json").status == 0
    assert run(f"check kingdomino {flag} -o players=2").status == 0
    assert run(f"score ann.txt {flag}").err == ""
    Path("ann.txt").write_text("C W1 L")
    assert "no set of dominoes" in run(f"score ann.txt {flag}").err
    Path("box.csv").write_text(CLEAN.replace("mine", ""))
    for command in "play kingdomino", "simulate kingdomino", "compare kingdomino harmony":
        assert run(f"{command} {flag}").refused("box.csv: Line 4: half b has no terrain.")
    Path("box.csv").unlink()
    assert "Dealt: 1 (W1 F), 2 (L L), 3 (S M2) and 4 (F G)." in run("replay g.json").out


SCRAPS = [*'WFab,;\t |\n\n"#019-.+²', "terrain_a", "crowns b", "copies", "order", "label", "\r"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join) | st.binary())
def test_nothing_but_a_box_or_our_error_comes_out(text):
    with suppress(RulesetError):
        assert kingdoms.ruleset("kingdomino", dominoes=text).dominoes() == read(text)
