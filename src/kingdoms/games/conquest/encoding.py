"""What a seat sees, as rows of numbers. Trained models depend on every place in them."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, get_args

from kingdoms.encoding.kinds import Count, Flags, Mark, Numbers, Places, Tally
from kingdoms.encoding.rows import Field, Layout, Others, Own, Row, Size, Together, remembered
from kingdoms.encoding.seated import Clockwise, EachSeat, Owners, seat_mark
from kingdoms.games.conquest.maps import Map
from kingdoms.games.conquest.state import Step

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest

MOST_RESOURCES = 65_535


@remembered
def layout(rules: Conquest, map: Map) -> Layout:
    """The rows that docs/reference/encodings.md describes."""
    players, size = rules.players, len(map.territories)
    copies = Counter(sorted(rules.cards()))
    cards, territory, seat = Tally(copies), Mark(Places(map.territories)), seat_mark(players)
    rows = [
        Row("owners", Owners(players, size), "board.owners"),
        Row("homes", EachSeat(players, territory)),
        Row("armies", Numbers(size), "board.armies"),
        Row("walls", Numbers(size), "board.walls"),
        Row("resources", EachSeat(players, Count(MOST_RESOURCES))),
        Row("hand", cards, source=Own("hands")),
        Row("hand_sizes", EachSeat(players, Count()), source=Size("hands")),
        Row("deck_size", Count(copies.total()), source=Size("deck")),
        Row("discards", cards),
        Row("unseen", cards, source=Together(Others("hands"), Field("deck"))),
        Row("round", Count(rules.rounds)),
        Row("first", seat),
        Row("turn", seat),
        Row("actions_left", Count()),
        Row("gathered", Count()),
        Row("step", Mark(Places(get_args(Step)))),
        Row("source", territory, "battle.source"),
        Row("target", territory, "battle.target"),
        Row("attackers", Count(), "battle.armies"),
        Row("committed", cards, "battle.cards"),
        Row("spent", Count(), "battle.resources"),
        Row("out", Clockwise(players, Flags(Places(range(players))))),
    ]
    return Layout(players, rows, fixed={"board.map": map})
