"""The declared rows of many tables, kept until their values change. It needs NumPy."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Any

import numpy as np

from kingdoms.core.declaring import hidden
from kingdoms.core.declaring.piece import Extras
from kingdoms.core.game import new_game
from kingdoms.core.makeup import one_game
from kingdoms.core.matches.keys import STANDINGS
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.standings import Standings
from kingdoms.core.support.generated import function
from kingdoms.core.view import View
from kingdoms.encoding.columns import Array, Column, DoesNotFit, lines
from kingdoms.encoding.declared import KeyRow, declared
from kingdoms.encoding.kinds import remembering
from kingdoms.encoding.standings import standings_rows

Pack = Callable[[Any, int], bytes]  # of a value, as a seat sees it


class Kept:
    """For each table and seat, the rows of the ruleset's keys, questions, pieces and standings."""

    def __init__(self, rules: AnyRuleset, written: Container[str], count: int) -> None:
        single = one_game(rules)
        keys, decks = declared(single)
        wholes: dict[str, Pack] = {deck.store.name: deck.line for deck in decks}
        if single is not rules:
            wholes[STANDINGS.name] = _of_standings
        names = dict.fromkeys([*(key.name for row in keys for key in row.reads), *wholes])
        self._places = places = {name: n for n, name in enumerate(names)}
        scope: dict[str, Any] = {"places": places, "check": self._check}
        # A loop over the rows would take twice as long.
        body = [
            f"held, cell = [...] * {len(names) + 1}, table * {rules.players} + seat",
            "for key, value in extras:",
            "    try: held[places[key.name]] = value",
            "    except KeyError: check(extras)",
        ]
        calls = []
        for n, row in enumerate(row for row in keys if row.name not in written):
            scope[f"key_{n}"] = _of_values(single, row)
            values = [f"held[{places[key.name]}]" for key in row.reads]
            calls.append(f"key_{n}(seat, {', '.join(values)}),")
        # These are slow to hash, so each seat of each table knows its last one at sight.
        for n, (name, pack) in enumerate(wholes.items()):
            lasts, rows = ([None] * count * rules.players for _ in range(2))
            scope |= {f"pack_{n}": pack, f"lasts_{n}": lasts, f"rows_{n}": rows}
            body += [
                f"if (value := held[{places[name]}]) is not lasts_{n}[cell]:",
                f"    rows_{n}[cell], lasts_{n}[cell] = pack_{n}(value, seat), value",
            ]
            calls.append(f"rows_{n}[cell],")
        body.append(f"return b''.join([{' '.join(calls)}])")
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
            if key.name not in self._places:
                if (key.public or key.secret) and key.name[0] != "_":
                    raise DoesNotFit
                self._places[key.name] = -1  # a spare place, which no row reads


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


def _of_standings(standings: Standings, seat: int) -> bytes:
    return b"".join(standings_rows(standings, seat).values())
