"""Servers that are killed, rules that are edited or hang, and limits that are reached."""

import json
import signal
import subprocess
import sys

import psutil
import pytest

from kingdoms.games.conquest import Map
from tests.server.support import EXAMPLES, RULES, command, eventually, finish, mounted

pytestmark = pytest.mark.slow


def shed(guest):
    return guest.sync().play(f"shed {guest.position['clickable'][0]}")


def test_games_outlive_a_kill_and_an_edit_of_their_rules(tmp_path):
    (file := tmp_path / "mine.py").write_text(source := RULES.read_text())
    with command(tmp_path, "--load", file, "--load", EXAMPLES / "pig.py") as server:
        file.write_text("half written")  # which no worker that starts later may read
        kept, rested, pig, over = (
            server.seated(r) for r in ["resting", "resting", "pig", "resting"]
        )
        shed(kept[0])
        rested[0].play("rest")
        for guest in over * 2:
            shed(guest)
        eventually(lambda: any(g["rows"] for g in server.host("GET", "results")["groups"]))
        before, old_key = kept[1].sync(), server.key
        second = [sys.executable, "-m", "kingdoms", "serve", "--port", "0"]
        refused = subprocess.run(second, cwd=tmp_path, capture_output=True, text=True)
        assert (refused.returncode, "Another server" in refused.stderr) == (1, True)
        workers = psutil.Process(server.process.pid).children()
    eventually(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))

    need = 'kingdoms.need("tired", "No.", lambda state: False)'
    file.write_text(source.replace('{seat} rests.")', f'{{seat}} rests.", {need})'))
    with command(tmp_path, "--load", file) as server:
        ann, bo = (server.guest(guest.id, guest.token) for guest in kept)
        assert (bo.position["svg"], bo.events) == (before.position["svg"], before.events)
        finish(ann, bo)
        assert "tired" in eventually(lambda: server.listed(rested[0].id)["trouble"])["text"]
        stuck = server.guest(rested[0].id, rested[0].token)
        assert "now refuse a move in it (tired)" in stuck.room["trouble"]["text"]
        assert stuck.ask("play", move="rest", step=1)["rule"] == "no-replay"
        assert server.host("GET", f"tables/{stuck.id}/record")["actions"] == ["rest"]
        assert server.request("GET", f"tables/{stuck.id}/record").status == 403
        assert "file that defines pig" in server.guest(pig[0].id).room["trouble"]["text"]

        def versions():
            return [g["isCurrent"] for g in server.host("GET", "results")["groups"] if g["rows"]]

        eventually(lambda: versions() == [True, False])
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait() in (0, 130)
    assert not (tmp_path / "kingdoms.db-wal").exists()

    file.write_text(source)
    with command(tmp_path, "--load", file) as server:
        assert server.guest(stuck.id, stuck.token).play("rest")["type"] == "done"
        assert versions() == [False, True]
    log = (tmp_path / "log").read_text()
    assert not [word for word in (old_key, stuck.token, stuck.id, "Traceback") if word in log]


def test_a_rule_that_hangs_crashes_or_hoards_spoils_its_own_table_alone(tmp_path):
    with mounted(tmp_path / "games.db", RULES, rule_seconds=8) as server:
        hung, crashed, hoarding, sound = (server.seated(r) for r in ["mishaps"] * 3 + ["shed"])
        for guest in hung[0], (also := server.seated("mishaps")[0]):
            guest.socket.send(json.dumps({"do": "play", "move": "hang", "step": 0}))
        finish(*sound)
        assert not server.listed(also.id)["trouble"]  # it was still hanging
        assert hung[0].answer()["text"] == "The rules took more than 8 s."
        assert "rests for a minute" in hung[0].play("hang")["text"]
        assert crashed[0].play("crash")["text"] == "The rules crashed their process."
        if sys.platform == "linux":
            assert "MemoryError" in hoarding[0].play("hoard")["text"]
        finish(*server.seated())


def test_tables_pages_rates_and_idleness_have_limits(tmp_path):
    limits = {"open_tables": 1, "pages": 2, "messages_a_second": 1, "requests_a_second": 1}
    with mounted(tmp_path / "games.db", RULES, idle_seconds=3, **limits) as server:
        id, order = server.table(), {"rules": "shed", "seats": ["human"] * 2}
        assert server.host("POST", "tables", order)["rule"] == "too-many-tables"
        first, _, third = (server.guest(id) for _ in range(3))
        assert third.closed["rule"] == "server-full"
        assert "too-fast" in [first.ask("stand")["rule"] for _ in range(20)]
        assert 429 in [server.request("GET", "").status for _ in range(60)]
        assert first.until(lambda: first.closed).closed["rule"] == "idle"
        eventually(lambda: not server.site.lobby.rooms)


def test_people_s_figures_stand_beside_the_bots(tmp_path):
    with mounted(tmp_path / "games.db", EXAMPLES / "market.py", playtest_seconds=2) as server:
        options = {"size": 3, "match_games": 2}
        finish(*server.seated("market+match", options=options))
        finish(*server.seated("market", ["human", "greedy"], options={"size": 3}))

        def group(is_ready):
            return next(filter(is_ready, server.host("GET", "results")["groups"]), None)

        key = eventually(lambda: group(lambda each: each["tables"] == 2))["key"]
        server.host("POST", f"results/{key}/playtest")
        found = eventually(lambda: group(lambda each: each["playtest"] or each["failure"]))
    games = {column["title"]: column["games"] for column in found["columns"]}
    assert (found["failure"], games["People"], games["People with bots"]) == (None, 2, 1)
    rows = {row["label"]: row["cells"] for row in found["rows"]}
    assert float(rows["Times a game that “buy” was on offer"][2][0]) > 0
    assert found["playtest"]["verdict"]
    assert "rule_matters" in found["playtest"]["findings"]


def test_the_host_s_own_map_and_key_come_from_the_command_line(tmp_path, monkeypatch):
    borders = {"Aa": "Bb Cc", "Bb": "Aa Dd", "Cc": "Aa Dd", "Dd": "Bb Cc"}
    (file := tmp_path / "ring.json").write_text(json.dumps(Map(borders, homes="Aa Dd").to_json()))
    monkeypatch.setenv("KINGDOMS_HOST_KEY", key := "a-key-that-is-long-enough")
    with command(tmp_path, "conquest", "--map", file, "-o", "rounds=3") as server:
        file.unlink()
        assert server.key == "KEY"  # a key that lasts is not printed
        server.key = key
        assert server.host("GET", "choices")["chosen"]["options"] == {"rounds": 3}
        assert "Dd" in server.guest(server.table("conquest")).position["svg"]
        assert server.table("kingdomino")
