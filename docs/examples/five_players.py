from collections.abc import Iterable, Sequence

import kingdoms
from kingdoms.games.kingdomino import Domino, Kingdomino

HALVES = "W W, F F, L L, G S, W G, F S, F1 G, L1 G, W1 L, G1 F, S1 L, M2 G"
EXTRA = [Domino.parse(number, halves) for number, halves in enumerate(HALVES.split(","), 49)]


@kingdoms.variant("five-players")
class FivePlayers(Kingdomino):
    """Twelve more dominoes make room for a fifth player."""

    def dominoes(self) -> Sequence[Domino]:
        return [*super().dominoes(), *EXTRA]

    def player_counts(self) -> Iterable[int]:
        return [*super().player_counts(), 5]
