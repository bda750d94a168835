from random import Random

import attrs

import kingdoms
from kingdoms import Outcome, PerSeat, Public, Seat, Setup, action, need, put


@attrs.frozen
class Streets(kingdoms.State):
    left: Public[PerSeat[tuple[int, int]]]  # the first and last door that a seat may be behind
    turn: Public[Seat]
    hideouts: PerSeat[int]


@attrs.frozen
class Seen(kingdoms.View):
    left: PerSeat[tuple[int, int]]
    turn: Seat
    hideout: int | None


@kingdoms.base_game("hideout")
class Hideout(kingdoms.Ruleset[Streets, Seen]):
    """Ask whether the other player hides beyond a door, until only one door is left."""

    def start(self, setup: Setup) -> Streets:
        return Streets(((0, 9), (0, 9)), 0, (setup.number("one", 10), setup.number("other", 10)))

    def to_move(self, state: Streets) -> int:
        return state.turn

    @action(
        "Seat {seat} asks about door {door}.",
        need(
            "news", "You know that.", lambda state, seat, door: door in range(*state.left[1 - seat])
        ),
        door=range(9),
    )
    def ask(self, state: Streets, seat: int, door: int) -> Streets:
        first, last = state.left[1 - seat]
        doors = (door + 1, last) if state.hideouts[1 - seat] > door else (first, door)
        return state.replace(left=put(state.left, 1 - seat, doors), turn=1 - seat)

    def outcome(self, state: Streets) -> Outcome | None:
        is_hidden = [first < last for first, last in state.left]
        return None if all(is_hidden) else Outcome.ranked([*map(int, is_hidden)], "found")

    def view(self, state: Streets, seat: int | None) -> Seen:
        return Seen.of(state, hideout=None if seat is None else state.hideouts[seat])

    def redeal(self, view: Seen, rng: Random) -> Streets:
        guesses = tuple(rng.randint(*doors) for doors in view.left)
        if view.seat is not None and view.hideout is not None:
            guesses = put(guesses, view.seat, view.hideout)
        return Streets.of(view, hideouts=guesses)
