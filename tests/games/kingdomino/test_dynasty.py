"""Three games as one."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from tests.games.support import pick


@pytest.mark.rule("dynasty")
@settings(max_examples=8)
@given(st.integers(2, 4), st.integers(0, 10**6))
def test_the_highest_total_of_three_games_wins(players, seed):
    rng, match = Random(seed), kingdoms.new_game("dynasty+no-discard", players=players, seed=seed)
    while not match.is_over:
        match = match.play(pick(match.legal_actions, rng))
    first, second, third = (game.outcome.scores for game in match.games)
    totals = tuple(map(sum, zip(first, second, third, strict=True)))
    assert match.outcome.scores == totals
    assert match.outcome.ranks == tuple(1 + sum(other > own for other in totals) for own in totals)
