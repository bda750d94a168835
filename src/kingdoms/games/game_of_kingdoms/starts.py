"""Reading and checking a set-up, up to the moment before the first round."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING

from kingdoms.core.chance import shuffled
from kingdoms.core.errors import KingdomsError, RulesetError
from kingdoms.core.setup import Setup
from kingdoms.core.support.words import listing, quote
from kingdoms.games.game_of_kingdoms.events import Dealt, Showed, TrumpTurned
from kingdoms.games.game_of_kingdoms.pieces import NONE, Card, Cards, Colour
from kingdoms.games.game_of_kingdoms.pieces.lookups import by_notation, read_card
from kingdoms.games.game_of_kingdoms.state import State

if TYPE_CHECKING:
    from kingdoms.games.game_of_kingdoms.rules import GameOfKingdoms

PART_WAY = ("hands", "stock", "trump", "attacker")


def from_the_box(rules: GameOfKingdoms, setup: Setup) -> State:
    """Deal, and turn the trump."""
    players, box = rules.players, rules.cards()
    written = setup.draw("deck", lambda rng: [card.notation for card in shuffled(box, rng)])
    if "deck" in setup:
        deck = _read_deck(written, box)
    else:
        deck = [*map(by_notation(box).__getitem__, map(str.lower, written))]
    dealer = setup.number("dealer", players, default=players - 1)
    first, dealt = (dealer + 1) % players, players * rules.hand_size
    trump = _turn_a_colour(deck, place := min(dealt, len(deck) - 1))
    hands = [Cards(deck[(seat - first) % players : dealt : players]) for seat in range(players)]
    turned = deck[place]
    stock = (*deck[dealt + 1 :], turned) if dealt < len(deck) else ()
    attacker = setup.number("attacker", players) if "attacker" in setup else first
    state = _laid_out(rules, hands, stock, trump, NONE, attacker)
    if stock:
        return state
    rules.tell(TrumpTurned(turned))
    rules.tell(Showed(dealer, Cards([turned])))
    return state.replace(known=Cards([turned]))


def _turn_a_colour(deck: list[Card], place: int) -> Colour:
    """The trump. A card with no colour changes places with the next that has one, or the last."""
    for other in chain(range(place, len(deck)), reversed(range(place))):
        if colour := deck[other].colour:
            deck[place], deck[other] = deck[other], deck[place]
            return colour
    raise RulesetError("No card has a colour, so none can set trump.")


def part_way(rules: GameOfKingdoms, setup: Setup) -> State:
    """Given hands and stock, with every other card discarded."""
    if missing := [repr(key) for key in PART_WAY if key not in setup]:
        raise RulesetError(f"A start part-way also needs {listing(missing)} in its set-up.")
    box, written = rules.cards(), setup.get("hands", None)
    if not isinstance(written, list) or len(written) != rules.players:
        raise RulesetError(f"setup['hands'] must be {rules.players} hands, not {quote(written)}.")
    hands = [_read_cards(hand, f"setup['hands'][{n}]", box) for n, hand in enumerate(written)]
    stock = _read_cards(setup.get("stock", None), "setup['stock']", box)
    in_play = [card for cards in (*hands, stock) for card in cards]
    _check_once(in_play, "The set-up")
    trump = _read_trump(setup.get("trump", None), stock)
    attacker = setup.number("attacker", rules.players)
    if "dealer" in setup:
        setup.number("dealer", rules.players)  # it matters to a rematch alone
    if stock and not all(hands):
        raise RulesetError("A seat with no cards is out, which needs an empty stock.")
    if not hands[attacker] or sum(map(bool, hands)) < 2:
        raise RulesetError("Part-way, the attacker and one other seat must hold cards.")
    return _laid_out(rules, map(Cards, hands), tuple(stock), trump, box - Cards(in_play), attacker)


def _laid_out(
    rules: GameOfKingdoms,
    given: Iterable[Cards],
    stock: tuple[Card, ...],
    trump: Colour,
    discards: Cards,
    attacker: int,
) -> State:
    hands = tuple(given)
    for seat, hand in enumerate(hands):
        rules.tell(Dealt(seat, len(hand), hand))
    if stock:
        rules.tell(TrumpTurned(stock[-1]))
    out = tuple([seat for seat, hand in enumerate(hands) if not hand])
    return State(hands, NONE, stock, trump, (), discards, attacker, attacker, 0, "open", (), out, 0)


def _read_deck(written: object, box: Cards) -> list[Card]:
    deck = _read_cards(written, "setup['deck']", box)
    if missing := box - Cards(deck):
        raise RulesetError(f"setup['deck'] must hold all {len(box)} cards, but lacks {missing}.")
    return deck


def _read_cards(written: object, where: str, box: Cards) -> list[Card]:
    words = written.replace(",", " ").split() if isinstance(written, str) else written
    if not isinstance(words, list):
        raise RulesetError(f"{where} must be a list of cards, not {quote(written)}.")
    try:
        cards = [read_card(word, box) for word in words]
    except KingdomsError as error:
        raise RulesetError(f"In {where}, {error}") from error
    if strangers := Cards(cards) - box:
        raise RulesetError(f"{where} holds {strangers}, which this game is played without.")
    _check_once(cards, where)
    return cards


def _check_once(cards: list[Card], where: str) -> None:
    if len(set(cards)) < len(cards):
        twice = next(card for place, card in enumerate(cards) if card in cards[:place])
        raise RulesetError(f"{where} holds {twice} twice.")


def _read_trump(written: object, stock: list[Card]) -> Colour:
    if not isinstance(written, str) or written.upper() not in tuple(Colour):
        raise RulesetError(f"setup['trump'] must be R, B, G or Y, not {quote(written)}.")
    trump = Colour(written.upper())
    if stock and not stock[-1].colour:
        raise RulesetError(f"The stock ends in the turned card, and {stock[-1]} sets no trump.")
    if stock and stock[-1].colour is not trump:
        raise RulesetError(f"setup['trump'] is {trump}, but the turned card is {stock[-1]}.")
    return trump
