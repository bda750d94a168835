"""The SQLite file that keeps a server's tables, and what people and bots made of them."""

import asyncio
import json
import os
import sqlite3
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import attrs

from kingdoms.core.errors import KingdomsError
from kingdoms.server.limits import Refused

FORMAT = 1
APPLICATION = int.from_bytes(b"KGDM")
SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE tables (
    id TEXT PRIMARY KEY, version INTEGER NOT NULL, created REAL NOT NULL, changed REAL NOT NULL,
    status TEXT NOT NULL, title TEXT NOT NULL, seats TEXT NOT NULL, clock INTEGER,
    rematches INTEGER NOT NULL, rematch TEXT, outcome TEXT, summary TEXT, record TEXT NOT NULL
);
CREATE TABLE reviews (
    id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, seat INTEGER NOT NULL,
    name TEXT NOT NULL, rating INTEGER, comment TEXT NOT NULL, PRIMARY KEY (id, seat)
);
CREATE TABLE playtests (key TEXT PRIMARY KEY, report TEXT NOT NULL);
COMMIT;
"""
WAITING, PLAYING, OVER = "waiting", "playing", "over"


@attrs.frozen
class Seat:
    """Who has a seat.

    Attributes:
        bot: The bot that plays it, or `None` for a person.
        token: The digest of its person's token, or `None` while it is open.
        is_expected: Whether it is kept for someone who has yet to come to a rematch.
        is_away: Whether the clock has handed it to a bot, until its person is back.
        has_had_bot: Whether a bot has made any of its moves.
    """

    name: str = ""
    bot: str | None = None
    token: str | None = None
    is_expected: bool = False
    is_away: bool = False
    has_had_bot: bool = False

    @property
    def is_open(self) -> bool:
        return not (self.bot or self.token)


@attrs.frozen
class Row:
    """A table as it is stored.

    Attributes:
        version: How often it has been changed.
        clock: The seconds that a person has for a move, if there is a clock.
        rematches: How many tables led up to it.
        rematch: The id of the table that follows it.
    """

    id: str
    title: str
    seats: tuple[Seat, ...]
    clock: int | None
    record: str
    rematches: int = 0
    rematch: str | None = None
    status: str = WAITING
    outcome: str | None = None
    version: int = 0
    created: float = attrs.field(factory=time.time)
    changed: float = attrs.field(factory=time.time)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)


COLUMNS = [field.name for field in attrs.fields(Row)]
Statement = tuple[str, Any]


class Database:
    """One thread does all the reading and writing, so that a slow disk holds up no socket."""

    def __init__(self, path: str) -> None:
        file = Path(path).resolve()
        self._unwritten: deque[_Change] = deque()
        with ExitStack() as stack:
            try:
                _check(file)
                stack.enter_context(closing(_lock(file)))
                self._connection = stack.enter_context(closing(_open(file)))
            except (OSError, sqlite3.Error) as error:
                cause = getattr(error, "strerror", None) or error
                raise KingdomsError(f"Cannot open the database {file}: {cause}.") from error
            self._thread = stack.enter_context(ThreadPoolExecutor(1))
            self.close = stack.pop_all().close

    async def row(self, id: str) -> Row | None:
        found = await self.read(f"SELECT {', '.join(COLUMNS)} FROM tables WHERE id = ?", id)
        return _row(found[0]) if found else None

    async def rows(self, finished: int) -> list[Row]:
        """Without their records: all unfinished tables and the latest others, the newest first."""
        columns = ", ".join("'' AS record" if name == "record" else name for name in COLUMNS)
        latest = "SELECT id FROM tables WHERE status = ?1 ORDER BY changed DESC LIMIT ?2"
        where = f"status != ?1 OR id IN ({latest}) ORDER BY created DESC"
        found = await self.read(f"SELECT {columns} FROM tables WHERE {where}", OVER, finished)
        return [*map(_row, found)]

    async def read(self, query: str, *values: object) -> list[sqlite3.Row]:
        def fetch() -> list[sqlite3.Row]:
            return self._connection.execute(query, values).fetchall()

        return await asyncio.wrap_future(self._thread.submit(fetch))

    async def write(self, *statements: Statement) -> None:
        """All of them reach the disk, or none. Each must change a row."""
        self._unwritten.append(change := _Change(statements))
        await asyncio.wrap_future(self._thread.submit(self._commit))
        if change.error:
            words = f"The server could not store that, so it was not done: {change.error}."
            raise Refused("not-stored", words, 503)

    def _commit(self) -> None:
        """Write all the waiting changes, so that many tables share one wait for the disk."""
        changes = [self._unwritten.popleft() for _ in range(len(self._unwritten))]
        try:
            with self._connection as connection:
                connection.execute("BEGIN")
                for change in changes:
                    change.make(connection)
        except Exception as error:
            for change in changes:
                change.error = error


@attrs.define
class _Change:
    statements: tuple[Statement, ...]
    error: Exception | None = None

    def make(self, connection: sqlite3.Connection) -> None:
        connection.execute("SAVEPOINT change")
        try:
            for query, values in self.statements:
                if not connection.execute(query, values).rowcount:
                    raise sqlite3.OperationalError("another program has changed this table")
        except (sqlite3.Error, ValueError) as error:
            self.error = error
            connection.execute("ROLLBACK TO change")


def inserting(row: Row) -> Statement:
    blanks = ", ".join(f":{name}" for name in COLUMNS)
    return f"INSERT INTO tables ({', '.join(COLUMNS)}) VALUES ({blanks})", _values(row)


def updating(row: Row) -> Statement:
    """It changes the row only if that still has the version before."""
    changes = ", ".join(f"{name} = :{name}" for name in COLUMNS if name != "id")
    return f"UPDATE tables SET {changes} WHERE id = :id AND version = :version - 1", _values(row)


def _values(row: Row) -> dict[str, Any]:
    values = attrs.asdict(row)
    return values | {"seats": json.dumps(values["seats"])}


def _row(found: sqlite3.Row) -> Row:
    seats = tuple(Seat(**seat) for seat in json.loads(found["seats"]))
    return Row(**{**dict(found), "seats": seats})


def _check(file: Path) -> None:
    """Refuse a file that is not ours to write to, and leave no trace beside it."""
    if file.exists() and file.stat().st_size:
        with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as connection:
            _check_format(connection, file)


def _check_format(connection: sqlite3.Connection, file: Path) -> None:
    try:
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname != "SQLITE_NOTADB":
            return  # it may be whole with its log, which only a proper opening reads
        application = version = None
    if application != APPLICATION or version < 1:
        raise KingdomsError(f"{file} is no database of a kingdoms server. Name another file.")
    if version > FORMAT:
        raise KingdomsError(
            f"{file} has format {version}, which is newer than this version of kingdoms reads "
            f"({FORMAT}). Upgrade to open it."
        )


def _lock(file: Path) -> sqlite3.Connection:
    """A lock that ends with the process. It is on a file of its own, so that others can read."""
    connection = sqlite3.connect(f"{file}-lock", timeout=0, check_same_thread=False)
    try:
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        connection.close()
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
        words = f"Another server is using {file}. Stop that one, or name another file."
        raise KingdomsError(words) from error
    return connection


def _open(file: Path) -> sqlite3.Connection:
    if not file.exists():
        os.close(os.open(file, os.O_CREAT | os.O_WRONLY, 0o600))  # it holds every hand
    with ExitStack() as stack:
        connection = stack.enter_context(closing(sqlite3.connect(file, check_same_thread=False)))
        if not connection.execute("PRAGMA page_count").fetchone()[0]:
            connection.executescript(SCHEMA)
        _check_format(connection, file)
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "SELECT count(*) FROM tables"
        )
        connection.row_factory = sqlite3.Row
        stack.pop_all()
    return connection
