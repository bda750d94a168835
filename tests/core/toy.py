"""A game of the tests' own, so that the core is tested on its own terms."""

import attrs

import kingdoms
from kingdoms import Action, Chance, IllegalAction, Outcome, option


@attrs.frozen
class StepOn(Action):
    paces: int


@attrs.frozen
class Roll(Action):
    pass


@attrs.frozen
class Rolled(kingdoms.Event):
    """Only the roller sees it."""

    seat: int
    face: int

    def seen_by(self, seat):
        return self if seat == self.seat else None


@attrs.frozen
class Began(kingdoms.Event):
    pass


@attrs.frozen
class State(kingdoms.State):
    places: tuple
    turn: int
    dice: Chance


@attrs.frozen
class View(kingdoms.View):
    places: tuple
    turn: int


@kingdoms.base_game("test-race", aliases=["test-dash"])
class Race(kingdoms.Ruleset[State, View]):
    """Step or roll to the goal.

    There is no more to it.
    """

    goal: int = option(10, "The winning place", between=(1, 1_000_000))

    def player_counts(self):
        return (2, 3, 4)

    def start(self, setup):
        self.tell(Began())
        return State((0,) * self.players, setup.number("first", self.players, 0), setup.chance())

    def rematch(self, setup, outcome):
        return {"first": outcome.losers[0] if outcome.losers else setup["first"]}

    def to_move(self, state):
        return state.turn

    def offers(self, state):
        return [StepOn(1), StepOn(2), Roll()]

    def apply(self, state, action):
        if isinstance(action, Roll):
            paces, dice = state.dice.roll()
            self.tell(Rolled(state.turn, paces))
        elif isinstance(action, StepOn):
            paces, dice = action.paces, state.dice
        else:
            return super().apply(state, action)
        places = tuple(place + paces * (n == state.turn) for n, place in enumerate(state.places))
        return state.replace(places=places, turn=(state.turn + 1) % self.players, dice=dice)

    def read(self, state, notation):
        if notation == "leap":
            raise IllegalAction("unreadable", "Say how far.")
        return StepOn(int(notation)) if notation.isdecimal() else None

    def explain(self, state, action):
        return IllegalAction("not-allowed", "Too far.") if action == StepOn(9) else None

    def scores(self, state):
        return state.places

    def outcome(self, state):
        return Outcome.ranked(state.places, "goal") if max(state.places) >= self.goal else None

    def view(self, state, seat):
        return View(state.places, state.turn)

    def redeal(self, view, rng):
        return State(view.places, view.turn, Chance.fresh(rng))


def race(*actions, seed=1, **options):
    game = kingdoms.new_game(Race, seed=seed, **options)
    for action in actions:
        game = game.play(action)
    return game
