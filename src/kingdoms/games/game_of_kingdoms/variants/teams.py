"""Two sides, whose players sit alternately."""

from collections.abc import Iterable, Sequence

import kingdoms
from kingdoms import Action, IllegalAction, Mark, Outcome
from kingdoms.games.game_of_kingdoms import Attack, GameOfKingdoms, State, View


@kingdoms.symmetric()
@kingdoms.variant("teams")
class Teams(GameOfKingdoms):
    """Even seats play odd seats. Partners never attack each other, and lose together."""

    players: int = 4

    def player_counts(self) -> Iterable[int]:
        return [count for count in super().player_counts() if count >= 4 and count % 2 == 0]

    def partners(self, seat: int) -> Iterable[int]:
        side = range(seat % 2, self.players, 2)
        return sorted({*super().partners(seat), *side} - {seat})

    def defender(self, state: State, attacker: int) -> int:
        seat = first = super().defender(state, attacker)
        for _ in range(self.players):
            if seat % 2 != attacker % 2:
                return seat
            seat = super().defender(state, seat)
        # Another variant may lead to no opponent, or play on when one side is out.
        return next((s for s in state.clockwise(attacker) if s % 2 != attacker % 2), first)

    def forbids(self, state: State, action: Action) -> IllegalAction | None:
        is_partner = isinstance(action, Attack) and self.to_move(state) % 2 == state.defender % 2
        if is_partner and len(_sides_in(state)) == 2:
            reason = "You may not attack your partner."
            return IllegalAction("spare-partner", reason, defender=state.defender)
        return None

    def settled_ranks(self, state: State) -> dict[int, int]:
        # A seat that is out still loses with its side.
        settled = super().settled_ranks(state)
        return {seat: rank for seat, rank in settled.items() if seat % 2 not in _sides_in(state)}

    def outcome(self, state: State) -> Outcome | None:
        if len(sides := _sides_in(state)) != 1:
            outcome = super().outcome(state)
            if outcome and outcome.reason in ("stalemate", "all-out"):
                by_side = _by_side(outcome.scores, outcome.reason, sides)
                return outcome if by_side.ranks == outcome.ranks else by_side
            return outcome
        outcome = _by_side(self.scores(state), "last-team", sides)
        if any(seat % 2 in sides for seat in outcome.winners):
            return outcome  # another variant's points have decided
        return outcome.worded("{result}: their side was the first to be rid of its cards.")

    def marks_to_draw(self, view: View) -> Iterable[Mark]:
        for seat in range(self.players):
            side, colour = ("odd", "teal") if seat % 2 else ("even", "orange")
            yield Mark("team", side, seat=seat, emblem="flag", colour=colour)


def _sides_in(state: State) -> set[int]:
    return {seat % 2 for seat in state.clockwise(0)}


def _by_side(scores: Sequence[int], reason: str, sides_in: set[int]) -> Outcome:
    """Partners share the rank of their total. A side that is out wins a tie."""
    sides = [seat % 2 for seat in range(len(scores))]
    merits = [(sum(scores[side::2]), side not in sides_in) for side in sides]
    return Outcome.ranked(scores, reason, by=merits)
