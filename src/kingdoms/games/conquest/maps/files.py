"""Reading the files that players share: the `.map`s of Conquest and Domination, and JSON."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any
from unicodedata import category, normalize

import attrs

from kingdoms.core.action import tidy
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.files import decode
from kingdoms.core.support.words import quote, suggestion
from kingdoms.games.conquest.maps.tables import MAX_TERRITORIES, hint, one_word

MAX_TEXT = 2_000_000
NUMBER = r"[-+]?\d{1,9}(?:\.\d+)?"
WHOLE = r"[-+]?\d{1,9}(?:\.0+)?"
PARTS = ("neighbours", "one_way", "homes", "positions", "regions", "territories")
OTHER_NAMES = {
    "neighbors": "neighbours",
    "borders": "neighbours",
    "continents": "regions",
    **dict.fromkeys(["one-way", "one way", "oneway"], "one_way"),
}
REMARKS = ("name", "title", "author", "description", "$schema")

Lines = list[tuple[int, str]]


@attrs.define
class Draft:
    """A map's tables as a file has them, with every name made one word, and not yet checked."""

    neighbours: dict[str, Any] = attrs.Factory(dict)
    positions: Any = attrs.Factory(dict)
    regions: Any = attrs.Factory(dict)
    homes: Any = None
    one_way: Any = None
    lines: dict[str, int] = attrs.Factory(dict)  # where each territory's neighbours are listed

    def add(self, written: str, line: int) -> str:
        """Begin a territory's entry, and return its name."""
        name = _name(written)
        if name in self.neighbours:
            raise _at(line, f"The map has two territories called {name}.")
        if len(self.neighbours) == MAX_TERRITORIES:
            raise _at(line, f"A map has {MAX_TERRITORIES} territories at most.")
        self.neighbours[name], self.lines[name] = [], line
        return name

    def mark_one_way(self) -> None:
        """Read the borders as Risk programs do: each territory lists the ways out of it."""
        exits = {tidy(name): {*map(tidy, row)} for name, row in self.neighbours.items()}
        self.one_way = {}
        for name, listed in self.neighbours.items():
            own = tidy(name)
            row = self.neighbours[name] = [other for other in listed if tidy(other) != own]
            self.one_way[name] = [other for other in row if own not in exits.get(tidy(other), ())]


def read(source: object) -> Draft:
    """The tables in a file's bytes or text, or in JSON that has been loaded."""
    if isinstance(source, Mapping):
        return _from_table(source, {})
    if not isinstance(source, str | bytes):
        raise RulesetError(f"A map is read from a file's bytes or text, not {quote(source)}.")
    if len(source) > MAX_TEXT:
        raise RulesetError(f"A map's file is {MAX_TEXT // 10**6} MB at most.")
    try:
        text = decode(source) if isinstance(source, bytes) else source
    except UnicodeDecodeError as error:
        raise RulesetError("This is no map: it is not text, or it is cut short.") from error
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a\0")
    sections = _sections(text)
    if "territories" in sections and "countries" in sections:
        raise RulesetError("A map has [Territories] or [countries], not both.")
    if "territories" in sections:
        return _from_conquest(sections.get("continents", []), sections["territories"])
    if "countries" in sections:
        if "borders" not in sections:
            raise RulesetError("The map has [countries] but no [borders]. Is it cut short?")
        return _from_domination(
            *(sections.get(s, []) for s in ("continents", "countries", "borders"))
        )
    if text.lstrip().startswith("{"):
        return _from_json(text)
    if opening := re.search(r"^[ \t]*\{", text, re.MULTILINE):
        line = text.count("\n", 0, opening.start()) + 1
        raise _at(line, "JSON has no comments or titles: take out all that is before this {.")
    raise RulesetError(
        "This is no map: it has neither [Territories], nor [countries] and [borders], "
        'nor a JSON table such as {"Hill": ["Dale"], "Dale": ["Hill"]}.'
    )


def _at(line: int, message: str) -> RulesetError:
    return RulesetError(f"Line {line}: {message}" if line else message)


def _name(written: str) -> str:
    # Joiners and marks of direction are invisible, so nobody could type them.
    if not written.isascii():
        written = "".join(each for each in normalize("NFC", written) if category(each) != "Cf")
    return one_word(written)


def _sections(text: str) -> dict[str, Lines]:
    """The lines under each `[heading]`, less blank ones and comments."""
    sections: dict[str, Lines] = {}
    lines: Lines = []
    for number, written in enumerate(text.split("\n"), 1):
        # A spreadsheet fills out short rows with separators.
        line = written.strip().rstrip(",; \t")
        if heading := re.fullmatch(r'"?\[ *([A-Za-z]+) *\]"?', line):
            lines = sections.setdefault(heading[1].lower(), [])
        elif line and not line.startswith(";"):
            lines.append((number, line))
    return sections


def _from_conquest(continents: Lines, territories: Lines) -> Draft:
    draft, regions = Draft(), {}
    for line, text in continents:
        written, _, value = text.strip('"').rpartition("=")
        region = " ".join(written.split())
        if not (region and re.fullmatch(WHOLE, value.strip())):
            raise _at(line, f"Write a continent as name=value, not {quote(text)}.")
        if tidy(_name(region)) in regions:
            raise _at(line, f"The map has two continents called {region}.")
        regions[tidy(_name(region))] = region
        draft.regions[region] = {"territories": [], "value": int(float(value))}
    for line, text in territories:
        found = re.search(rf'([,;\t])[ "]{{0,9}}{NUMBER}[ "]{{0,9}}\1', text)
        try:
            row = next(
                csv.reader([text], delimiter=found[1] if found else ",", skipinitialspace=True)
            )
        except csv.Error:
            row = []
        cells = [cell.strip() for cell in row]
        if len(cells) < 4 or not all(re.fullmatch(NUMBER, cell) for cell in cells[1:3]):
            words = "Write a territory as name,x,y,continent,neighbours"
            raise _at(line, f"{words}, not {quote(text)}.")
        written, x, y, continent, *neighbours = cells
        name = draft.add(written, line)
        draft.neighbours[name] = [_name(other) for other in neighbours if other]
        draft.positions[name] = float(x), float(y)
        if known := regions.get(tidy(_name(continent))):
            draft.regions[known]["territories"].append(name)
        elif continent:
            words = f"{name} is in {quote(continent)}, which is not among the continents."
            raise _at(line, words + hint(continent, draft.regions))
    draft.mark_one_way()
    return draft


def _from_domination(continents: Lines, countries: Lines, borders: Lines) -> Draft:
    draft, names = Draft(), dict[int, str]()
    found = _matched(
        continents,
        rf"(\S+|.+?) ({WHOLE})(?: \S+)?",
        "Write a continent as its name, value and colour",
    )
    regions = _told_apart([(n, match[1]) for n, (_, match) in enumerate(found, 1)])
    for region, (_, match) in zip(regions, found, strict=True):
        draft.regions[region] = {"territories": [], "value": int(float(match[2]))}
    found = _matched(
        countries,
        rf"(\d{{1,9}}) (?:(.+) (\d{{1,9}}) ({NUMBER}) ({NUMBER})|(\S+) (\d{{1,9}}))",
        "Write a country as its number, name, continent's number, x and y",
    )
    spelt = _told_apart([(int(match[1]), match[2] or match[6]) for _, match in found])
    for written, (line, match) in zip(spelt, found, strict=True):
        number, continent = int(match[1]), int(match[3] or match[7])
        if number in names:
            raise _at(line, f"The number {number} is {names[number]}'s already.")
        name = names[number] = draft.add(written, line)
        if continent > len(regions):
            raise _at(line, f"{name} is in continent {continent}, but there are {len(regions)}.")
        if continent:
            draft.regions[regions[continent - 1]]["territories"].append(name)
        if match[4]:
            draft.positions[name] = float(match[4]), float(match[5])
    unlisted = {**names}
    for line, text in borders:
        words = text.replace(",", " ").split()
        if not (words and all(re.fullmatch(r"\d{1,9}", word) for word in words)):
            raise _at(line, f"Write borders as a row of countries' numbers, not {quote(text)}.")
        number, *others = map(int, words)
        if number not in names:
            raise _at(line, f"These are the borders of country {number}, which is not on the map.")
        name = names[number]
        for other in others:
            if other not in names:
                raise _at(line, f"{name}'s neighbours include {other}, which is not on the map.")
            draft.neighbours[name].append(names[other])
        draft.lines[name] = line
        unlisted.pop(number, None)
    for number, name in unlisted.items():
        raise _at(
            draft.lines[name],
            f"{name} has no line under [borders]. Is the file cut short? If there is no way out "
            f"of {name}, give it a line with {number} alone.",
        )
    draft.mark_one_way()
    return draft


def _matched(lines: Lines, pattern: str, advice: str) -> list[tuple[int, re.Match[str]]]:
    found = []
    for line, text in lines:
        if not (match := re.fullmatch(pattern, " ".join(text.split()))):
            raise _at(line, f"{advice}, not {quote(text)}.")
        found.append((line, match))
    return found


def _told_apart(numbered: list[tuple[int, str]]) -> list[str]:
    """The names, each with its number if it is shared, as Domination allows."""
    uses = Counter(tidy(_name(name)) for _, name in numbered)
    return [name if uses[tidy(_name(name))] == 1 else f"{name} {n}" for n, name in numbered]


def _from_json(text: str) -> Draft:
    def once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                raise _at(
                    _key_lines(text).get(key, [0])[:2][-1], f"The map lists {quote(key)} twice."
                )
        return dict(pairs)

    try:
        table = json.loads(text, object_pairs_hook=once)
    except json.JSONDecodeError as error:
        words = f"The map's JSON breaks at column {error.colno} ({error.msg})."
        raise _at(error.lineno, words) from error
    except RulesetError:
        raise
    except (ValueError, RecursionError) as error:
        raise RulesetError("The map's JSON is nested too deep, or has a huge number.") from error
    return _from_table(table, _key_lines(text))


def _key_lines(text: str) -> dict[str, list[int]]:
    """The lines on which each key of some JSON stands."""
    lines: dict[str, list[int]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for string, colon in re.findall(r'("(?:[^"\\]|\\.)*+"?)(\s*:)?', line):
            if colon:
                with suppress(ValueError):  # the JSON may break further on
                    lines.setdefault(json.loads(string), []).append(number)
    return lines


def _from_table(table: Mapping[Any, Any], lines: dict[str, list[int]]) -> Draft:
    keys = {OTHER_NAMES.get(word := str(key).lower(), word): key for key in table}
    parts, first = {part: table[key] for part, key in keys.items()}, 0
    if isinstance(parts.get("neighbours"), Mapping):
        first = lines.get(keys["neighbours"], [0])[0]
        for part in parts:
            if part not in PARTS + REMARKS:
                raise RulesetError(f"A map has no use for {quote(part)}. {suggestion(part, PARTS)}")
    elif isinstance(parts.get("one_way"), Mapping):  # no territory has a table for its neighbours
        parts["neighbours"] = {key: row for key, row in table.items() if key != keys["one_way"]}
        parts = {part: parts[part] for part in ("neighbours", "one_way")}
    else:
        parts = {"neighbours": table}
    draft = Draft()
    for key in parts["neighbours"]:
        draft.add(str(key), next((n for n in lines.get(key, ()) if n >= first), 0))
    known = {tidy(name) for name in draft.neighbours}

    def names(row: object) -> object:
        if isinstance(row, str):
            row = row.split(",") if "," in row or tidy(_name(row)) in known else row.split()
        if not isinstance(row, Iterable) or isinstance(row, Mapping):
            return row
        return [
            _name(str(n)) if isinstance(n, str) or type(n) is int else n for n in row if n != ""
        ]

    rows = zip(draft.neighbours, parts["neighbours"].values(), strict=True)
    draft.neighbours = {name: names(row) for name, row in rows}
    if "territories" in parts:  # it gives the order, which not every JSON writer keeps in a table
        order = names(parts["territories"])
        if not isinstance(order, list) or sorted(map(str, order)) != sorted(draft.neighbours):
            raise RulesetError("The map's 'territories' must be those that have 'neighbours'.")
        draft.neighbours = {name: draft.neighbours[name] for name in order}
    draft.one_way = parts.get("one_way")
    if isinstance(draft.one_way, Mapping):
        draft.one_way = {_name(str(name)): names(row) for name, row in draft.one_way.items()}
    draft.homes = names(parts.get("homes")) or None
    if isinstance(draft.homes, Mapping):
        draft.homes = {
            int(n) if re.fullmatch(r"\d{1,9}", str(n)) else n: names(row)
            for n, row in draft.homes.items()
        }
    draft.positions, draft.regions = parts.get("positions"), parts.get("regions") or {}
    if isinstance(draft.positions, Mapping):
        draft.positions = {_name(str(name)): place for name, place in draft.positions.items()}
    if isinstance(draft.regions, Mapping):
        draft.regions = {
            region: {**entry, "territories": names(entry["territories"])}
            if isinstance(entry, Mapping) and "territories" in entry
            else entry
            for region, entry in draft.regions.items()
        }
    return draft
