"""The faults that an old record of a user's variant may rely on. Only the loader applies them."""

from collections.abc import Callable
from typing import Any

from kingdoms.core.action import Action
from kingdoms.games.conquest.actions import Attack
from kingdoms.games.conquest.state import State


class Uncorrected:
    """A march or an attack may have no armies."""

    def _test_of_marches(self, state: State) -> Callable[[str, str], bool]:
        return lambda source, target: True

    def apply(self: Any, state: State, action: Action) -> Any:
        if isinstance(action, Attack):
            return self.attack(state, action.target, action.source)
        return super().apply(state, action)  # type: ignore[misc]

    def narrate(self: Any, state: State, action: Action) -> Any:
        event = super().narrate(state, action)  # type: ignore[misc]
        if isinstance(action, Attack):
            battle = self.attack(state, action.target, action.source).battle
            return event.replace(armies=battle.armies) if battle else event
        return event


LAYERS = {"uncorrected": {"conquest": Uncorrected}}
