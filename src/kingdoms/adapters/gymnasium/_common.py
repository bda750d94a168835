"""What an environment of one table shares with one of many."""

from operator import index
from typing import Any, Literal

import numpy as np
from gymnasium import spaces

from kingdoms.adapters._shared import numbered
from kingdoms.adapters.gymnasium._episodes import Seating
from kingdoms.core.chance import SEEDS
from kingdoms.core.errors import IllegalAction, KingdomsError, warn
from kingdoms.core.setup import seeded
from kingdoms.core.support.words import quote

Info = dict[str, Any]
Illegal = Literal["lose", "raise"]
SET_BY_HAND = -1  # what Gymnasium makes `np_random_seed` when `np_random` is set
NO_GAME = "There is no game to play: call reset() first."


class Common:
    """The arguments, the spaces, the seeds and what a masked action does."""

    def __init__(self, seating: Seating, illegal: Illegal, render_mode: str | None) -> None:
        if illegal not in ("lose", "raise"):
            raise KingdomsError(f"illegal is 'lose' or 'raise', not {quote(illegal)}.")
        if render_mode not in (None, "ansi"):
            raise KingdomsError(f"render_mode is 'ansi' or None, not {quote(render_mode)}.")
        self._numbered = numbered(seating.rules)
        self._raises, self._has_warned = illegal == "raise", False
        self.rules = seating.rules
        self.actions = self._numbered.numbering.actions
        self.rows = dict(self._numbered.rows)
        self.render_mode = render_mode
        self.metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 2}

    def _spaces(self) -> tuple[Any, Any]:
        observation = spaces.Box(0, 255, (self._numbered.encoder.size,), np.uint8)
        return observation, spaces.Discrete(len(self.actions))

    def _seed(self: Any, given: Any) -> int | None:
        """The seed that was given, or else one from an `np_random` that the user has set."""
        if given is None and self.np_random_seed == SET_BY_HAND:
            return int(self.np_random.integers(SEEDS, dtype=np.uint64))
        return checked_seed(given)

    def _object(self, refusal: IllegalAction) -> None:
        if self._raises:
            raise refusal
        warn(f"{refusal} A masked action loses the game: choose by info['action_mask'].")
        self._has_warned = True


def checked_seed(given: Any) -> int | None:
    """A seed that Gymnasium takes, as a plain `int`."""
    seeded(given)  # refuses what is no whole number
    if given is not None and given < 0:
        raise KingdomsError(f"Gymnasium needs a seed of 0 or more, not {given}.")
    return None if given is None else index(given)
