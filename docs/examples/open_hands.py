import kingdoms
from kingdoms.games.game_of_kingdoms import GameOfKingdoms, State


@kingdoms.variant("open-hands")
class OpenHands(GameOfKingdoms):
    """Everyone plays with their cards face up."""

    def begin_round(self, state: State) -> State:
        for seat, hand in enumerate(state.hands):
            if face_down := hand - state.known:
                state = self.show(state, seat, face_down)
        return super().begin_round(state)
