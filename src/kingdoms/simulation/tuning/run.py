"""Searching some options for an aim, and confirming the answer on fresh deals."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from importlib import import_module
from math import inf
from typing import Any

import attrs

from kingdoms.bots.learning.learned import Learned
from kingdoms.bots.named import Named
from kingdoms.core.chance import generator
from kingdoms.core.declaring.options import Scalar
from kingdoms.core.errors import KingdomsError, RulesetError
from kingdoms.core.protocol import AnyRuleset, Bot, Ruleset
from kingdoms.core.stacking.building import Rules, as_ruleset
from kingdoms.core.support.words import listing, plural
from kingdoms.running.checks import count
from kingdoms.running.extras import require
from kingdoms.running.runner import Runner
from kingdoms.running.schedule import Job
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.matchup import Matchup, Measure, checked_measures, make_matchup
from kingdoms.simulation.playtesting.evidence import FEWEST, is_above
from kingdoms.simulation.playtesting.players import Learner
from kingdoms.simulation.playtesting.run import MINUTES, MOST_GAMES, progress_of, seconds_for
from kingdoms.simulation.playtesting.store import ResultStore
from kingdoms.simulation.reports.wording import title_of
from kingdoms.simulation.seeds import seed_for
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.intervals import less
from kingdoms.simulation.tuning.aims import SIGHTINGS, Aim, read_aim
from kingdoms.simulation.tuning.report import Tuning, result_line, verdict_on

Settings = dict[str, Scalar]

MOST_TRIALS = 10_000
GAMES_A_SECOND = 2  # of the budget: the most for one setting in the search
FINALISTS = 4
# For each round: the share of the time by which it is over, and its games for one of the search's.
ROUNDS = {"Searching": (0.5, 1), "Comparing the best": (0.75, 4), "Confirming": (1, 10)}
SEARCH, FINAL, CONFIRMATION = ROUNDS


def tune(
    rules: Rules,
    ranges: Mapping[str, Sequence[Scalar] | None],
    aim: str | Measure | Iterable[str],
    *,
    bots: Iterable[Bot | str] | None = None,
    measures: Mapping[str, Measure] | None = None,
    minutes: float | None = None,
    games: int | None = None,
    trials: int = 40,
    seed: int | None = None,
    workers: int | None = None,
    executor: Any = None,
) -> Tuning:
    """Search some options for an aim, and confirm the best. It needs the `tuning` extra.

    Args:
        rules: A `Ruleset`, or a name or class as for `ruleset`.
        ranges: For each option, a tuple of two ends, a `range`, a list of values, or `None` for
            all that it allows.
        aim: One or several of `fair-seats`, `length=60`, `draws=5%`, `bonus:NAME=1/3`,
            `action:NAME=1/2`, or a measure's name and target. A lone target may be `min` or `max`.
            Or a function of a finished `Game`, whose mean is to be as great as can be.
        bots: A bot for each seat; by default `greedy`, or else a small `mcts`. A learned bot
            plays without its search.
        measures: Functions of a finished `Game`, by name, that give a number or a truth value.
        minutes: The most time to take; by default, just under five.
        games: How many games to give each setting instead, with no clock. The best four get four
            times as many, and the answer ten times. The same seed then gives the same tuning.
        trials: The most settings to try.
        seed: Decides the deals and the search. By default it is a fresh one.
        workers: How many processes to use; by default, one a core.
        executor: A Dask `Client` or a `concurrent.futures` executor to play on. It is left open.

    Raises:
        KingdomsError: An argument is wrong, or no setting could be played in the time.
        SimulationError: A bot, a measure or the rules raised.
    """
    store = ResultStore()
    require("tuning", "optuna")
    search = import_module("kingdoms.simulation.tuning.search")  # Optuna is an extra of its own
    matchup = _matchup(rules, bots, seed_for(seed))
    given = matchup.sides[0]
    stated = [aim] if isinstance(aim, str) or not isinstance(aim, Iterable) else [*aim]
    aims = [read_aim(each, checked_measures(measures), given.players) for each in stated]
    if not aims or (len(aims) > 1 and any(each.direction for each in aims)):
        raise KingdomsError("Give one aim, or several that each have a number for a target.")
    if len({each.name for each in aims}) < len(aims):
        raise KingdomsError("Give each aim once.")
    aims.sort(key=lambda each: each.measure is None)
    matchup = attrs.evolve(matchup, measures={a.name: a.measure for a in aims if a.measure})
    space, seconds = search.space(given, ranges), seconds_for(minutes, games, MINUTES)
    most = (
        round(GAMES_A_SECOND * max(seconds, 60)) if seconds else count("games", games, MOST_GAMES)
    )
    trials = count("trials", trials, MOST_TRIALS)
    runner = Runner(workers, executor, failure=SimulationError, must_stop=seconds and matchup)
    tuner = Tuner(matchup, aims, runner, store, seconds, max(most, FEWEST))
    with closing(runner), progress_of(store, seconds, lambda: tuner.round) as runner.show:
        search.search(space, trials, matchup.seed, tuner.judge)
        best = tuner.best()
        found = tuner.confirmed(best)
    ends = [name for name in best if search.is_at_an_end(space[name], best[name])]
    if ends and (found.is_met is False or aims[0].direction):
        found.warnings.append(
            f"The best {listing(ends)} is at an end of its range: try a wider one."
        )
    return found


def _matchup(rules: Rules, bots: Iterable[Bot | str] | None, seed: int) -> Matchup:
    if bots is None:
        rules = rules if isinstance(rules, Ruleset) else as_ruleset(rules, {})
        usual = "greedy" if "greedy" in rules.bots() else Named("mcts", (("iterations", 20),))
        bots = [usual] * rules.players
    matchup = make_matchup([rules], bots, seed, None)
    quick = [Learner(each) if isinstance(each, Learned) else each for each in matchup.bots]
    return attrs.evolve(matchup, bots=tuple(quick))


@attrs.define
class Tuner:
    """Plays settings. In one round all get the same deals, and each round has deals of its own."""

    matchup: Matchup
    aims: list[Aim]
    runner: Runner
    store: ResultStore
    seconds: float | None
    games: int
    round: str = SEARCH
    _tried: dict[str, Settings] = attrs.Factory(dict)
    _refusal: str = ""
    _is_flat: bool = False

    def judge(self, settings: list[Settings], share: float = 1) -> list[float | None]:
        """Play these, up to a share of the round's time, and say how far each misses."""
        settings = [{k: _rounded(v) for k, v in each.items()} for each in settings]
        until, times = ROUNDS[self.round]
        seed, jobs = generator(self.matchup.seed, self.round).getrandbits(64), []
        for each in settings:
            try:
                matchup = attrs.evolve(self.matchup, sides=(self._rules(each),), seed=seed)
            except RulesetError as refusal:
                self._refusal = str(refusal)
                continue
            jobs.append(Job(self._name(each), matchup, times * self.games))
            if self.round == SEARCH:
                self._tried[self._name(each)] = each
        seconds = self.seconds or inf
        self.store.fill(self.runner, jobs, 0.98 * until * share * seconds, until * seconds, FEWEST)
        for why in self.store.faults.values():
            raise SimulationError(why)
        return [*map(self._miss, settings)]

    def best(self) -> Settings:
        """The best of the search's best, on more games. The search's own winner was also lucky."""
        misses = [(self._miss(each), each) for each in self._tried.values()]
        ranked = sorted([pair for pair in misses if pair[0] is not None], key=lambda p: p[0] or 0)
        if not ranked:
            why = "the time was too short." if self._tried else self._refusal
            raise KingdomsError(f"No setting could be played: {why}")
        self._tried = {self._name(each): each for _, each in ranked}
        self._is_flat = len(ranked) > 1 and ranked[0][0] == ranked[-1][0]
        finalists = [each for _, each in ranked[:FINALISTS]]
        self.round = FINAL
        again = [inf if miss is None else miss for miss in self.judge(finalists)]
        return finalists[again.index(min(again))]

    def confirmed(self, best: Settings) -> Tuning:
        """The answer, with figures from games that had no part in choosing it."""
        given = {name: self.matchup.sides[0].options[name] for name in best}
        self.round = CONFIRMATION
        self.judge([best, given])
        now, was = self._figures(best), self._figures(given)
        before = {name: found for _, name, found in was}
        results = [
            _is_better(aim, found, before.get(name)) if aim.direction else aim.is_met(found)
            for aim, name, found in now
        ]
        # A share of nothing is no success: the name may be misspelt.
        results += [None for aim in self.aims if self._is_unseen(aim)]
        is_met: bool | None = True
        if False in results:
            is_met = False
        elif None in results or not now:
            is_met = None
        verdict = verdict_on(self.aims[0], best, is_met, is_as_given=best == given)
        lines = [
            result_line(aim, name, found, None if best == given else before.get(name))
            for aim, name, found in now
        ]
        played = len(self.store.results.get(self._name(best), ()))
        rules, seed = self._rules(best), self.matchup.seed
        method = (
            f"From {plural(played, 'fresh game')} of {title_of(rules)}, between "
            f"{listing(dict.fromkeys(self.matchup.names))} players, after trying "
            f"{plural(len(self._tried), 'setting')} with seed {seed}. "
            "Brackets hold 95% intervals."
        )
        figures = {name: found for _, name, found in now}
        warnings = [*self._warnings()]
        return Tuning(rules, best, is_met, figures, before, warnings, seed, verdict, lines, method)

    def _warnings(self) -> Iterable[str]:
        if self._is_flat:
            yield "Every setting gave the same figures: these players may not feel the options."
        for aim in filter(self._is_unseen, self.aims):
            yield f"No game had the {aim.name.replace(':', ' ')}. Check its name, and the players."
        if self._refusal:
            yield f"The rules refused some settings. {self._refusal}"

    def _is_unseen(self, aim: Aim) -> bool:
        """Whether it is about a bonus or an action that no game had, at any setting."""
        games = [result for job in self.store.results.values() for (result,) in job]
        is_sighting = aim.name.partition(":")[0] in SIGHTINGS
        return is_sighting and not any(game.measures[self.aims.index(aim)] for game in games)

    def _rules(self, settings: Settings) -> AnyRuleset:
        return self.matchup.sides[0].replace(**settings)

    def _name(self, settings: Settings) -> str:
        return f"{self.round} {sorted(settings.items())}"

    def _figures(self, settings: Settings) -> list[tuple[Aim, str, Estimate]]:
        results = [result for (result,) in self.store.results.get(self._name(settings), ())]
        aims = enumerate(self.aims) if len(results) >= FEWEST else ()
        return [(aim, *pair) for place, aim in aims for pair in aim.figures(results, place).items()]

    def _miss(self, settings: Settings) -> float | None:
        figures = self._figures(settings)
        return sum(aim.miss(found) for aim, _, found in figures) if figures else None


def _rounded(value: Scalar) -> Scalar:
    """Four figures are all that a rulebook could use."""
    return float(f"{value:.4g}") if isinstance(value, float) else value


def _is_better(aim: Aim, found: Estimate, before: Estimate | None) -> bool | None:
    if before is None:
        return None
    gain = less(found, before) if aim.direction > 0 else less(before, found)
    if is_above(gain, 0):
        return True
    return False if gain.high <= 0 or found == before else None
