"""The territories, and which of them touch."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NoReturn, NotRequired, TypedDict
from unicodedata import combining, normalize

from kingdoms.core.action import tidy
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import listing
from kingdoms.games.conquest.maps import tables
from kingdoms.games.conquest.maps.borders import Around, backwards
from kingdoms.games.conquest.maps.tables import Fault, Region

Names = str | Iterable[str]


class RegionJson(TypedDict):
    territories: list[str]
    value: int


class MapJson(TypedDict):
    """The territories, and which of them touch."""

    territories: list[str]
    neighbours: dict[str, list[str]]
    one_way: NotRequired[dict[str, list[str]]]
    homes: dict[str, list[str]]
    positions: dict[str, tuple[float, float]]
    regions: NotRequired[dict[str, RegionJson]]


class Map:
    """A connected graph of territories, with the homes that players start from. Immutable.

    Args:
        neighbours: For each of up to 500 territories, the ones that it touches: a list, or text
            split at commas and spaces. A name is one word of up to 90 characters.
        homes: A territory for each player in the order of play, of which a smaller table uses the
            first few; or such a list for each number of players.
        positions: Where to draw each territory, as `(x, y)` on any scale, with y downwards.
        one_way: For any territory, those that it borders with no way back: `{"Cliff": ["Beach"]}`.

    Attributes:
        territories: The names, in the order given.
        neighbours: The territories that armies may cross to from each one, in that order too.
        touching: Those, and any from which a one-way border leads to it.
        one_way: For each territory that has any, the neighbours from which there is no way back.
        homes: The homes in the order of play, by number of players.
        positions: Where to draw each territory; empty if that is left to the drawing.
        regions: Each `Region` by name; empty unless `parse` found some.

    Raises:
        RulesetError: A name is unusable or unknown, a border is one-sided and not marked so, the
            map is in pieces, or there are no homes for two with a way from each to the other.
    """

    __slots__ = (
        *("territories", "neighbours", "touching", "one_way", "homes", "positions", "regions"),
        *("numbers", "ways_out", "ways_in", "around", "_spellings", "_facts", "_hash"),
    )

    territories: tuple[str, ...]
    neighbours: Mapping[str, tuple[str, ...]]
    touching: Mapping[str, tuple[str, ...]]
    one_way: Mapping[str, tuple[str, ...]]
    homes: Mapping[int, tuple[str, ...]]
    positions: Mapping[str, tuple[float, float]]
    regions: Mapping[str, Region]
    # The library's own modules know a territory by its number, which is its place in `territories`.
    numbers: dict[str, int]
    ways_out: Around  # `neighbours`
    ways_in: Around  # those that have each one as a neighbour
    around: Around  # `touching`
    _spellings: dict[str, str]
    _facts: tuple[object, ...]
    _hash: int

    def __init__(
        self,
        neighbours: Mapping[str, Names],
        homes: Names | Mapping[int, Names],
        positions: Mapping[str, Sequence[float]] | None = None,
        *,
        one_way: Mapping[str, Names] | None = None,
    ) -> None:
        _fill(self, neighbours, one_way, homes, positions, {})

    @classmethod
    def parse(cls, source: bytes | str | Mapping[str, Any]) -> Map:
        """The map in a `.map` file of Conquest or Domination, or in a JSON table of neighbours.

        Spaces in names become hyphens. Unless it has homes, fair ones are chosen for two to six.
        A border that only one side lists is one-way in a `.map` file; JSON must mark it `one_way`.

        Args:
            source: The file's bytes or text, or the table itself.

        Raises:
            RulesetError: It is no map, or a faulty one. The message names the territory and line.
        """
        from kingdoms.games.conquest.maps import files  # play reads no files

        draft, map = files.read(source), object.__new__(cls)
        try:
            _fill(map, draft.neighbours, draft.one_way, draft.homes, draft.positions, draft.regions)
        except Fault as fault:
            line = draft.lines.get(fault.territory)
            raise RulesetError(f"Line {line}: {fault}" if line else str(fault)) from None
        return map

    def spelling_of(self, written: str) -> str:
        # A name as the map spells it, whatever its case, spaces and accents, if it is known.
        spellings, word = self._spellings, tables.one_word(normalize("NFC", written))
        exact = spellings.get(tidy(written)) or spellings.get(tidy(word))
        return exact or spellings.get(_bare(written)) or written

    def to_json(self) -> MapJson:
        pairs: dict[str, Any] = {name: [*position] for name, position in self.positions.items()}
        data: MapJson = {
            "territories": [*self.territories],
            "neighbours": {name: [*row] for name, row in self.neighbours.items()},
            "one_way": {name: [*row] for name, row in self.one_way.items()},
            "homes": {str(players): [*homes] for players, homes in self.homes.items()},
            "positions": pairs,
            "regions": {
                name: {"territories": [*territories], "value": value}
                for name, (territories, value) in self.regions.items()
            },
        }
        if not self.one_way:
            del data["one_way"]
        if not self.regions:
            del data["regions"]
        return data

    def __reduce__(self) -> tuple[Any, ...]:
        if self.regions or self.one_way:
            return Map.parse, (self.to_json(),)
        return Map, (dict(self.neighbours), dict(self.homes), dict(self.positions))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Map):
            return NotImplemented
        return self is other or self._facts == other._facts

    def __hash__(self) -> int:
        return self._hash

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Map cannot be changed.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("A Map cannot be changed.")

    def __repr__(self) -> str:
        return f"<Map of {len(self.territories)} territories for {listing(self.homes, 'or')}>"


def with_regions(
    neighbours: Mapping[str, Names],
    homes: Mapping[int, Names],
    positions: Mapping[str, Sequence[float]],
    regions: Mapping[str, Any],
) -> Map:
    """A map of the library's own. `Map.parse` gives the same, but has to load the readers."""
    map = object.__new__(Map)
    _fill(map, neighbours, None, homes, positions, regions)
    return map


def _fill(
    map: Map, neighbours: Any, one_way: object, homes: object, positions: object, regions: object
) -> None:
    """Check a new map's tables, and give it all that follows from them."""
    known = tables.read_territories(neighbours)
    borders, names = tables.read_borders(neighbours, one_way, known), tuple(known.values())
    numbers = {name: number for number, name in enumerate(names)}
    ways_out = tuple(tuple(sorted(numbers[name] for name in row)) for row in borders.values())
    ways_in = backwards(ways_out)
    around = tuple(tuple(sorted({*a, *b})) for a, b in zip(ways_out, ways_in, strict=True))
    tables.check_connected(names, around)
    if homes is None:
        from kingdoms.games.conquest.maps.homes import fair_homes  # the box's map has its own

        homes = {n: [names[at] for at in row] for n, row in fair_homes(ways_out).items()}
    parts: dict[str, Mapping[Any, Any]] = {
        "homes": tables.read_homes(homes, known),
        "positions": tables.read_positions(positions, known),
        "regions": tables.read_regions(regions, known),
    }
    tables.check_ways(names, ways_out, parts["homes"].values())
    no_way_back = [sorted({*a} - {*b}) for a, b in zip(ways_out, ways_in, strict=True)]
    loose: dict[str, str] = {}
    for name in names:
        loose[_bare(name)] = "" if _bare(name) in loose else name  # it might mean either
    fields = {
        "territories": names,
        "neighbours": _by_name(names, ways_out),
        "touching": _by_name(names, around),
        "one_way": MappingProxyType(
            {n: row for n, row in _by_name(names, no_way_back).items() if row}
        ),
        **{field: MappingProxyType(table) for field, table in parts.items()},
        "numbers": numbers,
        "ways_out": ways_out,
        "ways_in": ways_in,
        "around": around,
        "_spellings": loose | known,
        "_facts": (names, ways_out, *parts.values()),
        "_hash": hash((names, ways_out)),
    }
    for field, value in fields.items():
        object.__setattr__(map, field, value)


def _by_name(names: Sequence[str], rows: Around) -> Mapping[str, tuple[str, ...]]:
    return MappingProxyType(
        {name: tuple(names[at] for at in row) for name, row in zip(names, rows, strict=True)}
    )


def _bare(name: str) -> str:
    """A name as anyone can type it: letters and digits, with no accents."""
    letters = normalize("NFKD", name.casefold())
    return "".join([each for each in letters if each.isalnum() and not combining(each)]) or name


def as_map(given: Any) -> Map:
    """The map that a player has brought, in any form."""
    return given if isinstance(given, Map) else Map.parse(given)
