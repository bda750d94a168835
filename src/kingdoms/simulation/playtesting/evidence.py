"""A play-test's games by name, the figures that come of them, and how sure those are."""

import json
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import attrs

from kingdoms.bots.learning import learned
from kingdoms.core.makeup import one_game
from kingdoms.core.protocol import AnyRuleset
from kingdoms.running.duels import rivals
from kingdoms.simulation.effects import SHOWN
from kingdoms.simulation.playtesting.store import ResultStore
from kingdoms.simulation.playtesting.trial import COMPARED, PlayedGame
from kingdoms.simulation.statistics import intervals
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.intervals import TAIL, Sums

SeatResult = Callable[[PlayedGame, int], float]

RANDOM, CARELESS, GREEDY, LEARNER = "random", "careless", "greedy", "the learner"
IGNORANT, INFORMED, FORECASTS = "ignorant", "informed", "forecasts"
CHECK, LONGEST, GOOD, HABITS = "check", "longest game", "good player", "habits"
SEARCHER, QUICK, HASTY = "searcher", "quick player", "hasty"
OLD_RULES, PAIRED = ", old rules", ", paired"
STUDIES = "study", "study, old rules"
WAYS = "always", "never"

FEWEST = 10  # games for any figure
ENOUGH = 100  # games for a claim that something was not found
FEW_LESSONS = 300  # games of practice
STRICTER = 1.45  # from 95% to 99.5%, since a play-test makes many comparisons
SLIGHT = 0.05  # a difference in a chance that nobody would notice at the table


class Lineup(NamedTuple):
    """Who plays a trial: one player in every seat, or in all but that of an odd one."""

    player: str
    odd: str | None = None
    old: bool = False

    @property
    def name(self) -> str:
        """The name of its job. It says who plays, so a log cannot mix two."""
        players = f"{self.odd} against {self.player}{PAIRED}" if self.odd else f"all {self.player}"
        return players + OLD_RULES * self.old

    @classmethod
    def of(cls, name: str) -> "Lineup":
        """The lineup that has this name."""
        players = name.removesuffix(OLD_RULES)
        odd, _, player = players.removesuffix(PAIRED).removeprefix("all ").rpartition(" against ")
        return cls(player, odd or None, players != name)


class Sample(NamedTuple):
    """One value from 0 to 1 for each deal of a trial, and the points that went with it.

    Attributes:
        seatings: How many seatings the deals went round, if each was played only once.
        differed: On how many deals an odd player ever chose otherwise, if that is known.
    """

    lineup: Lineup
    values: Sequence[float]
    gains: Sequence[float] = ()
    seatings: int = 1
    differed: int | None = None

    def share(self, tail: float = TAIL) -> Estimate:
        """The mean of the values."""
        return share(self.values, self.seatings, tail)

    def gain(self) -> Estimate:
        """The mean of the points."""
        return mean(self.gains, self.seatings)


def is_trial(name: str) -> bool:
    """Whether a job's results are games."""
    return name.startswith("all ") or " against " in name


def is_unpaired(name: str) -> bool:
    """Whether it is an earlier release's trial of an odd player, who had one seat of each deal."""
    return is_trial(name) and Lineup.of(name).name != name


@attrs.frozen
class Evidence:
    """The stored results, read as games.

    Attributes:
        is_short: Whether the play-test does without the check of the laws and the learning.
        workers: How many are playing, if it goes by the clock.
    """

    store: ResultStore
    rules: AnyRuleset
    old: AnyRuleset | None
    seed: int
    is_short: bool = False
    workers: int | None = None
    _read: dict[str, list[PlayedGame]] = attrs.field(factory=dict, init=False, eq=False)

    @property
    def good(self) -> str:
        """The best player who is quick enough for many games, once that is known."""
        return str(self.store.results.get(GOOD, ["nobody"])[0])

    @property
    def quick(self) -> str:
        """Who plays the longest trials: the good player, or a hasty one if that is too slow."""
        return str(self.store.results.get(QUICK, [self.good])[0])

    @property
    def planners(self) -> list[str]:
        """The good player, and any slower ones that were asked what the rule is worth to them."""
        names = self.good, *self.store.results.get(SEARCHER, [["nobody"]])[0][:1], LEARNER
        return [each for each in dict.fromkeys(names) if self.duels(each, IGNORANT)]

    @property
    def is_idle(self) -> bool:
        """Whether there were games, and the rule changed no choice, score or result in any."""
        games = [game for name in self.tables() for game in self.games(name)]
        return bool(self.old and games) and not any({*game.effects} - {SHOWN} for game in games)

    @property
    def is_unseen(self) -> bool:
        """Whether it did not even change what a player saw."""
        games = [game for name in self.tables() for game in self.games(name)]
        return bool(self.old and games) and not any(game.effects for game in games)

    @property
    def is_only_setup(self) -> bool:
        """Whether the rule changes the start, and from there enough games ran by the old rules."""
        games = [game for name in self.tables() for game in self.games(name)[:COMPARED]]
        is_changed = len(games) >= ENOUGH and any(game.effects for game in games)
        return is_changed and all(game.is_as_old for game in games)

    @property
    def is_only_match(self) -> bool:
        """Whether the rule just makes a match of the old game. No bot heeds its standings."""
        return self.old == one_game(self.rules)

    @property
    def played(self) -> int:
        """How many games there are. A deal that is played from each seat counts for each."""
        counts = {name: len(held) for name, held in self.store.results.items() if is_trial(name)}
        return sum(n * self.rules.players if PAIRED in name else n for name, n in counts.items())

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

    def games(self, player: str, *, old: bool = False) -> list[PlayedGame]:
        """The games of a player among its own kind, or none if they are too few to say anything."""
        name = Lineup(player, None, old).name
        if (count := self.store.count(name)) < FEWEST:
            return []
        read = self._read.setdefault(name, [])
        read += [PlayedGame(*each) for each in self.store.results[name][len(read) :]]
        return read[:count]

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
        found = self.duels(player, odd, old=old)
        return found.share() if found else None

    def duels(self, player: str, odd: str, *, old: bool = False) -> Sample | None:
        """How an odd player fared on each deal, unless the games are too few to say anything."""
        lineup, seats = Lineup(player, odd, old), self.rules.players
        paired = self.store.results.get(lineup.name, [])
        single = self.store.results.get(lineup.name.replace(PAIRED, ""), [])
        if len(single) >= max(FEWEST, seats * len(paired)):
            return self._unpaired(lineup, [PlayedGame(*each) for each in single])
        if seats * len(paired) < FEWEST:
            return None
        values, gains, differed = zip(*paired, strict=True)
        return Sample(lineup, values, gains, differed=sum(map(bool, differed)))

    def _unpaired(self, lineup: Lineup, games: list[PlayedGame]) -> Sample | None:
        seats, values, gains = self.rules.players, [], []
        usual = self.games(lineup.player, old=lineup.old)
        for number, game in enumerate(games):
            seat = number % seats
            if others := rivals(self.rules, seat):
                values.append(fmean(ahead(game.ranks[seat], game.ranks[n]) for n in others))
                gains.append(game.scores[seat] - fmean(game.scores[n] for n in others))
            elif number < len(usual):
                values.append(ahead(usual[number].scores[seat], game.scores[seat]))
                gains.append(game.scores[seat] - usual[number].scores[seat])
        return Sample(lineup, values, gains, seats) if values else None


def ahead(rank: float, other: float) -> float:
    """1 for the better rank, and a half for a tie."""
    return (rank < other) + (rank == other) / 2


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
    led = sum(max(game.leaders, default=-1) >= 0 for game in games)
    return 2 * led > len(games) and top_score_wins(games)


def top_score_wins(games: Sequence[PlayedGame]) -> bool:
    """Whether the scores part most winners from the rest, and nearly always by being higher."""
    decided = [game for game in games if not is_draw(game)]
    scored = [game for game in decided if len({*game.scores}) > 1]
    agreeing = sum(g.scores[g.ranks.index(min(g.ranks))] == max(g.scores) for g in scored)
    return agreeing >= max(0.95 * len(scored), len(decided) / 2)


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


def _strata(values: list[float], seatings: int) -> list[Sums]:
    return [Sums.of(values[n::seatings]) for n in range(seatings)]
