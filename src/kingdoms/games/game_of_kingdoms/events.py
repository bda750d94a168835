"""What the table sees. Only the cards that are dealt or drawn are secret."""

import attrs

from kingdoms.core.event import Event
from kingdoms.core.support.value import quick
from kingdoms.core.support.words import plural
from kingdoms.games.game_of_kingdoms.pieces import NONE, Card, Cards


@quick
@attrs.frozen
class Dealt(Event):
    """A `seat` was dealt `count` cards. `cards` is empty for everyone else."""

    seat: int
    count: int
    cards: Cards

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.seat else self.replace(cards=NONE)

    def __str__(self) -> str:
        return f"Seat {self.seat} is dealt {self.cards or plural(self.count, 'card')}."


@attrs.frozen
class TrumpTurned(Event):
    """The `card` that sets trump was shown."""

    card: Card

    def __str__(self) -> str:
        colour = self.card.colour.word if self.card.colour else "no colour"
        return f"{self.card} is turned up: {colour} is trump."


@attrs.frozen
class Showed(Event):
    """A `seat` let the table see `cards` in its hand."""

    seat: int
    cards: Cards

    def __str__(self) -> str:
        return f"Seat {self.seat} shows {self.cards}."


@quick
@attrs.frozen
class RoundBegan(Event):
    """The `attacker` is to play up to `limit` cards against the `defender`."""

    attacker: int
    defender: int
    limit: int

    def __str__(self) -> str:
        limit = plural(self.limit, "card")
        return f"Seat {self.attacker} is to attack seat {self.defender}, with {limit} at most."


@quick
@attrs.frozen
class PickedUp(Event):
    """A `seat` put `cards` from the table into its hand."""

    seat: int
    cards: Cards

    def __str__(self) -> str:
        return f"Seat {self.seat} picks up {self.cards}."


@quick
@attrs.frozen
class Discarded(Event):
    """The defence held, and the `cards` on the table left the game."""

    cards: Cards

    def __str__(self) -> str:
        return f"The defence holds. Discarded: {self.cards}."


@quick
@attrs.frozen
class Drew(Event):
    """A `seat` drew `count` cards, perhaps the `turned` one. `cards` has those that you saw."""

    seat: int
    count: int
    cards: Cards
    turned: Card | None

    def seen_by(self, seat: int | None) -> Event:
        shown = Cards([self.turned]) if self.turned else NONE
        return self if seat == self.seat else self.replace(cards=shown)

    def __str__(self) -> str:
        if len(self.cards) == self.count:
            return f"Seat {self.seat} draws {self.cards}."
        last = f", the last being {self.turned}" if self.turned else ""
        return f"Seat {self.seat} draws {plural(self.count, 'card')}{last}."


@attrs.frozen
class WentOut(Event):
    """A `seat` has no cards left, and is safe."""

    seat: int

    def __str__(self) -> str:
        return f"Seat {self.seat} is out."
