"""Telling apart where the declared cards lie, what a seat has seen of them, and all the rest."""

from random import Random
from typing import Any

from kingdoms.core.declaring.question import asked, with_asked
from kingdoms.core.game import sampled
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.view import View
from kingdoms.pieces.events import (
    CardsMoved,
    CardsPassed,
    CardsShown,
    CardsShuffled,
    CountersChanged,
)
from kingdoms.pieces.places import Deck
from kingdoms.testing.playouts import AnyGame

OF_CARDS = CardsMoved, CardsPassed, CardsShown, CardsShuffled


def decks(rules: AnyRuleset) -> list[Deck[Any]]:
    return [piece for piece in rules.makeup.pieces if isinstance(piece, Deck)]


def lying(game: AnyGame) -> tuple[object, ...]:
    """Where each deck's cards lie, whoever knows it and whichever copy is which."""
    spreads = (game.state.get(deck.store) for deck in decks(game.rules))
    return tuple((*map(spread.box.named, spread.piles),) for spread in spreads)


def without_decks(game: AnyGame) -> Any:
    """The rest of the state."""
    state = game.state
    for deck in decks(game.rules):
        state = state.put(deck.store, None)
    return state


def seen_of_cards(game: AnyGame, seat: int | None) -> tuple[object, ...]:
    """What a seat knows of the cards, and what it saw the last action do with the pieces."""
    found = decks(game.rules)
    if not (found or any(piece.secret for piece in game.rules.makeup.pieces)):
        return ()
    view, told = game.view(seat), game.events(seat, since=game.number)
    sights = (view.get(deck.store) for deck in found)
    shown = (event for event in told if isinstance(event, CountersChanged) and event.now is None)
    return *sights, *shown, *(event for event in told if isinstance(event, OF_CARDS))


def with_other_cards(view: View, state: Any, rng: Random) -> AnyGame:
    """This guess at a view's game, with the unknown cards dealt again and other secrets kept."""
    rules = view.rules
    for deck in decks(rules):
        state = deck.in_sample(view, state, rng)
    if (now := asked(state)) and now.given:
        given = []
        for seat, answer in now.given:  # a sealed answer may name a card that has gone
            legal = rules.legal_actions(with_asked(state, now.put_to((seat,))))
            given.append((seat, answer if answer in legal or not legal else rng.choice(legal)))
        state = with_asked(state, now._replace(given=(*given,)))
    return sampled(rules, state, None)
