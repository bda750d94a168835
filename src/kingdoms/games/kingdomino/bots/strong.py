"""The strongest Kingdomino player: a fitted network under a shallow search."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import shuffled
from kingdoms.core.matches.keys import in_one_game
from kingdoms.games.kingdomino.actions import Claim, Discard, Place
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.bots.draft import rest_of_round
from kingdoms.games.kingdomino.bots.foresight import Foresight, claims
from kingdoms.games.kingdomino.bots.format_1 import Format1Sketch
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.learning_inputs import BONUSES, learning_inputs
from kingdoms.games.kingdomino.bots.planner import Layout, Planner
from kingdoms.games.kingdomino.bots.prospects import prospects_in
from kingdoms.games.kingdomino.bots.rehearsal import foresight
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import State
from kingdoms.games.kingdomino.view import View
from kingdoms.search.clock import ENDLESS, Clock
from kingdoms.search.thinking import (
    LearningInputs,
    Ratings,
    Thinker,
    behind,
    guessed_state,
    lead,
    partners_of,
)

ITERATIONS = WIDEST = 8  # the most layouts that are kept after each domino
SURE = 0.5  # how far the samples of the next column count, against the network's own verdict
COLUMNS = 60  # the samples of the next column
NOVELTY = 0.5  # the points that an action added by a variant must gain
SHORTLIST = 4  # how many of those, or of the answers to a question, get a closer look

Column = list[tuple[Domino, float]]
"""Dominoes with the lateness of their slots, from 0 to 1, in the order that others would pick."""


@attrs.frozen
class Strong(Thinker):
    """Plans the dominoes that it can see, and weighs what each claim leaves to the others.

    Each of the first eight iterations keeps one more layout after each domino. Each later one tries
    another of the best against the columns that may be dealt next, until it has tried them all.
    Its ratings are in points.
    """

    bonuses = BONUSES

    def learning_inputs(self, view: View, rng: Random) -> LearningInputs:
        """What it sees without searching."""
        view = in_one_game(view)
        return learning_inputs(view, rng, self._foresight(view.rules, ENDLESS))

    def for_format_1(self) -> "Strong":
        """The teacher of a bot that was saved in format 1."""
        return Format1Teacher()

    def _foresight(self, rules: Kingdomino, clock: Clock) -> Foresight:
        return foresight(rules, clock)

    def opinions(self, view: View, rng: Random) -> Iterator[Ratings]:
        steps, legal = self.steps(ITERATIONS), view.legal_actions
        width = WIDEST if self.seconds else min(self.iterations or ITERATIONS, WIDEST)
        search = Search(view, rng, width, self._foresight(view.rules, Clock(self.seconds)))
        usual = search.usual_actions(steps if self.seconds else islice(steps, WIDEST, None))
        added = [a for a in legal if not isinstance(a, Place | Claim) and a not in usual[-1]]
        if not added:
            yield from usual
        elif usual[0]:
            known = behind([*usual[-1]], usual)
            even = search.outlook(search.state) + NOVELTY
            closer, rougher = search.added_actions(added)
            yield known | {action: worth - even for action, worth in closer.items()}
            yield rougher
        else:
            yield from search.added_actions(added)


class Format1Teacher(Strong):
    """Sketches under any rules."""

    def _foresight(self, rules: Kingdomino, clock: Clock) -> Foresight:
        return Format1Sketch(rules, clock)


class Search:
    """The thinking for one action."""

    def __init__(self, view: View, rng: Random, width: int, foresight: Foresight) -> None:
        self.view, self.rules, self.rng, self.clock = view, view.rules, rng, foresight.clock
        self.state: State = guessed_state(view, rng)
        self.seat, self.foresight, self.asked = view.seat or 0, foresight, foresight.asked
        self.prospects = prospects_in(view)
        self.planners = [
            Planner(foresight, self.state, n, self.prospects, width if n == self.seat else 1)
            for n in range(view.rules.players)
        ]
        self.planner = self.planners[self.seat]

    def usual_actions(self, steps: Iterator[int]) -> list[Ratings]:
        """Its opinions of the placements, claims or discard; one empty one if none is legal."""
        rules, state, planner, legal = self.rules, self.state, self.planner, self.view.legal_actions
        if places := [action for action in legal if isinstance(action, Place)]:
            if len(places) == 1:
                return [{places[0]: 0.0}]
            begun = {
                place: planner.begin(self.asked.after(state, place), place)
                for place in self.clock.within(places)
            }
            at_once: Ratings = {place: layout.worth for place, layout in begun.items()}
            if planner.width == 1 or self.clock.is_up():
                return [at_once]
            by_claim = planner.by_claim([*begun.values()])
            # Layouts that were cut short would favour whatever came first.
            return [at_once] if self.clock.is_up() else [*self._turns(by_claim, steps), at_once]
        if free := claims(rules, state, self.seat):
            layouts = planner.by_claim([planner.begin(state)], [*free.values()][::-1])
            by_claim = {
                domino: [layout._replace(first=action) for layout in layouts[domino]]
                for action, domino in free.items()
                if domino in layouts
            }
            return self._turns(by_claim, steps)
        return [{action: 0.0 for action in legal if isinstance(action, Discard)}]

    def added_actions(self, actions: Sequence[Action]) -> tuple[Ratings, Ratings]:
        """The outlook after the best few of a variant's actions, and a rough worth for all."""
        ends = dict(self.asked.outcomes(self.state, shuffled(actions, self.rng)))
        rough = {
            action: self._lead(ends[action], self.planner.begin(ends[action]).worth)
            for action in self.clock.within(ends)
        }
        shortlist = sorted(rough, key=rough.__getitem__, reverse=True)[:SHORTLIST]
        closer = {action: self.outlook(ends[action]) for action in self.clock.within(shortlist)}
        return ({} if self.clock.is_up() else closer), rough

    def outlook(self, state: State) -> float:
        """The final score to expect from a position, less what the others have now."""
        by_claim = self.planner.by_claim([self.planner.begin(state)])
        return self._lead(state, max(layouts[0].worth for layouts in by_claim.values()))

    def _lead(self, state: State, worth: float) -> float:
        scores: list[float] = [*self.rules.scores(state)]
        scores[self.seat] = worth
        return lead(scores, self.seat, partners_of(self.rules, self.seat))

    def _turns(
        self, by_claim: dict[Domino | None, list[Layout]], steps: Iterator[int]
    ) -> list[Ratings]:
        """The worth of the best turn that each action begins, with the next column and without."""
        if None in by_claim:
            return [_by_first((layout.first, layout.worth) for layout in by_claim[None])]
        value = self.planner.value
        own = {domino: layouts for domino, layouts in by_claim.items() if domino}
        left = by_claim[next(iter(own))][0].land.left

        def promise(kingdom: Kingdom) -> float:
            land = Land.of(kingdom, left)
            return self.prospects.worth(land) - land.score

        effects = self.foresight.side_effects(self.state, self.seat, own, promise)
        rest = rest_of_round(self.planners, self.state, self.seat, own)
        ranked = sorted(
            [
                (value(layout, domino) + rest[domino] + effects[domino], layout, domino)
                for domino, layouts in own.items()
                for layout in layouts
            ],
            key=lambda turn: -turn[0],
        )
        rough = _by_first((layout.first, worth) for worth, layout, _ in ranked)
        if not self.view.deck_size or len(rough) == 1 or self.clock.is_up():
            return [rough]

        # A claimed domino is placed once the next column shows, so each gets its best layout.
        columns: list[Column] = []
        results: dict[tuple[Action | None, Domino], list[float]] = {}
        for (worth, layout, domino), _ in zip(ranked, steps, strict=False):
            columns = columns or self._columns()
            picks = [
                worth + SURE * (pick - layout.worth) for pick in self._picks(layout.land, columns)
            ]
            if not picks:
                break
            so_far = results.get((layout.first, domino), picks)
            results[layout.first, domino] = list(map(max, so_far, picks))
        closer = _by_first((first, sum(picks) / COLUMNS) for (first, _), picks in results.items())
        return [closer, rough] if closer else [rough]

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

    def _picks(self, land: Land, columns: list[Column]) -> list[float]:
        """For each column, the land's worth after the best pick that one seat ahead leaves.

        The real order of picking is in the network's verdict already. The list is empty if the time
        runs out.
        """
        worth = {}
        for halves, domino in {(domino.a, domino.b): domino for domino in self.view.unseen}.items():
            if self.clock.is_up():
                return []
            worth[halves] = max(map(self.prospects.worth, land.with_domino(domino)))
        cost = self.prospects.lateness(land) if land.left > 1 else 0.0
        return [
            max([worth[domino.a, domino.b] + cost * late for domino, late in column[1:] or column])
            for column in columns
        ]


def _by_first(turns: Iterable[tuple[Action | None, float]]) -> Ratings:
    """The worth of the best turn for each first action, the best first."""
    found: Ratings = {}
    for first, worth in sorted(turns, key=lambda turn: -turn[1]):
        assert first
        found.setdefault(first, worth)
    return found
