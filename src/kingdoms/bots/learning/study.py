"""Rounds of practice, each followed by a new lesson, and then an exam."""

import warnings
from collections.abc import Callable, Generator
from contextlib import closing
from itertools import takewhile
from math import inf
from numbers import Integral, Real
from random import SystemRandom
from time import monotonic
from typing import TYPE_CHECKING, Any

import attrs

from kingdoms.bots.learning import probes
from kingdoms.bots.learning.exam import Duels, Exam, Marks, clear_margin, marked
from kingdoms.bots.learning.learned import Learned, described
from kingdoms.bots.learning.lesson import Lesson
from kingdoms.bots.learning.practice import Practice, Round
from kingdoms.bots.learning.reader import Reader, teacher_of
from kingdoms.bots.learning.survey import Survey, survey
from kingdoms.core.errors import KingdomsError
from kingdoms.core.makeup import one_game
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.core.stacking.building import Rules, as_ruleset
from kingdoms.core.support.words import quote
from kingdoms.running.extras import require
from kingdoms.running.progress import progress
from kingdoms.search.clock import ENDLESS, Clock

if TYPE_CHECKING:
    from kingdoms.running.runner import Runner

SECONDS = 120
MOST_GAMES = 100_000_000
# The share of the time by which each stage is over.
SURVEYED, PRACTISED, TESTED = 0.2, 0.68, 0.98
PROBING = 0.25  # of the time that practice leaves, at most
QUICK = 0.75  # of the exam's time, if games with search are to follow
ROUNDS = (0.07, 0.15, 0.25, 0.37, 0.52, 0.72, 1.0)  # the share of the practice when each is over
STALE = 0.25  # the share of the games that are too far behind the latest play to learn from
CHOICES = 40_000  # the most to fit between rounds
LAST_CHOICES = 160_000
FEWEST_CHOICES = 200
MOST_DEALS = 2000  # of an exam
QUICK_DEALS, SEARCHING_DEALS = 0.25, 0.01  # for each game of practice, if those are counted
GRACE = 0.5  # seconds for a worker to give up its game, before it is dropped
AFTER_STOP = 10  # the most seconds for an exam after Ctrl-C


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
    wins. Then the pupil plays that teacher on new deals. Unless it proves the better, the bot makes
    the teacher's moves: its `is_pupil` and `verdict` say which. Ctrl-C ends the practice early,
    with a warning and a short test of what has been learned so far.

    Args:
        rules: A `Ruleset`, or a name or class as for `ruleset`. Of a match, it learns the game.
        seconds: How long it may take, test included; by default, two minutes.
        games: How many games to practise instead. The same seed then gives the same bot, with any
            number of workers.
        seed: Decides the deals and the learner's luck. Without one they are unpredictable.
        workers: How many processes play; by default, one a core. With an executor, it is how many
            of its workers to keep busy.
        executor: A Dask `Client` or a `concurrent.futures` executor to practise on. It is left
            open. The lessons are fitted in this process.

    Raises:
        KingdomsError: An argument is wrong, no seat ever has a choice, or the workers failed.
    """
    bot, was_stopped = study(
        rules, seconds=seconds, games=games, seed=seed, workers=workers, executor=executor
    )
    if was_stopped:
        message = f"The study was stopped, so the bot has learned from {bot.games:,} games."
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return bot


def study(
    rules: Rules,
    *,
    seconds: float | None,
    games: int | None,
    seed: int | None,
    workers: int | None,
    executor: Any = None,
    will_search: bool = True,
) -> tuple[Learned, bool]:
    """The bot, and whether Ctrl-C ended its study. Unless it will search, it is tested without."""
    _check(seconds, games, seed)
    budget, ruleset = Budget(seconds or SECONDS, games), one_game(as_ruleset(rules, {}))
    require("learning", "lightgbm", "loky", "numpy", "scipy")
    from kingdoms.running.runner import Runner  # a bot that only plays has no use for it

    seed = SystemRandom().getrandbits(48) if seed is None else int(seed)
    with closing(Runner(workers, executor)) as runner, progress(1) as show:
        found = survey(ruleset, seed, budget.until(SURVEYED))
        course = Course(ruleset, found, seed, budget, runner, show, found.lesson)
        clock = budget.until(TESTED)
        try:
            course.practise()
        except KeyboardInterrupt:
            if not course.learned_from:
                raise
            course.was_stopped = True
            clock = Clock(min(AFTER_STOP, clock.left()))
        return course.examined(clock, will_search), course.was_stopped


def untaught(rules: Rules, seed: int) -> Learned:
    """The bot that a study hands back if its pupil fails, without the study. It needs no extra."""
    ruleset = one_game(as_ruleset(rules, {}))
    names, widths, lesson, *_ = survey(ruleset, seed)
    start = probes.chosen(ruleset, names.position, (), seed, Clock(0))
    exam = Exam(teacher_of(ruleset))
    return Learned(described(ruleset), 0, names, widths, lesson, start, exam)


@attrs.frozen
class Budget:
    """A study's seconds, or else its games of practice, when nothing may depend on the clock."""

    seconds: float
    games: int | None
    clock: Clock = attrs.Factory(Clock)

    def until(self, share: float) -> Clock:
        """A clock that runs out when this share of the time is spent."""
        return ENDLESS if self.games else Clock(share * self.seconds - self.clock.elapsed())


@attrs.define
class Course:
    """A study under way."""

    rules: AnyRuleset
    survey: Survey
    seed: int
    budget: Budget
    runner: "Runner"
    show: Callable[[float, str], None]
    lesson: Lesson
    kept: list[Practice] = attrs.Factory(list)
    played: int = 0
    learned_from: int = 0
    seconds_a_choice: float = 0.0  # to fit
    was_stopped: bool = False

    def practise(self) -> None:
        """Play the rounds, and fit a lesson after each."""
        games, end = self.budget.games, self.budget.until(PRACTISED)
        for share in ROUNDS:
            numbers = range(self.played, round(share * games) if games else MOST_GAMES)
            self._play(numbers, self.budget.until(share * PRACTISED), end)
            if self.played > self.learned_from:
                self._fit(CHOICES if share < 1 else LAST_CHOICES)

    def _play(self, numbers: range, until: Clock, end: Clock) -> None:
        """Begin games until one clock runs out, and give them up when the other does."""
        choices = sum(len(game.seats) for game in self.kept)

        def has_time() -> bool:
            fitting = self.seconds_a_choice * min(choices, LAST_CHOICES)
            return min(until.left(), end.left() - fitting) > 0

        work = Round(self.rules, self.survey.names, self.lesson, self.seed, self._for_workers(end))
        with closing(self._results(work, numbers, has_time, end)) as results:
            for game in results:
                self.kept.append(game)
                self.played, choices = self.played + 1, choices + len(game.seats)
                self._show(f"Learning: {self.played:,} games")
        self.kept = _latest(self.kept, self.played, LAST_CHOICES)

    def _fit(self, most: int) -> None:
        recent = _latest(self.kept, self.played, most)
        choices = sum(len(game.seats) for game in recent)
        is_late = self.budget.until((PRACTISED + TESTED) / 2).is_up()
        if len(recent) > 1 and choices >= FEWEST_CHOICES and not is_late:
            from kingdoms.bots.learning.fitting import fit

            start = self.budget.clock.elapsed()
            self.lesson, self.learned_from = fit(recent, self.survey), self.played
            self.seconds_a_choice = (self.budget.clock.elapsed() - start) / choices

    def examined(self, clock: Clock, will_search: bool) -> Learned:
        """The pupil if it passes an exam, and otherwise its teacher."""
        rules, (names, widths, nothing, *_) = self.rules, self.survey
        practice = [game.candidate for game in self.kept]
        games = probes.chosen(rules, names.position, practice, self.seed, clock.part(PROBING))
        exam = Exam(teacher_of(rules))
        pupil = Learned(described(rules), self.learned_from, names, widths, self.lesson, games)
        teacher = attrs.evolve(pupil, lesson=nothing, exam=exam)
        one, other = pupil.for_any_rules(), teacher.for_any_rules()  # which spares them the probes
        searches = will_search and Reader(rules, names).is_taught
        if self.learned_from:
            until = clock.part(QUICK) if searches else clock
            quick = self._marks(one.quick_move, other.quick_move, QUICK_DEALS, until)
            exam = exam._replace(quick=quick)
        if exam.is_passed and searches and not self.was_stopped:
            exam = exam._replace(searching=self._marks(one, other, SEARCHING_DEALS, clock))
        return attrs.evolve(pupil if exam.is_passed else teacher, exam=exam)

    def _marks(self, pupil: Bot, teacher: Bot, deals: float, until: Clock) -> Marks:
        margin = clear_margin([game.outcome for game in self.kept])
        seed, games = f"{self.seed} exam {deals}", self.budget.games
        work = Duels(self.rules, pupil, teacher, seed, margin, self._for_workers(until))
        numbers = range(min(round(deals * games), MOST_DEALS) if games else MOST_DEALS)

        def results() -> Generator[Any, None, None]:
            try:
                for result in self._results(work, numbers, lambda: not until.is_up(), until):
                    self._show("Testing the pupil")
                    yield result
            except KeyboardInterrupt:
                self.was_stopped = True

        with closing(results()) as each:
            return marked(each)

    def _for_workers(self, clock: Clock) -> Clock:
        """Another machine has another clock, so its games are dropped from here instead."""
        return clock if self.runner.is_local else ENDLESS

    def _results(
        self, work: Round | Duels, numbers: range, has_time: Callable[[], bool], end: Clock
    ) -> Generator[Any, None, None]:
        """The results in order, up to the first game that the time cut short."""
        is_here = self.runner.is_local and self.runner.width == 1
        limit = inf if is_here else monotonic() + end.left() + GRACE
        with closing(self.runner.results(work, numbers, lambda _: has_time(), limit)) as results:
            yield from takewhile(lambda result: result is not None, results)

    def _show(self, text: str) -> None:
        games, seconds = self.budget.games, self.budget.seconds
        self.show(self.played / games if games else self.budget.clock.elapsed() / seconds, text)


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
