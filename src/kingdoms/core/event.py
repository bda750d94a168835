"""What the table sees happen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import attrs

from kingdoms.core.messages.plain import plain_fields, refuse_fields
from kingdoms.core.support.value import Value
from kingdoms.core.support.words import hyphenated


@attrs.frozen
class Event(Value):
    """The base of all events. Subclass it with `@attrs.frozen`, and give it a readable `__str__`.

    Its fields may have any names but `number`, `type` and `text`.

    Attributes:
        number: The action that caused it, counting from 1. The set-up is 0.
    """

    number: int = attrs.field(default=0, kw_only=True)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        refuse_fields(cls, "number", "type", "text")

    def seen_by(self, seat: int | None) -> "Event | None":
        """The event as that seat saw it, or `None` if it saw nothing. Override to keep a secret."""
        return self

    def to_dict(self) -> dict[str, Any]:
        """Its `type`, `text`, `number` and fields, JSON-ready."""
        return {"type": hyphenated(type(self).__name__), "text": str(self), **plain_fields(self)}

    def __str__(self) -> str:
        fields = attrs.asdict(self, recurse=False)
        details = ", ".join(f"{name} {value}" for name, value in fields.items() if name != "number")
        name = hyphenated(type(self).__name__).replace("-", " ").capitalize()
        return f"{name}: {details}." if details else f"{name}."


UNTOLD = Event()
"""What `narrate` gives for an action that has no event of its own."""


class Cut(NamedTuple):
    """Is told, in a match, after the last event of a game, with that game's last state."""

    state: Any


LISTENER = ContextVar[Callable[[Event | Cut], None] | None]("listener", default=None)
listener = LISTENER.get
"""Gives what takes notes while `Game.events` plays steps again. Else nobody need make an event."""


@contextmanager
def untold(*kinds: type[Event]) -> Iterator[None]:
    """Within `with untold():` no event is told, or none of these kinds.

    It is for a rule that only tries a step out, or that takes it back.
    """
    listen = listener()

    def overhear(event: Event | Cut) -> None:
        if listen and not isinstance(event, kinds):
            listen(event)

    token = LISTENER.set(overhear if listen and kinds else None)
    try:
        yield
    finally:
        LISTENER.reset(token)
