"""Views as NumPy arrays, and their symmetries. Needs NumPy, which every adapter's extra brings."""

from collections.abc import Hashable
from typing import Any

from kingdoms.adapters._shared import NumberedRules, numbered
from kingdoms.core.errors import KingdomsError, missing_extra
from kingdoms.core.makeup import one_game
from kingdoms.core.stacking.building import Rules, as_ruleset
from kingdoms.core.support.words import quote
from kingdoms.core.view import View
from kingdoms.encoding.mirror import Mirror, kept_mirrors

try:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
except ImportError as error:
    raise missing_extra("gymnasium") from error

__all__ = ["Symmetry", "observe", "symmetries"]

Array = NDArray[Any]


def observe(view: View) -> tuple[Array, Array]:
    """A view as the adapters give it: the `uint8` observation and the `int8` action mask.

    Place `n` of the mask stands for the action at that place in `view.rules.all_actions()`.

    Raises:
        KingdomsError: It is no view, or the ruleset's `all_actions` or `encode` is wrong.
    """
    if not isinstance(view, View):
        raise KingdomsError(f"observe takes a view, such as game.view(0), not {quote(view)}.")
    rules = numbered(view.rules)
    mask = np.zeros(len(rules.numbering.actions), np.int8)
    mask[rules.numbering.numbers(view.legal_actions)] = 1
    return np.frombuffer(bytearray(rules.encoder.encode(view)), np.uint8), mask


def symmetries(rules: Rules, **options: Any) -> tuple["Symmetry", ...]:
    """The ways to change a game that leave its play the same, with the identity first.

    Kingdomino has 8 turns and flips, and the card game has 24 exchanges of colours. With variants,
    it gives those that every one of them declares with `kingdoms.symmetric`.

    Args:
        rules: A `Ruleset`, or a name or class as for `new_game`.
        **options: The options for a name or class, such as `players`.

    Raises:
        KingdomsError: An argument is wrong, or the ruleset's `all_actions` or `encode` is.
    """
    built = as_ruleset(rules, options)
    return tuple(Symmetry(numbered(built), mirror) for mirror in kept_mirrors(one_game(built)))


class Symmetry:
    """A map of observations and actions. Get them from `symmetries`.

    Each method takes one item or a batch. Actions are mapped along with the observation that they
    answer, as it was before the change: a domino with equal halves is legal only one way round.

    Attributes:
        name: Such as `flip, turn 90` or `RBGY to BRGY`.
    """

    def __init__(self, rules: NumberedRules, mirror: Mirror) -> None:
        self.name = mirror.name
        self._numbered, self._mirror = rules, mirror
        self._sources = np.argsort(
            [
                row.start + place
                for name, row in rules.rows.items()
                for place in mirror.row(name, row.stop - row.start)
            ]
        )
        self._targets: dict[Hashable, Array] = {}

    def observation(self, observation: ArrayLike) -> Array:
        """The observation in the changed game."""
        return _wide("An observation", observation, len(self._sources))[..., self._sources]

    def action(self, number: ArrayLike, observation: ArrayLike) -> Any:
        """The number of the same move in the changed game."""
        numbers = np.asarray(number)
        checked = np.reshape([*map(self._numbered.number, numbers.ravel().tolist())], numbers.shape)
        targets = self._for(observation, numbers.shape)
        return np.take_along_axis(targets, checked[..., None].astype(int), -1)[..., 0][()]

    def policy(self, values: ArrayLike, observation: ArrayLike) -> Array:
        """A mask, or any other value for each action, in the changed game."""
        given = _wide("A policy", values, len(self._numbered.numbering.actions))
        changed = np.empty_like(given)
        np.put_along_axis(changed, self._for(observation, given.shape[:-1]), given, -1)
        return changed

    def __repr__(self) -> str:
        return f"<Symmetry of {self._numbered.rules}: {self.name}>"

    def _for(self, observation: ArrayLike, batch: tuple[int, ...]) -> Array:
        """For each observation, where every action goes."""
        seen = _wide("An observation", observation, len(self._sources))
        if seen.shape[:-1] != batch:
            raise KingdomsError(
                f"Give an observation for each item: {batch} is not {seen.shape[:-1]}."
            )
        if not np.array_equal(whole := seen.astype(np.uint8), seen):
            raise KingdomsError("Give the observation as it came, before any scaling.")
        lines = [self._targets_at(line) for line in whole.reshape(-1, len(self._sources))]
        return np.array(lines, int).reshape(*batch, len(self._numbered.numbering.actions))

    def _targets_at(self, observation: Array) -> Array:
        case, numbering = self._mirror.case(self._rows(observation)), self._numbered.numbering
        if case not in self._targets:
            changed = [self._mirror.action(action, case) for action in numbering.actions]
            self._targets[case] = np.array(numbering.numbers(changed))
        return self._targets[case]

    def _rows(self, observation: Array) -> dict[str, bytes]:
        whole = observation.tobytes()
        return {name: whole[row] for name, row in self._numbered.rows.items()}


def _wide(what: str, given: ArrayLike, width: int) -> Array:
    array = np.asarray(given)
    if array.shape[-1:] != (width,):
        raise KingdomsError(f"{what} has {width} numbers here, not the shape {array.shape}.")
    return array
