"""Foresight by legal play, so that a user's variant sees only positions that could arise."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from inspect import getmembers, isfunction
from typing import NamedTuple, cast

from kingdoms.core.action import Action
from kingdoms.core.declaring.question import asked
from kingdoms.core.support.value import put
from kingdoms.games.kingdomino.actions import DISCARD, Claim, Place
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.bots.bonuses import Bonuses
from kingdoms.games.kingdomino.bots.foresight import (
    OWN,
    PLACING,
    Foresight,
    Plan,
    Promise,
    scores_as_printed,
    total,
)
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.sketch import Sketch
from kingdoms.games.kingdomino.bots.stakes import Stakes, stakes
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import Slot, State
from kingdoms.search.clock import ENDLESS, Clock
from kingdoms.search.thinking import lead, overrides, partners_of, spread

SKETCHED = *PLACING, "placements", "forbids", "areas", "bonuses", "scores"
MAX_ACTIONS = 200  # on the way to a domino, since a variant's steps can go round for ever
TRIES = 4  # of the answers to a question on the way
PROBES = 3  # places that are played to see whether the rules tell any apart

SCORING = {"areas", "bonuses", "scores", "tie_breaks"}
OUTSIDE_PLAY = {
    *("player_counts", "validate", "dominoes", "kings_each", "rounds", "rematch", "partners"),
    *("start", "lay_out", "opening", "place_kings"),
    *("view", "redeal", "prompt", "read", "explain", "narrate", "witness", "marks_to_draw"),
    *("encode", "invariants", "all_actions", "longest_game", "bots", "stand_in"),
}
# Any other hook is taken to be one by which a kingdom might steer the play.
STEERING = {name for name, _ in getmembers(Kingdomino, isfunction) if name[0] != "_"}
STEERING -= SCORING | OUTSIDE_PLAY

Legal = Sequence[Action]


class Due(NamedTuple):
    """A position in which a seat is to lay a domino, and its ways to."""

    state: State
    legal: Legal


def foresight(rules: Kingdomino, clock: Clock = ENDLESS) -> Foresight:
    """Sketches if no user's code would see them, and otherwise rehearsals."""
    is_safe = rules.makeup.is_shipped or not overrides(rules, Kingdomino, *SKETCHED)
    return (Sketch if is_safe else Rehearsal)(rules, clock)


class Rehearsal(Foresight):
    """Plays on until the domino is due, with the other seats keeping out of the way."""

    def __init__(self, rules: Kingdomino, clock: Clock = ENDLESS) -> None:
        super().__init__(rules, clock)
        self._rest: State | None = None  # the last start, less the seat's kingdom
        self._reached: dict[Domino, Due | None] = {}  # from there

    def with_domino(
        self, plan: Plan, seat: int, land: Land, domino: Domino
    ) -> Iterator[tuple[Plan, Land]]:
        if not (due := self._due(plan, seat, domino)):
            yield plan, land._replace(left=land.left - 1)
            return
        (state, legal), index = due, land.board.index
        is_plain = self._is_plain(due, seat, plan.end.kingdoms[seat])
        for action, end in zip(legal, self._ends(due, seat, is_plain), strict=True):
            if is_plain and isinstance(action, Place):
                grown = land.placed(state.current[0].domino, index[action.a], index[action.b])
            else:
                grown = _land_after(land, action, end.kingdoms[seat])
            yield Plan(plan.start, end, (*plan.laid, (domino, action))), grown

    def best_total(self, state: State, seat: int, land: Land, domino: Domino) -> float:
        """The most that the seat would score with the domino, and what that costs the others."""
        rules = self.rules
        if not (due := self._due(Plan(state, state), seat, domino)):
            return total(rules, state, seat, land)
        (before, legal), domino = due, due.state.current[0].domino
        if not self._is_plain(due, seat, kingdom := state.kingdoms[seat]):
            end = self._best_played(due, seat)
            has_effects = overrides(rules, Kingdomino, *PLACING)
            cost = self._cost_to_others(before, end, seat) if has_effects else 0
            return total(rules, end, seat) + cost
        if self.written.isdisjoint(("areas", "bonuses", "scores")):
            return max(land.scores(domino, cast("list[Place]", legal)))
        if tuple(legal) != kingdom.placements(domino):
            return max([total(rules, end, seat) for end in self._ends(due, seat, is_plain=True)])
        bonuses = Bonuses(rules, seat, rules.apply(before, legal[0]), is_glimpsed=False)
        return bonuses.best_scores(kingdom, land, [domino])[0]

    def _best_played(self, due: Due, seat: int) -> State:
        """The best end where placing does more. A few places that do so alike speak for all."""
        rules, (state, legal) = self.rules, due
        is_printed = scores_as_printed(type(rules)) and "placements" not in self.written
        if is_printed and {*map(type, legal)} == {Place}:
            land, domino = Land.of(state.kingdoms[seat]), state.current[0].domino
            scores = [*land.scores(domino, cast("list[Place]", legal))]
            order = sorted(range(len(legal)), key=lambda number: -scores[number])
            ends = {number: rules.apply(state, legal[number]) for number in spread(order, PROBES)}
            effects = [(total(rules, end, seat) - scores[n], end.extras) for n, end in ends.items()]
            if effects.count(effects[0]) == len(effects):
                return self.asked.settled(ends[order[0]], TRIES)
        return max(self._ends(due, seat, is_plain=False), key=lambda end: total(rules, end, seat))

    def bonuses_with(self, state: State, seat: int, domino: Domino) -> Bonuses | None:
        """The seat's points once it has laid the domino, under rules that only score."""
        if not (due := self._due(Plan(state, state), seat, domino)):
            return None
        end = self.rules.apply(due.state, due.legal[0]).replace(discards=due.state.discards)
        return Bonuses(self.rules, seat, end, is_glimpsed=False)

    def _is_plain(self, due: Due, seat: int, kingdom: Kingdom) -> bool:
        """Whether each way to lay the domino only adds it to this kingdom."""
        return (
            self.only_adds
            and due.state.kingdoms[seat] == kingdom
            and not asked(due.state)
            and {*map(type, due.legal)} == {Place}
        )

    def _ends(self, due: Due, seat: int, is_plain: bool) -> Iterator[State]:
        """Where each way leads. Plain ones differ in the kingdom alone, so only one is played."""
        state, legal = due
        if not is_plain:
            for action in legal:
                yield self.asked.after(state, action, TRIES)
            return
        end, domino = self.rules.apply(state, legal[0]), state.current[0].domino
        before, kingdom, after = end.kingdoms[:seat], state.kingdoms[seat], end.kingdoms[seat + 1 :]
        for place in cast("list[Place]", legal):
            yield end.replace(kingdoms=(*before, kingdom.place(domino, place), *after))

    def discard_cost(self, state: State, seat: int, land: Land) -> int:
        return self._stakes.discards.get(state.discards[seat], 0)

    def sprawl_cost(self, state: State, seat: int) -> int:
        return self._stakes.sprawl

    @cached_property
    def _stakes(self) -> Stakes:
        return stakes(self.rules, self.clock.part(1 / 4))

    def _side_effect(self, state: State, seat: int, domino: Domino, promise: Promise) -> float:
        """What the domino costs the other seats."""
        if not (due := self._due(Plan(state, state), seat, domino)):
            return 0.0
        before, legal = due
        ends = [self.rules.apply(before, action) for action in self.clock.within(legal)]
        after = self.asked.settled(max(ends, key=lambda end: end.kingdoms[seat].score))
        return self._cost_to_others(before, after, seat)

    def _cost_to_others(self, before: State, after: State, seat: int) -> float:
        scores = zip(self.asked.standings(before), self.asked.standings(after), strict=True)
        gains = [0 if n == seat else new - old for n, (old, new) in enumerate(scores)]
        return lead(gains, seat, partners_of(self.rules, seat))

    def _due(self, plan: Plan, seat: int, domino: Domino) -> Due | None:
        """Where the plan leads once the seat is to lay the domino.

        There is none if the rules keep the domino from the seat, or upset the plan.
        """
        start = plan.start
        if plan.laid or not self._only_scores:
            return self._played_on(plan, seat, domino)
        # The way there is then the same whatever the seat has built, so it is played once.
        if (rest := start.replace(kingdoms=put(start.kingdoms, seat, None))) != self._rest:
            self._rest, self._reached = rest, {}
        if domino not in self._reached:
            self._reached[domino] = self._played_on(plan, seat, domino)
            return self._reached[domino]
        if (due := self._reached[domino]) is None:
            return None
        state = due.state.with_kingdom(seat, start.kingdoms[seat])
        return Due(state, self.rules.legal_actions(state))

    @cached_property
    def _only_scores(self) -> bool:
        return self.written.isdisjoint(STEERING)

    def _played_on(self, plan: Plan, seat: int, domino: Domino) -> Due | None:
        rules, state, to_lay = self.rules, plan.start, [*plan.laid, (domino, None)]
        wanted = {each.number for each, _ in to_lay}
        for _ in self.clock.within(range(MAX_ACTIONS)):
            if rules.outcome(state) is not None:
                break
            legal: Legal = rules.legal_actions(state)
            if self.asked.may_come:
                legal = [action for action in legal if isinstance(action, OWN)]
            if not legal:
                state = self.asked.settled(state, TRIES)
            elif not (top := state.domino):
                state = rules.apply(state, _claim(legal, wanted, rules.to_move(state) == seat))
            elif rules.to_move(state) != seat:
                state = rules.apply(state, legal[0])
            elif top.number != to_lay[0][0].number:
                if not (swapped := _with_first(state, seat, to_lay[0][0])):
                    break
                state = swapped
            elif (action := to_lay.pop(0)[1]) is None:
                return Due(state, legal)
            elif action in legal:
                state = self.asked.after(state, action, TRIES)
            else:
                break
        return None


def _land_after(land: Land, action: Action, kingdom: Kingdom) -> Land:
    """The land one domino on, where a variant may have changed any of its kingdom."""
    grown = Land.of(kingdom, land.left, land.discard_cost, land.sprawl_cost)
    grown = grown._replace(bonus=land.bonus - land.sprawl_cost + grown.sprawl_cost)
    return grown.discarded() if action == DISCARD else grown._replace(left=land.left - 1)


def _claim(legal: Legal, wanted: set[int], is_own: bool) -> Action:
    """The seat claims what it plans to lay, or else the latest slot. Others leave it those."""
    fitting = [
        each for each in legal if isinstance(each, Claim) and (each.number in wanted) == is_own
    ]
    return (fitting or legal)[-1 if is_own else 0]


def _with_first(state: State, seat: int, domino: Domino) -> State | None:
    """The position if the dominoes of the seat's two kings had been dealt the other way round."""
    first, slots = state.current[0], state.current[1:] + state.upcoming
    later = [slot for slot in slots if slot.king == seat and slot.domino.number == domino.number]
    if not later:
        return None

    def swapped(column: tuple[Slot, ...]) -> tuple[Slot, ...]:
        changed = [first if slot is later[0] else slot for slot in column]
        is_in_order = [*column] == sorted(column)
        return tuple(sorted(changed) if is_in_order else changed)

    current = later[0], *swapped(state.current[1:])
    return state.replace(current=current, upcoming=swapped(state.upcoming))
