"""Servers for the tests, all on 127.0.0.1, and clients that speak to them."""

import asyncio
import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread
from unittest.mock import patch
from urllib.parse import urlsplit

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
from websockets.sync.client import connect

from kingdoms.cli.loading import loaded_bots, run_files
from kingdoms.core.stacking import registry
from kingdoms.server import Limits, create_app, listening

RULES = Path(__file__).with_name("rules.py")
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
PATIENCE = 120


def eventually(condition):
    """What the condition gives, once that is true."""
    until = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < until
        time.sleep(0.02)
    return found


class Server:
    def __init__(self, url, key):
        self.url, self.key, self.sockets = url, key, ExitStack()

    def request(self, method, path, body=None, **headers):
        parts = urlsplit(self.url)
        connection = HTTPConnection(parts.netloc, timeout=PATIENCE)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        try:
            connection.request(method, parts.path + path, data, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        finally:
            connection.close()
        return response

    def host(self, method, path, body=None):
        response = self.request(method, f"host/{path}", body, Authorization=f"Bearer {self.key}")
        return json.loads(response.text)

    def table(self, rules="shed", seats=("human", "human"), **order):
        answer = self.host("POST", "tables", {"rules": rules, "seats": seats, **order})
        assert "id" in answer, answer
        return answer["id"]

    def listed(self, id):
        return next(table for table in self.host("GET", "tables")["tables"] if table["id"] == id)

    def socket(self, id, **options):
        url = f"{self.url.replace('http', 'ws')}tables/{id}/socket"
        opened = connect(url, proxy=None, open_timeout=PATIENCE, max_queue=None, **options)
        return self.sockets.enter_context(opened)

    def guest(self, id, token=None):
        return Guest(self.socket(id), id, token)

    def seated(self, rules="shed", seats=("human", "human"), **order):
        """The people at a new table, whose game has begun."""
        id = self.table(rules, seats, **order)
        names = ["Ann", "Bo", "Cy", "Di"][: seats.count("human")]
        return [guest.sync() for guest in [self.guest(id).sit(name) for name in names]]


class Guest:
    """A page. It has the latest message of each type under that name, and all in `heard`."""

    def __init__(self, socket, id, token):
        self.socket, self.id, self.token = socket, id, token
        self.heard, self.events = [], []
        self.room = self.position = self.closed = self.review = None
        socket.send(json.dumps({"do": "hello", "token": token}))
        self.until(lambda: self.room or self.closed)

    def listen(self):
        self.heard.append(text := self.socket.recv(PATIENCE))
        message = json.loads(text)
        kind = message["type"]
        setattr(self, kind, message["token"] if kind == "token" else message)
        if kind == "position":
            self.events = self.events * message["isMore"] + message["events"]
        return message

    def until(self, condition):
        while not condition():
            self.listen()
        return self

    def answer(self):
        while (message := self.listen())["type"] not in ("done", "refused"):
            pass
        return message

    def ask(self, do, **rest):
        self.socket.send(json.dumps({"do": do, **rest}))
        return self.answer()

    def do(self, do, **rest):
        answer = self.ask(do, **rest)
        assert answer["type"] == "done", answer
        return answer

    def sync(self):
        """Hear all that has been sent so far."""
        self.ask("nothing")
        return self

    def sit(self, name):
        self.do("sit", name=name)
        return self

    @property
    def moves(self):
        return [move["notation"] for move in self.position["moves"]]

    def play(self, move=None):
        return self.ask("play", move=move or self.moves[0], step=self.position["step"])


def finish(*guests):
    """Have them make their first legal moves until the game is over."""
    while not guests[0].sync().position["outcome"]:
        for guest in guests:
            if guest.sync().moves:
                assert guest.play()["type"] == "done"
        if len(guests) == 1:
            guests[0].until(lambda: guests[0].moves or guests[0].position["outcome"])
    return [guest.sync() for guest in guests]


@contextmanager
def defining(*files):
    """Know the shipped names and those of these files, and none from other tests."""
    registry.everything()
    shipped = {name: part for name, part in registry._parts.items() if part.is_shipped}
    with patch.dict(registry._parts, shipped, clear=True), patch("sys.path", [*sys.path]):
        run_files([*files])
        yield
    registry._revision += 1


@contextmanager
def mounted(database, *files, urls=(), **limits):
    """A site under another app's path, in a thread. The server has it as `site`."""
    usual = {"bot_seconds": 0.01, "messages_a_second": 10_000, "requests_a_second": 10_000}
    with defining(*files):
        limited = Limits(**usual | limits)
        site = create_app(database=database, bots=loaded_bots, urls=urls, limits=limited)

    async def serve(listener):
        await runner.serve([listener])
        await site.aclose()

    runner = uvicorn.Server(listening.configured(Starlette(routes=[Mount("/games", site)])))
    with listening.listen("127.0.0.1", 0) as listener:
        server = Server(f"{listening.own_url(listener)}games/", site.host_key)
        server.site = site
        thread = Thread(target=asyncio.run, args=[serve(listener)])
        thread.start()
        try:
            with server.sockets:
                yield server
        finally:
            runner.should_exit = True
            thread.join()


@contextmanager
def command(folder, *arguments, port=0):
    """`kingdoms serve` as a process, which is killed at the end. Its errors go to `log`."""
    words = [sys.executable, "-m", "kingdoms", "serve", "--port", str(port), *map(str, arguments)]
    with (
        (folder / "log").open("a") as log,
        subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, stderr=log, text=True) as run,
    ):
        try:
            link = re.search(r"(http\S+)#key=(\S+)", run.stdout.readline())
            assert link, (folder / "log").read_text()
            server = Server(*link.groups())
            server.process, server.port = run, urlsplit(server.url).port
            with server.sockets:
                try:
                    yield server
                finally:
                    run.kill()
        finally:
            run.kill()
