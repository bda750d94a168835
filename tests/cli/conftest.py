"""Running the command line in the tests' own process, in an empty folder."""

import io
import sys
from typing import NamedTuple

import pytest

from kingdoms.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    def refused(self, words):
        return self.status != 0 and len(self.err.splitlines()) == 1 and words in self.err


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("sys.path", [*sys.path])
    for name in "FORCE_COLOR", "TTY_COMPATIBLE":
        monkeypatch.delenv(name, raising=False)

    def run(command, *typed):
        lines = "".join(f"{line}\n" for line in typed)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode()), "utf-8"))
        return Run(main(command.split()), *capsys.readouterr())

    return run
