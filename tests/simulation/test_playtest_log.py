"""A play-test's log is whole or refused, and outlives the library that wrote it."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import kingdoms
from kingdoms.simulation import playtest, simulate
from kingdoms.simulation.logs import identity
from kingdoms.simulation.playtesting import casting, players, stages
from tests.simulation.planted import Idle
from tests.simulation.truths import Jackpot, Nothing

GAMES = 12


@pytest.fixture(scope="module", autouse=True)
def _small_searches():
    with pytest.MonkeyPatch.context() as patch:
        for name, value in ("MOST_STEPS", 4), ("FEWEST_STEPS", 4), ("PRACTICE", 2):
            patch.setattr(casting, name, value)
        yield


@pytest.fixture(scope="module")
def whole(tmp_path_factory, _small_searches):
    path = tmp_path_factory.mktemp("log") / "whole.jsonl"
    return go(path, seed=0).to_dict(), path.read_bytes()


@pytest.fixture
def log(whole, tmp_path):
    (tmp_path / "log.jsonl").write_bytes(whole[1])
    return tmp_path / "log.jsonl"


@pytest.fixture
def later(monkeypatch):
    monkeypatch.setattr(identity, "library_mark", lambda: "later")


def go(log, games=GAMES, **more):
    return playtest(Jackpot, games=games, log=log, **({"workers": 1} | more))


def counts(log):
    found = {}
    for entry in map(json.loads, log.read_text().splitlines()[1:]):
        found[entry["job"]] = found.get(entry["job"], 0) + len(entry["results"])
    return found


def test_a_cut_log_resumes_with_its_own_seed_to_the_unbroken_result(whole, log):
    found, data = whole
    log.write_bytes(data[: data.index(b'"habits"')].replace(b"\n", b"\r\n"))
    with ThreadPoolExecutor(2) as threads:
        assert go(log, workers=2, executor=threads).to_dict() == found
    assert go(log).to_dict() == found


@pytest.mark.slow
def test_a_resumed_run_plays_the_trials_that_it_had_chosen(tmp_path, monkeypatch):
    """By the time of the cut there are enough games to choose otherwise."""
    monkeypatch.setattr(stages, "scores_decide", lambda games: len(games) > 40)
    go(log := tmp_path / "log.jsonl", 42, seed=0)
    before, lines = counts(log), log.read_bytes().splitlines(keepends=True)
    last = max(n for n, line in enumerate(lines) if b', forecasts"' in line)
    log.write_bytes(b"".join(lines[:last]))
    go(log, 42)
    assert counts(log) == before


@pytest.mark.slow
def test_a_run_by_the_clock_that_is_over_is_only_reported(tmp_path):
    log = tmp_path / "log.jsonl"
    with ThreadPoolExecutor(1) as thread:
        call = partial(playtest, Idle, seed=0, workers=1, executor=thread, log=log)
        found, data = call().to_dict(), log.read_bytes()
        assert (call().to_dict(), log.read_bytes()) == (found, data)


@pytest.mark.parametrize(
    ("change", "why"), [({"seed": 1}, "seed 0, not 1"), ({"against": Nothing}, "it has rules")]
)
def test_the_log_of_another_play_test_is_refused(log, change, why):
    with pytest.raises(kingdoms.KingdomsError, match=why):
        go(log, **change)


def test_a_simulation_does_not_take_it_nor_it_a_simulations(log, tmp_path):
    with pytest.raises(kingdoms.KingdomsError, match="it is a play-test's"):
        simulate(Jackpot, ["random"] * 2, games=1, seed=0, log=log)
    simulate(Jackpot, ["random"] * 2, games=1, seed=0, log=tmp_path / "other")
    with pytest.raises(kingdoms.KingdomsError, match="it is a simulation's"):
        go(tmp_path / "other")


def test_a_line_that_is_dropped_moved_or_edited_is_named(whole, log):
    lines = whole[1].splitlines(keepends=True)
    for n in 1, 2, len(lines) // 2, len(lines) - 2:
        edited = lines[n].replace(b'"job":"', b'"job":"x')
        for middle in [lines[n + 1]], [lines[n + 1], lines[n]], [edited, lines[n + 1]]:
            log.write_bytes(b"".join([*lines[:n], *middle, *lines[n + 2 :]]))
            with pytest.raises(kingdoms.KingdomsError, match=f"damaged at line {n + 1}\\."):
                go(log)


def test_lines_that_are_there_twice_count_once(whole, log):
    lines = whole[1].splitlines(keepends=True)
    log.write_bytes(b"".join([line * 2 for line in lines] + lines[3:6]))
    assert go(log).to_dict() == whole[0]


@pytest.mark.parametrize(("kept", "why"), [(0, "not the log of a play-test"), (None, "damaged")])
def test_a_note_is_never_written_over(whole, log, kept, why):
    log.write_bytes(data := whole[1][:kept] + b"my notes")
    with pytest.raises(kingdoms.KingdomsError, match=why):
        go(log, GAMES + 1)
    assert log.read_bytes() == data


@pytest.mark.usefixtures("later")
def test_a_later_release_reports_it_untouched_and_adds_to_it(whole, log):
    assert (go(log).to_dict(), log.read_bytes()) == whole
    before = counts(log)
    go(log, GAMES + 1)
    assert counts(log)["all random"] == before["all random"] + 1


@pytest.mark.usefixtures("later")
def test_nothing_is_added_to_the_trial_of_a_player_who_has_changed(whole, log, monkeypatch):
    monkeypatch.setattr(players.Careless, "__call__", lambda _, view, rng: view.legal_actions[0])
    assert go(log).to_dict() == whole[0]
    for games in GAMES + 1, GAMES + 2:
        assert "No games were added to 1 trial" in " ".join(go(log, games).warnings)
        (careless,) = [count for name, count in counts(log).items() if "careless" in name]
        assert (counts(log)["all random"], careless) == (games, GAMES // 2)


@pytest.mark.usefixtures("later")
def test_nothing_is_added_once_a_release_has_changed_the_rules(whole, log, monkeypatch):
    monkeypatch.setattr(kingdoms.Outcome, "ranked", lambda *_: kingdoms.Outcome((1, 1), (0, 0), ""))
    found = go(log, GAMES + 1)
    assert (found.to_dict()["figures"], log.read_bytes()) == (whole[0]["figures"], whole[1])
    assert "do not replay under today's rules" in found.warnings[-1]


def test_an_edit_that_breaks_a_law_is_refused_though_every_game_replays(whole, log, monkeypatch):
    monkeypatch.setattr(Jackpot, "FLAG", 1, raising=False)
    monkeypatch.setattr(stages.Check, "play", lambda *_: "A law is broken.")
    with pytest.raises(kingdoms.KingdomsError, match="the check of the laws now goes otherwise"):
        go(log)
    assert log.read_bytes() == whole[1]
