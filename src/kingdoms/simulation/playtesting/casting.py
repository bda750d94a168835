"""Who plays a play-test's games: its good player, a hasty one, a searcher and a learner."""

from contextlib import suppress
from statistics import fmean

import attrs

from kingdoms.bots.named import Named, available
from kingdoms.core.errors import KingdomsError
from kingdoms.running.schedule import Job
from kingdoms.simulation.playtesting import questions
from kingdoms.simulation.playtesting.evidence import (
    FEWEST,
    GREEDY,
    HASTY,
    LEARNER,
    RANDOM,
    STUDIES,
    Evidence,
    Lineup,
    is_above,
)
from kingdoms.simulation.playtesting.preparation import Study
from kingdoms.simulation.playtesting.timetable import (
    CHOOSING,
    FOR_SEATS,
    GLANCE,
    SEATING,
    SHARPENING,
    STUDYING,
    WATCHED,
    Timetable,
)

STUDY = 0.9  # of its stage, since a study may run over
QUICKER = 0.85  # of a good player's time, that a hasty one may take
PRACTICE = 4  # games for each that is asked of a trial
MOST_PRACTICE = 1500  # games, so that a small game ends early
AMPLE = 4  # times the seconds that those should take, to play them with no clock
UNAIDED = 15  # about how many random games take as long as one of a learner who has no searcher
GAMES_A_SECOND = 4  # for each worker: the pace that sets the size of a tree search
FEWEST_STEPS, MOST_STEPS = 10, 300  # of a tree search


@attrs.frozen
class Casting:
    """It tries the players out, and lets one learn."""

    evidence: Evidence
    time: Timetable

    def searcher(self) -> tuple[str, bool]:
        """The game's `strong` or else a tree search, and whether it may play many games."""
        time, rules = self.time, self.evidence.rules
        if "strong" in available(rules):
            with suppress(KingdomsError):
                Named("strong", (("iterations", 1),)).player(rules)
                return "strong:iterations=1", bool(time.seconds)
            return "strong", False
        lengths = [game.length for game in self.evidence.games(RANDOM)] or [time.lineups.most]
        size = 0 if self.evidence.is_short else time.games or GAMES_A_SECOND * time.work(1)
        steps = int(min(size / 10, MOST_STEPS, 4 * size / max(fmean(lengths), 1) ** 2))
        return f"mcts:iterations={max(steps, FEWEST_STEPS)}", steps >= FEWEST_STEPS

    def good_player(self, searcher: str, is_quick: bool) -> str:
        """`greedy` or else a learner, unless another who can be afforded surely beats it."""
        evidence, time = self.evidence, self.time
        has_greedy = time.lineups.can_play(GREEDY)
        if evidence.is_short:
            return GREEDY if has_greedy else searcher
        names = [GREEDY] * has_greedy + [searcher] * (is_quick or not has_greedy)
        if evidence.games(GREEDY) and not time.is_affordable(GREEDY):  # nor then is a searcher
            names = [GREEDY]
        time.play([time.job(Lineup(name), 12, 0) for name in names], GLANCE, fewest=2)
        if not has_greedy:
            self.learn(searcher)
        if time.lineups.can_play(LEARNER):
            names.insert(0, LEARNER)
            time.play([time.job(Lineup(LEARNER), 12, 0)], GLANCE, fewest=2)
        affordable = [*filter(time.is_affordable, names)]
        first, *others = *(affordable or [min(names, key=time.cost)]), RANDOM
        games = 128 * evidence.rules.players if others[1:] else 2 * FEWEST
        time.play([time.job(Lineup(first, other), games, 0.25) for other in others], CHOOSING)
        if Lineup(first, RANDOM).name in evidence.store.faults:
            return others[0]
        found = {other: evidence.edge(first, other) for other in others}
        better = {name: e.value for name, e in found.items() if e and is_above(e, questions.EVEN)}
        best = max(better, key=better.__getitem__, default=first)
        return self._pupil_or_random(searcher) if best == RANDOM and has_greedy else best

    def _pupil_or_random(self, searcher: str) -> str:
        """The rule has turned `greedy` into a bad player, so a bot must learn it."""
        self.learn(searcher)
        if not self.time.lineups.can_play(LEARNER):
            return RANDOM
        self.time.play([self.time.job(Lineup(LEARNER, RANDOM), WATCHED // 2, 0.25)], CHOOSING)
        edge = self.evidence.edge(LEARNER, RANDOM)
        return LEARNER if edge and edge.value < questions.EVEN else RANDOM

    def quick_player(self) -> str:
        """The good player, unless the seats alone would take too long and a hasty one helps."""
        time, good = self.time, self.evidence.good
        if not self.evidence.old or FOR_SEATS * time.cost(good) <= time.work(SEATING):
            return good
        store, lineup = self.evidence.store, Lineup(HASTY)
        # Each worker's first game is slow, for all that it has yet to look up.
        time.play([time.job(lineup, 2 * time.runner.width)], GLANCE, fewest=2)
        games, seconds = store.count(lineup.name), store.seconds[lineup.name]
        time.play([time.job(lineup, games + 32)], SHARPENING, fewest=games + 4)
        games, seconds = store.count(lineup.name) - games, store.seconds[lineup.name] - seconds
        return HASTY if seconds < QUICKER * games * time.cost(good) else good

    def learners_cost(self, searcher: str) -> float:
        """About how many seconds a game of practice takes."""
        cost = self.time.cost
        return cost(searcher) if "strong" in searcher else UNAIDED * cost(RANDOM)

    def learn(self, searcher: str) -> None:
        """Study the new rules and, only if that made a better player, the old."""
        store, stage, self.time.stage = self.evidence.store, self.time.stage, "Learning"
        store.once("learned", lambda: self._study(False, searcher))
        studied = self.evidence.study()
        if self.evidence.old and studied and studied.is_pupil:
            store.once("learned, old rules", lambda: self._study(True, searcher))
        self.time.stage = stage

    def _study(self, old: bool, searcher: str) -> bool:
        time = self.time
        runner, seconds, games = time.runner, None, time.games and PRACTICE * time.games
        workers = runner.width if runner.is_local else 1
        if old and "strong" in searcher:
            games = None  # the teacher knows the old rules already
        elif time.seconds:
            seconds = STUDY * min(STUDYING, time.left() / 3) * time.seconds
            seconds = min(max(1.0, seconds), 86_400)
            if AMPLE * MOST_PRACTICE * self.learners_cost(searcher) < seconds * workers:
                seconds, games = None, MOST_PRACTICE
        study = Study(time.lineups.sides[old], self.evidence.seed % 2**63, workers, seconds, games)
        time.play([Job(STUDIES[old], study, 1)], STUDYING)
        return True
