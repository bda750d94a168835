"""Making sure that the games in a log are those that today's code would play."""

import warnings
from collections.abc import Callable, Collection, Generator
from contextlib import closing
from itertools import islice

import attrs

from kingdoms.core.protocol import Bot
from kingdoms.core.support.words import plural
from kingdoms.running.progress import progress
from kingdoms.simulation.deals import readings, replay
from kingdoms.simulation.logs.fingerprint import Fingerprint
from kingdoms.simulation.logs.identity import OTHER_CODE
from kingdoms.simulation.logs.log import Log
from kingdoms.simulation.matchup import Matchup, Results, ending, has_clock

Player = Callable[[range], Generator[Results, None, None]]

SPOT_CHECKS = 8
SLOW_CHECK = 5  # seconds
REPEATS = 3


def outdated(log: Log, matchup: Matchup, games: int, play: Player) -> Matchup | None:
    """Check the first `games` games of a log, and give `None` if today's may be added to them.

    If an earlier release played them otherwise, this gives the matchup with that release's rules.

    Raises:
        KingdomsError: The log is not even to be reported.
    """
    run = log.identity
    if log.is_current:
        # The rules may have read something during play that no fingerprint sees.
        _refuse_at(_first_misfit(log, matchup, min(games, SPOT_CHECKS), None), log)
        return None
    if (difference := _first_difference(log, games, play)) is None:
        return None
    number, now = difference
    # Where play does not repeat, only the moves can be checked, and the bots that have no clock.
    has_clocks = any(map(has_clock, matchup.bots))
    is_erratic = not has_clocks and any(matchup.play(number) != now for _ in range(REPEATS))
    steady = [place for place, bot in enumerate(matchup.bots) if not has_clock(bot)]
    if run.is_same_library:
        if is_erratic and not run.is_same_code:
            raise log.different(
                "its games do not repeat, and no unchanged source file shows that the code is "
                "the same"
            )
        if not (has_clocks or is_erratic):
            _refuse_at(number, log)
        _refuse_at(_first_misfit(log, matchup, games, None if is_erratic else steady), log)
        return None
    # A release may change its own bots and mend its rules. Any other change is the user's.
    asked = None if is_erratic else [n for n in steady if _is_all_users(matchup.bots[n])]
    earlier = (attrs.evolve(matchup, sides=sides) for sides in readings(matchup.sides))
    played = next((old for old in earlier if _first_misfit(log, old, games, asked) is None), None)
    if played is None and not (run.is_same_code and run.code.tells_all):
        _refuse_at(number, log)
    warnings.warn(
        f"The log {log.name} is from an earlier release, whose bots or rules played otherwise. "
        f"This reports {plural(games, 'game')} of that release, and adds none. "
        "For today's, name a new file.",
        stacklevel=6,
    )
    return played or matchup


def _first_difference(log: Log, games: int, play: Player) -> tuple[int, Results] | None:
    """An edit may show in one game of thousands, so no sample will do."""
    with progress(games) as show, closing(play(range(games))) as played:
        for number, (then, now) in enumerate(zip(log.games(), played, strict=False)):
            if _as_played(then) != _as_played(now):
                return number, now
            show(number + 1, f"Checking the log: {number + 1:,} of {games:,} games")
    return None


def _first_misfit(
    log: Log, matchup: Matchup, games: int, asked: Collection[int] | None
) -> int | None:
    """The first game whose moves do not give its result.

    Unless `asked` is `None`, they must give its measures too, and those bots must choose them.
    """
    for number, results in enumerate(islice(log.games(), games)):
        for rules, result in zip(matchup.sides, results, strict=True):
            game = replay(rules, matchup.seed, number, result.moves)
            if game is None or ending(game) != result[:3]:
                return number
            if asked is not None and (
                matchup.measure(game, number) != result.measures
                or not matchup.would_choose(game, number, asked)
            ):
                return number
    return None


def _refuse_at(number: int | None, log: Log) -> None:
    if number is not None:
        raise log.different(f"{OTHER_CODE}, and game {number} now goes otherwise")


def _as_played(results: Results) -> list[object]:
    return [result._replace(uses=None, difference=None) for result in results]


def _is_all_users(bot: Bot) -> bool:
    """Whether its files show that it is none of the library's bots, and calls on none."""
    code = Fingerprint([bot])
    paths = [name.split(".") for name in code.imports]
    calls_ours = any(path[0] == "kingdoms" and "bots" in path for path in paths)
    return bool(code.imports or code.tells_all) and not (code.is_ours or calls_ours)
