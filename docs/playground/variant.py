import kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino


@kingdoms.variant("crown-tax")
class CrownTax(Kingdomino):
    """Every crown costs two points."""

    def bonuses(self, state, seat):
        yield Bonus("crown tax", -2 * state.kingdoms[seat].crowns)
