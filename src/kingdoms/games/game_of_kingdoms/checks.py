"""What must be true of a ruleset, and of every position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kingdoms.core.errors import RulesetError
from kingdoms.games.game_of_kingdoms.pieces import PRINTED, Cards
from kingdoms.games.game_of_kingdoms.pieces.lookups import read_card
from kingdoms.games.game_of_kingdoms.state import State

if TYPE_CHECKING:
    from kingdoms.games.game_of_kingdoms.rules import GameOfKingdoms


def check_deck(rules: GameOfKingdoms) -> None:
    """Refuse a deck that cannot be dealt, or in which one word could mean two cards."""
    deck = Cards(rules.cards())
    if rules.players * rules.hand_size > len(deck):
        raise RulesetError(
            f"{len(deck)} cards cannot make {rules.players} hands of {rules.hand_size}."
        )
    for card in deck - PRINTED:
        if (other := read_card(str(card), deck)) is not card:
            raise RulesetError(
                f"{rules} has two cards that are written {card}: {card.name} and {other.name}. "
                "Give one another notation."
            )


def invariants(rules: GameOfKingdoms, state: State) -> dict[str, bool]:
    """The facts that the test kit holds every position to."""
    held = [card for hand in state.hands for card in hand]
    on_table = [card for pair in state.table for card in (pair.attack, pair.defence) if card]
    everywhere = [*held, *on_table, *state.stock, *state.discards]
    is_over = rules.outcome(state) is not None
    seen = rules.view(state, None)
    return {
        "every card is in exactly one place": sorted(everywhere) == [*rules.cards()],
        "known cards are in hands": state.known <= Cards(held),
        "a view shows only known cards": all(c <= state.known for c in (seen.hand, *seen.known)),
        "the seat to move is still in": is_over or rules.to_move(state) not in state.out,
        "no more than the limit is beaten": len(on_table) - len(state.table) <= state.limit,
    }
