"""A table's socket, and what each of its messages does."""

import asyncio
import json
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from kingdoms.core.support.value import put
from kingdoms.core.support.words import listing
from kingdoms.server import reading
from kingdoms.server.database import OVER, WAITING, Row, Seat, inserting
from kingdoms.server.dealer import Dealer
from kingdoms.server.limits import Allowance, Refused
from kingdoms.server.lobby import Lobby
from kingdoms.server.page import Page
from kingdoms.server.reading import Json
from kingdoms.server.room import Room

MAX_NAME = 30
MAX_COMMENT = 2_000
MAX_WORDS = 32
HELLO_SECONDS = 10
POLICY_VIOLATION = 1008
GONE = (WebSocketDisconnect, OSError, RuntimeError)  # the last is for sending after the close


async def attend(lobby: Lobby, socket: WebSocket) -> None:
    """Serve a page until it goes, or until there is a reason to close it."""
    limits = lobby.house.limits
    try:
        await socket.accept()
        try:
            page = await _greeted(socket, limits.message_bytes)
            with await lobby.room(socket.path_params["id"]) as room, lobby.one_more_page():
                await _serve(socket, room, page)
        except Refused as why:
            async with asyncio.timeout(HELLO_SECONDS):
                await socket.send_text(json.dumps({"type": "closed", **why.to_dict()}))
                await socket.close(POLICY_VIOLATION, why.rule)
    except GONE:
        return


async def _greeted(socket: WebSocket, most: int) -> Page:
    hello = {}
    with suppress(TimeoutError):
        hello = reading.parsed(await asyncio.wait_for(_receive(socket), HELLO_SECONDS), most)
    if hello.get("do") != "hello":
        raise Refused("unreadable", 'Send {"do": "hello"} first.')
    token = reading.text(hello, "token", 100) if hello.get("token") else None
    return Page(token and reading.digest(token))


async def _receive(socket: WebSocket) -> bytes:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return event.get("bytes") or (event.get("text") or "").encode(errors="replace")


async def _serve(socket: WebSocket, room: Room, page: Page) -> None:
    async def speak() -> None:
        with suppress(*GONE):
            while True:
                await socket.send_text(await page.unsent.get())

    async def listen() -> None:
        allowance = Allowance(room.house.limits.messages_a_second, 5)
        with suppress(WebSocketDisconnect):
            while True:
                page.send(await _answer(room, page, await _receive(socket), allowance))
                await asyncio.sleep(0)  # a flood of refused messages must not keep the loop

    tasks: list[asyncio.Future[Any]] = [page.closed]
    try:
        await room.alone(partial(_join, room, page))
        tasks += [asyncio.create_task(speak()), asyncio.create_task(listen())]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            if why := task.result():
                raise why
    finally:
        for task in tasks:
            task.cancel()
        room.part_with(page)


async def _answer(room: Room, page: Page, data: bytes, allowance: Allowance) -> Json:
    id = None
    try:
        try:
            message = reading.parsed(data, room.house.limits.message_bytes)
            id = reading.whole_or_none(message, "id", 0, 2**53)
        finally:
            allowance.spend("messages")
        if not (request := REQUESTS.get(reading.text(message, "do", 100))):
            raise Refused("unreadable", f"A message's do is {listing(REQUESTS, 'or')}.")
        answer = await room.alone(partial(request, room, page, message))
    except Refused as refusal:
        return {"type": "refused", "id": id, **refusal.to_dict()}
    return {"type": "done", "id": id, **(answer or {})}


async def _join(room: Room, page: Page) -> None:
    limits, seat = room.house.limits, room.seat_of(page)
    others = [other for other in room.pages if room.seat_of(other) == seat]
    # While a seat is open, whoever comes may be the one to take it.
    most = limits.spectators + sum(each.is_open for each in room.row.seats)
    if seat is None and len(others) >= most:
        raise Refused("table-full", f"A table takes {limits.spectators} spectators at most.")
    if seat is not None and len(others) >= limits.pages_a_seat:
        others[0].close(Refused("replaced", "Your seat is open in too many other pages."))
    if page.closed.done():
        return
    room.pages.append(page)
    if seat is not None and room.row.seats[seat].is_expected:
        await room.reseat(room.seated(seat, is_expected=False))
    else:
        await room.show([page])
    if seat is not None and room.row.status == OVER:
        query = "SELECT rating, comment FROM reviews WHERE id = ? AND seat = ?"
        for review in await room.house.database.read(query, room.row.id, seat):
            page.send({"type": "review", **dict(review)})


def _seat(room: Room, page: Page) -> int:
    if (seat := room.seat_of(page)) is None:
        raise Refused("spectator", "Only someone with a seat can do that.")
    return seat


def _check_over(room: Room) -> None:
    if room.row.status != OVER:
        raise Refused("not-over", "The game is not over.")


async def _sit(room: Room, page: Page, message: Json) -> None:
    seats, absent = room.row.seats, room.position.absent if room.position else ()
    name = " ".join(reading.text(message, "name", MAX_NAME).split())
    wanted = reading.whole_or_none(message, "seat", 0, len(seats) - 1)
    free = [n for n, s in enumerate(seats) if s.is_open and wanted in (n, None) and n not in absent]
    if room.seat_of(page) is not None:
        raise Refused("seated", "You have a seat already.")
    if not free or room.row.status == OVER:
        raise Refused("seat-taken", "That seat is taken. You can watch.")
    if not name:
        raise Refused("no-name", "Type your name first.")
    if any(name.casefold() == s.name.casefold() for n, s in enumerate(seats) if n != free[0]):
        raise Refused("name-taken", "Someone at this table has that name. Choose another.")
    token = secrets.token_urlsafe(32)
    page.token = reading.digest(token)
    # The token goes first, so that the page has it even if the server dies before it says more.
    page.send({"type": "token", "token": token})
    await room.reseat(room.seated(free[0], name=name, token=page.token, is_away=False))


async def _stand(room: Room, page: Page, message: Json) -> None:
    seat = _seat(room, page)
    if room.row.status != WAITING:
        raise Refused("begun", "The game has begun. You can leave it.")
    await room.reseat(put(room.row.seats, seat, Seat()))


async def _pick(room: Room, page: Page, message: Json) -> Json:
    seat, words = _seat(room, page), reading.texts(message, "words", MAX_WORDS)
    if room.row.status == WAITING:
        raise Refused("not-begun", "The game begins when every seat is taken.")
    return {"picked": await room.ask(Dealer.pick, seat, words)}


async def _play(room: Room, page: Page, message: Json) -> None:
    seat, move = _seat(room, page), reading.text(message, "move", 1_000)
    await room.play(seat, move, reading.whole(message, "step", 0, room.house.limits.actions))


async def _leave(room: Room, page: Page, message: Json) -> None:
    await room.play(_seat(room, page), None, 0)


async def _return(room: Room, page: Page, message: Json) -> None:
    if room.row.seats[seat := _seat(room, page)].is_away:
        await room.store(seats=room.seated(seat, is_away=False))
        await room.show([])


async def _rate(room: Room, page: Page, message: Json) -> None:
    seat = _seat(room, page)
    _check_over(room)
    rating = reading.whole_or_none(message, "rating", 1, 5)
    review = room.row.names[seat], rating, reading.text(message, "comment", MAX_COMMENT)
    query = "INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)"
    await room.house.database.write((query, (room.row.id, seat, *review)))
    room.house.news += 1
    for other in room.pages:  # or a click on a star there would send an empty comment
        if other is not page and room.seat_of(other) == seat:
            other.send({"type": "review", "rating": rating, "comment": review[2]})


async def _rematch(room: Room, page: Page, message: Json) -> Json:
    """Set the next table, which keeps each seat for whoever had it, unless they left and went."""
    _seat(room, page)
    _check_over(room)
    row, most = room.row, room.house.limits.rematches
    if not await room.house.database.read("SELECT id FROM tables WHERE id = ?", row.rematch):
        if row.rematches >= most:
            raise Refused("too-many-tables", f"After {most} rematches, the host sets a new table.")
        gone = {*(room.position.absent if room.position else ())} - {*map(room.seat_of, room.pages)}
        seats = tuple(
            Seat() if n in gone else Seat(s.name, s.bot, s.token, is_expected=bool(s.token))
            for n, s in enumerate(row.seats)
        )
        id, record = await room.house.new_id(), await room.ask(Dealer.rematch)
        following = Row(id, row.title, seats, row.clock, record, row.rematches + 1)
        await room.store(inserting(following), rematch=id)
        room.announce()
    return {"rematch": room.row.rematch}


REQUESTS: dict[str, Callable[[Room, Page, Json], Coroutine[Any, Any, Json | None]]] = {
    "sit": _sit,
    "stand": _stand,
    "pick": _pick,
    "play": _play,
    "leave": _leave,
    "return": _return,
    "rate": _rate,
    "rematch": _rematch,
}
