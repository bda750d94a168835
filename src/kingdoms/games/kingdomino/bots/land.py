"""A kingdom cut down to what matters for its future, so that trying a domino is quick."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kingdoms.games.kingdomino.actions import Place
from kingdoms.games.kingdomino.board.bitboard import Bitboard
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.bots.shapes import around, centred_grid, is_centred, parts
from kingdoms.games.kingdomino.pieces import Domino, Square, Terrain


class _Orders(dict[Terrain, int]):
    """A number for each terrain. One that a variant adds goes by its letter, which is its own."""

    def __missing__(self, terrain: Terrain) -> int:
        return len(Terrain) + ord(terrain.letter)


TERRAINS = _Orders({terrain: order for order, terrain in enumerate(Terrain)})

Patch = tuple[int, int, int, int]
"""An area that may still grow: its terrain's order, the plane around it, squares and crowns."""

Site = tuple[int, tuple[Patch, ...], int, int, int]
"""A plane, the patches that a half joins there, and its area's squares, crowns and old points."""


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
        board = kingdom.bitboard
        land, free, stride = kingdom.land_bits ^ board.bare, kingdom.free_bits, board.stride
        ones, twos, fours = land >> board.ones, land >> board.twos, land >> board.fours
        patches, score = [], 0
        for terrain, shift in board.shift.items():
            for area in parts(land >> shift & board.plane, stride):
                squares = area.bit_count()
                crowns = (area & ones).bit_count() + 2 * (area & twos).bit_count()
                crowns += 4 * (area & fours).bit_count()
                score += squares * crowns
                if edge := around(area, stride) & free:
                    patches.append((TERRAINS[terrain], edge, squares, crowns))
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

    def best_score(self, domino: Domino) -> int:
        """The most that its areas can score with the domino, found without trying each place."""
        stride, free, best = self.board.stride, self.free, 0
        a, b = domino.a, domino.b
        if around(around(self.board.castle, stride) & free, stride) & free:
            # Beside the castle it need join nothing, and whatever it does join only adds.
            best = (a.crowns + b.crowns) * (2 if a.terrain == b.terrain else 1)
        for_a, for_b = self._sites(a), self._sites(b)
        for cells, joins, squares, crowns, before in for_a:
            beside = cells << 1 | cells >> 1 | cells << stride | cells >> stride
            for its_cells, its_joins, its_squares, its_crowns, its_before in for_b:
                if beside & its_cells and (joins or its_joins):
                    if a.terrain == b.terrain:
                        gain = _merged({*joins, *its_joins}, a.crowns + b.crowns)
                    else:
                        gain = squares * crowns - before + its_squares * its_crowns - its_before
                    if gain > best:
                        best = gain
        return self.score + best

    def joinings(self, domino: Domino) -> list[tuple[object, int, int, int]]:
        """Each way in which the domino can join areas, whatever its place.

        Each has a value that is equal for equal areas, the gain, and a plane for either half.
        """
        number, a, b = domino
        stride, is_plain = self.board.stride, a.terrain == b.terrain
        for_a, for_b = self._sites(a), self._sites(b)
        found: list[tuple[object, int, int, int]] = []
        for cells, joins, squares, crowns, before in for_a:
            beside = cells << 1 | cells >> 1 | cells << stride | cells >> stride
            own = _sizes(joins)
            for its_cells, its_joins, its_squares, its_crowns, its_before in for_b:
                if not beside & its_cells:
                    continue
                at_a, at_b = cells, its_cells
                if not (joins or its_joins):
                    by_castle = around(self.board.castle, stride)
                    if beside & its_cells & by_castle:
                        at_b &= by_castle
                    elif around(cells & by_castle, stride) & its_cells:
                        at_a &= by_castle
                    else:
                        continue
                if is_plain:
                    both = {*joins, *its_joins}
                    gain = _merged(both, a.crowns + b.crowns)
                    found.append(((number, _sizes((*both,))), gain, at_a, at_b))
                else:
                    gain = squares * crowns - before + its_squares * its_crowns - its_before
                    found.append(((number, own, _sizes(its_joins)), gain, at_a, at_b))
        return found

    def place_on(self, for_a: int, for_b: int) -> Place:
        """A place with its halves on these two planes."""
        board = self.board
        b = (around(for_a, board.stride) & for_b).bit_length() - 1
        a = (around(board.bit[b], board.stride) & for_a).bit_length() - 1
        return Place(board.position[a], board.position[b])

    def scores(self, domino: Domino, places: Iterable[Place]) -> Iterator[int]:
        """What its areas would score with the domino in each of these places."""
        a, b, index, bit = domino.a, domino.b, self.board.index, self.board.bit
        for_a, for_b, is_plain = self._sites(a), self._sites(b), a.terrain == b.terrain
        for place in places:
            at_a, at_b = bit[index[place.a]], bit[index[place.b]]
            for one in for_a:
                if one[0] & at_a:
                    break
            for other in for_b:
                if other[0] & at_b:
                    break
            if is_plain:
                yield self.score + _merged({*one[1], *other[1]}, a.crowns + b.crowns)
            else:
                yield self.score + one[2] * one[3] - one[4] + other[2] * other[3] - other[4]

    def _sites(self, half: Square) -> list[Site]:
        """The free squares, sorted by what this half would join there."""
        terrain = TERRAINS[half.terrain]
        sites: list[Site] = [(self.free, (), 1, half.crowns, 0)]
        for patch in self.patches:
            if patch[0] == terrain:
                _, edge, more_squares, more_crowns = patch
                split = []
                for cells, joins, squares, crowns, before in sites:
                    if cells & ~edge:
                        split.append((cells & ~edge, joins, squares, crowns, before))
                    if cells & edge:
                        squares, crowns = squares + more_squares, crowns + more_crowns
                        before += more_squares * more_crowns
                        split.append((cells & edge, (*joins, patch), squares, crowns, before))
                sites = split
        return sites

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


def _sizes(patches: tuple[Patch, ...]) -> object:
    if len(patches) < 2:
        return patches and patches[0][2:]
    return tuple(sorted([patch[2:] for patch in patches]))


def _merged(patches: set[Patch], crowns: int) -> int:
    """The points gained by a domino of one terrain, with so many crowns, that joins these."""
    squares, before = 2, 0
    for _, _, its_squares, its_crowns in patches:
        squares += its_squares
        crowns += its_crowns
        before += its_squares * its_crowns
    return squares * crowns - before


def _joined(patches: list[Patch], square: Square, bit: int, stride: int) -> tuple[list[Patch], int]:
    """The patches with one more square, and the points that it gains."""
    terrain, crowns = TERRAINS[square.terrain], square.crowns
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
