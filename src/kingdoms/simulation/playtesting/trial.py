"""Games between some players under one ruleset, and what an onlooker notes of each."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import generator
from kingdoms.core.errors import RulesetError
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.core.view import View
from kingdoms.running.duels import Duel, duel, sides
from kingdoms.running.uses import bonuses, kind_name
from kingdoms.simulation.deals import AnyGame, after, deal
from kingdoms.simulation.effects import effects, runs_alike
from kingdoms.simulation.matchup import ending, fault
from kingdoms.simulation.playtesting.players import Stubborn, habits

UNFINISHED = "never ended"
TENTHS = range(1, 10)
PLAYOUTS = 12
COMPARED = 256  # games of a trial, that are also run by the old rules from their own start
CLEAR = 0.3  # how much likelier than the next a seat must be, to be the favourite


class PlayedGame(NamedTuple):
    """One game as plain data. An earlier release's log may lack any fields past `length`."""

    ranks: Sequence[int]
    scores: Sequence[float]
    reason: str
    length: int
    moves: str = ""
    first: int = 0  # the seat that moved first
    leaders: Sequence[int] = ()  # after each tenth of the game, or -1 for nobody
    habits: dict[str, list[int]] = {}  # noqa: RUF012 (how often each was open, and was followed)
    offered: Sequence[str] = ()  # kinds of action
    uses: dict[str, list[int]] = {}  # noqa: RUF012 (each action and bonus, with a count a seat)
    effects: Sequence[str] = ()
    points: dict[str, list[float]] = {}  # noqa: RUF012 (what each bonus gave those who earned it)
    order: Sequence[int] = ()  # the seats, by when each first moved
    is_as_old: bool = False  # whether from its own start the old rules would have run it alike
    unearned: Sequence[str] = ()  # the bonuses that were named, at the start or end, for no points

    def replays(self, rules: AnyRuleset, seed: int, number: int) -> bool:
        """Whether its moves give its result."""
        try:
            game = after(rules, seed, number, self.moves)
        except RulesetError:  # a release may refuse in play what an earlier one let pass
            return False
        if game is None or not game.is_over:
            return game is not None and self.reason == UNFINISHED
        return ending(game) == ([*self.ranks], [*self.scores], self.reason)


@attrs.frozen
class Trial:
    """Games in which every seat is the same player.

    Attributes:
        most: The actions after which a game is given up as a draw.
        old: The rules to hold each game up against.
        forecasts: Whether to find the leader by playing on at random, and not by the scores.
    """

    rules: AnyRuleset
    seed: int
    most: int
    player: Bot
    old: AnyRuleset | None = None
    forecasts: bool = False

    def play(self, number: int) -> PlayedGame:
        """One game. A fault in a player, and not in the rules, has its error's `bot` set."""
        seats = range(self.rules.players)
        rngs = [generator(self.seed, f"game {number} seat {seat}") for seat in seats]
        game, blamed, length = None, None, 0
        try:
            game = deal(self.rules, self.seed, number)
            while (seat := game.to_move) is not None and length < self.most:
                view, blamed = game.view(seat), "A player"
                action = game.judge(self.player(view, rngs[seat]))
                blamed = None
                game, length = game.play(action), length + 1
            unfinished = [1 for _ in seats], [0.0 for _ in seats], UNFINISHED
            seen = PlayedGame(*(ending(game) if game.is_over else unfinished), length)
            return self._watched(game, number, seen, rngs[0]) if length else seen
        except BaseException as error:
            what = f"{blamed or f'The rules {self.rules}'} failed"
            raise fault(what, number, game, error, blamed) from error

    def _watched(self, game: AnyGame, number: int, seen: PlayedGame, rng: Random) -> PlayedGame:
        rules, steps = self.rules, game.steps()
        kept: dict[str, list[int]] = {}
        uses: dict[str, list[int]] = {}
        kinds: set[type] = set()
        for before, action in steps:
            kinds.update(map(type, before.legal_actions))
            for habit, within in habits(rules, before.legal_actions).items():
                counts = kept.setdefault(habit, [0, 0])
                counts[0] += 1
                counts[1] += action in within
            name = f"action '{kind_name(type(action))}'"
            uses.setdefault(name, [0] * rules.players)[before.to_move or 0] += 1
        points: dict[str, list[float]] = {}
        named = {*self._bonuses(steps[0][0].state, 0)}
        for seat in range(rules.players):
            for name, worth in self._bonuses(game.state, seat).items():
                named.add(name)
                if worth:
                    uses.setdefault(name, [0] * rules.players)[seat] = 1
                    points.setdefault(name, []).append(worth)
        moments = [steps[len(steps) * tenth // 10][0] for tenth in TENTHS]
        movers = [before.to_move or 0 for before, _ in steps]
        order = [*dict.fromkeys([*movers, *range(movers[0], rules.players), *range(movers[0])])]
        return seen._replace(
            moves=" ".join(str(before.legal_actions.index(action)) for before, action in steps),
            first=order[0],
            leaders=[self._leader(moment, rng) for moment in moments],
            habits=kept,
            offered=sorted(map(kind_name, kinds)),
            uses=uses,
            points=points,
            effects=sorted(effects(game, deal(self.old, self.seed, number))) if self.old else [],
            order=order,
            unearned=sorted(named - points.keys()),
            is_as_old=number < COMPARED and self.old is not None and runs_alike(game, self.old),
        )

    def _bonuses(self, state: object, seat: int) -> dict[str, float]:
        """A seat's points by bonus, but for those that the old rules would give it too."""
        now, before = dict[str, float](), dict[str, float]()
        for rules, found in (self.rules, now), (self.old, before):
            for name, points in bonuses(rules, state, seat) if rules else ():
                found[name] = found.get(name, 0) + points
        return {f"bonus '{name}'": now[name] for name in now if now[name] != before.get(name)}

    def _leader(self, game: AnyGame, rng: Random) -> int:
        """The first seat of the side that is ahead, or -1."""
        teams = sides(self.rules)
        if not self.forecasts:
            scores = side_scores(self.rules.scores(game.state), teams)
            return teams[scores.index(max(scores))][0] if scores.count(max(scores)) == 1 else -1
        view, wins = game.view(game.to_move), Counter[int]()
        for _ in range(PLAYOUTS):
            future = view.sample(rng)
            for _ in range(self.most):
                if future.outcome:
                    wins.update(seat for seat, *_ in teams if seat in future.outcome.winners)
                    break
                future = future.play(rng.choice(future.legal_actions))
        (seat, most), (_, fewer), *_ = *wins.most_common(2), (-1, 0), (-1, 0)
        return seat if most - fewer >= CLEAR * PLAYOUTS else -1


@attrs.frozen
class Duels:
    """Deals on which one seat after another is an odd player, and all the rest are alike."""

    rules: AnyRuleset
    seed: int
    most: int
    player: Bot
    odd: Bot

    def play(self, number: int) -> Duel:
        """One deal. A fault in a player, and not in the rules, has its error's `bot` set."""
        latest: list[AnyGame] = []
        blamed: list[str] = []

        def watch(game: AnyGame) -> None:
            latest[:] = [game]

        def asked(player: Bot, view: View, rng: Random) -> Action:
            blamed.append("A player")
            action = latest[0].judge(player(view, rng))
            blamed.clear()
            return action

        player, odd = partial(asked, self.player), partial(asked, self.odd)
        agrees = self.odd.allows if isinstance(self.odd, Stubborn) else lambda *_: False
        try:
            start, luck = deal(self.rules, self.seed, number), f"{self.seed:x} duel {number}"
            return duel(start, player, odd, luck, self.most, agrees, watch)
        except BaseException as error:
            who, game = next(iter(blamed), None), next(iter(latest), None)
            what = f"{who or f'The rules {self.rules}'} failed"
            raise fault(what, number, game, error, who) from error


def side_scores(scores: Sequence[float], teams: Sequence[Sequence[int]]) -> list[float]:
    """The mean score of each side."""
    return [fmean([scores[seat] for seat in team]) for team in teams]
