"""What a kingdom can expect to score by the end, by a network that was fitted by self-play.

`src/trainers/kingdomino.cpp` works out the same features. After any change to them, change it
too, and fit both networks again.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from kingdoms.games.kingdomino.bots.land import TERRAINS, Land
from kingdoms.games.kingdomino.bots.shapes import around, centred_grid, room
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.view import View
from kingdoms.search.network import shipped

# How much of its promise an area keeps, by its number of open edges.
OPENNESS = (0.0, 0.5, 0.75, 0.875, 1.0)
TERRAINS_SEEN = 4  # the network sees so many in full, the most promising first
NO_TERRAIN = [0.0] * 12
REMEMBERED = 10_000
EARLY = 1 / 3  # a lateness at which the network is asked what the order of picking is worth

# An area that can grow: its promise, terrain, squares, crowns, and the plane of its open edges.
# Its promise is about what one more of each unseen domino would add to it.
Opening = tuple[float, int, int, int, int]


class Supply:
    """What some dominoes bring, by terrain."""

    def __init__(self, dominoes: Sequence[Domino]) -> None:
        self.count = len(dominoes) or 1
        self.squares, self.crowns = defaultdict[int, int](int), defaultdict[int, int](int)
        kinds = Counter[int]()
        for domino in dominoes:
            kinds[1 << TERRAINS[domino.a.terrain] | 1 << TERRAINS[domino.b.terrain]] += 1
            for half in domino.a, domino.b:
                self.squares[TERRAINS[half.terrain]] += 1
                self.crowns[TERRAINS[half.terrain]] += half.crowns
        self.all_crowns = sum(self.crowns.values())
        self.seeds = sum([n * self.crowns[terrain] for terrain, n in self.squares.items()])

        @cache
        def misfit(terrains: int) -> float:
            """The share of them that would not connect to this set of terrains, as bits."""
            return sum([n for kind, n in kinds.items() if not kind & terrains]) / self.count

        self.misfit = misfit


class Prospects:
    """The judge of lands at one table, while these dominoes are to come."""

    def __init__(self, coming: Sequence[Domino], size: int, players: int, kings: int) -> None:
        self.supply, self.table = Supply(coming), [players - 1, kings]
        self.file = "weights-small.txt" if size <= 5 else "weights-large.txt"
        # Each move of a round plans for every seat, and meets many of the same lands again.
        self._promises: dict[tuple[object, ...], float] = {}

    def worth(self, land: Land, late: float = 0.0) -> float:
        """Roughly the final score, with credit for what rivals must give up to hinder it.

        Args:
            land: The seat's land.
            late: The sum of its kings' places in the latest column, each from -0.5 to 0.5.
        """
        if land.left <= 0:
            return land.score + land.bonus
        _, patches, free, score, bonus, *rest = land
        areas = [(kind, edge & free, *size) for kind, edge, *size in patches if edge & free]
        key = free, *sorted(areas), late, *rest
        if (promise := self._promises.get(key)) is None:
            if len(self._promises) > REMEMBERED:
                self._promises.clear()
            promise = shipped(__package__, self.file)(self.features(land, late))
            self._promises[key] = promise
        return score + bonus + promise

    def lateness(self, land: Land) -> float:
        """What it adds to pick last from the next column and not first: less than nothing."""
        return (self.worth(land, EARLY) - self.worth(land, -EARLY)) / (2 * EARLY)

    def features(self, land: Land, late: float) -> list[float]:
        """The table, the room that is left, the bonuses at stake, and the areas that can grow."""
        board, patches, free, _, _, left, stake, sprawl_cost = land
        supply, stride = self.supply, board.stride
        empty = free & centred_grid(board.size) if sprawl_cost else free
        usable, pockets, capacity, dead_ends, breadth = room(empty, stride)

        squares_due, crowns_due = supply.squares, supply.crowns
        openings = []
        for terrain, edge, squares, crowns in patches:
            if edge := edge & usable:
                edges = edge.bit_count()
                promise = crowns * squares_due[terrain] + squares * crowns_due[terrain]
                openness = OPENNESS[edges] if edges < 4 else 1
                openings.append((promise * openness, terrain, squares, crowns, edge))
        openings.sort(reverse=True)

        # A pocket is tight if it holds just one domino. Beside the castle, anything connects.
        castle = around(board.castle, stride) & usable
        tight = anywhere = 0
        tight_misfit = wide_misfit = 0.0
        for pocket, holds in pockets:
            tight += holds == 1
            if not pocket & castle:
                terrains = 0
                for opening in openings:
                    if opening[4] & pocket:
                        terrains |= 1 << opening[1]
                anywhere |= terrains
                if holds == 1:
                    tight_misfit += supply.misfit(terrains)
                else:
                    wide_misfit += supply.misfit(terrains)

        share, spare = left / supply.count, capacity - left
        return [
            *self.table, late, left, left % 2, 1 / left,
            supply.all_crowns * share, supply.seeds * share * share,
            spare, spare if spare < 2 else 2, empty != free, dead_ends, breadth, castle.bit_count(),
            0 if castle else supply.misfit(anywhere), len(pockets), tight, tight_misfit,
            wide_misfit, stake if spare < 0 else 0, 0 if spare < 0 else stake, sprawl_cost,
            *self._growth(openings, usable, pockets, stride, share),
        ]  # fmt: skip

    def _growth(
        self,
        openings: list[Opening],
        usable: int,
        pockets: tuple[tuple[int, int], ...],
        stride: int,
        share: float,
    ) -> list[float]:
        """The features of each terrain's best area, given the seat's share of the supply."""
        squares_due, crowns_due = self.supply.squares, self.supply.crowns
        leaders: dict[int, tuple[int, int, int, int, int]] = {}
        found: list[float] = []
        taken, others = 0, 0.0
        for promise, terrain, squares, crowns, edge in openings:
            if terrain in leaders:
                at, its_edge, its_reach, its_squares, its_crowns = leaders[terrain]
                found[at] += promise * share
                if edge & its_reach:
                    merge = squares * its_crowns + crowns * its_squares
                    found[at + (1 if edge & its_edge else 2)] += merge
            elif len(leaders) == TERRAINS_SEEN:
                others += promise
            else:
                reach = (edge | edge << 1 | edge >> 1 | edge << stride | edge >> stride) & usable
                leaders[terrain] = len(found), edge, reach, squares, crowns
                space = 0
                for pocket, holds in pockets:
                    if pocket & edge:
                        space += holds
                found += [
                    0, 0, 0, promise * share, squares, crowns,
                    squares_due[terrain] * share, crowns_due[terrain] * share,
                    edge.bit_count(), (edge & taken).bit_count(), reach.bit_count(), space,
                ]  # fmt: skip
                taken |= edge
        return [*found, *NO_TERRAIN * (TERRAINS_SEEN - len(leaders)), others * share]


def prospects_in(view: View) -> Prospects:
    """The judge of lands in this position."""
    # Once the deck is spent, only the last column is still to come.
    coming = view.unseen if view.deck_size else tuple([slot.domino for slot in view.columns[1]])
    return _prospects(coming, view.rules.size, view.rules.players, view.rules.kings_each())


_prospects = lru_cache(maxsize=2)(Prospects)  # it is the same all through a round
