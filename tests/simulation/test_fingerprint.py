"""A log never answers for other code, and does not play its games again for the same."""

import importlib
import os
import shutil
import subprocess
import sys

import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.games.kingdomino import Kingdomino
from kingdoms.simulation.logs import identity
from kingdoms.simulation.logs.fingerprint import Fingerprint
from kingdoms.simulation.matchup import Matchup
from tests.simulation.toy import run

# Each part shows its number only when both dice are sixes, which no early game has.
CELL = """
import functools, pathlib, attrs, kingdoms
import sim_helper
from tests.simulation.toy import KEEP, ROLL, Toy

GLOBAL = {"points": {CONSTANT}}

@attrs.frozen
class Weights:
    weight: int = {FIELD}

@functools.cache
def cached():
    return {CACHED}

class Mixin:
    @property
    def _more(self):
        return {PROPERTY}

@kingdoms.variant("test-fingerprinted")
class Rule(Mixin, Toy):
    def outcome(self, state, default={DEFAULT}):
        outcome = super().outcome(state)
        if outcome and state.dice == (6, 6):
            from sim_lazy import LAZY

            read = int((pathlib.Path(sim_helper.__file__).parent / "points.txt").read_text())
            extra = sim_helper.points() + GLOBAL["points"] + Weights().weight + cached() + LAZY
            return outcome.replace(scores=(extra + self._more + default + read + {HOOK}, 0))
        return outcome

class Player:
    def __init__(self, odds):
        self.odds = odds

    def __call__(self, view, rng):
        return KEEP if rng.random() < self.odds / 50 else ROLL

def counting(points):
    return lambda game: points * (game.state.dice == (6, 6))

ARGUMENTS = {"rules": Rule, "bots": [Player({BOT})] * 2, "measures": {"m": counting({MEASURE})}}
"""
FILES = {
    "sim_helper.py": "import sim_deeper\ndef points(): return sim_deeper.DEEP + {HELPER}",
    "sim_deeper.py": "DEEP = {DEEPER}",
    "sim_lazy.py": "LAZY = {LAZY}",
    "points.txt": "{FILE}",
}
PLACES = "CONSTANT FIELD CACHED PROPERTY DEFAULT HOOK BOT MEASURE HELPER DEEPER LAZY FILE".split()  # noqa: SIM905
GAMES, SEED = 120, 1


def filled(text, edited):
    for place in PLACES:
        text = text.replace(f"{{{place}}}", "2" if place == edited else "1")
    return text


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    """Runs the cell anew, as after a restart, and then the simulation."""

    def forget():
        for name in FILES:
            sys.modules.pop(name.removesuffix(".py"), None)

    def go(edited=None, games=GAMES, logged=True, other=None):
        forget()
        for name, text in FILES.items():
            (tmp_path / name).write_text(filled(text, edited))
        importlib.invalidate_caches()
        cell = {"__name__": "__main__"}
        exec(filled(CELL, edited), cell)
        if other:
            cell["ARGUMENTS"]["bots"][1] = other
        path = tmp_path / "log" if logged else None
        return run(**cell["ARGUMENTS"], games=games, seed=SEED, log=path)

    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(tmp_path)
    yield go
    forget()


@pytest.fixture
def played(monkeypatch):
    numbers, play = [], Matchup.play
    monkeypatch.setattr(Matchup, "play", lambda matchup, n: numbers.append(n) or play(matchup, n))
    return numbers


@pytest.mark.parametrize("place", PLACES)
def test_an_edit_that_shows_in_no_early_game_is_refused(notebook, place, tmp_path):
    assert notebook(games=8, logged=False).by_seat == notebook(place, games=8, logged=False).by_seat
    notebook()
    kept = (tmp_path / "log").read_bytes()
    with pytest.raises(kingdoms.KingdomsError, match=r"other code, and game \d+ now goes"):
        notebook(place)
    assert (tmp_path / "log").read_bytes() == kept


def test_an_edit_that_changes_no_game_is_let_through(notebook):
    notebook(games=5)
    assert notebook("HOOK", games=6).games == 6


RULE = """
import kingdoms
from sim_points import points
from tests.simulation.toy import KEEP, Toy

EXTRA = 0

@kingdoms.variant("test-in-a-file")
class Rule(Toy):
    def outcome(self, state):
        outcome = super().outcome(state)
        if outcome and state.dice == (6, 6):
            return outcome.replace(scores=(points() + EXTRA, 0))
        return outcome

def steady(view, rng):
    return KEEP
"""
POINTS = "def points(): return 1"


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes the files, imports them as a new process would, and gives the main one."""

    def load(rule=RULE, points=POINTS):
        for name, text in ("sim_rule", rule), ("sim_points", points):
            (tmp_path / f"{name}.py").write_text(text)
            os.utime(tmp_path / f"{name}.py", (0, 0))
            sys.modules.pop(name, None)
        importlib.invalidate_caches()
        return importlib.import_module("sim_rule")

    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(tmp_path)
    yield load
    del sys.modules["sim_rule"], sys.modules["sim_points"]


def go(module, path, games=GAMES):
    return run(module.Rule, [module.steady, "random"], games=games, seed=SEED, log=path / "log")


def test_comments_and_a_restart_cost_no_game(project, played, tmp_path):
    go(project(), tmp_path, 5)
    go(project("# A comment.\n\n" + RULE), tmp_path, 6)
    assert played == [*range(6)]


def test_an_edit_that_changes_no_game_is_checked_once(project, played, tmp_path):
    go(project(), tmp_path, 5)
    for games in 6, 7:
        go(project(RULE + "def unused(): pass"), tmp_path, games)
    assert played == [*range(5), *range(6), 6]


def test_an_imported_file_and_a_value_that_was_set_count(project, tmp_path):
    go(project(), tmp_path)
    patched = project()
    patched.EXTRA = 1
    for module in patched, project(points="def points(): return 2"):
        with pytest.raises(kingdoms.KingdomsError, match="other code"):
            go(module, tmp_path)


@pytest.mark.parametrize(
    "more", ["import os", "import numpy", "def f(): open('x')", "def f(): import unheard_of"]
)
def test_files_that_may_read_from_outside_cannot_tell(project, more):
    assert Fingerprint([kingdoms.ruleset(project().Rule)]).tells_all
    assert not Fingerprint([kingdoms.ruleset(project(points=f"{POINTS}\n{more}").Rule)]).tells_all


def test_a_file_edited_since_its_import_cannot_tell(project, tmp_path):
    module = project()
    (tmp_path / "sim_points.py").write_text("def points(): return 2")
    assert not Fingerprint([module.steady]).tells_all


def test_a_later_release_checks_every_game(project, played, tmp_path, monkeypatch):
    first = go(project(), tmp_path, 20)
    monkeypatch.setattr(identity, "library_mark", lambda: "later")
    assert go(project(), tmp_path, 20).by_seat == first.by_seat
    assert played == [*range(20)] * 2


def test_a_release_that_mends_a_rule_reports_the_log_and_adds_nothing(tmp_path, monkeypatch):
    def small(games):
        return run(kingdoms.ruleset("kingdomino", size=3), ["random"] * 2, games=games, log=path)

    path = tmp_path / "log"
    first, kept = small(4), path.read_bytes()
    monkeypatch.setattr(identity, "library_mark", lambda: "later")
    monkeypatch.setattr(
        Kingdomino, "outcome", lambda *_: kingdoms.Outcome.ranked([1, 0], "at once")
    )
    with pytest.warns(UserWarning, match="reports 4 games of that release, and adds none"):
        assert small(5).by_seat == first.by_seat
    assert path.read_bytes() == kept


def test_a_bot_on_a_clock_resumes_in_a_notebook_but_an_edit_is_seen(notebook):
    clocked = bot("mcts", seconds=0.0002)
    first = notebook(other=clocked)
    assert notebook(games=GAMES + 1, other=clocked).game(39).history == first.game(39).history
    with pytest.raises(kingdoms.KingdomsError, match="other code"):
        notebook("BOT", other=clocked)


def test_a_fingerprint_is_the_same_in_another_process_and_folder(project, tmp_path):
    module = project()
    (tmp_path / "copy").mkdir()
    for name in "sim_rule.py", "sim_points.py":
        shutil.copy(tmp_path / name, tmp_path / "copy")
    script = (
        "import kingdoms, sim_rule\n"
        "from kingdoms.simulation.logs.fingerprint import Fingerprint\n"
        "print(Fingerprint([kingdoms.ruleset(sim_rule.Rule)]).mark)"
    )
    paths = [str(tmp_path / "copy"), *map(os.path.abspath, sys.path)]
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    mark = subprocess.check_output([sys.executable, "-c", script], env=variables, text=True)
    assert mark.strip() == Fingerprint([kingdoms.ruleset(module.Rule)]).mark
