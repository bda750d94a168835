"""Choices that a rule puts to seats in the middle of a turn, and the queue that holds them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import attrs

from kingdoms.core.action import Action
from kingdoms.core.declaring.key import H, Holder, Key
from kingdoms.core.errors import RulesetError
from kingdoms.core.messages.phrases import Prompt, blanks
from kingdoms.core.support.words import listing, quote

F = TypeVar("F", bound=Callable[..., Any])


class Question:
    """A choice that a rule can put to any seat. Its answers are actions with `answers=` this.

    A seat that has no answer to give is not asked.

    Args:
        name: Unique to the variant, so start it with the variant's name.
        prompt: Words that finish "Seat 0 to…", with a blank such as `{giver}` for a fact.
        optional: Whether a seat may answer `decline`.
        sealed: Whether the seats answer at once, and nobody learns an answer until all are in.
        **facts: For each fact that `ask` is to be given, the values that it can take. Facts are
            public, and an answer's conditions and effect may name them.
    """

    def __init__(
        self,
        name: str,
        prompt: str,
        *,
        optional: bool = False,
        sealed: bool = False,
        **facts: Iterable[object],
    ) -> None:
        self.name, self._prompt, self.optional, self.sealed = name, prompt, optional, sealed
        self.ranges: dict[str, tuple[object, ...]] = {}
        for fact, values in facts.items():
            if fact in ("self", "rules", "state", "seat"):
                raise self.fault(f"cannot have a fact called {fact}: that name is taken")
            if not isinstance(values, Iterable):
                given = "a function" if callable(values) else quote(values)
                raise self.fault(
                    f"needs every value that {fact} can have under any options, such as "
                    f"{fact}=range(6), and not {given}"
                )
            self.ranges[fact] = tuple(values)
        for fact in blanks(prompt):
            if fact not in facts:
                raise self.fault(f"has {{{fact}}} in its prompt: give its values, as {fact}=…")

    def ask(self, state: H, /, *seats: int, **facts: object) -> H:
        """The state in which these seats are to answer, in this order or, if sealed, at once.

        They are asked when the action under way is done, and before any earlier question's seats
        that are still waiting. Until they have answered, every hook that is a `step` waits.
        """
        if facts.keys() != self.ranges.keys():
            raise self.fault(f"is asked with {listing(self.ranges) or 'no facts'}, by keyword")
        for fact, value in facts.items():
            if value not in self.ranges[fact]:
                raise self.fault(f"cannot have {quote(value)} for {fact}: it is out of range")
        if any(type(seat) is not int for seat in seats):
            raise self.fault(f"is put to seats, each an argument of its own, not {quote(seats)}")
        given = tuple(sorted(facts.items()))
        groups = [tuple(sorted({*seats}))] if self.sealed else [(seat,) for seat in seats]
        return state.put(
            RAISED, (*state.get(RAISED), *(Asked(self, g, given) for g in groups if g))
        )

    def fault(self, what: str) -> RulesetError:
        return RulesetError(f"The question {quote(self.name)} {what}.")

    def __eq__(self, other: object) -> bool:
        return self.name == other.name if isinstance(other, Question) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"Question({self.name!r}, {self._prompt!r})"

    def to_json(self) -> str:
        return self.name


def step(hook: F) -> F:
    """Mark a method that advances play, and takes a state first and returns one.

    Called after a question has been asked, it returns the state as it is, and runs once the answers
    are in. So call it last, and give it public, immutable arguments. Overrides wait too.
    """
    hook._is_step = True  # type: ignore[attr-defined]
    return hook


@attrs.frozen
class Decline(Action):
    """Say no to an optional question: `decline`."""


Answers = tuple[tuple[int, Action | None], ...]


class Asked(NamedTuple):
    """A question that is waiting for answers."""

    question: Question
    seats: tuple[int, ...]  # those that have yet to answer
    facts: tuple[tuple[str, object], ...]
    given: Answers = ()  # sealed answers; `None` is one unseen

    def put_to(self, seats: tuple[int, ...], given: Answers = ()) -> Asked:
        # This takes a quarter of the time of `_replace`.
        return tuple.__new__(Asked, (self.question, seats, self.facts, given))

    @property
    def prompt(self) -> Prompt:
        return Prompt(self.question.name, self.question._prompt, self.facts)


class Held(NamedTuple):
    """A step that waits for the questions before it."""

    part: str  # the game or variant whose method it is
    hook: str
    arguments: tuple[object, ...]
    keywords: tuple[tuple[str, object], ...]


Queue = tuple[Asked | Held, ...]

# What an action raises is kept apart until it is done, so that its mover stays the same throughout.
RAISED = Key[Queue]("_raised", ())
QUEUE = Key[Queue]("_queue", (), public=True)
DECLINE = Decline()


def asked(holder: Holder) -> Asked | None:
    """The question that must be answered now, if any."""
    for key, queue in holder.extras:  # this is `get`, written out since each hook asks
        if key.name == "_queue":
            return queue[0]  # type: ignore[no-any-return]
    return None


def with_asked(holder: H, now: Asked) -> H:
    """The state or view with another question in place of the one that is asked now."""
    return holder.put(QUEUE, (now, *holder.get(QUEUE)[1:]))


def turned_to(holder: H, seat: int) -> H:
    """The same position, but with this one of the waiting seats as the first to answer."""
    now = asked(holder)
    assert now
    return with_asked(holder, now._replace(seats=(seat, *(s for s in now.seats if s != seat))))


def waiting(holder: Holder, to_move: int | None) -> tuple[int, ...]:
    """The seats that may act now."""
    if to_move is None:
        return ()
    return now.seats if (now := asked(holder)) else (to_move,)
