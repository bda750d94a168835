"""A play-test's games by name, the figures that come of them, and how sure those are."""

import json
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

import attrs

from kingdoms.bots.learning import learned
from kingdoms.core.protocol import AnyRuleset
from kingdoms.simulation.playtesting.store import ResultStore
from kingdoms.simulation.playtesting.trial import PlayedGame
from kingdoms.simulation.statistics import intervals
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.intervals import TAIL, Sums

SeatResult = Callable[[PlayedGame, int], float]

RANDOM, CARELESS, GREEDY, LEARNER = "random", "careless", "greedy", "the learner"
IGNORANT, INFORMED, FORECASTS = "ignorant", "informed", "forecasts"
CHECK, LONGEST, GOOD, HABITS = "check", "longest game", "good player", "habits"
OLD_RULES = ", old rules"
STUDIES = "study", "study, old rules"
WAYS = "always", "never"

FEWEST = 10  # games for any figure
ENOUGH = 100  # games for a claim that something was not found
FEW_LESSONS = 300  # games of practice
STRICTER = 1.45  # from 95% to 99.5%, since a play-test makes many comparisons
SLIGHT = 0.05  # a difference in a chance that nobody would notice at the table


def label(player: str, odd: str | None = None, *, old: bool = False) -> str:
    """The name of a trial. It says who plays, so a log cannot mix two."""
    players = f"{odd} against {player}" if odd else f"all {player}"
    return players + OLD_RULES if old else players


def is_trial(name: str) -> bool:
    """Whether a job's results are games."""
    return name.startswith("all ") or " against " in name


@attrs.frozen
class Evidence:
    """The stored results, read as games.

    Attributes:
        is_short: Whether the play-test does without the check of the laws and the learning.
    """

    store: ResultStore
    rules: AnyRuleset
    old: AnyRuleset | None
    seed: int
    is_short: bool = False

    @property
    def good(self) -> str:
        """The best player who is quick enough for many games, once that is known."""
        return str(self.store.results.get(GOOD, ["nobody"])[0])

    @property
    def is_practised(self) -> bool:
        """Whether the rules were studied for long enough that finding nothing means something."""
        if studied := self.study():
            return self.good != RANDOM and studied.games >= FEW_LESSONS
        # A game in which nobody ever has a choice needs no study.
        games = self.games(RANDOM)
        return len(games) >= ENOUGH and not any(game.habits for game in games)

    def study(self, old: bool = False) -> learned.Learned | None:
        """The bot that learned one of the rulesets, if it finished in time."""
        texts = self.store.results.get(STUDIES[old])
        return learned.from_dict(json.loads(texts[0])) if texts else None

    def games(self, player: str, odd: str | None = None, *, old: bool = False) -> list[PlayedGame]:
        """A trial's games, or none if they are too few to say anything."""
        found = self.store.results.get(label(player, odd, old=old), [])
        return [PlayedGame(*each) for each in found] if len(found) >= FEWEST else []

    def tables(self) -> list[str]:
        """The players who have met their own kind, weakest first as far as is known."""
        names = [name[4:] for name in self.store.results if name.startswith("all ")]
        played = [name for name in names if "," not in name and self.games(name)]
        return sorted(played, key=lambda name: (name != RANDOM, name != GREEDY, name != LEARNER))

    def rivals(self) -> list[str]:
        """The other players who think, and whom the good ones have not been seen to beat."""
        edges = {name: self.edge(self.good, name) for name in self.tables() if name != RANDOM}
        return [name for name, edge in edges.items() if edge and edge.value >= 0.5]

    def edge(self, player: str, odd: str, *, old: bool = False) -> Estimate | None:
        """How often the odd player finishes ahead of a rival. A tie is half, and 50% is even."""
        games, seats = self.games(player, odd, old=old), self.rules.players
        if not games or seats == 1:
            return None
        return share([ahead(game.ranks, n % seats) for n, game in enumerate(games)], seats)

    def gain(self, player: str, odd: str) -> Estimate | None:
        """How many more points the odd player scores than a rival, or alone than the player."""
        games, seats = self.games(player, odd), self.rules.players
        if seats == 1:
            pairs = [*zip(games, self.games(player), strict=False)]
            gaps = [own.scores[0] - usual.scores[0] for own, usual in pairs]
        else:
            scores = [(game.scores[n % seats], sum(game.scores)) for n, game in enumerate(games)]
            gaps = [own - (total - own) / (seats - 1) for own, total in scores]
        return mean(gaps, seats) if gaps else None


def ahead(ranks: Sequence[int], seat: int) -> float:
    """The share of its rivals that a seat beat."""
    rivals = [rank for other, rank in enumerate(ranks) if other != seat]
    return fmean((ranks[seat] < rank) + (ranks[seat] == rank) / 2 for rank in rivals)


def won(game: PlayedGame, seat: int) -> float:
    """A seat's share of first place."""
    best = min(game.ranks)
    return (game.ranks[seat] == best) / game.ranks.count(best)


def lost(game: PlayedGame, seat: int) -> float:
    """A seat's share of last place."""
    worst = max(game.ranks)
    return (game.ranks[seat] == worst) / game.ranks.count(worst)


def seat_result(games: Sequence[PlayedGame]) -> tuple[SeatResult, str]:
    """What to count for a seat. Where a game picks one loser, wins would hide most unfairness."""
    has_loser = 2 * sum(1 < g.ranks.count(1) == len(g.ranks) - 1 for g in games) > len(games)
    return (lost, "loses") if has_loser else (won, "wins")


def is_draw(game: PlayedGame) -> bool:
    """Whether it had rivals, and nobody was ahead."""
    return len(game.ranks) > 1 and len({*game.ranks}) == 1


def scores_decide(games: Sequence[PlayedGame]) -> bool:
    """Whether the scores name a leader during play, and the top score wins."""
    decided = [game for game in games if not is_draw(game)]
    scored = [game for game in decided if len({*game.scores}) > 1]
    agreeing = sum(g.scores[g.ranks.index(min(g.ranks))] == max(g.scores) for g in scored)
    led = sum(max(game.leaders, default=-1) >= 0 for game in games)
    return agreeing >= max(0.95 * len(scored), len(decided) / 2) and 2 * led > len(games)


def share(values: Iterable[float], seatings: int = 1, tail: float = TAIL) -> Estimate:
    """The mean of values from 0 to 1, one a game."""
    return intervals.share(_strata([*values], seatings), tail)


def mean(values: Iterable[float], seatings: int = 1, tail: float = TAIL) -> Estimate:
    """The mean of any values, one a game."""
    return intervals.mean(_strata([*values], seatings), tail)


def how_often(games: Sequence[PlayedGame], test: Callable[[PlayedGame], object]) -> Estimate:
    """The share of games that pass a test."""
    return share(float(bool(test(game))) for game in games)


def is_above(found: Estimate, mark: float) -> bool:
    """Whether it is surely above."""
    return found.value - STRICTER * (found.value - found.low) > mark + 1e-9


def is_below(found: Estimate, mark: float) -> bool:
    """Whether it is surely below."""
    return found.value + STRICTER * (found.high - found.value) < mark - 1e-9


def is_off(found: Estimate, mark: float) -> bool:
    """Whether it is surely to one side."""
    return is_above(found, mark) or is_below(found, mark)


def is_near(found: Estimate, mark: float) -> bool:
    """Whether the whole interval is too close to a chance to matter."""
    return mark - SLIGHT <= found.low and found.high <= mark + SLIGHT


def _strata(values: list[float], seatings: int) -> list[Sums]:
    return [Sums.of(values[n::seatings]) for n in range(seatings)]
