"""What the games' encodings share: the table as one seat sees it."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from kingdoms.core.view import View
from kingdoms.encoding.declared import digits, one_hot

T = TypeVar("T")


def per_ruleset(make: Callable[[Any], T]) -> Callable[[Any], T]:
    """A cache that knows the last ruleset at sight, since hashing one costs half a move."""
    cached = lru_cache(maxsize=64)(make)
    last: tuple[Any, Any] = None, None

    def get(rules: Any) -> T:
        nonlocal last
        if (found := last)[0] is not rules:
            last = found = rules, cached(rules)
        return found[1]

    return get


class Seats:
    """The table from one seat. Get it from `seen_from`.

    Attributes:
        order: Every seat, clockwise from that one. A spectator looks over seat 0's shoulder.
        marks: Each seat, and `None`, as `one_hot` in that order.
    """

    def __init__(self, seat: int | None, players: int) -> None:
        self.order = [(n + (seat or 0)) % players for n in range(players)]
        self.marks: Mapping[int | None, bytes] = {
            None: bytes(players),
            **{other: one_hot(place, players) for place, other in enumerate(self.order)},
        }
        self._own = one_hot(seat, players)
        self.places = lru_cache(maxsize=1024)(self._places)
        self.flags = lru_cache(maxsize=1024)(self._flags)
        self.counts = lru_cache(maxsize=4096)(self._counts)

    def common_rows(self, view: View) -> dict[str, Sequence[int]]:
        """The rows for the fields that every view has."""
        ranks = self.counts(view.outcome.ranks, 255) if view.outcome else self.marks[None]
        return {"seat": self._own, "to_move": self.marks[view.to_move], "ranks": ranks}

    def _places(self, queue: Sequence[int]) -> bytes:
        """Each seat's place in a queue, from 1, or else 0."""
        return bytes([queue.index(seat) + 1 if seat in queue else 0 for seat in self.order])

    def _flags(self, seats: Sequence[int]) -> bytes:
        """For each seat, whether it is among these."""
        return bytes([seat in seats for seat in self.order])

    def _counts(self, counts: Sequence[int], most: int) -> bytes:
        """Each seat's count, in `digits`."""
        return b"".join([digits(counts[seat], most) for seat in self.order])


seen_from = lru_cache(maxsize=256)(Seats)
