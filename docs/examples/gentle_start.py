import kingdoms
from kingdoms.games.game_of_kingdoms import GameOfKingdoms, State


@kingdoms.variant("gentle-start")
class GentleStart(GameOfKingdoms):
    """The first round's limit is five."""

    UNDER_WAY = kingdoms.Key[bool]("gentle-start.under-way", False, public=True, label="Under way")

    def limit(self, state: State, defender: int) -> int:
        limit = super().limit(state, defender)
        return limit if state.get(self.UNDER_WAY) else min(limit, 5)

    def end_round(self, state: State, attacker: int, *, idle: bool) -> State:
        return super().end_round(state.put(self.UNDER_WAY, True), attacker, idle=idle)
