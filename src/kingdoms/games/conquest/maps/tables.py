"""Checking the tables that a map is made of: neighbours, homes, positions and regions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kingdoms.core.action import tidy
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import closest, printable, quote, suggestion
from kingdoms.games.conquest.maps.borders import Around, landmasses

MOST_PLAYERS = 6
MAX_TERRITORIES = 500
MAX_BORDERS = 20_000  # so that a set-up has room for any map
MAX_NAME = 90  # so that notation has room for two
MAX_HOMES = 100
MAX_COORDINATE = 1_000_000
MAX_VALUE = 1000

Known = dict[str, str]
"""The names, each under the form that it has in notation."""


class Region(NamedTuple):
    """Territories that belong together, such as a continent.

    Attributes:
        territories: Their names, in the map's order.
        value: What holding them all is worth, under rules that care.
    """

    territories: tuple[str, ...]
    value: int


class Fault(RulesetError):
    """A fault in one territory's entry, which a file's reader can put a line to."""

    def __init__(self, message: str, territory: str = "") -> None:
        super().__init__(message)
        self.territory = territory


def one_word(name: str) -> str:
    """A name with hyphens for its spaces and commas."""
    return "-".join(word for word in name.replace(",", " ").split() if word != "-") or name.strip()


def hint(name: object, known: Iterable[str]) -> str:
    """A sentence that offers the name that was meant, or all the names if they are few."""
    names = {each.lower(): each for each in known}
    if isinstance(name, str) and (meant := closest(name, names)):
        return f" Did you mean {names[meant]!r}?"
    return f" {suggestion(None, names.values())}" if len(names) <= 20 else ""


def read_territories(neighbours: object) -> Known:
    """The names in a table of neighbours."""
    if not isinstance(neighbours, Mapping):
        raise RulesetError(f"A map needs each territory's neighbours, not {quote(neighbours)}.")
    if not 2 <= len(neighbours) <= MAX_TERRITORIES:
        raise RulesetError(f"A map has 2 to {MAX_TERRITORIES} territories, not {len(neighbours)}.")
    known: Known = {}
    for written in neighbours:
        name = written.strip() if isinstance(written, str) else ""
        if not (0 < len(name) <= MAX_NAME and name.isprintable()):
            raise Fault(
                f"A territory's name is text of 1 to {MAX_NAME} characters, not {quote(written)}.",
                name,
            )
        if "," in name or " " in name:
            words = f"A name is one word in notation: write {name!r} as {one_word(name)!r}."
            raise Fault(words, name)
        if tidy(name) in known:
            raise Fault(f"The map has two territories called {name}.", name)
        known[tidy(name)] = name
    return known


def _read_names(written: object, known: Known, where: str, territory: str = "") -> list[str]:
    if isinstance(written, str):
        written = written.replace(",", " ").split()
    if not isinstance(written, Iterable):
        raise Fault(f"{where} must be a list of names, not {quote(written)}.", territory)
    names = []
    for name in written:
        if not isinstance(name, str) or (found := known.get(tidy(name))) is None:
            words = f"{where} include {quote(name)}, which is not on the map."
            raise Fault(words + hint(name, known.values()), territory)
        names.append(found)
    return names


def read_borders(
    neighbours: Mapping[str, object], one_way: object, known: Known
) -> dict[str, set[str]]:
    """Where armies may go from each territory. A border is listed from both sides, or marked."""
    borders = {
        name: {*_read_names(row, known, f"{name}'s neighbours", name)}
        for name, row in zip(known.values(), neighbours.values(), strict=True)
    }
    marked = _read_one_way(one_way, known)
    for name, other in marked:
        borders[name].add(other)
    if sum(map(len, borders.values())) + len(marked) > 2 * MAX_BORDERS:
        raise RulesetError(f"A map has {MAX_BORDERS:,} borders at most.")
    for name, row in borders.items():
        if name in row:
            raise Fault(f"{name} cannot be its own neighbour.", name)
        for other in sorted(row):
            if name in borders[other] and (name, other) in marked:
                words = f"The border from {name} to {other} is marked as one-way"
                raise Fault(f"{words}, but {other} lists {name}.", other)
            if name not in borders[other] and (name, other) not in marked:
                import json  # a sound map needs none

                mark = json.dumps({name: [other]}, ensure_ascii=False)
                raise Fault(
                    f"The map is one-sided: {name} lists {other}, but {other} does not list "
                    f"{name}. Add it there, or if the border is one-way, add "
                    f'"one_way": {mark} to the map.',
                    name,
                )
    return borders


def _read_one_way(written: object, known: Known) -> set[tuple[str, str]]:
    if written is None or written in ([], ()):
        return set()
    if not isinstance(written, Mapping):
        words = 'one_way has the territories that each leads to, as in {"Cliff": ["Beach"]}'
        raise RulesetError(f"{words}, not {quote(written)}.")
    names = _read_names(written, known, "The one-way borders")
    return {
        (name, other)
        for name, row in zip(names, written.values(), strict=True)
        for other in _read_names(row, known, f"{name}'s one-way borders", name)
    }


def check_connected(names: Sequence[str], around: Around) -> None:
    """Refuse a map that is in several pieces."""
    mainland, *islands = landmasses(around)
    for island in islands:
        here, there = names[mainland[0]], names[island[0]]
        raise Fault(f"The map is disconnected: there is no way from {here} to {there}.", there)


def check_ways(names: Sequence[str], ahead: Around, homes: Iterable[Sequence[str]]) -> None:
    """Refuse homes that one-way borders keep from ever meeting."""
    lies_in = {names[at]: n for n, land in enumerate(landmasses(ahead)) for at in land}
    for first, *others in homes:
        for other in others:
            if lies_in[first] != lies_in[other]:
                raise RulesetError(
                    f"{first} and {other} cannot both be homes: one-way borders leave no way from "
                    "one to the other and back."
                )


def read_homes(written: object, known: Known) -> dict[int, tuple[str, ...]]:
    """The homes by number of players."""
    if not isinstance(written, Mapping):
        names = _read_names(written, known, "The homes")[:MAX_HOMES]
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
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            raise RulesetError(f"{twice[0]} cannot be the home of two seats.")
        homes[players] = tuple(names)
    return dict(sorted(homes.items()))


def read_positions(written: object, known: Known) -> dict[str, tuple[float, float]]:
    """A position for every territory, or for none."""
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
                positions[name] = (float(x), float(y))
            case other:
                words = f"{name} needs a position (x, y) within {MAX_COORDINATE:,} of 0"
                raise Fault(f"{words}, not {quote(other)}.", name)
    return positions


def read_regions(written: object, known: Known) -> dict[str, Region]:
    """The regions that have any land, in the order of their first territories."""
    if not isinstance(written, Mapping):
        raise RulesetError(f"Regions are a table by name, not {quote(written)}.")
    values, lies_in = {}, dict[str, str]()
    for region, entry in written.items():
        is_text = isinstance(region, str) and printable(region) == region
        if not (is_text and 0 < len(region) <= MAX_NAME):
            words = f"A region's name is text of 1 to {MAX_NAME} characters"
            raise RulesetError(f"{words}, not {quote(region)}.")
        if not isinstance(entry, Mapping) or entry.keys() != {"territories", "value"}:
            words = f"The region {region} needs 'territories' and a 'value'"
            raise RulesetError(f"{words}, not {quote(entry)}.")
        value = values[region] = entry["value"]
        if type(value) is not int or abs(value) > MAX_VALUE:
            words = f"{region}'s value is a whole number within {MAX_VALUE:,} of 0"
            raise RulesetError(f"{words}, not {quote(value)}.")
        for name in _read_names(entry["territories"], known, f"{region}'s territories"):
            if lies_in.setdefault(name, region) != region:
                raise RulesetError(f"{name} cannot be in both {lies_in[name]} and {region}.")
    lands: dict[str, list[str]] = {}
    for name in filter(lies_in.__contains__, known.values()):
        lands.setdefault(lies_in[name], []).append(name)
    return {region: Region(tuple(names), values[region]) for region, names in lands.items()}
