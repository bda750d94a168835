from collections.abc import Iterator

from kingdoms import Counters, Setup, variant
from kingdoms.games.kingdomino import Bonus, Kingdomino, State


@variant("underdog")
class Underdog(Kingdomino):
    """For each game of the match that you have lost, you score three points in all later ones."""

    DEFEATS = Counters("underdog.defeats", lasts=True)

    def lay_out(self, setup: Setup) -> State:
        state = super().lay_out(setup)
        for seat in setup.last.losers if setup.last else ():
            state = self.DEFEATS[seat].earn(state)
        return state

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        yield Bonus("underdog", 3 * state.get(self.DEFEATS[seat]))
