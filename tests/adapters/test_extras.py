"""The adapters without their packages, and the training example without its own."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import kingdoms


@pytest.mark.parametrize(("extra", "module"), [("pettingzoo",) * 2, ("openspiel", "pyspiel")])
def test_a_missing_extra_gives_the_install_command(extra, module):
    program = f"import sys; sys.modules[{module!r}] = None; import kingdoms.adapters.{extra}"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stderr.splitlines()[-1].endswith(f'pip install ".[{extra}]"')


def test_the_training_example_measures_a_policy(tmp_path, monkeypatch):
    pytest.importorskip("pettingzoo")
    example = runpy.run_path(str(Path(__file__).parents[2] / "docs/examples/train.py"))
    monkeypatch.chdir(tmp_path)
    # `take` and `done` have the highest numbers, so one policy fights and the other gives up.
    assert example["win_share"](lambda seen, mask: mask.nonzero()[0][0], "random", 10) > 0.7
    assert example["win_share"](lambda seen, mask: mask.nonzero()[0][-1], "random", 10) == 0
    assert kingdoms.load("last-game.json").is_over
