"""What the rules in play would make of a domino that is not yet due."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from kingdoms.core.action import Action
from kingdoms.games.kingdomino.actions import Claim, Discard, Place
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import State
from kingdoms.search.clock import ENDLESS, Clock
from kingdoms.search.thinking import Questions, overrides, written_hooks

OWN = Place, Claim, Discard
PLACING = "apply", "place", "lift_king"  # the hooks by which a placement can do more
AFTER_PLACING = *PLACING, "end_turn", "to_move", "offers", "last_resort", "legal_actions"

Promise = Callable[[Kingdom], float]
"""The points that are still to be expected of a kingdom."""


class Plan(NamedTuple):
    """What one seat might do with its next dominoes.

    Attributes:
        start: The position that it starts from.
        end: The position that it leads to.
        laid: Each domino, with its placement or discard.
    """

    start: State
    end: State
    laid: tuple[tuple[Domino, Action], ...] = ()


class Foresight(ABC):
    """A way to ask the rules about the future, for one move.

    Attributes:
        asked: A variant's questions, which each seat answers by the scores.
    """

    def __init__(self, rules: Kingdomino, clock: Clock = ENDLESS) -> None:
        self.rules, self.clock = rules, clock
        self.asked = Questions(rules, OWN, partial(_standings, rules), clock)

    @cached_property
    def written(self) -> frozenset[str]:
        """The names that the variants in play define."""
        return written_hooks(self.rules)

    @cached_property
    def only_adds(self) -> bool:
        """Whether a placement adds its two squares and lifts the king, and nothing else follows."""
        return self.written.isdisjoint(AFTER_PLACING)

    @abstractmethod
    def with_domino(
        self, plan: Plan, seat: int, land: Land, domino: Domino
    ) -> Iterable[tuple[Plan, Land]]:
        """The plan and the seat's land for each legal place of the domino, or else a discard."""

    def best_total(self, state: State, seat: int, land: Land, domino: Domino) -> float:
        """The most that the seat would score with the domino."""
        results = self.with_domino(Plan(state, state), seat, land, domino)
        return max([total(self.rules, plan.end, seat, grown) for plan, grown in results])

    @abstractmethod
    def discard_cost(self, state: State, seat: int, land: Land) -> int:
        """The points that the seat's next discard would lose. Its land has its bonus."""

    @abstractmethod
    def sprawl_cost(self, state: State, seat: int) -> int:
        """What a kingdom that spans its grid loses by lying off centre."""

    def side_effects(
        self, state: State, seat: int, dominoes: Iterable[Domino], promise: Promise = lambda _: 0
    ) -> dict[Domino, float]:
        """What placing each domino would add to the seat's lead that `with_domino` leaves out."""
        effects = dict.fromkeys(dominoes, 0.0)
        if overrides(self.rules, Kingdomino, *PLACING):
            for domino in self.clock.within([*effects]):
                effects[domino] = self._side_effect(state, seat, domino, promise)
        return effects

    @abstractmethod
    def _side_effect(self, state: State, seat: int, domino: Domino, promise: Promise) -> float: ...


def is_printed(rules: Kingdomino) -> bool:
    """Whether dominoes fit and score just as a `Land` has it, bonuses apart."""
    return not overrides(rules, Kingdomino, "placements", "forbids", "areas", "scores")


def scores_as_printed(rules: type[Kingdomino]) -> bool:
    """Whether areas score just as a `Land` has it, and only bonuses are added."""
    return rules.scores is Kingdomino.scores and rules.areas is Kingdomino.areas


def has_a_centre(size: int) -> bool:
    """Whether a grid of this size has a centre that is worth planning for."""
    return size % 2 == 1 and size >= 5


def claims(rules: Kingdomino, state: State, seat: int) -> dict[Claim, Domino]:
    """The dominoes that the seat may claim now; none unless it is that seat's turn to."""
    if state.claiming[:1] != (seat,):
        return {}
    column = {domino.number: domino for domino, _ in state.upcoming}
    return {
        action: column[action.number]
        for action in rules.legal_actions(state)
        if isinstance(action, Claim) and action.number in column
    }


def total(rules: Kingdomino, state: State, seat: int, land: Land | None = None) -> int:
    """The seat's score by the rules in play. Its land, if at hand, saves counting the areas."""
    if type(rules).scores is not Kingdomino.scores:
        return rules.scores(state)[seat]
    if land is None or type(rules).areas is not Kingdomino.areas:
        return rules.score(state, seat).total
    return land.score + sum([bonus.points for bonus in rules.bonuses(state, seat)])


def _standings(rules: Kingdomino, state: State) -> Sequence[int]:
    """What `scores` gives. The answers to a question seldom change a kingdom's areas."""
    if not scores_as_printed(type(rules)):
        return rules.scores(state)
    return [
        sum([bonus.points for bonus in rules.bonuses(state, seat)], _points_of_areas(kingdom))
        for seat, kingdom in enumerate(state.kingdoms)
    ]


@lru_cache(maxsize=64)
def _points_of_areas(kingdom: Kingdom) -> int:
    return kingdom.score
