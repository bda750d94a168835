"""Keeping what came of people's games, and setting it beside the bots' for the host."""

import json
from collections import defaultdict
from typing import Any

from kingdoms.server import figures
from kingdoms.server.database import OVER, Row
from kingdoms.server.dealer import Table
from kingdoms.server.house import House
from kingdoms.server.limits import Fault, Refused
from kingdoms.server.reading import Json

SECONDS = 120
MOST_GROUPS = 30
MOST_COMMENTS = 200
UNCOUNTED: Json = {"against": None, "edition": {}, "games": []}


async def sum_up(house: House, row: Row) -> None:
    """Keep a finished table's figures now, since its rules may be edited before they are read."""
    try:
        table = Table(row.id, row.record, row.names)
        async with house.summing:
            summary = await house.thinkers.run(SECONDS, figures.summary, table)
        summary["has_bots"] = any(seat.has_had_bot for seat in row.seats)
        query = "UPDATE tables SET summary = ? WHERE id = ?"
        await house.database.write((query, (json.dumps(summary), row.id)))
    except Refused as refusal:  # the next start tries again
        if isinstance(refusal, Fault):
            house.note(row.id, refusal)
    house.forget(row.id)
    house.news += 1


class Results:
    """The finished tables, in a group for each ruleset and each version of its code."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._testing: str | None = None
        self._failures: dict[str, str] = {}

    async def groups(self) -> list[Json]:
        """The latest groups, with their figures, ratings, comments and play-tests."""
        house, read = self._house, self._house.database.read
        tables: defaultdict[str, list[Json]] = defaultdict(list)
        key_of = {}
        query = "SELECT id, title, changed, summary FROM tables WHERE status = ? ORDER BY 3 DESC"
        for id, title, changed, summary in await read(query, OVER):
            table = json.loads(summary) if summary else UNCOUNTED | {"key": title, "title": title}
            tables[table["key"]].append(table | {"changed": changed})
            key_of[id] = table["key"]
        reviews: defaultdict[str | None, list[Json]] = defaultdict(list)
        for review in await read("SELECT * FROM reviews ORDER BY rowid DESC"):
            reviews[key_of.get(review["id"])].append(dict(review))
        reports = {key: json.loads(text) for key, text in await read("SELECT * FROM playtests")}
        keys = [*tables][:MOST_GROUPS]
        columns = [_columns(tables[key], reports.get(key)) for key in keys]
        rows = await house.thinkers.run(SECONDS, figures.compared, columns) if keys else []
        return [
            self._group(key, tables[key], reports.get(key))
            | _opinions(reviews[key])
            | {"columns": [{"title": t, "games": len(g)} for t, g in games.items()], "rows": table}
            for key, games, table in zip(keys, columns, rows, strict=True)
        ]

    async def start_playtest(self, key: str) -> None:
        """Have bots play a group's rules, unless they are at it already."""
        query = "SELECT id, record, summary FROM tables WHERE json_extract(summary, '$.key') = ?"
        found = await self._house.database.read(f"{query} LIMIT 1", key)
        if not found or not self._is_current(json.loads(found[0]["summary"])):
            raise Refused("no-rules", "This server does not have those rules as they were.", 404)
        if self._testing not in (None, key):
            raise Refused("busy", "One play-test runs at a time.", 409)
        if not self._testing:
            self._testing = key
            self._house.news += 1
            self._house.tasks.start(
                self._playtest(key, Table(found[0]["id"], found[0]["record"], ()))
            )

    async def _playtest(self, key: str, table: Table) -> None:
        house, seconds = self._house, self._house.limits.playtest_seconds
        try:
            report = await house.thinkers.run(seconds + SECONDS, figures.playtest, table, seconds)
            query = "INSERT OR REPLACE INTO playtests VALUES (?, ?)"
            await house.database.write((query, (key, json.dumps(report))))
            self._failures.pop(key, None)
        except Refused as refusal:
            self._failures[key] = f"{refusal} {getattr(refusal, 'detail', '')}"
        finally:
            self._testing = None
            house.news += 1

    def _is_current(self, summary: Json) -> bool:
        return bool(summary["edition"].items() <= self._house.menu.editions.items())

    def _group(self, key: str, tables: list[Json], report: Json | None) -> Json:
        latest = tables[0]
        return {
            "key": key,
            "title": latest["title"],
            "against": latest["against"],
            "isCurrent": self._is_current(latest),
            "canTest": self._is_current(latest) and "has_bots" in latest,
            "tables": len(tables),
            "uncounted": sum(not table["games"] for table in tables),
            "latest": latest["changed"],
            "playtest": report and {k: v for k, v in report.items() if k != "games"},
            "isTesting": self._testing == key,
            "failure": self._failures.get(key),
        }


def _columns(tables: list[Json], report: Json | None) -> dict[str, list[Any]]:
    """People's games are kept apart from those in which a bot made any move."""
    alone, mixed = (
        [game for table in tables if table.get("has_bots") is has_bots for game in table["games"]]
        for has_bots in (False, True)
    )
    columns = {"People": alone} if alone or not mixed else {}
    columns |= {"People with bots": mixed} if mixed else {}
    return columns | {"Bots": report["games"] if report else []}


def _opinions(reviews: list[Json]) -> Json:
    ratings = [sum(review["rating"] == stars for review in reviews) for stars in range(1, 6)]
    return {"ratings": ratings, "comments": [r for r in reviews if r["comment"]][:MOST_COMMENTS]}
