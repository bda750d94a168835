"""The playground's play-test, which needs no extra and no second process."""

from kingdoms.core.protocol import AnyRuleset
from kingdoms.running.runner import Runner
from kingdoms.simulation.playtesting.evidence import Evidence
from kingdoms.simulation.playtesting.report import Playtest, read
from kingdoms.simulation.playtesting.stages import Stages
from kingdoms.simulation.playtesting.store import ResultStore


def short_playtest(
    rules: AnyRuleset, old: AnyRuleset | None, *, seconds: float | None, games: int | None = None
) -> Playtest:
    """A play-test by the shipped bots, of so many seconds or else so many games a trial.

    It plays in this process, so a game that is under way when the time is up is finished.
    """
    evidence = Evidence(ResultStore(), rules, old, seed=0, is_short=True)
    Stages(evidence, Runner(1, None), seconds, games, skip=()).run()
    return read(evidence, is_complete=True)
