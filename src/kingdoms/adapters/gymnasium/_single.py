"""One table as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np

from kingdoms.adapters._shared import AnyGame
from kingdoms.adapters.gymnasium._common import NO_GAME, Common, Illegal, Info, checked_seed
from kingdoms.adapters.gymnasium._episodes import Ending, Seating, Table
from kingdoms.core.action import Action
from kingdoms.core.errors import IllegalAction, KingdomsError
from kingdoms.encoding.columns import Array


class Env(Common, gymnasium.Env[Array, Any]):
    """A ruleset behind Gymnasium's `Env` interface. Make one with `env`.

    An observation is the encoded view of the seat to move, a flat `uint8` array. The reward is
    that of the seat which has just moved, and so is the last observation. `info` holds the `int8`
    `action_mask`, the seat `to_move` (-1 at the end), and every seat's `rewards`.

    Attributes:
        rules: The ruleset.
        actions: Every action, by its number.
        rows: The slice of an observation that each row of the encoding fills, by name.
    """

    def __init__(self, seating: Seating, illegal: Illegal, render_mode: str | None) -> None:
        super().__init__(seating, illegal, render_mode)
        self.observation_space, self.action_space = self._spaces()
        self._table, self._seat, self._has_begun = Table(seating), 0, False
        self._legal: dict[int, Action] = {}

    @property
    def game(self) -> AnyGame:
        """The episode so far, to save, draw or replay. It holds every seat's secrets."""
        self._need_a_game()
        return self._table.game

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Start an episode.

        Args:
            seed: Deals as `new_game` does, and settles the bots' play and later unseeded resets.
                Without one, an `np_random` that you have set gives the seed.
            options: `setup` is passed to `new_game`. Other keys are ignored.
        """
        super().reset(seed=checked_seed(seed))
        self._has_begun = False  # a bot's error may leave the table in the middle of a turn
        self._table.reset(self._seed(seed), (options or {}).get("setup"))
        return self._seen(None)

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        """Play the action of that number, and let the bots answer.

        Raises:
            IllegalAction: There is no such number, or the game is over.
        """
        self._need_a_game()
        table, number = self._table, self._numbered.number(action)
        if not table.legal:
            raise IllegalAction("game-over", "The game is over: call reset().")
        if number not in self._legal and not self._has_warned:
            self._object(self._numbered.refusal(table.now, number))
        self._has_begun = False
        table.play(self._legal.get(number))
        observation, info = self._seen(end := table.go_on())
        if end is None:
            return observation, 0.0, False, False, info
        return observation, end.rewards[end.seat], not end.is_cut_short, end.is_cut_short, info

    def action_masks(self) -> Array:
        """The present mask as booleans, which is how sb3-contrib asks for it."""
        self._need_a_game()
        mask = np.zeros(len(self.actions), np.bool_)
        mask[[*self._legal]] = True
        return mask

    def render(self) -> Any:
        """The table as text, seen as in the last observation, if `render_mode` is `ansi`."""
        return str(self.game.view(self._seat)) if self.render_mode else None

    def _need_a_game(self) -> None:
        if not self._has_begun:
            raise KingdomsError(NO_GAME)

    def _seen(self, end: Ending | None) -> tuple[Array, Info]:
        game, self._has_begun = self._table.now, True
        self._legal = {} if end else self._numbered.legal(game)
        self._seat = end.seat if end else game.to_move or 0
        encoded = end.observation if end else self._numbered.encoder.encode(game.view(self._seat))
        return np.frombuffer(bytearray(encoded), np.uint8), {
            "action_mask": self.action_masks().view(np.int8),
            "to_move": -1 if end else self._seat,
            "rewards": np.array(end.rewards) if end else np.zeros(self.rules.players),
        }
