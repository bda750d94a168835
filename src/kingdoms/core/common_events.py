"""The events that any game may have. No move needs them, so they are loaded when first told."""

import attrs

from kingdoms.core.action import Action
from kingdoms.core.event import Event
from kingdoms.core.outcome import Outcome
from kingdoms.core.standings import Standings


@attrs.frozen
class Played(Event):
    """A `seat` played an `action` for which the game has no event of its own."""

    seat: int
    action: Action

    def __str__(self) -> str:
        return f"Seat {self.seat} plays {self.action}."


@attrs.frozen
class Resigned(Event):
    """A `seat` gave up."""

    seat: int

    def __str__(self) -> str:
        return f"Seat {self.seat} resigns."


@attrs.frozen
class Left(Event):
    """A `seat` left the others to play on, perhaps with a `reason`."""

    seat: int
    reason: str

    def __str__(self) -> str:
        why = f" ({self.reason})" if self.reason else ""
        return f"Seat {self.seat} leaves{why}."


@attrs.frozen
class Ended(Event):
    """The last event of every game, with its `outcome`."""

    outcome: Outcome

    def __str__(self) -> str:
        return str(self.outcome)


@attrs.frozen
class GameEnded(Event):
    """A match's `game`, counted from 1, ended with this `outcome` and left these `standings`."""

    game: int
    outcome: Outcome
    standings: Standings

    def __str__(self) -> str:
        return f"Game {self.game} is over. {self.outcome} {self.standings.counts()}"


@attrs.frozen
class Declined(Event):
    """A `seat` said no to an optional `question`, which is given by its name."""

    seat: int
    question: str

    def __str__(self) -> str:
        return f"Seat {self.seat} declines."


@attrs.frozen
class Chose(Event):
    """A `seat` gave a sealed answer, which is told when all are in."""

    seat: int

    def __str__(self) -> str:
        return f"Seat {self.seat} has chosen."
