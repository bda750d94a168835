"""The start that the printed rulebook gives."""

import kingdoms
from kingdoms.games.kingdomino import Kingdomino, KingsPlaced, State


@kingdoms.symmetric()
@kingdoms.variant("opening-draft")
class OpeningDraft(Kingdomino):
    """The kings claim their first dominoes, in a random order."""

    def opening(self, state: State, kings: tuple[int, ...]) -> State:
        self.tell(KingsPlaced(kings))
        return state.replace(claiming=kings)
