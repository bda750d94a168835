from collections.abc import Iterable

import kingdoms
from kingdoms.games.kingdomino import Area, Kingdomino, State, Terrain


@kingdoms.variant("deep-mines")
class DeepMines(Kingdomino):
    """Mines score double."""

    def areas(self, state: State, seat: int) -> Iterable[Area]:
        for area in super().areas(state, seat):
            yield area._replace(points=2 * area.points) if area.terrain is Terrain.MINE else area
