"""What a kingdom can expect to score by the end: its score, plus a weighted sum of features.

`weights.txt` holds the weights, for small and large grids and for several numbers of dominoes left.
`tests/benchmarks/fit_kingdomino.py` fits them by self-play.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from operator import mul

from kingdoms.games.kingdomino.bots.land import TERRAINS, Land
from kingdoms.games.kingdomino.bots.shapes import around, centred_grid, room
from kingdoms.games.kingdomino.pieces import Domino

Weights = Sequence[Sequence[float]]
"""A row for each number of dominoes left, from 0. The last row serves for any more."""

FEATURES = """
    one crowns-unseen pairs-unseen slack loose
    short short-squared dead-ends blocks castle-edges
    misfit misfit-squared tight-pockets tight-misfit wide-misfit
    stake-lost stake stake-misfit stake-pockets stake-pocket-misfit stake-dead-ends stake-slack
    sprawl-escape
    promise-first promise-second crowns-first squares-first contested promise-short promise-misfit
    promise-reach promise-blocks touching-merge near-merge open-crowns open-squares
    growth-1 crowning-1 seed-1 growth-2 crowning-2 seed-2 growth-3 crowning-3 seed-3
    growth-4 crowning-4 seed-4 spare-growth spare-crowning
    late-pick
""".split()  # noqa: SIM905

# How much of its promise an area keeps, by its number of open edges.
OPENNESS = (0.0, 0.55, 0.8, 0.92, 1.0)


class Prospects:
    """The judge of lands while these dominoes are unseen."""

    def __init__(self, unseen: Sequence[Domino], weights: Weights) -> None:
        self.weights = weights
        # What one unseen domino brings on average, by terrain.
        self.squares, self.crowns = [0.0] * len(TERRAINS), [0.0] * len(TERRAINS)
        kinds = Counter[int]()
        for _, a, b in unseen:
            kinds[1 << TERRAINS[a.terrain] | 1 << TERRAINS[b.terrain]] += 1
            for terrain, crowns in (a, b):
                self.squares[TERRAINS[terrain]] += 1 / len(unseen)
                self.crowns[TERRAINS[terrain]] += crowns / len(unseen)
        self.seeds = list(map(mul, self.squares, self.crowns))
        self.supply = [1.0, sum(self.crowns), sum(self.seeds)]
        # The share of them that would not connect, by the set of terrains on offer.
        self.misfit = [
            sum([count for kind, count in kinds.items() if not kind & terrains])
            / (len(unseen) or 1)
            for terrains in range(1 << len(TERRAINS))
        ]

    def worth(self, land: Land) -> float:
        """The final score to expect, for a player who picks first from the next column."""
        if land.left <= 0:
            return land.score + land.bonus
        gain: float = sum(map(mul, self._row(land.left), self.features(land)))
        return land.score + land.bonus + gain

    def lateness(self, left: int) -> float:
        """What picking last from the next column adds to that: less than nothing."""
        return self._row(left)[-1] if left > 0 else 0.0

    def _row(self, left: int) -> Sequence[float]:
        return self.weights[min(left, len(self.weights) - 1)]

    def features(self, land: Land) -> list[float]:
        """The values of `FEATURES`, but for the last, which is no fact about the land."""
        board, patches, free, _, _, left, stake, sprawl_cost = land
        stride = board.stride
        empty = free & centred_grid(board.size) if sprawl_cost > 0 else free
        usable, pockets, capacity, dead_ends, blocks = room(empty, stride)

        # An area's promise is what the average domino would add to it.
        squares_due, crowns_due = self.squares, self.crowns
        areas = []
        for terrain, edge, squares, crowns in patches:
            if edge := edge & usable:
                edges = min(edge.bit_count(), 4)
                promise = crowns * squares_due[terrain] + squares * crowns_due[terrain]
                areas.append((promise * OPENNESS[edges], terrain, edge, edges, squares, crowns))
        areas.sort(reverse=True)

        by_edges = [0.0] * 14
        leaders: dict[int, tuple[int, int, int, int]] = {}
        total = reach = touching = near = 0.0
        open_crowns = open_squares = offered = 0
        for promise, terrain, edge, edges, squares, crowns in areas:
            if terrain in leaders:
                by_edges[12] += crowns * squares_due[terrain]
                by_edges[13] += squares * crowns_due[terrain]
                its_edge, its_reach, its_squares, its_crowns = leaders[terrain]
                if edge & its_reach:
                    merge = (squares * its_crowns + crowns * its_squares) * squares_due[
                        terrain
                    ] ** 0.5
                    if edge & its_edge:
                        touching += merge
                    else:
                        near += merge
                continue
            beyond = (edge | edge << 1 | edge >> 1 | edge << stride | edge >> stride) & usable
            leaders[terrain] = edge, beyond, squares, crowns
            by_edges[3 * edges - 3] += crowns * squares_due[terrain]
            by_edges[3 * edges - 2] += squares * crowns_due[terrain]
            by_edges[3 * edges - 1] += self.seeds[terrain]
            offered |= 1 << terrain
            total += promise
            reach += promise * min(beyond.bit_count(), 12)
            open_crowns += crowns
            open_squares += squares
        first, second, *_ = *areas[:2], _NO_AREA, _NO_AREA
        contested = second[0] * (first[2] & second[2]).bit_count() / (second[2].bit_count() or 1)

        castle = around(board.castle, stride) & usable
        misfit = 0.0 if castle else self.misfit[offered]
        tight = 0
        tight_misfit = wide_misfit = 0.0
        for pocket, holds in pockets:
            tight += holds == 1
            if not pocket & castle:
                offered = 0
                for area in areas:
                    if area[2] & pocket:
                        offered |= 1 << area[1]
                if holds == 1:
                    tight_misfit += self.misfit[offered]
                else:
                    wide_misfit += self.misfit[offered]

        short, slack = max(left - capacity, 0), min(max(capacity - left, 0), 4)
        lost, kept = (stake, 0) if short else (0, stake)
        return [
            *self.supply, slack, max(capacity - left - 4, 0) ** 0.5,
            short, short * short, dead_ends, blocks**0.5, min(castle.bit_count(), 2),
            misfit, misfit * misfit, tight, tight_misfit, wide_misfit,
            lost, kept, kept * misfit, kept * tight, kept * (tight_misfit + wide_misfit),
            kept * dead_ends, kept * slack,
            empty != free,
            first[0], second[0], first[5], first[4], contested, total * short / left, total * misfit,
            reach, total * blocks**0.5, touching, near, open_crowns, open_squares,
            *by_edges,
        ]  # fmt: skip


_NO_AREA = (0.0, 0, 0, 0, 0, 0)


def grid_class(size: int) -> str:
    """Which weights suit a grid."""
    return "small" if size <= 5 else "large"


@cache
def shipped_weights(grid: str) -> Weights:
    """The weights for a class of grid, with the rows between those in the file filled in."""
    text = files(__package__).joinpath("weights.txt").read_text(encoding="utf-8")
    table = {
        name: numbers for kind, name, *numbers in map(str.split, text.splitlines()) if kind == grid
    }
    stages = list(map(int, table["left"]))
    rows = [[float(table[name][i]) for name in FEATURES] for i in range(len(stages))]
    return [
        [sum(map(mul, blend(stages, left), column)) for column in zip(*rows, strict=True)]
        for left in range(stages[-1] + 1)
    ]


def blend(stages: Sequence[int], left: int) -> list[float]:
    """Each stage's share in the weights for a number of dominoes left."""
    shares = [0.0] * len(stages)
    for i, (low, high) in enumerate(pairwise(stages)):
        if low <= left <= high:
            shares[i + 1] = (left - low) / (high - low)
            shares[i] = 1 - shares[i + 1]
    return shares
