"""What each item is worth, and which are surely out of line with their group."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple, TypeVar

from kingdoms.simulation.choices.counts import STRONG, WEAK
from kingdoms.simulation.playtesting.items.probes import Gain
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.quantiles import student_quantile

T = TypeVar("T")

FEWEST, FEWEST_TO_CLAIM = 10, 20  # games
TAIL = 0.025
MATTERS = 0.03  # of winning chance
ALIKE = 0.3  # the correlation of lead and winning, from which the lead may speak for both
STEEPEST = 0.4  # the winning chance that one usual swing in the score stands for, with no rival


class Mean(NamedTuple):
    """A mean over positions. Those of one game are not independent, so its error goes by games.

    Attributes:
        pulls: How far each game moved it, by the game's number.
        unseen: The variance that one more position would add, if it were as extreme as any.
        games: The fewest games that any of its parts rests on.
    """

    value: float
    pulls: Mapping[int, float]
    unseen: float
    games: int

    @classmethod
    def of(cls, values: Sequence[tuple[int, float]], extreme: float) -> "Mean":
        """From each position's game and value."""
        mean, pulls = fmean([value for _, value in values]), defaultdict[int, float](float)
        for game, value in values:
            pulls[game] += (value - mean) / len(values)
        return cls(mean, pulls, (extreme / len(values)) ** 2, len(pulls))

    def less(self, others: Sequence["Mean"]) -> "Mean":
        """This, less the average of some others, which may rest on the same games."""
        pulls = defaultdict(float, self.pulls)
        for other in others:
            for game, pull in other.pulls.items():
                pulls[game] -= pull / len(others)
        return Mean(
            self.value - fmean(other.value for other in others),
            pulls,
            self.unseen + fmean(other.unseen for other in others) / len(others),
            min(each.games for each in (self, *others)),
        )

    def reach(self, tail: float = TAIL) -> float:
        """How far off the truth may be, but for that share of runs on each side."""
        squares = sum(pull * pull for pull in self.pulls.values())
        variance = squares * self.games / (self.games - 1) + self.unseen
        return student_quantile(self.games - 1, 1 - tail) * sqrt(variance)

    def is_beyond(self, sign: int, tail: float, least: float = 0) -> bool:
        """Whether it is surely on that side of 0, and seems to be that far from it."""
        return sign * self.value >= least and sign * self.value > self.reach(tail) + 1e-9

    def estimate(self, *, is_share: bool = False) -> Estimate:
        low, high = self.value - self.reach(), self.value + self.reach()
        if is_share:
            low, high = max(-1, low), min(1, high)
        return Estimate(self.value, low, high, is_share)


class Worth(NamedTuple):
    """What taking an item added to the taker's chance of winning, and to their lead."""

    wins: Mean
    lead: Mean


class Worths:
    """The worth of each item that was tried in enough games.

    `wholes` names the action of each value. That is given the worth of all its values together.

    Attributes:
        forced: Over all its offers, whether or not the player liked it.
        chosen: Over those that the player would have taken anyway.
        optional: The items that were mostly held against doing without.
        slope: The winning chance that a point of lead stands for, or 0 if it says little of that.
    """

    def __init__(
        self, games: Iterable[Iterable[Gain]], wholes: Mapping[str, str], *, has_rivals: bool
    ) -> None:
        tried: dict[str, list[tuple[int, Gain]]] = {}
        for number, gains in enumerate(games):
            for gain in gains:
                tried.setdefault(gain.name, []).append((number, gain))
        every = [gain for gains in tried.values() for _, gain in gains]
        for name, whole in wholes.items():
            tried.setdefault(whole, []).extend(e for e in tried.get(name, ()) if e[1].was_optional)
        self._extreme = max((abs(gain.lead) for gain in every), default=0)
        self.has_rivals, self.slope = has_rivals, _slope(every, has_rivals)
        self.forced = self._worths(tried)
        self.chosen = self._worths(
            {name: [each for each in gains if each[1].was_chosen] for name, gains in tried.items()}
        )
        self.optional = {
            name
            for name, gains in tried.items()
            if 2 * sum(gain.was_optional for _, gain in gains) > len(gains)
        }

    def _worths(self, tried: Mapping[str, Sequence[tuple[int, Gain]]]) -> dict[str, Worth]:
        return {
            name: Worth(
                Mean.of([(game, gain.wins) for game, gain in gains], 1),
                Mean.of([(game, gain.lead) for game, gain in gains], self._extreme),
            )
            for name, gains in tried.items()
            if len({game for game, _ in gains}) >= FEWEST
        }

    def may_judge(self, name: str) -> bool:
        """Whether an item was tried in enough games for any claim."""
        return name in self.forced and self.forced[name].wins.games >= FEWEST_TO_CLAIM

    def finding(
        self, name: str, peers: Sequence[str], is_unwanted: bool, risk: float
    ) -> str | None:
        """Whether an item is too strong or too weak. That is wrong with this risk at most."""
        tail = risk / 6  # three claims, each by two measures
        own, others = self.forced[name], [self.forced[peer] for peer in peers]
        # Of two, the one that is further from doing without is the one to change.
        may_stand_out = len(others) > 1 or any(
            abs(self._merit(own)) >= abs(self._merit(other)) for other in others
        )
        if may_stand_out and self._is(own, 1, TAIL) and self._stands_out(own, others, 1, tail):
            return STRONG
        chosen = self.chosen.get(name)
        if may_stand_out and self._stands_out(own, others, -1, tail):
            usual = sorted(map(self._merit, others))[(len(others) - 1) // 2]
            is_timely = chosen and self._is(chosen, 1, TAIL) and self._merit(chosen) >= usual
            return None if is_timely else WEAK
        # Any choice is a bad one at the wrong moment, so a loss alone says nothing.
        never_pays = is_unwanted or (chosen is not None and self._is(chosen, -1, TAIL))
        return WEAK if name in self.optional and never_pays and self._is(own, -1, tail) else None

    def finding_among_old(self, name: str, peers: Sequence[str], risk: float) -> str | None:
        """The same for a new value that was held against those on offer, most of them old."""
        # One that is far out shifts all that it is offered with, a little, the other way.
        if any(abs(self.merit(peer)) > 2 * abs(self.merit(name)) for peer in peers):
            return None
        own, chosen, tail = self.forced[name], self.chosen.get(name), risk / 4
        if self._is(own, 1, tail):
            return STRONG
        is_timely = chosen and self._is(chosen, 1, TAIL)
        return WEAK if self._is(own, -1, tail) and not is_timely else None

    def merit(self, name: str) -> float:
        """The winning chance that an item gains, by the steadier of the two measures."""
        return self._merit(self.forced[name])

    def _merit(self, worth: Worth) -> float:
        return self.slope * worth.lead.value if self.slope else worth.wins.value

    def _is(self, worth: Worth, sign: int, tail: float) -> bool:
        """Whether it is surely a gain, or a loss, and one that matters."""
        wins, lead = worth
        if wins.is_beyond(sign, tail, MATTERS):
            return True
        if not self.slope or (self.has_rivals and sign * wins.value + wins.reach() < MATTERS):
            return False
        return lead.is_beyond(sign if self.slope > 0 else -sign, tail, MATTERS / abs(self.slope))

    def _stands_out(self, own: Worth, others: Sequence[Worth], sign: int, tail: float) -> bool:
        usual = usual_of(sorted(others, key=lambda other: sign * self._merit(other)))
        wins, lead = zip(*usual, strict=True)
        return self._is(Worth(own.wins.less(wins), own.lead.less(lead)), sign, tail)


def usual_of(ordered: Sequence[T]) -> Sequence[T]:
    """The quarter above the middle. An item that is far out at either end does not sway it."""
    return ordered[len(ordered) // 2 : len(ordered) - len(ordered) // 4 - (len(ordered) == 3)]


def _slope(gains: Sequence[Gain], has_rivals: bool) -> float:
    if not (leads := sum(gain.lead**2 for gain in gains)):
        return 0
    if not has_rivals:
        return STEEPEST / sqrt(leads / len(gains))
    both, wins = sum(gain.wins * gain.lead for gain in gains), sum(gain.wins**2 for gain in gains)
    return both / leads if abs(both) > ALIKE * sqrt(wins * leads) else 0
