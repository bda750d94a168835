"""The faults that an old record of a user's variant may rely on. Only the loader applies them."""

from typing import Any

from kingdoms.core.outcome import Outcome
from kingdoms.games.game_of_kingdoms import events
from kingdoms.games.game_of_kingdoms.state import State


class Unscored:
    """The last holder loses whatever the points, and `scores` starts from nothing."""

    def scores(self, state: State) -> tuple[int, ...]:
        return (0,) * len(state.hands)

    def outcome(self: Any, state: State) -> Outcome | None:
        holders = state.clockwise(0)
        if len(holders) > 1 and state.idle_rounds < self.stalemate_rounds:
            return None
        scores = [-1 if holders == (seat,) else 0 for seat in range(self.players)]
        return Outcome.ranked(
            scores, {0: "all-out", 1: "last-holder"}.get(len(holders), "stalemate")
        )


class UnscoredTeams:
    """The last side loses whatever the points."""

    def outcome(self, state: State) -> Any:
        if len(sides := {seat % 2 for seat in state.clockwise(0)}) != 1:
            return super().outcome(state)  # type: ignore[misc]
        scores = [-1 if seat % 2 in sides else 0 for seat in range(len(state.hands))]
        return Outcome.ranked(scores, "last-team")


class Uncorrected(Unscored):
    """Cards beyond the limit are not handed back, and every take is an idle round."""

    def succeed(self: Any, state: State) -> Any:
        self.tell(events.Discarded(state.table_cards))
        state = state.replace(table=(), discards=state.discards | state.table_cards)
        return self.end_round(state, state.defender, idle=False)

    def take(self: Any, state: State) -> Any:
        taken = self.pick_up(state, state.defender, state.table_cards)
        return self.end_round(taken, taken.left_of(taken.defender), idle=True)


LAYERS = {
    "format-1": {"game-of-kingdoms": Unscored, "teams": UnscoredTeams},
    "uncorrected": {"game-of-kingdoms": Uncorrected, "teams": UnscoredTeams},
}
