"""What the table sees. Only the cards that are dealt or drawn are secret.

A variant that hides land may put `None` for a `strength`, a `defence` or `spoils`.
"""

import attrs

from kingdoms.core.event import Event
from kingdoms.core.support.data import Hideable
from kingdoms.core.support.value import quick
from kingdoms.core.support.words import listing, plural
from kingdoms.games.conquest.cards import Card, a_card
from kingdoms.games.conquest.pieces import Cards


def armies(count: int) -> str:
    return plural(count, "army", "armies")


def _cards(count: int, cards: Cards) -> str:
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
        return f"Seat {self.seat} is dealt {_cards(self.count, self.cards)}."


@quick
@attrs.frozen
class TurnBegan(Event):
    """A `seat` is to take its turn in a `round`."""

    seat: int
    round: int

    def __str__(self) -> str:
        return f"Round {self.round}: seat {self.seat}'s turn."


@attrs.frozen
class Drew(Event):
    """A `seat` drew `count` cards. `cards` is empty for everyone else."""

    seat: int
    count: int
    cards: Cards

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.seat else self.replace(cards=())

    def __str__(self) -> str:
        return f"Seat {self.seat} draws {_cards(self.count, self.cards)}."


@attrs.frozen
class Reshuffled(Event):
    """The deck ran out, and the `count` discards became the new one."""

    count: int

    def __str__(self) -> str:
        return f"The deck ran out, so the discards were shuffled into a new one of {self.count}."


@attrs.frozen
class Gathered(Event):
    """A `seat` gathered `resources`."""

    seat: int
    resources: int

    def __str__(self) -> str:
        return f"Seat {self.seat} gathers {plural(self.resources, 'resource')}."


@attrs.frozen
class Recruited(Event):
    """A `seat` bought `armies` in a `territory`."""

    seat: int
    territory: str
    armies: int

    def __str__(self) -> str:
        return f"Seat {self.seat} recruits {armies(self.armies)} in {self.territory}."


@attrs.frozen
class Fortified(Event):
    """A `seat` built a wall in a `territory`."""

    seat: int
    territory: str

    def __str__(self) -> str:
        return f"Seat {self.seat} builds a wall in {self.territory}."


@attrs.frozen
class Marched(Event):
    """A `seat` moved `armies` from `source` to `target`."""

    seat: int
    source: str
    target: str
    armies: int

    def __str__(self) -> str:
        route = f"from {self.source} to {self.target}"
        return f"Seat {self.seat} marches {armies(self.armies)} {route}."


@attrs.frozen
class Attacked(Event):
    """A `seat` began a battle for `target`, with `armies` from `source`."""

    seat: int
    source: str
    target: str
    armies: int

    def __str__(self) -> str:
        route = f"{self.target} from {self.source}"
        return f"Seat {self.seat} attacks {route} with {armies(self.armies)}."


@attrs.frozen
class Committed(Event):
    """The attacking `seat` played `cards`."""

    seat: int
    cards: Cards

    def __str__(self) -> str:
        return f"Seat {self.seat} commits {_cards(len(self.cards), self.cards)}."


@attrs.frozen
class Spent(Event):
    """The attacking `seat` put `resources` behind its cards."""

    seat: int
    resources: int

    def __str__(self) -> str:
        return f"Seat {self.seat} spends {plural(self.resources, 'resource')}."


@attrs.frozen
class Defended(Event):
    """The defending `seat` answered with a `card`, and took the `spoils` that were spent."""

    seat: int
    card: int | Card
    spoils: Hideable[int]

    def __str__(self) -> str:
        taken = f", and takes {plural(self.spoils, 'resource')}" if self.spoils else ""
        return f"Seat {self.seat} defends with {a_card(self.card)}{taken}."


@attrs.frozen
class Passed(Event):
    """The defending `seat` played no card."""

    seat: int

    def __str__(self) -> str:
        return f"Seat {self.seat} plays no card."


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
        left = armies(self.armies)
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
        left = armies(self.armies)
        return f"{self.territory} holds against seat {self.seat}, {odds}with {left} left."


@attrs.frozen
class WentOut(Event):
    """A `seat` lost its home to a `conqueror`, and discarded its `cards`."""

    seat: int
    conqueror: int
    cards: Cards

    def __str__(self) -> str:
        return f"Seat {self.seat} is out, and the kingdom passes to seat {self.conqueror}."


@attrs.frozen
class Stopped(Event):
    """A `seat` ended its turn early."""

    seat: int

    def __str__(self) -> str:
        return f"Seat {self.seat} ends the turn."
