"""A table that is in use: its game, its pages, its bots and its clock."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

import attrs

from kingdoms.core.support.value import put
from kingdoms.server import results
from kingdoms.server.database import OVER, PLAYING, WAITING, Row, Seat, Statement, updating
from kingdoms.server.dealer import Dealer, Position, Table
from kingdoms.server.house import House
from kingdoms.server.limits import Fault, Refused
from kingdoms.server.page import Page

P = ParamSpec("P")
T = TypeVar("T")

PAUSE = (
    0.45  # a bot's least time for a move, as a share of `bot_seconds`, so that people can follow
)


class Room:
    """Whatever changes it holds its `lock`, and stores the change before any page hears of it.

    It lasts while something holds it: a page, a request or a task. Bots and the clock run only
    while it has a page.

    Attributes:
        position: Where the game stands, without its messages; `None` until it has been opened.
        trouble: Why the game cannot go on, until the next page tries again.
    """

    def __init__(self, house: House, row: Row, on_empty: Callable[[], object]) -> None:
        self.house, self.row, self._on_empty = house, row, on_empty
        self.lock = asyncio.Lock()
        self.pages: list[Page] = []
        self.position: Position | None = None
        self.trouble: Refused | None = None
        self._holds = 0
        self._is_thinking = False
        self._failed_bots: set[str | None] = set()
        self._deadlines: dict[int, float] = {}
        self._alarm: asyncio.TimerHandle | None = None
        self._stirred_at = time.monotonic()

    @property
    def table(self) -> Table:
        return Table(self.row.id, self.row.record, self.row.names)

    def __enter__(self) -> "Room":
        self._holds += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._holds -= 1
        if not self._holds:
            self._on_empty()

    def apart(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Do something to its end, and keep the room until then."""
        task = self.house.tasks.start(work)
        self.__enter__()
        task.add_done_callback(self.__exit__)
        return task

    async def alone(self, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Do something with the lock, and never by halves."""

        async def locked() -> T:
            async with self.lock:
                return await work()

        return await asyncio.shield(self.apart(locked()))

    def seat_of(self, page: Page) -> int | None:
        tokens = [seat.token for seat in self.row.seats]
        return tokens.index(page.token) if page.token and page.token in tokens else None

    def seated(self, seat: int, **changes: Any) -> tuple[Seat, ...]:
        """The seats, with one changed."""
        return put(self.row.seats, seat, attrs.evolve(self.row.seats[seat], **changes))

    async def ask(
        self, job: Callable[Concatenate[Dealer, Table, P], T], *given: P.args, **named: P.kwargs
    ) -> T:
        """What a dealer makes of this table."""
        house = self.house
        house.check_rested(self.row.id)
        try:
            return await house.dealers.run(
                house.limits.rule_seconds, job, self.table, *given, **named
            )
        except Fault as fault:
            house.note(self.row.id, fault)
            raise

    async def store(self, *also: Statement, **changes: Any) -> None:
        row = attrs.evolve(self.row, **changes, version=self.row.version + 1, changed=time.time())
        await self.house.database.write(*also, updating(row))
        self.row, self._stirred_at = row, time.monotonic()

    async def reseat(self, seats: tuple[Seat, ...]) -> None:
        """Change who sits where. The game begins when nobody is missing."""
        is_full = not any(seat.is_open or seat.is_expected for seat in seats)
        begins = is_full and self.row.status == WAITING
        await self.store(seats=seats, status=PLAYING if begins else self.row.status)
        await self.show(self.pages)

    async def show(self, pages: list[Page]) -> None:
        """Send some pages the whole table."""
        pages = [*self.pages] if self.trouble else [*pages]
        try:
            position = await self.ask(Dealer.show, {*map(self._viewer, pages)})
        except Refused as trouble:
            self.trouble = trouble
        else:
            self.trouble = None
            if position.outcome and self.row.status == PLAYING:  # the deal itself has ended it
                await self.store(status=OVER, outcome=position.outcome)
                self._sum_up()
            self._arrive(position, pages)
        self.announce()

    async def play(self, seat: int, move: str | None, number: int, *, by_bot: bool = False) -> None:
        """Make a move for a seat, or else have it leave."""
        if self.row.status == WAITING:
            raise Refused("not-begun", "The game begins when every seat is taken.")
        most = self.house.limits.actions
        if self.position and self.position.number >= most and move is not None:
            raise Refused("too-long", f"A table takes {most:,} actions at most. Leave to end it.")
        viewers = {*map(self._viewer, self.pages)}
        position = await self.ask(Dealer.play, viewers, seat, move, number)
        was = self.row.seats[seat]
        seats = self.seated(seat, has_had_bot=True) if by_bot else self.seated(seat, is_away=False)
        status = OVER if position.outcome else PLAYING
        await self.store(
            record=position.record, seats=seats, status=status, outcome=position.outcome
        )
        self._deadlines.pop(seat, None)
        self._arrive(position, self.pages)
        if self.trouble:
            await self.show(self.pages)
        elif self.row.clock or move is None or status == OVER or was.is_away != seats[seat].is_away:
            self.announce()
        if status == OVER:
            self._sum_up()

    def _sum_up(self) -> None:
        self.house.forget(self.row.id)
        self.house.tasks.start(results.sum_up(self.house, self.row))

    def part_with(self, page: Page) -> None:
        if page in self.pages:
            self.pages.remove(page)
            self._wind()
            self.apart(self._tell_of_parting())

    async def _tell_of_parting(self) -> None:
        async with self.lock:  # so that no page hears of the room before it has the position
            self.announce()

    def announce(self) -> None:
        """Tell every page who sits where, and how their clocks stand."""
        row, now = self.row, time.monotonic()
        sitters = [*map(self.seat_of, self.pages)]
        seats = [
            describe_seat(seat)
            | {
                "isHere": n in sitters,
                "hasLeft": n in (self.position.absent if self.position else ()),
                "secondsLeft": max(self._deadlines[n] - now, 0) if n in self._deadlines else None,
            }
            for n, seat in enumerate(row.seats)
        ]
        room = {
            "type": "room",
            "title": row.title,
            "status": row.status,
            "outcome": row.outcome,
            "seats": seats,
            "clock": row.clock,
            "spectators": sitters.count(None),
            "rematch": row.rematch,
            "trouble": self.trouble and self.trouble.to_dict(),
        }
        for page, seat in zip(self.pages, sitters, strict=True):
            page.send(room | {"you": seat})

    def _viewer(self, page: Page) -> int | None:
        # Until the game begins nobody sees a hand, or they could try each seat in turn.
        return None if self.row.status == WAITING else self.seat_of(page)

    def _arrive(self, position: Position, pages: list[Page]) -> None:
        self.position = position._replace(messages={})
        for page in pages:
            page.send(position.messages[self._viewer(page)])
        self._wind()
        if not self._is_thinking and self._bots_seat() is not None:
            self._is_thinking = True
            self.apart(self._let_bots_move())

    def _waiting(self) -> tuple[int, ...]:
        is_on = self.pages and self.row.status == PLAYING and not self.trouble
        return self.position.waiting if is_on and self.position else ()

    def _is_bots(self, seat: int) -> bool:
        return bool(self.row.seats[seat].bot or self.row.seats[seat].is_away)

    def _bots_seat(self) -> int | None:
        return next(filter(self._is_bots, self._waiting()), None)

    async def _let_bots_move(self) -> None:
        try:
            while (seat := self._bots_seat()) is not None and self.position:
                number, began = self.position.number, time.monotonic()
                move = await self._think(seat)
                await asyncio.sleep(
                    began + PAUSE * self.house.limits.bot_seconds - time.monotonic()
                )
                async with self.lock:
                    # Meanwhile its person may have come back, or another seat may have left.
                    if seat in self._waiting() and self._is_bots(seat):
                        try:
                            await self.play(seat, move, number, by_bot=True)
                        except Refused:
                            if self.position.number == number:
                                raise
        except Refused as trouble:
            self.trouble = trouble
            self._wind()
            self.announce()
        finally:
            self._is_thinking = False

    async def _think(self, seat: int) -> str:
        """A bot's move. One that fails plays at random from then on, so that people can finish."""
        house, limits, bot = self.house, self.house.limits, self.row.seats[seat].bot
        if bot not in self._failed_bots:
            seconds = limits.bot_seconds
            try:
                return await house.thinkers.run(
                    seconds + limits.rule_seconds, Dealer.think, self.table, seat, bot, seconds
                )
            except Fault as fault:
                self._failed_bots.add(bot)
                words = f"The bot in seat {seat} failed, and now plays at random."
                house.note(self.row.id, Fault("bot-failed", words, f"{fault} {fault.detail}"))
        return await self.ask(Dealer.think, seat, "random", 0)

    def _wind(self) -> None:
        """Give each person who is asked a deadline, and set the alarm for the next thing due."""
        now, clock = time.monotonic(), self.row.clock or 0
        timed = [seat for seat in self._waiting() if clock and not self._is_bots(seat)]
        self._deadlines = {seat: self._deadlines.get(seat, now + clock) for seat in timed}
        if self._alarm:
            self._alarm.cancel()
        if self.pages:
            due = min(
                [*self._deadlines.values(), self._stirred_at + self.house.limits.idle_seconds]
            )
            loop = asyncio.get_running_loop()
            self._alarm = loop.call_later(due - now, lambda: self.apart(self._ring()))

    async def _ring(self) -> None:
        async with self.lock:
            now = time.monotonic()
            if late := [seat for seat, deadline in self._deadlines.items() if deadline <= now]:
                for seat in late:
                    del self._deadlines[seat]
                    with suppress(Refused):  # if it cannot be stored, the clock starts again
                        await self.store(seats=self.seated(seat, is_away=True))
                await self.show([])
            elif now >= self._stirred_at + self.house.limits.idle_seconds:
                self._stirred_at = now
                for page in self.pages:
                    page.close(Refused("idle", "Nothing has happened here for a long time."))
            self._wind()


def describe_seat(seat: Seat) -> dict[str, Any]:
    """What anyone may know of it."""
    flags = {"isOpen": seat.is_open, "isExpected": seat.is_expected, "isAway": seat.is_away}
    return {"name": seat.name, "bot": seat.bot, **flags}


def for_player(player: str | None, seats: tuple[Seat, ...]) -> Seat:
    """A seat for a bot, under a name that no other has, or else an open one."""
    if player is None:
        return Seat()
    names = (f"{player.capitalize()} bot{f' {n}' * (n > 1)}" for n in range(1, len(seats) + 2))
    return Seat(next(name for name in names if all(s.name != name for s in seats)), player)
