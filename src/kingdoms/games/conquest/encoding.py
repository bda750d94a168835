"""Actions and views as numbers. Trained models depend on every order here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from kingdoms.core.action import Action
from kingdoms.games.conquest import actions
from kingdoms.games.conquest.view import View

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest

MOST = 255


def all_actions(rules: Conquest) -> list[Action]:
    """Every action that the game can offer, with territories in the map's order."""
    map, copies = rules.map(), Counter(sorted(rules.cards()))
    names = map.territories
    pool = tuple(card for card in copies for _ in range(min(copies[card], rules.attack_cards)))
    return [
        actions.DRAW,
        actions.GATHER,
        actions.END,
        actions.PASS,
        *[actions.defend(card) for card in copies],
        *actions.commits(pool, rules.attack_cards),
        *[actions.spend(resources) for resources in range(rules.attack_resources + 1)],
        *[actions.recruit(armies) for armies in range(1, rules.army_limit)],
        *[actions.fortify(name) for name in names],
        *[actions.attack(target, source) for source in names for target in map.neighbours[source]],
        *[
            actions.march(source, target)
            for source in names
            for target in names
            if target != source
        ],
    ]


def encode(view: View) -> dict[str, Sequence[int]]:
    """The view as rows. Seats are counted from the viewer's, and a spectator's from seat 0."""
    players, board, battle = view.rules.players, view.board, view.battle
    seats = [((view.seat or 0) + step) % players for step in range(players)]
    names, owners = board.map.territories, board._owners
    committed = battle.cards if battle else ()
    strengths = sorted({*view.hand, *view.unseen, *view.discards, *committed})
    rows: dict[str, Sequence[int]] = {
        "owners": [int(owner == seat) for seat in seats for owner in owners],
        "homes": _marks(names, *[view.homes[seat] for seat in seats if seat not in view.out]),
        "armies": board._armies,
        "walls": board._walls,
        "resources": [view.resources[seat] for seat in seats],
        "hand": [view.hand.count(card) for card in strengths],
        "hand_sizes": [view.hand_sizes[seat] for seat in seats],
        "unseen": [view.unseen.count(card) for card in strengths],
        "discards": [view.discards.count(card) for card in strengths],
        "deck_size": [view.deck_size],
        "rounds_left": [view.rules.rounds - view.round],
        "first": [int(seat == view.first) for seat in seats],
        "turn": [int(seat == view.turn) for seat in seats],
        "actions_left": [view.actions_left],
        "gathered": [int(view.gathered)],
        "step": _marks(("act", "commit", "spend", "defend"), view.step),
        "source": _marks(names, battle.source) if battle else _marks(names),
        "target": _marks(names, battle.target) if battle else _marks(names),
        "committed": [committed.count(card) for card in strengths],
        "spent": [battle.resources if battle else 0],
    }
    return {
        name: row if max(row) <= MOST else [min(number, MOST) for number in row]
        for name, row in rows.items()
    }


def _marks(names: Sequence[str], *marked: str) -> list[int]:
    row = [0] * len(names)
    for name in marked:
        row[names.index(name)] = 1
    return row
