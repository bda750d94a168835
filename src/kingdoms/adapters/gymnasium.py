"""Any ruleset as a Gymnasium environment, of one table or many. Needs the `gymnasium` extra."""

from collections.abc import Sequence
from operator import index
from typing import Any, Literal

from kingdoms.adapters._episodes import Bots, Ending, Seating, Table
from kingdoms.adapters._shared import AnyGame, count_of, tables
from kingdoms.core.action import Action
from kingdoms.core.chance import SEEDS
from kingdoms.core.errors import IllegalAction, KingdomsError, missing_extra, warn
from kingdoms.core.setup import seeded
from kingdoms.core.stacking.building import Rules
from kingdoms.core.support.words import quote

try:
    import gymnasium
    import numpy as np
    from gymnasium import spaces, vector
    from numpy.typing import NDArray

    from kingdoms.adapters._workers import Rooms
except ImportError as error:
    raise missing_extra("gymnasium") from error

__all__ = ["Env", "VectorEnv", "env", "vector_env"]

Array = NDArray[Any]
Info = dict[str, Any]
Illegal = Literal["lose", "raise"]
SET_BY_HAND = -1  # what Gymnasium makes `np_random_seed` when `np_random` is set
NO_GAME = "There is no game to play: call reset() first."


def env(
    rules: Rules,
    *,
    bots: Bots = None,
    illegal: Illegal = "lose",
    render_mode: str | None = None,
    **options: Any,
) -> "Env":
    """One table.

    Args:
        rules: A `Ruleset`, or a name or class as for `new_game`.
        bots: `None` is self-play: the learner moves for every seat. A bot or a bot's name plays
            all other seats, and a list names each opponent; the learner's seat is then drawn for
            each game. A list with `None` for the learner, such as `[None, "greedy"]`, fixes it.
        illegal: What a masked action does. With `lose`, its seat resigns, and the first time there
            is a warning. With `raise`, it raises `IllegalAction` and changes nothing.
        render_mode: With `ansi`, `render` returns the table as text.
        **options: The options for a name or class, such as `players`.

    Raises:
        KingdomsError: An argument is wrong, or the ruleset's `all_actions` or `encode` is.
    """
    return Env(Seating.of(rules, bots, options), illegal, render_mode)


def vector_env(
    rules: Rules,
    num_envs: int = 1,
    *,
    bots: Bots = None,
    workers: int = 1,
    autoreset_mode: vector.AutoresetMode | str = "SameStep",
    illegal: Illegal = "lose",
    render_mode: str | None = None,
    **options: Any,
) -> "VectorEnv":
    """Many tables that step together, each dealing again when its game ends.

    Args:
        rules: A `Ruleset`, or a name or class as for `new_game`.
        num_envs: How many tables there are.
        bots: As for `env`.
        workers: How many processes share the tables, this one included. It changes no result.
        autoreset_mode: A `gymnasium.vector.AutoresetMode`, or its value. A table deals again in
            the step that ends its game (`SameStep`), in the next one (`NextStep`), which
            Gymnasium's observation wrappers need, or when you reset it (`Disabled`).
        illegal: As for `env`. With `raise`, no table moves.
        render_mode: With `ansi`, `render` returns each table as text.
        **options: The options for a name or class, such as `players`.

    Raises:
        KingdomsError: An argument is wrong, or the ruleset's `all_actions` or `encode` is.
    """
    seating, count = Seating.of(rules, bots, options), count_of("num_envs", num_envs)
    try:
        mode = vector.AutoresetMode(autoreset_mode)
    except ValueError:
        raise KingdomsError(
            f"autoreset_mode is 'SameStep', 'NextStep' or 'Disabled', not {quote(autoreset_mode)}."
        ) from None
    workers = min(count_of("workers", workers), count)
    return VectorEnv(seating, count, workers, mode, illegal, render_mode)


class _Common:
    def __init__(self, seating: Seating, illegal: Illegal, render_mode: str | None) -> None:
        if illegal not in ("lose", "raise"):
            raise KingdomsError(f"illegal is 'lose' or 'raise', not {quote(illegal)}.")
        if render_mode not in (None, "ansi"):
            raise KingdomsError(f"render_mode is 'ansi' or None, not {quote(render_mode)}.")
        self._tables = tables(seating.rules)
        self._raises, self._has_warned = illegal == "raise", False
        self.rules = seating.rules
        self.actions = self._tables.numbering.actions
        self.rows = dict(self._tables.rows)
        self.render_mode = render_mode
        self.metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 2}

    def _spaces(self) -> tuple[Any, Any]:
        observation = spaces.Box(0, 255, (self._tables.encoder.size,), np.uint8)
        return observation, spaces.Discrete(len(self.actions))

    def _seed(self: Any, given: Any) -> int | None:
        """The seed that was given, or else one from an `np_random` that the user has set."""
        if given is None and self.np_random_seed == SET_BY_HAND:
            return int(self.np_random.integers(SEEDS, dtype=np.uint64))
        return _checked_seed(given)

    def _object(self, refusal: IllegalAction) -> None:
        if self._raises:
            raise refusal
        warn(f"{refusal} A masked action loses the game: choose by info['action_mask'].")
        self._has_warned = True


class Env(_Common, gymnasium.Env[Array, Any]):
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
        super().reset(seed=_checked_seed(seed))
        self._has_begun = False  # a bot's error may leave the table in the middle of a turn
        self._table.reset(self._seed(seed), (options or {}).get("setup"))
        return self._seen(None)

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        """Play the action of that number, and let the bots answer.

        Raises:
            IllegalAction: There is no such number, or the game is over.
        """
        self._need_a_game()
        table, number = self._table, self._tables.number(action)
        if not table.legal:
            raise IllegalAction("game-over", "The game is over: call reset().")
        if number not in self._legal and not self._has_warned:
            self._object(self._tables.refusal(table.now, number))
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
        self._legal = {} if end else self._tables.legal(game)
        self._seat = end.seat if end else game.to_move or 0
        encoded = end.observation if end else self._tables.encoder.encode(game.view(self._seat))
        return np.frombuffer(bytearray(encoded), np.uint8), {
            "action_mask": self.action_masks().view(np.int8),
            "to_move": -1 if end else self._seat,
            "rewards": np.array(end.rewards) if end else np.zeros(self.rules.players),
        }


class VectorEnv(_Common, vector.VectorEnv):  # type: ignore[type-arg, unused-ignore]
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
        self._rooms = Rooms([Table(seating) for _ in range(count)], workers)

    @property
    def games(self) -> tuple[AnyGame, ...]:
        """Each table's episode so far. They hold every seat's secrets."""
        self._need_a_game()
        return tuple(game for games in self._rooms.call("games") for game in games)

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
            seeds = [_checked_seed(each) for each in seed]
        else:
            first = _checked_seed(seed)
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
        self._rooms.move("reset", seeds, options.get("setup"), chosen)
        return self._rooms.observations.copy(), self._info()

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, Info]:
        """Play an action at each table, and let the bots answer.

        Raises:
            IllegalAction: The actions are not one number for each table, or a table is waiting
                for you to reset it. No table has moved.
        """
        rooms, deals_at_once = self._rooms, self._mode is vector.AutoresetMode.SAME_STEP
        rooms.choices[:] = self._checked(actions)
        answers = rooms.move("step", deals_at_once)
        endings = {place: end for room in answers for place, end in room.items()}
        count, info = self.num_envs, self._info()
        rewards, ended, cut_short = np.zeros(count), np.zeros(count, bool), np.zeros(count, bool)
        for place, end in endings.items():
            rewards[place], info["rewards"][place] = end.rewards[end.seat], end.rewards
            ended[place], cut_short[place] = True, end.is_cut_short
        if endings and deals_at_once:
            info |= self._final(endings, ended, info["rewards"])
        return rooms.observations.copy(), rewards, ended & ~cut_short, cut_short, info

    def render(self) -> Any:
        """Each table as text, as its mover sees it, if `render_mode` is `ansi`."""
        if not self.render_mode:
            return None
        return tuple(str(game.view(game.to_move)) for game in self.games)

    def close_extras(self, **keywords: Any) -> None:
        """Stop the workers. `close` calls it."""
        if hasattr(self, "_rooms"):  # older Gymnasiums close one that was refused half-made
            self._rooms.close()

    def _need_a_game(self) -> None:
        if not self._rooms.is_dealt:
            raise KingdomsError(NO_GAME)

    def _checked(self, actions: Any) -> Array:
        self._need_a_game()
        given, count = np.asarray(actions), self.num_envs
        if given.shape != (count,):
            raise IllegalAction(
                "unreadable", f"Give {count} actions, one a table, not the shape {given.shape}."
            )
        if (is_over := self._rooms.movers < 0).any():
            if self._mode is vector.AutoresetMode.DISABLED:
                place = int(is_over.argmax())
                cure = "The game is over: call reset() with a reset_mask."
                raise IllegalAction("game-over", f"Table {place}: {cure}", table=place)
            given = np.where(is_over, 0, given)  # those tables only deal
        if given.dtype.kind not in "iu" or given.min() < 0 or given.max() >= len(self.actions):
            given = np.array([*map(self._tables.number, given.tolist())])
        allowed = self._rooms.masks[np.arange(count), given] | is_over
        if not (allowed.all() or self._has_warned):
            place = int(allowed.argmin())
            (why,) = max(self._rooms.call("refusals", place, int(given[place])), key=len)
            self._object(IllegalAction(why.rule, f"Table {place}: {why}", table=place))
        return given

    def _info(self) -> Info:
        info = {
            "action_mask": self._rooms.masks.copy(),
            "to_move": self._rooms.movers.copy(),
            "rewards": np.zeros((self.num_envs, self.rules.players)),
        }
        return _marked(info, self._every_table)

    def _final(self, endings: dict[int, Ending], ended: Array, rewards: Array) -> Info:
        """What `Env` gives at the end, for the tables that have dealt again already."""
        last = np.full(self.num_envs, None, object)
        for place, end in endings.items():
            last[place] = np.frombuffer(bytearray(end.observation), np.uint8)
        info = {
            "action_mask": np.zeros(self._rooms.masks.shape, np.int8),
            "to_move": np.where(ended, -1, 0),
            "rewards": rewards.copy(),
        }
        return _marked({"final_obs": last, "final_info": _marked(info, ended)}, ended)


def _marked(info: Info, tables: Array) -> Info:
    """Gymnasium's wrappers ask which tables have each key."""
    return info | {f"_{key}": tables.copy() for key in info}


def _checked_seed(given: Any) -> int | None:
    seeded(given)  # refuses what is no whole number
    if given is not None and given < 0:
        raise KingdomsError(f"Gymnasium needs a seed of 0 or more, not {given}.")
    return None if given is None else index(given)
