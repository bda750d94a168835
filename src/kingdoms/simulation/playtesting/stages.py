"""Which games a play-test plays, and in what order."""

from collections.abc import Iterator, Sequence

from kingdoms.core.makeup import has_rivals
from kingdoms.running.runner import Runner
from kingdoms.running.schedule import Job
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.playtesting import items, questions
from kingdoms.simulation.playtesting.casting import Casting
from kingdoms.simulation.playtesting.evidence import (
    CARELESS,
    CHECK,
    FEW_LESSONS,
    FEWEST,
    FORECASTS,
    GOOD,
    GREEDY,
    HABITS,
    IGNORANT,
    LEARNER,
    LONGEST,
    QUICK,
    RANDOM,
    SEARCHER,
    Evidence,
    Lineup,
    is_trial,
    is_unpaired,
    scores_decide,
)
from kingdoms.simulation.playtesting.habits import worth_trying
from kingdoms.simulation.playtesting.lineups import Lineups
from kingdoms.simulation.playtesting.preparation import Check
from kingdoms.simulation.playtesting.settling import Settling
from kingdoms.simulation.playtesting.timetable import (
    CHECKING,
    CHOOSING,
    FOR_SEATS,
    GLANCE,
    LOOKING_ROUND,
    OVERRUN,
    STUDYING,
    WATCHED,
    WATCHING,
    Timetable,
)

FINISHED = "finished"
MOST_ACTIONS = 10_000
SHORT_GAME = 3000  # actions, after which a short play-test gives a game up
SLOW = 2  # seconds


class Stages:
    """The stages of a play-test. It leaves out the laws in `skip`."""

    def __init__(
        self,
        evidence: Evidence,
        runner: Runner,
        seconds: float | None,
        games: int | None,
        skip: tuple[str, ...],
    ) -> None:
        most = min(SHORT_GAME if evidence.is_short else MOST_ACTIONS, evidence.rules.longest_game())
        self.evidence, self.skip = evidence, skip
        self._lineups = Lineups(evidence, most)
        self.time = Timetable(evidence, self._lineups, runner, seconds, games)
        self._casting, self._settling = Casting(evidence, self.time), Settling(evidence, self.time)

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
        self.time.stage = "Choosing a good player"
        searcher, is_quick = store.once(SEARCHER, self._casting.searcher)
        good = store.once(GOOD, lambda: self._casting.good_player(searcher, is_quick))
        self.time.stage = "Watching good players"
        store.once(HABITS, self._watch)
        is_slow = store.once(QUICK, self._casting.quick_player) != good
        share = GLANCE if is_slow else LOOKING_ROUND
        self.time.play([*self._round_about(searcher)], share, fewest=0)
        self._settling.settle([good])
        if not evidence.is_short:
            self._ask_planners(searcher)
        if self.time.seconds:
            store.add(FINISHED, [self.time.seconds])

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
        if self.time.seconds:  # of which the command takes a little to start
            return bool(max(store.results.get(FINISHED, [0])) > (1 - OVERRUN) * self.time.seconds)
        duels = [name for name in store.results if is_trial(name) and Lineup.of(name).odd]
        is_earlier = bool(duels) and all(map(is_unpaired, duels))
        return is_earlier and store.count(Lineup(self.evidence.good).name) >= (self.time.games or 0)

    def _longest(self) -> int:
        """A length after which a game is taken to be going round."""
        evidence, most = self.evidence, self._lineups.most
        self._play_or_check(self.time.tables(RANDOM, 64, 0.25), GLANCE)
        games = [*evidence.games(RANDOM), *evidence.games(RANDOM, old=True)]
        return min(most, max(1000, 10 * max([game.length for game in games], default=most)))

    def _check(self) -> None:
        """Check the laws on one worker, while the others make a start."""
        if CHECK not in self.evidence.store.results:
            games = [self.time.job(Lineup(GREEDY), 64, 0)] * self._lineups.can_play(GREEDY)
            self._play_or_check([self.check_job(), *games], CHECKING)

    def _play_or_check(self, jobs: Sequence[Job], share: float) -> None:
        """If the rules crash, the check tells more of it."""
        try:
            self.time.play(jobs, share)
        except SimulationError:
            if not self.evidence.is_short:
                self.time.play([self.check_job()], CHECKING)
            if not any(self.evidence.store.results.get(CHECK, ())):
                raise

    def _watch(self) -> list[str]:
        self.time.play(self.time.tables(self.evidence.good, WATCHED // 2, 0.5), WATCHING)
        return worth_trying(self.evidence)

    def _round_about(self, searcher: str) -> Iterator[Job]:
        """The trials that fill out the report, and on which no question waits."""
        evidence, good = self.evidence, self.evidence.good
        yield from self.time.tables(good, WATCHED)
        yield self.time.job(Lineup(RANDOM), FOR_SEATS)
        if evidence.is_short:
            return
        others = [
            name for name in (GREEDY, LEARNER) if name != good and self._lineups.can_play(name)
        ]
        for name in others:
            yield self.time.job(Lineup(name), WATCHED)
        for name in *others, CARELESS:
            yield self.time.job(Lineup(good, name), WATCHED)
        if searcher != good:
            for lineup in Lineup(good, searcher), Lineup(searcher):
                job = self.time.job(lineup, 4 * FEWEST, 0.25)
                yield job._replace(delay=SLOW * bool(self.time.games))
        if evidence.old:
            yield self.time.job(Lineup(good, RANDOM, old=True), WATCHED)
        # Only the games that were watched count, so that a resumed run plays the same trials.
        watched = evidence.store.held_before(HABITS, Lineup(good).name)
        games = evidence.games(good)[:watched] if watched >= FEWEST else []
        if has_rivals(evidence.rules) and not scores_decide(games):
            yield self.time.job(Lineup(f"{good}, {FORECASTS}"), 4 * FEWEST, 0.1)

    def _ask_planners(self, searcher: str) -> None:
        """If good players gain nothing by the rule, ask a searcher, and then a bot that learns."""
        evidence, planners = self.evidence, [self.evidence.good]
        has_something_to_learn = not (evidence.is_unseen or evidence.is_only_setup)

        def is_missed() -> bool:
            is_asked = evidence.old and evidence.duels(evidence.good, IGNORANT)
            gains = (questions.ignoring(evidence, name).found for name in planners)
            return bool(is_asked) and has_something_to_learn and not any(gains)

        if evidence.good == LEARNER:
            return
        if is_missed() and "strong" in searcher and searcher != evidence.good:
            planners.append(searcher)
            self._settling.settle(planners)
        practice = self.time.work(min(STUDYING, self.time.left() / 3))
        if is_missed() and FEW_LESSONS * self._casting.learners_cost(searcher) <= practice:
            self._casting.learn(searcher)
            if self._lineups.can_play(LEARNER):
                lineups = Lineup(LEARNER), Lineup(evidence.good, LEARNER)
                self.time.play([self.time.job(each, WATCHED // 2) for each in lineups], CHOOSING)
                self._settling.settle([evidence.good, LEARNER])
