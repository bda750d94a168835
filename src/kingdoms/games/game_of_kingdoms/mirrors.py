"""The 24 ways to exchange the colours."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from kingdoms.encoding.mirror import Mirror, Rows
from kingdoms.games.game_of_kingdoms.pieces import PRINTED, Card, Cards, Colour

CARD_ROWS = {"hand", "known", "turned", "discards", "unseen"}
TABLE_ROWS = {"unbeaten", "attacks", "defences", "laid"}


class Recolouring(Mirror):
    """R, B, G and Y become these colours. Added cards stay as they are."""

    def __init__(self, deck: Cards, colours: Sequence[Colour]) -> None:
        self._colours = dict(zip(Colour, colours, strict=True))
        self._cards = {
            Card(old, card.rank): Card(new, card.rank)
            for old, new in self._colours.items()
            for card in PRINTED.of_colour(old)
        }
        self._places = [*PRINTED, *(deck - PRINTED)]
        self.name = Mirror.name if [*colours] == [*Colour] else f"RBGY to {''.join(colours)}"

    def piece(self, value: Any) -> Any:
        if isinstance(value, Cards):
            return Cards(map(self.piece, value))
        if isinstance(value, Colour):
            return self._colours[value]
        return self._cards.get(value, value) if isinstance(value, Card) else value

    def setup(self, setup: dict[str, Any]) -> dict[str, Any] | None:
        names = {str(card): str(self.piece(card)) for card in self._places}
        deck = setup.get("deck")
        if not (isinstance(deck, list) and all(card in names for card in deck)):
            return None
        return setup | {"deck": [names[card] for card in deck]}

    def row(self, name: str, length: int) -> Sequence[int]:
        if name == "trump":
            return [[*Colour].index(colour) for colour in self._colours.values()]
        if name not in CARD_ROWS | TABLE_ROWS:
            return range(length)
        block = [self._places.index(self.piece(card)) for card in self._places]
        return [start + place for start in range(0, length, len(block)) for place in block]

    def gist(self, rows: Rows) -> object:
        """Cards laid together lie in colour order, but only what beats what matters."""
        attacks, defences = rows["attacks"], rows["defences"]
        pairs = [(place, defences.find(number)) for place, number in enumerate(attacks) if number]
        return {**rows, "attacks": pairs, "defences": None}


def recolourings(deck: Cards) -> list[Mirror]:
    """All 24, with the one that changes nothing first."""
    return [Recolouring(deck, colours) for colours in permutations(Colour)]
