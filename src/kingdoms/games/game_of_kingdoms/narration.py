"""The events of the game's own actions."""

import attrs

from kingdoms.core.action import Action
from kingdoms.core.event import Event
from kingdoms.games.game_of_kingdoms.actions import Attack, Beat, Done, Take
from kingdoms.games.game_of_kingdoms.pieces import Card, Cards


@attrs.frozen
class Attacked(Event):
    """A `seat` opened with `cards`, or added them."""

    seat: int
    cards: Cards

    def __str__(self) -> str:
        return f"Seat {self.seat} attacks with {self.cards}."


@attrs.frozen
class Beaten(Event):
    """The defending `seat` beat the card `attack` with the card `defence`."""

    seat: int
    attack: Card
    defence: Card

    def __str__(self) -> str:
        return f"Seat {self.seat} beats {self.attack} with {self.defence}."


@attrs.frozen
class Declined(Event):
    """A `seat` was asked for more cards and said `done`."""

    seat: int

    def __str__(self) -> str:
        return f"Seat {self.seat} is done."


@attrs.frozen
class Took(Event):
    """The defending `seat` gave up the round."""

    seat: int

    def __str__(self) -> str:
        return f"Seat {self.seat} takes."


def of_action(seat: int, action: Action) -> Event | None:
    """What the table is told of one of the game's own actions."""
    match action:
        case Attack(cards):
            return Attacked(seat, cards)
        case Beat(attack, defence):
            return Beaten(seat, attack, defence)
        case Take():
            return Took(seat)
        case Done():
            return Declined(seat)
    return None
