"""What the games' bots share: ratings, and a way through the steps that variants add."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.core.declaring.action_table import written
from kingdoms.core.declaring.question import asked, turned_to, waiting
from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import Game, sampled
from kingdoms.core.matches.keys import in_one_game
from kingdoms.core.protocol import Ruleset, S
from kingdoms.core.support.words import quote
from kingdoms.core.view import View
from kingdoms.search.clock import ENDLESS, Clock
from kingdoms.search.effort import Effort

T = TypeVar("T")

Ratings = dict[Action, float]
Policy = Callable[[Any, Random], Ratings]

HAIR = 0.001  # how far behind an action is at least, if it was not worth a closer look
MAX_STEPS = 12  # a variant's steps in a row, since some can go round for ever
FEW_TRIES = 16  # the answers to try on the way to somewhere else
MANY_TRIES = 300  # the answers to try when the question is the bot's own
STEPPING = "offers", "last_resort", "forbids"
_NOBODY = frozenset[int]()
VICTORY = 1000.0  # for each seat that is beaten at the end, in points


class LearningInputs(NamedTuple):
    """What a game's bot sees without searching, for `learn` to build on.

    A saved bot depends on the place of every number here: a change needs a new `learned.FORMAT`.

    Attributes:
        position: Numbers for the position, from the seat's side.
        ratings: A value for each legal action, in the unit of the bot's own ratings.
        rows: Numbers for each legal action.
    """

    position: list[float]
    ratings: list[float]
    rows: list[list[float]]


class Bonuses(NamedTuple):
    """A bot's `bonuses`, if it rates in points and its rows describe what a seat will have built.

    `learn` then adds the bonus points that are still to come.

    Attributes:
        counted: The place in a row of the bonus that the rating has counted.
        step: The place in a position of a yes or no that tells two kinds of choice apart.
        earned: Each seat's bonus, given the rules and a state.
    """

    counted: int
    step: int
    earned: Callable[[Any, Any], Sequence[float]]


@attrs.frozen
class Thinker(Effort):
    """A searching bot, which plays the action that it rates highest."""

    def opinions(self, view: Any, rng: Random) -> Iterator[Mapping[Action, float]]:
        """Values for some of the actions, in one unit, from the closest look to the roughest."""
        raise NotImplementedError

    def __call__(self, view: Any, rng: Random) -> Action:
        legal: Sequence[Action] = view.legal_actions
        if len(legal) == 1:
            return legal[0]
        closest = next(filter(None, self.opinions(in_one_game(view), rng)))
        return max(closest, key=closest.__getitem__)

    def ratings(self, view: Any, rng: Random) -> Ratings:
        """How far each legal action is behind the one that it would play, which comes first."""
        legal = view.legal_actions
        return behind(legal, self.opinions(in_one_game(view), rng) if len(legal) > 1 else ())


def must_move(player: object, view: View) -> None:
    """Refuse to show a bot anything but the view of a seat that is to move."""
    if not isinstance(view, View):
        raise KingdomsError(f"A bot takes a view, as in game.view(seat), not {quote(view)}.")
    if not view.legal_actions:
        why = "the game is over" if view.to_move is None else f"seat {view.to_move} is to move"
        raise KingdomsError(f"The bot {player} has nothing to play in this view: {why}.")


def guessed_state(view: View, rng: Random) -> Any:
    """A position that fits the view, with its seat to move.

    Any others who choose at the same time have chosen blind, so that they cannot answer its choice.
    """
    state, rules = View.guess(view, rng), view.rules
    if view.extras:
        for other in waiting(state, view.to_move):
            if other != view.seat:
                state = turned_to(state, other)
                legal = rules.legal_actions(state)
                state = rules.apply(state, legal[below(len(legal), rng)])
    return state


def guessed_game(view: View, rng: Random) -> Game[Any, Any]:
    """Such a position as a game."""
    if not view.extras:
        return View.sample(view, rng)
    return sampled(view.rules, guessed_state(view, rng), None)


def behind(legal: Sequence[Action], opinions: Iterable[Mapping[Action, float]]) -> Ratings:
    """Each action's value less the best, by the first opinion that has it, and best first.

    An action that a closer look passed over is no better than that look's runner-up.
    """
    found: Ratings = {}
    for opinion in filter(None, opinions):
        best = max(opinion.values())
        most = min(-HAIR, max([*found.values()][1:], default=0.0)) if found else 0.0
        for action in sorted(opinion, key=opinion.__getitem__, reverse=True):
            found.setdefault(action, min(opinion[action] - best, most))
    worst = min(-HAIR, *found.values()) if found else 0.0
    found |= {action: worst for action in legal if action not in found}
    return dict(sorted(found.items(), key=lambda rated: -rated[1]))


def lead(standings: Sequence[float], seat: int, partners: Collection[int] = ()) -> float:
    """How far a seat and its partners are ahead of as many average rivals."""
    own, side = standings[seat], 1 + len(partners)
    for partner in partners:
        own += standings[partner]
    return own - side * (sum(standings) - own) / (len(standings) - side or 1)


def partners_of(rules: Ruleset[Any, Any], seat: int) -> frozenset[int]:
    """The other seats whose fortunes are this one's."""
    return frozenset(found) - {seat} if (found := rules.partners(seat)) else _NOBODY


def overrides(rules: object, game: type, *hooks: str) -> bool:
    """Whether a variant has changed any of these hooks of the game."""
    cls = type(rules)
    for hook in hooks:  # noqa: SIM110, since `any` takes twice as long
        if getattr(cls, hook) is not getattr(game, hook):
            return True
    return False


def written_hooks(rules: Ruleset[Any, Any]) -> frozenset[str]:
    """The names that variants define, without the engine's layers and its hooks for actions."""
    kind: type = type(rules)
    return _written_in(kind)


@lru_cache(maxsize=64)
def _written_in(stack: type[Ruleset[Any, Any]]) -> frozenset[str]:
    game, *variants = stack.makeup.parts
    classes = {cls for variant in variants for cls in variant.__mro__} - {*game.__mro__}
    members = (member for cls in (stack, *classes) for member in vars(cls).items())
    return frozenset(name for name, member in members if written(member) is not None)


class Questions(Generic[S]):
    """The steps at which a variant offers none of the game's own actions.

    Args:
        rules: The ruleset in play.
        own: The classes of the game's own actions.
        standings: How well each seat stands in a position, in points.
        clock: When to stop trying answers.
    """

    def __init__(
        self,
        rules: Ruleset[S, Any],
        own: tuple[type, ...],
        standings: Callable[[S], Sequence[float]],
        clock: Clock = ENDLESS,
    ) -> None:
        self.rules, self.own, self.standings, self.clock = rules, own, standings, clock
        self.may_come = overrides(rules, rules.makeup.game, "offers", "last_resort")
        # Unless a variant makes steps by hand, the only ones are its declared questions.
        self._by_hand = self.may_come and not written_hooks(rules).isdisjoint(STEPPING)

    def may_wait(self, state: S) -> bool:
        """Whether a question might be waiting, as far as a glance can tell."""
        return self.may_come and (self._by_hand or asked(state) is not None)

    def is_one(self, legal: Iterable[Action]) -> bool:
        """Whether these actions are the answers to a question."""
        return not any(isinstance(action, self.own) for action in legal)

    def after(self, state: S, action: Action, tries: int = FEW_TRIES) -> S:
        """The position after an action and the questions that follow it."""
        return self.settled(self.rules.apply(state, action), tries)

    def settled(self, state: S, tries: int = FEW_TRIES, steps: int = MAX_STEPS) -> S:
        """The position once each seat that is asked has given the answer that suits it best."""
        rules = self.rules
        while steps and self.may_wait(state) and rules.outcome(state) is None:
            legal, steps = rules.legal_actions(state), steps - 1
            if not self.is_one(legal):
                break
            tried = spread(legal, tries)
            if len(tried) == 1:
                state = rules.apply(state, tried[0])
                continue
            seat, share = rules.to_move(state), tries // len(tried)
            ends = [
                self.settled(rules.apply(state, answer), share, steps)
                for answer in self.clock.within(tried)
            ]
            return max(ends, key=lambda end: self.worth(end, seat))
        return state

    def outcomes(self, state: S, actions: Sequence[Action]) -> Iterator[tuple[Action, S]]:
        """Where each of the mover's actions leads, for as many as there is time for."""
        tries = MANY_TRIES // len(actions)
        return ((a, self.after(state, a, tries)) for a in self.clock.within(actions))

    def worth(self, state: S, seat: int) -> float:
        """The lead of a seat's side, and at the end its place above all."""
        worth = lead(self.standings(state), seat, partners_of(self.rules, seat))
        if (outcome := self.rules.outcome(state)) is not None:
            own = outcome.ranks[seat]
            worth += VICTORY * sum([(own < rank) - (own > rank) for rank in outcome.ranks])
        return worth


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """Some items from all along the list, with both ends, since one is often a refusal."""
    if len(items) <= most:
        return items
    if most < 2:
        return items[:1]
    return [items[(len(items) - 1) * place // (most - 1)] for place in range(most)]
