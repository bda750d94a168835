"""The long game for two."""

from collections.abc import Iterable

import kingdoms
from kingdoms.games.kingdomino import Kingdomino


@kingdoms.symmetric()
@kingdoms.variant("mighty-duel")
class MightyDuel(Kingdomino):
    """Two players build 7×7 kingdoms from all 48 dominoes."""

    size: int = 7

    def player_counts(self) -> Iterable[int]:
        return [count for count in super().player_counts() if count == 2]
