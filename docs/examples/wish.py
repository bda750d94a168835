from kingdoms import Key, variant
from kingdoms.games.kingdomino import Bonus, Kingdomino, Terrain


@variant("wish")
class Wish(Kingdomino):
    """Each player is dealt a secret terrain, worth two points a square."""

    WISH = Key("wish", None, among=Terrain, per_seat=True, secret=True, dealt=True, label="Wish")

    def bonuses(self, state, seat):
        terrains = [square.terrain for square in state.kingdoms[seat].squares.values()]
        yield Bonus("wish", 2 * terrains.count(state.get(self.WISH[seat])))
