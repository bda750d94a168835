import asyncio
import gc
import io
import os
import pickle
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from random import SystemRandom
from statistics import fmean
from types import ModuleType

import numpy as np
import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.running import batches
from kingdoms.running.library import library_mark
from kingdoms.simulation import SimulationError, compare, matchup
from kingdoms.simulation.archive import Archive
from kingdoms.simulation.matchup import make_matchup
from tests.simulation.toy import KEEP, ROLL, Toy, keeper, roller, run, toy


def test_every_figure_is_the_mean_of_the_games_had_again():
    total = {"total": lambda game: sum(game.outcome.scores)}
    report = run(bots=["random", roller, keeper], games=100, measures=total)
    outcomes = [report.game(n).outcome for n in range(100)]
    definitions = {
        "win_share": lambda o, s: (o.ranks[s] == 1) / o.ranks.count(1),
        "wins": lambda o, s: o.winners == (s,),
        "last": lambda o, s: not o.is_draw and o.ranks[s] == max(o.ranks),
        "score": lambda o, s: o.scores[s],
        "margin": lambda o, s: o.scores[s] - max(o.scores[:s] + o.scores[s + 1 :]),
    }
    assert any(o.is_draw for o in outcomes)
    for name, figure in definitions.items():
        for i in range(3):
            by_seat = fmean(figure(o, i) for o in outcomes)
            by_bot = fmean(figure(o, (i + n) % 3) for n, o in enumerate(outcomes))
            assert getattr(report.by_seat[i], name).value == pytest.approx(by_seat)
            assert getattr(report.by_bot[i], name).value == pytest.approx(by_bot)
    assert report.length.value == 3
    assert report.endings["tie"].value == fmean(o.reason == "tie" for o in outcomes)
    assert report.measures["total"].value == fmean(sum(o.scores) for o in outcomes)


def test_bots_move_one_seat_on_each_game():
    report = run(bots=[roller, keeper, keeper], games=4)
    rolled = [[a for _, a in report.game(n).history].index(ROLL) for n in range(4)]
    assert rolled == [0, 1, 2, 0]


def test_a_seed_fixes_the_games_and_a_longer_run_begins_with_them():
    assert run() == run() != run(seed=2)
    assert run(games=5).game(4) == run().game(4)
    assert run().by_bot[1].score.value == 3.35  # on every platform and version


def test_a_game_is_had_again_even_if_its_bot_is_unrepeatable():
    played = []
    report = run(
        bots=[lambda view, _: SystemRandom().choice(view.legal_actions)] * 2,
        games=600,
        measures={"kept": lambda game: played.append(game) or 0},
    )
    copy = pickle.loads(pickle.dumps(report))
    assert [report.game(n) for n in range(600)] == played
    assert (copy, copy.game(599)) == (report, played[599])
    with ThreadPoolExecutor(4) as threads:
        assert [*threads.map(report.game, range(600))] == played


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="It reads Linux's list of files.")
def test_only_a_large_archive_has_a_file_and_nothing_can_leave_that_behind():
    def files():
        paths = {os.path.realpath(entry) for entry in os.scandir("/proc/self/fd")}
        return {path for path in paths if not path.startswith("/proc")}

    before, small = files(), [Archive(["1 2 3"] * 20) for _ in range(50)]
    assert (files() - before, small[49][19]) == (set(), "1 2 3")
    large = Archive(f"{number} " * 200 for number in range(4000))
    (file,) = files() - before
    assert file.endswith("(deleted)")
    assert (large[0], large[3999]) == ("0 " * 200, "3999 " * 200)
    del large
    gc.collect()
    assert file not in files()


def test_a_full_disk_stops_the_run_with_the_games_so_far(monkeypatch):
    def small_archive():
        archive = Archive()
        archive._execute("PRAGMA max_page_count = 2")
        return archive

    monkeypatch.setattr("kingdoms.simulation.run.Archive", small_archive)
    with pytest.raises(SimulationError, match="moves: database or disk is full") as caught:
        run(games=2000)
    report = caught.value.report
    assert report.game(report.games - 1).is_over


@pytest.mark.parametrize("number", [-1, 40, 1.0, True, "0"])
def test_only_the_runs_games_can_be_had(number):
    with pytest.raises(kingdoms.KingdomsError, match="games are 0 to 39"):
        run().game(number)


def test_compare_plays_the_same_seeds_on_both_sides():
    bots = ["random", roller]
    change = compare(Toy, toy(head_start=2), bots, games=40, seed=1, workers=1)
    assert (change.a, change.b) == (run(), run(toy(head_start=2)))
    assert all(change.a.game(n).setup == change.b.game(n).setup for n in range(40))
    score = change.by_seat[0].score
    assert (score.low, score.value, score.high) == (2, 2, 2)
    assert change.by_seat[0].win_share.low > 0 > change.by_seat[1].win_share.high
    same = compare(Toy, Toy, bots, games=40, seed=1, workers=1)
    assert {(r.estimate.low, r.estimate.high) for r in same.rows()} == {(0, 0)}


def test_an_ending_of_one_side_alone_is_compared_with_none():
    change = compare(Toy, toy(head_start=9), [keeper] * 2, games=9, seed=1, workers=1)
    assert {name: e.value for name, e in change.endings.items()} == {"highest": 1, "tie": -1}


def test_a_game_for_one():
    standing = run(bots=[keeper]).by_bot[0]
    assert (standing.wins.value, standing.last.value, standing.margin.value) == (1, 0, 0)


def test_endings_are_limited():
    @kingdoms.variant("test-many-endings")
    class Many(Toy):
        def outcome(self, state):
            outcome = super().outcome(state)
            return outcome and outcome.replace(reason=str(state.dice))

    endings = run(Many, ["random"] * 4, games=120).endings
    assert len(endings) == 51
    assert sum(each.value for each in endings.values()) == pytest.approx(1)


def test_bots_have_steady_names():
    class Player:
        def __call__(self, view, rng, depth=0):
            return KEEP

    bots = [bot("mcts", iterations=2), keeper, Player(), partial(Player(), depth=2)]
    names = [standing.name for standing in run(bots=bots, games=1).by_bot]
    assert names == ["mcts:iterations=2", "keeper", "Player", "Player:depth=2"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *(({"games": n}, "games must be") for n in (0, -1, 1.5, True, "9", 10**12)),
        *(({"seed": n}, "seed must be") for n in (None, 1.5, "1", 10**5000)),
        *(({"workers": n}, "workers must be") for n in (0, -1, 10**6)),
        *(({"bots": b}, "bots must be a list") for b in ("random", keeper, None)),
        *(({"measures": m}, "measures must map") for m in (len, {"a": 1}, {1: len})),
        ({"measures": dict.fromkeys(map(str, range(33)), len)}, "32 measures at most"),
        ({"bots": [keeper, 3]}, "A bot is a name or a callable"),
        ({"bots": [keeper] * 5}, "players, not 5"),
        ({"bots": [keeper, "greedy"]}, "does not play test-keep-or-roll"),
        ({"rules": toy(players=3)}, "needs 3 bots, not 2"),
        ({"executor": "tcp://127.0.0.1:1"}, "executor must be"),
        ({"log": 3}, "log must be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wrong_arguments_are_refused(arguments, message):
    with pytest.raises(kingdoms.KingdomsError, match=message):
        run(**arguments)


def failing(fault, at=8):
    calls = count()

    def shaky(view, rng):
        return fault() if next(calls) == at else ROLL

    return shaky


def cancel(*arguments):
    raise asyncio.CancelledError


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda: 1 / 0, "failed in seat 1 in game 8: ZeroDivisionError"),
        (sys.exit, "failed in seat 1 in game 8: SystemExit"),
        (cancel, "failed in seat 1 in game 8: CancelledError"),
        (lambda: None, "played illegally in seat 1 in game 8"),
        (lambda: "fly", "played illegally .* 'fly' is no action"),
    ],
)
def test_a_faulty_bot_stops_the_run_with_its_name_and_the_record(fault, message):
    with pytest.raises(SimulationError, match=f"The bot shaky {message}") as caught:
        run(bots=["random", failing(fault)])
    error = caught.value
    assert (error.bot, error.report.games, error.report.is_complete) == ("shaky", 8, False)
    assert kingdoms.loads(error.record) == run().game(8).undo()
    assert error.record in error.__notes__[-1]
    assert "\n" not in str(error)


def test_a_cancelled_measure_or_rule_is_a_fault_too():
    with pytest.raises(SimulationError, match="The measure 'm' failed in game 0: CancelledError"):
        run(measures={"m": cancel})
    cancelling = kingdoms.variant("test-cancelling")(type("Cancelling", (Toy,), {"apply": cancel}))
    with pytest.raises(SimulationError, match="failed in game 0: CancelledError"):
        run(cancelling)


def test_a_bot_may_answer_in_notation():
    assert run(bots=["random", lambda view, rng: "ROLL"]).by_seat == run().by_seat


def test_faulty_rules_are_not_blamed_on_a_bot():
    @kingdoms.variant("test-broken-apply")
    class Broken(Toy):
        def apply(self, state, action):
            return {}["oops"]

    with pytest.raises(SimulationError, match=r"The rules .* failed in game 0: KeyError") as caught:
        run(Broken)
    assert (caught.value.bot, caught.value.report) == (None, None)


def test_an_endless_game_stops_the_run(monkeypatch):
    @kingdoms.variant("test-never-ends")
    class Endless(Toy):
        def apply(self, state, action):
            return state

    monkeypatch.setattr(matchup, "MAX_ACTIONS", 50)
    with pytest.raises(SimulationError, match="not over after 50 actions"):
        run(Endless)


@pytest.mark.parametrize("value", [None, "3", float("nan"), float("inf"), 10**400, [1]], ids=type)
def test_a_measure_must_give_a_number(value):
    with pytest.raises(SimulationError, match=r"The measure 'odd' failed in game 0.*not a number"):
        run(measures={"odd": lambda game: value})


def test_a_measure_may_give_numpy_values():
    found = run(measures={"yes": lambda _: np.True_, "two": lambda _: np.int8(2)}).measures
    assert found["yes"].low < found["yes"].value == 1
    assert found["two"].value == 2


def test_ctrl_c_leaves_the_report_so_far():
    report = run(bots=["random", failing(interrupt)])
    assert (report.games, report.is_complete) == (8, False)
    assert report.by_seat == run(games=8).by_seat
    assert "8 games (stopped early)" in str(report)
    with pytest.raises(KeyboardInterrupt):
        run(bots=["random", failing(interrupt, at=0)])


def test_progress_shows_on_a_terminal_alone(monkeypatch, capsys):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    run()
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(sys, "stderr", Terminal())
    run()
    assert "40 of 40 games" in sys.stderr.getvalue()


@pytest.mark.slow
def test_ten_times_the_games_take_no_more_memory(tmp_path):
    def peak(games):
        tracemalloc.start()
        try:
            run(games=games, log=tmp_path / "log")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    run(games=5, log=tmp_path / "log")
    assert peak(500) + 30_000 > peak(5000)  # the buffer of moves has yet to fill in the first


def test_a_missing_extra_gives_the_install_command():
    code = "import sys; sys.modules['loky'] = None; import kingdoms.bots, kingdoms.simulation"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stderr.strip().endswith('pip install ".[simulation]"')


def test_a_worker_with_another_library_or_a_stale_module_is_refused(tmp_path, monkeypatch):
    def fault(library=None, began=100):
        sender = batches.Sender(library or library_mark(), process=0, began=began)
        packed = pickle.dumps(sender) + pickle.dumps(make_matchup([Toy], [keeper], 1, None))
        answer = batches.play_batch(packed + os.urandom(8), 0, 1)
        return answer.why if isinstance(answer, batches.NotLoaded) else answer.fault

    module, path = ModuleType("my_rules"), tmp_path / "my_rules.py"
    module.__file__ = str(path)
    path.touch()
    os.utime(path, (10, 10))
    monkeypatch.setitem(sys.modules, "my_rules", module)
    monkeypatch.setattr(batches, "_imported", {})
    assert fault() is None
    assert "another version of kingdoms" in str(fault(library="other"))
    os.utime(path, (50, 50))
    assert "my_rules was edited" in str(fault())
    assert fault(began=20) is None  # an edit during the run changes nothing that it plays
