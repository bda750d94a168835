"""Taking up a play-test's log, and finding the trials that today's code may add to."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

from kingdoms.core.protocol import AnyRuleset
from kingdoms.running.progress import progress
from kingdoms.running.runner import Runner
from kingdoms.running.schedule import Job
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.logs.log import Log
from kingdoms.simulation.logs.old_stacks import readings
from kingdoms.simulation.logs.resume import REPEATS, SPOT_CHECKS
from kingdoms.simulation.playtesting.evidence import CHECK, OLD_RULES, Evidence
from kingdoms.simulation.playtesting.stages import Stages
from kingdoms.simulation.playtesting.store import ResultStore
from kingdoms.simulation.playtesting.trial import PlayedGame

OTHER_CODE = "its rules have these names but other code"


def resume(log: Log, stages: Stages, workers: int | None, executor: Any) -> bool:
    """Count in what a log holds, and say whether the play-test may go on from there.

    It may not if a release has changed or refused the rules since. If that has only changed a
    player, the trials with that player are closed.

    Raises:
        KingdomsError: The user's code has changed, so the log is not even to be reported.
    """
    evidence, run = stages.evidence, log.identity
    for entry in log.entries():
        evidence.store.take(entry)
    sides = [evidence.rules, evidence.old] if evidence.old else [evidence.rules]
    if misfit := next(_misfits(evidence, sides, SPOT_CHECKS if run.is_current else None), None):
        is_mended = (run.is_same_code and run.code.tells_all) or any(
            not any(_misfits(evidence, each, None)) for each in readings(sides)
        )
        if run.is_same_library or not is_mended:
            raise log.different(f"{OTHER_CODE}, and {misfit} now goes otherwise")
        return False
    if run.has_refused_stack:
        return False
    if not run.is_current:
        with closing(Runner(workers, executor, failure=SimulationError)) as runner:
            _close_changed(log, stages, runner)
    evidence.store.go_on_in(log)
    if evidence.store.results:
        log.note_checked()
    else:
        log.open()
    return True


def _misfits(evidence: Evidence, sides: Sequence[AnyRuleset], most: int | None) -> Iterator[str]:
    """The games whose moves do not give their results. Duels keep none."""
    for name, results in evidence.store.results.items():
        if name.startswith("all "):
            rules = sides[-1 if name.endswith(OLD_RULES) else 0]
            for number, result in enumerate(results[:most]):
                if not PlayedGame(*result).replays(rules, evidence.seed, number):
                    yield _game(name, number)


def _close_changed(log: Log, stages: Stages, runner: Runner) -> None:
    """Play every game again, since an edit may show in one of thousands."""
    run, held = log.identity, stages.evidence.store.results
    jobs = [job for job in stages.played() if job.name not in log.closed]
    # A later release may have more laws, and a log reports those that it was held to.
    is_rechecked = run.is_same_library or (any(held.get(CHECK, ())) and not run.is_same_code)
    if is_rechecked and CHECK in held:
        jobs.append(stages.check_job())
    total = sum(job.most for job in jobs)
    with progress(total) as show:
        again = ResultStore()
        found = again.results
        runner.show = lambda: show(sum(map(len, found.values())), "Checking the log")
        for most in SPOT_CHECKS, total:  # a player who has changed shows it soon
            jobs = [job for job in jobs if job.name not in log.closed]
            again.fill(runner, [job._replace(most=min(job.most, most)) for job in jobs])
            for job in jobs:
                _judge(log, job, held[job.name][:most], found.get(job.name, []))


def _judge(log: Log, job: Job, held: list[Any], found: list[Any]) -> None:
    if job.name == CHECK:
        if any(held) != any(found):
            raise log.different(f"{OTHER_CODE}, and the check of the laws now goes otherwise")
        return
    pairs = enumerate(zip(held, found, strict=False))
    number = next((n for n, (then, now) in pairs if not _is_alike(then, now)), None)
    if number is None and found:
        return
    run = log.identity
    if run.is_same_library:
        # A game's own bot may think by the clock, and then differs even from itself.
        if number is None or all(job.work.play(number) == found[number] for _ in range(REPEATS)):
            game = _game(job.name, number or 0)
            raise log.different(f"{OTHER_CODE}, and {game} now goes otherwise")
        if run.is_same_code:
            return
    log.closed.add(job.name)


def _is_alike(logged: Any, found: Any) -> bool:
    """Whether a result is as its log has it, but for what the log's release did not note."""
    if isinstance(found, PlayedGame):
        # The leaders may be guesses from samples.
        noted = len(logged)
        logged, found = (PlayedGame(*each)._replace(leaders=())[:noted] for each in (logged, found))
    return bool(json.loads(json.dumps(logged)) == json.loads(json.dumps(found)))


def _game(trial: str, number: int) -> str:
    return f"game {number} of the trial '{trial}'"
