"""What stands on the map."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypedDict

import attrs

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.value import maker, put, quick
from kingdoms.core.support.words import quote
from kingdoms.games.conquest.cards import Card
from kingdoms.games.conquest.maps import Map
from kingdoms.games.conquest.maps.borders import Around
from kingdoms.games.conquest.maps.tables import hint

Cards = tuple[int | Card, ...]
"""A card is just its strength, or else a `Card`."""


class Territory(NamedTuple):
    """One territory as it stands. In a view, one that is unknown has `None` for all but its name.

    Attributes:
        name: Its name on the map.
        owner: The seat that holds it; `None` while it is neutral.
        armies: How many armies stand there.
        wall: Whether it has a wall.
    """

    name: str
    owner: int | None
    armies: int
    wall: bool


class TerritoryJson(TypedDict):
    owner: int | None
    armies: int | None
    wall: bool | None


@quick
@attrs.frozen(repr=False)
class Board:
    """Every `Territory` as it stands: look one up with `board["C3"]`, or loop over them all.

    Attributes:
        map: The names, borders and homes.
    """

    map: Map
    # A row for each fact, in the map's order, so that a move copies and counts little.
    owners: tuple[int | None, ...]
    armies: tuple[int, ...]
    walls: tuple[bool, ...]

    def __getitem__(self, name: str) -> Territory:
        try:
            at = self.map.numbers[name]
        except KeyError:
            meant = hint(name, self.map.territories) if len(self) > 20 else ""
            raise KingdomsError(f"There is no territory {quote(name)} on the map.{meant}") from None
        return _new(Territory, (name, self.owners[at], self.armies[at], self.walls[at]))

    def __iter__(self) -> Iterator[Territory]:
        return map(Territory, self.map.territories, self.owners, self.armies, self.walls)

    def __len__(self) -> int:
        return len(self.owners)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self.map.numbers

    def count(self, seat: int | None) -> int:
        """How many territories a seat holds. `None` counts the neutral ones."""
        return self.owners.count(seat) - (self.armies.count(None) if seat is None else 0)

    def held(self, seat: int | None) -> list[Territory]:
        """The territories that a seat holds, in the map's order."""
        names, armies, walls = self.map.territories, self.armies, self.walls
        return [
            _new(Territory, (names[at], seat, armies[at], walls[at]))
            for at, owner in enumerate(self.owners)
            if owner == seat and armies[at] is not None
        ]

    def garrisons(self, seat: int) -> dict[str, int]:
        # The armies in each of a seat's territories. It is `held`, at a third of the cost.
        armies, found = self.armies, {}
        for name, at in _places(self.map, self.owners, seat):
            found[name] = armies[at]
        return found

    @property
    def unknown(self) -> tuple[str, ...]:
        """The territories that `hiding` has hidden. They count for nobody, and not as neutral."""
        if None not in self.armies:
            return ()
        pairs = zip(self.map.territories, self.armies, strict=True)
        return tuple([name for name, armies in pairs if armies is None])

    def hiding(self, names: Iterable[str]) -> Board:
        """The board with nothing known of these territories, for a view. `put` fills one in."""
        rows: list[list[Any]] = [[*self.owners], [*self.armies], [*self.walls]]
        for name in names:
            for row in rows:
                row[self.map.numbers[name]] = None
        return _board(self.map, *map(tuple, rows))

    def joined(self, name: str) -> tuple[str, ...]:
        """The other territories that its owner can reach from this one, through their own land."""
        return _joined(self.map, self.owners, self.map.numbers[name])

    def is_sheltered(self, name: str) -> bool:
        """Whether there is a wall in this territory, or in one that it touches with its owner."""
        at, owners, walls = self.map.numbers[name], self.owners, self.walls
        for other in self.map.around[at]:
            if walls[other] and owners[other] == owners[at]:
                return True
        return walls[at]

    def put(self, name: str, owner: int | None, armies: int, wall: bool) -> Board:
        """The board with one territory changed."""
        at, owners, walls = self.map.numbers[name], self.owners, self.walls
        return _board(
            self.map,
            owners if owner == owners[at] else put(owners, at, owner),
            put(self.armies, at, armies),
            walls if wall == walls[at] else put(walls, at, wall),
        )

    def add(self, name: str, armies: int) -> Board:
        """The board with more armies in one territory, or fewer if that is negative."""
        at, counts = self.map.numbers[name], [*self.armies]
        counts[at] += armies
        return _board(self.map, self.owners, tuple(counts), self.walls)

    def handed_over(self, loser: int | None, winner: int | None) -> Board:
        """The board with all one seat's territories, as they stand, given to another."""
        owners = tuple([winner if owner == loser else owner for owner in self.owners])
        return Board(self.map, owners, self.armies, self.walls)

    def to_json(self) -> dict[str, TerritoryJson]:
        return {
            name: {"owner": owner, "armies": armies, "wall": wall}
            for name, owner, armies, wall in self
        }

    def __repr__(self) -> str:
        return f"<Board, as owner:armies and # for a wall: {', '.join(map(_in_brief, self))}>"


def _in_brief(territory: Territory) -> str:
    name, owner, armies, wall = territory
    if armies is None:
        return f"{name} ?"
    return f"{name} {'-' if owner is None else owner}:{armies}{'#' if wall else ''}"


_board = maker(Board)
_new = tuple.__new__  # twice as quick as calling a named tuple's class


@lru_cache(maxsize=4096)  # most moves change no owner, at each of many tables
def _places(map: Map, owners: tuple[int | None, ...], seat: int) -> list[tuple[str, int]]:
    return [(map.territories[at], at) for at, owner in enumerate(owners) if owner == seat]


@lru_cache(maxsize=4096)
def _joined(map: Map, owners: tuple[int | None, ...], start: int) -> tuple[str, ...]:
    return tuple([map.territories[at] for at in sorted(reach(map.ways_out, owners, start))])


def reach(around: Around, owners: Sequence[int | None], start: int) -> list[int]:
    """The other territories that these borders join to one, through its owner's land."""
    reached, owner = [start], owners[start]
    seen = {start}
    for at in reached:
        for other in around[at]:
            if owners[other] == owner and other not in seen:
                seen.add(other)
                reached.append(other)
    return reached[1:]


def without(cards: Cards, played: Cards) -> Cards:
    """The cards that are left."""
    left = [*cards]
    for card in played:
        left.remove(card)
    return tuple(left)
