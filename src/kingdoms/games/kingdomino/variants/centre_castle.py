"""The bonus for a castle in the middle of its kingdom."""

from collections.abc import Iterator

import kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino, State


@kingdoms.symmetric()
@kingdoms.variant("centre-castle", aliases=["center-castle", "middle-kingdom"])
class CentreCastle(Kingdomino):
    """Extra points for a castle at the centre of the grid."""

    centre_castle_points: int = kingdoms.option(10, "The bonus", between=(0, 1000))
    strict_centre: bool = kingdoms.option(False, "Opposite sides must reach equally far")

    def validate(self) -> None:
        if self.size % 2 == 0:
            raise kingdoms.RulesetError(
                f"centre-castle needs an odd size: {self.size}×{self.size} has no centre square."
            )

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        top, left, bottom, right = state.kingdoms[seat].bounds
        centred = max(-top, -left, bottom, right) <= self.size // 2
        balanced = -top == bottom and -left == right
        if centred and (balanced or not self.strict_centre):
            yield Bonus("centre-castle", self.centre_castle_points)
