"""Rounds of practice, each followed by a new lesson."""

import warnings
from collections.abc import Callable
from contextlib import closing
from numbers import Integral, Real
from random import SystemRandom
from time import monotonic
from typing import Any

import attrs

from kingdoms.bots.learning import probes
from kingdoms.bots.learning.learned import Learned, described
from kingdoms.bots.learning.practice import Practice, Round, survey
from kingdoms.core.errors import KingdomsError
from kingdoms.core.stacking.building import Rules, as_ruleset
from kingdoms.core.support.words import quote
from kingdoms.running.extras import require
from kingdoms.running.progress import progress

SECONDS = 120
MOST_GAMES = 100_000_000
ROUNDS = (0.07, 0.15, 0.25, 0.37, 0.52, 0.72, 1.0)  # the share of the effort when each is over
STALE = 0.25  # the share of the games that are too far behind the latest play to learn from
CHOICES = 40_000  # the most to fit between rounds
LAST_CHOICES = 160_000
FEWEST_CHOICES = 200


def learn(
    rules: Rules,
    *,
    seconds: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Any = None,
) -> Learned:
    """A bot that has studied these rules by playing itself. It needs the `learning` extra.

    It starts from the game's `strong`, or else its `greedy`, sees only views, and learns from who
    wins. Ctrl-C ends the study early, with a warning and what has been learned so far.

    Args:
        rules: A `Ruleset`, or a name or class as for `ruleset`.
        seconds: About how long to study; by default, two minutes.
        games: How many games to play instead. The same seed then gives the same bot, with any
            number of workers.
        seed: Decides the deals and the learner's luck. Without one they are unpredictable.
        workers: How many processes play; by default, one a core. With an executor, it is how many
            of its workers to keep busy.
        executor: A Dask `Client` or a `concurrent.futures` executor to practise on. It is left
            open. The lessons are fitted in this process.

    Raises:
        KingdomsError: An argument is wrong, no seat ever has a choice, the workers failed, or the
            study was too short to learn anything.
    """
    bot, was_stopped = study(
        rules, seconds=seconds, games=games, seed=seed, workers=workers, executor=executor
    )
    if was_stopped:
        message = f"The study was stopped, so the bot has learned from {bot.games:,} games."
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return practised(bot)


def practised(bot: Learned) -> Learned:
    """The bot, which must have learned something."""
    if not bot.games:
        raise KingdomsError(
            "That was too little practice to learn anything: give more seconds or games."
        )
    return bot


def study(
    rules: Rules,
    *,
    seconds: float | None,
    games: int | None,
    seed: int | None,
    workers: int | None,
    executor: Any = None,
) -> tuple[Learned, bool]:
    """The bot, which may be no more than its teacher, and whether Ctrl-C ended its study."""
    began, ruleset = monotonic(), as_ruleset(rules, {})
    _check(seconds, games, seed)
    require("learning", "lightgbm", "loky", "numpy", "scipy")
    # A bot that only plays has no use for these.
    from kingdoms.bots.learning.fitting import fit
    from kingdoms.running.runner import Runner

    runner = Runner(workers, executor)
    seed = SystemRandom().getrandbits(48) if seed is None else int(seed)
    # With `games`, nothing here may depend on the clock or on how the games are shared out.
    names, widths, lesson = survey(ruleset, seed)
    budget, kept, learned_from = Budget(began, seconds or SECONDS, games), list[Practice](), 0
    was_stopped = False
    try:
        with closing(runner), progress(1) as show:
            for share in ROUNDS:
                practice = Round(ruleset, names, lesson, seed)
                results = runner.results(practice, budget.numbers(share), budget.lasts_to(share))
                with closing(results):
                    for game in results:
                        kept.append(game)
                        budget.played += 1
                        budget.choices += len(game.seats)
                        show(budget.spent(), f"Learning: {budget.played:,} games")
                kept = _latest(kept, budget.played, LAST_CHOICES)
                recent = _latest(kept, budget.played, CHOICES) if share < 1 else kept
                choices, start = sum(len(game.seats) for game in recent), monotonic()
                if len(recent) > 1 and choices >= FEWEST_CHOICES:
                    lesson, learned_from = fit(recent, lesson.gap), budget.played
                    budget.seconds_a_choice = (monotonic() - start) / choices
    except KeyboardInterrupt:
        if not learned_from:
            raise
        was_stopped = True
    kept_games = probes.chosen(ruleset, names.position, [game.candidate for game in kept], seed)
    bot = Learned(described(ruleset), learned_from, names, widths, lesson, kept_games)
    return bot, was_stopped


@attrs.define
class Budget:
    """The time or the games that a study may take, and what it has taken."""

    began: float
    seconds: float
    games: int | None
    played: int = 0
    choices: int = 0
    seconds_a_choice: float = 0.0  # to fit

    def spent(self) -> float:
        """The share that is spent, or is set aside for the last lesson."""
        if self.games:
            return self.played / self.games
        set_aside = self.seconds_a_choice * min(self.choices * (1 - STALE), LAST_CHOICES)
        return (monotonic() - self.began + set_aside) / self.seconds

    def numbers(self, share: float) -> range:
        """The numbers of the games that may be played before that share is spent."""
        return range(self.played, round(share * self.games) if self.games else MOST_GAMES)

    def lasts_to(self, share: float) -> Callable[[int], bool]:
        """Whether there is time for another game, before that share is spent."""
        return lambda number: self.games is not None or self.spent() < share


def _latest(kept: list[Practice], played: int, most: int) -> list[Practice]:
    """The games that are not stale, or as many of the last as hold so many choices."""
    fresh = kept[-max(round(played * (1 - STALE)), 1) :]
    for place in reversed(range(len(fresh))):
        most -= len(fresh[place].seats)
        if most <= 0:
            return fresh[place:]
    return fresh


def _check(seconds: object, games: object, seed: object) -> None:
    if seconds is not None and games is not None:
        raise KingdomsError("Give seconds or games to learn for, not both.")
    for name, value, kind, low, high in (
        ("seconds", seconds, Real, 1, 86_400),
        ("games", games, Integral, 1, MOST_GAMES),
        ("seed", seed, Integral, -(2**64), 2**64),
    ):
        is_number = isinstance(value, kind) and not isinstance(value, bool)
        if value is not None and not (is_number and low <= value <= high):  # type: ignore[operator]
            what = "a number" if kind is Real else "a whole number"
            limits = "" if name == "seed" else f" from {low} to {high:,}"
            raise KingdomsError(f"{name} must be {what}{limits}, not {quote(value)}.")
