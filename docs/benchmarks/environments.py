"""Our environments beside their peers: `python -m docs.benchmarks.environments`.

Needs the benchmarks extra, and takes about a minute. One process is timed by its CPU time. Two
workers are timed against one by the clock, so that ratio needs two idle cores.
"""

import time
import warnings
from collections import Counter
from contextlib import closing
from random import Random
from statistics import median

import numpy as np
import pyspiel

import kingdoms
from kingdoms import Counters, Deck, Hands
from kingdoms.adapters.gymnasium import vector_env
from kingdoms.adapters.pettingzoo import env
from kingdoms.games.conquest import Conquest
from kingdoms.games.kingdomino import Kingdomino
from tests.shipped import GAMES

PEER = "OpenSpiel's gin rummy"
TABLES, ROUNDS = 256, 9
TURNS, STEPS = 6, 8  # a round is then a whole game of Kingdomino, whose tables all end together
WITH_OWN_ROWS = "kingdomino+quests"
WITH_PIECES = {"kingdomino": "tithes", "conquest": "omens"}


@kingdoms.variant("omens")
class Omens(Conquest):
    """Each turn earns a coin, and three coins buy a hidden omen."""

    COINS = Counters("omens.coins", most=3)
    PILE = Deck("omens.pile", [1, 2, 3] * 8)
    HELD = Hands("omens.held", PILE)

    def end_turn(self, state):
        seat = state.turn
        if state.get(self.COINS[seat]) < 3:
            return super().end_turn(self.COINS[seat].earn(state))
        return super().end_turn(self.HELD[seat].draw(self.COINS[seat].pay(state, 3), self.PILE))


@kingdoms.variant("tithes")
class Tithes(Kingdomino):
    """Each discard earns a coin, and two coins buy a hidden favour."""

    COINS = Counters("tithes.coins", most=2)
    PILE = Deck("tithes.pile", [1, 2, 3] * 8)
    HELD = Hands("tithes.held", PILE)

    def discard(self, state):
        seat = self.to_move(state)
        state = self.COINS[seat].earn(state)
        if state.get(self.COINS[seat]) == 2:
            state = self.HELD[seat].draw(self.COINS[seat].pay(state, 2), self.PILE)
        return super().discard(state)


def gin_rummy(steps=400):
    """Each step fetches the observation and the mask as arrays. Chance nodes are not steps."""
    game, rng = pyspiel.load_game("gin_rummy"), Random(1)
    while True:
        done = 0
        while done < steps:
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(rng.choice(state.legal_actions()))
                    continue
                np.asarray(state.observation_tensor(), np.float32)
                legal = np.asarray(state.legal_actions_mask(), np.int8).nonzero()[0]
                state.apply_action(legal[rng.randrange(len(legal))])
                done += 1
        yield done


def pettingzoo(table, steps=200):
    """Whole episodes: observe, choose from the mask, and step."""
    rng = Random(1)
    while True:
        done = 0
        while done < steps:
            table.reset(seed=rng.getrandbits(31))
            for _ in table.agent_iter():
                seen, _, over, cut_short, _ = table.last()
                if over or cut_short:
                    table.step(None)
                else:
                    legal = seen["action_mask"].nonzero()[0]
                    table.step(legal[rng.randrange(len(legal))])
                    done += 1
        yield done


def choose(masks, rng):
    """A random legal action for each table."""
    legal = np.flatnonzero(masks.view(bool))
    starts = np.arange(0, masks.size + 1, masks.shape[1])
    first = legal.searchsorted(starts)
    return legal[first[:-1] + (rng.random(len(masks)) * np.diff(first)).astype(int)] - starts[:-1]


def vector(rules, workers=1, steps=STEPS):
    """Steps at all tables, with the choosing and the new deals."""
    with closing(vector_env(rules, TABLES, workers=workers, illegal="raise")) as envs:
        rng, (_, info) = np.random.default_rng(1), envs.reset(seed=1)
        while True:
            for _ in range(steps):
                info = envs.step(choose(info["action_mask"], rng))[-1]
            yield steps * TABLES


def one_round(runs, clock):
    """Each one's steps a second. They take short turns, to share any slow spell."""
    steps, seconds = Counter(), Counter()
    for name in [*runs] * TURNS:
        start = clock()
        steps[name] += next(runs[name])
        seconds[name] += clock() - start
    return {name: steps[name] / seconds[name] for name in runs}


def report(runs, peer, clock):
    """The first two rounds only warm them up."""
    rates = [one_round(runs, clock) for _ in range(ROUNDS + 2)][2:]
    for name, run in runs.items():
        each, times = median(r[name] for r in rates), sorted(r[name] / r[peer] for r in rates)
        ratio = "" if name == peer else f"{median(times):5.2f}× ({times[0]:.2f} to {times[-1]:.2f})"
        print(f"{name:36} {each:7,.0f} steps/s {ratio}", flush=True)
        run.close()


def main():
    with warnings.catch_warnings(action="ignore"):
        from pettingzoo.classic.connect_four import connect_four
    runs = {PEER: gin_rummy()}
    runs |= {f"{game}, {TABLES} tables": vector(game) for game in GAMES}
    runs[f"{WITH_OWN_ROWS}, {TABLES} tables"] = vector(WITH_OWN_ROWS, steps=STEPS // 2)
    runs |= {f"{game}, PettingZoo": pettingzoo(env(game)) for game in GAMES}
    runs["PettingZoo's connect four"] = pettingzoo(connect_four.env(), 100)
    report(runs, PEER, time.process_time)
    for game, variant in WITH_PIECES.items():
        print()
        report({name: vector(name) for name in (game, variant)}, game, time.process_time)
    for game in GAMES:
        print()
        alone = f"{game}, one worker"
        runs = {alone: vector(game), f"{game}, two workers": vector(game, 2)}
        report(runs, alone, time.perf_counter)


if __name__ == "__main__":
    main()
