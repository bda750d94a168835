"""The questions that a play-test plays until they are settled, and what the games so far rule.

Each has a share of the one run in twenty that may make a false claim. `docs/reference/playtest.md`
has the rules in words.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kingdoms.running.duels import sides
from kingdoms.simulation.playtesting.evidence import (
    ENOUGH,
    HABITS,
    IGNORANT,
    INFORMED,
    LEARNER,
    RANDOM,
    SLIGHT,
    WAYS,
    Evidence,
    Lineup,
    Sample,
    SeatResult,
    seat_result,
)
from kingdoms.simulation.playtesting.trial import PlayedGame
from kingdoms.simulation.statistics import looks
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.intervals import less

SEATS_RISK, IGNORING_RISK, STRATEGY_RISK = 0.02, 0.009, 0.0075
SKILL_RISK = 0.001  # and `items` has the last 0.0125
EVEN = 0.5
LARGE = 0.1  # a difference in a chance that anybody would notice


class Ruling(NamedTuple):
    """What some trials say to a question.

    Attributes:
        found: Yes or no, or `None` if the intervals allow both.
        figures: An interval for each trial, which holds although the trial may have stopped on it.
        is_final: Whether more games are needless.
        lineups: The trials.
        deals: How many the shortest of them has.
        enough: About how many each needs to make every figure precise.
    """

    found: bool | None
    figures: Sequence[Estimate]
    is_final: bool
    lineups: Sequence[Lineup]
    deals: int = 0
    enough: int | None = None


def _ruling(
    risk: float,
    lineups: Sequence[Lineup],
    samples: Sequence[Sample | None],
    decide: Callable[..., bool | None],
    stops_on: Sequence[bool] = (True, False),
) -> Ruling:
    """What `decide` makes of the samples' intervals, each of which runs that risk."""
    held = [each for each in samples if each]
    if not held or len(held) < len(samples):
        return Ruling(None, (), False, lineups)
    deals = min(len(each.values) for each in held)
    if all(looks.is_planned(len(each.values)) for each in held):
        early = [each.share(looks.early_tail(risk)) for each in held]
        if (found := decide(*early)) in stops_on:
            return Ruling(found, early, True, lineups, deals)
    last = [each.share(looks.last_tail(risk)) for each in held]
    enough = max(looks.enough(len(s.values), e) for s, e in zip(held, last, strict=True))
    return Ruling(decide(*last), last, all(map(looks.is_precise, last)), lineups, deals, enough)


def _duels(evidence: Evidence, lineups: Sequence[Lineup]) -> list[Sample | None]:
    return [evidence.duels(each.player, each.odd or "", old=each.old) for each in lineups]


def is_slight(found: Estimate, mark: float) -> bool:
    """Whether the whole interval is too close to a chance to matter."""
    return mark - SLIGHT <= found.low and found.high <= mark + SLIGHT


def ignoring(evidence: Evidence, player: str) -> Ruling:
    """Whether this player loses by playing as if under the old rules."""
    lineups = [Lineup(player, IGNORANT)]
    if player == LEARNER:
        # One study may simply have gone better than the other, which the old rules would show too.
        lineups.append(Lineup(player, INFORMED, old=True))

    def decide(edge: Estimate, informed: Estimate | None = None) -> bool | None:
        if edge.high >= EVEN:
            return False if edge.low >= EVEN - SLIGHT else None
        if not informed or informed.value <= EVEN:
            return True
        lag = Estimate(1 - informed.value, 1 - informed.high, 1 - informed.low, True)
        return less(edge, lag).high < 0 or None

    samples = _duels(evidence, lineups)
    if player != evidence.good:
        return _ruling(IGNORING_RISK / 4, lineups, samples, decide)
    # A no may stand only as a size, unless a bot has learned the rule, so it must be precise.
    return _ruling(IGNORING_RISK / 2, lineups, samples, decide, stops_on=[True])


def strategies(evidence: Evidence) -> dict[str, Ruling]:
    """For each habit, whether keeping to it is as good as choosing, and shunning it is worse."""

    def decide(always: Estimate, never: Estimate) -> bool | None:
        if always.high < EVEN or (never.low >= EVEN - SLIGHT and always.high <= EVEN + SLIGHT):
            return False
        return (always.low >= EVEN - SLIGHT and always.low > never.high) or None

    habits: list[str] = evidence.store.results.get(HABITS, [[]])[0]
    rulings = {}
    for habit in habits:
        lineups = [Lineup(evidence.quick, f"{way} {habit}") for way in WAYS]
        risk = STRATEGY_RISK / len(habits)
        always, never = _duels(evidence, lineups)
        is_look = never and looks.is_planned(len(never.values))
        if never and is_look and (lost := never.share(looks.early_tail(risk))).high < EVEN - LARGE:
            # To shun it plainly loses, so only the other trial needs more games.
            ruling = _ruling(risk, lineups[:1], [always], partial(decide, never=lost))
            rulings[habit] = ruling._replace(figures=ruling.figures and [*ruling.figures, lost])
        else:
            rulings[habit] = _ruling(risk, lineups, [always, never], decide)
    return rulings


def skill(evidence: Evidence) -> Ruling:
    """Whether a random player loses among good ones."""

    def decide(edge: Estimate) -> bool | None:
        return True if edge.high < EVEN else False if is_slight(edge, EVEN) else None

    lineups = [Lineup(evidence.good, RANDOM)]
    return _ruling(SKILL_RISK, lineups, _duels(evidence, lineups), decide)


def seats(evidence: Evidence, player: str) -> tuple[list["Place"], Ruling]:
    """Whether every place at this player's table has an even chance, with a figure for each."""
    games, lineup = evidence.games(player), Lineup(player)
    asked, even = places(evidence, games), 1 / len(sides(evidence.rules))
    if even == EVEN:  # one side's share tells the other's
        asked = [place for place in asked if not place.number]
    result, _ = counted(evidence)

    def decide(*found: Estimate) -> bool | None:
        if all(is_slight(each, even) for each in found):
            return True
        return False if any(is_unfair(each, even) for each in found) else None

    samples = [Sample(lineup, place.results(games, result)) for place in asked if games]
    return asked, _ruling(SEATS_RISK / len(asked), [lineup], samples, decide)


def is_unfair(found: Estimate, even: float) -> bool:
    """Whether it seems too far from even to be fair, and is surely not just a little way."""
    return abs(found.value - even) > SLIGHT and gap_for_sure(found, even) > looks.PRECISE


def gap_for_sure(found: Estimate, mark: float) -> float:
    """How far the whole interval is from a mark."""
    return max(found.low - mark, mark - found.high, 0)


def counted(evidence: Evidence) -> tuple[SeatResult, str]:
    """What a seat's chance is of, by the first games of every table."""
    return seat_result([g for name in evidence.tables() for g in evidence.games(name)[:ENOUGH]])


class Place(NamedTuple):
    """One of the sides at a table, by its seats or else by its turn in the order of play."""

    sides: Sequence[tuple[int, ...]]
    number: int
    is_turn: bool = False

    def seats(self, game: PlayedGame) -> tuple[int, ...]:
        """Who had it in a game."""
        if not self.is_turn:
            return self.sides[self.number]
        order = [side for seat in game.order or [game.first] for side in self.sides if seat in side]
        return [*dict.fromkeys([*order, *self.sides])][self.number]

    def results(self, games: Sequence[PlayedGame], result: SeatResult) -> list[float]:
        """Its share of each game's wins or losses."""
        return [min(1, sum(result(game, seat) for seat in self.seats(game))) for game in games]

    def __str__(self) -> str:
        if self.is_turn:
            ordinals = "first", "second", "third", "fourth", "fifth", "sixth"
            turn = (
                ordinals[self.number]
                if self.number < len(ordinals)
                else f"number {self.number + 1}"
            )
            return f"{turn} to move"
        first, *partners = self.sides[self.number]
        return f"seat {first}'s team" if partners else f"seat {first}"


def places(evidence: Evidence, games: Sequence[PlayedGame]) -> list[Place]:
    """Each seat or team and, if the deal decides who begins, each turn in the order of play."""
    teams = tuple(sides(evidence.rules))
    found = [Place(teams, number) for number in range(len(teams))]
    if len({game.first for game in games}) > 1 and len({*map(len, teams)}) == 1:
        turns = len(teams) if len(teams) == 2 or all(game.order for game in games) else 1
        found += [Place(teams, number, is_turn=True) for number in range(turns)]
    return found
