"""The real program, in a real terminal of 80×24."""

import os
import re
import select
import signal
import subprocess
import sys

import pytest

import kingdoms

termios = pytest.importorskip("termios")
WIPE = "\x1b[3J"


class Terminal:
    def __init__(self, folder, command, **environment):
        self.keys, screen = os.openpty()
        termios.tcsetwinsize(screen, (24, 80))
        unset = {"NO_COLOR", "COLUMNS", "LINES", "FORCE_COLOR"}
        inherited = {name: value for name, value in os.environ.items() if name not in unset}
        start = (
            "import os, runpy, signal; os.login_tty(os.dup(0));"
            "signal.signal(signal.SIGHUP, signal.SIG_DFL);"
            "signal.signal(signal.SIGINT, signal.default_int_handler);"
            "runpy.run_module('kingdoms', run_name='__main__')"
        )
        self.process = subprocess.Popen(
            [sys.executable, "-c", start, *command.split()],
            stdin=screen,
            stdout=screen,
            stderr=screen,
            cwd=folder,
            env=inherited | {"TERM": "xterm-256color"} | environment,
        )
        os.close(screen)

    def until(self, words, keys=""):
        os.write(self.keys, keys.encode())
        shown = b""
        while words.encode() not in shown:
            assert select.select([self.keys], [], [], 120)[0], shown
            shown += os.read(self.keys, 65536)
            assert b"Error" not in shown, shown
        return shown.decode("ascii")


@pytest.fixture
def terminal(tmp_path):
    opened = []
    yield lambda *given, **env: opened.append(Terminal(tmp_path, *given, **env)) or opened[-1]
    for each in opened:
        each.process.kill()
        each.process.wait()


def plain(text):
    return re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", text)


@pytest.mark.parametrize(
    "how",
    ["\x03", *(pytest.param(how, marks=pytest.mark.slow) for how in ["\x04", "close", "kill"])],
)
def test_no_way_of_leaving_loses_the_game(terminal, tmp_path, how):
    table = terminal("play kingdomino --seats human,random,random,random --seed 3")
    shown = table.until("seat 0> ")
    assert "\x1b[38;5" in shown
    assert len(shown.splitlines()) <= 24
    table.until("seat 0> ", "1\n")
    if how == "close":
        os.close(table.keys)
    elif how == "kill":
        table.process.send_signal(signal.SIGKILL)
    else:
        # Python's readline misses a signal that comes just as the prompt shows, so press again.
        os.write(table.keys, how.encode())
        while not select.select([table.keys], [], [], 5)[0]:
            os.write(table.keys, how.encode())
        assert "Traceback" not in table.until("kingdoms play --resume kingdomino.json")
    assert (table.process.wait(120) == 0) == (how == "\x04") or how == "close"
    assert len(kingdoms.load(tmp_path / "kingdomino.json").history) == 1


def test_people_never_see_each_others_hands(terminal):
    game = kingdoms.new_game("game-of-kingdoms", seed=3)
    command = "play game-of-kingdoms --seats human,human --seed 3"
    table = terminal(command, NO_COLOR="1", PYTHONIOENCODING="ascii")
    shown = table.until("Press Enter")
    for _ in range(4):
        seat, view = game.to_move, game.view(game.to_move)
        assert not re.search(r"\b[RBGY](\d+|[NQKH])\b", plain(shown.rpartition(WIPE)[2]))
        shown = table.until(f"seat {seat}> ", "\n")
        cards = {*re.findall(r"\w+", plain(shown))}
        assert {*map(str, view.hand)} <= cards
        assert not {*map(str, view.unseen)} & cards
        assert not re.search(r"\x1b\[[\d;]*m", shown)
        keys = ""
        while game.to_move == seat:
            game, keys = game.play(game.legal_actions[0]), keys + "1\n"
        shown = table.until("Press Enter", keys)
        assert WIPE in shown


def test_output_that_is_not_utf_8(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "kingdoms", "list"],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert b"7x7" in done.stdout


@pytest.mark.slow
def test_enter_plays_a_forced_move(terminal):
    table = terminal("play game-of-kingdoms --seats human,greedy,greedy --seed 2")
    table.until("seat 0> ")
    table.until("Press Enter for your only move.", "1\n1\n")
    table.until("Seat 0 is done.", "\n")


@pytest.mark.slow
def test_the_commands_run_without_docstrings_or_asserts(tmp_path):
    script = """
from kingdoms.cli import main
for command in [
    "--help",
    "list",
    "schema kingdomino",
    "play kingdomino --seats human,greedy --save g.json",
    "replay g.json",
    "check kingdomino -o size=3 -o players=2",
]:
    if main(command.split()):
        raise SystemExit(command)
"""
    done = subprocess.run(
        [sys.executable, "-OO", "-c", script],
        input="help\nhint\n1\n",
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "keeps every law" in done.stdout
