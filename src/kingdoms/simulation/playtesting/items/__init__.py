"""What each action, card, tile and bonus is worth, and which of them to change.

`probes` plays the games, `worth` judges them, and `answer` has the words.
"""

from kingdoms.core.protocol import Bot
from kingdoms.running.batches import Work
from kingdoms.running.schedule import Job
from kingdoms.simulation.choices.catalogue import catalogue
from kingdoms.simulation.choices.counts import Choice
from kingdoms.simulation.playtesting.answers.sheet import AnswerSheet
from kingdoms.simulation.playtesting.evidence import Evidence
from kingdoms.simulation.playtesting.items.answer import Answer, worths_of
from kingdoms.simulation.playtesting.items.probes import BRANCHES, Probed, Probes, pilot
from kingdoms.simulation.statistics import looks

JOB = "items"
FOR_COUNTS, FOR_BONUSES, MOST_GAMES = 64, 1024, 4096
KNOWN = 0.9  # the share of the items that must be known precisely, since some are very rare


def jobs(evidence: Evidence, player: Bot, most: int, games: int | None) -> list[Job]:
    """The games to play next, if the rules add anything to choose from and it is not known yet."""
    rules, old = evidence.rules, evidence.old
    rates, bonuses = pilot(rules, old, evidence.seed, most)
    has_many_bonuses = bonuses > 2  # and so some to hold against each other
    if not (rates or has_many_bonuses or catalogue(rules, old).declared):
        return []
    held = _games(evidence)
    if games is not None:
        wanted = max(1, games // 4)  # each costs about six
    elif len(held) < (FOR_BONUSES if has_many_bonuses else FOR_COUNTS) or _is_open(evidence, held):
        wanted = min(looks.next_look(len(held)), MOST_GAMES)
    else:
        return []
    return [Job(JOB, work(JOB, evidence, player, most), wanted)]


def work(name: str, evidence: Evidence, player: Bot, most: int) -> Work:
    """The work of a job that a log holds."""
    # A short play-test cannot stop a game that is under way.
    branches = BRANCHES // 3 if evidence.is_short else BRANCHES
    return Probes(evidence.rules, evidence.old, evidence.seed, most, player, branches)


def write(evidence: Evidence, sheet: AnswerSheet) -> dict[str, Choice]:
    """Write the section and its advice, and give the figures by name."""
    if not (games := _games(evidence)):
        return {}
    answer = Answer(evidence, games)
    if answer.choices:
        answer.write(sheet)
    return answer.choices


def _games(evidence: Evidence) -> list[Probed]:
    return [*map(Probed._make, evidence.store.results.get(JOB, ()))]


def _is_open(evidence: Evidence, games: list[Probed]) -> bool:
    """It goes by the widths alone, and never by where an interval lies, so they all stay true."""
    worths = worths_of(evidence, games, {}).forced
    tried = {name for game in games for name, *_ in game.gains}
    known = sum(looks.is_precise(worth.wins.estimate()) for worth in worths.values())
    return known < KNOWN * len(tried)
