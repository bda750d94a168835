"""Kingdomino: the points that a kingdom has yet to score. It needs a C++ compiler, as `c++`.

In these games a player places each domino as it takes it, and takes the one that leaves the best
lead once the rest of the column is shared out.
"""

import ctypes
import subprocess
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import attrs
import numpy as np

from kingdoms.games.kingdomino import Kingdom, bots
from kingdoms.games.kingdomino.board.bitboard import bitboard
from kingdoms.games.kingdomino.bots import shapes
from kingdoms.games.kingdomino.bots.land import TERRAINS, Land
from kingdoms.games.kingdomino.bots.prospects import Prospects
from kingdoms.games.kingdomino.pieces import DOMINOES
from trainers.training import Array
from trainers.values import Course, Subject

# The points lost by a first discard and by leaving the centre: both bonuses, none, or one.
STAKES = [(5, 10), (5, 10), (5, 10), (0, 0), (0, 0), (0, 0), (5, 0), (0, 10)]
UNITS, SLIPS, CHECKED = (48, 16), 0.12, 0.002
INPUTS = len(Prospects(DOMINOES, 5, 2, 2).features(Land.of(Kingdom(), 1), 0))
PIECES = np.array(
    [[d.number, *(n for t, c in (d.a, d.b) for n in (TERRAINS[t], c))] for d in DOMINOES], np.int32
)


@attrs.frozen
class Games:
    """Games on one size of grid, at these tables of (players, kings each)."""

    size: int
    tables: list[tuple[int, int]]

    def __call__(self, rng: Random, weights: str | None) -> list[Course]:
        (players, kings), stakes = rng.choice(self.tables), rng.choice(STAKES)
        deck = rng.sample(range(len(DOMINOES)), len(DOMINOES))
        settings = np.array([self.size, players, kings, *stakes, rng.getrandbits(30)], np.int32)
        turns = np.zeros((players * (self.size**2 // 2), 6), np.int32)
        rows = np.zeros((len(turns), INPUTS), np.float32)
        _library().play(
            _board(self.size).ctypes,
            weights and _flat(weights).ctypes,
            settings.ctypes,
            PIECES[deck].ctypes,
            ctypes.c_float(SLIPS),
            turns.ctypes,
            rows.ctypes,
        )
        if rng.random() < CHECKED:
            check(self.size, players, kings, stakes, deck, turns, rows)
        # Each position is set against a rival's at the end of the same round.
        at = np.arange(len(turns) // players - 1)
        ends, courses = at // kings * kings + kings - 1, []
        for seat in range(players):
            own, rival = turns[:, 0] == seat, (seat + rng.randrange(1, players)) % players
            points, slips = turns[own, 4], turns[own, 5][1:] > 0
            against = np.where(ends < len(at), (rival - seat) * len(at) + ends - at, 0)
            courses.append(Course(rows[own][:-1], points[:-1], slips, points[-1], against))
        return courses


def check(
    size: int,
    players: int,
    kings: int,
    stakes: tuple[int, int],
    deck: list[int],
    turns: Array,
    rows: Array,
) -> None:
    """Replay a game with the bot's own code, which must find the same points and features."""
    lands, slots = [Land.of(Kingdom(size=size), size**2 // 2, *stakes)] * players, players * kings
    for turn, (seat, number, a, b, points, _) in enumerate(turns.tolist()):
        land, domino, dealt = lands[seat], DOMINOES[number - 1], (turn // slots + 1) * slots
        after = lands[seat] = land.placed(domino, a, b) if a >= 0 else land.discarded()
        assert after in land.with_domino(domino)
        assert after.score + after.bonus == points
        if after.left:
            coming = [DOMINOES[at] for at in deck[dealt:] or deck[-slots:]]
            prospects = Prospects(coming, size, players, kings)
            np.testing.assert_allclose(rows[turn], prospects.features(after, rows[turn][2]), 1e-4)


@cache
def _library() -> ctypes.CDLL:
    sizes = [f"-DINPUTS={INPUTS}", f"-DFIRST={UNITS[0]}", f"-DSECOND={UNITS[1]}"]
    with TemporaryDirectory() as folder:
        built, source = Path(folder, "kingdomino.so"), Path(__file__).with_suffix(".cpp")
        options = ["-std=c++17", "-O3", "-march=native", "-shared", "-fPIC", *sizes]
        subprocess.run(["c++", *options, source, "-o", built], check=True)
        return ctypes.CDLL(str(built))


@cache
def _board(size: int) -> Array:
    board = bitboard(size)
    planes = [board.castle, board.plane, shapes.centred_grid(size), shapes._dark_squares(2 * size)]
    planes += [board.leaves.get(index, 0) for index in range(192)]
    return np.array([[p >> at & 2**64 - 1 for at in (0, 64, 128)] for p in planes], np.uint64)


@lru_cache(maxsize=1)
def _flat(weights: str) -> Array:
    return np.array(weights.partition("\n")[2].split(), np.float32)


def _subject(
    name: str, size: int, tables: list[tuple[int, int]], rounds: int, games: int
) -> Subject:
    return Subject(
        file=Path(bots.__file__).with_name(f"weights-{name}.txt"),
        play=Games(size, tables),
        value=lambda known, outputs: known + outputs,
        units=UNITS,
        unit=4.0 * size - 8,
        trace=0.5,
        rounds=rounds,
        games=games,
        memory=4,
        passes=1,
    )


SMALL = _subject("small", 5, [(4, 1), (2, 2), (4, 1), (2, 2), (3, 1)], 20, 1500)
LARGE = _subject("large", 7, [(2, 2)], 42, 1000)
