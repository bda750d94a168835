"""One game on a server, whatever carries the messages."""

import random
import threading
from contextlib import suppress
from typing import Any

import kingdoms
from kingdoms.bots import Bot


class StaleMove(Exception):
    """The move answers a position that has passed."""


class Room:
    def __init__(self, game: kingdoms.Game[Any, Any], path: str) -> None:
        self.game, self.path = game, path
        self.bots: dict[int | None, Bot] = {}
        self.lock = threading.Lock()
        kingdoms.save(game, path)

    def update(self, seat: int | None, since: int = 0) -> dict[str, Any]:
        """All that this seat may be sent. `None` is a spectator."""
        game = self.game  # read once: it is immutable, so readers need no lock
        return {
            "view": game.view(seat).to_dict(),
            "events": [event.to_dict() for event in game.events(seat, since=since)],
            "next": len(game.history) + 1,
        }

    def move(self, seat: int, action: str, number: int) -> None:
        self._commit(seat, action, number)
        self._let_bots_move()

    def hand_over(self, seat: int, bot: Bot) -> None:
        self.bots[seat] = bot
        self._let_bots_move()

    def _commit(self, seat: int | None, action: kingdoms.Action | str, number: int) -> None:
        with self.lock:
            if number != len(self.game.history) + 1:
                raise StaleMove("The game has moved on.")
            game = self.game.play(action, by=seat)
            kingdoms.save(game, self.path)
            self.game = game

    def _let_bots_move(self) -> None:
        while bot := self.bots.get((game := self.game).to_move):
            action = bot(game.view(game.to_move), random.Random())  # thinks outside the lock
            with suppress(StaleMove):
                self._commit(game.to_move, action, len(game.history) + 1)
