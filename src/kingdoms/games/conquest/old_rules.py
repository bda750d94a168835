"""The faults that an old record of a user's variant may rely on. Only the loader applies them."""

from typing import Any

from kingdoms.games.conquest.state import State


class Uncorrected:
    """A march or an attack may have no armies."""

    def _has_marchers(self, state: State, source: str, target: str) -> bool:
        return True

    def _attacking(self: Any, state: State, target: str, source: str) -> Any:
        return self.attack(state, target, source)


LAYERS = {"uncorrected": {"conquest": Uncorrected}}
