"""Many tables as a Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import vector

from kingdoms.adapters._shared import AnyGame
from kingdoms.adapters.gymnasium._common import NO_GAME, Common, Illegal, Info, checked_seed
from kingdoms.adapters.gymnasium._episodes import Ending, Seating, Table
from kingdoms.adapters.gymnasium._workers import Shards
from kingdoms.core.errors import IllegalAction, KingdomsError
from kingdoms.encoding.columns import Array


class VectorEnv(Common, vector.VectorEnv):  # type: ignore[type-arg, unused-ignore]
    """A ruleset behind Gymnasium's `VectorEnv` interface. Make one with `vector_env`.

    It gives what `Env` gives, with a line for each table. By default, the step that ends a game
    returns its rewards with the next game's first observation and mask, and `info` has the last
    ones as `final_obs` and `final_info`.

    Attributes:
        rules: The ruleset.
        actions: Every action, by its number.
        rows: The slice of an observation that each row of the encoding fills, by name.
    """

    def __init__(
        self,
        seating: Seating,
        count: int,
        workers: int,
        mode: vector.AutoresetMode,
        illegal: Illegal,
        render_mode: str | None,
    ) -> None:
        super().__init__(seating, illegal, render_mode)
        self.metadata["autoreset_mode"] = self._mode = mode
        self.num_envs = count
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = vector.utils.batch_space(self.single_observation_space, count)
        self.action_space = vector.utils.batch_space(self.single_action_space, count)
        self._every_table = np.ones(count, bool)
        self._shards = Shards([Table(seating) for _ in range(count)], workers)

    @property
    def games(self) -> tuple[AnyGame, ...]:
        """Each table's episode so far. They hold every seat's secrets."""
        self._need_a_game()
        return tuple(game for games in self._shards.call("games") for game in games)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """Start a game at every table.

        Args:
            seed: The first table's seed, which the others count on from, or a list of them all.
                Without one, an `np_random` that you have set gives them.
            options: `setup` is passed to `new_game` for every game until the next reset.
                `reset_mask` has a boolean for each table, to reset only some.
        """
        count, options = self.num_envs, options or {}
        if isinstance(seed, list | tuple | range | np.ndarray):
            seeds = [checked_seed(each) for each in seed]
        else:
            first = checked_seed(seed)
            seeds = [None if first is None else first + n for n in range(count)]
        chosen = np.ravel(options.get("reset_mask", [True] * count)).tolist()
        for name, given in ("seed", seeds), ("reset_mask", chosen):
            if len(given) != count:
                raise KingdomsError(f"{name} lists {len(given)} tables, but there are {count}.")
        if not all(chosen):
            self._need_a_game()
        given_first = next((each for each in seeds if each is not None), None)
        seeds = [*map(self._seed, seeds)]
        super().reset(seed=given_first)
        self._shards.move("reset", seeds, options.get("setup"), chosen)
        return self._shards.observations.copy(), self._info()

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, Info]:
        """Play an action at each table, and let the bots answer.

        Raises:
            IllegalAction: The actions are not one number for each table, or a table is waiting
                for you to reset it. No table has moved.
        """
        shards, deals_at_once = self._shards, self._mode is vector.AutoresetMode.SAME_STEP
        shards.choices[:] = self._checked(actions)
        answers = shards.move("step", deals_at_once)
        endings = {place: end for shard in answers for place, end in shard.items()}
        count, info = self.num_envs, self._info()
        rewards, ended, cut_short = np.zeros(count), np.zeros(count, bool), np.zeros(count, bool)
        for place, end in endings.items():
            rewards[place], info["rewards"][place] = end.rewards[end.seat], end.rewards
            ended[place], cut_short[place] = True, end.is_cut_short
        if endings and deals_at_once:
            info |= self._final(endings, ended, info["rewards"])
        return shards.observations.copy(), rewards, ended & ~cut_short, cut_short, info

    def render(self) -> Any:
        """Each table as text, as its mover sees it, if `render_mode` is `ansi`."""
        if not self.render_mode:
            return None
        return tuple(str(game.view(game.to_move)) for game in self.games)

    def close_extras(self, **keywords: Any) -> None:
        """Stop the workers. `close` calls it."""
        if hasattr(self, "_shards"):  # older Gymnasiums close one that was refused half-made
            self._shards.close()

    def _need_a_game(self) -> None:
        if not self._shards.is_dealt:
            raise KingdomsError(NO_GAME)

    def _checked(self, actions: Any) -> Array:
        self._need_a_game()
        given, count = np.asarray(actions), self.num_envs
        if given.shape != (count,):
            raise IllegalAction(
                "unreadable", f"Give {count} actions, one a table, not the shape {given.shape}."
            )
        if (is_over := self._shards.movers < 0).any():
            if self._mode is vector.AutoresetMode.DISABLED:
                place = int(is_over.argmax())
                cure = "The game is over: call reset() with a reset_mask."
                raise IllegalAction("game-over", f"Table {place}: {cure}", table=place)
            given = np.where(is_over, 0, given)  # those tables only deal
        if given.dtype.kind not in "iu" or given.min() < 0 or given.max() >= len(self.actions):
            given = np.array([*map(self._numbered.number, given.tolist())])
        allowed = self._shards.masks[np.arange(count), given] | is_over
        if not (allowed.all() or self._has_warned):
            place = int(allowed.argmin())
            (why,) = max(self._shards.call("refusals", place, int(given[place])), key=len)
            self._object(IllegalAction(why.rule, f"Table {place}: {why}", table=place))
        return given

    def _info(self) -> Info:
        info = {
            "action_mask": self._shards.masks.copy(),
            "to_move": self._shards.movers.copy(),
            "rewards": np.zeros((self.num_envs, self.rules.players)),
        }
        return _marked(info, self._every_table)

    def _final(self, endings: dict[int, Ending], ended: Array, rewards: Array) -> Info:
        """What `Env` gives at the end, for the tables that have dealt again already."""
        last = np.full(self.num_envs, None, object)
        for place, end in endings.items():
            last[place] = np.frombuffer(bytearray(end.observation), np.uint8)
        info = {
            "action_mask": np.zeros(self._shards.masks.shape, np.int8),
            "to_move": np.where(ended, -1, 0),
            "rewards": rewards.copy(),
        }
        return _marked({"final_obs": last, "final_info": _marked(info, ended)}, ended)


def _marked(info: Info, tables: Array) -> Info:
    """Gymnasium's wrappers ask which tables have each key."""
    return info | {f"_{key}": tables.copy() for key in info}
