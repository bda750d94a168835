"""What is doubtful in kingdoms copied from a real table, which is most likely a slip."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kingdoms.core.support.words import listing, plural
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.pieces import Domino, Position, Square
from kingdoms.games.kingdomino.reading.grids import SMALL

if TYPE_CHECKING:
    from kingdoms.games.kingdomino.rules import Kingdomino

MAX_TRIES = 3000  # of the search for dominoes, which says nothing if it gives up

Cell = tuple[int, Position]
"""A kingdom's place at the table, and a position in it."""


def doubts(rules: Kingdomino, sources: list[str], kingdoms: list[Kingdom]) -> list[str]:
    """What the box in play could not have made: in each kingdom, or else in all together."""
    land = sum(len(kingdom.squares) for kingdom in kingdoms[: rules.players])
    box = [*rules.dominoes()]
    if rules.size > SMALL and land > 2 * len(box):
        box *= 2  # as more than two players need for large kingdoms
    found = [
        f"{source}: {words}"
        for source, kingdom in zip(sources, kingdoms, strict=True)
        for words in [*_unjoined(kingdom), *_beyond_the_box([kingdom], box)]
    ]
    if found or not 1 < len(kingdoms) <= rules.players:
        return found
    return [f"All the kingdoms together: {words}" for words in _beyond_the_box(kingdoms, box)]


def _unjoined(kingdom: Kingdom) -> Iterator[str]:
    """A sentence, if some land cannot be reached from the castle."""
    reached, waiting = set(), [(0, 0)]
    while waiting:
        reached.add(position := waiting.pop())
        waiting += [near for near in kingdom.neighbours(position) if near not in reached]
    if apart := [
        f"{s} at {r},{c}" for (r, c), s in kingdom.squares.items() if (r, c) not in reached
    ]:
        where = listing(apart if len(apart) < 5 else [*apart[:3], f"{len(apart) - 3} more"])
        yield f"{where} {'is' if len(apart) == 1 else 'are'} not joined to the castle, at 0,0."


def _beyond_the_box(kingdoms: Sequence[Kingdom], box: Sequence[Domino]) -> Iterator[str]:
    """A sentence, if these kingdoms cannot all be made from the box at once."""
    faces = {
        (seat, position): _face(square)
        for seat, kingdom in enumerate(kingdoms)
        for position, square in kingdom.squares.items()
    }
    pairs = Counter(tuple(sorted([_face(a), _face(b)])) for _, a, b in box)
    held = Counter(face for pair in pairs.elements() for face in pair)
    over = [
        f"{plural(count, 'square')} of {face}, where the box has {held[face] or 'none'}"
        for face, count in Counter(faces.values()).items()
        if count > held[face]
    ]
    if over:
        yield f"{'; '.join(over)}."
    elif len(faces) % 2:
        yield f"{plural(len(faces), 'square')}, where dominoes make an even number."
    elif not _can_tile(faces, pairs, iter(range(MAX_TRIES))):
        yield "the box has no set of dominoes that makes this land."


def _face(square: Square) -> str:
    """What is printed on a square, which may be tokens, as a volcano's craters are."""
    return str(square).split("+")[0]


def _can_tile(
    faces: dict[Cell, str], pairs: Counter[tuple[str, ...]], tries: Iterator[int]
) -> bool:
    if not faces or next(tries, None) is None:
        return True

    def mates(cell: Cell) -> list[tuple[Cell, tuple[str, ...]]]:
        seat, (row, column) = cell
        around = (row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)
        near = [(seat, position) for position in around if (seat, position) in faces]
        found = [(other, tuple(sorted([faces[cell], faces[other]]))) for other in near]
        return [(other, pair) for other, pair in found if pairs[pair]]

    cell = min(faces, key=lambda cell: len(mates(cell)))
    for mate, pair in mates(cell):
        rest = {other: face for other, face in faces.items() if other not in (cell, mate)}
        if _can_tile(rest, pairs - Counter([pair]), tries):
            return True
    return False
