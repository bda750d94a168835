"""Whether a pupil plays better than its teacher, on deals that it has not practised.

Each deal is played with the pupil in each seat in turn, and the same random numbers. So the luck of
the deal cancels, and a pupil that plays as its teacher does gains exactly nothing.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations
from math import log, sqrt, tanh
from random import Random
from statistics import fmean, pstdev
from typing import Any, NamedTuple

import attrs

from kingdoms.bots.learning.practice import MAX_ACTIONS
from kingdoms.core.action import Action
from kingdoms.core.game import Game, new_game
from kingdoms.core.outcome import Outcome
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.core.support.words import plural
from kingdoms.core.view import View
from kingdoms.running.duels import duel
from kingdoms.search.clock import Clock
from kingdoms.search.thinking import lead

# A pupil that is no better passes one time in twenty: once in a hundred by stopping early, however
# often that is looked for (Ville's inequality), and four times at the one look at the end.
STAKE, ODDS = 0.5, 100
AHEAD = 1.75  # standard errors
BEHIND = -1.0  # with search, where games are too dear to ask for proof
FEWEST = 5  # deals on which the two differ


class Marks(NamedTuple):
    """How a pupil did against its teacher.

    Attributes:
        games: How many were played.
        share: How often it finished ahead, with a tie as half.
        lead: How far it was ahead, in standard errors.
    """

    games: int = 0
    share: float = 0.5
    lead: float = 0.0

    def __str__(self) -> str:
        return f"{self.share:.0%} of {plural(self.games, 'game')}"


class Exam(NamedTuple):
    """A pupil's marks when both sides play without their search, and when both search."""

    teacher: str
    quick: Marks = Marks()
    searching: Marks = Marks()

    @property
    def is_passed(self) -> bool:
        is_ahead = self.quick.lead >= AHEAD and self.quick.share > 0.5
        return is_ahead and self.searching.lead > BEHIND

    def reason(self) -> str:
        """What the marks show."""
        if not self.quick.games:
            return "there was too little practice or time to test a pupil"
        found = f"the pupil finished ahead of {self.teacher} in {self.quick} without search"
        if self.searching.games:
            return f"{found}, and in {self.searching} with it"
        return found if self.is_passed else f"{found}, which does not show it to be better"


class Result(NamedTuple):
    """A deal's games. The gain, from -1 to 1, is as likely below 0 as above between equals."""

    games: int
    share: float
    gain: float


@attrs.frozen
class Duels:
    """The games of an exam. A deal depends on nothing but this and its number.

    Attributes:
        margin: The lead in points that counts as a clear win, or 0 if only places count.
    """

    rules: AnyRuleset
    pupil: Bot
    teacher: Bot
    seed: str
    margin: float
    clock: Clock

    def play(self, number: int) -> Result | None:
        """The result of one deal, unless the time runs out."""
        luck = f"{self.seed} {number}"
        start: Game[Any, Any] = new_game(self.rules, seed=Random(luck).getrandbits(48))
        try:
            found = duel(
                start, self._timed(self.teacher), self._timed(self.pupil), luck, MAX_ACTIONS
            )
        except _TimeIsUpError:
            return None
        gain = tanh(found.gain / self.margin) if self.margin else 2 * found.ahead - 1
        return Result(self.rules.players, found.ahead, round(gain, 9))

    def _timed(self, player: Bot) -> Bot:
        def timed(view: View, rng: Random) -> Action:
            if self.clock.is_up():
                raise _TimeIsUpError
            return player(view, rng)

        return timed


class _TimeIsUpError(Exception):
    pass


def clear_margin(outcomes: Sequence[Outcome]) -> float:
    """The usual lead in these games, if their scores decided them. It tells more than a place."""
    for each in outcomes:
        pairs = permutations(zip(each.scores, each.ranks, strict=True), 2)
        if any(score > less and rank >= other for (score, rank), (less, other) in pairs):
            return 0.0
    return pstdev([lead(each.scores, seat) for each in outcomes for seat in range(len(each.ranks))])


def marked(results: Iterable[Result]) -> Marks:
    """The marks for these deals, or for as few of them as leave no doubt."""
    games, shares, total, squares, telling = 0, list[float](), 0.0, 0.0, 0
    for result in results:
        games += result.games
        shares.append(result.share)
        total, squares = total + result.gain, squares + result.gain**2
        telling += result.gain != 0
        if STAKE * abs(total) - STAKE**2 * squares / 2 >= log(ODDS):
            break
    ahead = total / sqrt(squares) if telling >= FEWEST else 0.0
    return Marks(games, round(fmean(shares or [0.5]), 4), round(ahead, 2))
