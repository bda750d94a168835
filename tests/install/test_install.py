"""Installing as users do: into fresh venvs, away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import pytest

from tests.shipped import GAMES

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SIMULATE = "from kingdoms.simulation import simulate; bots = ['greedy', 'random']\n"
USES = {
    "testing": "from kingdoms.testing import check; check('kingdomino', size=3, players=2)",
    "simulation": SIMULATE
    + "simulate('kingdomino', bots, games=4, seed=1, workers=2).plot('a.png')",
    "dask": SIMULATE
    + "from distributed import Client\n"
    + "local = {'host': '127.0.0.1', 'protocol': 'tcp://', 'dashboard_address': '127.0.0.1:0'}\n"
    + "with Client(processes=False, **local) as client:\n"
    + "    simulate('kingdomino', bots, games=4, seed=1, executor=client)",
    "learning": "from kingdoms.bots import learn; learn('kingdomino', games=16, seed=1, workers=2)",
    "playtest": "from kingdoms.simulation import playtest\n"
    + "import kingdoms; small = kingdoms.ruleset('kingdomino', size=3)\n"
    + "assert playtest(small, games=10, workers=2).to_html().count('<img')",
    "tuning": "from kingdoms.simulation import tune\n"
    + "tune('game-of-kingdoms', {'hand_size': (3, 8)}, 'length=60', games=10, trials=2)",
    "server": "import asyncio; from kingdoms.server import create_app\n"
    + "from kingdoms.server.dealer import Dealer; from kingdoms.server import listening\n"
    + "async def use(site):\n"
    + "    listening.configured(site).load()\n"
    + "    assert await site.lobby.house.dealers.run(60, Dealer.choices)\n"
    + "    await site.aclose()\n"
    + "asyncio.run(use(create_app()))",
    "gymnasium": "from kingdoms.adapters.gymnasium import env; env('conquest').reset()",
    "pettingzoo": "from kingdoms.adapters.pettingzoo import env; env('conquest').reset()",
    "openspiel": "from kingdoms.adapters.openspiel import load; load('conquest').num_players()",
}


def run(folder, *command, check=True, **variables):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    result = subprocess.run(
        command, cwd=folder, env=env, capture_output=True, encoding="utf-8", timeout=600
    )
    assert not (check and result.returncode), result.stdout + result.stderr
    return result


class Venv:
    def __init__(self, folder):
        self.folder = folder
        self.scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        run(folder, sys.executable, "-m", "venv", "--without-pip", "venv")

    def pip(self, requirement):
        pip = [sys.executable, "-m", "pip", "--python", "venv"]
        run(self.folder, *pip, "install", "--quiet", requirement)
        return self

    def uv(self, requirement):
        """Far quicker than pip, for the large extras."""
        uv = [sys.executable, "-m", "uv", "pip"]
        run(self.folder, *uv, "install", "--python", "venv", requirement)
        return self

    def run(self, program, *arguments, **keywords):
        return run(self.folder, self.scripts / program, *arguments, **keywords)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(ROOT, sys.executable, "-m", "uv", "build", "--out-dir", folder)
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def bare(built, tmp_path_factory):
    return Venv(tmp_path_factory.mktemp("bare")).pip(built[1])


def test_the_archives_hold_the_whole_package_and_no_litter(built):
    source = ROOT / "src"
    found = (source / "kingdoms").rglob("*.*")
    files = {path.relative_to(source).as_posix() for path in found if path.suffix != ".pyc"}
    with tarfile.open(built[0]) as sdist, zipfile.ZipFile(built[1]) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info" not in name} == files
        assert "kingdoms/py.typed" in files
        pages = "table/board.html", "table/board.js", "table/table.css", "pages/host.html"
        assert {f"kingdoms/server/{name}" for name in pages} <= files
        assert any(name.endswith("/LICENSE") for name in wheel.namelist())
        assert not [name for name in sdist.getnames() if re.search(r"/\.(?!gitignore)", name)]


@pytest.mark.parametrize("game", GAMES)
def test_the_wheel_plays_saves_and_replays(bare, game):
    seats = "--seats", "strong:iterations=1,random"
    bare.run("kingdoms", "play", game, *seats, "--seed", "1", "--save", f"{game}.json")
    assert "all legal" in bare.run("python", "-m", "kingdoms", "replay", f"{game}.json").stdout
    assert "<svg" in bare.run("kingdoms", "replay", f"{game}.json", "--html", "-").stdout


def test_the_readmes_first_command_plays_a_whole_game(bare):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    arguments = re.search(r"\.venv/bin/kingdoms (play .*)", readme)[1].split()
    ending = bare.run("kingdoms", *arguments).stdout
    assert ". Scores: " in ending
    assert ending.count("total") == 4


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is no git checkout")
def test_a_git_url_installs_and_plays(tmp_path):
    venv = Venv(tmp_path).pip(f"git+{ROOT.as_uri()}")
    assert "Seat" in venv.run("kingdoms", "play", "ruthless", "--seats", "greedy,random").stdout


def test_every_extra_for_users_is_tried_alone():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert {*project["optional-dependencies"]} - {"benchmarks", "checks", "dev", "docs"} == {*USES}


@pytest.mark.parametrize("extra", USES)
def test_an_extra_works_alone(built, extra, tmp_path):
    venv = Venv(tmp_path).uv(f"kingdoms[{extra}] @ {built[1].as_uri()}")
    # With no other program to call on, as in a slim container.
    assert "Traceback" not in venv.run("python", "-c", USES[extra], PATH=str(venv.scripts)).stderr
    if extra == "simulation":
        missing = venv.run("kingdoms", "simulate", "kingdomino", "--scheduler", "x", check=False)
        assert missing.stderr.endswith('pip install ".[dask]"\n')


@pytest.mark.parametrize("extra", ["testing", "simulation", "learning", "pettingzoo", "openspiel"])
def test_a_missing_extra_gives_its_install_command(bare, extra):
    complaint = bare.run("python", "-c", USES[extra], check=False).stderr.splitlines()[-1]
    assert complaint.endswith(f'pip install ".[{extra}]"')


@pytest.mark.parametrize(
    ("command", "extra"), [("check", "testing"), ("simulate", "simulation"), ("serve", "server")]
)
def test_a_command_without_its_extra_says_so_in_one_line(bare, command, extra):
    (complaint,) = bare.run("kingdoms", command, "kingdomino", check=False).stderr.splitlines()
    assert complaint.endswith(f'pip install ".[{extra}]"')


def test_users_scripts_pass_strict_mypy(bare):
    left_out = "train", "wish"  # one needs other packages, and the other is untyped
    examples = [p for p in (ROOT / "docs/examples").rglob("*.py") if p.stem not in left_out]
    scripts = [shutil.copy(p, bare.folder) for p in (*examples, Path(__file__).with_name("app.py"))]
    python = shutil.which("python", path=bare.scripts)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", python]
    assert f"{len(scripts)} source files" in run(bare.folder, *mypy, *scripts).stdout
    bare.run("python", "app.py")
