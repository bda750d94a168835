"""More cards for a defender who gives up."""

from collections.abc import Sequence

import kingdoms
from kingdoms.games.game_of_kingdoms import Cards, GameOfKingdoms, State

TAKING = kingdoms.Key[bool]("pile-on.taking", False, public=True, label="Piling on")


@kingdoms.symmetric()
@kingdoms.variant("pile-on")
class PileOn(GameOfKingdoms):
    """After a take, the attackers may add cards before the defender picks up."""

    def take(self, state: State) -> State:
        return self.ask(state.put(TAKING, True), self.adders(state))

    def room(self, state: State) -> int:
        return state.limit - len(state.table) if state.get(TAKING) else super().room(state)

    def attack(self, state: State, cards: Cards) -> State:
        if not state.get(TAKING):
            return super().attack(state, cards)
        # The mover stays at the head of the queue until they are done.
        return super().attack(state.replace(asking=(state.asking[0], *state.asking)), cards)

    def ask(self, state: State, seats: Sequence[int]) -> State:
        if state.get(TAKING) and not (self.room(state) > 0 and any(state.hands[s] for s in seats)):
            return super().take(state.put(TAKING, False))
        return super().ask(state, seats)
