"""Samples beside a list of every deal that fits."""

from collections import Counter
from itertools import permutations, product
from math import sqrt
from random import Random

import attrs
import pytest

import kingdoms
from kingdoms import Deck, Hands, Outcome, Pile, Public, action, among
from kingdoms.pieces import odds
from kingdoms.pieces.box import as_set
from kingdoms.pieces.odds import Odds
from kingdoms.pieces.ranges import fitted


def assert_uniform(drawn, deals):
    """Every deal came up, no other did, and chi-square is within four standard deviations."""
    counts, expected = Counter(drawn), len(drawn) / len(deals)
    assert counts.keys() == {*deals}
    chi_square = sum((count - expected) ** 2 / expected for count in counts.values())
    assert chi_square < len(deals) - 1 + 4 * sqrt(2 * len(deals))


def every_deal(may, room):
    ranges = [[zone for zone, able in enumerate(may) if able >> c & 1] for c in range(sum(room))]
    return [
        tuple(as_set(card for card, at in enumerate(zones) if at == z) for z in range(len(room)))
        for zones in product(*ranges)
        if [*map(zones.count, range(len(room)))] == room
    ]


def tangle(rng):
    """Seven cards in four zones, each with a true place and some others."""
    places = [0, 1, 2, 3, *rng.choices(range(4), k=3)]
    kinds = [{zone for zone in range(4) if rng.random() < 0.55} for _ in range(rng.choice([2, 7]))]
    ranges = [rng.choice(kinds) | {place} for place in places]
    may = [as_set(card for card in range(7) if zone in ranges[card]) for zone in range(4)]
    return may, [*map(places.count, range(4))]


def draws(found, count):
    rng = Random(0)
    return [tuple(map(as_set, found.deal(rng))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(16))
def test_counted_deals_are_equally_likely(seed):
    may, room = tangle(Random(seed))
    found, deals = Odds(may, room), every_deal(may, room)
    assert found.is_exact
    assert_uniform(draws(found, 30 * len(deals)), deals)


@pytest.mark.parametrize(
    ("may", "room"), [*(tangle(Random(seed)) for seed in range(4)), ([3, 6, 5], [1, 1, 1])]
)
def test_stirred_deals_are_as_good_as_equally_likely(may, room, monkeypatch):
    monkeypatch.setattr(odds, "MOST_EFFORT", 0)
    found, deals = Odds(may, room), every_deal(may, room)
    assert not found.is_exact
    assert_uniform(draws(found, 30 * len(deals)), deals)


@pytest.mark.parametrize("room", [[7] * 7 + [3], [8] * 6 + [4], [10] * 5 + [2], [13] * 4])
def test_a_pack_with_any_missing_suits_is_counted(room):
    rng = Random(0)
    for _ in range(3):
        lacked = [{zone % 4, rng.randrange(-4, 4)} for zone in range(len(room))]
        may = [as_set(card for card in range(52) if card // 13 not in each) for each in lacked]
        assert Odds(may, room).is_exact


def test_cards_make_way_for_those_with_nowhere_else_to_go():
    placed = fitted({0b011: 2, 0b110: 2, 0b101: 1}, [3, 2, 0])
    assert {spot: n for spot, n in placed.items() if n} == {(3, 0): 2, (6, 1): 2, (5, 0): 1}
    assert sum(fitted({0b01: 2, 0b11: 1}, [1, 2]).values()) == 2


@attrs.frozen
class State(kingdoms.State):
    turn: Public[int] = 0


OWN = among("own", "Not yours.", card=lambda self, state, seat: state.get(self.HAND[seat]))
TRICKS = [suit + rank for suit in "CDH" for rank in "1234"]
FISH = [rank + suit for rank in "789" for suit in "abc"]


class Small(kingdoms.Ruleset):
    def to_move(self, state):
        return state.turn

    def outcome(self, state):
        return None if state.get(self.HAND[state.turn]) else Outcome.ranked([0] * self.players, "x")


@kingdoms.base_game("test-small-tricks")
class Tricks(Small):
    players: int = 4
    DECK = Deck("deck", TRICKS)
    HAND = Hands("hand", DECK)
    TRICK = Pile("trick", DECK, face="up")

    def start(self, setup):
        return self.DECK.deal(State(), self.HAND)

    @action("Seat {seat} plays.", OWN, card=TRICKS)
    def play(self, state, seat, card):
        state = self.HAND[seat].play(state, card, self.TRICK)
        if card[0] != (led := state.get(self.TRICK)[0][0]):
            state = self.HAND[seat].lacks(state, [each for each in TRICKS if each[0] == led])
        return state.replace(turn=(seat + 1) % 4)


@kingdoms.base_game("test-small-fish")
class Fish(Small):
    players: int = 3
    suits: bool = True
    DECK = Deck("deck", lambda self: [card if self.suits else card[0] for card in FISH])
    HAND = Hands("hand", DECK)

    def start(self, setup):
        return self.DECK.deal(State(), self.HAND, 2)

    @action("Seat {seat} asks for the rank of {card}.", OWN, card=[*FISH, *"789"])
    def ask(self, state, seat, card):
        mine, theirs = self.HAND[seat], self.HAND[(seat + 1) % 3]
        rank = [each for each in self.DECK.box(self).numbers if each[0] == card[0]]
        caught = [each for each in state.get(theirs) if each in rank]
        state = theirs.lacks(mine.take(mine.show(state, card), theirs, caught, show=True), rank)
        return state.replace(turn=(seat + 1) % 3)


def played(name, order, actions, **options):
    game = kingdoms.new_game(name, setup={"deck": order.split()}, **options)
    for each in actions:
        game = game.play(each)
    return game


def sampled_hands(game, count):
    view, rng, hand = game.view(0), Random(0), game.rules.HAND
    others = range(1, game.rules.players)
    samples = (view.sample(rng).state for _ in range(count))
    return [tuple(state.get(hand[seat]) for seat in others) for state in samples]


def test_samples_are_uniform_over_the_deals_with_the_voids_that_were_seen():
    moves = ["play C1", "play D1", "play C2", "play C3"]
    game = played("test-small-tricks", "C1 D1 C2 C3 H1 D2 C4 D4 H2 D3 H3 H4", moves)
    deals = {
        tuple(tuple(sorted(order[n : n + 2])) for n in (0, 2, 4))
        for order in permutations(["C4", "D2", "D3", "D4", "H3", "H4"])
        if "C4" not in order[:2]
    }
    assert_uniform(sampled_hands(game, 25 * len(deals)), deals)


def test_samples_of_go_fish_are_uniform_over_the_deals_that_give_the_same_answers():
    game = played("test-small-fish", "7a 8a 7b 9a 9b 9c 7c 8b 8c", ["ask 7a", "ask 8a"])
    deals = {
        (tuple(sorted(["8a", one])), tuple(sorted(two)))
        for one, *two in permutations(["7b", "7c", "8b", "8c", "9b", "9c"], 3)
        if one[0] != "7" and "8" not in (two[0][0], two[1][0])
    }
    assert_uniform(sampled_hands(game, 40 * len(deals)), deals)


def test_copies_come_up_as_often_as_they_would_with_suits():
    game = played("test-small-fish", "7 8 7 9 9 9 7 8 8", ["ask 7", "ask 8"], suits=False)
    ways = Counter(
        (tuple(sorted(["8", one])), tuple(sorted(two)))
        for one, *two in permutations("778899", 3)
        if one != "7" and "8" not in two
    )
    counts = Counter(sampled_hands(game, 1000))
    assert counts.keys() == ways.keys()
    expected = {deal: 1000 * count / ways.total() for deal, count in ways.items()}
    assert sum((counts[deal] - n) ** 2 / n for deal, n in expected.items()) < 18
