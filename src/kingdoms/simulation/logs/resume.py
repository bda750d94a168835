"""A simulation's games in a log, and making sure that today's code would play the same."""

from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import closing, suppress
from itertools import islice

import attrs

from kingdoms.core.errors import RulesetError, warn
from kingdoms.core.protocol import Bot
from kingdoms.core.support.words import plural
from kingdoms.running.progress import progress
from kingdoms.simulation.deals import replay
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.logs.fingerprint import Fingerprint
from kingdoms.simulation.logs.log import Log
from kingdoms.simulation.logs.logfile import Entry
from kingdoms.simulation.logs.old_stacks import readings
from kingdoms.simulation.matchup import Matchup, Result, Results, ending, has_clock

Player = Callable[[range], Generator[Results, None, None]]

SPOT_CHECKS = 8
REPEATS = 3
OTHER_CODE = "its rules, bots or measures have these names but other code"


def entry_of(results: Results) -> Entry:
    """One game as an entry of a log."""
    sides = [{k: v for k, v in result._asdict().items() if v is not None} for result in results]
    return {"job": "games", "results": [sides]}


def games_in(log: Log, most: int) -> Iterator[Results]:
    """The first games of a log."""
    games = (game for entry in log.entries() for game in entry["results"])
    for sides in islice(games, most):
        yield tuple([Result(**fields) for fields in sides])


def outdated(log: Log, matchup: Matchup, games: int, play: Player) -> Matchup | None:
    """Check the first `games` games of a log, and give `None` if today's may be added to them.

    If an earlier release played them otherwise, this gives the matchup with that release's rules.

    Raises:
        KingdomsError: The log is not even to be reported.
    """
    run = log.identity
    if run.is_current:
        # The rules may have read something during play that no fingerprint sees.
        _refuse_at(_first_misfit(log, matchup, min(games, SPOT_CHECKS), None), log)
        return None
    if (difference := _first_difference(log, matchup, games, play)) is None:
        if not run.has_refused_stack:
            return None
        _warn_of_earlier_release(log, games)
        return matchup
    number, now = difference
    # Where play does not repeat, only the moves can be checked, and the bots that have no clock.
    has_clocks = any(map(has_clock, matchup.bots))
    is_erratic = not has_clocks and any(_played(matchup, number) != now for _ in range(REPEATS))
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
    _warn_of_earlier_release(log, games)
    return played or matchup


def _warn_of_earlier_release(log: Log, games: int) -> None:
    if log.identity.has_refused_stack:
        why, advice = "which played a stack of variants that is now refused", ""
    else:
        why, advice = "whose bots or rules played otherwise", " For today's, name a new file."
    warn(
        f"The log {log.name} is from an earlier release, {why}. "
        f"This reports {plural(games, 'game')} of that release, and adds none.{advice}"
    )


def _first_difference(
    log: Log, matchup: Matchup, games: int, play: Player
) -> tuple[int, Results | None] | None:
    """The first game that goes otherwise, and how it goes now if it can be played at all.

    An edit may show in one game of thousands, so no sample will do.
    """
    with progress(games) as show, closing(play(range(games))) as played:
        for number, then in enumerate(games_in(log, games)):
            try:
                now = next(played)
            except SimulationError:
                # A release may refuse in play what an earlier one let pass.
                if log.identity.is_same_library or _played(matchup, number):
                    raise
                return number, None
            if _as_played(then) != _as_played(now):
                return number, now
            show(number + 1, f"Checking the log: {number + 1:,} of {games:,} games")
    return None


def _played(matchup: Matchup, number: int) -> Results | None:
    with suppress(SimulationError):
        return matchup.play(number)
    return None


def _first_misfit(
    log: Log, matchup: Matchup, games: int, asked: Collection[int] | None
) -> int | None:
    """The first game whose moves do not give its result.

    Unless `asked` is `None`, they must give its measures too, and those bots must choose them.
    """
    for number, results in enumerate(games_in(log, games)):
        for rules, result in zip(matchup.sides, results, strict=True):
            try:
                game = replay(rules, matchup.seed, number, result.moves)
            except RulesetError:
                return number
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
