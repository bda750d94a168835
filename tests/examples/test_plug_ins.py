"""Packages that add rulesets through the entry point, each tried in a Python of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "plug_in"
VARIANT = """
import kingdoms
from kingdoms.games.kingdomino import Kingdomino

@kingdoms.variant({!r})
class Mine(Kingdomino): ...
"""


def python(site, program):
    return subprocess.run(
        [sys.executable, "-c", f"import kingdoms, sys\n{program}"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(site), *sys.path])},
        capture_output=True,
        text=True,
    )


def plant(site, name, source):
    """A package as pip would leave it."""
    (site / f"{name}.py").write_text(source)
    (info := site / f"{name}-1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[kingdoms.rulesets]\n{name} = {name}\n")


@pytest.mark.slow
def test_the_example_installs_and_plays(tmp_path):
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
    subprocess.run([*install, tmp_path, EXAMPLE], check=True)
    result = python(
        tmp_path,
        "kingdoms.new_game('kingdomino')\n"
        "print('kingdoms_deep_mines' in sys.modules)\n"
        "setup = {'kingdoms': ['C M2 M', 'C W2 W'], 'deck': []}\n"
        "print(kingdoms.new_game('deep-mines', setup=setup).outcome.scores)",
    )
    assert (result.stdout, result.stderr) == ("False\n(8, 4)\n", "")


def test_importing_loads_no_game_and_no_plug_in(tmp_path):
    plant(tmp_path, "loud", "print('loaded')")
    result = python(
        tmp_path,
        "print([name for name in sys.modules if name.startswith('kingdoms.games')])\n"
        "kingdoms.new_game('kingdomino')\n"
        "print({'typer', 'rich', 'kingdoms.games.conquest'} & sys.modules.keys())",
    )
    assert result.stdout == "[]\nset()\n"


def test_a_broken_plug_in_warns_and_harms_nothing(tmp_path):
    plant(tmp_path, "broken", "1 / 0")
    plant(tmp_path, "sound", VARIANT.format("sound"))
    result = python(tmp_path, "print(kingdoms.ruleset('sound+no-discard'))")
    assert result.stdout == "kingdomino+sound+no-discard\n"
    assert "plug-in 'broken' (broken) did not load: division by zero" in result.stderr


def test_two_plug_ins_with_one_name_are_both_named(tmp_path):
    plant(tmp_path, "left", VARIANT.format("wanted"))
    plant(tmp_path, "right", VARIANT.format("wanted"))
    error = python(tmp_path, "kingdoms.ruleset('wanted')").stderr.splitlines()[-1]
    assert all(word in error for word in ("RulesetError", "left.Mine", "right.Mine", "'wanted'"))


def test_a_plug_in_cannot_take_a_shipped_games_name(tmp_path):
    plant(tmp_path, "thief", VARIANT.format("conquest"))
    result = python(tmp_path, "kingdoms.catalogue(); print(kingdoms.ruleset('conquest'))")
    assert result.stdout == "conquest\n"
    assert "rules.Conquest and thief.Mine claim the name 'conquest'" in result.stderr


def test_a_plug_in_takes_a_shipped_variants_name_and_none_costs_no_search(tmp_path):
    program = "print(kingdoms.ruleset('teams'), 'importlib.metadata' in sys.modules)"
    assert python(tmp_path, program).stdout == "game-of-kingdoms+teams False\n"
    plant(tmp_path, "mine", VARIANT.format("teams"))
    assert python(tmp_path, program).stdout == "kingdomino+teams True\n"
