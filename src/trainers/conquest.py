"""Conquest: a seat's chance to win, from games of `strong` at its least effort."""

from pathlib import Path
from random import Random

import numpy as np

import kingdoms
from kingdoms.games.conquest import bots
from kingdoms.games.conquest.bots.greedy import Greedy
from kingdoms.games.conquest.bots.prospects import Judge
from kingdoms.games.conquest.bots.strong import Strong
from trainers.training import Array
from trainers.values import Course, Subject

TABLES = [("conquest", 2)] * 17 + [("conquest", 3), ("conquest", 4), ("islands", 2)]
SLIPS, WARMTH = 0.3, 0.25  # how often it may stray from its best action, and how far
FIRST_BLUNDERS, BLUNDERS = 0.08, 0.02  # how often it acts at random, in the first round and later


def value(known: Array, outputs: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-(known + outputs).clip(-30, 30)))
    return chances


def play(rng: Random, weights: str | None) -> list[Course]:
    """Each seat's course. The first round has no network yet, so `greedy` plays it."""
    is_first_round = weights is None
    name, players = rng.choice(TABLES)
    game = kingdoms.new_game(name, players=players, seed=rng.getrandbits(48))
    greedy, strong = Greedy(), Strong(iterations=1)
    judges = [Judge(game.rules, seat) for seat in range(players)]
    rows: list[list[list[float]]] = [[] for _ in judges]
    slips: list[list[bool]] = [[] for _ in judges]
    while game.outcome is None:
        state, legal, view = game.state, game.legal_actions, game.view(game.to_move)
        if is_first_round or len(legal) == 1:
            best = action = greedy(view, rng)
        else:
            rated = next(filter(None, strong.opinions(view, rng)))
            best = action = max(rated, key=rated.__getitem__)
            if state.step == "act" and rng.random() < SLIPS:
                odds = [np.exp((worth - rated[best]) / WARMTH) for worth in rated.values()]
                [action] = rng.choices([*rated], odds)
        if state.step == "act":
            if rng.random() < (FIRST_BLUNDERS if is_first_round else BLUNDERS):
                action = rng.choice(legal)
            for seat, judge in enumerate(judges):
                if seat not in state.out:
                    rows[seat].append(judge.features(state))
                    slips[seat].append(action != best)
        game = game.play(action)
    courses = []
    for seat, own in enumerate(rows):
        nothing, has_won = np.zeros(len(own), int), seat in game.outcome.winners
        courses.append(
            Course(np.array(own, np.float32), nothing, np.array(slips[seat]), has_won, nothing)
        )
    return courses


SUBJECT = Subject(
    file=Path(bots.__file__).with_name("weights.txt"),
    play=play,
    value=value,
    units=(48, 16),
    unit=1.0,
    trace=0.85,
    rounds=12,
    games=150,
    memory=14,
    passes=2,
)
