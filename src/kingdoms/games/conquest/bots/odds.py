"""What a player can work out about battles, from the table and one hand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import comb, tanh
from typing import TYPE_CHECKING

from kingdoms.games.conquest.maps import Map
from kingdoms.games.conquest.maps.borders import steps_from
from kingdoms.games.conquest.pieces import Cards
from kingdoms.games.conquest.state import State

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest

DELAY = 1.0  # what a threat loses for each action that it needs beforehand
GOOD_CARD = 0.8  # a card that is chosen from a hand, as a share of the best in the deck


@lru_cache(maxsize=4096)
def chance_to_win(lead: int, answers: int, unseen: Cards) -> float:
    """How likely an attack that leads by so much is to beat the best of so many unseen cards."""
    if lead <= 0:
        return 0.0
    answers = min(answers, len(unseen))
    return comb(sum([card < lead for card in unseen]), answers) / comb(len(unseen), answers)


@lru_cache(maxsize=4096)
def likely_answer(answers: int, unseen: Cards) -> int:
    """About the best of so many unseen cards, which come lowest first; 0 if there are none."""
    return unseen[len(unseen) * answers // (answers + 1)] if answers and unseen else 0


@lru_cache(maxsize=256)
def distances_from(map: Map, name: str) -> Sequence[int]:
    """How many borders armies must cross from this territory to each one, in the map's order."""
    return steps_from(map.ways_out, map.numbers[name])


@lru_cache(maxsize=256)
def distances_to(map: Map, name: str) -> Sequence[int]:
    """How many they must cross from each one to this."""
    return steps_from(map.ways_in, map.numbers[name])


def threat(rules: Conquest, state: State, seat: int) -> float:
    """Roughly the strongest attack that a rival could bring to a seat's home in one turn."""
    board, players = state.board, rules.players
    nearest, largest = [len(board)] * players, [0] * players
    plans = []  # as (rival, armies, borders to cross, other actions needed)
    away = distances_to(board.map, state.homes[seat])
    side = {seat, *rules.partners(seat)}
    for owner, armies, borders in zip(board.owners, board.armies, away, strict=True):
        if owner is not None and owner not in side:
            if borders < nearest[owner]:
                nearest[owner] = borders
            if armies > largest[owner]:
                largest[owner] = armies
            if armies > borders:
                plans.append((owner, armies, borders, 0))
    for rival, borders in enumerate(nearest):
        if largest[rival]:
            plans.append((rival, largest[rival], borders, 1))
            raised = board[state.homes[rival]].armies + state.resources[rival] // rules.army_cost
            plans.append((rival, min(raised, rules.army_limit), borders, 2))
    worst, card = 0.0, GOOD_CARD * rules.top_card
    for rival, armies, borders, others in plans:
        spare = rules.turn_actions - borders - others
        if spare >= 0 and armies > borders:
            cards = len(state.hands[rival]) - (borders - 1)
            if cards < rules.attack_cards and spare:
                cards, spare = rules.attack_cards, spare - 1
            kept = state.resources[rival] if others < 2 else 0  # recruits take all that it has
            resources = kept + spare * board.count(rival)
            if cards > 0:
                backing = card * min(cards, rules.attack_cards) - DELAY * (borders + others - 1)
                worst = max(
                    worst, armies - borders + backing + min(resources, rules.attack_resources)
                )
    return worst


def risk(lead: float) -> float:
    """How likely a home is to fall to a rough threat that leads its defence by so much."""
    return 0.5 + 0.5 * tanh((lead - 0.5) / 2.5)


def turns_left(rules: Conquest, state: State, seat: int) -> int:
    """How many turns a seat has after the one in play."""
    place, now = (seat - state.first) % rules.players, (state.turn - state.first) % rules.players
    return rules.rounds - state.round + (place > now)
