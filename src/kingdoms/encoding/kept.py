"""The declared rows of many tables, kept until their values change. It needs NumPy."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Any

import numpy as np

from kingdoms.core.declaring import hidden
from kingdoms.core.declaring.piece import Extras
from kingdoms.core.game import new_game
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.generated import function
from kingdoms.core.view import View
from kingdoms.encoding.cards import DeckRows
from kingdoms.encoding.columns import Array, Column, DoesNotFit, lines
from kingdoms.encoding.declared import KeyRow, declared
from kingdoms.encoding.kinds import remembering
from kingdoms.pieces.sight import own_sight
from kingdoms.pieces.spread import Spread


class Kept:
    """For each table and seat, the rows of the ruleset's keys, questions and pieces."""

    def __init__(self, rules: AnyRuleset, written: Container[str], count: int) -> None:
        keys, decks = declared(rules)
        keys = [row for row in keys if row.name not in written]
        self._fine = {key.name for row in declared(rules).keys for key in row.reads}
        scope: dict[str, Any] = {"fine": self._fine, "check": self._check}
        calls = []
        for n, row in enumerate(keys):
            scope[f"key_{n}"] = _of_values(rules, row)
            values = [f"get({key.name!r}, ...)" for key in row.reads]
            calls.append(f"key_{n}(seat, {', '.join(values)}),")
        for n, deck in enumerate(decks):
            scope[f"deck_{n}"] = _of_spreads(deck, count)
            calls.append(f"deck_{n}(table, seat, held[{deck.store.name!r}]),")
        # A loop over the rows would take twice as long.
        body = [
            "held = {key.name: value for key, value in extras}",
            "get = held.get",
            "if not fine.issuperset(held): check(extras)",
            f"return b''.join([{' '.join(calls)}])",
        ]
        self._line = function("line", ["table", "seat", "extras"], body, **scope)
        self._length = len(self._line(0, 0, new_game(rules, seed=0).state.extras)) if calls else 0
        self._rows = np.zeros((count * rules.players, self._length), np.uint8)
        self._is_stale = np.ones((count, rules.players), bool)
        self._firsts = np.arange(count) * rules.players

    def rows(self, extras: Column, movers: Array) -> list[Array]:
        """A line for each table as its mover sees it, or nothing. Give it the column at every step.

        Raises:
            DoesNotFit: A view would hold a key that has no row.
        """
        values = extras.values
        if not self._length:
            for each in filter(None, values):
                self._check(each)
            return []
        self._is_stale[extras.changes()[0]] = True
        cells = self._firsts + movers
        (tables,) = self._is_stale.take(cells).nonzero()
        if len(tables):
            listed, seats = tables.tolist(), movers[tables].tolist()
            made = [*map(self._line, listed, seats, map(values.__getitem__, listed))]
            self._rows[cells[tables]] = lines(made, self._length)
            self._is_stale.put(cells, False)
        return [self._rows.take(cells, 0)]

    def _check(self, extras: Extras) -> None:
        for key, _ in extras:
            if key.name not in self._fine:
                if (key.public or key.secret) and key.name[0] != "_":
                    raise DoesNotFit
                self._fine.add(key.name)


def _of_values(rules: AnyRuleset, row: KeyRow) -> Callable[..., bytes]:
    """What gives a row from a seat and what a state has for it, with `...` for a default."""

    def pack(seat: int, *values: Any) -> bytes:
        # This view holds other seats' secrets too, which a row never shows.
        held = [(key, v) for key, v in zip(row.reads, values, strict=True) if v is not ...]
        view = View(rules=rules, seat=seat, extras=tuple(held))
        lying = [key for key, _ in held if key.secret and hidden.shows_presence(key)]
        if face_down := frozenset(key.name for key in lying if not hidden.is_seen(view, key)):
            view = view.put(hidden.FACE_DOWN, face_down)
        return row.pack(view)

    return remembering(pack)


def _of_spreads(deck: DeckRows, count: int) -> Callable[[int, int, Spread], bytes]:
    """What gives a deck's rows for a table and a seat, and knows a table's last spread at sight."""
    kept: list[tuple[Spread | None, dict[int, bytes]]] = [(None, {})] * count

    def pack(table: int, seat: int, spread: Spread) -> bytes:
        last, rows = kept[table]
        if last is not spread:
            kept[table] = _, rows = spread, {}
        if seat not in rows:
            rows[seat] = b"".join(deck.rows(own_sight(spread, seat), seat))
        return rows[seat]

    return pack
