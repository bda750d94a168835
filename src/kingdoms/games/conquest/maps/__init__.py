"""Maps: the one in the box, and reading and checking those that players bring."""

from kingdoms.games.conquest.maps.hexagons import HEXAGONS
from kingdoms.games.conquest.maps.map import Map, as_map
from kingdoms.games.conquest.maps.tables import Region

__all__ = ["HEXAGONS", "Map", "Region", "as_map"]
