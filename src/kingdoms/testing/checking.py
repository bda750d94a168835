"""Searching for a game that breaks a law, and then for a shorter one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from kingdoms.core.chance import generator
from kingdoms.core.declaring.options import Scalar
from kingdoms.core.errors import KingdomsError, RulesetError, warn
from kingdoms.core.game import Game, new_game
from kingdoms.core.makeup import one_game
from kingdoms.core.matches.keys import standings
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.stacking.building import Rules, playable
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.words import quote, suggestion
from kingdoms.testing.failures import Failure, crash, report, starting_call, try_law
from kingdoms.testing.law import Law, When
from kingdoms.testing.laws import LAWS
from kingdoms.testing.matches import has_just_ended
from kingdoms.testing.playouts import (
    DEALS,
    LONGEST_OPENING,
    STYLES,
    WIDEST_CHOICE,
    AnyGame,
    Style,
    moments,
    play_out,
)
from kingdoms.testing.reach import Reach

GAMES = 30  # shared between the player counts
THOROUGH = 20  # times as many
SHARE_OFTEN = 1 / 12  # of the positions, for the laws that are tried often
FIRST_OF_A_KIND = 12
MOST_POSITIONS = 1000
SHORTENING = 30_000  # actions to spend on finding a shorter game


class Playout(NamedTuple):
    """One game to play."""

    rules: AnyRuleset
    seed: int
    setup: Mapping[str, Any] | None
    style: Style
    opening: Sequence[int] = ()


def check(
    rules: Rules,
    *,
    seed: int = 0,
    setup: Mapping[str, Any] | None = None,
    thorough: bool = False,
    skip: Iterable[str] = (),
    **options: Scalar,
) -> None:
    """Play many games, and hold them to every law. It takes up to half a minute.

    It warns of each action, question and bonus that no game reached, and so no law has tried.

    Args:
        rules: As for `new_game`.
        seed: Chooses the games. The same seed checks the same ones.
        setup: As for `new_game`.
        thorough: Play twenty times as many games.
        skip: The names of laws that these rules break on purpose.
        **options: As for `new_game`. Without `players`, each count that the rules allow is played.

    Raises:
        AssertionError: A law is broken. The message has lines that give the shortest game found.
        RulesetError: A name, option or set-up is wrong.
    """
    __tracebackhide__ = True
    if missed := checked(rules, options, seed=seed, setup=setup, thorough=thorough, skip=skip):
        warn(" ".join(missed))


def checked(
    rules: Rules,
    options: Mapping[str, Any],
    *,
    seed: int,
    setup: Mapping[str, Any] | None = None,
    thorough: bool,
    skip: Iterable[str],
) -> list[str]:
    """As `check`, but it returns its sentences about what was never reached."""
    __tracebackhide__ = True
    laws = laws_without(skip)
    if not is_whole(seed):
        raise RulesetError(f"A seed must be a whole number, not {quote(seed)}.")
    rulesets = _fitting(playable(rules, options), setup)
    count = max(GAMES, len(STYLES) * len(rulesets)) * (THOROUGH if thorough else 1)
    kinds: Counter[object] = Counter()
    reach = Reach()
    for number, playout in enumerate(_playouts(rulesets, setup, seed, count), 1):
        if failure := _examine(playout, laws, kinds, reach):
            playout, failure = _shorten(playout, failure)
            raise report(failure, starting_call(playout.rules, playout.seed, setup))
        if reach.games >= count and number >= len(rulesets):
            break  # each game of a match counts
    for each in rulesets:
        reach.expect(one_game(each))
    if not (missed := reach.missed()):
        return []
    return [
        f"Not all of {rulesets[0]} was reached in {reach.games} games, so not all is checked.",
        *missed,
    ]


def check_game(game: Game[Any, Any], *, skip: Iterable[str] = ()) -> None:
    """Hold one game, finished or not, to every law at every moment of its history.

    Args:
        game: The game, such as one loaded from a player's complaint.
        skip: The names of laws that its rules break on purpose.

    Raises:
        AssertionError: A law is broken.
    """
    __tracebackhide__ = True
    if not isinstance(game, Game):
        raise KingdomsError(f"check_game takes a Game, not {quote(game)}. For rules, use check.")
    for law in laws_without(skip):
        if failure := _earliest(law, moments(game)):
            raise report(
                failure, starting_call(game.rules, None, None if game.is_sample else game.settled)
            )


def laws_without(skip: Iterable[str]) -> list[Law]:
    skipped, names = [skip] if isinstance(skip, str) else [*skip], [law.name for law in LAWS]
    for name in skipped:
        if name not in names:
            raise KingdomsError(f"No law is called {quote(name)}. {suggestion(name, names)}")
    return [law for law in LAWS if law.name not in skipped]


def _fitting(rulesets: list[AnyRuleset], setup: Mapping[str, Any] | None) -> list[AnyRuleset]:
    """The player counts that a set-up suits: two hands, say, suit two players alone."""
    errors = {}
    for rules in rulesets if setup is not None else ():
        try:
            new_game(rules, seed=0, setup=setup)
        except RulesetError as error:
            errors[rules] = error
    if len(errors) == len(rulesets):
        raise errors[rulesets[0]]
    return [rules for rules in rulesets if rules not in errors]


def _playouts(
    rulesets: list[AnyRuleset], setup: Mapping[str, Any] | None, seed: int, count: int
) -> Iterator[Playout]:
    """Each has its own deal. Hypothesis would repeat deals, and choose by what is imported."""
    rng = generator(int(seed), "check")
    rounds = cycle([(rules, style) for style in STYLES for rules in rulesets])
    for deal, (rules, style) in zip(rng.sample(range(DEALS), count), rounds, strict=False):
        opening = [rng.randrange(WIDEST_CHOICE) for _ in range(rng.randint(0, LONGEST_OPENING))]
        yield Playout(rules, deal, setup, style, opening)


def _play(playout: Playout, most: int | None = None) -> tuple[list[AnyGame], Failure | None]:
    """The moments of a game, and the crash that cut it short if one did."""
    played: list[AnyGame] = []
    try:
        start = new_game(playout.rules, seed=playout.seed, setup=playout.setup)
        for game in play_out(start, playout.style(Random(playout.seed)), playout.opening):
            played.append(game)
            if len(played) == most:
                break
    except Exception as error:
        return played, crash(played[-1] if played else None, error)
    return played, None


def _examine(
    playout: Playout, laws: list[Law], kinds: Counter[object], reach: Reach | None = None
) -> Failure | None:
    played, crashed = _play(playout)
    if not played:
        return crashed
    rng, always, often = Random(playout.seed), [], []
    ends = {game.number for game in (*filter(has_just_ended, played), played[-1])}
    for game in played[:-1][:MOST_POSITIONS] + played[-1:]:
        always.append(game)
        # A new kind of position is where a variant is at work, and the end is where it counts.
        keys = [key.name for key, _ in getattr(game.state, "extras", ())]
        kind = playout.rules.players, *dict.fromkeys(map(type, game.legal_actions)), *keys
        kinds[kind] += 1
        is_late = not ends.isdisjoint(range(game.number, game.number + 3))
        if kinds[kind] <= FIRST_OF_A_KIND or is_late or rng.random() < SHARE_OFTEN:
            often.append(game)
    chosen = {When.ALWAYS: always, When.OFTEN: often, When.LAST: played[-1:]}
    for law in laws:
        if crashed and law is crashed.law:
            break
        for game in chosen[law.when]:
            if failure := try_law(law, game):
                return failure
    if reach and not crashed:
        for each in map(moments, played[-1].games) if standings(played[-1]) else [played]:
            reach.note(each)
    return crashed


def _earliest(law: Law, played: list[AnyGame]) -> Failure | None:
    """The first moment of a game that breaks a law."""
    if law.when is not When.LAST:
        return next(filter(None, (try_law(law, game) for game in played)), None)
    failure, sound = try_law(law, played[-1]), -1
    while failure and failure.length - sound > 1:
        middle = (sound + failure.length) // 2
        if earlier := try_law(law, played[middle]):
            failure = earlier
        else:
            sound = middle
    return failure


def _shorten(playout: Playout, failure: Failure) -> tuple[Playout, Failure]:
    law, spent = failure.law, 0
    cost = 30 if law.when is When.OFTEN else 3
    others = (
        playout._replace(seed=n, style=STYLES[-1 - n % len(STYLES)], opening=()) for n in range(60)
    )
    for other in playout, *others:
        if failure.length == 0 or spent > SHORTENING:
            break
        played, crashed = _play(other, most=failure.length)
        found = _earliest(law, played) if played else None
        if (shorter := found or crashed) and shorter.law is law and shorter.length < failure.length:
            playout, failure = other, shorter
        spent += cost * len(played)
    return playout, failure
