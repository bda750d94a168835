"""Games on a server, kept in SQLite, whatever carries the messages."""

import json
import random
import secrets
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import kingdoms
from kingdoms.bots import bot

Game = kingdoms.Game[Any, Any]


class StaleMove(kingdoms.KingdomsError):
    """The move answers a position that has passed."""


class Lobby:
    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(path, check_same_thread=False)
        self.db.execute("CREATE TABLE IF NOT EXISTS rooms (id PRIMARY KEY, seats, record)")
        self.lock = threading.Lock()
        self.rooms: dict[str, Room] = {}

    def create(self, spec: str, options: dict[str, Any], seats: list[dict[str, Any]]) -> "Room":
        """A new room. Each seat has a `name`, and perhaps a `bot`."""
        rules = kingdoms.ruleset(spec, **{**options, "players": len(seats)})
        seats = [
            {"name": seat.get("name"), "bot": seat.get("bot"), "token": secrets.token_urlsafe()}
            for seat in seats
        ]
        # Only these: a name with a dot or a slash would be read as a saved bot's file.
        known = ["random", "mcts", *rules.bots()]
        if any(seat["bot"] not in [None, *known] for seat in seats):
            raise kingdoms.KingdomsError(f"The bots are {', '.join(known)}.")
        room = Room(self, secrets.token_urlsafe(8), seats, kingdoms.new_game(rules))
        row = room.id, json.dumps(seats), kingdoms.dumps(room.game)
        with self.lock, self.db:
            self.db.execute("INSERT INTO rooms VALUES (?, ?, ?)", row)
        return self.rooms.setdefault(room.id, room)

    def find(self, id: str) -> "Room":
        with self.lock:
            if id not in self.rooms:
                query = self.db.execute("SELECT seats, record FROM rooms WHERE id = ?", [id])
                if not (row := query.fetchone()):
                    raise kingdoms.KingdomsError("There is no such room.")
                self.rooms[id] = Room(self, id, json.loads(row[0]), kingdoms.loads(row[1]))
            return self.rooms[id]


class Room:
    def __init__(self, lobby: Lobby, id: str, seats: list[dict[str, Any]], game: Game) -> None:
        self.lobby, self.id, self.seats, self.game = lobby, id, seats, game
        self.names = kingdoms.Names([seat["name"] for seat in seats])
        self.bots = {n: bot(seat["bot"]) for n, seat in enumerate(seats) if seat["bot"]}

    def seat_of(self, token: str) -> int | None:
        """The seat that a token opens. `None` is a spectator."""
        for number, seat in enumerate(self.seats):
            if secrets.compare_digest(seat["token"].encode(), token.encode()):
                return number
        return None

    def update(self, seat: int | None, since: int = 0) -> dict[str, Any]:
        """All that this seat may be sent."""
        game = self.game  # read once: it is immutable, so readers need no lock
        view = game.view(seat)
        return {
            "view": self.names.to_dict(view),
            "picture": self.names.svg(view),
            "events": self.names.to_dict(game.events(seat, since=since)),
            "next": len(game.history) + 1,
        }

    def pick(self, seat: int, words: list[str], clickable: list[str]) -> dict[str, Any]:
        """What some clicks mean. It plays nothing: the client sends the move as usual."""
        picked = kingdoms.pick(self.game, words, clickable=clickable, by=seat)
        return {
            "settled": self.names.to_dict(picked.settled),
            "fitting": self.names.to_dict(picked.fitting),
            "next": [*picked.next],
            "refusal": self.names.to_dict(picked.refusal),
        }

    def move(self, seat: int, action: Any, number: int) -> None:
        def play(game: Game) -> Game:
            if not is_fresh(game, seat, number):
                raise StaleMove("The game has moved on.")
            return game.play(action, by=seat)

        self._change(play)

    def leave(self, seat: int, reason: str = "") -> None:
        self._change(lambda game: game.leave(seat, reason))

    def let_bots_move(self) -> None:
        game = self.game
        for seat in self.bots.keys() & game.waiting:
            action = self.bots[seat](game.view(seat), random.Random())  # thinks outside the lock
            with suppress(StaleMove):
                self.move(seat, action, len(game.history) + 1)

    def _change(self, change: Callable[[Game], Game]) -> None:
        with self.lobby.lock:
            game = change(self.game)
            with self.lobby.db as db:
                row = kingdoms.dumps(game), self.id
                db.execute("UPDATE rooms SET record = ? WHERE id = ?", row)
            self.game = game


def is_fresh(game: Game, seat: int, number: int) -> bool:
    """Whether a seat that was asked for action `number` is still at that same choice."""
    history = game.history
    if not 0 < number <= len(history) + 1:
        return False
    for mover, _ in reversed(history[number - 1 :]):
        game = game.undo()
        if mover == seat or seat not in game.waiting:
            return False
    return True
