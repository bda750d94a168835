from collections.abc import Iterator

from kingdoms import Deck, Hands, Setup, action, among, need, variant
from kingdoms.games.kingdomino import Bonus, Kingdomino, State


@variant("legacies")
class Legacies(Kingdomino):
    """Each player holds two secret legacies, and may give up a domino to change one."""

    CHEST = Deck("legacies.chest", range(1, 13))
    HAND = Hands("legacies.hand", CHEST)

    def lay_out(self, setup: Setup) -> State:
        return self.CHEST.deal(super().lay_out(setup), self.HAND, 2)

    @action(
        "Seat {seat} gives up their domino.",
        need("change-instead", "That is in place of placing.", lambda state: state.domino),
        among(card=HAND),
    )
    def change(self, state: State, seat: int, card: int) -> State:
        state = self.HAND[seat].play(state, card, self.CHEST, under=True)
        return self.discard(self.HAND[seat].draw(state, self.CHEST))

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        yield Bonus("legacies", sum(state.get(self.HAND[seat])))
