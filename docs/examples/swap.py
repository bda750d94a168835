from collections.abc import Iterable, Sequence

import attrs

import kingdoms
from kingdoms import Action, IllegalAction
from kingdoms.games.kingdomino import Kingdomino, State, View

USED = kingdoms.Key[frozenset[int]]("swap.used", frozenset(), public=True)


@attrs.frozen
class Swap(Action):
    """Its notation is its name: `swap`."""


@kingdoms.variant("swap")
class SwapOnce(Kingdomino):
    """Once a game, a player may swap their domino for a discard."""

    def offers(self, state: State) -> Iterable[Action]:
        yield from super().offers(state)
        if state.domino and self.to_move(state) not in state.get(USED):
            yield Swap()

    def apply(self, state: State, action: Action) -> State:
        if isinstance(action, Swap):
            return self.discard(state.put(USED, state.get(USED) | {self.to_move(state)}))
        return super().apply(state, action)

    def explain(self, state: State, action: Action) -> IllegalAction | None:
        if isinstance(action, Swap):
            return IllegalAction("swap-once", "You may swap once a game, in place of placing.")
        return super().explain(state, action)

    def all_actions(self) -> Iterable[Action]:
        return [*super().all_actions(), Swap()]

    def encode(self, view: View) -> dict[str, Sequence[int]]:
        used = [seat in view.get(USED) for seat in range(self.players)]
        return super().encode(view) | {USED.name: used}
