"""Any ruleset as a Gymnasium environment, of one table or many. Needs the `gymnasium` extra."""

from typing import Any

from kingdoms.adapters._shared import count_of
from kingdoms.adapters.gymnasium._episodes import Bots, Seating
from kingdoms.core.errors import KingdomsError, missing_extra
from kingdoms.core.stacking.building import Rules
from kingdoms.core.support.words import quote

try:
    from gymnasium import vector

    from kingdoms.adapters.gymnasium._common import Illegal
    from kingdoms.adapters.gymnasium._single import Env
    from kingdoms.adapters.gymnasium._vector import VectorEnv
except ImportError as error:
    raise missing_extra("gymnasium") from error

__all__ = ["Env", "VectorEnv", "env", "vector_env"]


def env(
    rules: Rules,
    *,
    bots: Bots = None,
    illegal: Illegal = "lose",
    render_mode: str | None = None,
    **options: Any,
) -> Env:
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
) -> VectorEnv:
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
