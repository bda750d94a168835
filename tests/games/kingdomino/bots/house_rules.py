"""Variants of the kinds that users write, and ways to put a bot to work."""

from random import Random

import attrs

import kingdoms
from kingdoms.bots import bot
from kingdoms.games.kingdomino import Bonus, Claim, Domino, Kingdomino, Place, Terrain
from tests.games.kingdomino import table

TAXES = kingdoms.Key[tuple[int, ...]]("test-bots-tax.seats", (), public=True)


@attrs.frozen
class Tax(kingdoms.Action):
    """Three points, once a game."""


@attrs.frozen
class Wait(kingdoms.Action):
    """Nothing at all, as often as one likes."""


@kingdoms.variant("test-bots-tax")
class Taxes(Kingdomino):
    """One extra action that pays, and one that does not."""

    def offers(self, state):
        yield Wait()
        yield from super().offers(state)
        if self.to_move(state) not in state.get(TAXES):
            yield Tax()

    def apply(self, state, action):
        if isinstance(action, Tax):
            return state.put(TAXES, (*state.get(TAXES), self.to_move(state)))
        return state if isinstance(action, Wait) else super().apply(state, action)

    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        if seat in state.get(TAXES):
            yield Bonus("tax", 3)


@kingdoms.variant("test-bots-restricted")
class Restricted(Kingdomino):
    """Nothing goes above the castle, and no number that three divides is claimed."""

    def forbids(self, state, action):
        if isinstance(action, Place) and min(action.a[0], action.b[0]) < 0:
            return kingdoms.IllegalAction("north", "Nothing goes above the castle.")
        if isinstance(action, Claim) and action.number % 3 == 0:
            return kingdoms.IllegalAction("third", "That number is unlucky.")
        return super().forbids(state, action)


@kingdoms.variant("test-bots-anywhere")
class Anywhere(Kingdomino):
    """A domino need not connect."""

    def placements(self, kingdom, domino):
        return kingdom.spaces(domino)


@kingdoms.variant("test-bots-big-table")
class BigTable(Kingdomino):
    """One to six players, and a box of other dominoes."""

    def player_counts(self):
        return range(1, 7)

    def dominoes(self):
        halves = ["M3 M3", "W L", "S1 S", "L L", "F2 W"]
        return [Domino.parse(100 + n, halves[n % 5]) for n in range(30)]


def _lakes(state, seat):
    return sum(square.terrain == Terrain.LAKE for square in state.kingdoms[seat].squares.values())


@kingdoms.variant("test-bots-lake-bonus")
class LakeBonus(Kingdomino):
    """Twenty points a lake square, as a bonus."""

    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        yield Bonus("lakes", 20 * _lakes(state, seat))


@kingdoms.variant("test-bots-lake-areas")
class LakeAreas(Kingdomino):
    """Twenty points a lake square, in its area."""

    def areas(self, state, seat):
        for area in state.kingdoms[seat].areas:
            yield area._replace(points=20 * area.squares) if area.terrain == Terrain.LAKE else area


@kingdoms.variant("test-bots-lake-scores")
class LakeScores(Kingdomino):
    """Twenty points a lake square, added to the total."""

    def scores(self, state):
        return tuple(n + 20 * _lakes(state, seat) for seat, n in enumerate(super().scores(state)))


def part_way(grids, deck, spec="kingdomino"):
    """Three players at the top of a round, with seat 0 to place the lowest of the first three."""
    return table.part_way(*grids, *["C"] * (3 - len(grids)), deck=deck, rules=spec)


def choices(name, game, tries=30):
    """The notation of all that a bot plays in a position, over some seeds."""
    view = game.view(game.to_move)
    return {str(bot(name)(view, Random(seed))) for seed in range(tries)}


def play(rules, bots, seed=0):
    """A finished game. `Game.play` refuses anything illegal."""
    game, rng = kingdoms.new_game(rules, seed=seed), Random(seed)
    for _ in range(1000):
        if game.is_over:
            return game
        game = game.play(bots[game.to_move](game.view(game.to_move), rng))
    raise AssertionError("the bots do not finish the game")
