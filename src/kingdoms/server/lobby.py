"""A server's tables. Only those that are in use are in memory."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from kingdoms.server.database import OVER, Row
from kingdoms.server.dealer import Dealer, Table
from kingdoms.server.house import House
from kingdoms.server.limits import Fault, Refused
from kingdoms.server.room import Room

KEPT_REPLAYS = 4
REPLAY_SECONDS = 120


class Lobby:
    def __init__(self, house: House) -> None:
        self.house = house
        self.rooms: dict[str, Room] = {}
        self.pages = 0
        self._replays: dict[str, str] = {}
        self._replaying = asyncio.Lock()  # one at a time, which leaves workers for the bots

    async def row(self, id: str) -> Row:
        is_id = re.fullmatch(r"[\w-]{1,64}", id, re.ASCII)
        if not (is_id and (row := await self.house.database.row(id))):
            raise Refused("no-table", "There is no such table. Is the link whole?", 404)
        return row

    async def room(self, id: str) -> Room:
        """A table's room, to be held in a `with` at once."""
        if id not in self.rooms:
            room = Room(self.house, await self.row(id), partial(self._vacate, id))
            self.rooms.setdefault(id, room)
        return self.rooms[id]

    @contextmanager
    def one_more_page(self) -> Iterator[None]:
        if self.pages >= (most := self.house.limits.pages):
            raise Refused("server-full", f"This server takes {most:,} pages at most.")
        self.pages += 1
        try:
            yield
        finally:
            self.pages -= 1

    async def finished(self, id: str) -> Row:
        row = await self.row(id)
        if row.status != OVER:
            raise Refused("not-over", "The game is not over, so its secrets are kept.", 403)
        return row

    async def replay(self, id: str) -> str:
        """A finished game's page, with nothing hidden."""
        row, house = await self.finished(id), self.house
        async with self._replaying:
            if id not in self._replays:
                house.check_rested(id)
                table = Table(id, row.record, row.names)
                try:
                    page = await house.thinkers.run(REPLAY_SECONDS, Dealer.replay, table)
                except Fault as fault:
                    house.note(id, fault)
                    raise
                finally:
                    house.forget(id)
                self._replays = dict([*self._replays.items(), (id, page)][-KEPT_REPLAYS:])
            return self._replays[id]

    def _vacate(self, id: str) -> None:
        del self.rooms[id]
        self.house.forget(id)
