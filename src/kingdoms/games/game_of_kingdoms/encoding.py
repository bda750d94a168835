"""A view as rows of numbers. Trained models depend on every place in them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, get_args

from kingdoms.encoding.declared import digits, one_hot
from kingdoms.encoding.seats import Seats, per_ruleset, seen_from
from kingdoms.games.game_of_kingdoms.pieces import PRINTED, Card, Cards, Colour
from kingdoms.games.game_of_kingdoms.pieces.lookups import flagger
from kingdoms.games.game_of_kingdoms.state import Step
from kingdoms.games.game_of_kingdoms.view import View

if TYPE_CHECKING:
    from kingdoms.games.game_of_kingdoms.rules import GameOfKingdoms

Places = dict[Card | None, int]

_TRUMPS = {colour: one_hot(place, len(Colour)) for place, colour in enumerate(Colour)}
_STEPS = {step: one_hot(place, len(get_args(Step))) for place, step in enumerate(get_args(Step))}


def encode(view: View) -> dict[str, Sequence[int]]:
    """The rows that docs/reference/encodings.md describes."""
    rules = view.rules
    places, flags = _places(rules)
    seats, width = seen_from(view.seat, rules.players), len(places)
    known, marks = view.known, seats.marks
    unbeaten, attacks, defences, laid = _table(view.table, seats, places)
    return {
        **seats.common_rows(view),
        "hand": flags(view.hand),
        "hand_sizes": seats.counts(view.hand_sizes, width),
        "known": b"".join([flags(known[seat]) for seat in seats.order]),
        "stock_size": digits(view.stock_size, width),
        "trump": _TRUMPS[view.trump],
        "turned": one_hot(places.get(view.turned), width),
        "unbeaten": unbeaten,
        "attacks": attacks,
        "defences": defences,
        "laid": laid,
        "discards": flags(view.discards),
        "unseen": flags(view.unseen),
        "attacker": marks[view.attacker],
        "defender": marks[view.defender],
        "limit": digits(view.limit, width),
        "step": _STEPS[view.step],
        "asking": seats.places(view.asking),
        "out": seats.flags(view.out),
        "idle_rounds": digits(view.idle_rounds, rules.stalemate_rounds),
    }


def _table(
    table: Sequence[tuple[Card, Card | None, int]], seats: Seats, places: Places
) -> tuple[bytes, bytes, bytes, bytes]:
    width, order = len(places), seats.order
    if not table:
        return (none := bytes(width)), none, none, none * len(order)
    cells = bytearray(width * (3 + len(order)))
    for number, (attack, defence, seat) in enumerate(table, 1):
        place = places[attack]
        cells[width + place] = number
        cells[(3 + order.index(seat)) * width + place] = 1
        if defence is None:
            cells[place] = 1
        else:
            cells[2 * width + places[defence]] = number
    rows = bytes(cells)
    return rows[:width], rows[width : 2 * width], rows[2 * width : 3 * width], rows[3 * width :]


@per_ruleset
def _places(rules: GameOfKingdoms) -> tuple[Places, Callable[[Cards], bytes]]:
    """Every printed card has a place, in the deck or not, which no variant moves."""
    added = rules.cards() - PRINTED
    return {card: place for place, card in enumerate([*PRINTED, *added])}, flagger(added)
