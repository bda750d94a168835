"""What the rules tell the table as they go. The events of actions are in `narration`.

Only the cards that are dealt are secret. A variant that hides land may put `None` for a `strength`
or a `defence`.
"""

import attrs

from kingdoms.core.event import Event
from kingdoms.core.support.data import Hideable
from kingdoms.core.support.value import quick
from kingdoms.core.support.words import listing, plural
from kingdoms.games.conquest.cards import a_card
from kingdoms.games.conquest.pieces import Cards


def armies_in_words(count: int) -> str:
    """`1 army`, `3 armies`."""
    return plural(count, "army", "armies")


def cards_in_words(count: int, cards: Cards) -> str:
    """`a 2 and a 4`, or `2 cards` if they are not shown."""
    return listing(map(a_card, cards)) or plural(count, "card")


@attrs.frozen
class Dealt(Event):
    """A `seat` was dealt `count` cards. `cards` is empty for everyone else."""

    seat: int
    count: int
    cards: Cards

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.seat else self.replace(cards=())

    def __str__(self) -> str:
        return f"Seat {self.seat} is dealt {cards_in_words(self.count, self.cards)}."


@quick
@attrs.frozen
class TurnBegan(Event):
    """A `seat` is to take its turn in a `round`."""

    seat: int
    round: int

    def __str__(self) -> str:
        return f"Round {self.round}: seat {self.seat}'s turn."


@attrs.frozen
class Reshuffled(Event):
    """The deck ran out, and the `count` discards became the new one."""

    count: int

    def __str__(self) -> str:
        return f"The deck ran out, so the discards were shuffled into a new one of {self.count}."


@quick
@attrs.frozen
class Conquered(Event):
    """A `seat` took a `territory` from a `loser`, who is `None` if it was neutral.

    The attack's `strength` beat the `defence`, and so many `armies` moved in.
    """

    seat: int
    territory: str
    loser: int | None
    strength: Hideable[int]
    defence: Hideable[int]
    armies: int

    def __str__(self) -> str:
        loser = "" if self.loser is None else f" from seat {self.loser}"
        odds = "" if self.defence is None else f"{self.strength} against {self.defence}, "
        left = armies_in_words(self.armies)
        return f"Seat {self.seat} takes {self.territory}{loser}, {odds}with {left} left."


@quick
@attrs.frozen
class Repelled(Event):
    """A `seat` failed to take a `territory`, and lost the attacking armies.

    The attack's `strength` did not beat the `defence`, and so many defending `armies` are left.
    """

    seat: int
    territory: str
    strength: Hideable[int]
    defence: Hideable[int]
    armies: int

    def __str__(self) -> str:
        odds = "" if self.defence is None else f"{self.defence} against {self.strength}, "
        left = armies_in_words(self.armies)
        return f"{self.territory} holds against seat {self.seat}, {odds}with {left} left."


@attrs.frozen
class WentOut(Event):
    """A `seat` lost its home to a `conqueror`, and discarded its `cards`."""

    seat: int
    conqueror: int
    cards: Cards

    def __str__(self) -> str:
        return f"Seat {self.seat} is out, and the kingdom passes to seat {self.conqueror}."
