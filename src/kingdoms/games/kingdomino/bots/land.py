"""A kingdom cut down to what matters for its future, so that trying a domino is quick."""

from __future__ import annotations

from typing import NamedTuple

from kingdoms.games.kingdomino.bitboard import Bitboard
from kingdoms.games.kingdomino.bots.shapes import around, centred_grid, is_centred, parts
from kingdoms.games.kingdomino.kingdom import Kingdom
from kingdoms.games.kingdomino.pieces import Domino, Square, Terrain

TERRAINS = {terrain: order for order, terrain in enumerate(Terrain)}

Patch = tuple[int, int, int, int]
"""An area that may still grow: its terrain's order, the plane around it, squares and crowns."""


class Land(NamedTuple):
    """A kingdom under the printed rules of placing and scoring.

    Attributes:
        board: The tables for its size.
        patches: The areas that may still grow.
        free: The squares that may still be built on.
        score: The points of its areas.
        bonus: The rest of its points as they stand.
        left: How many more dominoes it will be given.
        discard_cost: The points that its next discard would lose.
        sprawl_cost: The points that it would lose by leaving the grid centred on its castle.
    """

    board: Bitboard
    patches: list[Patch]
    free: int
    score: int
    bonus: int
    left: int
    discard_cost: int
    sprawl_cost: int

    @classmethod
    def of(
        cls, kingdom: Kingdom, left: int = 0, discard_cost: int = 0, sprawl_cost: int = 0
    ) -> Land:
        """The land of a kingdom, scored without bonuses."""
        board = kingdom._board
        land, free, stride = kingdom._land ^ board.bare, kingdom._free, board.stride
        ones, twos = land >> board.ones, land >> board.twos
        patches, score = [], 0
        for terrain, shift in enumerate(board.shift.values()):
            for area in parts(land >> shift & board.plane, stride):
                squares = area.bit_count()
                crowns = (area & ones).bit_count() + 2 * (area & twos).bit_count()
                score += squares * crowns
                if edge := around(area, stride) & free:
                    patches.append((terrain, edge, squares, crowns))
        sprawl_cost = sprawl_cost if sprawl_cost and is_centred(kingdom) else 0
        return cls(board, patches, free, score, 0, left, discard_cost, sprawl_cost)

    def placed(self, domino: Domino, a: int, b: int) -> Land:
        """The land with the domino's halves on the squares of these indexes."""
        board, patches, free, score, bonus, left, discard_cost, sprawl_cost = self
        free &= board.leaves[a] & board.leaves[b]
        a, b = board.bit[a], board.bit[b]
        patches, for_a = _joined(patches, domino.a, a, board.stride)
        patches, for_b = _joined(patches, domino.b, b, board.stride)
        score += for_a + for_b
        if sprawl_cost and (a | b) & ~centred_grid(board.size):
            bonus, sprawl_cost = bonus - sprawl_cost, 0
        return Land(board, patches, free, score, bonus, left - 1, discard_cost, sprawl_cost)

    def discarded(self) -> Land:
        """The land after a domino that fits nowhere."""
        bonus = self.bonus - self.discard_cost
        return self._replace(bonus=bonus, left=self.left - 1, discard_cost=0)

    def with_domino(self, domino: Domino) -> list[Land]:
        """The land with the domino in each of its places, or else discarded."""
        board, free = self.board, self.free
        stride = board.stride
        for_a = for_b = around(board.castle, stride)
        a, b = TERRAINS[domino.a.terrain], TERRAINS[domino.b.terrain]
        for terrain, edge, _, _ in self.patches:
            if terrain == a:
                for_a |= edge
            if terrain == b:
                for_b |= edge
        found = []
        for step in (1, stride):
            pairs = free & free >> step
            ways = [(pairs & (for_a | for_b >> step), 0, step)]
            if domino.a != domino.b:
                ways.append((pairs & (for_b | for_a >> step), step, 0))
            for squares, to_a, to_b in ways:
                while squares:
                    index = squares.bit_length() - 1
                    squares ^= board.bit[index]
                    found.append(self.placed(domino, index + to_a, index + to_b))
        return found or [self.discarded()]


def _joined(patches: list[Patch], square: Square, bit: int, stride: int) -> tuple[list[Patch], int]:
    """The patches with one more square, and the points that it gains."""
    terrain, crowns = TERRAINS[square[0]], square[1]
    edge, squares, before = bit << 1 | bit >> 1 | bit << stride | bit >> stride, 1, 0
    rest = []
    for patch in patches:
        if patch[0] == terrain and patch[1] & bit:
            edge |= patch[1]
            squares += patch[2]
            crowns += patch[3]
            before += patch[2] * patch[3]
        else:
            rest.append(patch)
    rest.append((terrain, edge, squares, crowns))
    return rest, squares * crowns - before
