"""Bots by name: the two that play anything, and those that games supply."""

import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from inspect import signature
from random import Random
from typing import Any

import attrs

from kingdoms.bots.learning import learned
from kingdoms.bots.mcts import Mcts
from kingdoms.bots.uniform import Uniform
from kingdoms.core.action import Action
from kingdoms.core.errors import KingdomsError
from kingdoms.core.makeup import one_game
from kingdoms.core.matches.keys import in_one_game
from kingdoms.core.protocol import AnyRuleset, Bot, Ruleset
from kingdoms.core.stacking.building import playable
from kingdoms.core.stacking.registry import declaration, everything
from kingdoms.core.support.words import listing, quote, suggestion
from kingdoms.core.view import View
from kingdoms.search.thinking import must_move

Factories = dict[str, Callable[..., Bot]]

GENERIC: Factories = {"random": Uniform, "mcts": Mcts}


def bot(name: str | os.PathLike[str] | learned.Learned, /, **options: Any) -> Bot:
    """One of our bots, or a game's own, ready for whichever game it is shown.

    Args:
        name: `random` or `mcts`, which play any ruleset, or a name from a game's `bots` hook,
            such as `greedy`. Or a learned bot, or the path of its file, such as `corner.json`.
        **options: The bot's options. Those that search take `iterations` or `seconds`. With
            `any_rules=True`, a learned bot plays rules of its game that it has not learned.

    Returns:
        A callable `(view, rng) -> action` that pickles and keeps nothing between moves. It raises
        `KingdomsError` if it does not play the view's game, or if that seat is not to move.

    Raises:
        KingdomsError: No known game has such a bot, an option is wrong, or the file is no bot.
    """
    if isinstance(name, os.PathLike | learned.Learned):
        return _learned(name, options)
    if not isinstance(name, str):
        raise KingdomsError(f"A bot's name is text, such as 'random', not {quote(name)}.")
    named = Named("-".join(name.lower().replace("_", " ").split()), tuple(sorted(options.items())))
    known: set[str] = set()
    refusals = []
    for factories in _suppliers():
        known.update(factories)
        if named.name in factories:
            try:
                named.make(factories[named.name])
            except KingdomsError as refusal:
                refusals.append(refusal)  # another game's bot of that name may take the options
            else:
                return named
    if refusals:
        raise refusals[0]
    if is_path(name):
        return _learned(name, options)
    raise KingdomsError(f"No bot is called {quote(name)}. {suggestion(named.name, known)}")


def is_path(name: str) -> bool:
    """Whether a seat names a file, by a dot or a slash that is no part of an option's value."""
    return bool(re.match(r"[^=]*[./\\]", name))


def _learned(given: str | os.PathLike[str] | learned.Learned, options: dict[str, Any]) -> Bot:
    if others := options.keys() - {"any_rules"}:
        raise KingdomsError(
            f"A learned bot's one option is any_rules, so leave out {listing(sorted(others))}."
        )
    if not isinstance(any_rules := options.get("any_rules", False), bool):
        raise KingdomsError(f"any_rules must be true or false, not {quote(any_rules)}.")
    found = given if isinstance(given, learned.Learned) else learned.read(given)
    return found.for_any_rules() if any_rules else found


def ratings(player: Bot, view: View, rng: Random, /) -> dict[Action, float]:
    """What a searching or learned bot makes of each legal action, for hints or training.

    Args:
        player: `strong`, `mcts`, a learned bot, or your own with a method `ratings(view, rng)`.
        view: The view of a seat that is to move.
        rng: Its luck. From a generator in the same state, the bot plays the first action.

    Returns:
        Every legal action, best first, with how far it is behind the best: 0 or less, in the
        bot's own unit.

    Raises:
        KingdomsError: The bot rates no actions, or that seat is not to move.
    """
    rater = player
    if isinstance(player, Named):
        rater, view = player.for_view(view), in_one_game(view)
    if not hasattr(rater, "ratings"):
        raise KingdomsError(f"The bot {player} does not rate its actions: try strong or mcts.")
    rated: dict[Action, float] = rater.ratings(view, rng)
    return rated


def available(rules: AnyRuleset) -> Factories:
    """Every bot that plays this ruleset, by name."""
    return GENERIC | rules.bots()


@attrs.frozen(repr=False)
class Named:
    """A bot's name and options, which become a player once the game is known."""

    name: str
    options: tuple[tuple[str, Any], ...]
    _latest: list[tuple[AnyRuleset, Bot] | None] = attrs.field(
        factory=lambda: [None], init=False, eq=False
    )

    def __call__(self, view: View, rng: Random) -> Action:
        return self.for_view(view)(in_one_game(view), rng)

    def for_view(self, view: View) -> Bot:
        """The bot that this name means in a view, whose seat must be to move."""
        if isinstance(view, View):
            self.player(view.rules)  # the wrong game is the first thing to tell of
        must_move(self, view)
        return self.player(view.rules)

    def player(self, rules: AnyRuleset) -> Bot:
        """The bot that this name means under these rules."""
        latest, rules = self._latest[0], one_game(rules)
        if latest is None or latest[0] is not rules:
            factories = available(rules)
            if self.name not in factories:
                raise KingdomsError(
                    f"The bot {self.name} does not play {rules}. "
                    f"Choose from {listing(sorted(factories), 'or')}."
                )
            latest = self._latest[0] = rules, self.make(factories[self.name])
        return latest[1]

    def make(self, factory: Callable[..., Bot]) -> Bot:
        """What a factory makes of the options."""
        if self.options:
            taken = signature(factory).parameters
            takes_any = any(each.kind is each.VAR_KEYWORD for each in taken.values())
            for option, _ in self.options:
                if option not in taken and not takes_any:
                    raise KingdomsError(
                        f"The bot {self.name} has no option {quote(option)}. "
                        f"{suggestion(option, taken)}"
                    )
        try:
            return factory(**dict(self.options))
        except (TypeError, ValueError) as error:
            raise KingdomsError(f"The bot {self.name} cannot be made: {error}") from error

    def __reduce__(self) -> tuple[Any, ...]:
        return Named, (self.name, self.options)

    def __str__(self) -> str:
        return self.name + "".join(f":{option}={value}" for option, value in self.options)

    def __repr__(self) -> str:
        options = "".join(f", {option}={value!r}" for option, value in self.options)
        return f"bot({self.name!r}{options})"


def _suppliers() -> Iterator[Factories]:
    """Each table of bots, importing no more games than it takes to find a name."""
    yield GENERIC
    yield from _tables(Ruleset)
    everything()
    yield from _tables(Ruleset)


def _tables(parent: type) -> Iterator[Factories]:
    # By class rather than by name: a variant that was pickled to a worker is not registered there.
    children: list[type] = parent.__subclasses__()
    for cls in filter(declaration, children):
        if any("bots" in vars(base) for base in cls.__mro__ if base not in parent.__mro__):
            try:
                yield _example(cls).bots()
            except Exception:
                continue  # one half-written game must not hide the rest; playing it shows the error
        yield from _tables(cls)


@lru_cache(maxsize=64)
def _example(cls: type[AnyRuleset]) -> AnyRuleset:
    return playable(cls, {})[0]
