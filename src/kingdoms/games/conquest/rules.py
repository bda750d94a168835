"""The rules of Conquest, as hooks that a variant may override."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from kingdoms.core.action import Action
from kingdoms.core.declaring.mark import Mark
from kingdoms.core.declaring.own_pieces import OwnPiece
from kingdoms.core.declaring.question import step
from kingdoms.core.errors import IllegalAction
from kingdoms.core.event import Event
from kingdoms.core.messages.phrases import Prompt
from kingdoms.core.outcome import Outcome, on_points
from kingdoms.core.protocol import Bot, Ruleset
from kingdoms.core.setup import Setup
from kingdoms.core.stacking.registry import base_game
from kingdoms.core.support.value import put
from kingdoms.core.support.words import plural
from kingdoms.games.conquest import actions, checks, events, offers, starts
from kingdoms.games.conquest.actions import END, PASS
from kingdoms.games.conquest.cards import Card, face_of, named
from kingdoms.games.conquest.maps import HEXAGONS, Map, as_map
from kingdoms.games.conquest.options import Numbers
from kingdoms.games.conquest.pieces import Cards, without
from kingdoms.games.conquest.state import Battle, State
from kingdoms.games.conquest.view import View, redeal, view_of

if TYPE_CHECKING:
    from kingdoms.encoding.rows import Layout


@base_game("conquest")
class Conquest(Numbers, Ruleset[State, View]):
    """Raise armies and walls, and attack with cards, to hold the most territories.

    - A turn is three actions: draw cards, gather a resource for each territory (once), recruit
      armies at home, fortify, march through your own land, or attack a neighbour.
    - An attack is your armies, one or two cards, and any resources that you spend. It must beat
      the armies there, plus 6 for a home, 6 at or beside their wall, and a card in answer.
    - A defender who answers takes what you spent. The winner keeps armies up to its margin.
    - Lose your home and you are out. Be the last one in, or hold most land after twelve rounds.
    """

    # Pieces and set-up

    __own_map = OwnPiece("map", as_map)

    def player_counts(self) -> Iterable[int]:
        return checks.player_counts(self)

    def map(self) -> Map:
        """The map to play on. Called at the start; later, use `state.board.map`."""
        return self.__own_map or HEXAGONS

    def cards(self) -> Sequence[int]:
        """Every card in the deck: a strength, or a `Card`. Called at the start."""
        return sorted([*range(1, self.top_card + 1)] * self.card_copies)

    def validate(self) -> None:
        checks.validate(self)

    def start(self, setup: Setup) -> State:
        return self.begin_turn(self.lay_out(setup))

    def lay_out(self, setup: Setup) -> State:
        """The board and the hands, before any other hook sees them. Called by `start`."""
        return starts.from_the_box(self, setup)

    def rematch(self, setup: Mapping[str, Any], outcome: Outcome) -> dict[str, Any]:
        return {"first": (setup.get("first", 0) + 1) % self.players}

    # A turn

    @step
    def begin_turn(self, state: State) -> State:
        """The position with a fresh turn for `state.turn`. Called before each turn."""
        self.tell(events.TurnBegan(state.turn, state.round))
        return state.replace(actions_left=self.turn_actions, gathered=False)

    @step
    def end_turn(self, state: State) -> State:
        """The position at the next seat's turn, or at the end. Called after each turn."""
        seat, round = state.turn, state.round
        while True:
            seat = (seat + 1) % self.players
            if seat == state.first:
                round += 1
            if round > self.rounds:
                return state.replace(actions_left=0)
            if seat not in state.out:
                return self.begin_turn(state.replace(turn=seat, round=round))

    @step
    def use_action(self, state: State) -> State:
        """The position with one action fewer left. Called as each action or battle finishes."""
        state = state.replace(actions_left=state.actions_left - 1)
        return state if state.actions_left else self.end_turn(state)

    def to_move(self, state: State) -> int:
        if state.step == "defend" and state.battle:
            return state.board[state.battle.target].owner or 0
        return state.turn

    def offers(self, state: State) -> Iterable[Action]:
        if state.step in ("commit", "spend", "defend"):
            return offers.in_a_battle(self, state)
        return offers.in_a_turn(self, state, self._test_of_marches(state))

    def _test_of_marches(self, state: State) -> Callable[[str, str], bool]:
        """What says whether any army would go from a source with one to spare to a target."""
        if type(self).marchers is Conquest.marchers:
            return operator.ne  # it need not be asked, and a large realm has thousands of marches
        return lambda source, target: source != target and self.marchers(state, source, target) > 0

    def apply(self, state: State, action: Action) -> State:
        match action:
            case actions.March():
                return self.use_action(self.march(state, action.source, action.target))
            case actions.Attack():
                return _with_an_army(self.attack(state, action.target, action.source))
            case actions.Commit():
                return self.commit(state, action.cards)
            case actions.Gather():
                return self.use_action(self.gather(state))
            case actions.End():
                return self.end_turn(state)
            case actions.Recruit():
                return self.use_action(self.recruit(state, action.armies))
            case actions.Draw():
                return self.use_action(self.draw(state))
            case actions.Fortify():
                return self.use_action(self.fortify(state, action.territory))
            case actions.Spend():
                return self.spend(state, action.resources)
            case actions.Defend():
                return self.defend(state, action.card)
            case actions.Pass():
                return self.fight(state, 0)
        return super().apply(state, action)

    def last_resort(self, state: State) -> Iterable[Action]:
        if state.step == "commit":
            return super().last_resort(state)
        return [{"act": END, "spend": actions.Spend(0), "defend": PASS}[state.step]]

    def stand_in(self, view: View) -> Action:
        # An absent kingdom keeps to itself.
        quiet = (action for action in view.legal_actions if action in (END, PASS))
        return next(quiet, None) or super().stand_in(view)

    # Building up

    def draw(self, state: State) -> State:
        """The position with the mover's hand filled. Called for `draw`."""
        seat, hand, deck = state.turn, state.hands[state.turn], state.deck
        count = self.hand_size - len(hand)
        if count > len(deck):
            self.tell(events.Reshuffled(len(state.discards)))
            shuffled, chance = state.chance.shuffle(state.discards)
            state, deck = state.replace(discards=(), chance=chance), deck + shuffled
        hands = put(state.hands, seat, tuple(sorted(hand + deck[:count])))
        return state.replace(hands=hands, deck=deck[count:])

    def income(self, state: State, seat: int) -> int:
        """The resources that a seat would gather. Called for `gather`."""
        return self.territory_income * state.board.count(seat)

    def gather(self, state: State) -> State:
        """The position with the mover's income paid. Called for `gather`."""
        resources = _paid(state, -self.income(state, state.turn))
        return state.replace(resources=resources, gathered=True)

    def recruit(self, state: State, armies: int) -> State:
        """The position with new armies at the mover's home, paid for. Called for `recruit`."""
        board = state.board.add(state.homes[state.turn], armies)
        return state.replace(board=board, resources=_paid(state, armies * self.army_cost))

    def fortify(self, state: State, territory: str) -> State:
        """The position with a new wall, paid for. Called for `fortify`."""
        board = state.board.put(territory, state.turn, state.board[territory].armies, True)
        return state.replace(board=board, resources=_paid(state, self.wall_cost))

    def destinations(self, state: State, source: str) -> Iterable[str]:
        """The mover's other territories in marching range. Called for each with spare armies."""
        return state.board.joined(source)

    def marchers(self, state: State, source: str, target: str) -> int:
        """How many armies would move; with none, no march is offered. Called for each march."""
        armies, numbers = state.board.armies, state.board.map.numbers
        spare, room = armies[numbers[source]] - 1, self.army_limit - armies[numbers[target]]
        return spare if spare < room else room

    def march(self, state: State, source: str, target: str) -> State:
        """The position with the armies moved. Called for `march`."""
        armies = self.marchers(state, source, target)
        board = state.board.add(source, -armies).add(target, armies)
        return state.replace(board=board)

    # A battle

    def targets(self, state: State, source: str) -> Iterable[str]:
        """The territories in attacking range, whoever's. Called for each with spare armies."""
        return state.board.map.neighbours[source]

    def strength(self, state: State, battle: Battle) -> int:
        """How strong an attack is, by public facts. Called in battles, and by the bots."""
        return battle.armies + sum(battle.cards) + battle.resources

    def defence(self, state: State, territory: str) -> int:
        """What an attack must beat, before any card. Called in battles, and by the bots."""
        _, owner, defence, _ = state.board[territory]
        if state.board.is_sheltered(territory):
            defence += self.wall_defence
        if owner is not None and territory == state.homes[owner]:
            defence += self.home_defence
        return defence

    def attack(self, state: State, target: str, source: str) -> State:
        """The position with a battle begun. Called for `attack`."""
        battle = Battle(source, target, state.board[source].armies - 1)
        return state.replace(step="commit", battle=battle)

    def commit(self, state: State, cards: Cards) -> State:
        """The position with the attacker's cards on the table. Called for `commit`."""
        assert state.battle
        hands = put(state.hands, state.turn, without(state.hands[state.turn], cards))
        source, target, armies, _, resources = state.battle
        battle = Battle(source, target, armies, cards, resources)
        state = state.replace(step="spend", battle=battle, hands=hands)
        for card in cards:
            if isinstance(card, Card):
                state = self.card_effect(state, state.turn, card)
        can_spend = state.resources[state.turn] and self.attack_resources
        return state if can_spend else self.spend(state, 0)

    def spend(self, state: State, resources: int) -> State:
        """The position for the defender to answer, or else after the fight. Called after cards."""
        assert state.battle
        battle = Battle(*state.battle[:4], resources)
        state = state.replace(step="defend", battle=battle, resources=_paid(state, resources))
        owner = state.board[battle.target].owner
        return state if owner is not None and state.hands[owner] else self.fight(state, 0)

    def defend(self, state: State, card: int) -> State:
        """The position after a card, its spoils and the fight. Called for `defend`."""
        assert state.battle
        seat = self.to_move(state)
        resources = put(state.resources, seat, state.resources[seat] + state.battle.resources)
        state = state.discard(seat, card).replace(resources=resources)
        if isinstance(card, Card):
            state = self.card_effect(state, seat, card)
        return self.fight(state, card)

    def card_effect(self, state: State, seat: int, card: Card) -> State:
        """The position after a `Card` takes effect. Called as one is committed or defended with."""
        return state

    @step
    def fight(self, state: State, card: int) -> State:
        """The position after the battle; `card` is the defender's, or 0. Called to settle each."""
        battle = state.battle
        assert battle
        strength, defence = self.strength(state, battle), self.defence(state, battle.target) + card
        _, owner, defenders, wall = state.board[battle.target]
        board = state.board.add(battle.source, -battle.armies)
        discards = tuple(sorted(state.discards + battle.cards))
        state = state.replace(step="act", battle=None, board=board, discards=discards)
        if strength > defence:
            armies = self.survivors(battle.armies, strength - defence)
            self.tell(events.Conquered(state.turn, battle.target, owner, strength, defence, armies))
            state = self.conquer(state, battle.target, armies)
        else:
            armies = self.survivors(defenders, defence - strength)
            self.tell(events.Repelled(state.turn, battle.target, strength, defence, armies))
            state = state.replace(board=state.board.put(battle.target, owner, armies, wall))
        if len(state.out) < self.players - 1:
            return self.use_action(state)
        return state.replace(board=state.board.handed_over(None, state.turn), actions_left=0)

    def survivors(self, armies: int, margin: int) -> int:
        """How many of the winner's armies are left, having won by so much. Called in battles."""
        return min(armies, max(margin, 1))

    def conquer(self, state: State, territory: str, armies: int) -> State:
        """The position with the attackers moved in, and any wall razed. Called for a win."""
        loser = state.board[territory].owner
        state = state.replace(board=state.board.put(territory, state.turn, armies, False))
        if loser is not None and territory == state.homes[loser]:
            return self.knock_out(state, loser)
        return state

    def knock_out(self, state: State, seat: int) -> State:
        """The position with a seat out, and its land the mover's. Called when its home falls."""
        self.tell(events.WentOut(seat, state.turn, state.hands[seat]))
        return state.discard(seat, *state.hands[seat]).replace(
            board=state.board.handed_over(seat, state.turn),
            resources=put(state.resources, seat, 0),
            out=tuple(sorted([*state.out, seat])),
        )

    # The end

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple([state.board.count(seat) for seat in range(self.players)])

    def tie_breaks(self, state: State, seat: int) -> dict[str, int]:
        """What decides between equal scores, in order, higher first. Called at the end."""
        return {"earlier in the round": -((seat - state.first) % self.players)}

    def settled_ranks(self, state: State) -> dict[int, int]:
        merits = {seat: [*self.tie_breaks(state, seat).values()] for seat in state.out}
        beaten = {
            seat: sum(other < merit for other in merits.values()) for seat, merit in merits.items()
        }
        return {seat: self.players - count for seat, count in beaten.items()}

    def outcome(self, state: State) -> Outcome | None:
        if state.actions_left:
            return None
        reason = "last-round" if len(state.out) < self.players - 1 else "whole-board"
        outcome = on_points(self.scores(state), reason, partial(self.tie_breaks, state))
        is_conquest = reason == "whole-board" and {*outcome.losers} == {*state.out}
        return outcome.worded("{result} by taking the whole board.") if is_conquest else outcome

    # What the players know

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def redeal(self, view: View, rng: Random) -> State:
        return redeal(view, rng)

    def read(self, state: State, notation: str) -> Action | None:
        return actions.read(notation, state.board.map, state.homes[state.turn], self.cards())

    def explain(self, state: State, action: Action) -> IllegalAction | None:
        from kingdoms.games.conquest import refusals  # a legal move needs none

        return refusals.explain(self, state, action)

    def narrate(self, state: State, action: Action) -> Event:
        from kingdoms.games.conquest import narration  # events are told only when asked for

        return narration.narrate(self, state, action) or super().narrate(state, action)

    def prompt(self, view: View) -> Prompt:
        if view.step == "act":
            left = plural(view.actions_left, "action")
            return Prompt.of("act", f"act, with {left} left", actions_left=view.actions_left)
        doing = {"commit": "commit cards", "spend": "spend resources"}.get(view.step, view.step)
        return Prompt.of(view.step, doing)

    def marks_to_draw(self, view: View) -> Iterable[Mark]:
        return [face_of(card) for card in named(self.cards()).values()]

    # For the test kit, the adapters and the bots

    def invariants(self, state: State) -> dict[str, bool]:
        return checks.invariants(self, state)

    def all_actions(self) -> Iterable[Action]:
        from kingdoms.games.conquest.numbering import all_actions

        return all_actions(self)

    def encode(self, view: View) -> dict[str, Sequence[int]]:
        import kingdoms.games.conquest.encoding as encoding  # quicker than `from`

        return encoding.layout(view.rules, view.board.map).encode(view)

    def _encoding_layout(self) -> "Layout":
        from kingdoms.games.conquest.encoding import layout

        return layout(self, self.map())

    def longest_game(self) -> int:
        return 4 * self.turn_actions * self.players * self.rounds  # a battle has four steps

    def bots(self) -> dict[str, Callable[..., Bot]]:
        from kingdoms.games.conquest.bots import BOTS

        return dict(BOTS)


def _with_an_army(state: State) -> State:
    """A battle with one attacker at least, whatever a variant sends, so that one can move in."""
    if state.battle and state.battle.armies < 1:
        return state.replace(battle=state.battle._replace(armies=1))
    return state


def _paid(state: State, cost: int) -> tuple[int, ...]:
    return put(state.resources, state.turn, state.resources[state.turn] - cost)
