"""The territories, and which of them touch."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import dist
from types import MappingProxyType
from typing import Any, NoReturn

from kingdoms.core.action import tidy
from kingdoms.core.errors import RulesetError
from kingdoms.core.words import listing, quote, suggestion

MAX_TERRITORIES = 100
MAX_NAME = 30
MAX_COORDINATE = 1_000_000

Names = str | Iterable[str]


class Map:
    """A connected graph of territories, with the homes that players start from. Immutable.

    Args:
        neighbours: For each of up to 100 territories, the ones that it touches: a list, or text
            split at commas and spaces. A name is one word of up to 30 characters.
        homes: A territory for each player in the order of play, of which a smaller table uses the
            first few; or such a list for each number of players.
        positions: Where to draw each territory, as `(x, y)` on any scale, with y downwards.

    Attributes:
        territories: The names, in the order given.
        neighbours: The territories that each one touches, in that order too.
        homes: The homes in the order of play, by number of players.
        positions: Where to draw each territory; empty if that is left to the drawing.

    Raises:
        RulesetError: A name is unusable or unknown, a border is one-sided, a territory cannot be
            reached, or there are no homes for two.
    """

    __slots__ = ("_around", "_hash", "_numbers", "homes", "neighbours", "positions", "territories")

    territories: tuple[str, ...]
    neighbours: Mapping[str, tuple[str, ...]]
    homes: Mapping[int, tuple[str, ...]]
    positions: Mapping[str, tuple[float, float]]
    _numbers: dict[str, int]
    _around: tuple[tuple[int, ...], ...]  # `neighbours` by number
    _hash: int

    def __init__(
        self,
        neighbours: Mapping[str, Names],
        homes: Names | Mapping[int, Names],
        positions: Mapping[str, Sequence[float]] | None = None,
    ) -> None:
        known = _read_territories(neighbours)
        numbers = {name: number for number, name in enumerate(known.values())}
        borders = {
            name: tuple(
                sorted({*_read_names(row, known, f"{name}'s neighbours")}, key=numbers.__getitem__)
            )
            for name, row in zip(numbers, neighbours.values(), strict=True)
        }
        _check_borders(borders)
        fields = {
            "territories": tuple(numbers),
            "neighbours": MappingProxyType(borders),
            "homes": MappingProxyType(_read_homes(homes, known)),
            "positions": MappingProxyType(_read_positions(positions, known)),
            "_numbers": numbers,
            "_around": tuple(tuple(numbers[name] for name in row) for row in borders.values()),
            "_hash": hash(tuple(borders.items())),
        }
        for field, value in fields.items():
            object.__setattr__(self, field, value)

    def _spelt(self, written: str) -> str:
        """A name as the map spells it, whatever its letter case. An unknown one stays as it is."""
        wanted = tidy(written)
        return next((name for name in self.territories if tidy(name) == wanted), written)

    def to_json(self) -> dict[str, Any]:
        return {
            "territories": [*self.territories],
            "neighbours": {name: [*row] for name, row in self.neighbours.items()},
            "homes": {str(players): [*homes] for players, homes in self.homes.items()},
            "positions": {name: [*position] for name, position in self.positions.items()},
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return Map, (dict(self.neighbours), dict(self.homes), dict(self.positions))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Map):
            return NotImplemented
        return self is other or self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return self._hash

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Map cannot be changed.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("A Map cannot be changed.")

    def __repr__(self) -> str:
        return f"<Map of {len(self.territories)} territories for {listing(self.homes, 'or')}>"


def _read_territories(neighbours: object) -> dict[str, str]:
    """The names, each under the form that it has in notation."""
    if not isinstance(neighbours, Mapping):
        raise RulesetError(f"A map needs each territory's neighbours, not {quote(neighbours)}.")
    if not 2 <= len(neighbours) <= MAX_TERRITORIES:
        raise RulesetError(f"A map has 2 to {MAX_TERRITORIES} territories, not {len(neighbours)}.")
    known: dict[str, str] = {}
    for written in neighbours:
        name = written.strip() if isinstance(written, str) else ""
        if not (0 < len(name) <= MAX_NAME and name.isprintable()):
            raise RulesetError(
                f"A territory's name is text of 1 to {MAX_NAME} characters, not {quote(written)}."
            )
        if "," in name or " " in name:
            joined = "-".join(name.replace(",", " ").split())
            raise RulesetError(f"A name is one word in notation: write {name!r} as {joined!r}.")
        if tidy(name) in known:
            raise RulesetError(f"The map has two territories called {name}.")
        known[tidy(name)] = name
    return known


def _read_names(written: object, known: dict[str, str], where: str) -> list[str]:
    if isinstance(written, str):
        written = written.replace(",", " ").split()
    if not isinstance(written, Iterable):
        raise RulesetError(f"{where} must be a list of names, not {quote(written)}.")
    names = []
    for name in written:
        if not isinstance(name, str) or tidy(name) not in known:
            hint = suggestion(name, known.values())
            raise RulesetError(f"{where} include {quote(name)}, which is not on the map. {hint}")
        names.append(known[tidy(name)])
    return names


def _check_borders(borders: dict[str, tuple[str, ...]]) -> None:
    for name, row in borders.items():
        if name in row:
            raise RulesetError(f"{name} cannot be its own neighbour.")
        for other in row:
            if name not in borders[other]:
                raise RulesetError(
                    f"The map is one-sided: {name} lists {other}, but {other} does not list {name}."
                )
    reached = [next(iter(borders))]
    for name in reached:
        reached += [other for other in borders[name] if other not in reached]
    if cut_off := [name for name in borders if name not in reached]:
        raise RulesetError(
            f"The map is disconnected: there is no way from {reached[0]} to {cut_off[0]}."
        )


def _read_homes(written: object, known: dict[str, str]) -> dict[int, tuple[str, ...]]:
    if not isinstance(written, Mapping):
        names = _read_names(written, known, "The homes")
        written = {players: names[:players] for players in range(2, len(names) + 1)}
    if not written:
        raise RulesetError("The map is short of homes: it needs two at least.")
    homes = {}
    for players, row in written.items():
        if type(players) is not int or players < 2:
            raise RulesetError(f"Homes go under a number of players from 2, not {quote(players)}.")
        names = _read_names(row, known, "The homes")
        if len(names) != players:
            fault = "is short of" if len(names) < players else "has too many"
            raise RulesetError(f"The map {fault} homes for {players} players: it has {len(names)}.")
        if twice := [name for name in names if names.count(name) > 1]:
            raise RulesetError(f"{twice[0]} cannot be the home of two seats.")
        homes[players] = tuple(names)
    return dict(sorted(homes.items()))


def _read_positions(written: object, known: dict[str, str]) -> dict[str, tuple[float, float]]:
    if written is None or written == {}:
        return {}
    if not isinstance(written, Mapping):
        raise RulesetError(f"Positions are an (x, y) for each territory, not {quote(written)}.")
    given = dict(zip(_read_names(written, known, "The positions"), written.values(), strict=True))
    positions: dict[str, tuple[float, float]] = {}
    for name in known.values():
        match given.get(name):
            case [int() | float() as x, int() | float() as y] if (
                abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE
            ):
                if (x, y) in positions.values():
                    raise RulesetError(f"{name} has the same position as another territory.")
                positions[name] = (float(x), float(y))
            case other:
                raise RulesetError(
                    f"{name} needs a position (x, y) within {MAX_COORDINATE:,} of 0, "
                    f"not {quote(other)}."
                )
    return positions


def _hexagons() -> Map:
    centres = {
        f"{letter}{column + 1}": (column + (5 - length) / 2, round(row * 0.866, 3))
        for row, (letter, length) in enumerate(zip("ABCDE", (3, 4, 5, 4, 3), strict=True))
        for column in range(length)
    }
    neighbours = {
        name: [other for other in centres if 0 < dist(centre, centres[other]) < 1.1]
        for name, centre in centres.items()
    }
    # Four corners would put rivals two steps apart, so with four, two homes are on edges.
    return Map(neighbours, {2: "C1 C5", 3: "C1 A3 E3", 4: "A1 B4 E3 D1"}, centres)


HEXAGONS = _hexagons()
