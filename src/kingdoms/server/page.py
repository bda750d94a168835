"""One open page at a table."""

import asyncio
import json

from kingdoms.server.limits import Refused

MOST_UNSENT = 100


class Page:
    """Each has its own queue, so a slow one holds nobody up.

    Attributes:
        token: The digest of the token that it has shown, if any.
        closed: Why it is to be closed, once it is.
    """

    def __init__(self, token: str | None) -> None:
        self.token = token
        self.unsent: asyncio.Queue[str] = asyncio.Queue()
        self.closed: asyncio.Future[Refused] = asyncio.get_running_loop().create_future()

    def send(self, message: str | dict[str, object]) -> None:
        if self.unsent.qsize() >= MOST_UNSENT:
            self.close(Refused("too-slow", "This page has fallen too far behind."))
        elif not self.closed.done():
            self.unsent.put_nowait(message if isinstance(message, str) else json.dumps(message))

    def close(self, why: Refused) -> None:
        if not self.closed.done():
            self.closed.set_result(why)
