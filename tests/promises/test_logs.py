"""A log written by a release opens in every later one. `logs/` has them, and their figures."""

import json
import shutil
import warnings
from pathlib import Path

import pytest

import kingdoms
from kingdoms.cli import main
from kingdoms.games.kingdomino import Bonus, Kingdomino
from kingdoms.simulation import compare, simulate
from kingdoms.simulation.seeds import seed_for
from tests.promises.house_rules import mended
from tests.promises.logs import house
from tests.promises.logs.runs import GAMES, SEARCHING, SMALL, STEADY

FOLDER = Path(__file__).with_name("logs")
FIGURES = json.loads((FOLDER / "figures.json").read_text(encoding="utf-8"))


def run(name, folder, games=GAMES):
    log = folder and folder / f"{name}.jsonl"
    if log and not log.exists():
        shutil.copy(FOLDER / log.name, log)
    return (STEADY | SEARCHING)[name](games=games, seed=1, workers=1, log=log)


def is_untouched(name, folder):
    return (folder / f"{name}.jsonl").read_bytes() == (FOLDER / f"{name}.jsonl").read_bytes()


@pytest.mark.filterwarnings("ignore:The log .* is from an earlier release")
@pytest.mark.parametrize("name", FIGURES)
def test_a_kept_log_gives_the_figures_that_it_gave(name, tmp_path):
    found = run(name, tmp_path)
    assert [row.estimate.value for row in found.rows()] == pytest.approx(FIGURES[name])
    assert found.is_complete
    assert getattr(found, "b", found).game(GAMES - 1).is_over


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["kingdomino", "cards", "house"])
def test_a_kept_log_resumes_to_the_result_of_an_unbroken_run(name, tmp_path):
    unbroken = run(name, None, GAMES + 2)
    assert run(name, tmp_path, GAMES + 1).games == GAMES + 1
    assert run(name, tmp_path, GAMES + 2) == unbroken


@pytest.mark.parametrize("name", SEARCHING)
def test_a_bot_that_has_changed_adds_no_game_to_a_kept_log(name, tmp_path):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        found = run(name, tmp_path, GAMES + 1)
    if found.is_complete:
        assert name != "clock"
        assert (found, said) == (run(name, None, GAMES + 1), [])
    else:
        assert (found.games, is_untouched(name, tmp_path)) == (GAMES, True)
        assert "played otherwise. This reports 10 games of that release" in str(said[0].message)


@pytest.mark.parametrize("name", ["house", "strong"])
@pytest.mark.parametrize("edit", ["variant", "bot"])
def test_a_kept_log_does_not_answer_for_a_users_edited_code(name, edit, tmp_path, monkeypatch):
    def bonuses(self, state, seat):
        return [*Kingdomino.bonuses(self, state, seat), Bonus("one-discard", 3)]

    if edit == "variant":
        monkeypatch.setattr(house.Logged, "bonuses", bonuses)
    else:
        last = lambda view, rng: view.legal_actions[-1]  # noqa: E731
        monkeypatch.setattr(house.fussy, "__code__", last.__code__)
    with pytest.raises(kingdoms.KingdomsError, match="these names but other code"):
        run(name, tmp_path)
    assert is_untouched(name, tmp_path)


def test_a_kept_log_with_a_secret_seed_goes_on_with_the_luck_that_it_began_with(tmp_path):
    whole = (FOLDER / "secret.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)
    (log := tmp_path / "log").write_text("".join(whole[:3]), encoding="utf-8")
    for games in 3, 4:
        simulate(SMALL, ["random"] * 2, games=games, seed=seed_for(None, log), workers=1, log=log)
    found = [json.loads(line)["results"][0] for line in log.read_bytes().splitlines()[1:]]
    assert found == [json.loads(line)["results"] for line in whole[1:]]


def test_a_kept_log_that_hides_its_seed_from_the_bots_resumes(tmp_path):
    def go(log):
        return simulate(SMALL, ["random"] * 2, games=5, seed=2**52, workers=1, log=log)

    assert go(shutil.copy(FOLDER / "hidden.jsonl", tmp_path)) == go(None)


def test_a_kept_log_of_a_rule_that_has_been_mended_is_reported_as_it_was(tmp_path):
    rules = kingdoms.ruleset("short-deck", mended.HeadStart)
    log = shutil.copy(FOLDER / "mended.jsonl", tmp_path)
    with pytest.warns(UserWarning, match="reports 10 games of that release, and adds none"):
        found = simulate(rules, ["greedy", "random"], games=11, seed=1, workers=1, log=log)
    assert [seat.score.value for seat in found.by_seat] == [-0.5, -0.5]
    assert sum(found.game(number).outcome.scores[1] for number in range(GAMES)) == -5
    assert is_untouched("mended", tmp_path)


def test_a_kept_log_of_a_stack_that_is_refused_is_reported_as_it_was(tmp_path, capsys):
    stack, log = "kept-first-seat+kept-second-seat", shutil.copy(FOLDER / "refused.jsonl", tmp_path)
    more = {"bots": ["greedy", "random"], "games": GAMES + 1, "seed": 1, "workers": 1}
    with pytest.warns(UserWarning, match="now refused. This reports 10 games of that release"):
        found = compare(SMALL, stack, log=log, **more)
    assert [seat.score.value for seat in found.b.by_seat] == pytest.approx([4.1, 5.1])
    assert found.b.game(GAMES - 1).is_over
    command = ["compare", "kingdomino", stack, "-o", "size=3", "--seats", "greedy,random"]
    assert main([*command, "--games", "10", "--workers", "1", "--json", "--log", log]) == 0
    assert json.loads(capsys.readouterr().out)["by_seat"] == found.to_dict()["by_seat"]
    assert is_untouched("refused", tmp_path)
    for other in tmp_path / "new", FOLDER / "cards.jsonl":
        with pytest.raises(kingdoms.RulesetError, match="_points"):
            compare(SMALL, stack, log=other, **more)


def test_a_kept_log_of_a_key_that_was_never_dealt_is_reported_as_it_was(tmp_path):
    rules = kingdoms.ruleset(mended.Goal, size=3)
    log = shutil.copy(FOLDER / "undealt.jsonl", tmp_path)
    with pytest.warns(UserWarning, match="reports 10 games of that release, and adds none"):
        found = simulate(rules, ["greedy", "random"], games=GAMES, seed=1, workers=1, log=log)
    assert [seat.score.value for seat in found.by_seat] == pytest.approx([26.9, 22.9])
