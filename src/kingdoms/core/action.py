"""What a player does."""

from typing import Any

import attrs

from kingdoms.core.messages.phrases import spelt
from kingdoms.core.messages.plain import plain_fields, refuse_fields
from kingdoms.core.support.value import Value
from kingdoms.core.support.words import hyphenated


@attrs.frozen
class Action(Value):
    """The base of all actions. Subclass it with `@attrs.frozen`.

    `str(action)` is its notation. Unless you override `__str__`, that is the class's name and then
    its fields: `BuildWall(3)` is `build-wall 3`. No field may be called `type` or `notation`.
    """

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        refuse_fields(cls, "type", "notation")

    @property
    def label(self) -> str:
        """Words for a button, such as `Build wall 3`. Override it to say more than the notation."""
        return _plain_label(self)

    def __str__(self) -> str:
        fields = attrs.astuple(self, recurse=False)
        words = [spelt(each) if type(each) is frozenset else str(each) for each in fields]
        return " ".join([hyphenated(type(self).__name__), *words])

    def to_dict(self) -> dict[str, Any]:
        """Its `type`, `notation`, `label` and fields, JSON-ready. `Game.play` takes it back."""
        kind, fields = hyphenated(type(self).__name__), plain_fields(self)
        return {"type": kind, "notation": str(self), "label": label_of(self), **fields}


@attrs.frozen
class Resign(Action):
    """What `Game.history` holds for a `seat` that resigned. It is never among the legal actions."""

    seat: int


@attrs.frozen
class Leave(Action):
    """What `Game.history` holds for a `seat` that left, with its `reason`. It is never legal."""

    seat: int
    reason: str = ""

    def __str__(self) -> str:
        # A game may have an action of its own that is written `leave 1`.
        why = f": {self.reason}" if self.reason else ""
        return f"seat {self.seat} leaves{why}"


def label_of(action: Action) -> str:
    """An action's label, even if its class has that name for a field or a method of its own."""
    label: object = None if "label" in attrs.fields_dict(type(action)) else action.label
    return label if isinstance(label, str) else _plain_label(action)


def _plain_label(action: Action) -> str:
    verb, space, rest = str(action).partition(" ")
    if verb.replace("-", "").isalpha():
        verb = verb[0].upper() + verb[1:].replace("-", " ")
    return verb + space + rest


def tidy(notation: str) -> str:
    """Notation in lower case, with single spaces and none around a comma."""
    spaced = " ".join(notation.lower().replace("−", "-").split())
    return spaced.replace(" ,", ",").replace(", ", ",")
