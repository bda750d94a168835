"""What a player does."""

from typing import Any

import attrs

from kingdoms.core.plain import plain_fields, refuse_fields
from kingdoms.core.value import Value, frozen
from kingdoms.core.words import hyphenated


@frozen
class Action(Value):
    """The base of all actions. Subclass it with `@attrs.frozen`.

    `str(action)` is its notation. Unless you override `__str__`, that is the class's name and then
    its fields: `BuildWall(3)` is `build-wall 3`. No field may be called `type` or `notation`.
    """

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        refuse_fields(cls, "type", "notation")

    def __str__(self) -> str:
        fields = attrs.astuple(self, recurse=False)
        return " ".join([hyphenated(type(self).__name__), *map(str, fields)])

    def to_dict(self) -> dict[str, Any]:
        """Its `type`, `notation` and fields, JSON-ready."""
        fields = plain_fields(self)
        return {"type": hyphenated(type(self).__name__), "notation": str(self), **fields}


@frozen
class Resign(Action):
    """What `Game.history` holds for a `seat` that resigned. It is never among the legal actions."""

    seat: int


def tidy(notation: str) -> str:
    """Notation in lower case, with single spaces and none around a comma."""
    spaced = " ".join(notation.lower().replace("−", "-").split())
    return spaced.replace(" ,", ",").replace(", ", ",")
