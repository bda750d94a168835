"""What `kingdoms score` asks of a game whose real tables it can score."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, Self, runtime_checkable

from kingdoms.core.errors import KingdomsError
from kingdoms.core.stacking.building import playable


class Written(NamedTuple):
    """One player's grid.

    Attributes:
        name: What the sheet calls the player.
        source: What messages call the grid.
        text: The grid as it was saved or typed.
    """

    name: str
    source: str
    text: str | bytes


class Unsettled(KingdomsError):
    """The score depends on a part of the set-up that no grid gives."""


class Sheet(Protocol):
    """Everyone's score and place."""

    @property
    def names(self) -> list[str]:
        """The players, in the order of their grids."""

    @property
    def warnings(self) -> list[str]:
        """A sentence for each likely slip in the grids."""

    def renamed(self, names: Sequence[str]) -> Self:
        """The sheet with other names for the players."""

    def lines(self) -> list[str]:
        """The sheet as text for a terminal."""

    def svg(self) -> str:
        """The sheet as a picture."""

    def to_dict(self) -> dict[str, Any]:
        """The sheet, JSON-ready."""


class Scorer(Protocol):
    """Reads and scores grids under one game and its variants, for any number of players."""

    def check(self, text: str, is_whole: bool) -> None:
        """Refuse typed rows that are no grid, or not even the start of one."""

    def sheet(self, grids: Sequence[Written]) -> Sheet:
        """The sheet for these grids.

        Raises:
            Unsettled: A grid needs a further line.
        """


@runtime_checkable
class HasScorer(Protocol):
    """A ruleset that has a scorer. The hook is private so that it takes no name from a variant."""

    def _scorer(self, spec: str, options: dict[str, Any]) -> Scorer: ...


def scorer_for(spec: str, options: dict[str, Any]) -> Scorer:
    """The scorer of the game that these rules build on."""
    rules = playable(spec, options)[0]
    if not isinstance(rules, HasScorer):
        raise KingdomsError(f"Only Kingdomino has kingdoms to score, not {rules}.")
    return rules._scorer(spec, options)
