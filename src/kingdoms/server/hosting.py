"""The requests that only the host may make."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

import attrs
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kingdoms.core.stacking.building import MAX_PLAYERS, MAX_SPEC
from kingdoms.core.support.value import put
from kingdoms.server import reading
from kingdoms.server.database import OVER, Row, Seat, inserting
from kingdoms.server.dealer import Dealer
from kingdoms.server.limits import Refused
from kingdoms.server.lobby import Lobby
from kingdoms.server.reading import Json
from kingdoms.server.responses import as_json, as_record
from kingdoms.server.results import Results, sum_up
from kingdoms.server.room import describe_seat, for_player
from kingdoms.server.table.choices import HUMAN

Endpoint = Callable[[Request], Awaitable[Response]]

FINISHED_LISTED = 30
LONGEST_CLOCK = 3_600


class Hosting:
    """The host is whoever has the key. An address proves nothing: a tunnel's is 127.0.0.1 too."""

    def __init__(self, lobby: Lobby, key: str, urls: list[str]) -> None:
        self._lobby, self._house, self._urls = lobby, lobby.house, urls
        self._key = reading.digest(f"Bearer {key}")
        self._results = Results(lobby.house)
        self._has_looked = False

    def routes(self) -> list[Route]:
        endpoints: list[tuple[str, str, Endpoint]] = [
            ("GET", "choices", self._choices),
            ("GET", "tables", self._tables),
            ("POST", "tables", self._create),
            ("DELETE", "tables/{id}", self._delete),
            ("GET", "tables/{id}/record", self._record),
            ("POST", "tables/{id}/seats", self._reseat),
            ("GET", "results", self._groups),
            ("POST", "results/{key}/playtest", self._playtest),
        ]
        return [
            Route(f"/host/{path}", self._guarded(endpoint), methods=[method])
            for method, path, endpoint in endpoints
        ]

    def _guarded(self, endpoint: Endpoint) -> Endpoint:
        async def guarded(request: Request) -> Response:
            shown = reading.digest(request.headers.get("authorization", ""))
            if not secrets.compare_digest(shown, self._key):
                words = "This is the host's. Open the link that the server printed when it started."
                raise Refused("not-the-host", words, 403)
            return await endpoint(request)

        return guarded

    async def _body(self, request: Request) -> Json:
        most, body = self._house.limits.message_bytes, b""
        async for chunk in request.stream():
            if len(body := body + chunk) > most:
                break
        return reading.parsed(body, most)

    async def _choices(self, request: Request) -> Response:
        choices = await self._house.dealers.run(self._house.limits.rule_seconds, Dealer.choices)
        return as_json(choices | {"urls": self._urls})

    async def _tables(self, request: Request) -> Response:
        rows = await self._house.database.rows(FINISHED_LISTED)
        if not self._has_looked:
            self._has_looked = True
            self._house.tasks.start(self._look_over())
        return as_json({"tables": [*map(self._described, rows)], "news": self._house.news})

    async def _look_over(self) -> None:
        """Find the tables that no longer replay, and sum up any that the last server did not."""
        query = "SELECT id FROM tables WHERE summary IS NULL ORDER BY changed DESC"
        for (id,) in await self._house.database.read(query):
            with suppress(Refused), await self._lobby.room(id) as room:
                if room.row.status == OVER:
                    await sum_up(self._house, room.row)
                else:
                    await room.ask(Dealer.show, set())

    def _described(self, row: Row) -> Json:
        fault, _ = self._house.faults.get(row.id, (None, 0))
        return {
            "id": row.id,
            "title": row.title,
            "status": row.status,
            "seats": [*map(describe_seat, row.seats)],
            "clock": row.clock,
            "changed": row.changed,
            "outcome": row.outcome,
            "trouble": fault and fault.to_dict() | {"detail": fault.detail},
        }

    async def _create(self, request: Request) -> Response:
        order, house = await self._body(request), self._house
        spec, options = reading.text(order, "rules", MAX_SPEC), order.get("options", {})
        players = reading.texts(order, "seats", MAX_PLAYERS)
        clock = reading.whole_or_none(order, "clock", 1, LONGEST_CLOCK)
        if not isinstance(options, dict) or any(type(v) in (dict, list) for v in options.values()):
            raise Refused("unreadable", "The options must be an object of plain values.")
        if HUMAN not in players:
            raise Refused("bad-seat", "A table needs a person. For bots alone, use simulate.")
        dealt = await house.dealers.run(
            house.limits.rule_seconds, Dealer.deal, spec, options, players
        )
        seats: tuple[Seat, ...] = ()
        for player in players:
            seats += (for_player(None if player == HUMAN else player, seats),)
        row = Row(await house.new_id(), dealt.title, seats, clock, dealt.record)
        await house.database.write(inserting(row))
        return as_json(self._described(row), 201)

    async def _reseat(self, request: Request) -> Response:
        """Open a seat for the next person who comes, or give it to a bot. Its token is void."""
        order = await self._body(request)
        with await self._lobby.room(request.path_params["id"]) as room:
            seat = reading.whole(order, "seat", 0, len(room.row.seats) - 1)
            player = reading.text(order, "player", 100)

            async def reseat() -> None:
                seats = room.row.seats
                if room.row.status == OVER:
                    raise Refused("game-over", "The game is over.")
                await room.ask(Dealer.check_player, player)
                new = for_player(None if player == HUMAN else player, put(seats, seat, Seat()))
                new = attrs.evolve(new, has_had_bot=seats[seat].has_had_bot)
                await room.reseat(put(seats, seat, new))

            await room.alone(reseat)
            return as_json(self._described(room.row))

    async def _delete(self, request: Request) -> Response:
        with await self._lobby.room(id := request.path_params["id"]) as room:

            async def delete() -> None:
                await self._house.database.write(("DELETE FROM tables WHERE id = ?", (id,)))
                for page in room.pages:
                    page.close(Refused("no-table", "The host has deleted this table."))

            await room.alone(delete)
        self._house.faults.pop(id, None)
        self._house.news += 1
        return as_json({})

    async def _record(self, request: Request) -> Response:
        """The host may be playing too, so gets an unfinished record only if its game is broken."""
        fault, _ = self._house.faults.get(id := request.path_params["id"], (None, 0))
        is_broken = fault and fault.rule != "bot-failed"
        return as_record(await (self._lobby.row(id) if is_broken else self._lobby.finished(id)))

    async def _groups(self, request: Request) -> Response:
        return as_json({"groups": await self._results.groups()})

    async def _playtest(self, request: Request) -> Response:
        await self._results.start_playtest(request.path_params["key"])
        return as_json({}, 202)
