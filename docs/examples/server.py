"""A game server for any ruleset. In this folder, run: uvicorn server:app"""

import asyncio
import json
import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from room import Lobby, Room, StaleMove
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool as in_thread
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

import kingdoms

lobby = Lobby(os.environ.get("ROOMS", "rooms.db"))
listeners: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
thinking: dict[str, asyncio.Task[None]] = {}


async def page(request: Request) -> Response:
    return FileResponse(Path(__file__).with_name("server.html"))


async def catalogue(request: Request) -> Response:
    return JSONResponse([entry.to_dict() for entry in kingdoms.catalogue()])


async def create(request: Request) -> Response:
    match parsed(await request.body()):
        case {"rules": str(spec), "options": dict(options), "seats": list(seats)} if all(
            isinstance(seat, dict) for seat in seats
        ):
            room = await in_thread(lobby.create, spec, options, seats)
            tokens = [None if seat["bot"] else seat["token"] for seat in room.seats]
            return JSONResponse({"id": room.id, "tokens": tokens}, 201)
    raise kingdoms.KingdomsError("Send rules, options and seats.")


def replay(request: Request) -> Response:
    room = lobby.find(request.path_params["id"])
    game = room.game
    return HTMLResponse(kingdoms.replay_page(game, names=room.names, reveal=game.is_over))


async def sit(socket: WebSocket) -> None:
    """The first message has a `token` and `since`. Then come clicks, moves or a goodbye."""
    await socket.accept()
    try:
        room = await in_thread(lobby.find, socket.path_params["id"])
        match parsed(await socket.receive_text()):
            case {"token": str(token), "since": int(since)} if since >= 0 and token.isascii():
                await serve(socket, room, room.seat_of(token), int(since))
            case _:
                raise kingdoms.KingdomsError("Send token and since first.")
    except kingdoms.KingdomsError as error:
        await socket.close(1008, str(error))
    except WebSocketDisconnect:
        return


async def serve(socket: WebSocket, room: Room, seat: int | None, since: int) -> None:
    listeners[room.id].add(news := asyncio.Event())
    sender = asyncio.create_task(send_updates(socket, room, seat, since, news))
    wake_bots(room)
    try:
        async for text in socket.iter_text():
            try:
                reply = await in_thread(obey, room, seat, parsed(text))
            except kingdoms.IllegalAction as refusal:
                await socket.send_json({"refusal": room.names.to_dict(refusal)})
            except StaleMove:
                news.set()
            else:
                if reply:
                    await socket.send_json(reply)
                else:
                    announce(room)
                    wake_bots(room)
    finally:
        listeners[room.id].discard(news)
        sender.cancel()


def obey(room: Room, seat: int | None, message: object) -> dict[str, Any] | None:
    """Change the game, or else give the answer to a question."""
    if seat is None:
        raise kingdoms.IllegalAction("spectator", "A spectator cannot play.")
    match message:
        case {"words": list(words), "clickable": list(clickable), "number": int(number)} if all(
            isinstance(word, str) for word in words + clickable
        ):
            return {"picked": room.pick(seat, words, clickable), "words": words, "number": number}
        case {"action": action, "number": int(number)}:
            room.move(seat, action, number)
        case {"leave": True}:
            room.leave(seat)
        case _:
            raise kingdoms.IllegalAction("unreadable", "Send action and number, words, or leave.")
    return None


async def send_updates(
    socket: WebSocket, room: Room, seat: int | None, since: int, news: asyncio.Event
) -> None:
    """Each client has a task of its own, so a slow one holds nobody up."""
    with suppress(WebSocketDisconnect):
        while True:
            news.clear()
            update = await in_thread(room.update, seat, since)
            await socket.send_json(update)
            since = update["next"]
            await news.wait()


def announce(room: Room) -> None:
    for news in listeners[room.id]:
        news.set()


def wake_bots(room: Room) -> None:
    async def think() -> None:
        while room.bots.keys() & room.game.waiting:
            await in_thread(room.let_bots_move)
            announce(room)

    if room.id not in thinking or thinking[room.id].done():
        thinking[room.id] = asyncio.create_task(think())


def parsed(text: str | bytes) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None


app = Starlette(
    routes=[
        Route("/", page),
        Route("/catalogue", catalogue),
        Route("/rooms", create, methods=["POST"]),
        Route("/rooms/{id}/replay", replay),
        WebSocketRoute("/rooms/{id}", sit),
    ],
    exception_handlers={
        kingdoms.KingdomsError: lambda request, error: JSONResponse({"error": str(error)}, 400)
    },
)
