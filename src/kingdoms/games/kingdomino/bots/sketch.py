"""Foresight by positions that are made up, and that no game would reach.

It is quick, and only for the library's own rules, which are known to take such positions.
"""

from kingdoms.core.support.value import put
from kingdoms.games.kingdomino.actions import DISCARD, Place
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.bots.foresight import Foresight, Plan, Promise, has_a_centre, total
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.pieces import Domino, Square, Terrain
from kingdoms.games.kingdomino.state import Slot, State


class Sketch(Foresight):
    """Changes one seat's kingdom or discards, and nothing else."""

    def with_domino(
        self, plan: Plan, seat: int, land: Land, domino: Domino
    ) -> list[tuple[Plan, Land]]:
        start, state, laid = plan
        due, kingdom, index = _due(state, seat, domino), state.kingdoms[seat], land.board.index
        return [
            (
                Plan(start, state.with_kingdom(seat, grown), (*laid, (domino, place))),
                land.placed(domino, index[place.a], index[place.b]),
            )
            for place in self.rules.placements(kingdom, domino)
            if self.rules.forbids(due, place) is None
            and (grown := self._grown(kingdom, domino, place))
        ] or [
            (Plan(start, with_discard(state, seat), (*laid, (domino, DISCARD))), land.discarded())
        ]

    def best_total(self, state: State, seat: int, land: Land, domino: Domino) -> float:
        if not self.written.isdisjoint(("placements", "areas", "bonuses", "scores")):
            return super().best_total(state, seat, land, domino)
        due, places = _due(state, seat, domino), state.kingdoms[seat].placements(domino)
        rated = sorted(zip(land.scores(domino, places), range(len(places)), strict=True))
        allowed = (s for s, n in reversed(rated) if self.rules.forbids(due, places[n]) is None)
        return next(allowed, land.score)

    def discard_cost(self, state: State, seat: int, land: Land) -> int:
        return land.score + land.bonus - total(self.rules, with_discard(state, seat), seat, land)

    def sprawl_cost(self, state: State, seat: int) -> int:
        size, wheat = state.kingdoms[seat].size, Square(Terrain.WHEAT)
        if not has_a_centre(size):
            return 0
        totals = []
        for low in (-(size // 2), 1 - size // 2):
            high = low + size - 1
            kingdom = Kingdom({(low, low): wheat, (high, high): wheat}, size)
            totals.append(total(self.rules, state.with_kingdom(seat, kingdom), seat))
        return max(totals[0] - totals[1], 0)

    def _grown(self, kingdom: Kingdom, domino: Domino, place: Place) -> Kingdom | None:
        return kingdom.place(domino, place)

    def _side_effect(self, state: State, seat: int, domino: Domino, promise: Promise) -> float:
        """What the domino does besides adding its squares, such as a fire."""
        due, asked = _due(state, seat, domino), self.asked
        kingdom = state.kingdoms[seat]
        if not (places := [a for a in self.rules.legal_actions(due) if isinstance(a, Place)]):
            return 0.0
        place = self._best_place(kingdom, domino, places)
        grown = kingdom.place(domino, place)
        bare, after = state.with_kingdom(seat, grown), asked.after(due, place)
        gain = asked.worth(after, seat) - asked.worth(bare, seat)
        return gain + (promise(after.kingdoms[seat]) - promise(grown))

    def _best_place(self, kingdom: Kingdom, domino: Domino, places: list[Place]) -> Place:
        if "placements" in self.written:
            return max(places, key=lambda place: kingdom.place(domino, place).score)
        scores = [*Land.of(kingdom).scores(domino, places)]
        return places[scores.index(max(scores))]


def with_discard(state: State, seat: int) -> State:
    """The position with one more discard against the seat."""
    return state.replace(discards=put(state.discards, seat, state.discards[seat] + 1))


def _due(state: State, seat: int, domino: Domino) -> State:
    return state.replace(current=(Slot(domino, seat),), claiming=())
