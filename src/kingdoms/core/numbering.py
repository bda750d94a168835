"""Actions and views as numbers, with the checks that the adapters and the test kit share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from kingdoms.core.action import Action
from kingdoms.core.errors import RulesetError
from kingdoms.core.game import new_game
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.state import Key
from kingdoms.core.view import View
from kingdoms.core.words import quote


class Numbering:
    """The place of each action in a ruleset's `all_actions`.

    Attributes:
        actions: Every action, by its number.

    Raises:
        RulesetError: The list is empty, repeats itself, or holds something else than actions.
    """

    def __init__(self, rules: AnyRuleset) -> None:
        self._rules = rules
        self.actions = tuple(rules.all_actions())
        self._numbers: dict[Action, int] = {}
        if not self.actions:
            raise RulesetError(
                f"{rules} numbers no actions: define all_actions() to list all that can be legal."
            )
        for number, action in enumerate(self.actions):
            if not isinstance(action, Action):
                raise RulesetError(f"all_actions() of {rules} lists {quote(action)}, no Action.")
            if self._numbers.setdefault(action, number) != number:
                raise RulesetError(f"all_actions() of {rules} lists '{action}' twice.")

    def numbers(self, actions: Iterable[Action]) -> list[int]:
        """The numbers of actions that the rules have offered.

        Raises:
            RulesetError: `all_actions` lacks one.
        """
        numbers = self._numbers
        try:
            return [numbers[action] for action in actions]
        except KeyError as error:
            raise RulesetError(
                f"{self._rules} offers '{error.args[0]}', which all_actions() lacks: override it "
                "to return [*super().all_actions(), *the new actions]."
            ) from None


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
        rows = self._rows(new_game(rules, seed=0).view(0))
        self.lengths = {name: len(row) for name, row in rows.items()}
        self.size = sum(self.lengths.values())
        self._shape = [*self.lengths], [*self.lengths.values()]
        self._shown = set(rows)  # a row that is named after a key is taken at its word
        if not self.size:
            raise RulesetError(
                f"{rules} encodes nothing: define encode(view) to return named rows of numbers."
            )

    def encode(self, view: View) -> bytes:
        """The view's rows, end to end.

        Raises:
            RulesetError: A row is wrong or has changed length, or no row shows a variant's state.
        """
        rows = self._rows(view)
        if ([*rows], [*map(len, rows.values())]) != self._shape:
            raise self._misshapen(rows)
        for key, _ in view.extras:
            if key.name not in self._shown:
                self._check_shown(key, view, rows)
        return b"".join(rows.values())

    def _rows(self, view: View) -> dict[str, bytes]:
        rows = self._rules.encode(view)
        if not isinstance(rows, Mapping):
            raise RulesetError(
                f"encode() of {self._rules} must return rows by name, not {quote(rows)}."
            )
        return {
            name: row if type(row) is bytes else self._packed(name, row)
            for name, row in rows.items()
        }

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

    def _check_shown(self, key: Key[Any], view: View, rows: dict[str, bytes]) -> None:
        if self._rows(view.put(key, key.default)) == rows:
            raise RulesetError(
                f"The view of {self._rules} holds {key.name!r}, which no row shows: override "
                f"encode() to return super().encode(view) | {{{key.name!r}: [its numbers]}}."
            )
        self._shown.add(key.name)


# Pieces of the games' encodings


def clockwise(view: View) -> list[int]:
    """Every seat, from the viewing one. A spectator looks over seat 0's shoulder."""
    first = view.seat or 0
    return [*range(first, view.rules.players), *range(first)]


def one_hot(place: int | None, length: int) -> bytes:
    """Zeros, with a one at that place unless it is `None`."""
    return bytes(length) if place is None else (1 << 8 * place).to_bytes(length, "little")


def seat_row(view: View, seat: int | None) -> bytes:
    """A seat as `one_hot`, counted clockwise from the viewing one."""
    players = view.rules.players
    return one_hot(None if seat is None else (seat - (view.seat or 0)) % players, players)


def digits(number: int, most: int) -> bytes:
    """A count in base 256, high digit first, in as many digits as `most` needs. It stops there."""
    length = (most.bit_length() + 7) // 8 or 1
    return min(number, 256**length - 1).to_bytes(length)


def common_rows(view: View) -> dict[str, Sequence[int]]:
    """The rows for the fields that every view has."""
    players, outcome = view.rules.players, view.outcome
    ranks = [outcome.ranks[seat] for seat in clockwise(view)] if outcome else [0] * players
    return {
        "seat": one_hot(view.seat, players),
        "to_move": seat_row(view, view.to_move),
        "ranks": bytes(ranks),
    }
