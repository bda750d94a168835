"""Telling what each column of a list of dominoes holds: by its heading, or else by its cells."""

import re
from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import quote
from kingdoms.games.kingdomino.pieces import MAX_CROWNS
from kingdoms.games.kingdomino.pieces.spelling import PRINTED
from kingdoms.games.kingdomino.reading.box_table import Row
from kingdoms.games.kingdomino.reading.headings import EXAMPLE, LABELS, is_number, read_heading

BLANKS = ("", "-", "–")
MARKS = re.compile(r"(?!\d)[\w ,;+|-]{1,60}")
ADVICE = f"Head the columns as in: {EXAMPLE}, marks, copies, order. One headed notes is left out."
MANY = 10  # more rows than this with a number each of their own are numbered, not counted


class Column:
    """A column, and what its heading and most of its cells show. A slip does not change that."""

    def __init__(self, place: int, heading: str, cells: list[str]) -> None:
        self.place, self.heading, self.cells = place, heading, cells
        self.role, self.side, self.stem = read_heading(heading)
        self.filled = [cell for cell in cells if cell not in BLANKS]
        self.is_numbers, self.is_land = self.mostly(is_number), self.mostly(PRINTED.land)
        self.is_distinct = 2 * len({*self.filled}) > len(cells) + (len(cells) > 1)
        # A # may be "number of", or the sign to leave the column out. So it only fills a lack.
        self.is_spare = heading.startswith("#") and heading != "#"
        if self.mostly(PRINTED.cut) and self.role in ("", "label"):
            self.role = "halves"
        elif self.is_land and (self.role == "crowns" or (self.role, self.stem) == ("label", "")):
            self.role = ""  # as under "Terrain and crowns", or "Tile"

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether most of the cells that hold anything pass a test."""
        return 2 * sum(bool(test(cell)) for cell in self.filled) > len(self.filled)

    @property
    def numbers(self) -> list[int]:
        """Each cell's number, or 0."""
        return [int(re.split("[.,]", c.lstrip("#"))[0]) if is_number(c) else 0 for c in self.cells]

    def __str__(self) -> str:
        name = f"column {self.place + 1}"
        return f"{name} ({quote(self.heading)})" if self.heading else name


class Columns(NamedTuple):
    """The columns of a list.

    Attributes:
        lands: A column for each half, or one for both.
        crowns: A column for each half, or none.
        label: One column or none, as are `order` and `copies`.
        further: Any others that hold something, notes aside.
    """

    lands: list[Column]
    crowns: list[Column]
    label: list[Column]
    order: list[Column]
    copies: list[Column]
    marks: list[Column]
    further: list[Column]


def find_columns(header: Row | None, rows: list[Row]) -> Columns:
    """What each column holds."""
    # Without headings, a last column that is empty all the way down leaves no trace.
    headings = header.cells if header else [""] * (max(len(row.cells) for row in rows) + 1)
    every = [
        Column(n, heading, [row.cells[n] if n < len(row.cells) else "" for row in rows])
        for n, heading in enumerate(headings)
    ]
    free = [column for column in every if column.role != "notes"]

    def take(columns: list[Column]) -> list[Column]:
        free[:] = [column for column in free if column not in columns]
        return columns

    lands = take(_lands(free))
    crowns = take(_named_pair(free, "crowns"))
    order, copies = (take(_named(free, role)) for role in ("order", "copies"))
    marks = take([c for c in free if c.role == "marks" and not c.is_spare])
    label = take(_named_label(free))
    if label and re.fullmatch("(?i)(unnamed.*)?", every[0].heading):
        take(every[:1])  # a data frame's index
    label = label or take(_guessed_label(free, lands, bool(crowns)))
    if not crowns and len(lands) == 2:
        crowns = take(_guessed_crowns(free, lands))
    if not header:
        marks = take(_guessed_marks(free, lands))
    if len(lands) == 2:
        lands, crowns = _by_side(lands, crowns)
    return Columns(lands, crowns, label, order, copies, marks, [c for c in free if c.filled])


def _named(columns: list[Column], role: str) -> list[Column]:
    """The one column that is headed so, if there is one."""
    named = [c for c in columns if c.role == role and not c.is_spare]
    if len(named) > 1:
        raise _same(*named[:2])
    return named or [c for c in columns if c.role == role == "copies"][:1]


def _same(one: Column, other: Column) -> RulesetError:
    return RulesetError(
        f"The headings {quote(one.heading)} and {quote(other.heading)} mean the same. "
        "Start one with # to leave its column out."
    )


def _named_pair(columns: list[Column], role: str) -> list[Column]:
    """The two columns that are headed so, one for each half, if there are two."""
    named = [column for column in columns if column.role == role]
    for some in [column for column in named if not column.is_spare], named:
        sided = [column for column in some if column.side is not None]
        for one, other in combinations(sided, 2):
            if (one.side, one.stem) == (other.side, other.stem) and not other.is_spare:
                raise _same(one, other)
        for one, other in combinations(sided, 2):
            if one.side != other.side:
                return [one, other]
        for one, other in combinations(some, 2):
            if one.stem == other.stem:
                return [one, other]
    return []


def _lands(columns: list[Column]) -> list[Column]:
    if pair := _named_pair(columns, "terrain"):
        return pair
    if both := [column for column in columns if column.role == "halves"]:
        return both[:1]
    worded = [c for c in columns if c.role in ("", "terrain") and c.filled and not c.is_numbers]
    known = [column for column in worded if column.is_land]
    if len(known) != 2 and len(worded) > 2 and worded[0].place == 0:
        labels = worded[0].filled
        if len({*labels}) == len(labels):
            worded = worded[1:]
            known = [column for column in worded if column.is_land]
    # Only the printed terrains are known here, so a variant's own are the first words of a row.
    lands = (known if len(known) > 1 else worded)[:2]
    if not lands or (len(lands) == 1 and lands[0].is_land):
        found = f"Only {lands[0]}" if lands else "No column"
        raise RulesetError(
            f"{found} names terrains. A row needs both halves of a domino in words, as under: "
            f"{EXAMPLE}."
        )
    return lands


def _named_label(columns: list[Column]) -> list[Column]:
    named = [c for c in columns if c.role == "label" and (c.place == 0 or not c.is_spare)]
    named = [c for c in named if c.stem != "name" or c.mostly(lambda cell: len(cell) <= 8)]
    return sorted(named, key=lambda column: LABELS.index(column.stem))[:1]


def _guessed_label(columns: list[Column], lands: list[Column], has_crowns: bool) -> list[Column]:
    """The first column, unless it is crowns, or else one that counts the rows."""
    unknown = [c for c in columns if not c.role and c.filled and not c.is_spare]
    counts = [c for c in columns if c.is_numbers and c.role in ("", "crowns")]
    # Crowns come in two columns, so a label makes the count odd.
    is_one_over = has_crowns or len(lands) == 1 or len(counts) % 2 == 1
    for column in unknown:
        numbers, is_first = column.numbers, column.place == 0
        is_run = numbers == [*range(numbers[0], numbers[0] + len(numbers))]
        if not column.is_numbers:
            is_label = is_first and column.is_distinct and not column.heading
        elif max(numbers) > MAX_CROWNS and column.is_distinct:
            is_label = is_first or is_run or len(numbers) > MANY
        elif is_first:
            is_from_one = is_run and numbers[0] == 1 and len(numbers) > 1
            is_label = is_from_one or (is_one_over and len({*numbers}) == len(numbers))
        else:
            is_last = column is counts[-1] and (has_crowns or len(counts) > 2)
            is_label = is_one_over and is_run and is_last
        if is_label:
            return [column]
    return []


def _guessed_crowns(columns: list[Column], lands: list[Column]) -> list[Column]:
    """Two columns of small numbers that stand side by side, or each alike by its terrain."""
    counts = [
        column
        for column in columns
        if column.role in ("", "crowns")
        and not re.search("total|sum", column.stem)
        and (column.is_numbers or not column.filled)
        and 2 * sum(number > MAX_CROWNS for number in column.numbers) <= len(column.cells)
    ]
    a, b = lands
    for one, other in combinations(counts, 2):
        step = other.place - one.place
        is_placed = step in (1, b.place - a.place) and (other.filled or (one.filled and step > 1))
        # Side by side under headings that are understood, "Weight" and "Crowns" are no pair.
        is_alike = one.stem == other.stem or None not in (one.side, other.side)
        is_foreign = not any(c.role or c.side for c in (a, b, one, other))
        if is_placed and (is_alike or is_foreign or step > 1):
            return [one, other]
    return []


def _guessed_marks(columns: list[Column], lands: list[Column]) -> list[Column]:
    """The column of names in a list without headings, colours that go with the terrains aside."""
    named = [c for c in columns if c.mostly(MARKS.fullmatch) and not (c.is_numbers or c.is_land)]
    if len(named) > 1:
        named = [c for c in named if not any(_goes_with(c, land) for land in lands)]
    if len(named) > 1:
        raise RulesetError(f"Either {named[0]} or {named[1]} may be marks. {ADVICE}")
    return named


def _goes_with(column: Column, land: Column) -> bool:
    pairs = {*zip(land.cells, column.cells, strict=True)}
    return column.filled == column.cells and len(pairs) == len({*land.cells})


def _by_side(lands: list[Column], crowns: list[Column]) -> tuple[list[Column], list[Column]]:
    """Both pairs with half `a` first. One whose headings name no sides goes as the other does."""
    turns = [_is_turned(pair) for pair in (lands, crowns)]
    either = next((turn for turn in turns if turn is not None), False)
    steps = [-1 if (either if turn is None else turn) else 1 for turn in turns]
    return lands[:: steps[0]], crowns[:: steps[1]]


def _is_turned(pair: list[Column]) -> bool | None:
    sides = [column.side for column in pair if column.side is not None]
    return sides[0] > sides[1] if len(sides) == 2 else None
