"""A small market in which the worth of every tile is known exactly.

Coins are points, and nobody runs out. Each turn has its own tiles and its own die, so no choice
changes a later one, and a purchase adds just its points less its price.
"""

from random import Random
from typing import Literal

import attrs

import kingdoms
from kingdoms import Counters, Outcome, Public, Question, action, among, option, pays, put

PRICES = {"well": 2, "barn": 3, "mill": 4, "forge": 5, "tower": 6, "orchard": 7}
TURNS = 3  # each
SHOP = Question("test-six-tiles.shop", "buy a tile, or decline", optional=True)


@attrs.frozen
class State(kingdoms.State):
    luck: kingdoms.Chance
    points: Public[tuple[int, ...]]
    later: Public[tuple[int, ...]]
    turn: Public[int] = 0
    stall: Public[tuple[Literal[*PRICES], ...]] = ()


def hasty(view, rng: Random):
    """Buys the dearest tile, or none one time in three. It never buys the orchard."""
    buys = [each for each in view.legal_actions if getattr(each, "tile", "orchard") != "orchard"]
    if buys and rng.random() < 2 / 3:
        return max(buys, key=lambda each: PRICES[each.tile])
    return view.legal_actions[-1]


@kingdoms.base_game("test-two-dice")
class Dice(kingdoms.Ruleset):
    """Roll a die three times each, for the highest total."""

    def player_counts(self):
        return range(1, 5)

    def start(self, setup):
        return State(setup.chance("dice"), (0,) * self.players, (0,) * self.players)

    def to_move(self, state):
        return state.turn % self.players

    @action("Seat {seat} rolls.")
    def roll(self, state, seat):
        points, luck = state.luck.roll(6)
        points = put(state.points, seat, state.points[seat] + points)
        return self.end_turn(state.replace(luck=luck, points=points), seat)

    @kingdoms.step
    def end_turn(self, state, seat):
        return state.replace(turn=state.turn + 1)

    def scores(self, state):
        return state.points

    def outcome(self, state):
        is_over = state.turn == TURNS * self.players
        return Outcome.ranked(self.scores(state), "last-roll") if is_over else None

    def bots(self):
        return {"greedy": lambda: hasty}


@kingdoms.variant("test-six-tiles")
class Bazaar(Dice):
    """After a roll, buy one of three tiles. Each gives what it costs, give or take two points.

    The orchard's points come only at the end. With `mill_surcharge=1` a mill costs its buyer one
    point on average, which between two players is about 8 points of winning chance.
    """

    mill_surcharge: int = option(0, between=(-4, 9))
    surcharge: int = option(0, between=(-2, 9))
    COINS = Counters("test-six-tiles.coins", start=60, most=60)

    def end_turn(self, state, seat):
        tiles, luck = state.luck.shuffle(PRICES)
        state = state.replace(luck=luck, stall=tiles[:3])
        return self.close(SHOP.ask(state, seat), seat)

    @kingdoms.step
    def close(self, state, seat):
        return super().end_turn(state.replace(luck=state.luck.roll()[1], stall=()), seat)

    def price(self, tile):
        return PRICES[tile] + self.surcharge + self.mill_surcharge * (tile == "mill")

    @action(
        "Seat {seat} buys the {tile}.",
        among("on-the-stall", "No {tile} is for sale.", tile=lambda state: state.stall),
        pays(COINS, price=lambda self, tile: self.price(tile)),
        tile=PRICES,
        answers=SHOP,
    )
    def buy(self, state, seat, tile):
        field = "later" if tile == "orchard" else "points"
        held, worth = getattr(state, field), PRICES[tile] + state.luck.roll(5)[0] - 3
        return state.replace(**{field: put(held, seat, held[seat] + worth)})

    def scores(self, state):
        is_over = state.turn == TURNS * self.players
        return tuple(
            points + is_over * state.later[seat] + state.get(self.COINS[seat])
            for seat, points in enumerate(state.points)
        )
