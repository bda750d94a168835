"""A list's further columns. One is left out only if it cannot change a domino."""

import re
from collections.abc import Iterator

from kingdoms.core.errors import RulesetError
from kingdoms.games.kingdomino.pieces import MAX_CROWNS, Square, Terrain
from kingdoms.games.kingdomino.pieces.spelling import PRINTED
from kingdoms.games.kingdomino.reading.box_columns import ADVICE, MANY, Column, Columns


def check_further(found: Columns) -> Columns:
    """The columns, with only those further ones that might yet name a variant's tokens.

    Raises:
        RulesetError: A further column could change a domino.
    """
    for column in found.further:
        if doubt := _doubt(column, found):
            raise RulesetError(f"In the box, {column} {doubt}. {ADVICE}")
    return found._replace(further=[c for c in found.further if not (c.is_spare or c.is_land)])


def _doubt(column: Column, found: Columns) -> str | None:
    """What a further column may be, unless it says nothing new of the dominoes."""
    is_counted = found.crowns or any(re.search(r"\d", c) for x in found.lands for c in x.filled)
    if column.is_spare and is_counted:
        return None
    if column.is_land or column.role in ("terrain", "halves"):
        is_repeat = all(_repeats(cell, n, found) for n, cell in enumerate(column.cells))
        return None if is_repeat or column.is_spare else "may be a terrain, but a domino has two"
    if column.is_numbers and column.numbers == [*_totals(found)]:
        return None
    if not is_counted and (column.is_numbers or column.role == "crowns" or _is_tally(column)):
        return "may be crowns, but does not show which half has how many"
    if column.role == "crowns" and column.is_numbers:
        return "may be crowns, but other columns give other crowns"
    if not column.is_numbers:
        return None
    if not found.label:
        return "may be the dominoes' numbers, or how many there are of each"
    numbers, rank = column.numbers, found.label[0].numbers
    is_other_order = sorted(numbers) != [n for _, n in sorted(zip(rank, numbers, strict=True))]
    if len({*numbers}) == len(numbers) and is_other_order and not found.order:
        return f"may be the dominoes' order, which {found.label[0]} gives otherwise"
    if 1 < len({*numbers}) < len(numbers) and min(numbers) > 0 and max(numbers) <= MANY:
        return None if found.copies else "may be how many there are of each domino"
    return None


def _is_tally(column: Column) -> bool:
    """Whether it has a few values, each such as `**`, `two` or `2 crowns`."""
    values = {*column.filled}
    is_short = all(re.fullmatch(r"(?i).{1,5}|.*(\d|crown).*", value) for value in values)
    return is_short and len(values) <= MAX_CROWNS + 1


def _halves(n: int, found: Columns) -> Iterator[Square]:
    """The squares of a row, as far as they are printed ones."""
    cells = [column.cells[n] for column in found.lands]
    for side, cell in enumerate(cells if len(cells) == 2 else PRINTED.cut(cells[0]) or ()):
        square = PRINTED.land(cell) or Square(Terrain.WHEAT)
        count = found.crowns[side].cells[n][:1] if found.crowns else ""
        yield square._replace(crowns=int(count)) if count.isdecimal() else square


def _totals(found: Columns) -> Iterator[int]:
    for n in range(len(found.lands[0].cells)):
        yield sum(square.crowns for square in _halves(n, found))


def _repeats(cell: str, n: int, found: Columns) -> bool:
    """Whether a cell only says again what the halves of its row are, with or without crowns."""
    halves = [*_halves(n, found)]
    said = [PRINTED.land(part) for part in PRINTED.cut(cell) or [cell]]
    return not cell or all(s in [*halves, *(Square(h.terrain) for h in halves)] for s in said)
