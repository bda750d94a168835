"""What a run is to play, and playing one game of it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from numbers import Real
from operator import index
from random import Random
from typing import Any, NamedTuple

import attrs

from kingdoms.bots.learning.learned import Learned
from kingdoms.bots.named import Named, bot
from kingdoms.core.errors import IllegalAction, KingdomsError, RecordError
from kingdoms.core.protocol import AnyRuleset, Bot, Ruleset
from kingdoms.core.records import MAX_ACTIONS, dumps
from kingdoms.core.stacking.building import Rules, as_ruleset
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.words import plural, quote
from kingdoms.running.checks import describe, where_raised
from kingdoms.simulation.deals import GUESSABLE, AnyGame, deal, luck, replay
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.pairs import count_uses, difference

Measure = Callable[[AnyGame], float]

MAX_MEASURES = 32
MAX_NAME = 200
MAX_SEED = 2**256
MAX_VALUE = 1e100  # so that sums of squares stay finite


class Result(NamedTuple):
    """What is kept of one game. It is plain data, so no user's class has to travel back."""

    ranks: list[int]
    scores: list[float]
    reason: str
    measures: list[float]
    moves: str  # each action's place among the legal ones, with spaces between
    uses: dict[str, int] | None = None  # in a comparison, as `count_uses` gives them
    difference: str | None = None  # in a comparison, one of `DIFFERENCES`

    @property
    def length(self) -> int:
        return self.moves.count(" ") + 1 if self.moves else 0


Results = tuple[Result, ...]
"""One game under each ruleset of the run."""


@attrs.frozen
class Matchup:
    """Everything that decides a run's games. A comparison has two sides, a simulation one."""

    sides: tuple[AnyRuleset, ...]
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    seed: int
    measures: dict[str, Measure]
    hides_seed: bool = False  # from the bots' generators

    def play(self, number: int) -> Results:
        """Play one game on each side, from the same seeds."""
        games, results = zip(*[self._play(rules, number) for rules in self.sides], strict=True)
        return self._compared(number, games, results) if len(games) == 2 else results

    def completed(self, number: int, results: Results) -> Results:
        """Results from a log, with the uses and differences that a log need not hold."""
        if len(results) == 1 or all(result.difference for result in results):
            return results
        pairs = zip(self.sides, results, strict=True)
        games = [replay(rules, self.seed, number, result.moves) for rules, result in pairs]
        if None in games:
            raise KingdomsError(f"Game {number} does not replay: the log was edited.")
        return self._compared(number, [*filter(None, games)], results)

    def would_choose(self, game: AnyGame, number: int, bots: Collection[int]) -> bool:
        """Whether the bots at these places in the list make the moves that this game has."""
        sitting, rngs = self._seating(number)
        for before, action in game.steps() if bots else ():
            if (seat := before.to_move) is not None and sitting[seat] in bots:
                try:
                    choice = self.bots[sitting[seat]](before.view(seat), rngs[seat])
                    if before.play(choice).last_action != action:
                        return False
                except Exception:
                    return False
        return True

    def _seating(self, number: int) -> tuple[list[int], list[Random]]:
        """Each seat's bot, by its place in the list, and its generator."""
        seats = range(len(self.bots))
        rngs = [luck(self.seed, number, seat, hides_seed=self.hides_seed) for seat in seats]
        return [(seat - number) % len(seats) for seat in seats], rngs

    def _compared(self, number: int, games: Sequence[AnyGame], results: Results) -> Results:
        seats = len(self.bots)
        at_random = {(n + number) % seats for n, bot in enumerate(self.bots) if is_random(bot)}
        found = difference(*games, ended_alike=results[0][:4] == results[1][:4])
        return tuple(
            result._replace(uses=count_uses(game, other, at_random), difference=found)
            for game, result, other in zip(games, results, self.sides[::-1], strict=True)
        )

    def _play(self, rules: AnyRuleset, number: int) -> tuple[AnyGame, Result]:
        sitting, rngs = self._seating(number)
        game, moves = None, list[str]()
        try:
            game = deal(rules, self.seed, number)
            while (seat := game.to_move) is not None:
                if len(moves) >= MAX_ACTIONS:
                    raise KingdomsError(f"The game is not over after {MAX_ACTIONS:,} actions.")
                view, name = game.view(seat), self.names[sitting[seat]]
                try:
                    choice = self.bots[sitting[seat]](view, rngs[seat])
                except BaseException as error:
                    what = f"The bot {name} failed in seat {seat}"
                    raise fault(what, number, game, error, name) from error
                try:
                    before, game = game, game.play(choice)
                except IllegalAction as error:
                    what = f"The bot {name} played illegally in seat {seat}"
                    raise fault(what, number, game, error, name) from error
                for place, action in enumerate(before.legal_actions):
                    if action is game.last_action:
                        moves.append(str(place))
                        break
            ended = ending(game)
        except SimulationError:
            raise
        except BaseException as error:
            raise fault(f"The rules {rules} failed", number, game, error) from error
        return game, Result(*ended, self.measure(game, number), " ".join(moves))

    def measure(self, game: AnyGame, number: int) -> list[float]:
        """The value of each measure."""
        values = []
        for name, measure in self.measures.items():
            try:
                values.append(_number(measure(game)))
            except BaseException as error:
                raise fault(f"The measure {quote(name)} failed", number, game, error) from error
        return values


def is_random(player: Bot) -> bool:
    """Whether it is the bot called `random`."""
    return isinstance(player, Named) and player.name == "random"


def has_clock(player: Bot) -> bool:
    """Whether it is one of our bots that thinks for so many seconds, and so never repeats."""
    return isinstance(player, Named) and dict(player.options).get("seconds") is not None


def ending(game: AnyGame) -> tuple[list[int], list[float], str]:
    """A finished game's ranks, scores and reason."""
    assert game.outcome
    ranks, scores = [*map(index, game.outcome.ranks)], [*map(_number, game.outcome.scores)]
    if not len(ranks) == len(scores) == game.rules.players:
        raise KingdomsError("An outcome needs a rank and a score for each seat.")
    return ranks, scores, str(game.outcome.reason)[:MAX_NAME]


def _number(value: Any) -> float:
    if getattr(value, "shape", None) == ():
        value = value.item()  # NumPy's scalars
    is_number = isinstance(value, Real)
    if not (is_number and abs(value) <= MAX_VALUE):
        raise KingdomsError(f"It gave {quote(value)}, not a number within {MAX_VALUE:g} of 0.")
    return value if isinstance(value, int) else float(value)


def fault(
    what: str, number: int, game: AnyGame | None, cause: BaseException, bot: str | None = None
) -> SimulationError:
    """Anything raised is a fault, `SystemExit` and `CancelledError` too. Ctrl-C alone passes on."""
    if isinstance(cause, KeyboardInterrupt):
        raise cause
    error = SimulationError(f"{what} in game {number}: {describe(cause)}.")
    error.bot = bot
    if not isinstance(cause, KingdomsError):
        error.add_note(where_raised(cause))
    if game is not None:
        with suppress(RecordError):
            error.record = dumps(game)
            shown = error.record if len(error.record) < 10_000 else "see this error's `record`"
            error.add_note(f"The game's record: {shown}")
    return error


def make_matchup(
    sides: Iterable[Rules], bots: Iterable[Bot | str], seed: int, measures: object
) -> Matchup:
    """The matchup for a caller's arguments, all checked before anything is played."""
    if isinstance(bots, str | Mapping | set) or not isinstance(bots, Iterable):
        raise KingdomsError(
            f"bots must be a list with one for each seat, such as ['greedy', 'random'], "
            f"not {quote(bots)}."
        )
    players = tuple(map(_bot, bots))
    rulesets = tuple(_seated(rules, len(players)) for rules in sides)
    players = tuple(p.seated(rulesets) if isinstance(p, Learned) else p for p in players)
    for rules in rulesets:
        for player in players:
            if isinstance(player, Named):
                player.player(rules)
    names = tuple(_name(player)[:MAX_NAME] for player in players)
    seed = checked_seed(seed)
    hides_seed = abs(seed) >= GUESSABLE
    return Matchup(rulesets, players, names, seed, checked_measures(measures), hides_seed)


def checked_seed(seed: Any) -> int:
    """A run's seed."""
    if not is_whole(seed) or abs(index(seed)) >= MAX_SEED:
        raise KingdomsError(f"seed must be a whole number of up to 256 bits, not {quote(seed)}.")
    return index(seed)


def _bot(given: object) -> Bot:
    if isinstance(given, str):
        return bot(given)
    if not callable(given) or isinstance(given, type):
        raise KingdomsError(
            f"A bot is a name or a callable (view, rng) -> action, not {quote(given)}."
        )
    return given


def _seated(rules: Rules, seats: int) -> AnyRuleset:
    if not isinstance(rules, Ruleset):
        return as_ruleset(rules, {"players": seats})
    if rules.players != seats:
        raise KingdomsError(
            f"{rules} has {plural(rules.players, 'seat')} here, so it needs "
            f"{plural(rules.players, 'bot')}, not {seats}."
        )
    return rules


def _name(player: Any) -> str:
    """A name that is the same in every process, so never a `repr` with an address in it."""
    if isinstance(player, partial) and not hasattr(player, "__name__"):
        simple = [(k, v) for k, v in player.keywords.items() if isinstance(v, str | int | float)]
        return _name(player.func) + "".join(f":{key}={value}" for key, value in sorted(simple))
    kind: Any = type(player)
    if kind.__str__ is not object.__str__:
        return " ".join(str(player).split())
    return str(getattr(player, "__name__", kind.__name__))


def checked_measures(measures: object) -> dict[str, Measure]:
    """A caller's measures."""
    if measures is None:
        return {}
    if not isinstance(measures, Mapping) or not all(
        isinstance(name, str) and callable(measure) for name, measure in measures.items()
    ):
        raise KingdomsError(
            f"measures must map names to functions of a finished game, not {quote(measures)}."
        )
    if len(measures) > MAX_MEASURES or any(len(name) > MAX_NAME for name in measures):
        raise KingdomsError(
            f"A run has {MAX_MEASURES} measures at most, each named in {MAX_NAME} characters."
        )
    return dict(measures)
