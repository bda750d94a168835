"""Everything that is settled before the first action."""

from collections.abc import Callable, Iterable, Mapping
from math import isfinite
from operator import index
from random import Random, SystemRandom
from typing import Any, TypeVar

from kingdoms.core.chance import SEEDS, Chance, Recorded, below, generator, shuffled, stream_seed
from kingdoms.core.errors import RulesetError
from kingdoms.core.outcome import Outcome
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.words import quote, suggestion

T = TypeVar("T")

LAST = "last-game"
MAX_DEPTH = 16
MAX_VALUES = 100_000


class Setup:
    """What `Ruleset.start` reads the start of a game from.

    Each method returns what the caller gave under that key, or else draws or defaults it. Whatever
    is read becomes `game.setup` and goes into the record; a given key that is never read is
    refused. Given values are JSON-ready but otherwise unchecked, except where a method says so.
    """

    def __init__(self, given: Mapping[str, Any], source: Callable[[str], Random]) -> None:
        self._given = given
        self._source = source
        self.settled: dict[str, Any] = {}
        self.is_stored = source is recorded
        self._known: set[str] = set()

    def __contains__(self, key: str) -> bool:
        """Whether the caller gave this key."""
        self._known.add(key)
        return key in self._given

    @property
    def last(self) -> Outcome | None:
        """The last game's result, in a match or a rematch. A first game has `None`.

        To try a rule, give `setup={"last-game": {"ranks": [1, 2], "scores": [30, 25]}}`.
        """
        if LAST not in self:
            return None
        match self.get(LAST, None):
            case {"ranks": [*ranks], "scores": [*scores]} as result if (
                len(ranks) == len(scores) > 0
                and all(is_whole(rank, 1) for rank in ranks)
                and all(isinstance(score, int | float) for score in scores)
            ):
                return Outcome(tuple(ranks), tuple(scores), str(result.get("reason", "")))
            case other:
                raise RulesetError(f"setup[{LAST!r}] needs ranks and scores, not {quote(other)}.")

    def get(self, key: str, default: Any) -> Any:
        """The given value, or a JSON-ready default."""
        return self.settled.setdefault(key, self._given.get(key, default))

    def draw(self, key: str, draw: Callable[[Random], Any]) -> Any:
        """The given value, or the JSON-ready one that `draw` makes with this key's generator."""
        if key not in self.settled:
            self.settled[key] = self._given[key] if key in self._given else draw(self._source(key))
        return self.settled[key]

    def shuffled(self, key: str, items: Iterable[T]) -> list[T]:
        """These strings or numbers in a random order, or a given list of exactly the same."""
        expected = list(items)
        if key in self.settled and not _same_items(self.settled[key], expected):
            raise shared_key(key)
        order: list[T] = self.draw(key, lambda rng: shuffled(expected, rng))
        if key not in self._given or _same_items(order, expected):
            return order
        if not _same_items(whole(order), whole(expected)):
            raise RulesetError(
                f"setup[{key!r}] must be {quote(expected)} in some order, not {quote(order)}."
            )
        # Another program's JSON has written 2 for 2.0, or 2.0 for 2.
        ours = {repr(whole(item)): item for item in expected}
        order = self.settled[key] = [ours[repr(whole(item))] for item in order]
        return order

    def number(self, key: str, count: int, default: int | None = None) -> int:
        """A whole number below `count`, such as a seat: given, or the default, or else drawn."""
        if default is None:
            number = self.draw(key, lambda rng: below(count, rng))
        else:
            number = self.get(key, default)
        if type(number) is not int or not 0 <= number < count:
            raise RulesetError(
                f"setup[{key!r}] must be a whole number from 0 to {count - 1}, not {quote(number)}."
            )
        return number

    def chance(self, key: str = "chance") -> Chance:
        """A stream for chance during play. A variant that wants its own names another key.

        The value is a seed, or a list of the first results: a number for each roll, and for each
        shuffle the old places, from 0, in their new order. After those it runs on as seed 0.
        """
        if not isinstance(self._given.get(key), list):
            self.draw(key, stream_seed)
            return Chance(self.number(key, SEEDS))
        results = [tuple(each) if isinstance(each, list) else each for each in self.get(key, None)]
        for result in results:
            if any(type(n) is not int for n in (result if isinstance(result, tuple) else [result])):
                raise RulesetError(f"setup[{key!r}] lists {quote(result)}: no roll or shuffle.")
        return Chance(0, 0, Recorded(results) if self.is_stored else tuple(results))

    def finish(self) -> dict[str, Any]:
        for key in self._given:
            if key not in self.settled and key != LAST:
                hint = suggestion(key, self._known | self.settled.keys())
                raise RulesetError(f"This start has no use for setup[{quote(key)}]. {hint}")
        return self.settled


def shared_key(key: str) -> RulesetError:
    """The error for two things that have one name in a set-up."""
    return RulesetError(
        f"Two things would be setup[{quote(key)}]. Start your own's name with your variant's, "
        f"as in {quote(f'my-rule.{key}')}."
    )


def result_for_setup(outcome: Outcome) -> dict[str, Any]:
    """An outcome as `Setup.last` reads it. A variant's scores may be any kind of number."""
    scores = [int(score) if score % 1 == 0 else float(score) for score in outcome.scores]
    return {"ranks": [*outcome.ranks], "scores": scores, "reason": outcome.reason}


def _same_items(order: object, expected: list[Any]) -> bool:
    return isinstance(order, list) and sorted(map(repr, order)) == sorted(map(repr, expected))


def whole(value: Any) -> Any:
    """JSON data with 2 for each 2.0."""
    if isinstance(value, list):
        return [whole(item) for item in value]
    if isinstance(value, dict):
        return {key: whole(item) for key, item in value.items()}
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) <= SEEDS
    return int(value) if is_whole else value


def seeded(seed: Any) -> Callable[[str], Random]:
    """Where each key's chance comes from: the seed and its name, or else the operating system."""
    if seed is None:
        return lambda key: SystemRandom()
    if not is_whole(seed):
        raise RulesetError(f"A seed must be a whole number, not {quote(seed)}.")
    number = index(seed)
    return lambda key: generator(number, key)


def recorded(key: str) -> Random:
    """The source for a game that has been set up before, which may draw nothing anew."""
    raise RulesetError(f"setup[{key!r}] is missing.")


def copy_setup(setup: object) -> dict[str, Any]:
    """A deep copy, checked to be JSON-ready and of a sane size."""
    if not isinstance(setup, Mapping):
        raise RulesetError(f"A set-up must be a mapping, not {quote(setup)}.")
    room = MAX_VALUES

    def copy(value: object, depth: int) -> Any:
        nonlocal room
        room -= 1
        if room < 0 or depth > MAX_DEPTH:
            raise RulesetError(
                f"A set-up may hold {MAX_VALUES:,} values at most, nested {MAX_DEPTH} deep."
            )
        if value is None or isinstance(value, str | int):
            return value
        if isinstance(value, float) and isfinite(value):
            return value
        if isinstance(value, list | tuple | range):
            return [copy(item, depth + 1) for item in value]
        if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
            return {key: copy(item, depth + 1) for key, item in value.items()}
        raise RulesetError(
            f"A set-up holds only strings, numbers, lists and mappings by name, not {quote(value)}."
        )

    copied: dict[str, Any] = copy(setup, 0)
    return copied
