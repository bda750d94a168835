"""A whole position."""

from typing import Literal, NamedTuple

import attrs

from kingdoms.core import state
from kingdoms.core.value import quick
from kingdoms.games.game_of_kingdoms.pieces import Card, Cards, Colour, _cards

Step = Literal["open", "defend", "add"]


class Pair(NamedTuple):
    """An attacking card on the table, and what beat it.

    Attributes:
        attack: The attacking card.
        defence: The card on top of it; `None` while it is unbeaten.
        seat: Who attacked with it.
    """

    attack: Card
    defence: Card | None
    seat: int


@quick
@attrs.frozen
class State(state.State):
    """A position of Game of Kingdoms. The `hands` and the `stock` are secret.

    Attributes:
        hands: Each seat's cards.
        known: The cards in hands that the whole table saw go there.
        stock: The cards still to draw, the next first and the turned card last.
        trump: The trump colour.
        table: This round's attacks, the earliest first.
        discards: The cards out of the game.
        attacker: The seat that leads this round.
        defender: The seat that must beat or take.
        limit: The most attacking cards that the defender has to face.
        step: `open`, `defend` or `add`.
        asking: The seats still to be asked for more cards, the next first.
        out: The seats that have left the game, in seat order.
        idle_rounds: How many rounds in a row have drawn and discarded nothing.
    """

    hands: tuple[Cards, ...]
    known: Cards
    stock: tuple[Card, ...]
    trump: Colour
    table: tuple[Pair, ...]
    discards: Cards
    attacker: int
    defender: int
    limit: int
    step: Step
    asking: tuple[int, ...]
    out: tuple[int, ...]
    idle_rounds: int

    @property
    def unbeaten(self) -> list[Card]:
        """The attacking cards that are not beaten yet, the earliest first."""
        return [attack for attack, defence, _ in self.table if defence is None]

    @property
    def table_cards(self) -> Cards:
        """Every card on the table, attacking or beating."""
        bits = 0
        for attack, defence, _ in self.table:
            bits |= attack._bit if defence is None else attack._bit | defence._bit
        return _cards(bits)

    def clockwise(self, seat: int) -> list[int]:
        """The seats that are still in, clockwise from this one and including it."""
        seats = [*range(seat, len(self.hands)), *range(seat)]
        return [other for other in seats if other not in self.out] if self.out else seats

    def left_of(self, seat: int) -> int:
        """The next seat that is still in."""
        players = len(self.hands)
        for step in range(1, players):
            if (other := (seat + step) % players) not in self.out:
                return other
        return seat
