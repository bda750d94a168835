"""A view as bytes, checked so that every view has the same shape."""

from collections.abc import Sequence
from typing import Any

from kingdoms.core.declaring.key import Key
from kingdoms.core.errors import RulesetError
from kingdoms.core.game import new_game
from kingdoms.core.makeup import one_game
from kingdoms.core.protocol import AnyRuleset, Ruleset
from kingdoms.core.support.words import quote
from kingdoms.core.view import View
from kingdoms.encoding.declared import declared
from kingdoms.encoding.fields import field_layout, stated_layout
from kingdoms.encoding.rows import Layout

BYTES = frozenset([bytes])
PLAIN_ROWS = frozenset([bytes, bytearray, list, tuple])


class Encoder:
    """A ruleset's `encode`, held to the rows that it gives at the start of a game.

    Attributes:
        lengths: The length of each row, by name and in order.
        size: Their sum.

    Raises:
        RulesetError: There are no rows, or one is not whole numbers from 0 to 255.
    """

    def __init__(self, rules: AnyRuleset) -> None:
        self._rules = rules
        names, rows = self._rows(new_game(rules, seed=0).view(0))
        self._names, self._lengths = names, [*map(len, rows)]
        self.lengths = dict(zip(names, self._lengths, strict=True))
        self.size = sum(self._lengths)
        self._shown = set(names)  # a row that is named after a key is taken at its word
        self._shown |= {key.family for row in declared(one_game(rules)).keys for key in row.reads}
        self._met: set[str] = set()  # the keys that have been checked, each seat's apart
        self._layout = _own_layout(one_game(rules))
        if not self.size:
            raise RulesetError(
                f"{rules} encodes nothing: define encode(view) to return named rows of numbers."
            )

    def encode(self, view: View) -> bytes:
        """The view's rows, end to end.

        Raises:
            RulesetError: A row is wrong or has changed length, or no row shows a variant's state.
        """
        # A layout's rows are all bytes, and their whole length is check enough.
        if self._layout and (not view.extras or self._met >= {key.name for key, _ in view.extras}):
            whole = b"".join(self._rules.encode(view).values())  # type: ignore[arg-type]
            if len(whole) == self.size:
                return whole
        names, rows = self._rows(view)
        if names != self._names or [*map(len, rows)] != self._lengths:
            raise self._misshapen(dict(zip(names, rows, strict=True)))
        for key, _ in view.extras:
            if key.family not in self._shown and key.name[0] != "_":
                self._check_shown(key, view)
            self._met.add(key.name)
        return b"".join(rows)

    @property
    def layout_of_states(self) -> Layout | None:
        """The layout, if it also tells what a seat sees of a state: no variant changes the view."""
        rules = one_game(self._rules)
        meant = rules.makeup.game.view if stated_layout(rules) else Ruleset.view
        return self._layout if type(rules).view is meant else None

    def _rows(self, view: View) -> tuple[list[str], list[bytes]]:
        rows = self._rules.encode(view)
        if not isinstance(rows, dict):
            raise RulesetError(
                f"encode() of {self._rules} must return a dict of rows by name, not {quote(rows)}."
            )
        if BYTES.issuperset(map(type, rows.values())):
            return [*rows], [*rows.values()]  # type: ignore[list-item]
        if PLAIN_ROWS.issuperset(map(type, rows.values())):
            try:
                return [*rows], [r if type(r) is bytes else bytes(r) for r in rows.values()]
            except (TypeError, ValueError):
                pass  # the slow way names the row
        return [*rows], [self._packed(name, row) for name, row in rows.items()]

    def _packed(self, name: str, row: Sequence[int]) -> bytes:
        try:
            return bytes([*row])  # bytes(3) is three zeros, and bytes(array) is its memory
        except (TypeError, ValueError):
            raise RulesetError(
                f"Row {quote(name)} from encode() of {self._rules} must be a sequence of whole "
                f"numbers from 0 to 255, not {quote(row)}."
            ) from None

    def _misshapen(self, rows: dict[str, bytes]) -> RulesetError:
        for name in {**self.lengths, **rows}:
            first, now = self.lengths.get(name), len(rows[name]) if name in rows else None
            if first != now:
                was, is_now = ("absent" if n is None else f"{n} long" for n in (first, now))
                return RulesetError(
                    f"Row {quote(name)} from encode() of {self._rules} was {was} at the start and "
                    f"is now {is_now}: every view needs the same rows, each of a fixed length."
                )
        return RulesetError(f"encode() of {self._rules} must give its rows in a fixed order.")

    def _check_shown(self, key: Key[Any], view: View) -> None:
        if self._rows(view.put(key, key.default)) == self._rows(view):
            raise RulesetError(
                f"The view of {self._rules} holds {key.name!r}, which no row shows: give that key "
                "its range, with `between` or `among`, or override encode() to return "
                f"super().encode(view) | {{{key.family!r}: [its numbers]}}."
            )
        self._shown.add(key.family)


def _own_layout(rules: AnyRuleset) -> Layout | None:
    """The game's rows, unless a hand-written `encode` stands between them and the declared ones."""
    game, stated = rules.makeup.game, stated_layout(rules)
    written = {part.encode for part in rules.makeup.parts} - {Ruleset.encode}
    if not written:
        return field_layout(rules)
    return stated if written == {game.encode} else None
