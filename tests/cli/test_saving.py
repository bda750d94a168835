"""No way of naming a file to `play` loses what was in it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import kingdoms
from kingdoms.cli import files
from kingdoms.cli.table import saving
from kingdoms.cli.table.saving import Saver

PLAY = "play kingdomino --seats human,random --seed 3"
FIRST, SECOND = (kingdoms.new_game("kingdomino", seed=seed) for seed in (1, 2))
FILE = Path("g.json")


def later(game):
    return game.play(game.legal_actions[0])


def folder():
    return {str(path): kingdoms.load(path) for path in Path().iterdir()}


@pytest.mark.parametrize(
    "data",
    [b"def mine(view, rng): ...\n", b'{"game": "chess"}', b"[1]", b"\x89PNG\x81", b"[" * 99_999],
    ids=["source", "other JSON", "a list", "a picture", "deep"],
)
def test_a_file_that_is_no_record_is_refused(run, data):
    FILE.write_bytes(data)
    assert run(f"{PLAY} --save g.json").refused("--overwrite")
    assert (FILE.read_bytes(), os.listdir()) == (data, ["g.json"])


def test_a_finished_record_is_replaced_only_when_told_and_never_if_read_only(run):
    kingdoms.save(FIRST.resign(0), FILE)
    assert run(f"{PLAY} --save g.json").refused("--overwrite")
    FILE.chmod(0o444)
    assert run(f"{PLAY} --save g.json --overwrite").refused("it is read-only")
    assert folder() == {"g.json": FIRST.resign(0)}
    FILE.chmod(0o644)
    assert run(f"{PLAY} --save g.json --overwrite").status == 0
    assert os.listdir() == ["g.json"]
    assert not kingdoms.load(FILE).is_over


def test_a_record_that_does_not_load_is_left_alone(run):
    text = json.dumps(json.loads(kingdoms.dumps(FIRST)) | {"variants": ["not-loaded"]})
    FILE.write_text(text)
    assert run(f"{PLAY} --save g.json").refused("--overwrite")
    assert FILE.read_text() == text


@pytest.mark.parametrize("flags", ["", "--save g.json"])
def test_undoing_a_finished_record_goes_on_in_a_new_file(run, flags):
    kingdoms.save(FIRST.resign(0), FILE)
    result = run(f"play --resume g.json --seats human,human {flags}", "undo", "1")
    assert result.err == "g.json holds a finished game, so this game is kept in g-2.json.\n"
    assert folder() == {"g.json": FIRST.resign(0), "g-2.json": later(FIRST)}


def test_a_rematch_keeps_the_names(run):
    run(f"{PLAY} --save g.json --names Ann,Bo", "resign", "y")
    assert json.loads(Path("g-2.json").read_text())["names"] == ["Ann", "Bo"]


def test_an_unfinished_record_is_set_aside_as_it_is(run):
    data = kingdoms.dumps(FIRST).encode("utf-16")
    FILE.write_bytes(data)
    FILE.chmod(0o600)
    assert "is now in g-2.json" in run(f"{PLAY} --save g.json").out
    assert Path("g-2.json").read_bytes() == data
    assert Path("g-2.json").stat().st_mode == FILE.stat().st_mode


def test_a_read_only_game_is_resumed_in_a_new_file(run):
    kingdoms.save(FIRST, FILE)
    FILE.chmod(0o444)
    result = run("play --resume g.json --seats human,human", "1")
    assert result.err == "g.json is read-only, so this game is kept in g-2.json.\n"
    assert folder() == {"g.json": FIRST, "g-2.json": later(FIRST)}


def test_resuming_into_another_file_or_the_same_one(run):
    kingdoms.save(FIRST, FILE)
    run("play --resume g.json --save h.json --seats human,human", "1")
    run("play --resume h.json --save ./h.json", "1")
    assert folder() == {"g.json": FIRST, "h.json": later(later(FIRST))}


def test_two_terminals_with_one_file_both_keep_their_games(run, capsys):
    one, two = Saver(None, {}), Saver(None, {})
    one.begin(FIRST, FILE), two.begin(SECOND, FILE)
    assert two.rescue(later(SECOND)) == FILE
    assert kingdoms.load(one.rescue(later(FIRST))) == later(FIRST)
    assert kingdoms.load(FILE) == later(SECOND)
    assert "g.json was changed from elsewhere" in capsys.readouterr().err


def test_a_file_that_another_terminal_has_resumed_is_not_tidied_away(run):
    one = Saver(None, {})
    one.keep(FIRST)
    run("play --resume kingdomino.json --seats human,human", "1")
    one.tidy()
    assert folder() == {"kingdomino.json": later(FIRST)}


def test_ctrl_c_just_after_a_write_is_not_taken_for_another_terminal(run, monkeypatch):
    def write_and_stop(*arguments):
        files.write_file(*arguments)
        raise KeyboardInterrupt

    saver = Saver(None, {})
    saver.begin(FIRST, FILE)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(saving, "write_file", write_and_stop)
        saver.keep(later(FIRST))
    assert saver.rescue(later(FIRST)) == FILE


@pytest.mark.skipif(os.name != "posix", reason="needs flock")
def test_nobody_else_may_write_between_the_look_and_the_write(run, monkeypatch):
    import fcntl

    def write(*arguments):
        handle = os.open(".", os.O_RDONLY)
        with pytest.raises(BlockingIOError):
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        os.close(handle)
        files.write_file(*arguments)

    monkeypatch.setattr(saving, "write_file", write)
    saver = Saver(None, {})
    saver.begin(FIRST, FILE), saver.keep(later(FIRST))
    assert folder() == {"g.json": later(FIRST)}


@pytest.mark.slow
def test_two_real_terminals(run):
    def start(seed):
        command = [sys.executable, "-m", "kingdoms", *PLAY.split()[:-1], seed, "--save", "g.json"]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        process = subprocess.Popen(command, text=True, **pipes)
        while "1)" not in process.stdout.readline():
            assert process.poll() is None
        return process

    for seed, process in [(seed, start(str(seed))) for seed in (1, 2)][::-1]:
        name = process.communicate("1\nquit\n")[0].split()[-1]
        assert kingdoms.load(name).setup == kingdoms.new_game("kingdomino", seed=seed).setup
    assert kingdoms.load(FILE).setup == SECOND.setup
