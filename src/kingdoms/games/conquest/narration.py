"""The event that each action is told as. Playing never loads this.

Only the cards that are drawn are secret. A variant that hides land may put `None` for `spoils`.
"""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

import attrs

from kingdoms.core.action import Action
from kingdoms.core.event import Event
from kingdoms.core.support.data import Hideable
from kingdoms.core.support.words import plural
from kingdoms.games.conquest import actions
from kingdoms.games.conquest.cards import Card, a_card
from kingdoms.games.conquest.events import armies_in_words, cards_in_words
from kingdoms.games.conquest.pieces import Cards
from kingdoms.games.conquest.state import State

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest


def narrate(rules: Conquest, state: State, action: Action) -> Event | None:
    """The event for one of the game's own actions. It tries the hooks, to tell what they give."""
    seat = rules.to_move(state)
    match action:
        case actions.Draw():
            drawn = Counter(rules.draw(state).hands[seat]) - Counter(state.hands[seat])
            return Drew(seat, drawn.total(), tuple(drawn.elements()))
        case actions.Gather():
            more = rules.gather(state).resources[seat] - state.resources[seat]
            return Gathered(seat, max(more, 0))
        case actions.Recruit(armies):
            home = state.homes[state.turn]
            more = rules.recruit(state, armies).board[home].armies - state.board[home].armies
            return Recruited(seat, home, max(more, armies))
        case actions.Fortify(territory):
            return Fortified(seat, territory)
        case actions.March(source, target):
            return Marched(seat, source, target, rules.marchers(state, source, target))
        case actions.Attack(target, source):
            battle = rules.attack(state, target, source).battle
            armies = max(battle.armies, 1) if battle else state.board[source].armies - 1
            return Attacked(seat, source, target, armies)
        case actions.End():
            return Stopped(seat)
        case actions.Commit(cards):
            return Committed(seat, cards)
        case actions.Spend(resources):
            return Spent(seat, resources)
        case actions.Defend(card) if state.battle:
            return Defended(seat, card, state.battle.resources)
        case actions.Pass():
            return Passed(seat)
    return None


@attrs.frozen
class Drew(Event):
    """A `seat` drew `count` cards. `cards` is empty for everyone else."""

    seat: int
    count: int
    cards: Cards

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.seat else self.replace(cards=())

    def __str__(self) -> str:
        return f"Seat {self.seat} draws {cards_in_words(self.count, self.cards)}."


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
        return f"Seat {self.seat} recruits {armies_in_words(self.armies)} in {self.territory}."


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
        return f"Seat {self.seat} marches {armies_in_words(self.armies)} {route}."


@attrs.frozen
class Attacked(Event):
    """A `seat` began a battle for `target`, with `armies` from `source`."""

    seat: int
    source: str
    target: str
    armies: int

    def __str__(self) -> str:
        route = f"{self.target} from {self.source}"
        return f"Seat {self.seat} attacks {route} with {armies_in_words(self.armies)}."


@attrs.frozen
class Stopped(Event):
    """A `seat` ended its turn early."""

    seat: int

    def __str__(self) -> str:
        return f"Seat {self.seat} ends the turn."


@attrs.frozen
class Committed(Event):
    """The attacking `seat` played `cards`."""

    seat: int
    cards: Cards

    def __str__(self) -> str:
        return f"Seat {self.seat} commits {cards_in_words(len(self.cards), self.cards)}."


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
