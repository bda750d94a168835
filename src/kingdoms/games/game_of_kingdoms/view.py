"""What one seat can see, and the positions that fit it."""

from __future__ import annotations

from itertools import islice
from random import Random
from typing import TYPE_CHECKING

import attrs

from kingdoms.core import view
from kingdoms.core.chance import shuffled
from kingdoms.core.support.value import quick
from kingdoms.games.game_of_kingdoms.pieces import NONE, Card, Cards, Colour, Pair
from kingdoms.games.game_of_kingdoms.pieces.lookups import hidden
from kingdoms.games.game_of_kingdoms.state import State, Step

if TYPE_CHECKING:
    from kingdoms.games.game_of_kingdoms.rules import GameOfKingdoms


@quick
@attrs.frozen
class View(view.View):
    """Game of Kingdoms as one seat sees it.

    Attributes:
        hand: The seat's own cards; none for a spectator.
        hand_sizes: How many cards each seat holds.
        known: For each seat, the cards that the whole table saw go into its hand.
        stock_size: How many cards are left to draw, the turned one included.
        trump: The trump colour.
        turned: The last card of the stock; `None` once it is drawn, or while none is turned up.
        table: This round's attacks, the earliest first.
        discards: The cards out of the game.
        attacker: The seat that leads this round.
        defender: The seat that must beat or take.
        limit: The most attacking cards that the defender has to face.
        unseen: The cards that may be in another hand or in the stock.
        step: `open`, `defend` or `add`.
        asking: The seats still to be asked for more cards, the next first.
        out: The seats that have left the game, in seat order.
        idle_rounds: How many rounds in a row have drawn and discarded nothing.
    """

    if TYPE_CHECKING:
        rules: GameOfKingdoms = attrs.field(default=None, kw_only=True)

    hand: Cards
    hand_sizes: tuple[int, ...]
    known: tuple[Cards, ...]
    stock_size: int
    trump: Colour
    turned: Card | None
    table: tuple[Pair, ...]
    discards: Cards
    attacker: int
    defender: int
    limit: int
    unseen: Cards
    step: Step
    asking: tuple[int, ...]
    out: tuple[int, ...]
    idle_rounds: int

    def __str__(self) -> str:
        from kingdoms.games.game_of_kingdoms.drawing import view_text

        return view_text(self)

    def svg(self) -> str:
        """The hands, the table and the stock as a picture."""
        from kingdoms.games.game_of_kingdoms.drawing import view_svg

        return view_svg(self)


def view_of(state: State, seat: int | None) -> View:
    """The view of a position."""
    hand = NONE if seat is None else state.hands[seat]
    sizes, known = [], []
    for held in state.hands:
        sizes.append(len(held))
        known.append(held & state.known)
    return View.of(
        state,
        hand=hand,
        hand_sizes=tuple(sizes),
        known=tuple(known),
        stock_size=len(state.stock),
        turned=state.stock[-1] if state.stock else None,
        unseen=hidden(state.hands, state.stock[:-1], seen=hand | state.known),
    )


def redealt(view: View, rng: Random) -> State:
    """A position with this view, in which every order of the unseen cards is equally likely."""
    unseen = iter(shuffled(view.unseen, rng))
    hands, all_known = [], NONE
    for seat, known in enumerate(view.known):
        held = view.hand if seat == view.seat else known
        hands.append(held | Cards(islice(unseen, view.hand_sizes[seat] - len(held))))
        all_known |= known
    stock = (*unseen, view.turned) if view.turned else (*unseen,)
    return State.of(view, hands=tuple(hands), known=all_known, stock=stock)
