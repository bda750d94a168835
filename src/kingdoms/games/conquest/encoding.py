"""Actions and views as numbers. Trained models depend on every place in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, get_args

from kingdoms.core.action import Action
from kingdoms.core.setup import Setup, seeded
from kingdoms.encoding.declared import digits, one_hot
from kingdoms.encoding.seats import Seats, per_ruleset, seen_from
from kingdoms.games.conquest import actions
from kingdoms.games.conquest.pieces import Cards
from kingdoms.games.conquest.state import Step
from kingdoms.games.conquest.view import View, blanked

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest

MOST_RESOURCES = 65_535
_byte = lru_cache(maxsize=256)(int.to_bytes)
_STEPS = {step: one_hot(place, len(get_args(Step))) for place, step in enumerate(get_args(Step))}


def all_actions(rules: Conquest) -> list[Action]:
    """Every action that the game can offer, with territories in the map's order."""
    map, copies = rules.map(), Counter(sorted(rules.cards()))
    names = map.territories
    sources = () if vars(rules).get("_is_for_notation") else names  # `read` spells every march
    pool = tuple(card for card in copies for _ in range(min(copies[card], rules.attack_cards)))
    return [
        actions.DRAW,
        actions.GATHER,
        actions.END,
        actions.PASS,
        *[actions.Defend(card) for card in copies],
        *[actions.Commit(cards) for cards in actions.sets(pool, rules.attack_cards)],
        *[actions.Spend(resources) for resources in range(rules.attack_resources + 1)],
        *[actions.Recruit(armies) for armies in range(1, rules.army_limit)],
        *[actions.Fortify(name) for name in names],
        *[actions.Attack(target, source) for source in names for target in map.neighbours[source]],
        *[
            actions.March(source, target)
            for source in sources
            for target in names
            if target != source
        ],
        *_far_attacks(rules),
    ]


def _far_attacks(rules: Conquest) -> list[Action]:
    """The attacks across no border that a variant's `targets` allows at the start."""
    owners = [cls for cls in type(rules).__mro__ if "targets" in vars(cls)][:-1]
    written = (
        getattr(each, "_written", each) for c in owners if (each := vars(c).get("all_actions"))
    )
    if not owners or any(written):  # a variant that lists its own actions has these among them
        return []
    state = rules.start(Setup({}, seeded(0)))
    return [
        actions.Attack(target, source)
        for source, near in state.board.map.neighbours.items()
        for target in dict.fromkeys(rules.targets(state, source))
        if target != source and target not in near
    ]


def encode(view: View) -> dict[str, Sequence[int]]:
    """The rows that docs/reference/encodings.md describes."""
    if None in view.resources or view.board.unknown:
        return encode(blanked(view)) | _battle_out_of_sight(view)
    rules, board, battle = view.rules, view.board, view.battle
    seats, places = seen_from(view.seat, rules.players), board.map.numbers
    size = len(places)
    box, counted = _cards(rules)
    return {
        **seats.common_rows(view),
        "owners": _owners(board.owners, seats),
        "homes": b"".join([one_hot(places[view.homes[seat]], size) for seat in seats.order]),
        "armies": bytes(board.armies),
        "walls": bytes(board.walls),
        "resources": seats.counts(view.resources, MOST_RESOURCES),
        "hand": counted(view.hand),
        "hand_sizes": seats.counts(view.hand_sizes, 255),
        "deck_size": digits(view.deck_size, box),
        "discards": counted(view.discards),
        "unseen": counted(view.unseen),
        "round": digits(view.round, rules.rounds),
        "first": seats.marks[view.first],
        "turn": seats.marks[view.turn],
        "actions_left": _byte(view.actions_left),
        "gathered": _byte(view.gathered),
        "step": _STEPS[view.step],
        "source": one_hot(places[battle.source] if battle else None, size),
        "target": one_hot(places[battle.target] if battle else None, size),
        "attackers": _byte(battle.armies if battle else 0),
        "committed": counted(battle.cards if battle else ()),
        "spent": _byte(battle.resources if battle else 0),
        "out": seats.flags(view.out),
    }


def _battle_out_of_sight(view: View) -> dict[str, Sequence[int]]:
    cards = view.battle.cards if view.battle else ()
    return {"step": _STEPS[view.step], "committed": _cards(view.rules)[1](cards)}


@lru_cache(maxsize=4096)  # few moves take land
def _owners(owners: Sequence[int | None], seats: Seats) -> bytes:
    return bytes([owner == seat for seat in seats.order for owner in owners])


@per_ruleset
def _cards(rules: Conquest) -> tuple[int, Callable[[Cards], bytes]]:
    """The size of the deck, and what counts some cards by strength, lowest first."""
    copies = Counter(sorted(rules.cards()))

    @lru_cache(maxsize=4096)  # most moves change no cards
    def counted(cards: Cards) -> bytes:
        return b"".join([digits(cards.count(card), most) for card, most in copies.items()])

    return copies.total(), counted
