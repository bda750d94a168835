"""The rules of Kingdomino, as hooks that a variant may override."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, final

from kingdoms.core.action import Action
from kingdoms.core.chance import shuffled
from kingdoms.core.declaring.hooks import adds_up
from kingdoms.core.declaring.options import option
from kingdoms.core.declaring.own_pieces import OwnPiece
from kingdoms.core.declaring.question import step
from kingdoms.core.errors import IllegalAction, RulesetError
from kingdoms.core.event import Event
from kingdoms.core.messages.phrases import Prompt
from kingdoms.core.outcome import Outcome, on_points
from kingdoms.core.protocol import Bot, Ruleset
from kingdoms.core.setup import Setup
from kingdoms.core.stacking.registry import base_game
from kingdoms.core.support.value import put
from kingdoms.games.kingdomino import actions, starts
from kingdoms.games.kingdomino.actions import DISCARD, Claim, Discard, Place, claim
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.board.score import Area, Bonus, Score
from kingdoms.games.kingdomino.box import check_box, first_box, read_box
from kingdoms.games.kingdomino.events import Dealt, Dropped, KingsPlaced
from kingdoms.games.kingdomino.pieces.dominoes import DOMINOES, Domino, in_order
from kingdoms.games.kingdomino.pieces.squares import SIZES
from kingdoms.games.kingdomino.state import Slot, State
from kingdoms.games.kingdomino.view import View

if TYPE_CHECKING:
    from kingdoms.encoding.mirror import Mirror
    from kingdoms.encoding.rows import Layout
    from kingdoms.scoring import Scorer


@base_game("kingdomino", match_games=3, match_by="total")
class Kingdomino(Ruleset[State, View]):
    """Draft dominoes and build the kingdom that scores most.

    - The kings act from the top of the column down. Place your domino, then claim a free one from
      the next column. A high number is a better domino, and a later pick next time.
    - In `place 0,1 0,2`, each square is a row and a column. The first square takes the half that
      is shown on the left.
    - One half must touch your castle or land of its own terrain, and the whole kingdom must fit
      in 5×5. A domino that fits nowhere is discarded.
    - At the end, each area of one terrain scores its squares times its crowns.

    Attributes:
        size: The side of the grid that a kingdom must fit in.
    """

    size: int = option(5, "The side of the grid that a kingdom must fit in", between=SIZES)
    _own_box = OwnPiece("dominoes", read_box)

    # Pieces and set-up

    def player_counts(self) -> Iterable[int]:
        return (2, 3, 4)

    def dominoes(self) -> Sequence[Domino]:
        """The dominoes in the box, each with its own number. Called at the start."""
        return first_box(type(self), self._own_box)

    def kings_each(self) -> int:
        """How many kings a player has. Called at the start."""
        return 2 if self.players == 2 else 1

    def column_size(self) -> int:
        """How many dominoes make a column: at least one a king. Called for each deal."""
        return self.players * self.kings_each()

    def deal_size(self) -> int:
        """How many dominoes are drawn for a column, if `deal` drops some. Called for each deal."""
        return self.column_size()

    def rounds(self) -> int:
        """How many columns are dealt: enough to fill a grid, or all. Called at the start."""
        to_fill = (self.size**2 - 1) // 2 // self.kings_each()
        return min(to_fill, len(self.dominoes()) // self.deal_size())

    def validate(self) -> None:
        check_box(self, self._own_box)
        count = len(self.dominoes())
        if self.column_size() < self.players * self.kings_each():
            raise RulesetError(f"A column of {self.column_size()} has no domino for every king.")
        if not 0 < self.rounds() * self.deal_size() <= count:
            raise RulesetError(f"{count} dominoes are too few for {self}.")

    def start(self, setup: Setup) -> State:
        kings = tuple(setup.shuffled("kings", [*range(self.players)] * self.kings_each()))
        state = self.deal(self.lay_out(setup))
        return self.place_kings(state, kings) if "kingdoms" in setup else self.opening(state, kings)

    def lay_out(self, setup: Setup) -> State:
        """The kingdoms and the deck, before any other hook sees them. Called by `start`."""
        return (starts.part_way if "kingdoms" in setup else starts.from_the_box)(self, setup)

    @step
    def opening(self, state: State, kings: tuple[int, ...]) -> State:
        """Bring the kings into play. Called once the first column is dealt, but not part-way."""
        return self.place_kings(state, kings)

    @step
    def place_kings(self, state: State, kings: tuple[int, ...]) -> State:
        """Put the kings on the first column from the top, and begin. Called at the start."""
        self.tell(KingsPlaced(kings))
        seats = iter(kings)
        column = tuple([Slot(slot.domino, next(seats, None)) for slot in state.upcoming])
        return self.next_round(state.replace(upcoming=column))

    # A round

    def deal(self, state: State) -> State:
        """Lay out the next column, lowest number first. Called at the top of each round."""
        count = self.deal_size()
        column = sorted(state.deck[:count])
        if column:
            self.tell(Dealt(tuple(column)))
        return state.replace(upcoming=tuple(map(Slot, column)), deck=state.deck[count:])

    @step
    def next_round(self, state: State) -> State:
        """Make the claimed dominoes current, and deal. Called before each round, the first too."""
        claimed = []
        for slot in state.upcoming:
            if slot.king is None:
                self.tell(Dropped(slot.domino))
            else:
                claimed.append(slot)
        return self.deal(state.replace(current=tuple(claimed)))

    def to_move(self, state: State) -> int:
        seat = state.claiming[0] if state.claiming else state.current[0].king
        if seat is None:
            raise RulesetError(f"In {self}, no king is on the domino that is next to be placed.")
        return seat

    def offers(self, state: State) -> Iterable[Action]:
        if not state.claiming:
            kingdom = state.kingdoms[self.to_move(state)]
            return self.placements(kingdom, state.current[0].domino) or (DISCARD,)
        claims = []
        for slot in state.upcoming:
            if slot.king is None:
                claims.append(claim(slot.domino.number))
        return claims

    def placements(self, kingdom: Kingdom, domino: Domino) -> Sequence[Place]:
        """Where a domino may go; override to allow more. Called when one is to be placed."""
        return kingdom.placements(domino)

    def last_resort(self, state: State) -> Iterable[Action]:
        return super().last_resort(state) if state.claiming else (DISCARD,)

    def apply(self, state: State, action: Action) -> State:
        if isinstance(action, Place):
            return self.place(state, action)
        if isinstance(action, Claim):
            return self.claim(state, action.number)
        if isinstance(action, Discard):
            return self.discard(state)
        return super().apply(state, action)

    def place(self, state: State, placement: Place) -> State:
        """Add the domino to the mover's kingdom, and lift the king. Called for `place`."""
        seat = self.to_move(state)
        kingdom = state.kingdoms[seat].place(state.current[0].domino, placement)
        return self.lift_king(state.replace(kingdoms=put(state.kingdoms, seat, kingdom)))

    def discard(self, state: State) -> State:
        """Count the domino as discarded, and lift the king. Called for `discard`."""
        seat = self.to_move(state)
        discards = put(state.discards, seat, state.discards[seat] + 1)
        return self.lift_king(state.replace(discards=discards))

    def lift_king(self, state: State) -> State:
        """Clear the top domino away, so that its king claims. Called by `place` and `discard`."""
        if (king := state.current[0].king) is None:
            king = self.to_move(state)
        if state.upcoming:
            return state.replace(current=state.current[1:], claiming=(king,))
        return self.end_turn(state.replace(current=state.current[1:], claiming=()), king)

    def claim(self, state: State, number: int) -> State:
        """Put the mover's king on a domino, and end the turn. Called for `claim`."""
        column = []
        for slot in state.upcoming:
            is_chosen = slot.domino.number == number
            column.append(Slot(slot.domino, state.claiming[0]) if is_chosen else slot)
        claimed = state.replace(upcoming=tuple(column), claiming=state.claiming[1:])
        return self.end_turn(claimed, state.claiming[0])

    @step
    def end_turn(self, state: State, seat: int) -> State:
        """Go on to the next king, or round. Called after a claim, or a placing that has none."""
        if state.current or state.claiming or not state.upcoming:
            return state
        return self.next_round(state)

    # The end

    def areas(self, state: State, seat: int) -> Iterable[Area]:
        """The areas that score, with their points. Called whenever a score is needed."""
        return state.kingdoms[seat].crowned_areas

    @adds_up(Bonus)
    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        """The seat's other points as they stand. Called whenever a score is needed."""
        yield from ()

    @final
    def score(self, state: State, seat: int) -> Score:
        """The seat's itemised score as it stands."""
        areas, bonuses = tuple(self.areas(state, seat)), tuple(self.bonuses(state, seat))
        points = [area.points for area in areas] + [bonus.points for bonus in bonuses]
        return Score(areas, bonuses, sum(points))

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple([self.score(state, seat).total for seat in range(self.players)])

    def tie_breaks(self, state: State, seat: int) -> dict[str, int]:
        """What decides between equal scores, in order, higher first. Called after a tie."""
        kingdom = state.kingdoms[seat]
        largest = max([area.squares for area in kingdom.areas], default=0)
        return {"largest area": largest, "crowns": kingdom.crowns}

    def outcome(self, state: State) -> Outcome | None:
        if state.current or state.claiming:
            return None
        return on_points(self.scores(state), "last-domino", partial(self.tie_breaks, state))

    # What the players know

    def view(self, state: State, seat: int | None) -> View:
        return View.of(
            state,
            columns=(state.current, state.upcoming),
            domino=state.domino,
            unseen=in_order(state.spare, state.deck),
            deck_size=len(state.deck),
        )

    def redeal(self, view: View, rng: Random) -> State:
        unseen = shuffled(view.unseen, rng)
        deck, spare = tuple(unseen[: view.deck_size]), tuple(sorted(unseen[view.deck_size :]))
        current, upcoming = view.columns
        return State.of(view, current=current, upcoming=upcoming, deck=deck, spare=spare)

    def read(self, state: State, notation: str) -> Action | None:
        action, domino = actions.read(notation, self.dominoes()), state.domino
        if isinstance(action, Place) and domino and domino.a == domino.b:
            return Place(*sorted([action.a, action.b]))
        return action

    def explain(self, state: State, action: Action) -> IllegalAction | None:
        from kingdoms.games.kingdomino import refusals

        return refusals.explain(state, self.to_move(state), action)

    def prompt(self, view: View) -> Prompt:
        if not (domino := view.domino):
            return Prompt.of("claim", "claim a domino")
        # Only the mover's view shows that a variant forbids every place.
        legal = view.legal_actions
        must_discard = DISCARD in legal and not any(isinstance(each, Place) for each in legal)
        if not must_discard and self.placements(view.kingdoms[view.to_move or 0], domino):
            return Prompt.of("place", "place {domino}", domino=domino)
        return Prompt.of("discard", "discard {domino}, which fits nowhere", domino=domino)

    def narrate(self, state: State, action: Action) -> Event:
        from kingdoms.games.kingdomino import narration

        told = narration.of_action(state, self.to_move(state), action)
        return told or super().narrate(state, action)

    # For the test kit, the adapters, the bots and `kingdoms score`

    def invariants(self, state: State) -> dict[str, bool]:
        columns = state.current + state.upcoming
        waiting = [slot.domino for slot in columns] + [*state.deck, *state.spare]
        kings = [king for _, king in columns if king is not None] + [*state.claiming]
        every_king = sorted([*range(self.players)] * self.kings_each())
        to_claim = len(state.deck) // self.deal_size() + bool(state.upcoming)
        claimed = self.kings_each() * (self.rounds() - to_claim)
        are_out = state.upcoming and (kings or claimed)  # a question may hold up the opening
        held = [slot.king for slot in state.current]
        dealt_with = [
            len(kingdom.squares) // 2 + state.discards[seat] + held.count(seat)
            for seat, kingdom in enumerate(state.kingdoms)
        ]
        return {
            "no domino is in two places": len(set(waiting)) == len(waiting),
            "no king is lost": sorted(kings) == every_king or not are_out,
            "every domino claimed is placed or discarded": min(dealt_with) >= claimed,
        }

    def all_actions(self) -> Iterable[Action]:
        places = Kingdom(size=self.size).spaces(DOMINOES[-1])
        claims = [claim(domino.number) for domino in sorted(self.dominoes())]
        return [*sorted(places, key=lambda place: (place.a, place.b)), DISCARD, *claims]

    def encode(self, view: View) -> dict[str, Sequence[int]]:
        import kingdoms.games.kingdomino.encoding as encoding  # quicker than `from`

        return encoding.layout(view.rules).encode(view)

    def _encoding_layout(self) -> "Layout":
        from kingdoms.games.kingdomino.encoding import layout

        return layout(self)

    def _mirrors(self) -> "list[Mirror]":
        from kingdoms.games.kingdomino import mirrors

        return mirrors.turns(self.size)

    def longest_game(self) -> int:
        # Twice what the printed game takes, which leaves room for a variant's own actions.
        return 4 * self.rounds() * self.players * self.kings_each()

    def bots(self) -> dict[str, Callable[..., Bot]]:
        from kingdoms.games.kingdomino.bots import BOTS

        return dict(BOTS)

    def _scorer(self, spec: str, options: dict[str, Any]) -> "Scorer":
        from kingdoms.games.kingdomino.scoring.scorer import KingdomScorer

        return KingdomScorer(spec, options)
