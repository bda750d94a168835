"""Seeded play through OpenSpiel's interface."""

from random import Random


def advance(state, rng):
    if state.is_chance_node():
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(rng.choices(outcomes, odds)[0])
    else:
        state.apply_action(rng.choice(state.legal_actions()))


def walk(state, rng):
    """The same state, at each node of a random game."""
    yield state
    while not state.is_terminal():
        advance(state, rng)
        yield state


def dealt(game, seed):
    return next(s for s in walk(game.new_initial_state(), Random(seed)) if not s.is_chance_node())


def sampler(seed):
    return Random(seed).random


def ends(state, odds=1.0):
    """Every way through the chance nodes from here, with its probability."""
    if not state.is_chance_node():
        yield state, odds
        return
    for outcome, share in state.chance_outcomes():
        yield from ends(state.child(outcome), odds * share)
