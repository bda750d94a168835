"""A tiny game, and a rule for it whose effects are known exactly.

The two seats choose unseen by each other, so any player who takes both gives each an even chance.
"""

import attrs

import kingdoms
from kingdoms import Outcome, Public, action, need, put
from kingdoms.search.thinking import LearningInputs

LOTS = 10_000
WORTH_KEEPING = 0.618 * LOTS  # neither player gains by another threshold
UNSEEN = need("seen", "You have looked.", lambda state: state.turn < 2)
SEEN = need("unseen", "Look first.", lambda state: state.turn >= 2)


@attrs.frozen
class State(kingdoms.State):
    lots: tuple[int, ...]  # four for each seat, and two for a rule to use
    first: Public[int]
    turn: Public[int] = 0
    held: tuple[int, ...] = (0, 0)


@attrs.frozen
class View(kingdoms.View):
    first: int
    turn: int
    lot: int | None


@attrs.frozen
class Greedy:
    def __call__(self, view, rng):
        legal = {str(each): each for each in view.legal_actions}
        if view.lot is None:
            return legal.get("gamble") or legal["look"]
        return legal["keep" if view.lot >= WORTH_KEEPING else "redraw"]

    def ratings(self, view, rng):
        choice = self(view, rng)
        return {choice: 0.0} | {each: -1.0 for each in view.legal_actions if each is not choice}

    def learning_inputs(self, view, rng):
        """With these a study needs no samples, and is over in a second or two."""
        rated = self.ratings(view, rng)
        ratings = [rated[each] for each in view.legal_actions]
        return LearningInputs([(view.lot or 0) / LOTS], ratings, [[each] for each in ratings])


def drawn(rng):
    return tuple(int(rng.random() * LOTS) for _ in range(10))


@kingdoms.base_game("test-lots")
class Lots(kingdoms.Ruleset[State, View]):
    """Look at your lot, and then keep it or draw another. The higher wins."""

    def start(self, setup):
        lots = setup.draw("lots", lambda rng: [*drawn(rng)])
        return State(tuple(lots), setup.number("first", 2))

    def to_move(self, state):
        return (state.first + state.turn) % 2

    def holding(self, state, seat, lot):
        return state.replace(held=put(state.held, seat, lot), turn=state.turn + 1)

    @action("Seat {seat} looks.", UNSEEN)
    def look(self, state):
        return state.replace(turn=state.turn + 1)

    @action("Seat {seat} keeps their lot.", SEEN)
    def keep(self, state, seat):
        return self.holding(state, seat, state.lots[4 * seat])

    @action("Seat {seat} draws again.", SEEN)
    def redraw(self, state, seat):
        return self.holding(state, seat, state.lots[4 * seat + 1])

    def merits(self, state):
        return state.held

    def outcome(self, state):
        return Outcome.ranked((0, 0), "shown", by=self.merits(state)) if state.turn == 4 else None

    def view(self, state, seat):
        return View.of(state, lot=None if seat is None or state.turn < 2 else state.lots[4 * seat])

    def redeal(self, view, rng):
        lots = drawn(rng)
        lots = lots if view.lot is None else put(lots, 4 * view.seat, view.lot)
        return State(lots, view.first, view.turn, drawn(rng)[:2])

    def witness(self, event, seat, before, after):
        return None

    def bots(self):
        return {"greedy": Greedy}


@kingdoms.variant("lots-idle")
class Idle(Lots):
    """Nothing changes."""


@kingdoms.variant("lots-planted")
class Planted(Lots):
    """The first to move wins `edge` points more than half, and one who never gambles as many less.

    A gamble swaps unseen lots for two others, so for any player it changes results but no chance.
    On some deals it also wins outright.
    """

    edge: int = kingdoms.option(0, between=(0, 15))

    @action("Seat {seat} gambles.", UNSEEN)
    def gamble(self, state, seat):
        # The first mover's luck decides so many games that a gamble must decide more of the rest.
        chance, at = 2 * self.edge / (100 - 2 * self.edge), 4 * seat
        is_lucky = seat * chance <= state.lots[9] / LOTS < (seat + 1) * chance
        pair = (LOTS, LOTS) if is_lucky else state.lots[at + 2 : at + 4]
        lots = state.lots[:at] + pair + state.lots[at + 2 :]
        return state.replace(lots=lots, turn=state.turn + 1)

    def merits(self, state):
        is_given = state.lots[8] < LOTS * 2 * self.edge / 100
        return put(state.held, state.first, 2 * LOTS) if is_given else state.held
