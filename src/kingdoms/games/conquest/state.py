"""A whole position."""

from typing import Literal, NamedTuple, Self

import attrs

from kingdoms.core import state
from kingdoms.core.chance import Chance
from kingdoms.core.declaring.public import Public
from kingdoms.core.support.data import Hideable
from kingdoms.core.support.value import put, quick
from kingdoms.games.conquest.pieces import Board, Cards, without

Step = Literal["act", "commit", "spend", "defend"]


class Battle(NamedTuple):
    """An attack that is not settled yet. All of it is public.

    Under a variant that hides land, a battle out of sight has `None` for all but its `cards`.

    Attributes:
        source: The territory that attacks. Its armies are counted there until the fight.
        target: The territory under attack.
        armies: How many armies attack.
        cards: The attacker's cards, lowest first; none until they are committed.
        resources: How many resources the attacker has spent on it.
    """

    source: Hideable[str]
    target: Hideable[str]
    armies: Hideable[int]
    cards: Cards = ()
    resources: Hideable[int] = 0


@quick
@attrs.frozen
class State(state.State):
    """A position of Conquest. The `hands`, the `deck` and `chance` are secret.

    Attributes:
        board: Who holds each territory, with its armies and any wall.
        homes: Each seat's home.
        resources: Each seat's resources.
        hands: Each seat's cards, lowest first.
        deck: The cards still to draw, the next first.
        discards: The cards that have been played, lowest first.
        round: The round in play, counting from 1.
        first: The seat that begins each round.
        turn: The seat whose turn it is.
        actions_left: How many more actions that seat may take; 0 at the end.
        gathered: Whether it has gathered in this turn.
        step: `act`, or in a battle `commit`, `spend` and then `defend`.
        battle: The attack under way, if any.
        out: The seats that have lost their homes, in seat order.
        chance: What shuffles the discards.
    """

    board: Public[Board]
    homes: Public[tuple[str, ...]]
    resources: Public[tuple[int, ...]]
    hands: tuple[Cards, ...]
    deck: Cards
    discards: Public[Cards]
    round: Public[int]
    first: Public[int]
    turn: Public[int]
    actions_left: Public[int]
    gathered: Public[bool]
    step: Public[Step]
    battle: Public[Battle | None]
    out: Public[tuple[int, ...]]
    chance: Chance

    def discard(self, seat: int, *cards: int) -> Self:
        """The position with these cards moved from a seat's hand to the discards."""
        hands = put(self.hands, seat, without(self.hands[seat], cards))
        return self.replace(hands=hands, discards=tuple(sorted(self.discards + cards)))
