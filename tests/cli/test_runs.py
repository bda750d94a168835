import json
import re
import shutil
import socket
import sys

import pytest
from matplotlib.figure import Figure

import kingdoms
from kingdoms.bots import bot
from kingdoms.cli import main, runs
from kingdoms.core.stacking.registry import everything
from kingdoms.simulation import simulate

TOY = "test-keep-or-roll"
QUICK = ["--games", "6", "--workers", "1"]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    import tests.simulation.toy  # noqa: F401

    everything()
    monkeypatch.setattr(
        "kingdoms.core.stacking.registry._parts", dict(kingdoms.core.stacking.registry._parts)
    )
    monkeypatch.chdir(tmp_path)


def test_simulate_prints_and_saves_the_report(capsys, tmp_path):
    seats = ["--seats", "mcts:iterations=3, Random,random"]
    files = ["--plot", "a.png", "--csv", "a.csv"]
    assert main(["simulate", TOY, *seats, *QUICK, "--seed", "0", *files]) == 0
    bots = [bot("mcts", iterations=3), "random", "random"]
    report = simulate(TOY, bots, games=6, seed=0, workers=1)
    assert capsys.readouterr() == (f"{report}\n", "")
    assert (tmp_path / "a.csv").read_text() == report.to_csv()
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("game", "name"), [("game-of-kingdoms", "greedy"), (TOY, "random")])
def test_the_default_seats(game, name, capsys):
    assert main(["simulate", game, "-o", "players=3", "--json", *QUICK]) == 0
    assert [each["name"] for each in json.loads(capsys.readouterr().out)["by_bot"]] == [name] * 3


def test_compare_gives_each_side_its_options(capsys):
    options = ["-o", "centre-castle-points=3", "-o", "size=7", "-a", "size=3", "-b", "size=5"]
    command = ["compare", "kingdomino", "centre-castle", "--seats", "random,random", "--json"]
    assert main([*command, *options, *QUICK]) == 0
    found = json.loads(capsys.readouterr().out)
    a, b = (found[side]["rules"]["options"] for side in "ab")
    assert (a["size"], b["size"], b["centre_castle_points"]) == (3, 5, 3)
    assert found["length"]["value"] == found["b"]["length"]["value"] - found["a"]["length"]["value"]


def test_a_loaded_variant_and_its_bot_reach_the_workers(tmp_path, capsys):
    from tests.running.test_runner import HOUSE_RULES

    (tmp_path / "mine.py").write_text(HOUSE_RULES)
    command = ["simulate", "test-pass", "--load", "mine.py", "--seats", "test-last,patient"]
    assert main([*command, "--games", "4", "--workers", "2", "--seed", "0", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["by_bot"][0]["score"]["value"] >= 14


def test_a_faulty_bot_gives_one_line_and_the_record(tmp_path, capsys):
    (tmp_path / "mine.py").write_text("def bad(view, rng): return 'fly' if view.seat else 'keep'")
    command = ["simulate", TOY, "--load", "mine.py", "--seats", "bad,random"]
    assert main([*command, *QUICK, "--seed", "0"]) == 1
    out, err = capsys.readouterr()
    message, record = err.splitlines()
    assert "The bot bad played illegally in seat 1 in game 1" in message
    assert kingdoms.loads(record).to_move == 1
    assert "1 game (stopped early)" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["simulate", TOY, "--seats", "random,gredy"], "Did you mean 'greedy'"),
        (["simulate", TOY, "--seats", "random,greedy"], "does not play"),
        (["simulate", TOY, "--games", "0"], "games must be"),
        (["simulate", TOY, "--plot", "a.doc"], "must end in"),
        (["simulate", TOY, "--plot", "no/a.png"], "no such folder"),
        (["simulate", TOY, "--csv", "."], "it is a folder"),
        (["simulate", TOY, "--csv", "a", "--log", "./a"], "a file of their own"),
        (["simulate", TOY, "--csv", "-", "--json"], "give --csv a file"),
        (["simulate", TOY, "--scheduler", " "], "needs an address"),
        (["compare", TOY, TOY, "-o", "headstart=1"], "Did you mean 'head_start'"),
        (["compare", TOY, TOY, "-b", "players=3"], "same number of players"),
    ],
)
def test_a_mistake_is_one_line_before_any_game(arguments, message, capsys):
    assert main(arguments) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


@pytest.mark.parametrize(
    ("flag", "name", "data"),
    [
        ("--csv", "scores.csv", b"name,score\nAnn,3\n"),
        ("--csv", "noted.csv", b"group,index,name,figure,value,low,high,my notes\n"),
        ("--plot", "logo.svg", b'<svg xmlns="http://www.w3.org/2000/svg"/>'),
        ("--plot", "rules.pdf", b"%PDF-1.4"),
        ("--plot", "other.png", None),
        ("--log", "notes.txt", b"notes"),
    ],
)
def test_no_flag_writes_over_a_file_that_is_not_its_own(flag, name, data, tmp_path, capsys):
    path = tmp_path / name
    path.write_bytes(data) if data else Figure(figsize=(1, 1)).savefig(path)
    before = path.read_bytes()
    for command in ["simulate", TOY], ["compare", TOY, TOY]:
        assert main([*command, *QUICK, flag, name]) == 1
        assert capsys.readouterr().out == ""
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("flag", "name", "edit"),
    [
        ("--csv", "a.csv", lambda data: data + b"bot,2,Ann,win_share,0.5,0.4,0.6\n"),
        ("--csv", "a.csv", lambda data: data.replace(b"random", b"Ann's bot")),
        ("--plot", "a.svg", lambda data: data.replace(b"</svg>", b"<text>See!</text></svg>")),
    ],
)
def test_an_edited_output_is_replaced_only_on_request(flag, name, edit, run, tmp_path):
    command, path = f"simulate {TOY} {' '.join(QUICK)} --seed 1 {flag} {name}", tmp_path / name
    assert run(command).status == 0
    written = path.read_bytes()
    path.write_bytes(edit(written))
    refusal = run(command)
    assert refusal.refused("--overwrite")
    assert (refusal.out, path.read_bytes()) == ("", edit(written))
    assert run(f"{command} --overwrite").status == 0
    assert path.read_bytes() == written


def test_a_report_saves_over_nothing_but_its_own_output(tmp_path):
    report = simulate(TOY, ["random"], games=2, seed=1, workers=1, log="run.jsonl")
    assert report.to_csv("a.csv") == report.to_csv("a.csv")
    shutil.copy("a.csv", "kept.csv")
    for save, name in [
        (report.to_json, "a.csv"),
        (report.to_csv, "kept.csv"),
        (report.to_json, "run.jsonl"),
    ]:
        before = (tmp_path / name).read_bytes()
        with pytest.raises(kingdoms.KingdomsError, match="overwrite=True"):
            save(name)
        assert (tmp_path / name).read_bytes() == before
        assert save(name, overwrite=True) == (tmp_path / name).read_text()


def test_a_run_replaces_its_own_table_unless_that_is_read_only(tmp_path, capsys):
    assert main(["compare", TOY, TOY, *QUICK, "--csv", "a.csv"]) == 0
    assert main(["simulate", TOY, *QUICK, "--csv", "a.csv"]) == 0
    (tmp_path / "a.csv").chmod(0o444)
    assert main(["simulate", TOY, *QUICK, "--csv", "a.csv"]) == 1
    assert "read-only" in capsys.readouterr().err


CHEAT = """
import itertools
from kingdoms.simulation.deals import deal

NUMBERS = itertools.count()

def cheat(view, rng):
    die = deal(view.rules, 0, next(NUMBERS)).setup["dice"][view.seat]
    return "roll" if die > 3 else "keep"
"""


def test_a_users_bot_cannot_know_the_deals_unless_it_is_told_the_seed(tmp_path, capsys):
    def found(*more):
        command = ["simulate", TOY, "--load", "mine.py", "--seats", "cheat", "--workers", "1"]
        assert main([*command, "--games", "600", "--json", *more]) == 0
        return json.loads(capsys.readouterr().out)

    (tmp_path / "mine.py").write_text(CHEAT)
    told, fair = found("--seed", "0"), found("--log", "log")
    # It averages 4 if it knows its die, and 3.25 if not: each is seven standard errors from 3.62.
    assert told["by_bot"][0]["score"]["value"] > 3.62 > fair["by_bot"][0]["score"]["value"]
    assert fair == found("--log", "log") == found("--seed", str(fair["seed"]))
    assert found()["seed"] != fair["seed"]


def test_compare_prints_its_warnings_first(capsys):
    assert main(["compare", TOY, TOY, *QUICK]) == 0
    assert capsys.readouterr().out.startswith("Warning: A and B are the same rules.\n")
    assert main(["compare", TOY, TOY, *QUICK, "--csv", "-", "--seed", "5"]) == 0
    assert capsys.readouterr().err == "Warning: A and B are the same rules.\nThe seed is 5.\n"


def test_a_scheduler_needs_the_dask_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["simulate", TOY, "--scheduler", "tcp://127.0.0.1:1"]) == 1
    assert capsys.readouterr().err.endswith('pip install ".[dask]"\n')


@pytest.mark.slow
def test_a_scheduler_that_does_not_answer(monkeypatch, capsys):
    pytest.importorskip("distributed")
    monkeypatch.setattr(runs, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert main(["simulate", TOY, "--scheduler", address]) == 1
    assert capsys.readouterr().err.startswith("Error: No Dask scheduler answers")


@pytest.mark.parametrize(
    "command",
    [f"compare {TOY} {TOY}", f"playtest {TOY}", f"tune {TOY} --range head_start=0,1 --aim draws=0"],
)
def test_each_command_draws_a_seed_and_prints_it(command, run):
    command += " --games 2 --workers 1"
    first = run(command).out
    seed = re.search(r"seed\s+(\d+)", first)[1]
    assert int(seed) >= 2**32
    assert run(f"{command} --seed {seed}").out == first


def test_playtest_prints_its_verdict_and_writes_over_its_own_page_alone(run, tmp_path):
    command = f"playtest {TOY} -o head_start=9 -a head_start=0 --games 3 --workers 1"
    for _ in "12":
        assert run(f"{command} --html a.html").out.startswith(f"Verdict on {TOY}")
    assert json.loads(run(f"{command} --json").out)["against"]["options"]["head_start"] == 0
    (tmp_path / "a.html").write_text("<!doctype html>My page")
    assert run(f"{command} --html a.html").refused("left as it is")
    assert run(f"{command} --html b --log b").refused("a file of its own")


def test_tune_aims_at_a_function_of_a_loaded_file(run, tmp_path):
    (tmp_path / "mine.py").write_text("def top_score(game): return max(game.outcome.scores)")
    command = f"tune {TOY} --load mine.py --seats random,random --games 10 --workers 1 --seed 0"
    found = json.loads(run(f"{command} --range head-start=10,20,30 --aim top-score=23 --json").out)
    assert (found["options"], found["is_met"]) == ({"head_start": 20}, True)
    assert run(f"{command} --range head_start=1..x --aim draws=0").refused("Write a range")


@pytest.mark.parametrize(
    ("command", "module", "extra"),
    [("playtest", "lightgbm", "playtest"), ("tune --range a --aim b", "optuna", "tuning")],
)
def test_a_missing_extra_is_one_line(run, monkeypatch, command, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert run(f"{command} {TOY}").refused(f'pip install ".[{extra}]"')
