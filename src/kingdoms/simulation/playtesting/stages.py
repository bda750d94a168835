"""Which games a play-test plays, in what order, and how long it gives to each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import ceil, inf
from statistics import fmean

import attrs

from kingdoms.bots.named import Named, available
from kingdoms.core.errors import KingdomsError
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.running.runner import Runner
from kingdoms.running.schedule import Job
from kingdoms.running.uses import kinds_of_action
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.playtesting.evidence import (
    CARELESS,
    CHECK,
    FEWEST,
    FORECASTS,
    GOOD,
    GREEDY,
    HABITS,
    IGNORANT,
    INFORMED,
    LEARNER,
    LONGEST,
    OLD_RULES,
    RANDOM,
    STUDIES,
    WAYS,
    Evidence,
    is_above,
    is_trial,
    label,
    scores_decide,
)
from kingdoms.simulation.playtesting.players import Careless, Ignorant, Learner, Stubborn
from kingdoms.simulation.playtesting.preparation import Check, Study
from kingdoms.simulation.playtesting.report import answers
from kingdoms.simulation.playtesting.trial import PlayedGame, Trial

# The share of the time by which each stage is over. What one leaves goes to the next.
CHECKED, LEARNED, CHOSEN, WATCHED, TRIED, SETTLED = 0.2, 0.45, 0.52, 0.6, 0.82, 0.99
OVERRUN = 0.12  # after which a stage's work is dropped
STUDY = 0.9  # of its stage, since a study may run over
GAMES_A_SECOND = 15  # of the budget: the most for one trial, so that a small game ends early
PRACTICE = 4  # games for each that is asked of a trial
MOST_ACTIONS = 10_000
SHORT_GAME = 3000  # actions, after which a short play-test gives a game up
SLOW = 2  # seconds
URGENT = 6  # how many times its share a trial gets, if an open finding depends on it
MOST_HABITS = 4
USUAL = 0.75  # how often good players must follow a habit, for it to be tried as a strategy
FEWEST_STEPS, MOST_STEPS = 10, 300  # of a tree search


@attrs.define
class Stages:
    """The stages of a play-test. With `seconds` they go by the clock, and else by `games`."""

    evidence: Evidence
    runner: Runner
    seconds: float | None
    games: int | None
    skip: tuple[str, ...]
    stage: str = "Checking"
    _players: dict[tuple[str, bool], Bot] = attrs.Factory(dict)
    _most: int = MOST_ACTIONS

    def run(self) -> None:
        """Play it all, but for what the store has already."""
        store = self.evidence.store
        self._most = store.once(LONGEST, self._check)
        if any(store.results.get(CHECK, ())):
            return
        self.stage = "Learning"
        store.once("learned", self._learn)
        searcher, is_quick = store.once("searcher", self._searcher)
        self.stage = "Choosing a good player"
        good = store.once(GOOD, lambda: self._choose_good_player(searcher, is_quick))
        self.stage = "Watching good players"
        habits = store.once(HABITS, lambda: self._watch(good))
        self.stage = "Trying other ways to play"
        jobs = [*self._tables(good, 2), *self._trials(good, searcher, habits)]
        self._play(jobs, TRIED)
        if self.seconds:
            self.stage = "Settling what is still open"
            wanted = self._unsettled(good, habits)
            jobs = [
                job._replace(weight=URGENT * job.weight) if job.name in wanted else job
                for job in jobs
            ]
            self._play(jobs, SETTLED)

    def run_short(self) -> None:
        """Play only the trials that tell most, with the quickest player who thinks."""
        evidence, self._most = self.evidence, min(SHORT_GAME, self.evidence.rules.longest_game())
        has_greedy = self._can_play(GREEDY)
        good = GREEDY if has_greedy else f"mcts:iterations={FEWEST_STEPS}"
        evidence.store.add(GOOD, [good])
        # A rule that the good player passes by is still reached at random, which is also quick.
        self._play(self._tables(RANDOM), 0.15)
        self._play([self._job(good)], 0.5)
        jobs = [self._job(good), self._job(good, RANDOM)]
        if evidence.old:
            jobs.append(self._job(good, old=True))
        self._play(jobs, 1 - OVERRUN)

    def played(self) -> Iterator[Job]:
        """A job for each trial in the store, of as many games as that holds."""
        results = self.evidence.store.results
        (self._most,) = results.get(
            LONGEST, [min(MOST_ACTIONS, self.evidence.rules.longest_game())]
        )
        for name in filter(is_trial, results):
            players = name.removesuffix(OLD_RULES)
            odd, _, player = players.removeprefix("all ").rpartition(" against ")
            if player.endswith(FORECASTS):
                job = self._forecasts(player.removesuffix(f", {FORECASTS}"))
            else:
                job = self._job(player, odd or None, old=players != name)
            yield job._replace(most=len(results[name]))

    def check_job(self) -> Job:
        """The check of the laws."""
        return Job(CHECK, Check(self.evidence.rules, self.skip), 1)

    def _unsettled(self, good: str, habits: list[str]) -> set[str]:
        """The trials on which the findings that are still open depend."""
        trials = {
            "fair_seats": [label(good), label(RANDOM)],
            "skill_counts": [label(good, RANDOM)],
            "ignoring_loses": [label(good, IGNORANT), label(good, INFORMED, old=True)],
            "dominant_strategy": [label(good, f"{way} {each}") for each in habits for way in WAYS],
        }
        still_open = answers(self.evidence).unanswered
        return {name for finding in still_open for name in trials.get(finding, [label(good)])}

    @property
    def _size(self) -> int:
        return self.games or round(GAMES_A_SECOND * max(self.seconds or 0, 60))

    def _play(self, jobs: Sequence[Job], share: float) -> None:
        seconds = self.seconds or inf
        until, limit = share * seconds, min(share + OVERRUN, 1) * seconds
        self.evidence.store.fill(self.runner, jobs, until, limit, FEWEST)

    def _check(self) -> int:
        """Check the laws, and give a length after which a game is taken to be going round."""
        rules = self.evidence.rules
        self._most = min(MOST_ACTIONS, rules.longest_game())
        check = self.check_job()
        first = [job._replace(most=min(job.most, 50)) for job in self._tables(RANDOM)]
        try:
            self._play([check, *first], CHECKED)
        except SimulationError:
            self._play([check], LEARNED)  # which tells more of a crash
            if not any(self.evidence.store.results.get(CHECK, ())):
                raise
        games = [*self.evidence.games(RANDOM), *self.evidence.games(RANDOM, old=True)]
        return min(self._most, max(1000, 10 * max([g.length for g in games], default=self._most)))

    def _learn(self) -> bool:
        runner, sides = self.runner, self._sides()
        workers = max(1, runner.width // len(sides)) if runner.is_local else 1
        seconds = None
        if self.seconds:
            turns = ceil(len(sides) / runner.width)
            seconds = STUDY * (LEARNED * self.seconds - self.evidence.store.clock()) / turns
            seconds = min(max(1.0, seconds), 86_400)
        games = self.games and PRACTICE * self.games
        seed = self.evidence.seed % 2**63
        studies = [
            Job(STUDIES[old], Study(rules, seed, workers, seconds, games), 1)
            for old, rules in sides.items()
        ]
        self._play(studies, LEARNED)
        return True

    def _searcher(self) -> tuple[str, bool]:
        """The game's `strong` or else a tree search, and whether it could play many games."""
        rules = self.evidence.rules
        if "strong" in available(rules):
            with suppress(KingdomsError):
                Named("strong", (("iterations", 1),)).player(rules)
                return "strong:iterations=1", False
            return "strong", False
        length = fmean([game.length for game in self.evidence.games(RANDOM)] or [MOST_ACTIONS])
        steps = int(min(self._size / 10, MOST_STEPS, 4 * self._size / max(length, 1) ** 2))
        return f"mcts:iterations={max(steps, FEWEST_STEPS)}", steps >= FEWEST_STEPS

    def _choose_good_player(self, searcher: str, is_quick: bool) -> str:
        """The learner, unless another player who is quick enough surely beats it."""
        evidence = self.evidence
        names = [name for name in (LEARNER, GREEDY) if self._can_play(name)]
        if is_quick:
            names.append(searcher)
        first, *others = *names, RANDOM
        jobs = [self._job(first, other, part=0.25) for other in others]
        self._play(jobs, CHOSEN)
        if others and label(first, RANDOM) in evidence.store.faults:
            return others[0]
        measure, even = (evidence.edge, 0.5) if evidence.rules.players > 1 else (evidence.gain, 0)
        if even == 0:
            self._play([self._job(first, part=0.25)], CHOSEN)
        found = {other: measure(first, other) for other in others}
        better = {name: e.value for name, e in found.items() if e and is_above(e, even)}
        return max(better, key=better.__getitem__, default=first)

    def _watch(self, good: str) -> list[str]:
        """Watch good players, and name the habits that are worth trying as strategies."""
        evidence = self.evidence
        self._play([job._replace(most=job.most // 2 or 1) for job in self._tables(good)], WATCHED)
        now, before = (_counts(evidence.games(good, old=old)) for old in (False, True))
        new = kinds_of_action(evidence.rules) - kinds_of_action(evidence.old or evidence.rules)
        chosen = [habit for kind in sorted(new) if (habit := f"'{kind}'") in now]
        rates = {habit: kept / open_ for habit, (open_, kept) in now.items() if open_ >= FEWEST}
        # Of two names for one habit, the shorter is the plainer.
        for habit in sorted(rates, key=lambda habit: (-now[habit][1], len(habit), habit)):
            was_open, was_kept = before.get(habit, (0, 0))
            is_old = was_open >= FEWEST and was_kept / was_open > rates[habit] - 0.1
            if rates[habit] >= USUAL and not is_old and now[habit] not in map(now.get, chosen):
                chosen.append(habit)
        return chosen[:MOST_HABITS]

    def _trials(self, good: str, searcher: str, habits: list[str]) -> Iterator[Job]:
        evidence = self.evidence
        weak = [RANDOM, GREEDY] if self._can_play(GREEDY) else [RANDOM]
        for name in weak:
            if name != good:
                yield from self._tables(name, 0.4)
        ladder = [*weak, CARELESS]
        if self._can_play(LEARNER):
            ladder.append(LEARNER)
        for rung in ladder:
            if rung != good:
                yield self._job(good, rung, weight=0.6)
        if searcher != good:
            yield self._job(good, searcher, part=0.25)._replace(delay=SLOW)
            yield self._job(searcher, part=0.25, weight=1.5)._replace(delay=SLOW)
        if evidence.old:
            yield self._job(good, RANDOM, old=True, weight=0.4)
            yield self._job(good, IGNORANT, weight=1.5)
            yield self._job(good, INFORMED, old=True)
        for habit in habits:
            for way in WAYS:
                yield self._job(good, f"{way} {habit}", weight=2 / (len(habits) + 1))
        # Only the games that were watched count, so that a resumed run plays the same trials.
        watched = evidence.store.held_before(HABITS, label(good))
        games = evidence.games(good)[:watched] if watched >= FEWEST else []
        if evidence.rules.players > 1 and not scores_decide(games):
            job = self._forecasts(good)
            yield job._replace(delay=SLOW, most=max(self._size // 10, min(self._size, FEWEST)))

    def _forecasts(self, name: str) -> Job:
        evidence, player = self.evidence, self._player(name, False)
        trial = Trial(evidence.rules, evidence.seed, self._most, player, forecasts=True)
        return Job(label(f"{name}, {FORECASTS}"), trial, 0)

    def _tables(self, name: str, weight: float = 1) -> list[Job]:
        return [
            self._job(name, old=old, weight=weight / 2 if old else weight) for old in self._sides()
        ]

    def _sides(self) -> dict[bool, AnyRuleset]:
        """The rulesets, by whether each is the old one."""
        rules, old = self.evidence.rules, self.evidence.old
        return {False: rules, True: old} if old else {False: rules}

    def _job(
        self,
        name: str,
        odd: str | None = None,
        *,
        old: bool = False,
        part: float = 1,
        weight: float = 1,
    ) -> Job:
        evidence, player = self.evidence, self._player(name, old)
        trial = Trial(
            self._sides()[old],
            evidence.seed,
            self._most,
            player,
            self._odd_player(odd, name, old) if odd else None,
            None if old else evidence.old,
        )
        most = max(round(part * self._size), min(self._size, 4 * FEWEST))
        return Job(label(name, odd, old=old), trial, most, weight)

    def _odd_player(self, odd: str, among: str, old: bool) -> Bot:
        way, _, habit = odd.partition(" ")
        if odd == CARELESS:
            return Careless(self._player(among, old))
        if odd == IGNORANT:
            return Ignorant(self._player(among, True), self._sides()[True])
        if odd == INFORMED:
            return self._player(among, False)
        if way in WAYS:
            return Stubborn(self._player(among, old), habit, way == "always")
        return self._player(odd, old)

    def _can_play(self, name: str) -> bool:
        """Whether there is such a player for both rulesets."""
        if name == LEARNER:
            return all(self.evidence.study(old) for old in self._sides())
        return all(name in available(rules) for rules in self._sides().values())

    def _player(self, name: str, old: bool) -> Bot:
        if (name, old) not in self._players:
            plain, _, steps = name.partition(":iterations=")
            player: Bot = Named(plain, (("iterations", int(steps)),) if steps else ())
            if name == LEARNER and (studied := self.evidence.study(old)):
                player = Learner(studied)
            self._players[name, old] = player
        return self._players[name, old]


def _counts(games: Sequence[PlayedGame]) -> dict[str, tuple[int, int]]:
    """How often each habit was open, and how often it was followed."""
    open_, kept = Counter[str](), Counter[str]()
    for game in games:
        for habit, (could, did) in game.habits.items():
            open_[habit] += could
            kept[habit] += did
    return {habit: (open_[habit], kept[habit]) for habit in open_}
