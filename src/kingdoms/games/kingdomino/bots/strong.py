"""The strongest Kingdomino player: a fitted evaluation under a shallow search."""

from collections.abc import Iterator
from random import Random

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import shuffled
from kingdoms.core.effort import Effort
from kingdoms.games.kingdomino.actions import Claim, Discard, Place
from kingdoms.games.kingdomino.bots.draft import rest_of_round
from kingdoms.games.kingdomino.bots.foresight import claims
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.plans import Plan, Planner, place_in
from kingdoms.games.kingdomino.bots.prospects import Prospects
from kingdoms.games.kingdomino.bots.weights import weights_for
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.state import State
from kingdoms.games.kingdomino.view import View

ITERATIONS = 6
WIDTH = 5  # the plans kept after each domino
COLUMNS = 60  # the samples of the next column
NOVELTY = 0.5  # the points that an action added by a variant must gain

Column = list[tuple[Domino, float]]
"""Dominoes with the lateness of their slots, from 0 to 1, in the order that others would pick."""


@attrs.frozen
class Strong(Effort):
    """Plans the dominoes that it can see, and weighs what each claim leaves to the others.

    An iteration tries one more of its best plans against the columns that may be dealt next.
    It keeps five plans for each claim, and stops early once it has tried them all.
    """

    def __call__(self, view: View, rng: Random) -> Action:
        legal = view.legal_actions
        if len(legal) == 1:
            return legal[0]
        steps = self.steps(ITERATIONS)
        search = Search(view, rng)
        usual = search.usual_action(steps)
        others = [a for a in legal if a is not usual and not isinstance(a, Place | Claim)]
        if usual and not others:
            return usual
        outlooks = {
            action: search.outlook(view.rules.apply(search.state, action))
            for action in shuffled(others if usual else legal, rng)
        }
        best = max(outlooks, key=outlooks.__getitem__)
        if usual and outlooks[best] < search.outlook(search.state) + NOVELTY:
            return usual
        return best


class Search:
    """The thinking for one action."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rules, self.rng = view, view.rules, rng
        self.state: State = view._redealt(rng)
        self.seat = self.rules.to_move(self.state)
        # Once the deck is spent, only the last column is still to come.
        coming = view.unseen if view.deck_size else [slot.domino for slot in view.columns[1]]
        self.prospects = Prospects(coming, weights_for(self.rules.size))
        self.planner = Planner(self.rules, self.state, self.seat, self.prospects, WIDTH)

    def usual_action(self, steps: Iterator[int]) -> Action | None:
        """The best placement or claim, or else the discard; `None` if none of them is legal."""
        rules, state, planner, legal = self.rules, self.state, self.planner, self.view.legal_actions
        if places := [action for action in legal if isinstance(action, Place)]:
            if len(places) == 1:
                return places[0]
            by_claim = planner.by_claim([planner.begin(rules.apply(state, p), p) for p in places])
        elif free := claims(rules, state, self.seat):
            plans = planner.by_claim([planner.begin(state)], free.values())
            by_claim = {
                domino: [plan._replace(first=action) for plan in plans[domino]]
                for action, domino in free.items()
            }
        else:
            return next((action for action in legal if isinstance(action, Discard)), None)
        return self._choose(by_claim, steps)

    def outlook(self, state: State) -> float:
        """The final score to expect from a position."""
        plan = self.planner.begin(state)
        return max(plans[0].worth for plans in self.planner.by_claim([plan]).values())

    def _choose(
        self, by_claim: dict[Domino | None, list[Plan]], steps: Iterator[int]
    ) -> Action | None:
        """The first action of the best turn."""
        if None in by_claim:
            return by_claim[None][0].first
        value = self.planner.value
        own = {domino: value(plans[0], domino) for domino, plans in by_claim.items() if domino}
        rest = rest_of_round(self.planner, self.state, own)
        ranked = sorted(
            [(plan, domino) for domino in own for plan in by_claim[domino]],
            key=lambda turn: -value(*turn) - rest[turn[1]],
        )
        if not self.view.deck_size:
            return ranked[0][0].first

        # A claimed domino is placed once the next column shows, so each column gets its best plan.
        columns = self._columns()
        results: dict[tuple[Action | None, Domino], list[float]] = {}
        for (plan, domino), _ in zip(ranked, steps, strict=False):
            picks = self._picks(plan.land, place_in(self.state.upcoming, domino), columns)
            so_far = results.get((plan.first, domino), picks)
            results[plan.first, domino] = list(map(max, so_far, picks))
        return max(results, key=lambda turn: sum(results[turn]) / COLUMNS + rest[turn[1]])[0]

    def _columns(self) -> list[Column]:
        """Columns that may come next. The others are taken to like crowns, more or less."""
        size, columns = min(self.rules.column_size(), len(self.view.unseen)), []
        deck: list[Domino] = []
        for _ in range(COLUMNS):
            if len(deck) < size:
                deck = shuffled(self.view.unseen, self.rng)
            column, deck = sorted(deck[:size]), deck[size:]
            slots = [(domino, place / max(size - 1, 1)) for place, domino in enumerate(column)]
            slots.sort(key=lambda s: -s[0].a.crowns - s[0].b.crowns - 2 * self.rng.random())
            columns.append(slots)
        return columns

    def _picks(self, land: Land, ahead: int, columns: list[Column]) -> list[float]:
        """For each column, the land's worth after the best pick that the seats ahead leave."""
        worth = {
            halves: max(map(self.prospects.worth, land.with_domino(Domino(0, *halves))))
            for halves in {domino[1:] for domino in self.view.unseen}
        }
        cost = self.prospects.lateness(land.left - 1)
        return [
            max([worth[domino[1:]] + cost * late for domino, late in column[ahead:] or column])
            for column in columns
        ]
