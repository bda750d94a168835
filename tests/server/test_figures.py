"""What the host's page counts in people's games."""

from random import Random

import pytest

import kingdoms
from kingdoms import Counters, Question, action, need
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.server import figures

VOTE = Question("test-veto.vote", "vote", sealed=True)


@kingdoms.variant("test-veto")
class Veto(GameOfKingdoms):
    def lay_out(self, setup):
        return VOTE.ask(super().lay_out(setup), 0, 1)

    @action("", answers=VOTE)
    def agree(self, state):
        return state

    @action("", need("no-veto", "Only seat 1 may.", lambda seat: seat == 1), answers=VOTE)
    def veto(self, state):
        return state


@kingdoms.variant("test-tally")
class Tally(GameOfKingdoms):
    TAKES = Counters("test-tally.takes", lasts=True)

    def take(self, state):
        return super().take(self.TAKES[state.defender].earn(state))

    def scores(self, state):
        return tuple(n - state.get(self.TAKES[s]) for s, n in enumerate(super().scores(state)))


@kingdoms.variant("test-no-change")
class NoChange(GameOfKingdoms):
    """It changes nothing."""


def played_out(game):
    rng = Random(1)
    while not game.is_over:
        game = game.play(rng.choice(game.legal_actions))
    return game


@pytest.mark.parametrize("beneath", ["losers-trump", "test-tally"])
def test_a_rule_that_does_nothing_changes_no_game_of_a_match(beneath):
    match = kingdoms.new_game(f"{beneath}+test-no-change+match", seed=1, match_games=3)
    results = [figures._result(g, kingdoms.ruleset(beneath)) for g in played_out(match).games]
    assert [result["changed"] for result in results] == [False] * 3


def test_an_offer_counts_whoever_answers_first():
    game = played_out(kingdoms.new_game(Veto, seed=1).play("veto", by=1))
    uses = figures._result(game, kingdoms.ruleset(GameOfKingdoms))["uses"]
    assert uses["offered veto"] == uses["played veto"] == 1
