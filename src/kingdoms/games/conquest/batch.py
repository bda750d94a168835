"""The rows of `encoding` for many tables at once."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import add
from typing import Any, get_args

import numpy as np

from kingdoms.encoding.batch import (
    Array,
    Kept,
    Movers,
    digits,
    fields,
    joined,
    large,
    lines,
    one_hot,
    small,
    spread,
)
from kingdoms.games.conquest.encoding import MOST_RESOURCES
from kingdoms.games.conquest.pieces import Cards
from kingdoms.games.conquest.state import Battle, State, Step

_STEPS = {step: place for place, step in enumerate(get_args(Step))}
_NO_BATTLE = Battle("", "", 0)


class Batch:
    """It keeps what the last positions had in common with these, so give it the same tables."""

    def __init__(self, rules: Any) -> None:
        self._rules, self._map, box = rules, rules.map(), sorted(rules.cards())
        if len(box) > 255:
            raise NotImplementedError("Cards are counted in one digit here.")
        self._cards = {card: place for place, card in enumerate(dict.fromkeys(box))}
        self._seats = {seat: place for place, seat in enumerate([*range(rules.players), None])}
        self._names = {name: place for place, name in enumerate([*self._map.territories, ""])}
        self._owners, self._homes = Kept(self._owned), Kept(self._homes_of)
        self._armies, self._walls = Kept(lines), Kept(lines)
        self._hands, self._deck = Kept(self._counts), Kept(self._counts)
        self._discards, self._committed = Kept(self._counts), Kept(self._counts)

    def encode(self, states: Sequence[State], movers: Movers) -> dict[str, Array]:
        boards, homes, resources, hands, deck, discards, battles, out = fields(
            states, "board", "homes", "resources", "hands", "deck", "discards", "battle", "out"
        )
        round, first, turn, actions_left, gathered, step = fields(
            states, "round", "first", "turn", "actions_left", "gathered", "step"
        )
        maps, owners, armies, walls = fields(boards, "map", "owners", "armies", "walls")
        if maps.count(self._map) < len(maps):
            raise NotImplementedError("Only the ruleset's own map has places here.")
        source, target, attackers, committed, spent = fields(
            [battle or _NO_BATTLE for battle in battles], *Battle._fields
        )
        held = movers.clockwise(self._hands(hands := joined(hands)))
        undrawn, paid = self._deck(deck), large(joined(resources))
        return movers.common_rows() | {
            "owners": movers.clockwise(self._owners(owners)),
            "homes": movers.clockwise(self._homes(homes)),
            "armies": self._armies(armies),
            "walls": self._walls(walls),
            "resources": movers.clockwise(digits(paid, MOST_RESOURCES)),
            "hand": held[:, 0],
            "hand_sizes": movers.clockwise(small(map(len, hands))),
            "deck_size": small(map(len, deck)),
            "discards": self._discards(discards),
            "unseen": reduce(add, held.transpose(1, 0, 2)[1:], undrawn),
            "round": digits(large(round), self._rules.rounds),
            "first": movers.marks(small(first)),
            "turn": movers.marks(small(turn)),
            "actions_left": small(actions_left),
            "gathered": small(gathered),
            "step": one_hot(small(map(_STEPS.__getitem__, step)), len(_STEPS)),
            "source": self._marks(source),
            "target": self._marks(target),
            "attackers": small(attackers),
            "committed": self._committed(committed),
            "spent": small(spent),
            "out": movers.places(out) > 0,
        }

    def _owned(self, owners: Sequence[Sequence[int | None]]) -> Array:
        seats = small(map(self._seats.__getitem__, joined(owners)))
        return one_hot(seats.reshape(len(owners), -1), self._rules.players).transpose(0, 2, 1)

    def _homes_of(self, homes: Sequence[Sequence[str]]) -> Array:
        return self._marks(joined(homes)).reshape(len(homes), -1)

    def _marks(self, names: Iterable[str]) -> Array:
        places = np.fromiter(map(self._names.__getitem__, names), np.intp)
        return one_hot(places, len(self._map.territories))

    def _counts(self, piles: Sequence[Cards]) -> Array:
        (tables, cards), kinds = spread(piles), len(self._cards)
        places = tables * kinds + small(map(self._cards.__getitem__, cards))
        return np.bincount(places, minlength=len(piles) * kinds).reshape(-1, kinds).astype(np.uint8)
