import attrs

import kingdoms
from kingdoms import Chance, Outcome, PerSeat, Public, Setup, action, need, put


@attrs.frozen
class Rolled(kingdoms.Event):
    face: int


@attrs.frozen
class State(kingdoms.State):
    banked: Public[PerSeat[int]]
    pot: Public[int]
    turn: Public[int]
    dice: Chance


@kingdoms.base_game("pig")
class Pig(kingdoms.Ruleset[State, kingdoms.View]):
    """Roll to fill the pot and hold to bank it, but a one loses it."""

    turns: int = kingdoms.option(5, "How many turns each player gets", between=(1, 100))

    def player_counts(self) -> range:
        return range(2, 7)

    def start(self, setup: Setup) -> State:
        return State((0,) * self.players, 0, 0, setup.chance())

    def to_move(self, state: State) -> int:
        return state.turn % self.players

    @action("Seat {seat} rolls.")
    def roll(self, state: State) -> State:
        face, dice = state.dice.roll()
        self.tell(Rolled(face))
        pot, turn = (0, state.turn + 1) if face == 1 else (state.pot + face, state.turn)
        return state.replace(pot=pot, turn=turn, dice=dice)

    @action("Seat {seat} holds.", need("roll-first", "The pot is empty.", lambda state: state.pot))
    def hold(self, state: State, seat: int) -> State:
        banked = put(state.banked, seat, state.banked[seat] + state.pot)
        return state.replace(banked=banked, pot=0, turn=state.turn + 1)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.banked

    def outcome(self, state: State) -> Outcome | None:
        is_over = state.turn == self.turns * self.players
        return Outcome.ranked(self.scores(state), "last-turn") if is_over else None
