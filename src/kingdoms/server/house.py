"""What all of a server's rooms share."""

import asyncio
import logging
import os
import secrets
from time import monotonic

from kingdoms.server.database import OVER, Database
from kingdoms.server.limits import Fault, Limits, Refused
from kingdoms.server.menu import Menu
from kingdoms.server.pool import Pool, Tasks

THINKERS = 8
MOST_DEALERS = 4
REST_SECONDS = 60

log = logging.getLogger("kingdoms.server")


class House:
    """The database, the workers and the limits.

    Attributes:
        dealers: The workers for moves, clicks and pictures, which people wait for.
        thinkers: The workers for bots, replays and figures.
        faults: The last thing that went wrong at each table, and when.
        summing: Held while a finished table is summed up, so that many at once take one worker.
        news: It rises whenever the host's figures may have changed.
    """

    def __init__(self, menu: Menu, database: str, limits: Limits) -> None:
        packed, memory = menu.packed(), limits.worker_megabytes
        dealers = min(max(os.cpu_count() or 1, 2), MOST_DEALERS)
        self.menu, self.limits = menu, limits
        self.dealers = Pool(packed, dealers, memory, is_patient=False)
        self.thinkers = Pool(packed, THINKERS, memory, is_patient=True)
        self.database = Database(database)
        self.tasks = Tasks()
        self.faults: dict[str, tuple[Fault, float]] = {}
        self.news = 0
        self.summing = asyncio.Lock()

    async def new_id(self) -> str:
        """An id for one more table, if there is room. It is the secret in the table's link."""
        query = "SELECT count(*), total(status != ?) FROM tables"
        ((stored, unfinished),), limits = await self.database.read(query, OVER), self.limits
        if stored >= limits.tables or unfinished >= limits.open_tables:
            words = (
                f"This server keeps {limits.tables:,} tables at most, {limits.open_tables:,} of "
                "them unfinished. Its host can delete some."
            )
            raise Refused("too-many-tables", words, 409)
        return secrets.token_urlsafe(12)

    def note(self, id: str, fault: Fault) -> None:
        """Keep a table's fault for the host's page, and tell the terminal if it is news."""
        if id not in self.faults or self.faults[id][0].args != fault.args:
            log.warning("Table %s...: %s %s", id[:4], fault, fault.detail)
        self.faults[id] = fault, monotonic()

    def check_rested(self, id: str) -> None:
        """Refuse a table whose rules have just hung, so that it cannot keep a worker busy."""
        fault, when = self.faults.get(id, (None, 0))
        if fault and fault.rule == "rules-hung" and monotonic() < when + REST_SECONDS:
            raise Refused(fault.rule, f"{fault} This table rests for a minute.", 409)

    def forget(self, id: str) -> None:
        self.dealers.forget(id)
        self.thinkers.forget(id)

    async def close(self) -> None:
        await self.tasks.cancel()
        await self.dealers.close()
        await self.thinkers.close()
        self.database.close()
