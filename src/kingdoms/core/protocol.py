"""The hooks that every game fills in and every variant may override."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypedDict, TypeVar, final

import attrs

from kingdoms.core.action import Action
from kingdoms.core.declaring.action_table import install
from kingdoms.core.declaring.hooks import (
    EVERY_CHECK,
    EVERY_FACT,
    FIRST_REFUSAL,
    check_overrides,
    yielded,
)
from kingdoms.core.declaring.mark import Mark
from kingdoms.core.declaring.options import Scalar
from kingdoms.core.declaring.public import public_fields, view_class, with_fresh_chance
from kingdoms.core.declaring.question import DECLINE
from kingdoms.core.errors import IllegalAction, RulesetError
from kingdoms.core.event import Event, listener
from kingdoms.core.makeup import Makeup, Placement, keywords_of
from kingdoms.core.messages.phrases import Prompt
from kingdoms.core.outcome import Outcome
from kingdoms.core.setup import Setup
from kingdoms.core.state import State
from kingdoms.core.support.value import Value

if TYPE_CHECKING:
    import typing_extensions

    from kingdoms.core.view import View
    from kingdoms.encoding.mirror import Mirror

S = TypeVar("S", bound=State)
V = TypeVar("V", bound="View")
if TYPE_CHECKING:
    R = typing_extensions.TypeVar("R", bound="Ruleset[Any, Any]", default=Any, covariant=True)
else:
    R = TypeVar("R")

Bot = Callable[[Any, Random], Action]


class RulesJson(TypedDict):
    game: str
    variants: list[str]
    options: dict[str, Scalar]


@attrs.frozen(slots=False, init=False, eq=False, repr=False)
class Ruleset(Value, ABC, Generic[S, V]):
    """A game's rules with its variants and options: immutable, and built by `kingdoms.ruleset`.

    A game subclasses `Ruleset[ItsState, ItsView]`, and a variant subclasses the game. Every hook is
    pure: it depends on its arguments and the options alone, and changes nothing.

    A variant's class line takes two keywords, each a name or several: `after`, the variants that
    it must lie over in any stack, and `replaces`, the hooks or variants that it hides on purpose.

    Attributes:
        players: How many seats there are.
    """

    players: int = 2

    makeup: ClassVar[Makeup] = Makeup()
    _restricts: ClassVar[bool]  # whether any part overrides `forbids`

    def __init_subclass__(
        cls, *, after: str | Iterable[str] = (), replaces: str | Iterable[str] = (), **others: Any
    ) -> None:
        super().__init_subclass__(**others)
        cls.__placement__ = Placement.of(after, replaces)  # type: ignore[attr-defined]
        check_overrides(cls)
        install(cls)

    # Setting up

    def player_counts(self) -> Iterable[int]:
        """The numbers of players that may play. Called once, when the ruleset is built.

        By default it is only the game's default for `players`, which is 2 unless it gives another.
        """
        return (getattr(self.makeup.game, "players", 2),)

    @EVERY_CHECK.mark
    def validate(self) -> None:
        """Raise `RulesetError` if options or variants clash. Called when the ruleset is built."""

    @abstractmethod
    def start(self, setup: Setup) -> S:
        """The first position, with all its chance taken from `setup`. Called by `new_game`."""

    def rematch(self, setup: Mapping[str, Any], outcome: Outcome) -> dict[str, Any]:
        """The set-up keys that the last game settles for the next. Called between games."""
        return {}

    # Playing

    @abstractmethod
    def to_move(self, state: S) -> int:
        """The seat that must act, by public facts alone. Called in each unfinished position."""

    def offers(self, state: S) -> Iterable[Action]:
        """The mover's actions, each once, in a stable order. Called in each unfinished position."""
        return ()

    @FIRST_REFUSAL.mark
    def forbids(self, state: S, action: Action) -> IllegalAction | None:
        """The reason to strike an action out, or `None`. Called for each action offered."""
        return None

    def last_resort(self, state: S) -> Iterable[Action]:
        """The actions that stand, by default all that are offered. Called if all are forbidden."""
        return self.offers(state)

    @final
    def legal_actions(self, state: S) -> tuple[Action, ...]:
        """What is offered, less what is forbidden, or else the last resort."""
        actions = tuple(self.offers(state))
        if self._restricts:
            actions = tuple([action for action in actions if allows(self, state, action)])
        return actions or tuple(self.last_resort(state))

    def apply(self, state: S, action: Action) -> S:
        """The position after an action. Called by `Game.play`, with legal actions only."""
        raise RulesetError(f"{self} offers '{action}', but no part's `apply` plays it.")

    def read(self, state: S, notation: str) -> Action | None:
        """The action, legal or not, that lower-case text spells, or `None`. Called for notation.

        Exact notation is found without it, so it is needed only for other spellings. It may raise
        an `IllegalAction` that says what is wrong with the text.
        """
        return None

    def explain(self, state: S, action: Action) -> IllegalAction | None:
        """Why an action is not offered, or `None` for a general reason. Called on a refusal."""
        return None

    def stand_in(self, view: V) -> Action:
        """The move made for a seat that has left. Called with its view whenever it must act.

        By default it declines if it may, and else plays the first legal action. Records leave these
        moves out, so a change here changes the games that they hold.
        """
        return DECLINE if DECLINE in view.legal_actions else view.legal_actions[0]

    # Ending

    def scores(self, state: S) -> tuple[int, ...]:
        """Each seat's score as it stands. Called at the end, and when a seat resigns."""
        return (0,) * self.players

    def settled_ranks(self, state: S) -> dict[int, int]:
        """The rank that each seat which is out has earned. Called once a seat resigns or leaves."""
        return {}

    def partners(self, seat: int) -> Iterable[int]:
        """The other seats that win and lose with this one. Called by bots, and on resigning."""
        return ()

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """The result, or `None` while the game goes on. Called in every position."""

    # What the players know

    def view(self, state: S, seat: int | None) -> V:
        """What that seat may know, by default the `Public` fields. Called by `Game.view`."""
        kind: type = type(state)
        if not (public_fields(kind) or self.makeup.pieces):
            raise RulesetError(
                f"{kind.__name__} shows the players nothing: mark its fields, as in "
                "`turn: kingdoms.Public[int]`, declare pieces, or define `view` and `redeal`."
            )
        view: V = view_class(kind).of(state)
        return view

    def redeal(self, view: V, rng: Random) -> S:
        """A position that fits the view, its secrets drawn by `rng`. Called by `View.sample`."""
        if not hasattr(view, "_state"):
            raise RulesetError(f"{self} defines `view`, so it must define `redeal` too.")
        state: S = with_fresh_chance(view._state, view, rng)
        return state

    def prompt(self, view: V) -> Prompt:
        """What the seat to move is asked, when no question waits. Called by `View.prompt`."""
        return Prompt.of("move", "move")

    def witness(self, event: Event, seat: int | None, before: S, after: S) -> Event | None:
        """An event as a seat sees it, or `None` to hide it. Called by `Game.events`.

        The states are those before and after the action that caused it. For the set-up, both are
        the first position.
        """
        return event

    @yielded(Mark, keeps_the_games=True).mark
    def marks_to_draw(self, view: V) -> Iterable[Mark]:
        """The tokens, counters and rows of cards to show. Called for a view's text and picture."""
        return ()

    def narrate(self, state: S, action: Action) -> Event:
        """The event for an action that is about to be played. Called by `Game.events`."""
        from kingdoms.core.common_events import Played

        return Played(self.to_move(state), action)

    @final
    def tell(self, event: Event) -> None:
        """Report something that happens in `start` or `apply`, for `Game.events` to pass on."""
        if listen := listener():
            listen(event)

    # For the test kit, the adapters and the bots

    @EVERY_FACT.mark
    def invariants(self, state: S) -> dict[str, bool]:
        """Facts that must be true in every position, by name. Called by the test kit."""
        return {}

    def all_actions(self) -> Iterable[Action]:
        """Every action that can ever be legal, in a fixed order. Called by the adapters.

        It also lets the notation of an action that is not on offer reach `explain`.
        """
        return ()

    def encode(self, view: V) -> dict[str, Sequence[int]]:
        """The view as named rows, each of a fixed length, of 0 to 255. Called by the adapters.

        A game that leaves it out gets rows from its fields' types. Keys and pieces add their own.
        """
        return {}

    def _mirrors(self) -> list[Mirror]:
        """The symmetries that the game may have, with the identity first."""
        from kingdoms.encoding.mirror import Mirror

        return [Mirror()]

    def longest_game(self) -> int:
        """A number of actions that no game exceeds. Called by the test kit and the adapters."""
        return 10_000

    def bots(self) -> dict[str, Callable[..., Bot]]:
        """The game's own bots by name, each made from its options. Called by `bots.bot`."""
        return {}

    # A ruleset as a value

    def __init__(self, *args: object, **options: object) -> None:
        raise RulesetError(f"Build a ruleset with kingdoms.ruleset({type(self).__name__}, ...).")

    @property
    def name(self) -> str:
        """The game and its variants, joined by `+`."""
        return "+".join(self.makeup.names)

    @property
    def options(self) -> dict[str, Scalar]:
        """The value of every option."""
        return attrs.asdict(self, recurse=False)

    @final
    def replace(self, **changes: Any) -> Self:
        """The same game and variants with some options changed."""
        return self._with_options(changes)

    @final
    def to_dict(self) -> RulesJson:
        """Its `game`, `variants` and `options`, as a record holds them."""
        return {
            "game": self.makeup.names[0],
            "variants": list(self.makeup.names[1:]),
            "options": self.options,
        }

    if TYPE_CHECKING:

        def _types(self, state: S, view: V) -> tuple[S, V, Self]: ...

        def _with_options(self, changes: Mapping[str, Any]) -> Self: ...  # a stack gets this

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ruleset):
            return NotImplemented
        if self is other or self.makeup.old_rules != other.makeup.old_rules:
            return self is other
        return (self.makeup.parts, keywords_of(self)) == (other.makeup.parts, keywords_of(other))

    def __hash__(self) -> int:
        kind: type = type(self)
        return hash((self.makeup.names, _options_of(kind)(self)))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in keywords_of(self).items())
        return f"ruleset({self.name!r}{options})"


AnyRuleset = Ruleset[Any, Any]


@lru_cache(maxsize=256)
def _options_of(kind: type) -> Callable[[AnyRuleset], object]:
    """What reads a ruleset's options in one call. Every cache by ruleset hashes them."""
    return attrgetter(*[field.name for field in attrs.fields(kind)])


def allows(rules: AnyRuleset, state: Any, action: Action) -> bool:
    """Whether no part of the ruleset forbids an action that is on offer."""
    refusal: object = rules.forbids(state, action)
    if refusal is not None and not isinstance(refusal, IllegalAction):
        raise RulesetError(f"`forbids` must give an IllegalAction or None, not {refusal!r}.")
    return refusal is None


class Typed(Protocol[S, V, R]):
    """Any ruleset, in a form from which a type checker learns its state, view and own class."""

    def _types(self, state: S, view: V) -> tuple[S, V, R]: ...
