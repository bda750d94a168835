"""What stands on the map."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import attrs

from kingdoms.core.errors import KingdomsError
from kingdoms.core.value import put, quick
from kingdoms.core.words import quote
from kingdoms.games.conquest.maps import Map

Cards = tuple[int, ...]
"""A card is just its strength."""


class Territory(NamedTuple):
    """One territory as it stands.

    Attributes:
        name: Its name on the map.
        owner: The seat that holds it; `None` while it is neutral.
        armies: How many armies stand there.
        walls: How many walls it has.
    """

    name: str
    owner: int | None
    armies: int
    walls: int


@quick
@attrs.frozen(repr=False)
class Board:
    """Every `Territory` as it stands: look one up with `board["C3"]`, or loop over them all.

    Attributes:
        map: The names, borders and homes.
    """

    map: Map
    # A row for each fact, in the map's order, so that a move copies and counts little.
    _owners: tuple[int | None, ...]
    _armies: tuple[int, ...]
    _walls: tuple[int, ...]

    def __getitem__(self, name: str) -> Territory:
        try:
            at = self.map._numbers[name]
        except KeyError:
            raise KingdomsError(f"There is no territory {quote(name)} on the map.") from None
        return _new(Territory, (name, self._owners[at], self._armies[at], self._walls[at]))

    def __iter__(self) -> Iterator[Territory]:
        return map(Territory, self.map.territories, self._owners, self._armies, self._walls)

    def __len__(self) -> int:
        return len(self._owners)

    def __contains__(self, name: object) -> bool:
        return name in self.map.territories

    def count(self, seat: int | None) -> int:
        """How many territories a seat holds. `None` counts the neutral ones."""
        return self._owners.count(seat)

    def held(self, seat: int | None) -> list[Territory]:
        """The territories that a seat holds, in the map's order."""
        names, armies, walls = self.map.territories, self._armies, self._walls
        return [
            _new(Territory, (names[at], seat, armies[at], walls[at]))
            for at, owner in enumerate(self._owners)
            if owner == seat
        ]

    def joined(self, name: str) -> tuple[str, ...]:
        """The other territories that its owner can reach from this one, through their own land."""
        at = self.map._numbers[name]
        owner = self._owners[at]
        return _joined(self.map, at, bytes([other == owner for other in self._owners]))

    def put(self, name: str, owner: int | None, armies: int, walls: int) -> Board:
        """The board with one territory changed."""
        at, was = self.map._numbers[name], self[name]
        return Board(
            self.map,
            self._owners if owner == was.owner else put(self._owners, at, owner),
            self._armies if armies == was.armies else put(self._armies, at, armies),
            self._walls if walls == was.walls else put(self._walls, at, walls),
        )

    def add(self, name: str, *, armies: int = 0, walls: int = 0) -> Board:
        """The board with more armies or walls in one territory, or fewer if negative."""
        at = self.map._numbers[name]
        return Board(
            self.map,
            self._owners,
            put(self._armies, at, self._armies[at] + armies) if armies else self._armies,
            put(self._walls, at, self._walls[at] + walls) if walls else self._walls,
        )

    def handed_over(self, loser: int | None, winner: int | None) -> Board:
        """The board with all one seat's territories, as they stand, given to another."""
        owners = tuple([winner if owner == loser else owner for owner in self._owners])
        return Board(self.map, owners, self._armies, self._walls)

    def to_json(self) -> dict[str, Any]:
        return {
            name: {"owner": owner, "armies": armies, "walls": walls}
            for name, owner, armies, walls in self
        }

    def __repr__(self) -> str:
        held = [f"{name} {owner}:{armies}+{walls}" for name, owner, armies, walls in self]
        return f"<Board, as owner:armies+walls: {', '.join(held).replace(' None:', ' -:')}>"


_new = tuple.__new__  # twice as quick as calling a named tuple's class


@lru_cache(maxsize=4096)
def _joined(map: Map, start: int, is_own: bytes) -> tuple[str, ...]:
    reached = [start]
    for at in reached:
        reached += [other for other in map._around[at] if is_own[other] and other not in reached]
    return tuple([map.territories[at] for at in sorted(reached[1:])])


def without(cards: Cards, played: Cards) -> Cards:
    """The cards that are left."""
    left = [*cards]
    for card in played:
        left.remove(card)
    return tuple(left)
