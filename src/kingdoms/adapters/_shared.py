"""What all adapters mean by an action's number, a reward and a bot."""

import json
from collections.abc import Mapping
from functools import lru_cache
from operator import index
from random import Random
from typing import Any

from kingdoms import bots
from kingdoms.bots.named import Named
from kingdoms.core.action import Action
from kingdoms.core.chance import generator
from kingdoms.core.errors import IllegalAction, KingdomsError, RulesetError
from kingdoms.core.game import Game, new_game
from kingdoms.core.makeup import has_rivals
from kingdoms.core.outcome import Outcome
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.words import quote
from kingdoms.encoding.encoder import Encoder
from kingdoms.encoding.numbering import Numbering

AnyGame = Game[Any, Any]


class NumberedRules:
    """A ruleset's action numbers and encoding, and any set-up that is fixed, as JSON."""

    def __init__(self, rules: AnyRuleset, fixed: str = "{}") -> None:
        self.rules, self._fixed = rules, fixed
        self.setup: dict[str, Any] = json.loads(fixed)
        self.numbering = Numbering(rules)
        self.encoder = Encoder(rules)
        self.longest_game = rules.longest_game()
        self.rows: dict[str, slice] = {}
        start = 0
        for name, length in self.encoder.lengths.items():
            self.rows[name] = slice(start, start := start + length)

    def deal(self, seed: int | None, setup: Mapping[str, Any] | None) -> AnyGame:
        """A new game, which these numbers fit."""
        game = new_game(self.rules, seed=seed, setup=setup)
        if game.rules != self.rules:
            raise RulesetError(
                "This set-up brings other pieces, which would change the actions' numbers: "
                "give them as an option when you make the environment."
            )
        return game

    def legal(self, game: AnyGame) -> dict[int, Action]:
        """The legal actions by number."""
        actions = game.legal_actions
        return dict(zip(self.numbering.numbers(actions), actions, strict=True))

    def number(self, given: Any) -> int:
        """An action's number as a plain `int`, whatever kind of integer it came as."""
        last = len(self.numbering.actions) - 1
        try:
            number = -1 if isinstance(given, bool) else index(given)
        except TypeError:
            number = -1
        if not 0 <= number <= last:
            raise IllegalAction(
                "unreadable", f"An action is a whole number from 0 to {last}, not {quote(given)}."
            )
        return number

    def refusal(self, game: AnyGame, number: int) -> IllegalAction:
        """Why a number is not among the legal ones."""
        action = self.numbering.actions[number]
        why = game.why_not(action) or IllegalAction(
            "not-allowed", "The same move has another number, which is the legal one."
        )
        return IllegalAction(why.rule, f"Action {number}, '{action}', is refused. {why}")

    def __reduce__(self) -> tuple[Any, ...]:
        return numbered, (self.rules, self._fixed) if self.setup else (self.rules,)


@lru_cache(maxsize=32)
def numbered(rules: AnyRuleset, fixed: str = "{}") -> NumberedRules:
    """The numbers that all environments of a ruleset share."""
    return NumberedRules(rules, fixed)


def rewards(outcome: Outcome, rules: AnyRuleset) -> list[float]:
    """The share of the others below each seat, less the share above. With no rival, the score."""
    if not has_rivals(rules):
        return [sum(outcome.scores) / rules.players] * rules.players
    ranks, others = outcome.ranks, rules.players - 1
    return [sum([(other > rank) - (other < rank) for other in ranks]) / others for rank in ranks]


def count_of(name: str, given: Any) -> int:
    """An argument that counts something, as a plain `int`."""
    if not is_whole(given, 1):
        raise KingdomsError(f"{name} must be a whole number, 1 or more, not {quote(given)}.")
    return index(given)


def named_or_given(bot: Bot | str) -> Bot:
    """The bot of that name, or the callable itself."""
    if isinstance(bot, str):
        return bots.bot(bot)
    if not callable(bot):
        raise KingdomsError(f"A bot is a name or a callable (view, rng), not {quote(bot)}.")
    return bot


def seated(bot: Bot | str, rules: AnyRuleset) -> Bot:
    """The same, but another game's bot is refused now, and not in the middle of a game."""
    if isinstance(found := named_or_given(bot), Named):
        found.player(rules)
    return found


def generators(seed: int) -> tuple[Random, Random]:
    """What an environment's seed settles: the seeds of its later deals, and its bots' play."""
    return generator(seed, "episodes of an environment"), generator(seed, "bots of an environment")
