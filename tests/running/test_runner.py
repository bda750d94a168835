import json
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from importlib.util import module_from_spec, spec_from_file_location

import attrs
import pytest

import kingdoms
from kingdoms.bots import bot, learn
from kingdoms.cli import main
from kingdoms.core.stacking.registry import everything
from kingdoms.running.runner import Runner
from kingdoms.running.schedule import Job
from kingdoms.simulation import SimulationError, compare
from tests.simulation.toy import ROLL, Toy, roller, run, toy

HOUSE_RULES = """
import attrs
import kingdoms
from kingdoms.bots import bot
from kingdoms.games.kingdomino import Bonus, Kingdomino

PASSED = kingdoms.Key[int]("test-pass.count", 0, public=True)

@attrs.frozen
class Wait(kingdoms.Action):
    pass

@kingdoms.variant("test-pass")
class Pass(Kingdomino):
    pass_points: int = 7

    def offers(self, state):
        return [*super().offers(state), *[Wait()] * (state.get(PASSED) < 2)]

    def apply(self, state, action):
        if isinstance(action, Wait):
            return state.put(PASSED, state.get(PASSED) + 1)
        return super().apply(state, action)

    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        yield Bonus("test-pass", self.pass_points * state.get(PASSED))

    def bots(self):
        return super().bots() | {"test-last": lambda: lambda view, rng: view.legal_actions[-1]}

def patient(view, rng):
    return bot("test-last" if rng.random() < 0.5 else "random")(view, rng)
"""

SCRIPT = """
from kingdoms.simulation import simulate

measures = {"waits": lambda game: game.state.get(PASSED)}
one, two = (
    simulate(Pass, [patient, "test-last"], games=12, seed=1, workers=workers, measures=measures)
    for workers in (1, 2)
)
assert one == two and one.game(11) == two.game(11)
print(two.measures["waits"].value)
"""


@pytest.fixture
def unimportable(tmp_path, monkeypatch):
    """A module that this process has and no worker can find."""
    (tmp_path / "rules.py").write_text(HOUSE_RULES)
    spec = spec_from_file_location("only_here", tmp_path / "rules.py")
    monkeypatch.setitem(sys.modules, "only_here", module_from_spec(spec))
    monkeypatch.setattr(
        "kingdoms.core.stacking.registry._parts", dict(kingdoms.core.stacking.registry._parts)
    )
    spec.loader.exec_module(sys.modules["only_here"])
    return sys.modules["only_here"]


@pytest.fixture(autouse=True, scope="module")
def _shipped_names():
    everything()  # loaded now, so that they outlast a test's own copy of the registry


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            host="127.0.0.1",
            n_workers=2,
            threads_per_worker=1,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            worker_dashboard_address=None,
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def dying_once(marker):
    """Kills its process part-way through a run, the first time only."""

    def roller(view, rng):
        if rng.random() < 0.05 and not marker.exists():
            marker.touch()
            os._exit(1)
        return ROLL

    return roller


def test_any_engine_gives_the_same_report_to_the_last_bit(monkeypatch):
    more = {"games": 900, "measures": {"third": lambda game: game.outcome.scores[0] / 3}}
    expected = run(**more)
    # By default all cores are used, so no game is played here.
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    monkeypatch.setattr("kingdoms.running.runner.play_numbers", None)
    pooled = run(**more, workers=None)
    assert (pooled, pooled.game(899)) == (expected, expected.game(899))
    with ThreadPoolExecutor(2) as threads:
        assert run(**more, workers=None, executor=threads) == expected
        assert threads.submit(int).result() == 0


@pytest.mark.slow
def test_a_scripts_variant_and_bots_reach_the_workers():
    command = [sys.executable, "-c", HOUSE_RULES + SCRIPT]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("2.0\n", "")


@pytest.mark.slow
def test_a_module_that_workers_cannot_import_is_sent_whole(unimportable):
    arguments = unimportable.Pass, [unimportable.patient, "random"]
    assert run(*arguments, games=6, workers=2) == run(*arguments, games=6)


def test_what_cannot_be_sent_is_refused():
    lock = threading.Lock()
    with pytest.raises(kingdoms.KingdomsError, match=r"cannot be sent.*Use one worker"):
        run(bots=[lambda view, rng: lock and ROLL] * 2, workers=2)


def test_a_fault_in_a_worker_is_reported_as_it_would_be_here():
    def shaky(view, rng):
        return ROLL if rng.random() > 0.02 else 1 / 0

    errors = []
    for workers in (1, 2):
        with pytest.raises(SimulationError, match="ZeroDivisionError") as caught:
            run(bots=["random", shaky], games=500, workers=workers)
        error = caught.value
        errors.append((str(error), error.bot, error.record, error.report))
    assert errors[0] == errors[1]
    assert "in shaky" in error.__notes__[0]


@pytest.mark.slow
def test_a_killed_workers_games_are_played_again(tmp_path):
    report = run(bots=["random", dying_once(tmp_path / "died")], games=200, workers=2)
    assert (tmp_path / "died").exists()
    assert report == run(games=200)


@pytest.mark.slow
def test_a_game_that_kills_every_worker_is_named(monkeypatch):
    monkeypatch.setattr("kingdoms.running.runner.ATTEMPTS", 2)

    def has_a_six(game):
        return game.setup["dice"][1] == 6

    clean = run(games=200)
    first = next(n for n in range(200) if has_a_six(clean.game(n)))
    fatal = {"fatal": lambda game: has_a_six(game) and os._exit(1)}
    with pytest.raises(SimulationError, match=f"game {first} was played alone") as caught:
        run(games=200, workers=2, measures=fatal)
    assert caught.value.report.by_bot == run(games=first).by_bot


@pytest.mark.slow
def test_among_several_jobs_the_game_that_kills_is_named(monkeypatch):
    monkeypatch.setattr("kingdoms.running.runner.ATTEMPTS", 1)

    @attrs.frozen
    class Counting:
        fatal: int | None

        def play(self, number):
            return os._exit(1) if number == self.fatal else number

    jobs = [Job("sound", Counting(None), 10**6), Job("fatal", Counting(0), 10**6)]
    with closing(Runner(2, None)) as runner, pytest.raises(kingdoms.KingdomsError) as caught:
        list(runner.batches(jobs))
    assert "game 0 of 'fatal' was played alone" in str(caught.value)


def test_a_fault_ends_its_own_job_and_says_where_it_was_raised():
    @attrs.frozen
    class Dividing:
        zero: int

        def play(self, number):
            return number + 0 // (number - self.zero)

    found, faults = {"a": [], "b": []}, []
    with ThreadPoolExecutor(2) as threads:
        jobs = [Job("a", Dividing(5), 50), Job("b", Dividing(-1), 50, first=10)]
        for job, batch in Runner(2, threads).batches(jobs):
            found[job.name] += batch.results
            faults += batch.fault.__notes__ if batch.fault else []
    assert found == {"a": [*range(5)], "b": [*range(10, 50)]}
    (note,) = faults
    assert ", in play" in note.rpartition("File ")[2]  # its source may follow


def test_an_executor_that_drops_its_work_is_an_error_with_the_report_so_far():
    class Dropping(ThreadPoolExecutor):
        def submit(self, play, data, start, stop):
            if start < 3:
                stops.append(stop)
                return super().submit(play, data, start, stop)
            future = Future()
            future.cancel()  # as shutdown(cancel_futures=True) does, which wakes no waiter
            return future

    stops = []
    with Dropping(1) as pool, pytest.raises(SimulationError, match="CancelledError") as caught:
        run(executor=pool)
    assert caught.value.report.by_bot == run(games=stops[-1]).by_bot


def test_a_closed_executor_is_a_clear_error():
    with ThreadPoolExecutor(1) as threads:
        pass
    with pytest.raises(SimulationError, match="workers failed after 0 games"):
        run(executor=threads)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends signals to a process group")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_command_resumes_to_the_same_result(how, tmp_path):
    log = tmp_path / "log"
    command = [sys.executable, "-m", "kingdoms", "simulate", "kingdomino", "--games", "1000000"]
    command += ["--seats", "random,random", "--seed", "1", "--workers", "2", "--json", "--log", log]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not (log.exists() and log.stat().st_size > 20_000):
            time.sleep(0.02)
        (os.killpg if how == "SIGINT" else os.kill)(process.pid, getattr(signal, how))
        out, err = process.communicate(timeout=60)  # which waits for the workers to go too
    arguments = "kingdomino", ["random", "random"]
    assert os.listdir(tmp_path) == ["log"]
    if how == "SIGINT":
        found = json.loads(out)
        assert (process.returncode, err, found["is_complete"]) == (130, b"", False)
        assert found["by_bot"] == run(*arguments, games=found["games"]).to_dict()["by_bot"]
    games = len(log.read_bytes().splitlines()) + 20
    assert run(*arguments, games=games, log=log) == run(*arguments, games=games)


@pytest.mark.slow
class TestDask:
    def test_it_gives_the_same_results(self, client):
        assert run(games=500, workers=None, executor=client) == run(games=500)
        arguments = Toy, toy(head_start=1), ["random", roller]
        here = compare(*arguments, games=50, seed=1, workers=1)
        assert compare(*arguments, games=50, seed=1, executor=client) == here

    def test_local_variants_and_bots_reach_it(self, client, unimportable):
        arguments = unimportable.Pass, [unimportable.patient, "random"]
        assert run(*arguments, games=6, executor=client) == run(*arguments, games=6)

    def test_a_bot_learns_on_it_as_it_does_here(self, client, tmp_path, monkeypatch):
        here = learn(Toy, games=140, seed=1, workers=1)
        monkeypatch.setattr("kingdoms.running.runner.play_numbers", None)  # so none is played here
        assert learn(Toy, games=140, seed=1, executor=client) == here
        command = ["learn", "test-keep-or-roll", "--games", "140", "--seed", "1"]
        command += ["--scheduler", client.scheduler.address, "--out", str(tmp_path / "bot.json")]
        assert main(command) == 0
        assert str(bot(tmp_path / "bot.json")) == str(here)

    def test_a_faulty_bot_is_named(self, client):
        with pytest.raises(SimulationError, match="played illegally") as caught:
            run(bots=[roller, lambda view, rng: "fly"], executor=client)
        assert len(kingdoms.loads(caught.value.record).history) == 1

    def test_the_command_takes_a_scheduler(self, client, capsys):
        command = ["simulate", "kingdomino", "--seats", "random,random", "--games", "20"]
        command += ["--seed", "1"]
        assert main([*command, "--scheduler", client.scheduler.address]) == 0
        there = capsys.readouterr().out
        assert main([*command, "--workers", "1"]) == 0
        assert capsys.readouterr().out == there

    def test_a_killed_workers_games_are_played_again(self, client, tmp_path):
        bots = ["random", dying_once(tmp_path / "died")]
        assert run(bots=bots, games=200, workers=None, executor=client) == run(games=200)
        assert (tmp_path / "died").exists()
