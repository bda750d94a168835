"""The ASGI app: its routes, and its start and end."""

import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import partial
from string import Template
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import Receive, Scope, Send

from kingdoms.core.errors import KingdomsError
from kingdoms.server.guard import Guard, checked_urls
from kingdoms.server.guests import attend
from kingdoms.server.hosting import Hosting
from kingdoms.server.house import House
from kingdoms.server.limits import Limits, Refused
from kingdoms.server.lobby import Lobby
from kingdoms.server.menu import Menu
from kingdoms.server.responses import as_record, as_refusal, as_replay, source, static_files

SHORTEST_KEY = 20


class Site:
    """What `create_app` gives. A mounted app is told of no start, so it needs none."""

    def __init__(
        self, menu: Menu, database: str, urls: Iterable[str], host_key: str | None, limits: Limits
    ) -> None:
        self.urls = checked_urls(urls)
        self.host_key = secrets.token_urlsafe(24) if host_key is None else _checked_key(host_key)
        self.lobby = Lobby(House(menu, database, limits))
        self._files = static_files()
        self._host_page = source("pages", "host.html")
        board = source("table", "board.html")
        self._table_page = Template(source("pages", "table.html")).substitute(board=board)
        routes = [
            Route("/", self._host),
            Route("/static/{path:path}", self._static),
            Route("/tables/{id}", self._table),
            Route("/tables/{id}/record", self._record),
            Route("/tables/{id}/replay", self._replay),
            WebSocketRoute("/tables/{id}/socket", partial(attend, self.lobby)),
            *Hosting(self.lobby, self.host_key, self.urls).routes(),
        ]
        handlers: Any = {Refused: as_refusal}
        app = Starlette(routes=routes, exception_handlers=handlers, lifespan=self._lifespan)
        self._app = Guard(app, self.urls, limits.requests_a_second)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    async def aclose(self) -> None:
        """End the workers, and let go of the database."""
        await self.lobby.house.close()

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        self.lobby.house.dealers.warm_up()
        try:
            yield
        finally:
            await self.aclose()

    async def _host(self, request: Request) -> Response:
        return HTMLResponse(self._host_page)  # which is empty until its script shows the key

    async def _static(self, request: Request) -> Response:
        if not (found := self._files.get(request.path_params["path"])):
            raise Refused("no-file", "There is no such file.", 404)
        return Response(found[0], media_type=found[1])

    async def _table(self, request: Request) -> Response:
        await self.lobby.row(request.path_params["id"])
        return HTMLResponse(self._table_page)

    async def _record(self, request: Request) -> Response:
        return as_record(await self.lobby.finished(request.path_params["id"]))

    async def _replay(self, request: Request) -> Response:
        return as_replay(await self.lobby.replay(request.path_params["id"]))


def _checked_key(key: str) -> str:
    if len(key) < SHORTEST_KEY or not (key.isascii() and key.isprintable()) or " " in key:
        raise KingdomsError(
            f"The host's key must be {SHORTEST_KEY} or more ASCII characters, with no spaces."
        )
    return key
