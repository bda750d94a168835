from collections.abc import Iterator

import kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino, State, Terrain


@kingdoms.variant("great-lake")
class GreatLake(Kingdomino):
    """Extra points for a lake of five squares or more."""

    great_lake_points: int = 7

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        areas = state.kingdoms[seat].areas
        if any(area.terrain is Terrain.LAKE and area.squares >= 5 for area in areas):
            yield Bonus("great-lake", self.great_lake_points)
