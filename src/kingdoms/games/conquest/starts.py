"""Reading and checking a set-up, up to the moment before the first turn."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from kingdoms.core.action import tidy
from kingdoms.core.errors import RulesetError
from kingdoms.core.setup import Setup
from kingdoms.core.support.words import listing, quote
from kingdoms.games.conquest.cards import Card, named
from kingdoms.games.conquest.events import Dealt
from kingdoms.games.conquest.maps.tables import hint
from kingdoms.games.conquest.pieces import Board, Cards, without
from kingdoms.games.conquest.state import State

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest

MAX_RESOURCES = 1_000_000


def from_the_box(rules: Conquest, setup: Setup) -> State:
    """The start from the box, with whatever parts the set-up gives in place of the usual."""
    players, map = rules.players, rules.map()
    first, size = setup.number("first", players, default=0), len(map.territories)
    seats = [(first + place) % players for place in range(players)]
    homes = tuple([map.homes[players][seats.index(seat)] for seat in range(players)])
    board = Board(map, (None,) * size, (rules.neutral_armies,) * size, (False,) * size)
    for seat, home in enumerate(homes):
        board = board.put(home, seat, rules.starting_armies, False)
    if "board" in setup:
        board = _read_board(rules, board, setup.get("board", None))
    out = tuple([seat for seat, home in enumerate(homes) if board[home].owner != seat])
    for seat in out:
        if board.count(seat):
            raise RulesetError(f"Seat {seat} has lost its home {homes[seat]}, so holds nothing.")
    if players - len(out) < 2:
        raise RulesetError("Part-way, two seats at least must hold their homes.")

    order = [seat for seat in seats if seat not in out]
    turn = setup.number("turn", players) if "turn" in setup else order[0]
    if turn in out:
        raise RulesetError(f"setup['turn'] is seat {turn}, which is out.")
    round = setup.get("round", None) if "round" in setup else 1
    _check_number(round, "setup['round']", 1, rules.rounds)

    resources = [0 if seat in out else rules.starting_resources for seat in range(players)]
    if "resources" in setup:
        resources = _for_each_seat(setup, "resources", players, out)
        for count in resources:
            _check_number(count, "Each of setup['resources']", 0, MAX_RESOURCES)

    hands, deck, discards = _deal(rules, setup, order, out)
    return State(
        board=board,
        homes=homes,
        resources=tuple(resources),
        hands=hands,
        deck=deck,
        discards=discards,
        round=round,
        first=first,
        turn=turn,
        actions_left=0,
        gathered=False,
        step="act",
        battle=None,
        out=out,
        chance=setup.chance(),
    )


def _deal(
    rules: Conquest, setup: Setup, order: list[int], out: tuple[int, ...]
) -> tuple[tuple[Cards, ...], Cards, Cards]:
    """The hands, the deck and the discards, which together are the whole box."""
    box = tuple(sorted(rules.cards()))
    known = named(box)
    hands: list[Cards] = [()] * rules.players
    discards: Cards = ()
    if "hands" in setup:
        written = _for_each_seat(setup, "hands", rules.players, out)
        hands = [_read_cards(hand, known, "Each of setup['hands']") for hand in written]
        if max(map(len, hands)) > rules.hand_size:
            raise RulesetError(f"A hand holds {rules.hand_size} cards at most.")
        if "discards" in setup:
            discards = _read_cards(setup.get("discards", None), known, "setup['discards']")
    elif "discards" in setup:
        raise RulesetError("Give setup['hands'] too, or no setup['discards'].")
    placed = sum(hands, discards)
    for card in Counter(placed) - Counter(box):
        raise RulesetError(
            f"The set-up has {placed.count(card)} of the card {quote(card)}, "
            f"but the game has {box.count(card)}."
        )
    deck: list[Any] = [*without(box, placed)]
    deck = setup.shuffled("deck", [card if type(card) is int else str(card) for card in deck])
    deck = [known.get(card, card) for card in deck]
    if "hands" not in setup:
        for seat in order:
            hands[seat], deck = tuple(sorted(deck[: rules.hand_size])), deck[rules.hand_size :]
    for seat in order:
        rules.tell(Dealt(seat, len(hands[seat]), hands[seat]))
    return tuple(hands), tuple(deck), discards


def _for_each_seat(setup: Setup, key: str, players: int, out: tuple[int, ...]) -> list[Any]:
    written = setup.get(key, None)
    if not isinstance(written, list) or len(written) != players:
        raise RulesetError(
            f"setup[{key!r}] must be a list for {players} seats, not {quote(written)}."
        )
    for seat in out:
        if written[seat]:
            raise RulesetError(f"Seat {seat} is out, so it has nothing in setup[{key!r}].")
    return written


def _read_cards(written: object, known: dict[str, Card], where: str) -> Cards:
    if isinstance(written, list):
        cards: list[Any] = [known.get(tidy(str(card)).replace(" ", "-"), card) for card in written]
        if all(type(card) in (int, Card) for card in cards):
            return tuple(sorted(cards))
    kinds = listing(["card strengths", *map(repr, known)], "or")
    raise RulesetError(f"{where} must be a list of {kinds}, not {quote(written)}.")


def _read_board(rules: Conquest, board: Board, written: object) -> Board:
    if not isinstance(written, dict):
        raise RulesetError(f"setup['board'] must be territories by name, not {quote(written)}.")
    seen = set()
    for key, given in written.items():
        name = board.map.spelling_of(key)
        if name not in board:
            meant = hint(key, board.map.territories)
            raise RulesetError(f"setup['board'] has {quote(key)}, which is not on the map.{meant}")
        if name in seen:
            raise RulesetError(f"setup['board'] has {name} twice.")
        seen.add(name)
        if not isinstance(given, dict) or given.keys() - {"owner", "armies", "wall"}:
            raise RulesetError(
                f"In setup['board'], {name} takes 'owner', 'armies' and 'wall', not {quote(given)}."
            )
        _, owner, armies, wall = board[name]._replace(**given)
        if owner is not None:
            _check_number(owner, f"{name}'s owner", 0, rules.players - 1)
        _check_number(armies, f"{name}'s armies", int(owner is not None), rules.army_limit)
        if type(wall) is not bool:
            raise RulesetError(f"{name}'s wall must be true or false, not {quote(wall)}.")
        board = board.put(name, owner, armies, wall)
    return board


def _check_number(number: object, what: str, least: int, most: int) -> None:
    if type(number) is not int or not least <= number <= most:
        raise RulesetError(
            f"{what} must be a whole number from {least} to {most:,}, not {quote(number)}."
        )
