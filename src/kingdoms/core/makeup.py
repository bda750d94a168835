"""What a ruleset is made of, for the library's own modules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

if TYPE_CHECKING:
    from kingdoms.core.declaring.action_table import ActionTable
    from kingdoms.core.declaring.key import Key
    from kingdoms.core.declaring.piece import Piece
    from kingdoms.core.declaring.question import Question
    from kingdoms.core.protocol import AnyRuleset

R = TypeVar("R", bound="AnyRuleset")


class Makeup(NamedTuple):
    """A ruleset has one name for all this, since any other that it took would be lost to variants.

    Attributes:
        parts: The game's class and then its variants', the lowest first.
        names: Their names.
        keys: All the keys that they own.
        described_keys: Those that describe themselves.
        pieces: Those that are pieces.
        answers: The actions that answer each question.
        adding: By a part's name, the layer that adds its hooks up.
        gates: By a part's name, the layer that holds its steps back while a question waits.
        own_pieces: The players' own pieces, such as a map, by keyword.
        is_shipped: Whether every part comes with the library.
        twin_for: Gives a class's code its own `self`, if two variants call their keys alike.
        old_rules: Which, if it keeps the mended faults of a stored game.
    """

    parts: tuple[type[AnyRuleset], ...] = ()
    names: tuple[str, ...] = ()
    keys: tuple[Key[Any], ...] = ()
    described_keys: tuple[Key[Any], ...] = ()
    pieces: tuple[Piece[Any], ...] = ()
    answers: Mapping[Question, ActionTable] = {}
    adding: Mapping[str, type] = {}
    gates: Mapping[str, type] = {}
    own_pieces: Mapping[str, Any] = {}
    is_shipped: bool = False
    twin_for: Callable[[Any, type], Any] | None = None
    old_rules: str = ""

    @property
    def game(self) -> type[AnyRuleset]:
        """The game's class."""
        return self.parts[0]

    @property
    def variants(self) -> tuple[type[AnyRuleset], ...]:
        """The variants' classes, the lowest first."""
        return self.parts[1:]


def is_shipped(cls: type) -> bool:
    """Whether a class comes with the library."""
    return cls.__module__.startswith("kingdoms.")


ONE_GAME = "_one_game"


def one_game(rules: R) -> R:
    """The rules of each game of a match. Any other ruleset is its own."""
    found: R = vars(rules).get(ONE_GAME, rules)
    return found


def has_rivals(rules: AnyRuleset) -> bool:
    """Whether any seat plays against another. Alone or as one team, they play for the score."""
    return len({0, *rules.partners(0)}) < rules.players


def keywords_of(rules: AnyRuleset) -> dict[str, Any]:
    """The options and pieces with which `build` makes this ruleset again."""
    return {**rules.options, **rules.makeup.own_pieces}


def as_seen_by(rules: Any, cls: type) -> Any:
    """The `self` for one class's code."""
    twin_for = rules.makeup.twin_for
    return twin_for(rules, cls) if twin_for else rules


class Placement(NamedTuple):
    """What a variant's class line says of its place in a stack."""

    after: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()

    @classmethod
    def of(cls, after: str | Iterable[str], replaces: str | Iterable[str]) -> Placement:
        """From the two keywords, each a name or several."""
        return cls(*((each,) if isinstance(each, str) else (*each,) for each in (after, replaces)))


def placement(cls: type) -> Placement:
    """What this very class says, and not its parents."""
    found: Placement = vars(cls).get("__placement__", Placement())
    return found
