"""The bonus for placing every domino."""

from collections.abc import Iterator

import kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino, State


@kingdoms.symmetric()
@kingdoms.variant("no-discard", aliases=["harmony"])
class NoDiscard(Kingdomino):
    """Extra points for a player who never discards."""

    no_discard_points: int = kingdoms.option(5, "The bonus", between=(0, 1000))

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        if state.discards[seat] == 0:
            yield Bonus("no-discard", self.no_discard_points)
