"""OpenSpiel's ISMCTS against random play: `python -m docs.benchmarks.ismcts [RULES...]`."""

import sys
from random import Random

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from kingdoms.adapters.openspiel import load
from tests import shipped
from tests.adapters.walks import advance

GAMES, SIMULATIONS = 20, 30


def ismcts_returns(name, games, simulations):
    """What it earns in each two-player game, from each seat in turn."""
    game, rng, returns = load(name), np.random.RandomState(1), []
    searcher = ismcts.ISMCTSBot(
        game, mcts.RandomRolloutEvaluator(1, rng), 1.5, simulations, random_state=rng
    )
    # Its own sampler is seeded by the clock.
    searcher.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.uniform))
    for number in range(games):
        seat, state = number % 2, game.new_initial_state()
        chance = Random(number)
        while not state.is_terminal():
            if state.current_player() == seat:
                state.apply_action(searcher.step(state))
            else:
                advance(state, chance)
        returns.append(state.returns()[seat])
    return returns


if __name__ == "__main__":
    for name in sys.argv[1:] or shipped.GAMES:
        wins = ismcts_returns(name, GAMES, SIMULATIONS).count(1)
        print(f"{name}: {wins} wins in {GAMES} games, at {SIMULATIONS} simulations a move")
