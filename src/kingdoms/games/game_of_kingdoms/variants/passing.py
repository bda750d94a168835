"""The defender may send the attack on to the next player."""

from collections.abc import Iterable

import attrs

import kingdoms
from kingdoms import Action, IllegalAction
from kingdoms.games.game_of_kingdoms import Card, Cards, GameOfKingdoms, State


@attrs.frozen
class Pass(Action):
    """Add a `card` of the attack's rank, and pass the attack on: `pass G7`."""

    card: Card


@attrs.frozen
class Passed(kingdoms.Event):
    """A `seat` added a `card`, and sent the attack on to the new `defender`."""

    seat: int
    card: Card
    defender: int

    def __str__(self) -> str:
        return f"Seat {self.seat} adds {self.card} and passes the attack to seat {self.defender}."


@kingdoms.variant("passing")
class Passing(GameOfKingdoms):
    """A defender with a card of the attack's rank may pass the attack on."""

    def offers(self, state: State) -> Iterable[Action]:
        if state.step == "defend" and len(state.unbeaten) == len(state.table):
            cards = state.hands[state.defender].matching(state.table_cards)
            if cards and len(state.table) < self.limit(state, self.defender(state, state.defender)):
                return [*super().offers(state), *map(Pass, cards)]
        return super().offers(state)

    def apply(self, state: State, action: Action) -> State:
        if not isinstance(action, Pass):
            return super().apply(state, action)
        return self.turn_to(self.lay(state, state.defender, Cards([action.card])), state.defender)

    def narrate(self, state: State, action: Action) -> kingdoms.Event:
        if not isinstance(action, Pass):
            return super().narrate(state, action)
        return Passed(state.defender, action.card, self.defender(state, state.defender))

    def explain(self, state: State, action: Action) -> IllegalAction | None:
        if not isinstance(action, Pass):
            return super().explain(state, action)
        if state.step != "defend" or len(state.unbeaten) < len(state.table):
            return IllegalAction("pass-unbeaten", "Only a defender with nothing beaten may pass.")
        if (card := action.card) not in state.hands[state.defender]:
            return IllegalAction("own-cards", f"You do not hold {card.name}.")
        if card.rank != state.table[0].attack.rank:
            return IllegalAction("pass-same-rank", f"{card.name} is not of the attack's rank.")
        seat, count = self.defender(state, state.defender), len(state.table) + 1
        return IllegalAction("pass-room", f"Seat {seat} has too few cards to face {count}.")

    def all_actions(self) -> Iterable[Action]:
        return [*super().all_actions(), *map(Pass, self.cards())]
