"""How often each item was offered and taken, when and at what price, and who earned each bonus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import attrs

from kingdoms.core.errors import KingdomsError
from kingdoms.core.makeup import one_game
from kingdoms.core.outcome import Outcome
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import printable
from kingdoms.running.duels import rivals
from kingdoms.running.uses import bonuses
from kingdoms.simulation.choices.catalogue import (
    MOST_VALUES,
    TOTALS,
    Catalogue,
    Item,
    catalogue,
    printed_game,
)
from kingdoms.simulation.deals import AnyGame
from kingdoms.simulation.statistics.figures import Estimate

BONUSES = "bonuses"  # their group
STRONG, WEAK = "too strong", "too weak"  # a play-test's findings
SAMPLE = 50_000  # legal actions, which take about a second to replay and count


@attrs.frozen
class Choice:
    """The figures of one action, one value of its field such as a card or a tile, or one bonus.

    Attributes:
        group: What it is held against, such as `buy: tile`, or `bonuses`. It is empty for a total.
        offered: At how many decisions it could be taken. For a bonus, how many players could
            have earned it.
        taken: How many times it was taken, or earned.
        when: How much of the game had gone by then, on average, from 0 to 1.
        prices: The least and the most that was asked, by what it is paid in.
        paid: The mean that was paid, likewise.
        worth: In a play-test, what taking it added to the taker's chance of winning.
        points: What it added to their lead in points. For a bonus, what it gave.
        finding: In a play-test, `too strong` or `too weak` if that is sure, and else `None`.
    """

    group: str
    offered: int = 0
    taken: int = 0
    when: float | None = None
    prices: dict[str, tuple[float, float]] = attrs.Factory(dict)
    paid: dict[str, float] = attrs.Factory(dict)
    worth: Estimate | None = None
    points: Estimate | None = None
    finding: str | None = None


class Count(NamedTuple):
    """An item in some games, as plain data. Its prices are the least, the most and all paid."""

    offered: int = 0
    taken: int = 0
    when: float = 0
    prices: dict[str, list[float]] = {}  # noqa: RUF012

    def plus(self, other: "Count") -> "Count":
        prices = dict(self.prices)
        for unit, (least, most, paid) in other.prices.items():
            low, high, before = prices.get(unit, (least, most, 0))
            prices[unit] = [min(low, least), max(high, most), before + paid]
        when = round(self.when + other.when, 3)
        return Count(self.offered + other.offered, self.taken + other.taken, when, prices)


class Scored(NamedTuple):
    """A bonus in one game, as plain data.

    Attributes:
        is_new: Whether the old rules score it otherwise.
        points: Each seat's, or `None` for a seat that did not have it in play.
        gains: The share of first place that each seat would lose without its own points.
        turned: How much of first place would change hands if nobody had it.
    """

    name: str
    is_new: bool
    points: list[float | None]
    gains: list[float]
    turned: float


class Sample(NamedTuple):
    """The choices in so many games."""

    games: int
    choices: dict[str, Choice]


Counts = dict[str, dict[str, list[Any]]]
"""A game's `Count` of each item, by group and name."""


def counted(game: AnyGame, items: Catalogue) -> Counts:
    """What was offered and taken in a game."""
    offered, taken, when = Counter[Item](), Counter[Item](), defaultdict[Item, float](float)
    prices = defaultdict[Item, dict[str, list[float]]](dict)
    for before, action in game.steps():
        state, on_offer = before.state, dict[Item, None]()
        for way in before.legal_actions:
            named = [*filter(items.is_shown, items.items_of(state, way))]
            on_offer |= dict.fromkeys(named)
            for unit, price in items.prices(state, way).items() if named else ():
                for item in named:
                    least, most, paid = prices[item].get(unit, (price, price, 0))
                    paid += price * (way == action)
                    prices[item][unit] = [min(least, price), max(most, price), paid]
        offered.update(on_offer.keys())
        for item in items.items_of(state, action):
            taken[item] += 1
            when[item] += before.number / game.number
    found: Counts = {}
    for item, times in offered.items():
        count = Count(times, taken[item], round(when[item], 3), prices[item])
        found.setdefault(item.group, {})[item.name] = [*count]
    return found


def scored(game: AnyGame, old: AnyRuleset | None) -> list[list[Any]]:
    """Each bonus at the end of a game, or of each game of a match, whether or not it was earned."""
    found = []
    for each in game.games if hasattr(game.rules, "bonuses") else ():
        if not each.outcome:
            continue
        now = _by_name(each.rules, each.state)
        # The old rules are asked, so it does not matter which class gives a bonus, or how.
        before = _by_name(one_game(old), each.state) if old else {}
        for name, points in now.items():
            struck = _struck_out(each.rules, each.outcome, [given or 0 for given in points])
            found.append([name, points != before.get(name), points, *struck])
    return found


def first_place(merits: Sequence[float], seat: int, rivals: Sequence[int]) -> float:
    """The share of first place that a seat's side has, where the highest merit is first."""
    firsts = [other for other, merit in enumerate(merits) if merit == max(merits)]
    return (seat in firsts) * sum(other not in rivals for other in firsts) / len(firsts)


def _struck_out(
    rules: AnyRuleset, outcome: Outcome, points: Sequence[float]
) -> tuple[list[float], float]:
    """What the same moves would have given without a bonus."""
    scores, seats = outcome.scores, range(rules.players)
    if scores[outcome.ranks.index(min(outcome.ranks))] < max(scores):
        return [0 for _ in seats], 0  # the points did not decide this game

    def loss(seat: int, losers: Sequence[int]) -> float:
        less = [scores[each] - points[each] * (each in losers) for each in seats]
        others = rivals(rules, seat)
        return round(first_place(scores, seat, others) - first_place(less, seat, others), 4)

    turned = min(1, sum(max(0, loss(seat, seats)) for seat in seats))
    return [loss(seat, [seat]) for seat in seats], turned


def _by_name(rules: AnyRuleset, state: object) -> dict[str, list[float | None]]:
    found: dict[str, list[float | None]] = {}
    for seat in range(rules.players):
        for name, points in bonuses(rules, state, seat):
            seats = found.setdefault(printable(f"{name} bonus"), [None] * rules.players)
            seats[seat] = (seats[seat] or 0) + points
    return found


def new_bonuses(games: Iterable[Sequence[Any]]) -> dict[str, list[tuple[int, Scored]]]:
    """Each bonus that the old rules ever scored otherwise, with the numbers of its games."""
    found: dict[str, list[tuple[int, Scored]]] = {}
    for number, game in enumerate(games):
        for bonus in map(Scored._make, game):
            found.setdefault(bonus.name, []).append((number, bonus))
    return {name: found[name] for name in sorted(found) if any(b.is_new for _, b in found[name])}


def summed(
    items: Catalogue, games: Iterable[Counts], ends: Sequence[Sequence[Any]]
) -> dict[str, Choice]:
    """The plain figures of all that is declared or came up in these games."""
    groups: dict[str, dict[str, Count]] = {}
    for item in items.declared:
        groups.setdefault(item.group, {})[item.name] = Count()
    for game in games:
        for group, named in game.items():
            sums = groups.setdefault(group, {})
            for name, count in named.items():
                sums[name] = sums.get(name, Count()).plus(Count(*count))
    found = {}
    for group, sums in groups.items():
        # Only play shows how many values a field has, if the rules do not list their actions.
        for name, (offered, taken, when, prices) in sums.items():
            if group == TOTALS or len(sums) <= MOST_VALUES:
                asked = {unit: (least, most) for unit, (least, most, _) in prices.items()}
                paid = {unit: each[2] / taken for unit, each in prices.items() if taken}
                found[name] = Choice(
                    group, offered, taken, when / taken if taken else None, asked, paid
                )
    for name, results in new_bonuses(ends).items():
        points = [each for _, bonus in results for each in bonus.points if each is not None]
        offered = len(points)
        if all(points):  # the rule names it only when it is earned, so everyone could have
            offered = max(offered, len(ends) * items.rules.players)
        found[name] = Choice(BONUSES, offered, sum(map(bool, points)))
    return found


def sample(rules: AnyRuleset, games: Iterable[AnyGame | None]) -> Sample:
    """The plain figures of a run's first games, up to any that does not replay."""
    printed = printed_game(rules)
    if printed and not rules.makeup.variants:
        return Sample(0, {})
    items, counts, ends, actions = catalogue(rules, printed, new_values=False), [], [], 0
    with suppress(KingdomsError):  # a log's games may be those of an earlier release
        for game in games:
            if game is None or actions >= SAMPLE:
                break
            ends.append(scored(game, printed))
            counts.append(counted(game, items))
            actions += 1 + sum(len(before.legal_actions) for before, _ in game.steps())
    return Sample(len(counts), summed(items, counts, ends) if counts else {})
