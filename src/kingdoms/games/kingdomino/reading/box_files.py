"""A box of dominoes that players bring, as a spreadsheet saves it or a record holds it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from kingdoms.core.errors import KingdomsError, RulesetError
from kingdoms.core.support.words import quote
from kingdoms.games.kingdomino.pieces import Square
from kingdoms.games.kingdomino.pieces.dominoes import DOMINOES, Domino, halves_of, letter_order
from kingdoms.games.kingdomino.pieces.spelling import PRINTED, Spelling
from kingdoms.games.kingdomino.pieces.squares import folded
from kingdoms.games.kingdomino.reading.box_columns import find_columns
from kingdoms.games.kingdomino.reading.box_table import read_table
from kingdoms.games.kingdomino.reading.further_columns import check_further

MAX_DOMINOES = 1000


@attrs.frozen
class Listed:
    """A domino in words, which become squares once it is known what terrains there are."""

    label: str
    halves: str
    marks: tuple[str, ...] = ()
    order: int | None = None
    where: str = attrs.field(default="", eq=False)  # in its file, if it comes from one
    unread: tuple[tuple[str, str], ...] = attrs.field(default=(), eq=False)  # by column

    def to_json(self) -> dict[str, Any]:
        rest = {"marks": [*self.marks]} if self.marks else {}
        order = {} if self.order is None else {"order": self.order}
        return {"label": self.label, "halves": self.halves, **rest, **order}

    def __repr__(self) -> str:
        return repr(self.to_json())


def read_box(source: object) -> tuple[Listed, ...]:
    """The dominoes of a table's text, of a record's list, or of a list of dominoes."""
    try:
        if isinstance(source, str | bytes):
            found = _from_table(source)
        elif isinstance(source, Sequence):
            found = map(_from_value, source)
        else:
            raise RulesetError(f"A box is a table's text or a list, not {quote(source)}.")
        box = tuple([entry for entry, _ in zip(found, range(MAX_DOMINOES + 1), strict=False)])
    except KingdomsError as error:
        raise RulesetError(str(error)) from error
    if not 0 < len(box) <= MAX_DOMINOES:
        raise RulesetError(f"A box holds from 1 to {MAX_DOMINOES:,} dominoes.")
    labels: dict[str, Listed] = {}
    for entry in box:
        if (first := labels.setdefault(entry.label.lower(), entry)) is not entry:
            before = f" The first is on {first.where.lower()}." if first.where else ""
            raise RulesetError(f"{_where(entry)}: a second domino {entry.label}.{before}")
    return _as_printed(box) if isinstance(source, str | bytes) else box


def _from_table(text: str | bytes) -> Iterator[Listed]:
    header, rows = read_table(text)
    columns, made = check_further(find_columns(header, rows)), 0
    for n, (where, _) in enumerate(rows):
        lands, crowns, labels, orders, counts, marks, unread = (
            [column.cells[n] for column in some] for some in columns
        )
        halves = lands[0]
        if len(lands) == 2:
            pairs = zip("ab", lands, crowns or ["", ""], strict=True)
            halves = ", ".join(_half(*pair, where) for pair in pairs)
        marks = re.split(r"\s*[,;+|]\s*", ",".join(marks).lower())
        named = tuple("-".join(mark.split()) for mark in marks if mark not in ("", "-", "none"))
        copies = _whole("".join(counts) or "1", where, "number of copies")
        order = _whole(orders[0], where, "order", "-?") if any(orders) else None
        label = re.sub(r"^#(?=\w+$)", "", "".join(labels))
        if labels and not label:
            raise RulesetError(f"{where}: this domino has no number or label.")
        if label and copies > 1:
            raise RulesetError(f"{where}: copies cannot share a label. Head that column notes.")
        if re.fullmatch(r"\d+([.,]0*)?", label):
            label = str(_whole(label, where, "number"))
        beside = tuple(zip(map(str, columns.further), unread, strict=True))
        headed = tuple((str(column), column.heading) for column in columns.further)
        for _ in range(copies):
            made += 1
            yield Listed(label or str(made), halves, named, order, where, beside + headed)


def _half(side: str, terrain: str, crowns: str, where: str) -> str:
    if not terrain:
        raise RulesetError(f"{where}: half {side} has no terrain.")
    land, plus, tokens = terrain.lower().partition("+")
    if crowns in ("", "-", "–"):
        return f"{land.strip()}{plus}{tokens}"
    count = _whole(crowns, where, "number of crowns")
    if (own := re.findall("[0-9]+", land)) not in ([], [str(count)]):
        raise RulesetError(f"{where}: half {side} is {quote(terrain)}, but its crowns are {count}.")
    return f"{land.strip()}{count if count and not own else ''}{plus}{tokens}"


def _as_printed(box: tuple[Listed, ...]) -> tuple[Listed, ...]:
    """The box with a doubtful word in its second meaning, if that makes every domino a printed one.

    Many lists of the printed dominoes call the swamp a mine, and the mine a mountain.
    """
    doubt = PRINTED.two_meanings(_cells(box, PRINTED))
    if not doubt or len(box) < len(DOMINOES) // 2:  # a few might match by chance
        return box
    word = re.compile(rf"(?i)(?<![^\W\d]){doubt.word}s?(?![^\W\d])")
    other = tuple(attrs.evolve(x, halves=word.sub(doubt.other, x.halves)) for x in box)
    printed = [{domino.a, domino.b} for domino in DOMINOES]
    faces = ({*map(PRINTED.land, _cells([entry], PRINTED))} for entry in other)
    return other if all(face in printed for face in faces) else box


def _cells(box: Sequence[Listed], spelling: Spelling) -> list[str]:
    return [cell for entry in box for cell in spelling.cut(entry.halves) or [entry.halves]]


def _whole(cell: str, where: str, what: str, sign: str = "") -> int:
    # A spreadsheet may show a whole number with decimals, but three would make it thousands.
    if found := re.fullmatch(rf"({sign}[0-9]{{1,6}})([.,]0{{0,2}})?", cell):
        return int(found[1])
    raise RulesetError(f"{where}: {quote(cell)} is no {what}: give a whole number.")


def _from_value(value: object) -> Listed:
    if isinstance(value, Listed):
        return value
    if isinstance(value, Domino):
        halves, order = f"{_in_words(value.a)}, {_in_words(value.b)}", int(value.number)
        return Listed(
            value.label, halves, value.marks, None if str(order) == value.label else order
        )
    match value:
        case {"label": str() | int() as label, "halves": str(halves), **rest}:
            marks, place = rest.pop("marks", []), rest.pop("order", None)
            is_marked = isinstance(marks, list) and all(type(mark) is str for mark in marks)
            if is_marked and type(place) in (int, type(None)) and not rest:
                return Listed(str(label), halves, tuple(marks), place)  # type: ignore[arg-type]
    example = {"label": "1", "halves": "W1 F"}
    raise RulesetError(f"A box lists dominoes such as {example}, not {quote(value)}.")


def _in_words(square: Square) -> str:
    return f"{square.terrain}{str(square)[1:]}"


def _where(entry: Listed) -> str:
    return entry.where or f"Domino {quote(entry.label)}"


def made_of(box: Sequence[Listed], spelling: Spelling) -> tuple[Domino, ...]:
    """The dominoes themselves. Those with letters and no order go above all the others."""
    _check_nothing_is_lost([entry for entry in box if entry.where], spelling)
    dominoes, orders = [], dict[int, Listed]()
    for place, entry in enumerate(box):
        label, order = entry.label, entry.order
        if order is None:
            order = int(label) if re.fullmatch("[0-9]{1,6}", label) else None
        if order is None:
            order = letter_order(label) or place - len(box) - 26
        try:
            if (rival := orders.setdefault(order, entry)) is not entry:
                raise KingdomsError(f"{label} and {rival.label} have the same order, {order}.")
            squares = _halves(entry.halves, spelling)
            dominoes.append(Domino(order, *squares).labelled(label).marked(*entry.marks))
        except KingdomsError as error:
            raise RulesetError(f"{_where(entry)} of the box: {error}") from error
    return tuple(dominoes)


def _check_nothing_is_lost(box: Sequence[Listed], spelling: Spelling) -> None:
    """Refuse a file in which, with these pieces, a terrain or a column would go unnoticed."""
    if doubt := spelling.two_meanings(_cells(box, spelling)):
        raise RulesetError(f"In the box, {doubt}")
    for entry in box:
        for column, word in entry.unread:
            if {folded(word), folded(word).removesuffix("s")} & spelling.tokens.keys():
                raise RulesetError(
                    f"In the box, {column} names the token {quote(word)}. Head it marks and "
                    "write that name for each domino that has it, or head it notes."
                )


def _halves(text: str, spelling: Spelling) -> tuple[Square, Square]:
    if text.count(", ") != 1:
        return halves_of(text, spelling)
    a, b = text.split(", ")
    return spelling.square(a, in_grid=False), spelling.square(b, in_grid=False)
