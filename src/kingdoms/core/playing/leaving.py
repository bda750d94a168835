"""Seats that resign or leave: who plays their moves, and how they rank.

No rule knows that a seat has left. Its moves are made by the ruleset's `stand_in`, as part of the
action that brings its turn round, so a game never rests on its move.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from kingdoms.core.action import Action
from kingdoms.core.chance import below, generator
from kingdoms.core.declaring.key import Holder, Key
from kingdoms.core.declaring.question import turned_to, waiting
from kingdoms.core.errors import KingdomsError, RulesetError
from kingdoms.core.outcome import Outcome
from kingdoms.core.support.words import MAX_NAME, printable, quote, seats_listed

if TYPE_CHECKING:
    from kingdoms.core.protocol import AnyRuleset

PATIENCE = 100
MAX_MOVES = 100_000


class Departure(NamedTuple):
    """A seat that has left."""

    seat: int
    was_out: bool  # then it keeps the place that it had earned
    beaten: tuple[int, ...]  # the seats that were knocked out by then, and so stay beneath it


LEFT = Key[tuple[Departure, ...]]("_left", (), public=True)


def absent(holder: Holder) -> tuple[int, ...]:
    """The seats that have left a state or a view, the earliest first."""
    return tuple(departure.seat for departure in holder.get(LEFT))


def checked_reason(reason: object) -> str:
    """A reason for leaving, as one line."""
    line = " ".join(reason.split()) if isinstance(reason, str) else None
    if line is None or len(line) > MAX_NAME or printable(line) != line:
        raise KingdomsError(
            f"A reason is plain text of {MAX_NAME} characters at most, not {quote(reason)}."
        )
    return line


def without(rules: AnyRuleset, state: Any, seat: int) -> Any:
    """The state once a seat has left, before any move is made for it."""
    settled = rules.settled_ranks(state)
    departure = Departure(seat, seat in settled, _knocked_out(settled))
    return state.put(LEFT, (*state.get(LEFT), departure))


def stand_ins(
    rules: AnyRuleset, state: Any, look: Callable[[Any, int], Any]
) -> Iterator[tuple[Any, Action, Any]]:
    """Each move made for an absent seat, between the states that it is played in and leads to."""
    left, seats, rng = state.get(LEFT), absent(state), generator(0, "stand-in")
    met: list[object] = []
    for count in range(MAX_MOVES):
        if ending(rules, state):
            return
        mover = rules.to_move(state)
        seat = next((seat for seat in waiting(state, mover) if seat in seats), None)
        if seat is None:
            return
        view = look(turn := state if seat == mover else turned_to(state, seat), seat)
        legal = view.legal_actions
        # A fixed choice may go round for ever, in a game that would end under any other play.
        is_stuck = count >= PATIENCE or view in met
        action = legal[below(len(legal), rng)] if is_stuck else rules.stand_in(view)
        if action not in legal:
            raise RulesetError(f"`stand_in` must give a legal action, not {quote(action)}.")
        if not is_stuck:
            met.append(view)
        state = rules.apply(turn, action).put(LEFT, left)  # a game may build its state anew
        yield turn, action, state
    raise RulesetError(f"{rules} gives nobody but {seats_listed(seats)} a move.")


def ending(rules: AnyRuleset, state: Any, *, by_leaving: bool = False) -> Outcome | None:
    """The outcome of a position that a seat has left, which is over once only one plays on."""
    outcome, left = rules.outcome(state), state.get(LEFT)
    if all(departure.was_out for departure in left):
        return outcome
    if outcome is None:
        settled = rules.settled_ranks(state)
        if len({*range(rules.players)} - {*settled, *absent(state)}) > 1:
            return None
        places = _places(rules, settled, is_cut_short=by_leaving)
        outcome = Outcome.ranked(rules.scores(state), "left", by=[-place for place in places])
    return demoted(outcome, left)


def resigned(rules: AnyRuleset, state: Any, seat: int) -> Outcome:
    """The outcome when a seat ends the game for everyone."""
    settled = rules.settled_ranks(state)
    losers = set() if seat in settled else {seat, *rules.partners(seat)}
    places = _places(rules, settled, is_cut_short=True)
    merits = [(-place, s not in losers) for s, place in enumerate(places)]
    outcome = Outcome.ranked(rules.scores(state), "resigned", by=merits)
    outcome = demoted(outcome, state.get(LEFT))
    return outcome.worded(_phrase(outcome, [seat], "resigned"), seat=seat)


def _knocked_out(settled: Mapping[int, int]) -> tuple[int, ...]:
    """The seats that are out with a place that leaves a better one for those who play on."""
    ranks = settled.values()
    return tuple(seat for seat, rank in settled.items() if sum(r < rank for r in ranks) < rank - 1)


def _places(rules: AnyRuleset, settled: Mapping[int, int], *, is_cut_short: bool) -> list[float]:
    """Each seat's place: the one that it has earned, or else the next after those who finished."""
    finished = [rank for seat, rank in settled.items() if seat not in _knocked_out(settled)]
    # Where finishing only makes a seat safe, so does a rival's giving up.
    place = 1 if is_cut_short and {*finished} <= {1} else max(finished, default=0) + 0.5
    return [settled.get(seat, place) for seat in range(rules.players)]


def demoted(outcome: Outcome, left: tuple[Departure, ...]) -> Outcome:
    """The outcome with each seat that left beneath all who were still playing then."""
    quitters = [departure for departure in left if not departure.was_out]
    if not quitters:
        return outcome
    tiers: dict[int, int] = {}
    for order, (seat, _, beaten) in enumerate(quitters):
        tiers = dict.fromkeys(beaten, 2 * order) | {seat: 2 * order + 1} | tiers
    merits = [(tiers.get(s, 2 * len(quitters)), -rank) for s, rank in enumerate(outcome.ranks)]
    outcome = Outcome.ranked(outcome.scores, outcome.reason, by=merits)
    seats = sorted(departure.seat for departure in quitters)
    return outcome.worded(_phrase(outcome, seats, "left"), left=seats)


def _phrase(outcome: Outcome, seats: list[int], verb: str) -> str:
    is_sole_loser = len(outcome.winners) != 1 and [*outcome.losers] == seats[:1]
    result = ", and loses." if is_sole_loser else ". {result}." if outcome.ranks[1:] else "."
    scores = " Scores: {scores}." if max(outcome.scores) > 0 else ""
    return f"{seats_listed(seats).capitalize()} {verb}{result}{scores}"
