"""What `greedy` would score by each placement and claim, as cheaply as the rules allow."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from heapq import nlargest
from math import inf

from kingdoms.core.errors import KingdomsError
from kingdoms.games.kingdomino.actions import Claim, Place
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.bots.bonuses import Bonuses, Detail
from kingdoms.games.kingdomino.bots.foresight import (
    AFTER_PLACING,
    PLACING,
    claims,
    scores_as_printed,
    total,
)
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.outlines import LookedAround, Outline, Searched
from kingdoms.games.kingdomino.bots.rehearsal import STEERING, TRIES, Rehearsal, foresight
from kingdoms.games.kingdomino.bots.shapes import built, centred_grid, has_no_hole
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import State

CLAIMING = {"claim", "end_turn"}  # the hooks whose work shows as soon as a claim is played
SHORTLIST = 3  # the rough endings that get a closer look

Rating = Callable[[State, Land, Sequence[Domino], float], list[float]]


class Turn:
    """The position in which a seat is to move."""

    def __init__(self, rules: Kingdomino, state: State, seat: int) -> None:
        self.rules, self.state, self.seat = rules, state, seat
        self.foresight = foresight(rules)
        self.asked, written = self.foresight.asked, self.foresight.written
        # The hooks that may change what is scored on the way to the next domino, or where it fits.
        self._steering = written & STEERING
        if not isinstance(self.foresight, Rehearsal):
            self._steering &= {"placements", "forbids"}
        self._has_points = not written.isdisjoint(("areas", "bonuses", "scores"))
        self._only_lays = written.isdisjoint(PLACING)
        # In the last round, the turn ends with the placement.
        hooks = written - {"end_turn"} if state.upcoming else written
        self._is_plain = hooks.isdisjoint(AFTER_PLACING)
        self._free: dict[Claim, Domino] | None = None
        self._glimpsed: tuple[object, Bonuses] | None = None
        self._rehearsed: dict[Domino, Bonuses | None] = {}

    def tidiest(self, places: Sequence[Place]) -> dict[Place, State]:
        """Where the placements lead that keep the castle centred, and leave no hole, if any do."""
        rules, state, kingdom = self.rules, self.state, self.state.kingdoms[self.seat]
        board, ends = kingdom.bitboard, {}
        if self._is_plain or rules.makeup.is_shipped:
            before, bit, index = built(kingdom), board.bit, board.index
            shapes = [(p, before | bit[index[p.a]] | bit[index[p.b]]) for p in places]
        else:
            ends = {place: rules.apply(state, place) for place in places}
            kingdom = ends[places[0]].kingdoms[self.seat]  # a variant may give it another size
            shapes = [(place, built(end.kingdoms[self.seat])) for place, end in ends.items()]
        grid, stride = centred_grid(kingdom.size), kingdom.bitboard.stride
        shapes = [pair for pair in shapes if not pair[1] & ~grid] or shapes
        shapes = [pair for pair in shapes if has_no_hole(grid & ~pair[1], stride)] or shapes
        return {
            place: self.asked.settled(ends[place] if ends else rules.apply(state, place))
            for place, _ in shapes
        }

    def endings(self, placed: dict[Place, State]) -> list[tuple[float, Place]]:
        """For the position after each placement, the best score with each domino that is free."""
        if not self._steering:
            return self._each_ending(placed, self._best_scores)
        with suppress(Searched):
            # A ban on some places seldom decides the placement before them.
            if self._steering == {"forbids"}:
                return self._each_ending(placed, partial(self._by_scoring, finest=Detail.AREAS))
        if scores_as_printed(type(self.rules)):
            return self._roughly(placed)
        return self._each_ending(placed, self._best_scores)

    def claim_scores(self, free: dict[Claim, Domino]) -> list[float]:
        """The most that the seat would score with each domino."""
        state, dominoes = self.state, [*free.values()]
        with suppress(Searched):
            if self._steering and self._steering <= CLAIMING and state.deck:
                return [self._by_keys(claim, domino) for claim, domino in free.items()]
        scores = self._best_scores(state, self._land, dominoes)
        if self._only_lays or (self._steering and isinstance(self.foresight, Rehearsal)):
            return scores
        effects = self.foresight.side_effects(state, self.seat, dominoes)
        return [score + effects[domino] for score, domino in zip(scores, dominoes, strict=True)]

    def _each_ending(self, placed: dict[Place, State], rate: Rating) -> list[tuple[float, Place]]:
        """All but the highest scores may be too low."""
        found, highest = [], -inf
        for place, state in placed.items():
            scores: Sequence[float]
            if free := [*self._claims(state).values()]:
                scores = rate(state, self._land_after(state, place), free, highest)
            else:
                scores = [total(self.rules, state, self.seat)]
            highest = max(highest, *scores)
            found += [(score, place) for score in scores]
        return found

    def _best_scores(
        self, state: State, land: Land, dominoes: Sequence[Domino], least: float = -inf
    ) -> list[float]:
        if self._steering:
            return [self.foresight.best_total(state, self.seat, land, each) for each in dominoes]
        return self._by_scoring(state, land, dominoes, least, finest=Detail.SQUARES)

    def _by_scoring(
        self, state: State, land: Land, dominoes: Sequence[Domino], least: float, finest: Detail
    ) -> list[float]:
        """The best score with each domino, if nothing happens on the way to it."""
        seat, kingdom = self.seat, state.kingdoms[self.seat]
        if not self._has_points:
            return [*map(land.best_score, dominoes)]
        if not self._rehearsed:
            try:
                return self._glimpse(state).best_scores(kingdom, land, dominoes, least, finest)
            except LookedAround:
                if self._steering:
                    raise
        scores: list[float] = []
        for domino in dominoes:
            if bonuses := self._rehearsal(state, domino):
                scores += bonuses.best_scores(kingdom, land, [domino], least, finest)
            else:
                scores.append(self.foresight.best_total(state, seat, land, domino))
        return scores

    def _claims(self, placed: State) -> dict[Claim, Domino]:
        if self._free is None or not self._is_plain or "forbids" in self._steering:
            self._free = claims(self.rules, placed, self.seat)
        return self._free

    def _glimpse(self, state: State) -> Bonuses:
        seen = state.extras, state.discards
        if not self._glimpsed or self._glimpsed[0] != seen:
            self._glimpsed = seen, Bonuses(self.rules, self.seat, state, is_glimpsed=True)
        return self._glimpsed[1]

    def _rehearsal(self, state: State, domino: Domino) -> Bonuses | None:
        if domino not in self._rehearsed and isinstance(self.foresight, Rehearsal):
            self._rehearsed[domino] = self.foresight.bonuses_with(state, self.seat, domino)
        return self._rehearsed.get(domino)

    def _by_keys(self, claim: Claim, domino: Domino) -> float:
        """The score with a domino, if the bonuses go only by the keys that its claim leaves."""
        state = self.asked.after(self.state, claim, TRIES)
        kingdom = state.kingdoms[self.seat]
        land = self._land if kingdom is self.state.kingdoms[self.seat] else Land.of(kingdom)
        return self._glimpse(state).best_scores(kingdom, land, [domino], finest=Detail.NOTHING)[0]

    def _roughly(self, placed: dict[Place, State]) -> list[tuple[float, Place]]:
        """With each placement's own points, but the same bonus for a domino after any of them.

        If the placements differ in their points, the best few endings get a closer look.
        """
        rules, seat = self.rules, self.seat
        extra: dict[Claim, float] = {}
        scores: dict[tuple[Place, Domino | None], float] = {}
        lands, all_points, is_seen = {}, set(), None
        for place, state in placed.items():
            land, free = self._land_after(state, place), self._claims(state)
            if free and is_seen is None:
                is_seen = self._claiming_sees_land(state, next(iter(free)))
            now = self.asked.after(state, next(iter(free)), TRIES) if free and is_seen else state
            is_same = now.kingdoms[seat] is state.kingdoms[seat]
            points = total(rules, now, seat, land if is_same else None) - land.score
            lands[place] = land
            all_points.add(points)
            for claim, domino in free.items():
                if claim not in extra:
                    extra[claim] = self._extra(state, land, claim)
                scores[place, domino] = land.best_score(domino) + points + extra[claim]
            if not free:
                scores[place, None] = land.score + points
        if len(all_points) > 1:
            best = nlargest(SHORTLIST, scores, key=scores.__getitem__)
            return [
                (self.foresight.best_total(placed[p], seat, lands[p], d) if d else scores[p, d], p)
                for p, d in best
            ]
        return [(score, place) for (place, _), score in scores.items()]

    def _claiming_sees_land(self, state: State, claim: Claim) -> bool:
        """Whether what follows a claim may depend on the placement before it."""
        if self._steering.isdisjoint(CLAIMING):
            return False
        veiled = state.with_kingdom(self.seat, Outline(state.kingdoms[self.seat]))
        try:
            self.rules.apply(veiled, claim)
        except Searched:
            return True
        return False

    def _extra(self, state: State, land: Land, claim: Claim) -> float:
        """What a claim adds to the bonuses at once."""
        if not self._has_points or self._steering.isdisjoint(CLAIMING):
            return 0
        rules, seat = self.rules, self.seat
        return total(rules, rules.apply(state, claim), seat, land) - total(rules, state, seat, land)

    @cached_property
    def _land(self) -> Land:
        return Land.of(self.state.kingdoms[self.seat])

    def _land_after(self, placed: State, place: Place) -> Land:
        """Its land in the position that a placement led to, where a variant may have done more."""
        domino, kingdom = self.state.domino, placed.kingdoms[self.seat]
        if not domino or not (self._is_plain or kingdom == self._grown(domino, place)):
            return Land.of(kingdom)
        index = self._land.board.index
        return self._land.placed(domino, index[place.a], index[place.b])

    def _grown(self, domino: Domino, place: Place) -> Kingdom | None:
        with suppress(KingdomsError):  # a variant may make room in some way of its own
            return self.state.kingdoms[self.seat].place(domino, place)
        return None
