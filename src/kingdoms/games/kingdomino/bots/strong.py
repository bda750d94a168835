"""The strongest Kingdomino player: a fitted evaluation under a shallow search."""

from collections.abc import Iterator, Sequence
from random import Random

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import shuffled
from kingdoms.core.effort import Effort
from kingdoms.games.kingdomino.actions import Claim, Discard, Place
from kingdoms.games.kingdomino.bots.foresight import claims
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.plans import Plan, Planner, claimers
from kingdoms.games.kingdomino.bots.prospects import Prospects, grid_class, shipped_weights
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.state import State
from kingdoms.games.kingdomino.view import View

ITERATIONS = 6
WIDTH = 5
COLUMNS = 60
SPITE = 1.0
NOVELTY = 0.5  # the points by which an action that a variant adds must beat the usual one


@attrs.frozen
class Strong(Effort):
    """Plans the dominoes that it can see, and weighs what each claim leaves to the others.

    An iteration tries one more of its best plans against the columns that may be dealt next.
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
        return max(
            [usual, *others] if usual else legal,
            key=lambda action: search.outlook(action) + NOVELTY * (action is usual),
        )


class Search:
    """The thinking for one action."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rules, self.rng = view, view.rules, rng
        self.state: State = view._redealt(rng)
        self.seat = self.rules.to_move(self.state)
        # With the deck spent, the last column stands in for it while plans are part-made.
        coming = view.unseen if view.deck_size else [slot.domino for slot in view.columns[1]]
        self.prospects = Prospects(coming, shipped_weights(grid_class(self.rules.size)))
        self.planner = Planner(self.rules, self.state, self.seat, self.prospects, WIDTH)

    def usual_action(self, steps: Iterator[int]) -> Action | None:
        """The best placement or claim, or else the discard; `None` if none of them is legal."""
        rules, state, planner, legal = self.rules, self.state, self.planner, self.view.legal_actions
        if places := [action for action in legal if isinstance(action, Place)]:
            if len(places) == 1:
                return places[0]
            by_claim = planner.by_claim([planner.begin(rules.apply(state, p), p) for p in places])
        elif free := claims(rules, state, self.seat):
            plans = planner.by_claim([planner.begin(state)])
            by_claim = {
                domino: [plan._replace(first=action) for plan in plans[domino]]
                for action, domino in free.items()
            }
        else:
            return next((action for action in legal if isinstance(action, Discard)), None)
        return self._choose(by_claim, steps)

    def outlook(self, action: Action) -> float:
        """The final score to expect after any action."""
        plan = self.planner.begin(self.rules.apply(self.state, action))
        return max(plans[0].worth for plans in self.planner.by_claim([plan]).values())

    def _choose(
        self, by_claim: dict[Domino | None, list[Plan]], steps: Iterator[int]
    ) -> Action | None:
        if None in by_claim:
            return by_claim[None][0].first
        mine = {
            domino: self._value(domino, plans[0]) for domino, plans in by_claim.items() if domino
        }
        rest = self._rest_of_draft(mine)
        ranked = sorted(
            [(domino, plan) for domino in mine for plan in by_claim[domino]],
            key=lambda pair: -self._value(*pair) - rest[pair[0]],
        )
        if not self.view.deck_size or self.iterations_one:
            return ranked[0][1].first

        # A claimed domino is placed once the next column shows, so each column gets its best plan.
        columns = self._columns()
        results: dict[tuple[Action | None, Domino], list[float]] = {}
        for _, (domino, plan) in zip(steps, ranked, strict=False):
            picks = self._picks(plan.land, domino, columns)
            so_far = results.get((plan.first, domino), picks)
            results[plan.first, domino] = list(map(max, so_far, picks))
        return max(results, key=lambda turn: sum(results[turn]) / COLUMNS + rest[turn[1]])[0]

    iterations_one = False

    def _place_in_column(self, domino: Domino) -> int:
        return [slot.domino for slot in self.state.upcoming].index(domino)

    def _value(self, claimed: Domino, plan: Plan) -> float:
        """A plan's worth, less the cost of the later pick that a higher number brings."""
        late = self._place_in_column(claimed) / max(len(self.state.upcoming) - 1, 1)
        return plan.worth + late * self.prospects.lateness(plan.land.left) * bool(
            self.view.deck_size
        )

    def _rest_of_draft(self, mine: dict[Domino, float]) -> dict[Domino, float]:
        """For each claim, what the later claims of this round are worth to this seat."""
        later = claimers(self.state)
        if self.seat in later:
            later.remove(self.seat)
        free = [domino for domino, king in self.state.upcoming if king is None]
        values = {self.seat: {domino: mine.get(domino, min(mine.values())) for domino in free}}
        for seat in set(later) - {self.seat}:
            planner = Planner(self.rules, self.state, seat, self.prospects, 1)
            by_claim = planner.by_claim([planner.begin(self.state)])
            values[seat] = {d: self._value(d, by_claim[d][0]) for d in free}
        rivals = max(self.rules.players - 1, 1)

        def draft(seats: Sequence[int], free: list[Domino]) -> float:
            if not seats or not free:
                return 0.0
            seat = seats[0]
            if seat == self.seat:
                return max(values[seat][d] + draft(seats[1:], _without(free, d)) for d in free)
            taken = max(free, key=values[seat].__getitem__)
            return draft(seats[1:], _without(free, taken)) - SPITE * values[seat][taken] / rivals

        return {domino: draft(later, _without(free, domino)) for domino in mine}

    def _columns(self) -> list[list[tuple[Domino, float]]]:
        """Columns that may come next: dominoes and their lateness, as others might pick them."""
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

    def _picks(
        self, land: Land, claimed: Domino, columns: list[list[tuple[Domino, float]]]
    ) -> list[float]:
        """For each column, the land's worth after the best pick that the seats ahead leave."""
        worth = {
            halves: max(map(self.prospects.worth, land.with_domino(Domino(0, *halves))))
            for halves in {domino[1:] for domino in self.view.unseen}
        }
        cost, ahead = self.prospects.lateness(land.left - 1), self._place_in_column(claimed)
        return [
            max([worth[domino[1:]] + cost * late for domino, late in column[ahead:] or column])
            for column in columns
        ]


def _without(dominoes: list[Domino], taken: Domino) -> list[Domino]:
    return [domino for domino in dominoes if domino != taken]
