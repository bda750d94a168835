"""The best ways for one seat to place the dominoes that it can see coming."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from kingdoms.core.action import Action
from kingdoms.games.kingdomino.bots.foresight import Foresight, Plan, total
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.prospects import Prospects
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.state import Slot, State


class Layout(NamedTuple):
    """Where some placements lead.

    Attributes:
        worth: The final score to expect.
        first: The action that it begins with, if that is settled.
        plan: The placements.
        land: The seat's kingdom after them, with the score that the rules in play give it.
    """

    worth: float
    first: Action | None
    plan: Plan
    land: Land

    @property
    def points(self) -> int:
        """The seat's score as it stands."""
        return self.land.score + self.land.bonus


class Planner:
    """A beam search for one seat, which keeps the `width` best layouts after each domino."""

    def __init__(
        self, foresight: Foresight, state: State, seat: int, prospects: Prospects, width: int
    ) -> None:
        self.foresight, self.rules, self.clock = foresight, foresight.rules, foresight.clock
        self.seat, self.prospects, self.width = seat, prospects, width
        self.sprawl_cost = foresight.sprawl_cost(state, seat)

    def begin(self, state: State, first: Action | None = None) -> Layout:
        """The layout of no placements."""
        rules, seat = self.rules, self.seat
        left = len(held(state.current + state.upcoming, seat)) + claimers(state).count(seat)
        left += len(state.deck) // rules.deal_size() * rules.kings_each()
        land = Land.of(state.kingdoms[seat], left, sprawl_cost=self.sprawl_cost)
        land = land._replace(bonus=total(rules, state, seat, land) - land.score)
        land = land._replace(discard_cost=self.foresight.discard_cost(state, seat, land))
        return Layout(self.prospects.worth(land), first, Plan(state, state), land)

    def extend(self, layouts: list[Layout], dominoes: Iterable[Domino]) -> list[Layout]:
        """The best layouts, best first, once these dominoes are placed in this order."""
        rules, seat, worth = self.rules, self.seat, self.prospects.worth
        for domino in dominoes:
            longer = []
            for _, first, plan, land in self.clock.within(layouts):
                for after, grown in self.clock.within(
                    self.foresight.with_domino(plan, seat, land, domino)
                ):
                    if (bonus := total(rules, after.end, seat, grown) - grown.score) != grown.bonus:
                        grown = grown._replace(bonus=bonus)
                    longer.append(Layout(worth(grown), first, after, grown))
            layouts = self.best(longer)
        return layouts

    def best(self, layouts: list[Layout]) -> list[Layout]:
        """The layouts that stay in the beam, best first."""
        # Of layouts that begin alike and are worth the same, such as mirror images, one will do.
        unlike = {(layout.worth, layout.first): layout for layout in layouts}
        return sorted(unlike.values(), key=lambda layout: -layout.worth)[: self.width]

    def by_claim(
        self, layouts: list[Layout], free: Collection[Domino] | None = None
    ) -> dict[Domino | None, list[Layout]]:
        """The best layouts after each claim, by default of any free domino, or under `None`."""
        state, seat = layouts[0].plan.start, self.seat
        layouts = self.extend(self.best(layouts), held(state.current, seat))
        claimed = held(state.upcoming, seat)
        if free is None and seat in claimers(state):
            free = [domino for domino, king in state.upcoming if king is None]
        if not free:
            return {None: self.extend(layouts, claimed)}
        return {
            domino: self.extend(layouts, sorted([*claimed, domino]))
            for domino in self.clock.within(free)
        }

    def value(self, layout: Layout, *claimed: Domino) -> float:
        """A layout's worth, given that a higher number brings a later pick."""
        if not layout.plan.start.deck:
            return layout.worth
        column = layout.plan.start.upcoming
        own = [place_in(column, domino) for domino in (*held(column, self.seat), *claimed)]
        late = sum([place / max(len(column) - 1, 1) - 0.5 for place in own])
        return self.prospects.worth(layout.land, late)


def held(column: Iterable[Slot], seat: int) -> list[Domino]:
    """The dominoes under the seat's kings."""
    return [domino for domino, king in column if king == seat]


def place_in(column: Iterable[Slot], domino: Domino) -> int:
    """How many dominoes lie above this one."""
    return [slot.domino for slot in column].index(domino)


def claimers(state: State) -> list[int]:
    """The seats that have yet to claim from the upcoming column, in order."""
    waiting = [king for _, king in state.current if king is not None and state.upcoming]
    return [*state.claiming, *waiting]
