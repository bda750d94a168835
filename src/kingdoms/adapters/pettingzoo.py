"""Any ruleset as a PettingZoo AEC environment. Needs the `pettingzoo` extra."""

import sys
from collections.abc import Mapping, Sequence
from operator import index
from random import Random
from typing import TYPE_CHECKING, Any

from kingdoms.adapters._shared import AnyGame, generators, numbered, rewards, seated
from kingdoms.core.action import Action
from kingdoms.core.chance import SEEDS, below
from kingdoms.core.declaring.options import Scalar
from kingdoms.core.errors import IllegalAction, KingdomsError, missing_extra
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.core.stacking.building import Rules, as_ruleset
from kingdoms.core.support.words import listing, quote

try:
    import numpy as np
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
except ImportError as error:
    raise missing_extra("pettingzoo") from error

__all__ = ["Env", "env", "env_with_bots"]

RENDER_MODES = ("ansi", "human")
SET_BY_RESET = {"agents", "agent_selection", "rewards", "terminations", "truncations", "infos"}


def env(rules: Rules, *, render_mode: str | None = None, **options: Scalar) -> "Env":
    """An environment with an agent in every seat.

    Args:
        rules: A `Ruleset`, or a name or class as for `new_game`.
        render_mode: With `ansi`, `render` returns the table as text. With `human`, every step
            prints it.
        **options: The options for a name or class, such as `players`.

    Raises:
        KingdomsError: An argument is wrong, or the ruleset's `all_actions` or `encode` is.
    """
    return Env(as_ruleset(rules, options), {}, render_mode)


def env_with_bots(
    rules: Rules,
    seats: Sequence[Bot | str | None],
    /,
    *,
    render_mode: str | None = None,
    **options: Scalar,
) -> "Env":
    """An environment in which bots play some seats by themselves, within `reset` and `step`.

    Args:
        rules: A `Ruleset`, or a name or class as for `new_game`.
        seats: For each seat a bot, a bot's name, or `None` for an agent: `[None, "greedy"]`.
        render_mode: As for `env`.
        **options: The options for a name or class. `players` is the number of seats.

    Raises:
        KingdomsError: As for `env`, or the seats do not fit the game or leave no agent.
    """
    if isinstance(seats, str) or not isinstance(seats, Sequence) or None not in seats:
        raise KingdomsError(
            "List a bot for each seat, and None for one agent or more, as in [None, 'random'], "
            f"not {quote(seats)}."
        )
    built = as_ruleset(rules, {"players": len(seats), **options})
    if built.players != len(seats):
        raise KingdomsError(f"{len(seats)} seats are listed for {built.players} players.")
    bots = {seat: seated(bot, built) for seat, bot in enumerate(seats) if bot is not None}
    return Env(built, bots, render_mode)


class Env(AECEnv):  # type: ignore[misc]
    """A ruleset behind PettingZoo's AEC interface. Make one with `env` or `env_with_bots`.

    Seat `n` is the agent `player_n`. An observation has the encoded view as `observation`, a flat
    `uint8` array, and an `int8` `action_mask`. The only rewards come at the end: the share of the
    other seats that rank lower, less the share that rank higher. With no rival it is the score.

    Attributes:
        rules: The ruleset.
        actions: Every action, by its number.
        rows: The slice of an observation that each row of the encoding fills, by name.
    """

    def __init__(self, rules: AnyRuleset, bots: Mapping[int, Bot], render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise KingdomsError(
                f"render_mode is 'ansi', 'human' or None, not {quote(render_mode)}."
            )
        super().__init__()
        self._numbered = numbered(rules)
        self._bots = bots
        self._seats = {f"player_{n}": n for n in range(rules.players) if n not in bots}
        self._game: AnyGame | None = None
        self._legal: dict[int, Action] = {}
        self._seeds: Random | None = None
        self._rng = Random()

        self.rules = rules
        self.actions = self._numbered.numbering.actions
        self.rows = dict(self._numbered.rows)
        self.render_mode = render_mode
        self.metadata = {
            "name": rules.name,
            "render_modes": [*RENDER_MODES],
            "is_parallelizable": False,
            "render_fps": 2,
        }
        self.possible_agents = [*self._seats]
        # Each agent has spaces of its own, since a space holds a seed.
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(self.actions)) for agent in self._seats
        }
        self.state_space = spaces.Box(
            0, 255, (rules.players * self._numbered.encoder.size,), np.uint8
        )
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, (self._numbered.encoder.size,), np.uint8),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self._seats
        }

    @property
    def game(self) -> AnyGame:
        """The episode so far, to save, draw or replay. It holds every seat's secrets."""
        if self._game is None:
            raise KingdomsError("There is no game yet: call reset() first.")
        return self._game

    def observation_space(self, agent: str) -> spaces.Dict:
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        self._seat(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start an episode.

        Args:
            seed: Deals as `new_game` does, and settles the bots' play and later unseeded resets.
            options: `setup` is passed to `new_game`. Other keys are ignored.

        Raises:
            RulesetError: The seed or the set-up is wrong.
        """
        setup = options.get("setup") if isinstance(options, Mapping) else None
        deal = below(SEEDS, self._seeds) if seed is None and self._seeds else seed
        game = self._numbered.deal(deal, setup)
        if seed is not None:
            self._seeds, self._rng = generators(index(seed))
        self.agents = [*self._seats]
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._arrive(game)

    def step(self, action: Any) -> None:
        """Play the action of that number, or take `None` from an agent that has finished.

        Raises:
            IllegalAction: The mask does not allow it. The episode stays as it was.
        """
        game, agent = self.game, self.agent_selection
        if not self.agents:
            logger.warn("The episode is over: call reset() before the next step().")
        elif self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise IllegalAction("game-over", f"The game is over: {agent} must step with None.")
            self._was_dead_step(None)
        elif (number := self._numbered.number(action)) in self._legal:
            self._arrive(game.play(self._legal[number]))
        else:
            raise self._numbered.refusal(game, number)

    def observe(self, agent: str) -> dict[str, Any]:
        """What that agent may know. Its mask is all zeros unless it is to move."""
        game, seat = self.game, self._seat(agent)
        mask = bytearray(len(self.actions))
        if seat == game.to_move:
            for number in self._legal:
                mask[number] = 1
        encoded = bytearray(self._numbered.encoder.encode(game.view(seat)))
        return {
            "observation": np.frombuffer(encoded, np.uint8),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def state(self) -> Any:
        """Every seat's observation, end to end from seat 0, for a critic that may see all hands.

        What no seat knows, such as the order of the deck, is not in it.
        """
        views = map(self.game.view, range(self.rules.players))
        return np.frombuffer(bytearray().join(map(self._numbered.encoder.encode, views)), np.uint8)

    def render(self) -> str | None:
        """The table as the selected agent sees it: returned for `ansi`, and printed for `human`."""
        if self.render_mode is None:
            logger.warn("There is nothing to render: make the environment with a render_mode.")
            return None
        text = str(self.game.view(self._seats[self.agent_selection]))
        if self.render_mode == "ansi":
            return text
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding), end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release. `game` stays readable."""

    def _arrive(self, game: AnyGame) -> None:
        """Let the bots play, then select the next agent or finish them all."""
        longest = self._numbered.longest_game
        while (seat := game.to_move) in self._bots and game.number < longest:
            game = game.play(self._bots[seat or 0](game.view(seat), self._rng))
        is_cut_short = game.number >= longest
        self._legal = {} if is_cut_short else self._numbered.legal(game)
        self._game = game
        if game.outcome is not None:
            earned = rewards(game.outcome, game.rules)
            self.rewards = {agent: earned[seat] for agent, seat in self._seats.items()}
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        elif is_cut_short:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = f"player_{seat}"
        if self.render_mode == "human":
            self.render()

    def _seat(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self._seats:
            raise KingdomsError(f"The agents are {listing(self._seats)}, not {quote(agent)}.")
        return self._seats[agent]

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            hint = ": call reset() first" if name in SET_BY_RESET else ""
            raise AttributeError(f"The environment has no {name!r}{hint}.")
