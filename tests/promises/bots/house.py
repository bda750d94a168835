"""A user's variants and game, as they were when the bots beside this file learned them."""

import attrs

import kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino, Terrain

LAID = kingdoms.Key("test-kept-waste.laid", (0, 0), public=True)


@kingdoms.variant("test-kept-waste")
class Waste(Kingdomino):
    """A point for each domino laid upright. In the last round, a crownless area costs two."""

    def place(self, state, placement):
        laid = [*state.get(LAID)]
        laid[self.to_move(state)] += placement.a[1] == placement.b[1]
        return super().place(state.put(LAID, tuple(laid)), placement)

    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        yield Bonus("upright", state.get(LAID)[seat])
        if not state.upcoming:
            yield Bonus("waste", -2 * sum(not area.crowns for area in state.kingdoms[seat].areas))


@attrs.frozen
class Heap(kingdoms.State):
    stones: kingdoms.Public[int]
    turn: kingdoms.Public[int]


@kingdoms.base_game("test-kept-heap")
class LastStone(kingdoms.Ruleset):
    """Whoever takes the last stone wins."""

    def start(self, setup):
        return Heap(9 + setup.number("more", 6), 0)

    def to_move(self, state):
        return state.turn

    @kingdoms.action("Seat {seat} takes {count}.", count=range(1, 4))
    def take(self, state, seat, count):
        return Heap(max(state.stones - count, 0), 1 - seat)

    def outcome(self, state):
        if state.stones:
            return None
        return kingdoms.Outcome.ranked([state.turn, 1 - state.turn], "last-stone")


@kingdoms.variant("test-kept-wheat")
class Wheat(Kingdomino):
    """At the end, nine points a square of wheat."""

    def bonuses(self, state, seat):
        if not state.current and not state.upcoming:
            areas = state.kingdoms[seat].areas
            yield Bonus("wheat", 9 * sum(a.squares for a in areas if a.terrain is Terrain.WHEAT))
