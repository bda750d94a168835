"""Events are not kept: the steps are played again, while `tell` takes notes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from kingdoms.core.action import Leave, Resign
from kingdoms.core.common_events import Ended, GameEnded, Left, Resigned
from kingdoms.core.errors import RulesetError
from kingdoms.core.event import LISTENER, UNTOLD, Cut, Event
from kingdoms.core.playing import leaving
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.setup import Setup, recorded
from kingdoms.core.support.words import quote

if TYPE_CHECKING:
    from kingdoms.core.game import Game


class Happening(NamedTuple):
    """An event in full, with its action's number and the states before and after its move."""

    event: Event
    number: int
    before: Any
    after: Any

    def seen_by(self, rules: AnyRuleset, seat: int | None) -> Event | None:
        """The event as that seat saw it."""
        seen = self.event.seen_by(seat)
        if seen is not None and not isinstance(seen, Ended | GameEnded | Left):
            seen = rules.witness(seen, seat, self.before, self.after)
        if seen is not None and not isinstance(seen, Event):
            raise RulesetError(f"`witness` must give an Event or None, not {quote(seen)}.")
        return None if seen is None else seen.replace(number=self.number)


def happenings(last: Game[Any, Any], since: int) -> Iterator[Happening]:
    """All that has happened from that action on, secrets included."""
    rules = last.rules
    told: list[Event | Cut] = []

    def overheard(hook: Callable[..., Any], *arguments: Any) -> Any:
        token = LISTENER.set(told.append)
        try:
            return hook(*arguments)
        finally:
            LISTENER.reset(token)

    def noted(number: int, before: Any, after: Any) -> Iterator[Happening]:
        ends = iter([*(each.state for each in told if isinstance(each, Cut)), after])
        after = next(ends)
        for event in told:
            if isinstance(event, Cut):
                before = after = next(ends)
                continue
            if not isinstance(event, Event):
                raise RulesetError(f"`tell` and `narrate` deal in Events, not {quote(event)}.")
            if event != UNTOLD:  # a worker has its own copy
                yield Happening(event, number, before, after)
        told.clear()

    if since == 0 and not last.is_sample:
        overheard(rules.start, Setup(last.setup, recorded))
        first = last.moments()[0].state
        yield from noted(0, first, first)
    for game in last.moments(since):
        before, action, after = game.previous, game.last_action, game.state
        if before is None or action is None:
            continue
        if isinstance(action, Resign):
            told.append(Resigned(action.seat))
        elif isinstance(action, Leave):
            told.append(Left(action.seat, action.reason))
            after = leaving.without(rules, before.state, action.seat)
        else:
            state = before.turned_to(game.last_mover).state
            told.append(rules.narrate(state, action))
            played = overheard(rules.apply, state, action)
            after = played.put(leaving.LEFT, state.get(leaving.LEFT)) if game.absent else after
        yield from noted(game.number, before.state, after)
        if game.absent and not isinstance(action, Resign):
            for state, move, moved in leaving.stand_ins(rules, after, game.view_of):
                told.append(rules.narrate(state, move))
                overheard(rules.apply, state, move)
                yield from noted(game.number, state, moved)
    if last.outcome is not None and since <= last.number:
        yield Happening(Ended(last.outcome), last.number, last.state, last.state)
