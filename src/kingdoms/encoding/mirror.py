"""The ways to turn or recolour a game that leave its play the same, and which a variant keeps."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import attrs

from kingdoms.core.action import Action
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import quote, suggestion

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
