"""A game in progress: a position, and the chain of games that led to it."""

from __future__ import annotations

from collections.abc import Mapping
from operator import index
from types import EllipsisType, GenericAlias
from typing import TYPE_CHECKING, Any, Generic, overload

import attrs

from kingdoms.core.action import Action, Leave, Resign
from kingdoms.core.declaring import hidden, own_pieces
from kingdoms.core.declaring.question import turned_to, waiting
from kingdoms.core.errors import IllegalAction, KingdomsError
from kingdoms.core.event import Event
from kingdoms.core.makeup import one_game
from kingdoms.core.outcome import Outcome
from kingdoms.core.playing import leaving
from kingdoms.core.protocol import AnyRuleset, R, Ruleset, S, Typed, V
from kingdoms.core.setup import LAST, Setup, copy_setup, result_for_setup, seeded
from kingdoms.core.stacking.building import as_ruleset
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.value import maker
from kingdoms.core.support.words import listing, plural, quote

Move = Action | str | Mapping[str, Any]
By = int | EllipsisType | None
History = tuple[tuple[int, Action], ...]


@attrs.frozen(eq=False, repr=False, weakref_slot=True, getstate_setstate=False)
class Game(Generic[S, V, R]):
    """One moment of a game. It never changes: `play` returns the next one.

    Games are equal when their rules, start and actions are. Make one with `new_game`.

    Attributes:
        rules: The ruleset in play.
        state: The whole position, secrets included.
        to_move: The seat that must act, or the first of those `waiting`; `None` at the end.
        legal_actions: What that seat may play, in a stable order; empty once the game is over.
        outcome: The result; `None` until the end.
        previous: The game one action ago; `None` at the start.
        last_action: The action that led here; `None` at the start.
        last_mover: The seat that played it.
        number: How many actions have been played.
    """

    rules: R
    state: S
    to_move: int | None
    legal_actions: tuple[Action, ...]
    outcome: Outcome | None
    _setup: dict[str, Any] | None  # a sample has none
    previous: Game[S, V, R] | None
    last_action: Action | None
    last_mover: int | None
    number: int

    if not TYPE_CHECKING:
        __class_getitem__ = classmethod(GenericAlias)  # which lets the third type be left out

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.outcome is not None

    @property
    def is_sample(self) -> bool:
        """Whether it comes from `View.sample`, and so has no set-up and no record."""
        return self._setup is None

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may act now: `(to_move,)`, or all that have a sealed choice to make."""
        return waiting(self.state, self.to_move)

    @property
    def absent(self) -> tuple[int, ...]:
        """The seats that have left, the earliest first."""
        return leaving.absent(self.state)

    @property
    def setup(self) -> dict[str, Any]:
        """A copy of everything settled at the start, secrets included. A sample's is empty."""
        return copy_setup(self._setup or {})

    @property
    def settled(self) -> Mapping[str, Any]:
        # The set-up itself. A copy would refuse one that a faulty rule has drawn.
        return self._setup or {}

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        """The `(seat, action)` pairs so far."""
        return tuple(
            (game.last_mover or 0, game.last_action)
            for game in self.moments()[1:]
            if game.last_action
        )

    @property
    def games(self) -> tuple[Game[S, V, R], ...]:
        """Each game of a match so far, as a game of its own. A single game has just itself.

        All but the last are over. The moves that were made for a seat that left are ordinary ones.
        """
        if one_game(self.rules) is self.rules:
            return (self,)
        from kingdoms.core.matches.games import games_of  # which builds on this module

        return games_of(self)

    def play(self, action: Move, *, by: By = ...) -> Game[S, V, R]:
        """The game after an action.

        Args:
            action: An action, its `to_dict()`, or its notation in any letter case and spacing.
            by: The seat that asks. Any but those `waiting` is refused, and so is a spectator's
                `None`. By default, `to_move`.

        Raises:
            IllegalAction: The game is over, it is another seat's turn, or a rule refuses it.
        """
        turn = self if by is ... else self.turned_to(by)
        for legal in turn.legal_actions:
            if legal is action:
                break
        else:
            legal = turn.judge(action)
        rules = self.rules
        state = rules.apply(turn.state, legal)
        if self.state.extras and (left := self.state.get(leaving.LEFT)):
            return self._go_on(state.put(leaving.LEFT, left), legal, turn.to_move)
        # This is `_arrive`, written out since every move of every search comes through here.
        if (outcome := rules.outcome(state)) is None:
            seat, actions = rules.to_move(state), rules.legal_actions(state)
        else:
            seat, actions = None, ()
        mover, number = turn.to_move, self.number + 1
        return _game(rules, state, seat, actions, outcome, self._setup, self, legal, mover, number)

    def why_not(self, action: Move, *, by: By = ...) -> IllegalAction | None:
        """The error that `play` would raise, or `None` if it would not."""
        try:
            self.turned_to(by).judge(action)
        except IllegalAction as refusal:
            return refusal.with_traceback(None)
        return None

    def resign(self, seat: int) -> Game[S, V, R]:
        """The game ended at once, with that seat last, the others first and scores as they stand.

        Seats that are out already keep the ranks that they earned.

        Raises:
            IllegalAction: The game is over already.
            KingdomsError: There is no such seat.
        """
        seat, state = self._present(seat), self.state
        outcome, number = leaving.resigned(self.rules, state, seat), self.number + 1
        return Game(
            self.rules, state, None, (), outcome, self._setup, self, Resign(seat), seat, number
        )

    def leave(self, seat: int, reason: str = "") -> Game[S, V, R]:
        """The game going on without that seat, which is never again to move.

        It ranks beneath all who are still playing, unless it was out already. The rules' `stand_in`
        makes its moves, which are told as events but are no part of the history. The game ends when
        only one seat is playing.

        Args:
            seat: Who leaves. It need not be their turn.
            reason: A few words for the record and the table, such as `time-out`.

        Raises:
            IllegalAction: The game is over, or that seat has left already.
            KingdomsError: There is no such seat.
        """
        action = Leave(seat := self._present(seat), leaving.checked_reason(reason))
        return self._go_on(leaving.without(self.rules, self.state, seat), action, seat)

    def _go_on(self, state: S, action: Action, mover: int | None) -> Game[S, V, R]:
        """The game after an action, and after the moves that then fall to absent seats."""
        rules, past = self.rules, (self._setup, self, action, mover, self.number + 1)
        moves = [*leaving.stand_ins(rules, state, self.view_of)]
        state = moves[-1][-1] if moves else state
        outcome = leaving.ending(rules, state, by_leaving=isinstance(action, Leave) and not moves)
        if outcome is None:
            return _arrive(rules, state, *past)
        return Game(rules, state, None, (), outcome, *past)

    def undo(self) -> Game[S, V, R]:
        """The game one action ago.

        Raises:
            KingdomsError: Nothing has been played.
        """
        if self.previous is None:
            raise KingdomsError("There is nothing to undo: no action has been played.")
        return self.previous

    def rematch(self, seed: int | None = None) -> Game[S, V, R]:
        """The next game at the same table. One that is left unfinished counts as a draw."""
        outcome = self.outcome or Outcome.ranked([0] * self.rules.players, "unfinished")
        rules: Any = self.rules.replace()  # today's, even after a game under an old record's
        setup = {LAST: result_for_setup(outcome), **rules.rematch(self.setup, outcome)}
        return new_game(rules, seed=seed, setup=setup)

    def view(self, seat: int | None) -> V:
        """What that seat may know now. `None` is a spectator.

        Raises:
            KingdomsError: There is no such seat.
        """
        rules, state = self.rules, self.state
        if seat is not None and not (type(seat) is int and 0 <= seat < rules.players):
            seat = self._seat(seat)
        view: V = rules.view(state, seat)
        for key, value in state.extras:
            if key.public:
                view = view.put(key, value)
        view = view.replace(
            rules=rules,
            seat=seat,
            to_move=self.to_move,
            legal_actions=self.legal_actions if seat == self.to_move else (),
            outcome=self.outcome,
        )
        if state.extras:
            view = hidden.show(view, state)
            if seat in self.waiting[1:]:
                view = view.replace(legal_actions=self.turned_to(seat).legal_actions)
        return view

    def events(self, seat: int | None, *, since: int = 0) -> tuple[Event, ...]:
        """What has happened, as that seat saw it. `None` is a spectator.

        Args:
            seat: Whose knowledge to keep to.
            since: The number of the first action to tell of. The set-up is 0.
        """
        from kingdoms.core.playing.telling import happenings  # which no move needs

        seat = None if seat is None else self._seat(seat)
        if not is_whole(since, 0):
            raise KingdomsError(f"since must be an action's number, 0 or more, not {quote(since)}.")
        seen = (each.seen_by(self.rules, seat) for each in happenings(self, index(since)))
        return tuple(event for event in seen if event is not None)

    def view_of(self, state: S, seat: int) -> V:
        # A seat's view of another position under these rules.
        game: Game[S, V] = sampled(self.rules, state, None)
        return game.view(seat)

    def moments(self, since: int = 0) -> list[Game[S, V, R]]:
        """The game after each action from that number on. The start is number 0."""
        moments: list[Game[S, V, R]] = []
        game: Game[S, V, R] | None = self
        while game is not None and game.number >= since:
            moments.append(game)
            game = game.previous
        return moments[::-1]

    def steps(self, since: int = 0) -> list[tuple[Game[S, V, R], Action]]:
        # Each action from that number on, with the game that it was played in.
        return [
            (g.previous, g.last_action) for g in self.moments(since) if g.previous and g.last_action
        ]

    def turned_to(self, by: Any) -> Game[S, V, R]:
        # This moment with that seat to move, if it may act.
        if self.outcome is not None:
            raise IllegalAction("game-over", "The game is over.")
        if by is ... or (by == self.to_move and not isinstance(by, bool)):
            return self
        seats = self.waiting
        if isinstance(by, bool) or by not in seats:
            if type(by) is int and by in self.absent:
                raise IllegalAction("has-left", f"Seat {by} has left the game.", seat=by)
            if by is None:
                raise IllegalAction(
                    "not-your-turn", "A spectator cannot play.", seat=by, waiting=seats
                )
            others = f"Seats {listing(seats)} are to choose, not seat {quote(by)}."
            alone = f"It is seat {self.to_move}'s turn, not seat {quote(by)}'s."
            raise IllegalAction(
                "not-your-turn", others if seats[1:] else alone, seat=by, waiting=seats
            )
        return sampled(self.rules, turned_to(self.state, seats[seats.index(by)]), None)

    def judge(self, action: object) -> Action:
        from kingdoms.core.playing.referee import judge  # which a legal action does not need

        self.turned_to(...)
        return judge(self.rules, self.state, self.legal_actions, action)

    def replayed(self, seat: int, action: Action) -> Game[S, V, R]:
        # The game after one entry of a history.
        if isinstance(action, Leave):
            return self.leave(seat, action.reason)
        return self.resign(seat) if isinstance(action, Resign) else self.play(action, by=seat)

    def _present(self, seat: Any) -> int:
        """A seat that is still at the table of an unfinished game."""
        self.turned_to(...)
        found = self._seat(seat)
        if found in self.absent:
            self.turned_to(found)
        return found

    def _seat(self, seat: Any) -> int:
        last = self.rules.players - 1
        if not is_whole(seat, 0, last):
            raise KingdomsError(f"There is no seat {quote(seat)}: the seats are 0 to {last}.")
        return index(seat)

    # A game is a value, but a chain of 100,000 is too deep for attrs' recursive methods.

    def _origin(self) -> tuple[AnyRuleset, Any, Any, Outcome | None, History]:
        first = self.moments()[0]
        return self.rules, self._setup, first.state, first.outcome, self.history

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self is other or (self.number == other.number and self._origin() == other._origin())

    def __hash__(self) -> int:
        return hash((self.rules, self.state, self.number))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, self._origin()

    def __copy__(self) -> Game[S, V, R]:
        return self

    def __deepcopy__(self, memo: object) -> Game[S, V, R]:
        return self

    def __repr__(self) -> str:
        standing = (
            f"over: {self.outcome.reason}" if self.outcome else f"seat {self.to_move} to move"
        )
        players, actions = plural(self.rules.players, "player"), plural(self.number, "action")
        return f"<Game of {self.rules}, {players}, {actions}, {standing}>"

    def __str__(self) -> str:
        return str(self.view(None))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))  # or Hypothesis prints every field of every earlier game

    def _repr_svg_(self) -> str:
        return self.view(None).svg()


_game = maker(Game)


@overload
def new_game(
    rules: type[Typed[S, V, R]],  # first, or pyright remembers that the class is no `Typed`
    *,
    seed: int | None = None,
    setup: Mapping[str, Any] | None = None,
    **options: Any,
) -> Game[S, V, R]: ...
@overload
def new_game(
    rules: Typed[S, V, R],
    *,
    seed: int | None = None,
    setup: Mapping[str, Any] | None = None,
    **options: Any,
) -> Game[S, V, R]: ...
@overload
def new_game(
    rules: str,
    *,
    seed: int | None = None,
    setup: Mapping[str, Any] | None = None,
    **options: Any,
) -> Game[Any, Any]: ...
def new_game(
    rules: Any,
    *,
    seed: int | None = None,
    setup: Mapping[str, Any] | None = None,
    **options: Any,
) -> Game[Any, Any]:
    """Start a game.

    Args:
        rules: A `Ruleset`, or a name or class as for `ruleset`.
        seed: Gives the same game on every machine. Without one, the deal is unpredictable.
        setup: Any part of the start that should not be left to chance, such as the deck's order.
        **options: The options for a name or class, such as `players`.

    Raises:
        RulesetError: A name, option, seed or set-up is wrong.
    """
    given = {} if setup is None else copy_setup(setup)
    return begin(as_ruleset(rules, options, given), Setup(given, seeded(seed)))


def begin(rules: Ruleset[S, V], setup: Setup) -> Game[S, V]:
    """The game at its start."""
    state = rules.start(setup)
    own_pieces.note(rules, setup)
    return _arrive(rules, state, setup.finish(), None, None, None, 0)


def sampled(rules: Ruleset[S, V], state: S, outcome: Outcome | None) -> Game[S, V]:
    """A game with no past. The position alone does not show a resignation, so the outcome may."""
    if outcome is not None:
        return _game(rules, state, None, (), outcome, None, None, None, None, 0)
    return _arrive(rules, state, None, None, None, None, 0)


def _arrive(
    rules: Ruleset[S, V],
    state: S,
    setup: dict[str, Any] | None,
    previous: Game[S, V] | None,
    action: Action | None,
    mover: int | None,
    number: int,
) -> Game[S, V]:
    outcome = rules.outcome(state)
    if outcome is not None:
        return _game(rules, state, None, (), outcome, setup, previous, action, mover, number)
    seat, legal = rules.to_move(state), rules.legal_actions(state)
    return _game(rules, state, seat, legal, None, setup, previous, action, mover, number)


def _unpickle(
    rules: AnyRuleset, setup: Any, state: Any, outcome: Outcome | None, history: History
) -> Game[Any, Any]:
    game = attrs.evolve(sampled(rules, state, outcome), setup=setup)
    for seat, action in history:
        game = game.replayed(seat, action)
    return game
