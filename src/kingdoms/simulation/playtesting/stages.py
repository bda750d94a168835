"""Which games a play-test plays, in what order, and how long it gives to each."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import ceil, inf
from statistics import fmean

import attrs

from kingdoms.bots.named import Named, available
from kingdoms.core.errors import KingdomsError
from kingdoms.core.makeup import one_game
from kingdoms.running.runner import Runner
from kingdoms.running.schedule import Job
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.playtesting import items, questions
from kingdoms.simulation.playtesting.evidence import (
    CARELESS,
    CHECK,
    FEW_LESSONS,
    FEWEST,
    FORECASTS,
    GOOD,
    GREEDY,
    HABITS,
    HASTY,
    IGNORANT,
    LEARNER,
    LONGEST,
    QUICK,
    RANDOM,
    SEARCHER,
    STUDIES,
    Evidence,
    Lineup,
    is_above,
    is_trial,
    is_unpaired,
    scores_decide,
    sides,
)
from kingdoms.simulation.playtesting.habits import worth_trying
from kingdoms.simulation.playtesting.lineups import Lineups
from kingdoms.simulation.playtesting.preparation import Check, Study
from kingdoms.simulation.statistics import looks

# The most that each stage may have, as a share of the time. The questions have all the rest.
CHECKING, CHOOSING, WATCHING, LOOKING_ROUND, STUDYING = 0.2, 0.04, 0.04, 0.05, 0.25
PLANNING = 0.2  # for a slower player's trial of what the rule is worth
SEATING = 0.4  # for the question of the seats, beyond which a hasty player is tried
VALUING = 0.3  # for the worth of each card, tile or other choice
SHARPENING = 0.02  # for more games of a question that is settled, to give its size
GLANCE = 0.01  # for timing a player
ROUND = 0.08  # after which the time is shared out again
OVERRUN = 0.12  # after which a stage's work is dropped
LAST = 0.98  # by which the last game is begun
STUDY = 0.9  # of its stage, since a study may run over

FINISHED = "finished"
NEEDED = 8000  # games of the good player, to settle every question
FOR_SEATS = 2048  # of those
QUICKER = 0.85  # of a good player's time, that a hasty one may take
WATCHED = 256  # games
PRACTICE = 4  # games for each that is asked of a trial
MOST_PRACTICE = 1500  # games, so that a small game ends early
AMPLE = 4  # times the seconds that those should take, to play them with no clock
UNAIDED = 15  # about how many random games take as long as one of a learner who has no searcher
MOST_ACTIONS = 10_000
SHORT_GAME = 3000  # actions, after which a short play-test gives a game up
SLOW = 2  # seconds
GAMES_A_SECOND = 4  # for each worker: the pace that sets the size of a tree search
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
    _lineups: Lineups = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        most = SHORT_GAME if self.evidence.is_short else MOST_ACTIONS
        self._lineups = Lineups(self.evidence, min(most, self.evidence.rules.longest_game()))

    def run(self) -> None:
        """Play it all, but for what the store has already."""
        evidence, store = self.evidence, self.evidence.store
        if self._is_finished():
            return
        self._lineups.most = store.once(LONGEST, self._longest)
        if not evidence.is_short and GOOD not in store.results:
            self._check()
        if any(store.results.get(CHECK, ())):
            return
        self.stage = "Choosing a good player"
        searcher, is_quick = store.once(SEARCHER, self._searcher)
        good = store.once(GOOD, lambda: self._choose_good_player(searcher, is_quick))
        self.stage = "Watching good players"
        store.once(HABITS, self._watch)
        is_slow = store.once(QUICK, self._choose_quick_player) != good
        self._play([*self._round_about(searcher)], GLANCE if is_slow else LOOKING_ROUND, fewest=0)
        self._settle([good])
        if not evidence.is_short:
            self._ask_planners(searcher)
        if self.seconds:
            store.add(FINISHED, [self.seconds])

    def played(self) -> Iterator[Job]:
        """A job for each trial in the store that can be added to, of as many games as it holds."""
        store = self.evidence.store
        (self._lineups.most,) = store.results.get(LONGEST, [self._lineups.most])
        for name in store.results:
            if is_trial(name) and not is_unpaired(name):
                yield self._lineups.job(Lineup.of(name), store.count(name))
            elif name == items.JOB:
                player = self._lineups.player(self.evidence.quick)
                work = items.work(name, self.evidence, player, self._lineups.most)
                yield Job(name, work, store.count(name))

    def check_job(self) -> Job:
        """The check of the laws."""
        return Job(CHECK, Check(self.evidence.rules, self.skip), 1)

    def _is_finished(self) -> bool:
        """Whether a log has all that is asked for."""
        store = self.evidence.store
        if self.seconds:  # of which the command takes a little to start
            return bool(max(store.results.get(FINISHED, [0])) > (1 - OVERRUN) * self.seconds)
        duels = [name for name in store.results if is_trial(name) and Lineup.of(name).odd]
        is_earlier = bool(duels) and all(map(is_unpaired, duels))
        return is_earlier and store.count(Lineup(self.evidence.good).name) >= (self.games or 0)

    # Time

    def _play(self, jobs: Sequence[Job], share: float, fewest: int = FEWEST) -> None:
        store, seconds = self.evidence.store, self.seconds or inf
        until = min(store.clock() + share * seconds, LAST * seconds)
        store.fill(self.runner, jobs, until, min(until + OVERRUN * seconds, seconds), fewest)

    def _work(self, share: float) -> float:
        """The workers' seconds in a share of the time."""
        return share * (self.seconds or inf) * self.runner.width

    def _left(self) -> float:
        """The share of the time that is left."""
        return LAST - self.evidence.store.clock() / (self.seconds or inf)

    def _cost(self, player: str) -> float:
        """The seconds that one of its games takes. With no clock, nothing may depend on that."""
        return (self.evidence.store.cost(Lineup(player).name) or inf) if self.seconds else 0

    def _is_affordable(self, player: str) -> bool:
        """Whether there is time for it to settle every question."""
        return NEEDED * self._cost(player) <= self._work(self._left())

    def _job(self, lineup: Lineup, games: int, part: float = 1, weight: float = 1) -> Job:
        """A trial of so many games or, with no clock, of a part of those that were asked for."""
        if self.games:
            games = max(round(part * self.games), min(self.games, 4 * FEWEST))
        deals = ceil(games / self.evidence.rules.players) if lineup.odd else games
        return self._lineups.job(lineup, deals, weight)

    def _tables(self, player: str, games: int, part: float = 1) -> list[Job]:
        lineups = [Lineup(player, old=old) for old in self._lineups.sides]
        return [self._job(each, games, part, 0.5 if each.old else 1) for each in lineups]

    # Getting ready

    def _longest(self) -> int:
        """A length after which a game is taken to be going round."""
        evidence, most = self.evidence, self._lineups.most
        self._play_or_check(self._tables(RANDOM, 64, 0.25), GLANCE)
        games = [*evidence.games(RANDOM), *evidence.games(RANDOM, old=True)]
        return min(most, max(1000, 10 * max([game.length for game in games], default=most)))

    def _check(self) -> None:
        """Check the laws on one worker, while the others make a start."""
        if CHECK not in self.evidence.store.results:
            games = [self._job(Lineup(GREEDY), 64, 0)] * self._lineups.can_play(GREEDY)
            self._play_or_check([self.check_job(), *games], CHECKING)

    def _play_or_check(self, jobs: Sequence[Job], share: float) -> None:
        """If the rules crash, the check tells more of it."""
        try:
            self._play(jobs, share)
        except SimulationError:
            if not self.evidence.is_short:
                self._play([self.check_job()], CHECKING)
            if not any(self.evidence.store.results.get(CHECK, ())):
                raise

    def _searcher(self) -> tuple[str, bool]:
        """The game's `strong` or else a tree search, and whether it may play many games."""
        rules = self.evidence.rules
        if "strong" in available(rules):
            with suppress(KingdomsError):
                Named("strong", (("iterations", 1),)).player(rules)
                return "strong:iterations=1", bool(self.seconds)
            return "strong", False
        length = fmean([game.length for game in self.evidence.games(RANDOM)] or [MOST_ACTIONS])
        size = 0 if self.evidence.is_short else self.games or GAMES_A_SECOND * self._work(1)
        steps = int(min(size / 10, MOST_STEPS, 4 * size / max(length, 1) ** 2))
        return f"mcts:iterations={max(steps, FEWEST_STEPS)}", steps >= FEWEST_STEPS

    def _choose_good_player(self, searcher: str, is_quick: bool) -> str:
        """`greedy` or else a learner, unless another who can be afforded surely beats it."""
        evidence, has_greedy = self.evidence, self._lineups.can_play(GREEDY)
        if evidence.is_short:
            return GREEDY if has_greedy else searcher
        names = [GREEDY] * has_greedy + [searcher] * (is_quick or not has_greedy)
        if evidence.games(GREEDY) and not self._is_affordable(GREEDY):  # nor then is a searcher
            names = [GREEDY]
        self._play([self._job(Lineup(name), 12, 0) for name in names], GLANCE, fewest=2)
        if not has_greedy:
            self._learn(searcher)
        if self._lineups.can_play(LEARNER):
            names.insert(0, LEARNER)
            self._play([self._job(Lineup(LEARNER), 12, 0)], GLANCE, fewest=2)
        affordable = [*filter(self._is_affordable, names)]
        first, *others = *(affordable or [min(names, key=self._cost)]), RANDOM
        games = 128 * evidence.rules.players if others[1:] else 2 * FEWEST
        self._play([self._job(Lineup(first, other), games, 0.25) for other in others], CHOOSING)
        if Lineup(first, RANDOM).name in evidence.store.faults:
            return others[0]
        found = {other: evidence.edge(first, other) for other in others}
        better = {name: e.value for name, e in found.items() if e and is_above(e, questions.EVEN)}
        return max(better, key=better.__getitem__, default=first)

    def _watch(self) -> list[str]:
        self._play(self._tables(self.evidence.good, WATCHED // 2, 0.5), WATCHING)
        return worth_trying(self.evidence)

    def _choose_quick_player(self) -> str:
        """The good player, unless the seats alone would take too long and a hasty one helps."""
        good = self.evidence.good
        if not self.evidence.old or FOR_SEATS * self._cost(good) <= self._work(SEATING):
            return good
        store, lineup = self.evidence.store, Lineup(HASTY)
        # Each worker's first game is slow, for all that it has yet to look up.
        self._play([self._job(lineup, 2 * self.runner.width)], GLANCE, fewest=2)
        games, seconds = store.count(lineup.name), store.seconds[lineup.name]
        self._play([self._job(lineup, games + 32)], SHARPENING, fewest=games + 4)
        games, seconds = store.count(lineup.name) - games, store.seconds[lineup.name] - seconds
        return HASTY if seconds < QUICKER * games * self._cost(good) else good

    def _round_about(self, searcher: str) -> Iterator[Job]:
        """The trials that fill out the report, and on which no question waits."""
        evidence, good = self.evidence, self.evidence.good
        yield from self._tables(good, WATCHED)
        yield self._job(Lineup(RANDOM), FOR_SEATS)
        if evidence.is_short:
            return
        others = [
            name for name in (GREEDY, LEARNER) if name != good and self._lineups.can_play(name)
        ]
        for name in others:
            yield self._job(Lineup(name), WATCHED)
        for name in *others, CARELESS:
            yield self._job(Lineup(good, name), WATCHED)
        if searcher != good:
            for lineup in Lineup(good, searcher), Lineup(searcher):
                yield self._job(lineup, 4 * FEWEST, 0.25)._replace(delay=SLOW * bool(self.games))
        if evidence.old:
            yield self._job(Lineup(good, RANDOM, old=True), WATCHED)
        # Only the games that were watched count, so that a resumed run plays the same trials.
        watched = evidence.store.held_before(HABITS, Lineup(good).name)
        games = evidence.games(good)[:watched] if watched >= FEWEST else []
        if evidence.rules.players > 1 and not scores_decide(games):
            yield self._job(Lineup(f"{good}, {FORECASTS}"), 4 * FEWEST, 0.1)

    # Learning

    def _has_something_to_learn(self) -> bool:
        """Whether a bot that plays the old rules well may have to play these otherwise."""
        evidence = self.evidence
        is_match = evidence.old == one_game(evidence.rules)  # no bot heeds the standings
        return not (evidence.is_unseen or evidence.is_only_setup or is_match)

    def _learners_cost(self, searcher: str) -> float:
        """About how many seconds a game of practice takes."""
        return self._cost(searcher) if "strong" in searcher else UNAIDED * self._cost(RANDOM)

    def _learn(self, searcher: str) -> None:
        """Study the new rules and, only if that made a better player, the old."""
        store, stage, self.stage = self.evidence.store, self.stage, "Learning"
        store.once("learned", lambda: self._study(False, searcher))
        studied = self.evidence.study()
        if self.evidence.old and studied and studied.is_pupil:
            store.once("learned, old rules", lambda: self._study(True, searcher))
        self.stage = stage

    def _study(self, old: bool, searcher: str) -> bool:
        runner, seconds, games = self.runner, None, self.games and PRACTICE * self.games
        workers = runner.width if runner.is_local else 1
        if old and "strong" in searcher:
            games = None  # the teacher knows the old rules already
        elif self.seconds:
            seconds = STUDY * min(STUDYING, self._left() / 3) * self.seconds
            seconds = min(max(1.0, seconds), 86_400)
            if AMPLE * MOST_PRACTICE * self._learners_cost(searcher) < seconds * workers:
                seconds, games = None, MOST_PRACTICE
        study = Study(self._lineups.sides[old], self.evidence.seed % 2**63, workers, seconds, games)
        self._play([Job(STUDIES[old], study, 1)], STUDYING)
        return True

    # The questions

    def _settle(self, planners: Sequence[str]) -> None:
        """Play in rounds, each for the questions that the last left open."""
        self.stage = "Settling the questions"
        store = self.evidence.store
        while self._left() > 0:
            jobs = [
                job
                for job in self._wanted(planners)
                if store.count(job.name) < job.most and job.name not in store.faults
            ]
            before = [store.count(job.name) for job in jobs]
            self._play(jobs, ROUND, fewest=0)
            if before == [store.count(job.name) for job in jobs]:
                return

    def _wanted(self, planners: Sequence[str]) -> Iterator[Job]:
        evidence, store = self.evidence, self.evidence.store
        rulings = [*self._rulings(planners)]
        for ruling, weight in rulings:
            yield from self._next(ruling, weight)
        if evidence.is_unseen or evidence.good == RANDOM or not evidence.games(evidence.good):
            return
        # The choices get one round at least, and after that what the questions can spare.
        needed = sum(
            (ruling.enough - store.count(each.name)) * (store.cost(each.name) or 0)
            for ruling, _ in rulings
            for each in ruling.lineups
            if ruling.enough and not ruling.is_final
        )
        is_spare = needed < self._work(self._left() - ROUND) or not needed
        if store.seconds[items.JOB] < self._work(VALUING if is_spare else ROUND / 2):
            player = self._lineups.player(evidence.quick)
            yield from items.jobs(evidence, player, self._lineups.most, self.games)

    def _rulings(self, planners: Sequence[str]) -> Iterator[tuple[questions.Ruling, float]]:
        """Each question that is worth games, with its claim on the time."""
        evidence, good = self.evidence, self.evidence.good
        if len(sides(evidence.rules)) > 1:
            yield questions.seats(evidence, evidence.quick)[1], 2
        if good == RANDOM:
            return
        yield questions.skill(evidence), 0.5
        if evidence.is_unseen:
            return
        for name in planners if evidence.old else ():
            spent = evidence.store.seconds[Lineup(name, IGNORANT).name]
            if name == good or spent < self._work(PLANNING):
                yield questions.ignoring(evidence, name), 2
        habits = questions.strategies(evidence).values()
        is_found = self.seconds and any(each.found and each.is_final for each in habits)
        for ruling in habits:
            if ruling.is_final or not (is_found and ruling.deals):
                yield ruling, 1 / len(habits)

    def _next(self, ruling: questions.Ruling, weight: float) -> Iterator[Job]:
        """A question's trials, up to its next look."""
        store = self.evidence.store
        if any(each.name in store.faults for each in ruling.lineups):
            return
        if self.games:
            yield from (self._lineups.job(each, self.games, weight) for each in ruling.lineups)
            return
        deals = looks.next_look(ruling.deals, ruling.enough)
        if ruling.is_final:
            cost = sum(store.cost(each.name) or inf for each in ruling.lineups)
            deals = looks.next_look(ruling.deals)
            is_slow = self.evidence.quick != self.evidence.good
            spare = self._work(GLANCE if is_slow else SHARPENING)
            if ruling.enough or deals > WATCHED or deals * cost > spare:
                return
        for each in ruling.lineups:
            yield self._lineups.job(each, deals, weight)

    def _ask_planners(self, searcher: str) -> None:
        """If good players gain nothing by the rule, ask a searcher, and then a bot that learns."""
        evidence, planners = self.evidence, [self.evidence.good]

        def is_missed() -> bool:
            is_asked = evidence.old and evidence.duels(evidence.good, IGNORANT)
            gains = (questions.ignoring(evidence, name).found for name in planners)
            return bool(is_asked) and self._has_something_to_learn() and not any(gains)

        if evidence.good == LEARNER:
            return
        if is_missed() and "strong" in searcher and searcher != evidence.good:
            planners.append(searcher)
            self._settle(planners)
        practice = self._work(min(STUDYING, self._left() / 3))
        if is_missed() and FEW_LESSONS * self._learners_cost(searcher) <= practice:
            self._learn(searcher)
            if self._lineups.can_play(LEARNER):
                lineups = Lineup(LEARNER), Lineup(evidence.good, LEARNER)
                self._play([self._job(each, WATCHED // 2) for each in lineups], CHOOSING)
                self._settle([evidence.good, LEARNER])
