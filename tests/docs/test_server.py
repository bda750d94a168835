"""The guide's server, as a process of its own: it is played, killed, started again and played."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

from docs.tools.pages import DOCS

pytestmark = pytest.mark.slow


@contextmanager
def server(folder):
    pytest.importorskip("uvicorn")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        fd = listener.fileno()
        command = [sys.executable, "-m", "uvicorn", "server:app", "--fd", str(fd)]
        environment = os.environ | {"ROOMS": str(folder / "rooms.db")}
        with subprocess.Popen(command, cwd=DOCS / "examples", env=environment, pass_fds=[fd]) as p:
            try:
                yield listener.getsockname()[1]
            finally:
                p.kill()


def request(port, path, body=None):
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request("POST" if body else "GET", path, body and json.dumps(body))
    with connection.getresponse() as response:
        return response.status, response.read().decode()


class Player:
    def __init__(self, room, token):
        self.room, self.token, self.next, self.heard = room, token, 0, []

    @contextmanager
    def seated(self, port):
        client = pytest.importorskip("websockets.sync.client")
        url = f"ws://127.0.0.1:{port}/rooms/{self.room}"
        with client.connect(url, proxy=None, open_timeout=120) as self.socket:
            self.send(token=self.token, since=self.next)
            yield self

    def send(self, **message):
        self.socket.send(json.dumps(message))
        return self.listen()

    def listen(self):
        reply = json.loads(self.socket.recv(120))
        if "view" in reply:
            self.view, self.next = reply["view"], reply["next"]
            self.heard += reply["events"]
        return reply

    def play(self, moves):
        """Make so many moves, and wait to be asked for the next."""
        while not self.view["outcome"] and (moves or not self.view["legal_actions"]):
            if self.view["legal_actions"]:
                self.send(action=self.view["legal_actions"][0], number=self.next)
                moves -= 1
            else:
                self.listen()


def test_a_game_outlives_the_server(tmp_path):
    seats = [{"name": "<Ann>"}, {"name": "Bo"}, {"name": "Cy", "bot": "greedy"}]
    with server(tmp_path) as port:
        order = {"rules": "ruthless", "options": {}, "seats": seats}
        assert request(port, "/rooms", order | {"options": {"seed": 1}})[0] == 400
        assert request(port, "/rooms", order | {"seats": [1]})[0] == 400
        room = json.loads(request(port, "/rooms", order)[1])
        ann, bo, stranger = (Player(room["id"], t) for t in [*room["tokens"][:2], "guess"])
        with bo.seated(port):
            bo.send(leave=True)
            while not bo.view["absent"]:
                bo.listen()
        with ann.seated(port):
            ann.play(2)
        before = ann.view

    with server(tmp_path) as port:
        with ann.seated(port):
            assert ann.view == before
            assert ann.send(action="fly", number=ann.next)["refusal"]["rule"] == "unreadable"
            action = before["legal_actions"][0]
            clicks = {"words": [], "clickable": action["notation"].split(), "number": ann.next}
            assert ann.send(**clicks)["picked"]["fitting"] == before["legal_actions"]
            assert ann.send(**clicks | {"words": [1]})["refusal"]["rule"] == "unreadable"
            ann.play(10_000)
        assert ann.view["outcome"]["ranks"][1] == 3
        assert ann.heard[-1]["text"].startswith("Bo left.")
        with Player(room["id"], ann.token).seated(port) as again:
            assert again.heard == ann.heard
        with stranger.seated(port):
            assert stranger.view["seat"] is None
            assert stranger.send(leave=True)["refusal"]["rule"] == "spectator"
        status, page = request(port, f"/rooms/{room['id']}/replay")
        assert (status, "&lt;Ann&gt;" in page, "<Ann>" in page) == (200, True, False)
