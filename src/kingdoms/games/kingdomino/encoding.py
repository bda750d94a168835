"""A view as rows of numbers. Trained models depend on every place in them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from kingdoms.core.errors import RulesetError
from kingdoms.core.numbering import clockwise, common_rows, digits, one_hot, seat_row
from kingdoms.games.kingdomino.kingdom import Kingdom
from kingdoms.games.kingdomino.pieces import SQUARES, Domino, Terrain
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
    claiming = b"".join([seat_row(view, seat) for seat in view.claiming])
    return {
        **common_rows(view),
        "kingdoms": b"".join([_planes(view.kingdoms[seat]) for seat in seats]),
        "discards": bytes([min(view.discards[seat], 255) for seat in seats]),
        "domino": _halves(view.domino),
        "current": _column(view, current, slots),
        "upcoming": _column(view, upcoming, slots),
        "current_numbers": _marked(box, enumerate([slot.domino for slot in current], 1)),
        "upcoming_numbers": _marked(box, enumerate([slot.domino for slot in upcoming], 1)),
        "claiming": claiming.ljust(kings * rules.players, b"\0"),
        "unseen": _marked(box, [(1, domino) for domino in view.unseen]),
        "deck_size": digits(view.deck_size, len(box)),
    }


@lru_cache(maxsize=64)
def _pieces(rules: Kingdomino) -> tuple[dict[int, int], int, int]:
    """Each domino's place in the box by its number, the slots in a column, and the kings."""
    box = {domino.number: place for place, domino in enumerate(sorted(rules.dominoes()))}
    return box, rules.column_size(), rules.players * rules.kings_each()


@lru_cache(maxsize=256)  # a move changes one kingdom at most
def _planes(kingdom: Kingdom) -> bytes:
    """A grid for each terrain, one for the crowns, and one for the squares that have room."""
    board = kingdom._board
    land = kingdom._land ^ board.bare

    def grid(plane: int) -> bytearray:
        cells = bytearray(f"{plane & board.plane:0{board.width}b}", "ascii").translate(_BITS)
        del cells[board.stride - 1 :: board.stride]  # the spare bit that ends each row
        return cells

    ones, twos = grid(land >> board.ones), grid(land >> board.twos)
    crowns = (int.from_bytes(ones) + 2 * int.from_bytes(twos)).to_bytes(len(ones))
    terrains = [grid(land >> shift) for shift in board.shift.values()]
    return b"".join([*terrains, crowns, grid(kingdom._free)])


def _halves(domino: Domino | None) -> bytes:
    return _NO_DOMINO if domino is None else _HALVES[domino.a] + _HALVES[domino.b]


def _column(view: View, column: tuple[Slot, ...], slots: int) -> bytes:
    row = b"".join([_halves(domino) + seat_row(view, king) for domino, king in column])
    return row.ljust(slots * (len(_NO_DOMINO) + view.rules.players), b"\0")


def _marked(box: dict[int, int], marks: Iterable[tuple[int, Domino]]) -> bytes:
    """A number for each domino in the box: its mark, or else 0."""
    row = bytearray(len(box))
    try:
        for mark, domino in marks:
            row[box[domino.number]] = mark
    except KeyError as error:
        raise RulesetError(f"Domino {error} is in play, but dominoes() lacks it.") from None
    return bytes(row)
