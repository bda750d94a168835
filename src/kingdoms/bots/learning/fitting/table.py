"""Games of practice as arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kingdoms.bots.learning.practice import Practice
from kingdoms.search.thinking import lead

Array = np.ndarray[Any, Any]

MARGIN = 0.85  # its largest share in a result
LONG_GAME = 30  # choices


class Table:
    """A row for each choice, and one for each of its options but the teacher's favourite.

    A seat's choices in one game stand in order. Most attributes are those of `Practice`.

    Attributes:
        half: For each choice, which half of the games it is in. Each tests what the other suggests.
        stages: For each choice, how far its game had come, from -1 to 1.
        results: For each choice, how well its seat did.
        agreement: How far the higher score had the better place, from -1 to 1.
        following: For each choice, its seat's next, or -1.
    """

    def __init__(self, games: Sequence[Practice]) -> None:
        counts = [len(game.seats) for game in games]
        starts = np.cumsum([0, *counts])
        self.size = int(starts[-1])
        self.positions = np.concatenate([game.positions for game in games]).reshape(self.size, -1)
        self.choices = np.concatenate(
            [np.array(game.choices, int) + at for game, at in zip(games, starts, strict=False)]
        )
        options = np.concatenate([game.options for game in games])
        self.options = options.reshape(len(self.choices), -1)
        self.surprises = np.concatenate([game.surprises for game in games])
        self.chances = np.concatenate([game.chances for game in games])
        game = np.repeat(np.arange(len(games)), counts)
        seat = np.concatenate([np.array(game.seats, int) for game in games])
        spars = np.array([each.is_sparring for each in games])
        usual = np.bincount(spars, counts) / np.maximum(np.bincount(spars), 1)
        self.is_sparring = spars[game]
        stages = (np.arange(self.size) - starts[game]) / usual[self.is_sparring.astype(int)]
        self.stages = (2 * stages.clip(0, 1) - 1).astype(np.float32)
        self.half = game % 2 == 1
        results, self.agreement = _results(games)
        self.results = results[game, seat]
        self.bonuses = np.array([each.bonuses for each in games])[game, seat]
        order = np.lexsort((seat, game))
        goes_on = (np.diff(game[order]) == 0) & (np.diff(seat[order]) == 0)
        self.following = np.full(self.size, -1)
        self.following[order[:-1][goes_on]] = order[1:][goes_on]

    def ends(self) -> tuple[Array, Array]:
        """For each option, its own numbers and those of the favourite beside it."""
        changes = self.options[:, :-1]
        favourites = self.positions[self.choices, -changes.shape[1] :]
        return favourites + changes, favourites

    def total(self, values: Array) -> Array:
        """For each choice, how far the option played was above the average, by these values."""
        return np.bincount(self.choices, self.surprises * values, self.size)

    def returns(self, results: Array, values: Array, view: float) -> Array:
        """What came of each choice: the later values of its seat, fading into the result."""
        returns, ahead = results.tolist(), values.tolist()
        for choice, then in reversed([*enumerate(self.following.tolist())]):
            if then >= 0:
                returns[choice] = view * returns[then] + (1 - view) * ahead[then]
        return np.array(returns)


def _results(games: Sequence[Practice]) -> tuple[Array, float]:
    """How well each seat did, and how far the scores agree with the places, which they refine.

    A margin tells more than a place about one choice among many, but it is not what a seat plays
    for. So the shorter the game, the less it counts.
    """
    outcomes = [game.outcome for game in games]
    if all(len({*each.ranks}) == 1 for each in outcomes):  # alone or as one team, for the score
        return _standard(np.array([each.scores for each in outcomes], float)), 1.0
    seats = range(len(outcomes[0].ranks))
    margins = np.array([[lead(each.scores, seat) for seat in seats] for each in outcomes])
    places = np.array([[-lead(each.ranks, seat) for seat in seats] for each in outcomes])
    # A rout is worth no more than a clear win, so margins are measured against the close games.
    close = np.quantile(np.abs(margins[margins != 0]), 0.25) if margins.any() else 1
    margins = np.tanh(margins / (4 * close))
    agreement = (np.sign(margins) * np.sign(places)).sum() / max(np.count_nonzero(places), 1)
    length = np.mean([len(game.seats) * (len(seats) if game.is_sparring else 1) for game in games])
    share = MARGIN * agreement**3 * min(length / LONG_GAME, 1) ** 2
    return share * _standard(margins) + (1 - abs(share)) * _standard(places), float(agreement)


def _standard(values: Array) -> Array:
    return np.asarray((values - values.mean()) / (values.std() or 1))


def short(value: float) -> float:
    """As many digits as are worth saving."""
    return float(f"{value:.4g}")
