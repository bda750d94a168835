import csv
import io
import json
from xml.etree import ElementTree

import attrs
import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.simulation import Estimate, compare, tune
from tests.simulation.toy import Toy, keeper, roller, run, toy

ODD_NAMES = ["=1+1", " +A1", "-2", "@SUM(A1)", "\t=x", "a;=b", "<b>&$\\frac$", "\x1b[2J\r\n[red]"]


@pytest.fixture(scope="module")
def change():
    return compare(Toy, toy(head_start=1), [roller, keeper], games=200, seed=1, workers=1)


@pytest.fixture(scope="module")
def odd():
    return run(measures=dict.fromkeys(ODD_NAMES, lambda game: -1))


def test_the_table(change):
    lines = [line.split() for line in str(change.b).splitlines()]
    share = change.b.by_bot[0].win_share
    assert lines[0] == ["test-keep-or-roll,", "2", "players,", "head_start=1"]
    assert lines[3] == ["Bot", "win", "share", "wins", "last", "score", "margin"]
    assert lines[4][:2] == ["roller", f"{share.value:.1%}"]
    assert lines[5][:3] == [f"{100 * share.low:.1f}", "to", f"{100 * share.high:.1f}"]


def test_a_comparison_stars_the_clear_changes(change):
    rows = {line[:6]: line.split() for line in str(change).splitlines()}
    a, b, both = (each.by_seat[0].win_share for each in (change.a, change.b, change))
    assert rows["seat 0"][2:7] == [
        *(f"{100 * a.value:.1f}", "->", f"{b.value:.1%}"),
        *(
            f"{100 * both.value:+.1f}",
            f"±{100 * max(both.high - both.value, both.value - both.low):.1f}*",
        ),
    ]
    assert "*" not in rows["roller"][5]


@pytest.mark.parametrize("players", [2, 3, 4, 6])
@pytest.mark.parametrize("first", ["greedy", bot("mcts", iterations=1)])
def test_a_comparison_fits_a_terminal_and_numbers_the_bots_that_are_alike(players, first):
    bots = [first, *["greedy"] * (players - 1)]
    found = compare("short-deck", "short-deck+passing", bots, games=2, seed=1, workers=1)
    lines = str(found).splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) < 80
    assert any(line.startswith(f"seat {players - 1}") for line in lines)
    if players == 3:
        assert all(f"greedy #{n}" in text for n in (1, 2) for text in (str(found), str(found.a)))
        assert "greedy #2" in found._repr_html_()


def test_a_figure_that_never_varied_is_not_given_a_width_of_zero(change):
    assert "every game" in str(change.a)
    assert "+0.0 to +0.0" not in str(change) + change._repr_html_()
    assert "same: no game differed in it, though up to 1.8% of games might." in str(change)


def test_small_and_large_measures_keep_their_digits():
    text = str(run(measures={"small": lambda game: 0.00025, "large": lambda game: 3e30}))
    assert "0.00025" in text
    assert "3e+30" in text


def test_a_wide_table_keeps_every_name_and_figure_within_80_columns():
    name = "how many cards the loser is left holding when the game comes to its end"
    plain = run(measures={name: lambda game: game.outcome.scores[0]})
    wide = Estimate(-1234.5, -1239.5, -1230.5)
    long = attrs.evolve(
        plain.by_bot[0], name="mcts:iterations=200,depth=30", score=wide, margin=wide
    )
    lines = str(attrs.evolve(plain, by_bot=(long, plain.by_bot[1]))).splitlines()
    assert max(map(len, lines)) <= 80
    assert lines[lines.index(long.name) + 2].endswith("-1239.5 to -1230.5 -1239.5 to -1230.5")
    assert lines[lines.index(name) + 1].endswith(f"to {plain.measures[name].high:.1f}")


def test_json_holds_every_figure(change, tmp_path):
    data = json.loads(change.to_json(tmp_path / "c.json"))
    assert data == change.to_dict() == json.loads((tmp_path / "c.json").read_text())
    margin = change.by_seat[1].margin
    assert [*data["by_seat"][1]["margin"].values()] == [margin.value, margin.low, margin.high]
    assert data["b"]["rules"]["options"]["head_start"] == 1


def test_one_game_has_no_infinity_in_any_export():
    report = run(games=1)
    assert report.to_dict()["length"] == {"value": 2, "low": None, "high": None}
    assert "inf" not in (report.to_json() + report.to_csv() + str(report)).lower()


def test_csv_has_a_row_for_each_figure(change):
    rows = list(csv.DictReader(io.StringIO(change.to_csv())))
    assert len(rows) == 4 * 5 + 1 + 2
    assert [rows[3][key] for key in ("group", "index", "name", "figure")] == [
        *("bot", "0", "roller", "score")
    ]
    found = [float(rows[3][key]) for key in ("value", "a", "b")]
    assert found == [each.by_bot[0].score.value for each in (change, change.a, change.b)]


def test_names_are_never_formulas_in_csv(odd):
    rows = [row for row in csv.DictReader(io.StringIO(odd.to_csv())) if row["group"] == "measure"]
    names = [row["name"] for row in rows]
    assert names[:6] == ["'=1+1", "' +A1", "'-2", "'@SUM(A1)", "' =x", "a;'=b"]
    assert {row["value"] for row in rows} == {"-1.0"}


def test_names_stay_text_in_a_terminal_and_a_notebook(odd):
    assert not {"\x1b", "\r", "\t"} & {*str(odd)}
    page = ElementTree.fromstring(odd._repr_html_().replace("<br>", "<br/>"))
    assert "<b>&$\\frac$" in [cell.text for cell in page.iter("th")]


def test_a_page_holds_what_a_notebook_shows(change, tmp_path):
    page = change.to_html(tmp_path / "page.html")
    assert "<title>Comparison of test-keep-or-roll, 2 players with " in page
    assert change._repr_html_() in page == (tmp_path / "page.html").read_text(encoding="utf-8")
    assert '<th scope="col">wins</th>' in page
    assert "wins" not in str(change)


def test_names_stay_text_in_a_tuning():
    name = "<b>$x$\x1b[2j"
    found = tune(
        Toy,
        {"head_start": [0]},
        f"{name}=1",
        measures={name: lambda game: 1},
        bots=[roller] * 2,
        games=10,
        seed=0,
        workers=1,
    )
    assert "- <b>$x$?[2j: 100%" in str(found)
    page = ElementTree.fromstring(found._repr_html_())
    assert page.findtext(".//li").startswith("<b>$x$?[2j: 100%")
    assert "mathjax_ignore" in page.get("class")


def test_the_plot_draws_each_interval(change):
    axes = {each.get_title("left"): each for each in change.plot().axes}["Win share by seat"]
    (low, _), (high, _) = axes.collections[1].get_segments()[0]
    share = change.by_seat[1].win_share
    assert (low, high) == pytest.approx((100 * share.low, 100 * share.high))


@pytest.mark.slow
def test_a_plot_is_saved_whatever_the_names(tmp_path):
    figure = run(games=1, measures={"<b>&$\\frac$--\x00": lambda _: 1}).plot(tmp_path / "p.SVG")
    assert ElementTree.parse(tmp_path / "p.SVG").getroot().tag.endswith("svg")
    figure.set_layout_engine("none")  # it is laid out already
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_a_file_that_cannot_be_written(change, tmp_path):
    with pytest.raises(kingdoms.KingdomsError, match="Cannot write"):
        change.to_csv(tmp_path / "no" / "such.csv")
    with pytest.raises(kingdoms.KingdomsError, match="not a file's path"):
        change.to_json(1)
    with pytest.raises(kingdoms.KingdomsError, match=r"must end in \.png"):
        change.plot(tmp_path / "plot.doc")
