"""What one seat can see, and the positions that fit it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING

import attrs

from kingdoms.core import view
from kingdoms.core.chance import Chance, shuffled
from kingdoms.core.makeup import one_game
from kingdoms.core.playing.figures import figures, has_own_redeal, without_hidden_cards
from kingdoms.core.playing.sampling import redealt
from kingdoms.core.support.data import Hideable
from kingdoms.core.support.value import quick
from kingdoms.games.conquest.maps import Map
from kingdoms.games.conquest.pieces import Board, Cards
from kingdoms.games.conquest.state import Battle, State, Step

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest


@quick
@attrs.frozen
class View(view.View):
    """Conquest as one seat sees it: everything but the other hands and the deck's order.

    Attributes:
        board: Who holds each territory, with its armies and any wall.
        homes: Each seat's home.
        resources: Each seat's resources; `None` for any that a variant hides.
        hand: The seat's own cards, lowest first; none for a spectator.
        hand_sizes: How many cards each seat holds.
        deck_size: How many cards are left to draw before a reshuffle.
        discards: The cards that have been played, lowest first.
        unseen: The cards that are in another hand or in the deck, lowest first.
        round: The round in play, counting from 1.
        first: The seat that begins each round.
        turn: The seat whose turn it is.
        actions_left: How many more actions that seat may take; 0 at the end.
        gathered: Whether it has gathered in this turn.
        step: `act`, or in a battle `commit`, `spend` and then `defend`.
        battle: The attack under way, if any.
        out: The seats that have lost their homes, in seat order.
    """

    if TYPE_CHECKING:
        rules: Conquest = attrs.field(default=None, kw_only=True)

    board: Board
    homes: tuple[str, ...]
    resources: tuple[Hideable[int], ...]
    hand: Cards
    hand_sizes: tuple[int, ...]
    deck_size: int
    discards: Cards
    unseen: Cards
    round: int
    first: int
    turn: int
    actions_left: int
    gathered: bool
    step: Step
    battle: Battle | None
    out: tuple[int, ...]

    @property
    def map(self) -> Map:
        """The territories' names, borders and positions."""
        return self.board.map

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score as it stands: its land. Secrets and unknown land add nothing."""
        return self._least(one_game(self.rules).scores)

    @property
    def strength(self) -> int | None:
        """How strong the attack under way is so far; `None` if none is in sight."""
        if self.battle is None or self.battle.armies is None:
            return None
        battle = self.battle
        return self._least(lambda state: [self.rules.strength(state, battle)])[0]

    @property
    def defences(self) -> dict[str, int]:
        """What an attack on each known territory has to beat at least, before a defending card."""
        known = [land.name for land in self.board if land.armies is not None]
        least = self._least(lambda state: [self.rules.defence(state, name) for name in known])
        return dict(zip(known, least, strict=True))

    def _least(self, figure: Callable[[State], Sequence[int]]) -> tuple[int, ...]:
        """The least of each number, over guesses, and with nothing in the place of the unknown."""
        shown = self
        if None in self.resources or self.board.unknown:
            rng, shown = Random(0), blanked(self)
            has_secrets = any(key.secret for key in self.rules.makeup.described_keys)
            found = figures(shown, figure, redealing=has_secrets and has_own_redeal(self))
            found += [figure(redealt(self, rng)) for _ in range(4)]
        else:
            found = figures(self, figure, redealing=has_own_redeal(self))
        numbers = [{*each} for each in zip(*found, strict=True)]
        # Guesses seldom hit on the worst hand that a seat may have.
        for bare in without_hidden_cards(shown, figure) if found[1:] else ():
            numbers = [
                n | {least} if len(n) > 1 else n for n, least in zip(numbers, bare, strict=True)
            ]
        return tuple(map(min, numbers))

    def __str__(self) -> str:
        from kingdoms.games.conquest.drawing import view_text

        return view_text(self)

    def svg(self) -> str:
        """The board and the hands as a picture."""
        from kingdoms.games.conquest.drawing import view_svg

        return view_svg(self)


def blanked(view: View) -> View:
    """The view with no armies, wall, resources or battle in the place of all that is unknown."""
    board = view.board
    armies, walls = tuple(n or 0 for n in board.armies), tuple(map(bool, board.walls))
    blank = view.replace(
        board=Board(board.map, board.owners, armies, walls),
        resources=tuple(n or 0 for n in view.resources),
    )
    if view.battle and view.battle.armies is None:
        return blank.replace(battle=None, step="act")
    return blank


def view_of(state: State, seat: int | None) -> View:
    """The view of a position."""
    unseen, sizes = [*state.deck], []
    for other, hand in enumerate(state.hands):
        sizes.append(len(hand))
        if other != seat:
            unseen += hand
    unseen.sort()
    return View.of(
        state,
        hand=() if seat is None else state.hands[seat],
        hand_sizes=tuple(sizes),
        deck_size=len(state.deck),
        unseen=tuple(unseen),
    )


def redeal(view: View, rng: Random) -> State:
    """A position with this view, in which every order of the unseen cards is equally likely."""
    unseen, hands = shuffled(view.unseen, rng), []
    for seat, size in enumerate(view.hand_sizes):
        if seat == view.seat:
            hands.append(view.hand)
        else:
            hands.append(tuple(sorted(unseen[:size])))
            del unseen[:size]
    return State.of(view, hands=tuple(hands), deck=tuple(unseen), chance=Chance.fresh(rng))
