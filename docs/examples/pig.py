from collections.abc import Iterable
from random import Random

import attrs

import kingdoms
from kingdoms import Action, Chance, Outcome, Setup


@attrs.frozen
class Roll(Action): ...


@attrs.frozen
class Hold(Action): ...


@attrs.frozen
class Rolled(kingdoms.Event):
    face: int


@attrs.frozen
class State(kingdoms.State):
    banked: tuple[int, ...]
    pot: int
    turn: int
    dice: Chance


@attrs.frozen
class View(kingdoms.View):
    banked: tuple[int, ...]
    pot: int
    turn: int


@kingdoms.base_game("pig")
class Pig(kingdoms.Ruleset[State, View]):
    """Roll to fill the pot and hold to bank it, but a one loses it."""

    turns: int = kingdoms.option(5, "How many turns each player gets", between=(1, 100))

    def player_counts(self) -> Iterable[int]:
        return range(2, 7)

    def start(self, setup: Setup) -> State:
        return State((0,) * self.players, 0, 0, setup.chance())

    def to_move(self, state: State) -> int:
        return state.turn % self.players

    def offers(self, state: State) -> Iterable[Action]:
        return [Roll(), Hold()] if state.pot else [Roll()]

    def apply(self, state: State, action: Action) -> State:
        if isinstance(action, Hold):
            banked = list(state.banked)
            banked[self.to_move(state)] += state.pot
            return state.replace(banked=tuple(banked), pot=0, turn=state.turn + 1)
        face, dice = state.dice.roll()
        self.tell(Rolled(face))
        if face == 1:
            return state.replace(pot=0, turn=state.turn + 1, dice=dice)
        return state.replace(pot=state.pot + face, dice=dice)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.banked

    def outcome(self, state: State) -> Outcome | None:
        is_over = state.turn == self.turns * self.players
        return Outcome.ranked(self.scores(state), "last-turn") if is_over else None

    def view(self, state: State, seat: int | None) -> View:
        return View(state.banked, state.pot, state.turn)

    def redeal(self, view: View, rng: Random) -> State:
        return State(view.banked, view.pot, view.turn, Chance.fresh(rng))
