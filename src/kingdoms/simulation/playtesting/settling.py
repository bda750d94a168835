"""The rounds of a play-test, which give its time to the questions that are still open."""

from collections.abc import Iterator, Sequence
from math import inf

import attrs

from kingdoms.core.makeup import has_rivals
from kingdoms.running.schedule import Job
from kingdoms.simulation.playtesting import items, questions
from kingdoms.simulation.playtesting.evidence import IGNORANT, RANDOM, Evidence, Lineup
from kingdoms.simulation.playtesting.timetable import (
    COMPARING,
    GLANCE,
    PLANNING,
    ROUND,
    SHARPENING,
    VALUING,
    WATCHED,
    Timetable,
)
from kingdoms.simulation.statistics import looks


@attrs.frozen
class Settling:
    """It asks each question for its next look."""

    evidence: Evidence
    time: Timetable

    def settle(self, planners: Sequence[str]) -> None:
        """Play in rounds, each for the questions that the last left open."""
        self.time.stage = "Settling the questions"
        store = self.evidence.store
        while self.time.left() > 0:
            jobs = [
                job
                for job in self._wanted(planners)
                if store.count(job.name) < job.most and job.name not in store.faults
            ]
            before = [store.count(job.name) for job in jobs]
            self.time.play(jobs, ROUND, fewest=0)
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
        is_spare = needed < self.time.work(self.time.left() - ROUND) or not needed
        if is_spare:
            yield from self._old_seats()
        if store.seconds[items.JOB] < self.time.work(VALUING if is_spare else ROUND / 2):
            player = self.time.lineups.player(evidence.quick)
            yield from items.jobs(evidence, player, self.time.lineups.most, self.time.games)

    def _old_seats(self) -> Iterator[Job]:
        """If the seats are uneven, as many games of the old rules show whether that is new."""
        evidence, lineup = self.evidence, Lineup(self.evidence.good, old=True)
        if self.time.seconds and evidence.old and has_rivals(evidence.rules):
            _, ruling = questions.seats(evidence, evidence.quick)
            is_uneven = ruling.is_final and not ruling.found
            if is_uneven and evidence.store.seconds[lineup.name] < self.time.work(COMPARING):
                yield self.time.lineups.job(lineup, ruling.deals, 0.5)

    def _rulings(self, planners: Sequence[str]) -> Iterator[tuple[questions.Ruling, float]]:
        """Each question that is worth games, with its claim on the time."""
        evidence, good = self.evidence, self.evidence.good
        if has_rivals(evidence.rules):
            yield questions.seats(evidence, evidence.quick)[1], 2
        if good == RANDOM:
            return
        yield questions.skill(evidence), 0.5
        if evidence.is_unseen:
            return
        for name in planners if evidence.old and not evidence.is_only_match else ():
            spent = evidence.store.seconds[Lineup(name, IGNORANT).name]
            if name == good or spent < self.time.work(PLANNING):
                yield questions.ignoring(evidence, name), 2
        habits = questions.strategies(evidence).values()
        is_found = self.time.seconds and any(each.found and each.is_final for each in habits)
        for ruling in habits:
            if ruling.is_final or not (is_found and ruling.deals):
                yield ruling, 1 / len(habits)

    def _next(self, ruling: questions.Ruling, weight: float) -> Iterator[Job]:
        """A question's trials, up to its next look."""
        store = self.evidence.store
        if any(each.name in store.faults for each in ruling.lineups):
            return
        if self.time.games:
            yield from (
                self.time.lineups.job(each, self.time.games, weight) for each in ruling.lineups
            )
            return
        deals = looks.next_look(ruling.deals, ruling.enough)
        if ruling.is_final:
            cost = sum(store.cost(each.name) or inf for each in ruling.lineups)
            deals = looks.next_look(ruling.deals)
            is_slow = self.evidence.quick != self.evidence.good
            spare = self.time.work(GLANCE if is_slow else SHARPENING)
            if ruling.enough or deals > WATCHED or deals * cost > spare:
                return
        for each in ruling.lineups:
            yield self.time.lineups.job(each, deals, weight)
