# mypy: disable-error-code="misc"
# Each effect's `self` is the whole game, of which this class is only a part.
"""Each action of the game: when it may be played, what it does, and how it is told."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any, ClassVar

from kingdoms.core.declaring.actions import action, among, need
from kingdoms.core.messages.phrases import Reason
from kingdoms.core.protocol import Ruleset
from kingdoms.core.support.words import listing, plural
from kingdoms.games.conquest import actions, events
from kingdoms.games.conquest.pieces import Cards
from kingdoms.games.conquest.state import State
from kingdoms.games.conquest.view import View

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest


def _own(state: State) -> dict[str, int]:
    return state.board.garrisons(state.turn)


def _drew(self: Conquest, state: State, seat: int) -> events.Drew:
    cards = (*(Counter(self.draw(state).hands[seat]) - Counter(state.hands[seat])).elements(),)
    return events.Drew(seat, len(cards), cards)


def _gathered(self: Conquest, state: State, seat: int) -> events.Gathered:
    return events.Gathered(seat, max(self.gather(state).resources[seat] - state.resources[seat], 0))


def _recruited(self: Conquest, state: State, seat: int, home: str, armies: int) -> events.Recruited:
    more = self.recruit(state, armies).board[home].armies - state.board[home].armies
    return events.Recruited(seat, home, max(more, armies))


def _attacked(self: Conquest, state: State, seat: int, source: str, target: str) -> events.Attacked:
    battle = self._attacking(state, target, source).battle
    armies = battle.armies if battle else state.board[source].armies - 1
    return events.Attacked(seat, source, target, armies)


def _too_dear(state: State, what: str, cost: int) -> str:
    held = state.resources[state.turn]
    words = f"{what} would cost {plural(cost, 'resource')}, and you have {held}."
    return Reason.of(words, cost=cost, held=held)


def _no_room(self: Conquest, state: State, target: str) -> str:
    there, limit = state.board[target].armies, self.army_limit
    words = f"{target} has {events.armies(there)}, and can hold {limit} at most."
    return Reason.of(words, target=target, there=there, limit=limit)


def _not_held(state: State, seat: int, cards: Cards) -> str:
    hand = state.hands[seat]
    return Reason.of(f"You hold {listing(hand)}, so not {listing(cards)}.", hand=hand)


BATTLE = need(
    "attack-first", "There is no battle now: an attack begins one.", lambda state: state.battle
)
COMMITTED = need(
    "must-commit",
    "Commit cards to your attack on {state.battle.target} first.",
    lambda state: state.step != "commit",
)
SPENT = need(
    "must-spend",
    "Say what you spend on {state.battle.target} first, if only 0.",
    lambda state: state.step != "spend",
)
ANSWERED = need(
    "must-answer",
    "{state.battle.target} is under attack: defend it, or pass.",
    lambda state: state.step != "defend",
)
IN_TURN = COMMITTED, SPENT, ANSWERED
OWN = among("own-territory", "{source} is not yours.", source=lambda own: own)
SPARE = need(
    "one-stays",
    "{source} has no army to spare: one must stay behind.",
    lambda own, source: own[source] > 1,
)
AT_HOME = need("own-territory", "{home} is not yours.", lambda own, home: home in own)
PAID_ARMIES = among(
    "must-pay",
    lambda self, state, armies: _too_dear(state, events.armies(armies), armies * self.army_cost),
    armies=lambda self, state: range(1, state.resources[state.turn] // self.army_cost + 1),
)
PAID_WALL = need(
    "must-pay",
    lambda self, state: _too_dear(state, "A wall", self.wall_cost),
    lambda self, state: state.resources[state.turn] >= self.wall_cost,
)
JOINED = among(
    "joined-land",
    lambda source, target: (
        f"The armies are in {source} already."
        if source == target
        else f"Your land does not join {source} to {target}."
    ),
    target=lambda self, state, source: (
        dict.fromkeys(self.destinations(state, source))
        if self._has_own_routes
        else self.destinations(state, source)
    ),
)
BORDER = among(
    "must-border",
    "{source} does not border {target}.",
    target=lambda self, state, source: (
        dict.fromkeys(self.targets(state, source))
        if self._has_own_routes
        else self.targets(state, source)
    ),
)
ARMED = need(
    "attack-cards",
    "An attack needs a card, and you have none: draw.",
    lambda state: state.hands[state.turn],
)
HELD = among(
    "own-cards",
    _not_held,
    cards=lambda self, state: actions.sets(state.hands[state.turn], self.attack_cards),
)


class Moves(Ruleset[State, View]):
    """The actions of `Conquest`, in the order that they are offered."""

    _has_own_routes: ClassVar[bool] = True  # if not, what these hooks give needs no checking

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if "makeup" in vars(cls):  # a whole stack
            hooks = "destinations", "marchers", "targets"
            cls._has_own_routes = sum(hook in vars(b) for b in cls.__mro__ for hook in hooks) > 3

    def _attacking(self: Conquest, state: State, target: str, source: str) -> State:
        """The position after `attack`, with one army at least, so that there is one to move in."""
        state = self.attack(state, target, source)
        if state.battle and state.battle.armies < 1:
            return state.replace(battle=state.battle._replace(armies=1))
        return state

    def _has_marchers(self: Conquest, state: State, source: str, target: str) -> bool:
        """Whether a variant's routes leave any army to go anywhere."""
        return source != target and self.marchers(state, source, target) > 0

    @action(
        _drew,
        *IN_TURN,
        need(
            "hand-limit",
            lambda self: Reason.of(
                f"Your hand is full, at {plural(self.hand_size, 'card')}.", limit=self.hand_size
            ),
            lambda self, state: len(state.hands[state.turn]) < self.hand_size,
        ),
        action=actions.Draw,
    )
    def __draw(self: Conquest, state: State) -> State:
        return self.use_action(self.draw(state))

    @action(
        _gathered,
        *IN_TURN,
        need(
            "gather-once",
            "You have gathered in this turn already.",
            lambda state: not state.gathered,
        ),
        action=actions.Gather,
    )
    def __gather(self: Conquest, state: State) -> State:
        return self.use_action(self.gather(state))

    @action(
        _recruited,
        *IN_TURN,
        AT_HOME,
        need("recruit-at-home", "Recruit one army at least.", lambda armies: armies > 0),
        need(
            "army-limit",
            lambda self, state, home: _no_room(self, state, home),
            lambda self, own, home, armies: own[home] + armies <= self.army_limit,
        ),
        PAID_ARMIES,
        try_first=[*IN_TURN, AT_HOME, PAID_ARMIES],
        action=actions.Recruit,
        own=_own,
        home=lambda state: state.homes[state.turn],
    )
    def __recruit(self: Conquest, state: State, armies: int) -> State:
        return self.use_action(self.recruit(state, armies))

    @action(
        lambda seat, source: events.Fortified(seat, source),
        *IN_TURN,
        OWN,
        need(
            "one-wall",
            "{source} has a wall already.",
            lambda state, source: not state.board.walls[state.board.map.numbers[source]],
        ),
        PAID_WALL,
        try_first=[*IN_TURN, OWN, PAID_WALL],
        action=actions.Fortify,
        own=_own,
    )
    def __fortify(self: Conquest, state: State, source: str) -> State:
        return self.use_action(self.fortify(state, source))

    @action(
        lambda self, state, seat, source, target: events.Marched(
            seat, source, target, self.marchers(state, source, target)
        ),
        *IN_TURN,
        OWN,
        need("own-territory", "{target} is not yours.", lambda own, target: target in own),
        JOINED,
        SPARE,
        need("army-limit", _no_room, lambda self, own, target: own[target] < self.army_limit),
        need(
            "one-stays",
            "{source} has no army that may march to {target}.",
            lambda self, state, source, target: (
                not self._has_own_routes or self._has_marchers(state, source, target)
            ),
        ),
        try_first=[*IN_TURN, OWN, SPARE, JOINED],
        action=actions.March,
        own=_own,
    )
    def __march(self: Conquest, state: State, source: str, target: str) -> State:
        return self.use_action(self.march(state, source, target))

    @action(
        _attacked,
        *IN_TURN,
        OWN,
        need("attack-others", "{target} is yours already.", lambda own, target: target not in own),
        BORDER,
        SPARE,
        ARMED,
        try_first=[*IN_TURN, OWN, SPARE, ARMED, BORDER],
        action=actions.Attack,
        own=_own,
    )
    def __attack(self: Conquest, state: State, target: str, source: str) -> State:
        return self._attacking(state, target, source)

    @action(lambda seat: events.Stopped(seat), *IN_TURN, action=actions.End)
    def __end(self: Conquest, state: State) -> State:
        return self.end_turn(state)

    @action(
        lambda seat, cards: events.Committed(seat, cards),
        BATTLE,
        SPENT,
        ANSWERED,
        need(
            "attack-cards",
            lambda self: Reason.of(
                f"An attack takes a card, and {plural(self.attack_cards, 'card')} at most.",
                limit=self.attack_cards,
            ),
            lambda self, cards: 1 <= len(cards) <= self.attack_cards,
        ),
        HELD,
        try_first=[BATTLE, SPENT, ANSWERED, HELD],
        action=actions.Commit,
    )
    def __commit(self: Conquest, state: State, cards: Cards) -> State:
        return self.commit(state, cards)

    @action(
        lambda seat, resources: events.Spent(seat, resources),
        BATTLE,
        COMMITTED,
        ANSWERED,
        among(
            "attack-resources",
            "An attack takes 0 to {self.attack_resources} resources.",
            resources=lambda self: range(self.attack_resources + 1),
        ),
        among(
            "must-pay",
            lambda state, resources: _too_dear(state, "That", resources),
            resources=lambda state: range(state.resources[state.turn] + 1),
        ),
        action=actions.Spend,
    )
    def __spend(self: Conquest, state: State, resources: int) -> State:
        return self.spend(state, resources)

    @action(
        lambda state, seat, card: events.Defended(seat, card, state.battle.resources),
        BATTLE,
        COMMITTED,
        SPENT,
        among(
            "own-cards",
            lambda state, seat, card: _not_held(state, seat, (card,)),
            card=lambda state, seat: dict.fromkeys(state.hands[seat]),
        ),
        action=actions.Defend,
    )
    def __defend(self: Conquest, state: State, card: int) -> State:
        return self.defend(state, card)

    @action(lambda seat: events.Passed(seat), BATTLE, COMMITTED, SPENT, action=actions.Pass)
    def __pass(self: Conquest, state: State) -> State:
        return self.fight(state, 0)
