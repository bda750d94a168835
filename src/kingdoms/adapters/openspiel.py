"""Any ruleset as an OpenSpiel game. Needs the `openspiel` extra."""

import json
from collections.abc import Callable, Mapping
from math import inf
from operator import index
from random import Random
from typing import Any
from urllib.parse import quote as escape
from urllib.parse import unquote as unescape

import attrs

from kingdoms.adapters._draws import MAX_OUTCOMES
from kingdoms.adapters._shared import AnyGame, NumberedRules, named_or_given, numbered, rewards
from kingdoms.adapters._tree import MAX_RUN, Position, Undecided, first_node
from kingdoms.core.chance import SEEDS
from kingdoms.core.errors import KingdomsError, RulesetError, missing_extra
from kingdoms.core.makeup import has_rivals, keywords_of
from kingdoms.core.messages.plain import plain
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.core.setup import copy_setup, seeded
from kingdoms.core.stacking.building import MAX_PLAYERS, Rules, as_ruleset
from kingdoms.core.support.words import quote
from kingdoms.pieces.sight import Sight

try:
    import numpy as np
    import pyspiel
except ImportError as error:
    raise missing_extra("openspiel") from error

__all__ = ["SpielGame", "SpielState", "load", "spiel_bot"]

MAX_LENGTH = 2**30 - 1  # OpenSpiel adds two such lengths in a C++ int
CHANCE, TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
PARAMETERS = {"rules": "", "players": 2, "options": ""}


def load(rules: Rules, **options: Any) -> "SpielGame":
    """A ruleset as a `pyspiel.Game`.

    Args:
        rules: A `Ruleset`, or a name or class as for `new_game`.
        **options: The options for a name or class, such as `players`. Among them, `setup` fixes
            any part of the start as for `new_game`, and that part has no chance nodes.

    Raises:
        RulesetError: A name, option or set-up is wrong, or the ruleset's `all_actions` or
            `encode` is.
    """
    return SpielGame(_with_setup(rules, options))


def spiel_bot(bot: Bot | str, *, seed: int | None = None) -> Any:
    """One of our bots as a `pyspiel.Bot`, for any seat of a game from `load`. It sees only views.

    Args:
        bot: A bot's name, or any callable `(view, rng) -> action`.
        seed: Makes its play repeatable.

    Raises:
        KingdomsError: There is no such bot, or the seed is no whole number.
    """
    return _SpielBot(named_or_given(bot), seeded(seed)("bot"))


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A ruleset behind OpenSpiel's `Game` interface. Make one with `load`.

    Attributes:
        rules: The ruleset.
        actions: Every action, by its number.
    """

    def __init__(self, rules: AnyRuleset | NumberedRules | Mapping[str, Any]) -> None:
        # OpenSpiel itself passes parameters, when it loads or deserialises a game.
        given = _from_parameters(rules) if isinstance(rules, Mapping) else rules
        self._numbered = given if isinstance(given, NumberedRules) else numbered(given)
        self.rules = rules = self._numbered.rules
        self.actions = self._numbered.numbering.actions
        self._first = node = first_node(self._numbered)
        rng = Random(0)
        while isinstance(node, Undecided):
            node = node.child(rng.choice(node.question.odds())[0])
        length = min(self._numbered.longest_game, MAX_LENGTH)
        runs = isinstance(self._first, Undecided) + (length if node.has_streams else 0)
        self._chance_nodes = min(runs * MAX_RUN, MAX_LENGTH)
        is_zero_sum = has_rivals(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.actions),
            max_chance_outcomes=MAX_OUTCOMES if runs else 0,
            num_players=rules.players,
            min_utility=-1.0 if is_zero_sum else -inf,
            max_utility=1.0 if is_zero_sum else inf,
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=length,
        )
        counts = [*rules.player_counts()]
        kind = _game_type(
            rules.name, min(counts), max(counts), has_chance=runs > 0, is_zero_sum=is_zero_sum
        )
        super().__init__(kind, info, _to_parameters(rules, self._numbered.setup))

    def new_initial_state(self) -> "SpielState":
        """The state before anything is dealt."""
        return SpielState(self, self._first)

    def max_chance_nodes_in_history(self) -> int:
        """A number of chance nodes that no game exceeds."""
        return self._chance_nodes

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        """An observer of what one seat knows, of what is public, or of what it alone knows."""
        if isinstance(iig_obs_type, Mapping):  # from C++, parameters without a type come first
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise KingdomsError(f"An observer takes no parameters, not {quote(params)}.")
        return _Observer(self, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self._numbered,)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A moment of a `SpielGame`, behind OpenSpiel's `State` interface."""

    def __init__(self, game: SpielGame, node: Position | Undecided) -> None:
        super().__init__(game)
        self._node = node  # OpenSpiel clones and serialises a state by its attributes

    @property
    def game(self) -> AnyGame:
        """The episode up to its last whole action, to save, draw or replay, secrets included.

        Raises:
            KingdomsError: The set-up's chance nodes are not over.
        """
        position = self._position()
        if position is None:
            raise KingdomsError("There is no game yet: apply the set-up's chance outcomes first.")
        return position.replayable()

    def current_player(self) -> int:
        """The seat to move, or OpenSpiel's number for chance or for the end."""
        if isinstance(self._node, Undecided):
            return CHANCE
        seat = self._node.game.to_move
        return TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        """Whether the game is over."""
        return isinstance(self._node, Position) and self._node.game.outcome is not None

    def returns(self) -> list[float]:
        """At the end, the share of the other seats that rank lower, less the share higher."""
        outcome = self._node.game.outcome if isinstance(self._node, Position) else None
        rules = self._node.numbered.rules
        return rewards(outcome, rules) if outcome else [0.0] * rules.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """A chance node's outcomes, each with its probability."""
        return self._node.question.odds() if isinstance(self._node, Undecided) else []

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state with that player's information state, its secrets dealt anew by `View.sample`.

        It has no history, and in it the other players remember only what was public.

        Args:
            player: Whose knowledge to keep.
            sampler: Gives a random number from 0 to 1.

        Raises:
            KingdomsError: This is a chance node, or there is no such player.
        """
        if isinstance(self._node, Undecided):
            raise KingdomsError("A chance node cannot be resampled: apply an outcome first.")
        rng = Random(int(sampler() * SEEDS))
        return SpielState(self.get_game(), self._node.resample(index(player), rng))

    def _position(self) -> Position | None:
        return self._node.before if isinstance(self._node, Undecided) else self._node

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._node.legal) if isinstance(self._node, Position) else []

    def _apply_action(self, action: int) -> None:
        self._node = self._node.child(action)

    def _action_to_string(self, player: int, action: int) -> str:
        node = self._node
        if player != CHANCE:
            return str(node.numbered.numbering.actions[node.numbered.number(action)])
        if isinstance(node, Undecided) and node.question.allows(action):
            return node.question.describe(action)
        return f"chance outcome {action}"

    def __str__(self) -> str:
        return str(self._node)

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_state, (self.get_game(), self.serialize())


def _unpickle_state(game: SpielGame, text: str) -> Any:
    return game.deserialize_state(text)


class _Observer:
    """What OpenSpiel's `observation` module calls a Python observer."""

    def __init__(self, game: SpielGame, kind: Any) -> None:
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise KingdomsError("An observer sees what is public, and one seat's secrets at most.")
        if kind.perfect_recall and not kind.public_info:
            raise KingdomsError("An observer with perfect recall needs public_info too.")
        self._kind = kind.public_info, kind.perfect_recall, int(kind.private_info)
        self._is_private = not kind.public_info
        self._is_spectator = kind.private_info == pyspiel.PrivateInfoType.NONE
        self._recalls = kind.perfect_recall
        self._game, self._encoder = game, game._numbered.encoder
        numbers = np.zeros(self._encoder.size, np.float32)
        # A past of any length fits in no tensor, and a row may mix secrets with what is public.
        self.tensor = None if self._recalls or self._is_private else numbers
        rows = {} if self.tensor is None else game._numbered.rows
        self.dict = {name: numbers[row] for name, row in rows.items()}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            view = self._view(state, player)
            self.tensor[:] = np.frombuffer(self._encoder.encode(view), np.uint8) if view else 0

    def string_from(self, state: SpielState, player: int) -> str:
        if self._recalls:
            return state._node.information(None if self._is_spectator else player)
        if self._is_private:
            position = state._position()
            return _secrets(position.game, player) if position and not self._is_spectator else ""
        return str(self._view(state, player) or "Setting up.")

    def __reduce__(self) -> tuple[Any, ...]:
        # A plain copy's rows would no longer be parts of its tensor.
        return _copied_observer, (self._game, self._kind, self.tensor)

    def _view(self, state: SpielState, player: int) -> Any:
        position = state._position()
        return position and position.game.view(None if self._is_spectator else player)


def _copied_observer(game: SpielGame, kind: tuple[bool, bool, int], tensor: Any) -> _Observer:
    public, recalls, private = kind
    copy = _Observer(
        game, pyspiel.IIGObservationType(public, recalls, pyspiel.PrivateInfoType(private))
    )
    if copy.tensor is not None:
        copy.tensor[:] = tensor
    return copy


def _secrets(game: AnyGame, seat: int) -> str:
    """The fields in which a seat's view differs from a spectator's, one to a line."""

    def fields(view: Any) -> dict[str, Any]:
        held = attrs.asdict(view, recurse=False)
        held |= {key.name: value for key, value in view.extras if not isinstance(value, Sight)}
        for piece in game.rules.makeup.pieces:
            held |= piece.as_json(view)
        return {
            name: held[name] for name in held if name not in ("extras", "seat", "legal_actions")
        }

    public = fields(game.view(None))
    own = [(n, v) for n, v in fields(game.view(seat)).items() if n not in public or public[n] != v]
    return "\n".join([f"{name}: {json.dumps(plain(value))}" for name, value in own])


class _SpielBot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, bot: Bot, rng: Random) -> None:
        super().__init__()
        self._bot, self._rng = bot, rng

    def step(self, state: object) -> int:
        node = state._node if isinstance(state, SpielState) else None
        if not isinstance(node, Position) or node.game.to_move is None:
            raise KingdomsError("This bot needs a state from load() in which a seat is to move.")
        action = node.game.judge(self._bot(node.game.view(node.game.to_move), self._rng))
        return node.numbered.numbering.numbers([action])[0]

    def restart_at(self, state: object) -> None:
        """Our bots keep nothing between moves."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _SpielBot, (self._bot, self._rng)


def _game_type(
    name: str, least: int, most: int, *, has_chance: bool, is_zero_sum: bool = True
) -> Any:
    kinds, modes = pyspiel.GameType, pyspiel.GameType.ChanceMode
    return kinds(
        short_name="python_kingdoms",
        long_name=name,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=modes.EXPLICIT_STOCHASTIC if has_chance else modes.DETERMINISTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if is_zero_sum else kinds.Utility.IDENTICAL,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=most,
        min_num_players=least,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=PARAMETERS,
        default_loadable=False,
    )


def _with_setup(rules: Rules, options: dict[str, Any]) -> NumberedRules:
    given = options.pop("setup", None)
    setup = {} if given is None else copy_setup(given)
    built = as_ruleset(rules, options, setup)
    return numbered(built, json.dumps(setup)) if setup else numbered(built)


def _to_parameters(rules: AnyRuleset, setup: dict[str, Any]) -> dict[str, Any]:
    """Options go in one text, `size:5;strict_centre:false`, since each ruleset has its own."""
    options = [
        f"{name}:{escape(json.dumps(value))}"
        for name, value in (plain(keywords_of(rules)) | ({"setup": setup} if setup else {})).items()
        if name != "players"
    ]
    return {"rules": rules.name, "players": rules.players, "options": ";".join(options)}


def _from_parameters(parameters: Mapping[str, Any]) -> NumberedRules:
    given: dict[str, Any] = {**PARAMETERS, **parameters}
    try:
        pairs = [option.split(":") for option in given["options"].split(";") if option]
        options = {name: json.loads(unescape(value)) for name, value in pairs}
    except (ValueError, RecursionError):
        raise RulesetError(
            f"Write options as name:value;name:value in JSON, not {quote(given['options'])}."
        ) from None
    return _with_setup(given["rules"], {"players": given["players"], **options})


pyspiel.register_game(_game_type("Kingdoms", 1, MAX_PLAYERS, has_chance=True), SpielGame)
