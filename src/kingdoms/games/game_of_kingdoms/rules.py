"""The rules of Game of Kingdoms, as hooks that a variant may override."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from kingdoms.core.action import Action
from kingdoms.core.declaring.options import option
from kingdoms.core.declaring.question import step
from kingdoms.core.errors import IllegalAction
from kingdoms.core.event import Event, listener
from kingdoms.core.messages.phrases import Prompt
from kingdoms.core.outcome import Outcome
from kingdoms.core.protocol import Bot, Ruleset
from kingdoms.core.setup import Setup
from kingdoms.core.stacking.registry import base_game
from kingdoms.core.support.value import put
from kingdoms.games.game_of_kingdoms import actions, checks, events, starts
from kingdoms.games.game_of_kingdoms.actions import (
    DONE,
    TAKE,
    Attack,
    Beat,
    Done,
    Take,
    attacks,
    beats,
)
from kingdoms.games.game_of_kingdoms.pieces import DECK, NONE, Card, Cards, Colour
from kingdoms.games.game_of_kingdoms.pieces.lookups import any_empty
from kingdoms.games.game_of_kingdoms.pieces.table import cards_on, laid, paired, table_less
from kingdoms.games.game_of_kingdoms.state import State
from kingdoms.games.game_of_kingdoms.view import View, redealt, view_of

if TYPE_CHECKING:
    from kingdoms.encoding.mirror import Mirror
    from kingdoms.encoding.rows import Layout


@base_game("game-of-kingdoms", aliases=["do-not-lose"], match_losses=3)
class GameOfKingdoms(Ruleset[State, View]):
    """Attack and defend with cards; the last player holding any loses.

    - A card is a colour (R, B, G or Y) and a rank. From low to high the ranks are the numbers,
      N (Knight), Q (Queen), K (King) and H (Hero).
    - The attacker leads one to four cards of a rank against the player on their left.
    - The defender beats each with a higher card of its colour, or with a trump, or takes them all.
    - Once all are beaten, the attacker may add cards of any rank on the table. A round has six
      attacking cards at most, and no more than the defender holds.
    - A defender who holds out attacks next. One who takes misses that turn.
    - Everyone then draws up to six. When the stock is gone, an empty hand is out, and safe.

    Attributes:
        hand_size: How many cards a player is dealt, and draws up to.
        stalemate_rounds: How many idle rounds in a row end the game.
        attack_limit: The most attacking cards in a round.
    """

    hand_size: int = option(6, "How many cards a player is dealt and draws up to", between=(1, 26))
    stalemate_rounds: int = option(
        100, "How many idle rounds in a row end the game", between=(1, 100_000)
    )
    attack_limit: int = option(6, "The most attacking cards in a round", between=(1, 52))

    # Cards and set-up

    def player_counts(self) -> Iterable[int]:
        return range(2, 7)

    def cards(self) -> Cards:
        """The deck, with any cards from `Card.new`. Called at the start, and to read or encode."""
        return DECK

    def beaters(self, hand: Cards, card: Card, trump: Colour) -> Cards:
        """The cards of a hand that beat a card. Called for each unbeaten card."""
        return hand.beating(card, trump)

    def validate(self) -> None:
        checks.check_deck(self)

    def start(self, setup: Setup) -> State:
        state = self.lay_out(setup)
        if "attacker" not in setup:
            state = self.opening(state)
        return state if self.outcome(state) else self.begin_round(state)

    def lay_out(self, setup: Setup) -> State:
        """The hands and the stock, before any other hook sees them. Called by `start`."""
        is_part_way = "hands" in setup or "stock" in setup or "trump" in setup
        return (starts.part_way if is_part_way else starts.from_the_box)(self, setup)

    @step
    def opening(self, state: State) -> State:
        """Choose the first attacker, who is the dealer's left so far. Called after the deal."""
        trumps = [
            (card, seat)
            for seat, hand in enumerate(state.hands)
            for card in hand.of_colour(state.trump)
        ]
        if not trumps:
            return state
        lowest, seat = min(trumps)
        return self.show(state, seat, Cards([lowest])).replace(attacker=seat)

    def show(self, state: State, seat: int, cards: Cards) -> State:
        """Let the table know these cards of a hand. Called for the lowest trump, or a pass."""
        self.tell(events.Showed(seat, cards))
        return state.replace(known=state.known | cards)

    def rematch(self, setup: Mapping[str, Any], outcome: Outcome) -> dict[str, Any]:
        dealer = setup.get("dealer", self.players - 1)
        return {"dealer": outcome.losers[0] if outcome.losers else dealer}

    # A round

    @step
    def begin_round(self, state: State) -> State:
        """Start a round that `state.attacker` leads. Called before each round."""
        state = self.turn_to(state, state.attacker)
        if listener():
            self.tell(events.RoundBegan(state.attacker, state.defender, state.limit))
        return state

    def turn_to(self, state: State, attacker: int) -> State:
        """Make this seat the attacker, with its defender and limit. Called by `begin_round`."""
        defender = self.defender(state, attacker)
        limit = self.limit(state, defender)
        if attacker == state.attacker and defender == state.defender and limit == state.limit:
            return state
        return state.replace(attacker=attacker, defender=defender, limit=limit)

    def defender(self, state: State, attacker: int) -> int:
        """The seat that defends against this one. Called before each round."""
        return state.left_of(attacker)

    def limit(self, state: State, defender: int) -> int:
        """The most attacking cards that this seat has to face. Called before each round."""
        held = len(state.hands[defender])
        return held if held < self.attack_limit else self.attack_limit

    def room(self, state: State) -> int:
        """How many cards the mover may attack with. Called when a seat opens or is asked."""
        room = state.limit
        for pair in state.table:
            room -= pair.defence is not None
        return room

    def adders(self, state: State) -> Sequence[int]:
        """The seats that may add cards, in the order to ask them. Called when all are beaten."""
        return (state.attacker,)

    def to_move(self, state: State) -> int:
        if state.step == "add":
            return state.asking[0]
        return state.attacker if state.step == "open" else state.defender

    def offers(self, state: State) -> Iterable[Action]:
        if state.step == "open":
            return attacks(state.hands[self.to_move(state)], self.room(state))
        if state.step == "add":
            cards = state.hands[self.to_move(state)].matching(cards_on(state.table))
            return (DONE,) if cards is NONE else [*attacks(cards, self.room(state)), DONE]
        hand = state.hands[state.defender]
        found: list[Action] = []
        for pair in state.table:
            if pair.defence is None:
                found += beats(pair.attack, self.beaters(hand, pair.attack, state.trump))
        found.append(TAKE)
        return found

    def last_resort(self, state: State) -> Iterable[Action]:
        if state.step == "open":
            return super().last_resort(state)
        return (TAKE if state.step == "defend" else DONE,)

    def apply(self, state: State, action: Action) -> State:
        if isinstance(action, Attack):
            return self.attack(state, action.cards)
        if isinstance(action, Beat):
            return self.beat(state, action.attack, action.defence)
        if isinstance(action, Take):
            return self.take(state)
        if isinstance(action, Done):
            return self.ask(state, state.asking[1:])
        return super().apply(state, action)

    def lay(self, state: State, seat: int, cards: Cards) -> State:
        """Move cards from a hand to the table, unbeaten. Called for each attack."""
        table = state.table + laid(cards, seat)
        hands = put(state.hands, seat, state.hands[seat] - cards)
        return state.replace(hands=hands, known=state.known - cards, table=table)

    def attack(self, state: State, cards: Cards) -> State:
        """Lay the mover's cards, and go on to whoever is next. Called for `attack`."""
        return self.ask(self.lay(state, self.to_move(state), cards), state.asking[1:])

    def ask(self, state: State, seats: Sequence[int]) -> State:
        """Ask those of these seats that hold cards, then the defender. Called to add cards."""
        asking: tuple[int, ...] = ()
        for seat in seats:
            if state.hands[seat]:
                asking += (seat,)
        if asking:
            return state.replace(step="add", asking=asking)
        for pair in state.table:
            if pair.defence is None:
                return state.replace(step="defend", asking=())
        return self.succeed(state)

    def beat(self, state: State, attack: Card, defence: Card) -> State:
        """Cover one card, and see whether the defence has held. Called for `beat`."""
        table, unbeaten = [], 0
        for pair in state.table:
            if pair.attack is attack:
                pair = paired(attack, defence, pair.seat)
            table.append(pair)
            unbeaten += pair.defence is None
        hands = put(state.hands, state.defender, state.hands[state.defender].without(defence))
        state = state.replace(hands=hands, known=state.known.without(defence), table=tuple(table))
        if len(table) - unbeaten >= state.limit:
            return self.succeed(state)
        return state if unbeaten else self.ask(state, self.adders(state))

    # The end of a round

    @step
    def succeed(self, state: State) -> State:
        """Discard the table, and let the defender attack next. Called when the defence holds."""
        if len(state.table) > state.limit:
            state = self.hand_back(state)
        cards = cards_on(state.table)
        if listener():
            self.tell(events.Discarded(cards))
        state = state.replace(table=(), discards=state.discards | cards)
        return self.end_round(state, state.defender, idle=False)

    @step
    def take(self, state: State) -> State:
        """Give the defender the table, and skip their attack. Called for `take`."""
        # A lone attacker is over the limit only if some variant's `room` means them to be.
        if len(state.table) > state.limit and len(self.adders(state)) > 1:
            state = self.hand_back(state)
        taken = self.pick_up(state, state.defender, cards_on(state.table))
        idle = taken.discards is state.discards or taken.discards == state.discards
        return self.end_round(taken, taken.left_of(taken.defender), idle=idle)

    def hand_back(self, state: State) -> State:
        """Return the latest unbeaten cards beyond the limit. Called if a round ends with any."""
        unbeaten = [pair for pair in state.table if pair.defence is None]
        room = state.limit - (len(state.table) - len(unbeaten))
        surplus = unbeaten[max(room, 0) :]
        for seat in dict.fromkeys(pair.seat for pair in surplus):
            state = self.pick_up(state, seat, Cards(p.attack for p in surplus if p.seat == seat))
        return state

    def pick_up(self, state: State, seat: int, cards: Cards) -> State:
        """Move attacks, with whatever beat them, from the table to a hand. Called by `take`."""
        if listener():
            self.tell(events.PickedUp(seat, cards))
        hands = put(state.hands, seat, state.hands[seat] | cards)
        table = table_less(state.table, cards)
        return state.replace(hands=hands, known=state.known | cards, table=table)

    def draw(self, state: State, seat: int) -> State:
        """Fill one hand from the stock. Called for each seat after a round that had a stock."""
        short = self.hand_size - len(state.hands[seat])
        if short <= 0 or not state.stock:
            return state
        drawn, stock = state.stock[:short], state.stock[short:]
        cards = Cards(drawn)
        turned = None if stock else drawn[-1]
        if listener():
            self.tell(events.Drew(seat, len(drawn), cards, turned))
        known = state.known | Cards([turned]) if turned else state.known
        hands = put(state.hands, seat, state.hands[seat] | cards)
        return state.replace(hands=hands, known=known, stock=stock)

    @step
    def end_round(self, state: State, attacker: int, *, idle: bool) -> State:
        """Draw, see who is out, and begin with this attacker. Called once the table is clear."""
        if stock := state.stock:
            for seat in state.clockwise(state.attacker):
                if seat != state.defender:
                    state = self.draw(state, seat)
            state = self.draw(state, state.defender)
        if any_empty(state.hands):
            out = tuple([seat for seat, hand in enumerate(state.hands) if not hand])
            for seat in out:
                if seat not in state.out:
                    self.tell(events.WentOut(seat))
            state = state.replace(out=out)
        state = state.replace(
            attacker=state.left_of(attacker) if attacker in state.out else attacker,
            step="open",
            asking=(),
            idle_rounds=state.idle_rounds + 1 if idle and len(state.stock) == len(stock) else 0,
        )
        return state if self.outcome(state) else self.begin_round(state)

    # The end of the game

    def settled_ranks(self, state: State) -> dict[int, int]:
        return dict.fromkeys(state.out, 1)

    def scores(self, state: State) -> tuple[int, ...]:
        losers = self._left_holding(state)
        return tuple([-1 if seat in losers else 0 for seat in range(self.players)])

    def outcome(self, state: State) -> Outcome | None:
        still_in = self.players - len(state.out)
        if still_in > 1 and state.idle_rounds < self.stalemate_rounds:
            return None
        if still_in == 1:
            phrase = "Seat {holder} is left holding cards, and loses."
            return self._result(state, "last-holder", phrase, holder=state.clockwise(0)[0])
        if still_in:
            phrase = "{result} by stalemate: the cards only go round and round."
            return self._result(state, "stalemate", phrase)
        return self._result(
            state, "all-out", "{result}: the last players ran out of cards together."
        )

    def _result(self, state: State, reason: str, phrase: str, **facts: object) -> Outcome:
        """The outcome by `scores`. The phrase is for one that no variant's points have changed."""
        scores, losers = tuple(self.scores(state)), self._left_holding(state)
        merits = [(score, seat not in losers) for seat, score in enumerate(scores)]
        outcome = Outcome.ranked(scores, reason, by=merits)
        if scores == GameOfKingdoms.scores(self, state):
            return outcome.worded(phrase, **facts)
        if outcome.ranks == Outcome.ranked(scores, reason).ranks:
            return outcome.worded("{result} on points. Scores: {scores}.")
        return outcome.worded("{result} on the tie-break: no cards left. Scores: {scores}.")

    def _left_holding(self, state: State) -> tuple[int, ...]:
        """The last seat with cards, and its partners, once no other holds any."""
        holders = state.clockwise(0)
        side = (holders[0], *self.partners(holders[0])) if holders else ()
        return side if all(seat in side for seat in holders) else ()

    # What the players know

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def redeal(self, view: View, rng: Random) -> State:
        return redealt(view, rng)

    def read(self, state: State, notation: str) -> Action | None:
        return actions.read(notation, self.cards())

    def explain(self, state: State, action: Action) -> IllegalAction | None:
        from kingdoms.games.game_of_kingdoms import refusals

        return refusals.explain(self, state, action)

    def prompt(self, view: View) -> Prompt:
        if view.step == "open":
            return Prompt.of("open", "attack seat {defender}", defender=view.defender)
        return Prompt.of(view.step, "add cards" if view.step == "add" else "defend")

    def narrate(self, state: State, action: Action) -> Event:
        from kingdoms.games.game_of_kingdoms import narration

        return narration.of_action(self.to_move(state), action) or super().narrate(state, action)

    # For the test kit, the adapters and the bots

    def invariants(self, state: State) -> dict[str, bool]:
        return checks.invariants(self, state)

    def all_actions(self) -> Iterable[Action]:
        return actions.every(self.cards(), self.beaters)

    def encode(self, view: View) -> dict[str, Sequence[int]]:
        import kingdoms.games.game_of_kingdoms.encoding as encoding  # quicker than `from`

        return encoding.layout(view.rules).encode(view)

    def _encoding_layout(self) -> "Layout":
        from kingdoms.games.game_of_kingdoms.encoding import layout

        return layout(self)

    def _mirrors(self) -> "list[Mirror]":
        from kingdoms.games.game_of_kingdoms import mirrors

        return mirrors.recolourings(self.cards())

    def longest_game(self) -> int:
        # A round that is not idle draws a card or discards two; each attack may ask every seat.
        cards = len(self.cards())
        busy_rounds = cards - self.players * self.hand_size + cards // 2
        in_a_round = (max(self.attack_limit, 6) + 2) * (self.players + 1)
        return (busy_rounds + 1) * self.stalemate_rounds * in_a_round

    def bots(self) -> dict[str, Callable[..., Bot]]:
        from kingdoms.games.game_of_kingdoms.bots import BOTS

        return dict(BOTS)
