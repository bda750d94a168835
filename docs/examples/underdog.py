from kingdoms import Counters, variant
from kingdoms.games.kingdomino import Bonus, Kingdomino


@variant("underdog")
class Underdog(Kingdomino):
    """For each game of the match that you have lost, you score three points in all later ones."""

    DEFEATS = Counters("underdog.defeats", lasts=True)

    def lay_out(self, setup):
        state = super().lay_out(setup)
        for seat in setup.last.losers if setup.last else ():
            state = self.DEFEATS[seat].earn(state)
        return state

    def bonuses(self, state, seat):
        yield Bonus("underdog", 3 * state.get(self.DEFEATS[seat]))
