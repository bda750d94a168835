"""What a designer may tune for, and how near some games come to it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import quote, suggestion
from kingdoms.running.uses import bonuses, kind_name
from kingdoms.simulation.deals import AnyGame
from kingdoms.simulation.matchup import Measure, Result
from kingdoms.simulation.playtesting.evidence import mean, seat_result, share
from kingdoms.simulation.playtesting.trial import PlayedGame
from kingdoms.simulation.statistics.figures import Estimate

FAIR = "fair-seats"
POINTS = 0.04  # how near a share must come
PART = 0.05  # of its target: how near any other mean must come
DIRECTIONS = {"max": 1, "min": -1}


class Aim(NamedTuple):
    """A measure of a game, and the mean that it should have or the way that it should go."""

    name: str
    measure: Measure | None = None  # none for fair seats
    target: float = 0
    direction: int = 0

    def figures(self, results: Sequence[Result], place: int) -> dict[str, Estimate]:
        """What these games show. Its measure has this place among theirs."""
        if self.measure:
            values = [result.measures[place] for result in results]
            is_share = {*values} <= {0, 1} and 0 <= self.target <= 1
            return {self.name: share(values) if is_share else mean(values)}
        games = [PlayedGame(each.ranks, each.scores, each.reason, each.length) for each in results]
        result, verb = seat_result(games)
        seats = range(len(games[0].ranks))
        return {f"seat {n} {verb}": share(result(game, n) for game in games) for n in seats}

    def tolerance(self, found: Estimate) -> float:
        """How far from the target a figure may be."""
        return POINTS if found.is_share else PART * (abs(self.target) or 1)

    def miss(self, found: Estimate) -> float:
        """A number that is smaller for a better figure."""
        if self.direction:
            return -self.direction * found.value
        return ((found.value - self.target) / self.tolerance(found)) ** 2

    def is_met(self, found: Estimate) -> bool | None:
        """Whether the whole interval is near enough, or `None` if only some of it is."""
        low, high = (self.target + way * self.tolerance(found) for way in (-1, 1))
        if low <= found.low and found.high <= high:
            return True
        return False if found.high < low or found.low > high else None


def read_aim(written: object, measures: Mapping[str, Measure], players: int) -> Aim:
    """The aim that some text states. A function is one to make as great as can be."""
    if callable(written):
        return Aim(getattr(written, "__name__", "aim"), written, direction=1)
    if not isinstance(written, str):
        raise KingdomsError(
            f"An aim is text such as 'length=60', or a function, not {quote(written)}."
        )
    given, equals, target = (part.strip() for part in written.partition("="))
    name = _plain(given)
    if name == FAIR and not equals:
        if players == 1:
            raise KingdomsError("A game for one has no seats to make fair.")
        return Aim(FAIR, target=1 / players)
    kind, _, of = (part.strip("-") for part in name.partition(":"))
    known = {"length": _length, "draws": _is_draw} | {_plain(n): m for n, m in measures.items()}
    if kind in SIGHTINGS and of:
        known[name] = partial(SIGHTINGS[kind], of)
    if name not in known:
        hint = suggestion(name, [*known, FAIR, "bonus:NAME", "action:NAME"])
        raise KingdomsError(f"No aim is called {quote(written)}. {hint}")
    if target.lower() in DIRECTIONS:
        return Aim(name, known[name], direction=DIRECTIONS[target.lower()])
    try:
        is_percent = target.endswith("%")
        text = target.removesuffix("%").replace(" ", "")
        value = float(Fraction(text) if "/" in text else text) / (100 if is_percent else 1)
        Fraction(value)  # which refuses what is not finite
    except (ValueError, ArithmeticError):
        raise KingdomsError(
            f"Give the aim {name} a target after '=', such as 60, 1/3, 25%, min or max, "
            f"not {quote(target)}."
        ) from None
    if (kind in SIGHTINGS or known[name] is _is_draw) and not 0 <= value <= 1:
        raise KingdomsError(
            f"The aim {name} is a share of games, such as 1/3 or 25%, not {target}."
        )
    return Aim(name, known[name], value)


def _plain(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def _length(game: AnyGame) -> int:
    return len(game.history)


def _is_draw(game: AnyGame) -> bool:
    return bool(game.outcome and game.outcome.is_draw)


def _is_earned(name: str, game: AnyGame) -> bool:
    earned = (bonuses(game.rules, game.state, seat) for seat in range(game.rules.players))
    return any(points and _plain(bonus) == name for each in earned for bonus, points in each)


def _is_played(name: str, game: AnyGame) -> bool:
    return any(_plain(kind_name(type(action))) == name for _, action in game.history)


SIGHTINGS: dict[str, Callable[[str, AnyGame], bool]] = {"bonus": _is_earned, "action": _is_played}
