import kingdoms
from kingdoms.games.conquest import Conquest, Map

VALLEY = Map(
    {
        "Harbour": "Marsh Meadow",
        "Marsh": "Harbour Meadow Ford",
        "Meadow": "Harbour Marsh Bridge",
        "Ford": "Marsh Bridge Forest",
        "Bridge": "Meadow Ford Quarry",
        "Forest": "Ford Quarry Peak",
        "Quarry": "Bridge Forest Peak",
        "Peak": "Forest Quarry",
    },
    homes="Harbour Peak",
)


@kingdoms.variant("valley")
class Valley(Conquest):
    """A short duel across a river."""

    rounds: int = 8

    def map(self) -> Map:
        return VALLEY
