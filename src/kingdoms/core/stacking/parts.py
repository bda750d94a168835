"""What each part of a stack has written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

from kingdoms.core.outcome import Outcome
from kingdoms.core.protocol import AnyRuleset, Ruleset
from kingdoms.core.setup import Setup

Parts = Mapping[str, type[AnyRuleset]]
"""The game and its variants by name, the lowest first."""

BOOKKEEPING = frozenset({"_declaration", "_abc_impl"})

if TYPE_CHECKING:

    class Layer(AnyRuleset):
        def start(self, setup: Setup) -> Any: ...
        def to_move(self, state: Any) -> int: ...
        def outcome(self, state: Any) -> Outcome | None: ...

else:
    Layer = object  # it is mixed into a stack, which has the real base


def own_classes(parts: Parts) -> dict[str, list[type]]:
    """For each part, its class and the undecorated mix-ins that it is the first to bring."""
    seen, own = {*Ruleset.__mro__}, {}
    for name, part in parts.items():
        own[name] = [base for base in part.__mro__ if base not in seen]
        seen.update(own[name])
    return own


def members(classes: Sequence[type]) -> dict[str, Any]:
    """What stands in the bodies of a class and its mix-ins."""
    found = {name: each for cls in reversed(classes) for name, each in vars(cls).items()}
    return {n: each for n, each in found.items() if n not in BOOKKEEPING and n[:2] != "__"}


def strangers(parts: Parts) -> Iterator[tuple[str, str]]:
    """Each two variants, the lower first, of which neither is built on the other."""
    for lower, upper in combinations([*parts][1:], 2):
        if not issubclass(parts[upper], parts[lower]):
            yield lower, upper


def ancestors(classes: Iterable[type]) -> set[type]:
    """The classes that all of these are built on."""
    return set.intersection(*({*cls.__mro__} for cls in classes))
