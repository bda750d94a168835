"""A view as rows of numbers. Trained models depend on every place in them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from kingdoms.core.errors import RulesetError
from kingdoms.core.numbering import clockwise, common_rows, digits, one_hot, seat_marks
from kingdoms.games.kingdomino.kingdom import Kingdom
from kingdoms.games.kingdomino.pieces import SQUARES, Terrain
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import Slot
from kingdoms.games.kingdomino.view import View

_HALVES = {
    square: one_hot([*Terrain].index(square.terrain), len(Terrain)) + bytes([square.crowns])
    for square in SQUARES.values()
}
_NO_DOMINO = bytes(2 * (len(Terrain) + 1))
_BITS = bytes.maketrans(b"01", b"\0\1")


def encode(view: View) -> dict[str, Sequence[int]]:
    """The rows that docs/reference/encodings.md describes."""
    rules, seats = view.rules, clockwise(view)
    box, slots, kings = _pieces(rules)
    current, upcoming = view.columns
    marks = seat_marks(view)
    width = slots * (len(_NO_DOMINO) + len(seats))
    unseen, placing, claimable = bytearray(len(box)), bytearray(len(box)), bytearray(len(box))
    try:
        for domino in view.unseen:
            unseen[box[domino.number]] = 1
        for row, column in (placing, current), (claimable, upcoming):
            for place, slot in enumerate(column, 1):
                row[box[slot.domino.number]] = place
    except KeyError as error:
        raise RulesetError(f"Domino {error} is in play, but dominoes() lacks it.") from None
    claiming = b"".join([marks[seat] for seat in view.claiming])
    return {
        **common_rows(view),
        "kingdoms": b"".join([_grids(view.kingdoms[seat]) for seat in seats]),
        "discards": bytes([view.discards[seat] for seat in seats]),
        "domino": _HALVES[view.domino.a] + _HALVES[view.domino.b] if view.domino else _NO_DOMINO,
        "current": _column(current, marks).ljust(width, b"\0"),
        "upcoming": _column(upcoming, marks).ljust(width, b"\0"),
        "current_numbers": bytes(placing),
        "upcoming_numbers": bytes(claimable),
        "claiming": claiming.ljust(kings * len(seats), b"\0"),
        "unseen": bytes(unseen),
        "deck_size": digits(view.deck_size, len(box)),
    }


@lru_cache(maxsize=64)
def _pieces(rules: Kingdomino) -> tuple[dict[int, int], int, int]:
    """Each domino's place in the box by its number, the slots in a column, and the kings."""
    box = {domino.number: place for place, domino in enumerate(sorted(rules.dominoes()))}
    return box, rules.column_size(), rules.players * rules.kings_each()


@lru_cache(maxsize=256)  # a move changes one kingdom at most
def _grids(kingdom: Kingdom) -> bytes:
    """A grid for each terrain, one for the crowns, and one for the squares that have room."""
    board = kingdom._board
    # Written out in binary, the planes come last first, and each in reading order.
    planes = kingdom._land ^ board.bare | kingdom._free << 8 * board.width
    cells = bytearray(f"{planes:0{9 * board.width}b}", "ascii")
    del cells[board.stride - 1 :: board.stride]  # the spare bit that ends each row
    flags, area = cells.translate(_BITS), len(board.index)
    room, twos, ones, *terrains = [flags[at : at + area] for at in range(0, 9 * area, area)]
    crowns = (int.from_bytes(ones) + 2 * int.from_bytes(twos)).to_bytes(area)
    return b"".join([*terrains[::-1], crowns, room])


def _column(column: tuple[Slot, ...], marks: Mapping[int | None, bytes]) -> bytes:
    return b"".join([_HALVES[a] + _HALVES[b] + marks[king] for (_, a, b), king in column])
