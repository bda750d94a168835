"""What the cards that a seat is offered would cost it."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from random import Random
from typing import Any

import attrs

from kingdoms.core.action import Action
from kingdoms.core.declaring.action_table import terms
from kingdoms.core.errors import KingdomsError
from kingdoms.core.messages.phrases import spelt
from kingdoms.core.support.words import amount
from kingdoms.core.view import View
from kingdoms.pieces.clicking import Word
from kingdoms.pieces.counters import Counters


def prices(view: View, offers: Mapping[Action, Word], row: Collection[Any]) -> dict[str, str]:
    """`3 coins`, by a card's word, given each legal action that names one card of a place.

    The other cards of a `row` are priced alike, since they may only be too dear.
    """
    purses = {p.name: p.label.lower() for p in view.rules.makeup.pieces if isinstance(p, Counters)}
    if not (purses and offers):
        return {}
    try:
        game = View.sample(view, Random(0)).turned_to(view.seat)
    except KingdomsError:  # a game that cannot be sampled can still be drawn
        return {}
    actions = {action: word.click for action, word in offers.items()}
    for action, word in {type(a): (a, word) for a, word in offers.items()}.values():
        for card in row:
            if spelt(card) not in actions.values() and attrs.has(type(action)):
                actions[attrs.evolve(action, **{word.field: card})] = spelt(card)
    found: dict[str, list[dict[str, int]]] = {}
    for action, card in actions.items():
        # A price may count on the conditions before it, which a card that is not offered may fail.
        with suppress(*() if action in offers else (Exception,)):
            if (asked := terms(view.rules, game.state, action)) and asked.prices:
                found.setdefault(card, []).append(asked.prices)
    return {card: _in_words(ways, purses) for card, ways in found.items()}


def _in_words(ways: list[dict[str, int]], purses: Mapping[str, str]) -> str:
    least = min(ways, key=lambda way: sum(way.values()))
    words = ", ".join(amount(n, purses[name]) for name, n in least.items() if n)
    return (words or "nothing") + ("" if all(way == least for way in ways) else " or more")
