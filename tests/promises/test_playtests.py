"""A play-test's log opens in every later release. `playtests/` has them, and their figures."""

import json
import shutil
from pathlib import Path

import pytest

import kingdoms
from kingdoms.games.kingdomino import Bonus
from kingdoms.simulation import playtest
from tests.promises.house_rules import mended
from tests.promises.logs import house
from tests.promises.playtests.runs import GAMES, PLAYTESTS

FOLDER = Path(__file__).with_name("playtests")
FIGURES = json.loads((FOLDER / "figures.json").read_text(encoding="utf-8"))


def run(name, folder, games=GAMES):
    log = folder / f"{name}.jsonl"
    if not log.exists():
        shutil.copy(FOLDER / log.name, log)
    return PLAYTESTS[name.partition("-")[0]](games=games, workers=1, log=log)


@pytest.mark.slow
@pytest.mark.parametrize("name", FIGURES)
def test_a_kept_log_gives_the_figures_that_it_gave_and_takes_more_games(name, tmp_path):
    found, kept = run(name, tmp_path), FIGURES[name]
    assert (found.games, len(found.examples)) == (kept["games"], kept["examples"])
    assert {key: found.figures[key].value for key in kept["figures"]} == pytest.approx(
        kept["figures"]
    )
    if name == "house-1":  # every game is played again first, so one log will do
        assert run(name, tmp_path, GAMES + 1).games > found.games


def test_a_kept_log_does_not_answer_for_a_users_edited_rule(tmp_path, monkeypatch):
    monkeypatch.setattr(house.Logged, "bonuses", lambda *_: [Bonus("one-discard", 3)])
    with pytest.raises(kingdoms.KingdomsError, match="these names but other code"):
        run("house-1", tmp_path)
    assert (tmp_path / "house-1.jsonl").read_bytes() == (FOLDER / "house-1.jsonl").read_bytes()


def test_a_kept_log_of_a_rule_that_has_been_mended_is_reported_as_it_was(tmp_path):
    log = Path(shutil.copy(FOLDER / "mended-1.jsonl", tmp_path))
    found = playtest(kingdoms.ruleset("short-deck", mended.HeadStart), games=11, log=log)
    assert found.games == 150
    assert found.figures["length"].value == pytest.approx(55.7)
    assert found.figures["seat 0 wins, random"].value == pytest.approx(0.6)
    assert "do not replay under today's rules" in found.warnings[-1]
    assert log.read_bytes() == (FOLDER / log.name).read_bytes()


def test_a_kept_log_of_a_stack_that_is_refused_is_reported_as_it_was(tmp_path):
    log = Path(shutil.copy(FOLDER / "refused-1.jsonl", tmp_path))
    found = playtest("kept-first-seat+kept-second-seat", games=11, log=log)
    assert found.games == 150
    assert found.figures["margin"].value == pytest.approx(2.1)
    assert "adds none" in found.warnings[-1]
    assert log.read_bytes() == (FOLDER / log.name).read_bytes()
