import re
from pathlib import Path

import pytest

import tests.bots.test_bots  # noqa: F401
from kingdoms.bots import bot
from kingdoms.bots.learning import fitting
from kingdoms.cli import main

GOOD = "a bot that took an hour"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def learn(*flags, games=100, out="nim.json"):
    command = ["learn", "test-last-stone", "--games", str(games), "--workers", "1", "--out", out]
    return main([*command, *flags])


def before_fit(monkeypatch, number, happening):
    fit, calls = fitting.fit, []

    def counted(*arguments):
        calls.append(None)
        if len(calls) == number:
            happening()
        return fit(*arguments)

    monkeypatch.setattr(fitting, "fit", counted)


def ctrl_c():
    raise KeyboardInterrupt


@pytest.mark.slow
def test_it_saves_a_bot_that_takes_a_seat(capsys):
    assert learn(out="nim") == 0
    assert "Name ./nim in --seats" in capsys.readouterr().out
    assert main(["play", "test-last-stone", "--seats", "./nim,random"]) == 0
    run = ["simulate", "test-last-stone", "--games", "2", "--workers", "1", "--seats"]
    assert main([*run, "./nim,random"]) == 0
    assert main([*run, "./nim,random", "-o", "stones=11"]) == 1
    assert "another setting of stones" in capsys.readouterr().err
    assert main([*run, "./nim:any-rules=yes,random", "-o", "stones=11"]) == 0
    assert main(["play", "test-last-stone", "--seats", "gone.json,random"]) == 1
    assert "Cannot read the bot 'gone.json'" in capsys.readouterr().err


@pytest.mark.slow
def test_it_prints_a_fresh_seed_that_repeats_the_study(capsys):
    assert learn(out="a.json") == learn(out="b.json") == 0
    first, second = re.findall(r"seed (\d+)", capsys.readouterr().out)
    assert first != second
    assert learn("--seed", first, "--overwrite", out="b.json") == 0
    assert bot("a.json") == bot("b.json")


def test_it_replaces_no_bot_unless_told_to(capsys):
    assert learn() == 0
    saved = Path("nim.json").read_bytes()
    assert learn() == 1
    assert "--overwrite" in capsys.readouterr().err
    assert Path("nim.json").read_bytes() == saved


def test_it_says_whose_moves_the_bot_makes(capsys):
    assert learn(games=300) == 0
    assert "It plays what it learned: the pupil finished ahead of random" in capsys.readouterr().out


def test_a_study_that_learned_nothing_replaces_nothing(capsys):
    Path("nim.json").write_text(GOOD)
    assert learn("--overwrite", games=1) == 0
    assert "It plays as random does: there was too little" in capsys.readouterr().out
    assert (Path("nim.json").read_text(), bot("nim-2.json").is_pupil) == (GOOD, False)


@pytest.mark.parametrize("lessons", [0, 1])
def test_a_stopped_study_replaces_nothing(monkeypatch, lessons):
    Path("nim.json").write_text(GOOD)
    before_fit(monkeypatch, lessons + 1, ctrl_c)
    assert (learn("--overwrite", games=1000) == 0) == bool(lessons)
    assert Path("nim.json").read_text() == GOOD
    assert [bot(path).games for path in Path().glob("nim-2.json")] == [70] * lessons


def test_a_file_that_comes_during_the_study_stays_and_so_does_the_bot(monkeypatch, capsys):
    before_fit(monkeypatch, 1, lambda: Path("nim.json").write_text(GOOD))
    assert learn() == 0
    assert "Name nim-2.json in --seats" in capsys.readouterr().out
    assert (Path("nim.json").read_text(), bot("nim-2.json").games) == (GOOD, 100)
