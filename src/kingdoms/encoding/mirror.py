"""The ways to turn or recolour a game that leave its play the same, and which a variant keeps."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

import attrs

from kingdoms.core.action import Action
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import quote, suggestion

C = TypeVar("C", bound=type)
Rows = Mapping[str, bytes]


class Mirror:
    """One way to change a whole game. This one changes nothing."""

    name = "identity"

    def piece(self, value: Any) -> Any:
        """What a field of an action becomes."""
        return value

    def setup(self, setup: dict[str, Any]) -> dict[str, Any] | None:
        """The set-up of the changed game, or `None` if this one is no ordinary deal."""
        return setup

    def row(self, name: str, length: int) -> Sequence[int]:
        """Where each place of an encoded row goes."""
        return range(length)

    def case(self, rows: Rows) -> Hashable:
        """All that `action` needs to know of a position."""
        return None

    def action(self, action: Action, case: Hashable) -> Action:
        """What an action becomes."""
        fields = attrs.fields(type(action))
        return action.replace(**{f.alias: self.piece(getattr(action, f.name)) for f in fields})

    def gist(self, rows: Rows) -> object:
        """An observation, less any order in it that means nothing to the rules."""
        return rows


def symmetric(*names: str, when: Callable[[Any], bool] | None = None) -> Callable[[C], C]:
    """Declare that a variant plays the same under its game's symmetries: `@symmetric()`.

    A ruleset has the symmetries that all its variants declare, and the test kit holds them to it.
    A subclass does not inherit the declaration, since it may add a rule that breaks it.

    Args:
        *names: The symmetries that it keeps, such as `flip`. With none, it keeps them all.
        when: Whether it keeps them in a ruleset, if that depends on the options.

    Raises:
        RulesetError: A name is no text, as when the brackets are left out.
    """
    if not all(isinstance(name, str) for name in names):
        raise RulesetError("Write @symmetric(), or name the symmetries, as in @symmetric('flip').")

    def declare(cls: C) -> C:
        cls.__symmetric__ = names, when  # type: ignore[attr-defined]
        return cls

    return declare


def kept_mirrors(rules: Any) -> list[Mirror]:
    """The game's symmetries that every variant declares, with the identity first."""
    identity, *kept = mirrors = rules._mirrors()
    known = [mirror.name for mirror in mirrors]
    for variant in rules.makeup.variants:
        names, when = vars(variant).get("__symmetric__", ([identity.name], None))
        for name in names:
            if name not in known:
                raise RulesetError(
                    f"{variant.__name__} declares the symmetry {quote(name)}, which its game "
                    f"lacks. {suggestion(name, known)}"
                )
        if when and not when(rules):
            kept = []
        kept = [mirror for mirror in kept if not names or mirror.name in names]
    return [identity, *kept]
