"""The layers that carry questions out. A ruleset that has no question gets none of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from kingdoms.core.action import Action
from kingdoms.core.common_events import Chose, Declined
from kingdoms.core.declaring.action_table import Known, event, played, refusal
from kingdoms.core.declaring.actions import Declared
from kingdoms.core.declaring.question import (
    DECLINE,
    QUEUE,
    RAISED,
    Asked,
    Decline,
    Held,
    Queue,
    asked,
)
from kingdoms.core.errors import IllegalAction, RulesetError
from kingdoms.core.event import Event, listener
from kingdoms.core.makeup import as_seen_by
from kingdoms.core.outcome import Outcome
from kingdoms.core.protocol import allows
from kingdoms.core.setup import Setup
from kingdoms.core.stacking.parts import Layer
from kingdoms.core.state import State
from kingdoms.core.support.words import quote

MAX_STEPS = 100_000


class Asking(Layer):
    """Lies over all the variants. While a question waits, only its answers are played."""

    def start(self, setup: Setup) -> Any:
        return _go_on(self, super().start(setup), ())

    def to_move(self, state: Any) -> int:
        return now.seats[0] if (now := asked(state)) else super().to_move(state)

    def outcome(self, state: Any) -> Outcome | None:
        return None if asked(state) else super().outcome(state)

    def offers(self, state: Any) -> Iterable[Action]:
        if not (now := asked(state)):
            return super().offers(state)
        found: list[Action] = []
        for owner, table in self.makeup.answers[now.question].by_owner:
            found += table.offers(as_seen_by(self, owner), state, dict(now.facts))
        return [*found, DECLINE] if now.question.optional else found

    def last_resort(self, state: Any) -> Iterable[Action]:
        return self.offers(state) if asked(state) else super().last_resort(state)

    def apply(self, state: Any, action: Action) -> Any:
        if not (now := asked(state)):
            return _go_on(self, super().apply(state, action), ())
        rest = state.get(QUEUE)[1:]
        if not now.question.sealed:
            return _go_on(self, _answered(self, state, now, action), rest)
        given = tuple(sorted([*now.given, (now.seats[0], action)]))
        if now.seats[1:]:
            return state.put(QUEUE, (now.put_to(now.seats[1:], given), *rest))
        return _go_on(self, _unsealed(self, state, now.put_to(now.seats, given)), rest)

    def explain(self, state: Any, action: Action) -> IllegalAction | None:
        if now := asked(state):
            if declared := self.makeup.answers[now.question][type(action)]:
                return refusal(declared, self, state, action)
            reason = f"You must first {now.prompt}."
            if now.question.optional:
                reason = (
                    f"You are asked to {now.prompt}: answer that first, if only with 'decline'."
                )
            return IllegalAction("answer-first", reason, prompt=now.prompt)
        if action == DECLINE or any(each[type(action)] for each in self.makeup.answers.values()):
            return IllegalAction(
                "not-asked", f"'{action}' answers a question that is not asked.", action=action
            )
        return super().explain(state, action)

    def narrate(self, state: Any, action: Action) -> Event:
        if not (now := asked(state)):
            return super().narrate(state, action)
        return Chose(now.seats[0]) if now.question.sealed else _told(self, state, now, action)

    def all_actions(self) -> Iterable[Action]:
        if any(question.optional for question in self.makeup.answers):
            return [*super().all_actions(), DECLINE]
        return super().all_actions()

    def longest_game(self) -> int:
        # It leaves room to put each question to every seat after every action.
        return super().longest_game() * (1 + len(self.makeup.answers) * self.players)


def gate(part: str, steps: Iterable[str]) -> type:
    """A layer over one part, which holds that part's steps back while a question is waiting."""
    layer = type("Gate", (), {})

    def held(hook: str) -> Callable[..., Any]:
        def step(self: Any, state: State, *arguments: Any, **keywords: Any) -> Any:
            # A step that an answer takes waits too, until the game's own mover is back.
            if (raised := state.get(RAISED)) or state.get(QUEUE):
                later = Held(part, hook, arguments, tuple(sorted(keywords.items())))
                return state.put(RAISED, (*raised, later))
            return getattr(super(layer, self), hook)(state, *arguments, **keywords)

        return step

    for hook in steps:
        setattr(layer, hook, held(hook))
    return layer


def _told(rules: Asking, state: Any, now: Asked, action: Action) -> Event:
    declared = rules.makeup.answers[now.question][type(action)]
    return (
        event(declared, rules, state, action)
        if declared
        else Declined(now.seats[0], now.question.name)
    )


def _declared(rules: Asking, now: Asked, action: Action) -> Declared | None:
    declared = rules.makeup.answers[now.question][type(action)]
    if not (declared or isinstance(action, Decline)):
        raise RulesetError(f"'{action}' is no answer to {quote(now.question.name)}.")
    return declared


def _answered(rules: Asking, state: Any, now: Asked, action: Action) -> Any:
    """The state after an answer's effect, during which the seat that gave it is to move."""
    if declared := _declared(rules, now, action):
        state = played(declared, rules, state.put(QUEUE, (now,)), action)
        state = _state(state, declared.method.__qualname__)
    return state.put(QUEUE, ())


def _unsealed(rules: Asking, state: Any, now: Asked) -> Any:
    """The state after all the sealed answers. Each has the facts from which its seat chose."""
    asked_in, answers = state, []
    for seat, answer in now.given:
        assert answer
        alone = now.put_to((seat,))
        before, declared = asked_in.put(QUEUE, (alone,)), _declared(rules, now, answer)
        known = Known(declared, rules, before, answer) if declared else None
        told = [_told(rules, before, alone, answer)] if listener() else []
        # Every price is paid first, since an effect may take away what another seat has offered.
        if known and known.declared.payments:
            if told:
                rules.tell(told.pop())
            state = known.paid(state)
        answers.append((alone, known, told))
    for alone, known, told in answers:
        if told:
            rules.tell(told.pop())
        if known:
            try:
                state = known.effect(state.put(QUEUE, (alone,)))
            except RulesetError as error:
                if alone is answers[0][0]:
                    raise
                raise RulesetError(
                    f"{error} An earlier sealed answer to {quote(now.question.name)} may have "
                    "taken it: have each answer note its choice, and settle them all in a @step."
                ) from error
            state = _state(state, known.declared.method.__qualname__)
    return state.put(QUEUE, ())


def _go_on(rules: Asking, state: Any, queue: Queue) -> Any:
    """Run the steps that were held, up to the next question that a seat can answer."""
    if not queue and isinstance(state, State) and not state.get(RAISED):
        return state
    for _ in range(MAX_STEPS):
        if raised := _state(state, "A hook").get(RAISED):
            state, queue = state.put(RAISED, ()), raised + queue
        if not queue:
            return state
        first, queue = queue[0], queue[1:]
        if isinstance(first, Held):
            run = getattr(rules.makeup.gates[first.part], first.hook)
            state = run(rules, state, *first.arguments, **dict(first.keywords))
        elif seats := tuple(seat for seat in first.seats if _can_answer(rules, state, first, seat)):
            return state.put(QUEUE, (first.put_to(seats), *queue))
    raise RulesetError(f"{rules} goes on asking questions that no seat can answer.")


def _can_answer(rules: Asking, state: Any, now: Asked, seat: int) -> bool:
    if now.question not in rules.makeup.answers:
        raise now.question.fault(f"has no answer in {rules}: declare an @action with answers=…")
    if not 0 <= seat < rules.players:
        raise now.question.fault(f"is put to seat {seat}, but {rules} has no such seat")
    answers = rules.makeup.answers[now.question].actions
    if now.question.optional and any(p.counters.piece.secret for a in answers for p in a.payments):
        return True  # to be skipped would show an empty purse
    state = state.put(QUEUE, (now.put_to((seat,)),))
    return any(each != DECLINE and allows(rules, state, each) for each in rules.offers(state))


def _state(value: object, source: str) -> Any:
    if not isinstance(value, State):
        raise RulesetError(f"{source} must return the next state, not {quote(value)}.")
    return value
