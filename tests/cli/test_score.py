import io
import json
from pathlib import Path
from random import Random

import pytest

import kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino, Pieces, Terrain, Token
from tests.games.support import finish
from tests.pictures import labels

FULL = "W W W W W\nW W W W W\nW W C W W\nW W W W W\nL L1 W W W1"
LARGE = "\n".join(["W W W W W W W"] * 3 + ["W W W C W W W1"] + ["W W W W W W W"] * 3)
BOTH = "--rules middle-kingdom+harmony"


@pytest.fixture
def score(run):
    def score(flags="", **grids):
        for name, grid in grids.items():
            Path(f"{name}.txt").write_text(grid)
        return run(f"score {' '.join(f'{name}.txt' for name in grids)} {flags}")

    return score


def test_areas_and_only_the_bonuses_asked_for(score):
    assert score(ann=FULL).out.endswith("ann scores 24 points.\n")
    lines = [" ".join(line.split()) for line in score(BOTH, ann=FULL).out.splitlines()]
    assert lines[-7:-2] == [
        "wheat 22x1 22",
        "lake 2x1 2",
        "centre-castle 10",
        "no-discard 5",
        "total 39",
    ]


def test_json(score):
    sheet = json.loads(score(f"{BOTH} -o no_discard_points=1 --json", ann="C W2", ben=FULL).out)
    assert sheet["kingdoms"][0] == {
        "name": "ann",
        "grid": "C  W2",
        "areas": [{"terrain": "wheat", "squares": 1, "crowns": 2, "points": 2}],
        "bonuses": [{"name": "centre-castle", "points": 10}],
        "total": 12,
        "tie_breaks": {"largest area": 1, "crowns": 2},
        "rank": 2,
    }
    assert (sheet["size"], sheet["winners"], sheet["kingdoms"][1]["total"]) == (5, ["ben"], 35)


@pytest.mark.parametrize(
    ("flags", "ann", "result"),
    [
        ("", "C W3", "ann wins with 3 points."),
        ("", "C W2", "ben wins with 2 points, on the tie-break of largest area: 2 to 1."),
        ("", "C W2 L L", "ann wins with 2 points, on the tie-break of crowns: 2 to 1."),
        ("--rules second-edition", "C W2 L L", "ann and ben share the win with 2 points."),
    ],
)
def test_the_winner_comes_from_the_rulesets_tie_breaks(score, flags, ann, result):
    assert score(flags, ann=ann, ben="C F1 F").out.splitlines()[-1] == result


def test_one_large_grid_makes_the_table_large_however_many_sit_at_it(score):
    gap = LARGE.replace("W W", ". .", 1)
    grids = {"a": LARGE, "b": gap, "c": "C W W W W W1", "d": FULL, "e": LARGE}
    sheet = json.loads(score(f"{BOTH} --json", **grids).out)
    assert [entry["total"] for entry in sheet["kingdoms"]] == [63, 56, 5, 34, 63]
    assert (sheet["size"], sheet["winners"]) == (7, ["a", "e"])


def test_standard_input_and_a_picture(run):
    assert "stdin scores 24 points." in labels(run("score - --svg -", FULL).out)
    assert "total" in run("score - --svg k.svg", FULL).out
    assert "wheat 22 × 1" in labels(Path("k.svg").read_text(encoding="utf-8"))


def test_refusals_name_the_file_and_lose_nothing(score):
    assert score(ann=FULL, ben="C Y").refused("ben.txt: Row 1, column 2")
    assert score(ann="C W W W W W").refused("add -o size=7")
    assert score("-o size=5", ann=LARGE).refused("too wide for 5×5")
    assert score("--rules conquest", ann=FULL).refused("Only Kingdomino")
    assert score("--svg ben.txt", ann=FULL).refused("--overwrite")
    assert Path("ben.txt").read_text() == "C Y"


def test_a_picture_replaces_only_an_earlier_one(score):
    Path("logo.svg").write_text("<svg xmlns='x'><title>Logo</title></svg>")
    assert score("--svg logo.svg", ann=FULL).refused("--overwrite")
    for grids in {"a": FULL}, {"a": FULL, "b": FULL}, {"a": FULL, "b": "C"}, {"a": FULL}:
        assert score("--svg k.svg", **grids).status == 0
    edited = Path("k.svg").read_bytes() + b"<!-- our best game -->"
    Path("k.svg").write_bytes(edited)
    assert score("--svg k.svg", a=FULL).refused("--overwrite")
    assert Path("k.svg").read_bytes() == edited
    assert score("--svg k.svg --overwrite", a=FULL).status == 0
    assert Path("k.svg").read_bytes() != edited


@pytest.mark.parametrize(
    ("grid", "points", "warning"),
    [
        ("Ann's, game 2\nC W1 F", 1, """line 1, "Ann's, game 2", is taken for a title."""),
        ("C M3 M3 M3 M3\nM3 M3 M3 M3", 192, "8 squares of M3, where the box has 1."),
        ("C W2 W", 4, "1 square of W2, where the box has none."),
        ("C . W1 F", 1, "W1 at 0,2 and F at 0,3 are not joined to the castle, at 0,0."),
        ("C W1 F W", 1, "3 squares, where dominoes make an even number."),
        ("C M3 F", 3, "the box has no set of dominoes that makes this land."),
        ("W C W", 0, "the box has no set of dominoes that makes this land."),
    ],
)
def test_what_is_doubtful_is_scored_with_a_warning(score, grid, points, warning):
    result = score("--json", ann=grid)
    sheet = json.loads(result.out)
    assert (result.status, sheet["kingdoms"][0]["total"]) == (0, points)
    assert (result.err, sheet["warnings"]) == (
        f"Warning: ann.txt: {warning}\n",
        [f"ann.txt: {warning}"],
    )


def test_a_line_that_would_change_the_total_is_never_passed_over(score):
    assert score(ann="# . W\nC W1 F").refused("ann.txt: Line 1, '# . W', could be a comment")
    assert score(ann=f"Quests: harmony\n{FULL}").refused("Add quests to --rules.")


def test_quests_count_however_they_are_spelt_unless_they_are_a_comment(score):
    ann = f"# quests: middle kingdom\nquests: Harmony, The four corners (wheat fields)\n{FULL}"
    ben = "quests: four-corners-wheat, no discard\nHome Field1 Field"
    sheet = json.loads(score("--rules quests --json", ann=ann, ben=ben).out)
    assert [kingdom["total"] for kingdom in sheet["kingdoms"]] == [24 + 5 + 15, 2]


def test_two_kingdoms_cannot_share_a_domino(score):
    assert "together: 2 squares of M3, where" in score(ann="C W M3", ben="C M3 W").err


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        ("kingdomino", 4),
        ("mighty-duel", 2),
        ("age-of-giants", 5),
        ("the-court+age-of-giants", 2),
        ("origins+harmony", 2),
        ("origins+quests", 3),
    ],
)
def test_a_table_that_was_played_scores_the_same_with_no_warning(score, rules, players):
    game = finish(kingdoms.new_game(rules, players=players, seed=1), Random(1))
    grids = {f"seat{seat}": str(kingdom) for seat, kingdom in enumerate(game.state.kingdoms)}
    if "quests" in game.setup:
        grids["seat1"] += f"\nQuests: {', '.join(game.setup['quests'])}"
    result = score(f"--rules {rules} --json", **grids)
    totals = [entry["total"] for entry in json.loads(result.out)["kingdoms"]]
    assert (result.err, totals) == ("", [*game.outcome.scores])


def test_tokens_as_a_spreadsheet_has_them(score):
    grid = "C,W + wheat,Wheat+Farmer\nL+Light Archer,G+building 2,M2+giant\nquests,none"
    sheet = json.loads(score("--rules the-court+age-of-giants --json", ann=grid).out)
    assert sheet["kingdoms"][0]["total"] == (3 + 3) + 4 + 2 + 1


@kingdoms.variant("test-oases")
class Oases(Kingdomino):
    oases = Pieces(Terrain.new("dune", colour="gold"), Token("well", crowns=1))

    def dominoes(self):
        return [*super().dominoes(), self.oases.domino(49, "D D")]

    def lay_out(self, setup):
        return super().lay_out(setup).put(PRIZE, setup.number("prize", 100))

    def bonuses(self, state, seat):
        yield Bonus("prize", state.get(PRIZE))


PRIZE = kingdoms.Key("test-oases.prize", 0)


def test_a_users_pieces_and_set_up_are_written_in_the_grid(score):
    result = score("--rules test-oases --json", ann="Prize: 7\nC D+well dune", ben="C W W")
    assert (json.loads(result.out)["kingdoms"][0]["total"], result.err) == (9, "")
    assert score("--rules test-oases", ann="C D D").refused("depends on the prize in play")
    assert score("--rules test-oases", ann="C\nprize,7", ben="C\nprize=8").refused("ben.txt: its")
    assert score("--rules test-oases", ann="C\nprize: lots").refused("ann.txt: setup['prize']")


def test_grids_are_typed_one_after_another(run):
    sheet = json.loads(run("score --json", "C W1 W", "", "C", "M3 W").out)
    assert [(k["name"], k["total"]) for k in sheet["kingdoms"]] == [
        ("player 1", 2),
        ("player 2", 3),
    ]
    assert run("score").refused("There is no kingdom to score")


def test_a_wrong_row_is_asked_for_again_at_a_keyboard(run, monkeypatch):
    class Keyboard(io.TextIOWrapper):
        def isatty(self):
            return True

    monkeypatch.setattr(io, "TextIOWrapper", Keyboard)
    result = run("score", "W W", "", "C W1 F", "W Q", "W W", "", "")
    assert "write C for it. Type this kingdom again." in result.err
    assert "Type that row again.\nPlayer 1, row 2: " in result.err
    assert result.out.endswith("player 1 scores 3 points.\n")
    result = run("score --rules test-oases", "C W1 F", "", "", "prize: 100", "prize: 7")
    assert "from 0 to 99, not 100." in result.err
    assert result.out.endswith("player 1 scores 8 points.\n")
