"""What must be true of a ruleset, and of every position under it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kingdoms.core.declaring.action_table import declared_by
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import listing, quote
from kingdoms.games.conquest.actions import VERBS
from kingdoms.games.conquest.cards import Card, named
from kingdoms.games.conquest.maps import Map
from kingdoms.games.conquest.maps.tables import MOST_PLAYERS
from kingdoms.games.conquest.state import State

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest


def player_counts(rules: Conquest) -> tuple[int, ...]:
    """Two to four, and five or six on a map that has homes for them."""
    try:
        homes = rules.map().homes
    except Exception:  # a variant's map may be only for its own counts; `validate` names any fault
        return (2, 3, 4)
    return tuple(n for n in range(2, MOST_PLAYERS + 1) if n <= 4 or n in homes)


def validate(rules: Conquest) -> None:
    """Refuse a map, a deck, numbers or actions that do not fit together."""
    for cls in type(rules).__mro__:
        for declared in declared_by(cls):
            if declared.name in VERBS:
                raise declared.fault(f"clashes with the game's own action '{declared.name}'")
    map, cards, players = rules.map(), rules.cards(), rules.players
    if not isinstance(map, Map):
        raise RulesetError(f"map() must return a Map, not {quote(map)}.")
    if rules.makeup.own_pieces.get("map") not in (None, map) and _usual_map(rules) == map:
        raise RulesetError(f"{rules} has a map of its own, so it cannot be played on another.")
    if players not in map.homes:
        raise RulesetError(
            f"The map is short of homes: it has them for {listing(map.homes, 'or')} players, "
            f"not {players}."
        )
    for card in cards:
        if not isinstance(card, Card) and (type(card) is not int or card < 1):
            raise RulesetError(f"A card is a whole number, 1 or more, not {quote(card)}.")
    known = named(cards)
    for card in cards:
        if known.get(str(card), card) != card:
            raise RulesetError(f"Two different cards are called {card}.")
    if players * rules.hand_size > len(cards):
        raise RulesetError(f"{len(cards)} cards cannot make {players} hands of {rules.hand_size}.")
    for name in "starting_armies", "neutral_armies":
        if (count := getattr(rules, name)) > rules.army_limit:
            raise RulesetError(
                f"{name} is {count}, which is more than army_limit, {rules.army_limit}."
            )


def _usual_map(rules: Conquest) -> Map | None:
    try:
        return rules.replace(map=None).map()
    except RulesetError:
        return None


def invariants(rules: Conquest, state: State) -> dict[str, bool]:
    """The facts that no action may break, by name."""
    board, seats = state.board, range(rules.players)
    in_battle = state.battle.cards if state.battle else ()
    everywhere = sum(state.hands, state.deck + state.discards + in_battle)
    is_over = rules.outcome(state) is not None
    return {
        "every card is in exactly one place": sorted(everywhere) == sorted(rules.cards()),
        "no hand is over the limit": max(map(len, state.hands)) <= rules.hand_size,
        "nobody is in debt": min(state.resources) >= 0,
        "armies are within the limit": all(0 <= each.armies <= rules.army_limit for each in board),
        "every territory held has an army": is_over
        or all(armies or owner is None for _, owner, armies, _ in board),
        "a seat is out exactly when it holds nothing": all(
            (seat in state.out) == (not board.count(seat)) for seat in seats
        ),
        "the seat to move is still in": is_over or rules.to_move(state) not in state.out,
    }
