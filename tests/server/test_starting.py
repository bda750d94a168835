"""Which files a server takes, and the arguments that it refuses before it starts."""

import asyncio
import os
import socket
import sqlite3
from contextlib import closing
from unittest.mock import Mock

import pytest

import kingdoms
from kingdoms.cli import main
from kingdoms.server import create_app, listening
from kingdoms.server.database import FORMAT, Database
from kingdoms.server.guard import checked_urls
from kingdoms.server.limits import Allowance, Refused
from tests.server.support import defining


def executed(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def newer(path):
    Database(path).close()
    executed(path, f"PRAGMA user_version = {FORMAT + 1}")


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (newer, "has format 2, which is newer"),
        (lambda path: path.write_text("my notes"), "is no database of a kingdoms server"),
        (
            lambda path: executed(path, "PRAGMA journal_mode = WAL; CREATE TABLE a (b)"),
            "is no data",
        ),
    ],
)
def test_a_newer_or_foreign_file_is_refused_and_untouched(tmp_path, make, words):
    make(tmp_path / "games.db")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(kingdoms.KingdomsError, match=words):
        Database(tmp_path / "games.db")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_cut_file_is_refused_and_untouched(tmp_path):
    Database(path := tmp_path / "games.db").close()
    path.write_bytes(cut := path.read_bytes()[:5000])
    with pytest.raises(kingdoms.KingdomsError, match="malformed"):
        Database(path)
    assert path.read_bytes() == cut


def test_one_server_at_a_time_has_a_file_which_is_its_owner_s_alone(tmp_path):
    path = tmp_path / "my games?.db"
    with closing(Database(path)), pytest.raises(kingdoms.KingdomsError, match="Another server"):
        Database(path)
    Database(path).close()
    assert os.name != "posix" or path.stat().st_mode & 0o077 == 0


def test_of_changes_that_are_written_together_each_is_whole_or_not_at_all(tmp_path):
    def adding(key):
        return "INSERT INTO playtests VALUES (?, '')", (key,)

    async def write(database):
        changes = [[adding("a")], [adding("b"), adding("a")], [adding("c")]]
        writes = (database.write(*statements) for statements in changes)
        return await asyncio.gather(*writes, return_exceptions=True)

    with closing(Database(tmp_path / "games.db")) as database:
        assert [*map(bool, asyncio.run(write(database)))] == [False, True, False]
        with closing(sqlite3.connect(tmp_path / "games.db")) as other:
            assert other.execute("SELECT key FROM playtests").fetchall() == [("a",), ("c",)]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"rules": "kingdominoes"}, "No game or variant"),
        ({"host_key": "short"}, "20 or more"),
        ({"urls": ["ftp://a.example"]}, "Write an address"),
        ({"database": "no/folder.db"}, "Cannot open the database"),
        ({"database": "."}, "Cannot open the database"),
    ],
)
def test_a_wrong_argument_makes_no_file(tmp_path, monkeypatch, arguments, words):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    with defining(), pytest.raises(kingdoms.KingdomsError, match=words):
        create_app(**arguments)
    assert [*tmp_path.rglob("*")] == [folder]


def test_addresses_are_read_as_a_browser_writes_them():
    given = ["Games.Example", "https://a.example:443/x/", " http://[::1]:80", "http://a.local:8000"]
    written = ["https://games.example/", "https://a.example/x/", "http://[::1]/"]
    assert checked_urls(given) == [*written, "http://a.local:8000/"]


def test_a_port_in_use_and_a_missing_extra_are_one_line_each(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with listening.listen("127.0.0.1", 0) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    monkeypatch.setattr("kingdoms.running.extras.find_spec", lambda name: name != "uvicorn")
    assert main(["serve"]) == 1
    in_use, missing = capsys.readouterr().err.splitlines()
    assert in_use.endswith("Try another --host or --port.")
    assert missing.endswith('pip install ".[server]"')
    assert not [*tmp_path.iterdir()]


def test_an_allowance_is_spent_and_comes_back(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("kingdoms.server.limits.monotonic", lambda: now[0])
    allowance = Allowance(2, 5)
    for wait, allowed in (0, 10), (1, 2), (1000, 10):
        now[0] += wait
        for _ in range(allowed):
            allowance.spend("messages")
        with pytest.raises(Refused, match="2 messages a second"):
            allowance.spend("messages")


def test_on_every_network_links_use_the_home_network_s_address(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wifi": "192.168.1.9", "off": "10.0.0.2"}
    addresses = {card: [Mock(family=socket.AF_INET, address=ip)] for card, ip in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {c: Mock(isup=c != "off") for c in cards})
    monkeypatch.setattr("socket.gethostname", lambda: "attic")
    listener = Mock(family=socket.AF_INET, getsockname=lambda: ("0.0.0.0", 8000))
    hosts = "192.168.1.9", "172.17.0.1", "attic.local", "attic"
    assert listening.network_urls(listener, "0.0.0.0") == [f"http://{h}:8000/" for h in hosts]
    assert listening.own_url(listener) == "http://127.0.0.1:8000/"
