"""Tables that play one game after another."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import attrs

from kingdoms.adapters._shared import AnyGame, generators, numbered, rewards, seated
from kingdoms.core.action import Action, Resign
from kingdoms.core.chance import SEEDS, below
from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import Game, new_game
from kingdoms.core.outcome import Outcome
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.core.setup import copy_setup
from kingdoms.core.stacking.building import Rules, as_ruleset
from kingdoms.core.support.value import maker
from kingdoms.core.support.words import quote

MAX_DEALS = 100
Bots = Bot | str | Sequence[Bot | str | None] | None
_NO_PAST = None, None, None, None, 0
_game = maker(Game)


@attrs.frozen
class Seating:
    """The rules, and a bot or `None` for each seat. If it `turns`, each game turns it at random."""

    rules: AnyRuleset
    seats: tuple[Bot | None, ...]
    turns: bool

    @classmethod
    def of(cls, rules: Rules, bots: Bots, options: Mapping[str, Any]) -> "Seating":
        listed: list[Any]
        if isinstance(bots, str) or not isinstance(bots, Sequence):
            built, turns = as_ruleset(rules, options), bots is not None
            listed = [None, *[bots] * (built.players - 1)]
        else:
            turns = None not in bots
            listed = [None, *bots] if turns else [*bots]
            built = as_ruleset(rules, {"players": len(listed), **options})
            if built.players != len(listed):
                raise KingdomsError(
                    f"bots={quote(bots)} seats {len(listed)} players, not {built.players}: list "
                    "every opponent, or every seat with None for the learner."
                )
        return cls(
            built, tuple(None if bot is None else seated(bot, built) for bot in listed), turns
        )


class Ending(NamedTuple):
    """How a game ended, for the learner who moved last."""

    seat: int
    observation: bytes
    rewards: list[float]
    is_cut_short: bool


class Table:
    """One game after another. Between calls a learner is to move, or the game has ended.

    It calls the rules as `Game.play` does, but makes a `Game` only when asked: so many of them,
    with their pasts, would crowd the processor's caches and the garbage collector.

    Attributes:
        numbered: The ruleset's numbers and encoding.
        state: The position.
        seat: The learner who is to move, or else the seat that moved last.
        legal: What that learner may play; nothing once the game has ended.
        last_seen: The observation with which the last game ended.
    """

    __slots__ = (
        *("_longest", "_outcome", "_played", "_rules", "_seats", "legal", "seat", "state"),
        *("_rng", "_seating", "_seeds", "_setup", "_whole", "last_seen", "numbered"),
    )

    state: Any
    seat: int
    last_seen: bytes
    _outcome: Outcome | None
    _whole: AnyGame

    def __init__(self, seating: Seating) -> None:
        self._seating, self._rules, self._seats = seating, seating.rules, seating.seats
        self.numbered = numbered(seating.rules)
        self._longest = self.numbered.longest_game
        self._setup: Mapping[str, Any] | None = None
        self._seeds, self._rng = Random(), Random()
        self._played: list[Action] = []
        self.legal: tuple[Action, ...] = ()

    @property
    def now(self) -> AnyGame:
        """The present moment without its past."""
        mover, outcome = None if self._outcome else self.seat, self._outcome
        return _game(self._rules, self.state, mover, self.legal, outcome, *_NO_PAST)

    @property
    def game(self) -> AnyGame:
        """The present moment with its past."""
        for action in self._played[self._whole.number :]:
            self._whole = self._whole.replayed(self._whole.to_move or 0, action)
        return self._whole

    def reset(self, seed: int | None, setup: Mapping[str, Any] | None) -> None:
        """Deal, with a set-up that later deals keep."""
        game = self.numbered.deal(below(SEEDS, self._seeds) if seed is None else seed, setup)
        if seed is not None:
            self._seeds, self._rng = generators(seed)
        self._setup = None if setup is None else copy_setup(setup)
        self.deal(game)

    def deal(self, game: AnyGame | None = None) -> None:
        """Start the next game in which a learner gets to move."""
        rules, seats = self._seating.rules, self._seating.seats
        for _ in range(MAX_DEALS):
            if self._seating.turns:
                turn = below(len(seats), self._rng)
                self._seats = seats[turn:] + seats[:turn]
            game = game or new_game(rules, seed=below(SEEDS, self._seeds), setup=self._setup)
            self._whole, self._played = game, []
            self.state, self._outcome = game.state, game.outcome
            self.seat, self.legal = game.to_move or 0, game.legal_actions
            self._let_bots_play()
            if self.legal:
                return
            game = None
        raise KingdomsError(f"{MAX_DEALS} games of {rules} ended before the learner's first move.")

    def play(self, action: Action | None) -> None:
        """Play a legal action, or with `None` resign. Call `go_on` next."""
        if action is None:
            self._outcome, action = self.now.resign(self.seat).outcome, Resign(self.seat)
        else:
            self.state = self._rules.apply(self.state, action)
        self._played.append(action)

    def go_on(self) -> Ending | None:
        """Find who is to move, and let the bots answer."""
        seat = self.seat
        self._arrive()
        if self._seats[self.seat] is not None:
            self._let_bots_play()
        if self.legal:
            return None
        outcome = self._outcome
        last = self.now if outcome else self.game
        earned = rewards(outcome, self.numbered.rules) if outcome else [0.0] * len(self._seats)
        self.last_seen = self.numbered.encoder.encode(last.view(seat))
        return Ending(seat, self.last_seen, earned, not outcome)

    def _arrive(self) -> None:
        rules, state = self._rules, self.state
        self._outcome = outcome = self._outcome or rules.outcome(state)
        if outcome is None and len(self._played) < self._longest:
            self.seat, self.legal = rules.to_move(state), rules.legal_actions(state)
        else:
            self.legal = ()

    def _let_bots_play(self) -> None:
        while self.legal and (bot := self._seats[self.seat]) is not None:
            now = self.now
            self.play(now.judge(bot(now.view(self.seat), self._rng)))
            self._arrive()
