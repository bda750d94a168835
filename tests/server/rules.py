"""A designer's file for the server's tests, with a game that is over in a few moves."""

import os
import time
from pathlib import Path

import attrs

import kingdoms
from kingdoms import Deck, Hands, Outcome, Pile, Public, Seat, action, among


@attrs.frozen
class State(kingdoms.State):
    turn: Public[Seat] = 0


@kingdoms.base_game("shed")
class Shed(kingdoms.Ruleset):
    """Play your two cards. The highest last card wins."""

    note: str = ""
    DECK = Deck("deck", [f"Z{number}Q" for number in range(10, 40)])
    HAND, PLAYED = Hands("hand", DECK), Pile("played", DECK, face="up", per_seat=True)

    def player_counts(self):
        return range(2, 4)

    def start(self, setup):
        return self.DECK.deal(State(), self.HAND, 2)

    def to_move(self, state):
        return state.turn

    @action("", among(card=HAND))
    def shed(self, state, seat, card):
        state = self.HAND[seat].play(state, card, self.PLAYED[seat])
        return state.replace(turn=(seat + 1) % self.players)

    def scores(self, state):
        piles = [state.get(self.PLAYED[seat]) for seat in range(self.players)]
        return tuple(int(pile[-1][1:3]) if pile else 0 for pile in piles)

    def outcome(self, state):
        is_over = not state.get(self.HAND[state.turn])
        return Outcome.ranked(self.scores(state), "shed") if is_over else None


@kingdoms.variant("mishaps")
class Mishaps(Shed):
    """Each of these moves goes wrong in its own way."""

    @action("Seat {seat} trips.")
    def trip(self, state, seat):
        raise KeyError(state.get(self.HAND[1 - seat]))

    @action("Seat {seat} hangs.")
    def hang(self, state, seat):
        while True:
            time.sleep(1)

    @action("Seat {seat} crashes.")
    def crash(self, state, seat):
        os._exit(3)

    @action("Seat {seat} hoards.")
    def hoard(self, state, seat):
        return bytearray(4 * 2**30)


@kingdoms.variant("resting")
class Resting(Shed):
    """You may rest, and play again."""

    @action("Seat {seat} rests.")
    def rest(self, state, seat):
        return state


def ponderer(view, rng):
    """It thinks until the file that its table's note names is there."""
    while not Path(os.environ["PONDER_FOLDER"], view.rules.note).exists():
        time.sleep(0.01)
    return view.legal_actions[0]


def blunderer(view, rng):
    return "shed nothing"


def looker(view, rng):
    """It looks two moves ahead, and forgets that the turn passes."""
    move = view.legal_actions[0]
    return view.sample(rng).play(move).play(move).last_action


@kingdoms.variant("natural")
class Natural(Shed):
    """The deal wins."""

    def outcome(self, state):
        return Outcome.ranked((1, 0), "natural")
