import kingdoms
from kingdoms.games.kingdomino import Kingdomino


@kingdoms.variant("six-by-six")
class SixBySix(Kingdomino):
    """Kingdoms may grow to 6×6."""

    size: int = 6
